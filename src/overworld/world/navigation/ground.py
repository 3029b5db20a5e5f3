"""Between tiles and nodes: where a route gets on and off the grid, and the line it follows."""

import math
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from overworld.core.geometry.ground import COVERED, FLOOR, STEP_HEIGHT, WALL
from overworld.core.geometry.terrain import Terrain
from overworld.core.geometry.units import XY
from overworld.kernels.search.lines import ANY_REGION, nearest_node, smooth_trail
from overworld.kernels.search.nodes import NO_NODE, Nodes
from overworld.kernels.spatial.cells import SKIN, slope_is_walkable, sweep_is_clear
from overworld.world.navigation.grid import NodeGrid

MOST_GRIDS = 8
_OUT_OF_COVER = 4
_HAIR = 1e-3
"""The radius, in cells, of the line from a place where the body does not fit."""


class Mover(NamedTuple):
    radius: float
    mask: int
    """The bits of `terrain.cells` that stop it."""


class Route(NamedTuple):
    outcome: Literal["found", "no_route"]
    points: tuple[XY, ...]
    length: float


class End(NamedTuple):
    """Where a route begins or ends, in tiles, and the node that is joined to it."""

    point: XY
    node: int


NO_ROUTE = Route("no_route", (), 0.0)


class Ground:
    """The terrain as routes see it. What it caches never changes an answer."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._outside = WALL if terrain.bounded else FLOOR
        self._scale = terrain.cells_per_tile
        self._grids: dict[tuple[int, int], NodeGrid] = {}
        self._current: set[tuple[int, int]] = set()
        self._stepped: bool | None = None

    def changed(self) -> None:
        self._current.clear()
        self._stepped = None

    @property
    def stepped(self) -> bool:
        """Whether heights can stop anyone."""
        if self._stepped is None:
            self._stepped = bool(np.ptp(self._terrain.heights) > STEP_HEIGHT)
        return self._stepped

    def class_of(self, mover: Mover) -> tuple[int, int]:
        """Movers that agree in this have the same nodes."""
        return max(math.ceil(2 * mover.radius * self._scale - SKIN), 1), mover.mask

    def grid(self, mover: Mover) -> NodeGrid:
        key = self.class_of(mover)
        grid = self._grids.pop(key, None)
        if grid is None or key not in self._current:
            fresh = NodeGrid.of(self._terrain, *key, stepped=self.stepped)
            grid = grid if grid is not None and grid.equals(fresh) else fresh
            self._current.add(key)
        if len(self._grids) == MOST_GRIDS:
            del self._grids[next(iter(self._grids))]
        self._grids[key] = grid
        return grid

    def bits_at(self, point: XY) -> int:
        x, y = self._in_cells(point)
        rows, columns = self._terrain.cells.shape
        inside = 0 <= x < columns and 0 <= y < rows
        return int(self._terrain.cells[int(y), int(x)]) if inside else self._outside

    def center(self, grid: NodeGrid, node: int) -> XY:
        (x, y), (left, top) = grid.center(node), self._terrain.origin
        return left + x / self._scale, top + y / self._scale

    def is_clear(self, start: XY, goal: XY, mover: Mover) -> bool:
        """Whether the body can go straight from one to the other."""
        cells = self._terrain.cells
        line = *self._in_cells(start), *self._in_cells(goal), mover.radius * self._scale
        return sweep_is_clear(cells, self._outside, mover.mask, *line) and (
            not self.stepped or slope_is_walkable(cells, self._terrain.heights, *line)
        )

    def ends(self, grid: NodeGrid, start: XY, goal: XY, mover: Mover) -> tuple[End, End] | None:
        """Both ends of a route, or None if there can be no route."""
        first = self._join(grid, start, mover, ANY_REGION)
        if first is None:
            return None
        region = grid.region(first.node)
        last = self._join(grid, goal, mover, region)
        return (first, last) if last and grid.region(last.node) == region else None

    def route(
        self, grid: NodeGrid, start: XY, trail: Nodes, goal: XY, mover: Mover, *, smooth: bool
    ) -> Route:
        """The route from a start, by a trail of nodes, to a goal."""
        terrain, scale = self._terrain, self._scale
        table = np.empty((len(trail) + 2, 2))
        table[0], table[-1] = self._in_cells(start), self._in_cells(goal)
        body = self._outside, mover.mask, mover.radius * scale, self.stepped
        count = smooth_trail(
            terrain.cells, terrain.heights, *body, smooth, grid.width, grid.span, trail, table
        )
        left, top = terrain.origin
        between = [(left + x / scale, top + y / scale) for x, y in table[1 : count - 1].tolist()]
        return route_through(start, *between, goal)

    def _in_cells(self, point: XY) -> XY:
        left, top = self._terrain.origin
        return (point[0] - left) * self._scale, (point[1] - top) * self._scale

    def _join(self, grid: NodeGrid, point: XY, mover: Mover, region: int) -> End | None:
        """Where the body does not fit, the end moves to a node, and then to one in `region`."""
        terrain, outside = self._terrain, self._outside
        x, y = self._in_cells(point)
        radius = mover.radius * self._scale
        fits = sweep_is_clear(terrain.cells, outside, mover.mask, x, y, x, y, radius)
        if not terrain.bounded:
            rows, columns = terrain.cells.shape
            if not (radius <= x <= columns - radius and radius <= y <= rows - radius):
                half = grid.span / 2
                x, y = min(max(x, half), columns - half), min(max(y, half), rows - half)
        if fits:
            probe, region = (mover.mask, radius, self.stepped), ANY_REGION
        else:
            # What the point stands in does not stop the line that leads out of it.
            probe = mover.mask & ~self.bits_at(point), _HAIR, False
            x, y = _off_the_edge(x), _off_the_edge(y)
        nodes = grid.free, grid.width, grid.span, *grid.regions, region
        # A solid thing covers whole cells, so the way out of one is longer than it looks.
        tiles = _OUT_OF_COVER if self.bits_at(point) & COVERED else 1
        reach = tiles * self._scale + 0.75 * grid.span
        arguments: Any = (terrain.cells, terrain.heights, outside, *probe, *nodes, x, y, reach)
        node = nearest_node(*arguments)
        return None if node == NO_NODE else End(point if fits else self.center(grid, node), node)


def route_through(*points: XY) -> Route:
    length = 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        length += math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
    return Route("found", points if length else points[:1], length)


def _off_the_edge(value: float) -> float:
    cell = math.floor(value)
    return min(max(value, cell + 2 * _HAIR), cell + 1 - 2 * _HAIR)
