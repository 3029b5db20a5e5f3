"""Between tiles and nodes: where a route gets on and off the grid, and the line it follows."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry import trig
from overworld.core.geometry.ground import COVERED, FLOOR, GATED, STEP_HEIGHT, WALL, WATER
from overworld.core.geometry.terrain import Terrain, Window
from overworld.core.geometry.units import XY
from overworld.kernels.search.best_first import Fence
from overworld.kernels.search.lines import (
    ANY_REGION,
    Layer,
    line_is_clear,
    nearest_node,
    smooth_trail,
)
from overworld.kernels.search.nodes import NO_NODE, Nodes
from overworld.kernels.spatial.cells import SKIN, sweep_is_clear
from overworld.kernels.spatial.costs import Costs, is_cheapest, line_cost
from overworld.world.navigation.grid import NodeGrid

_Class = tuple[int, int, str]

MOST_GRIDS = 8
_MOST_BEHIND = 256
_OUT_OF_COVER = 4
_NO_COSTS: Any = np.ones((0, 0)).data
_HAIR = 1e-3
"""The radius, in cells, of the line from a place where the body does not fit."""


class Mover(NamedTuple):
    radius: float
    mask: int
    """The bits of `terrain.cells` that stop it."""
    team: str = ""
    """Doors that open for this team do not stop it."""


class Doorway(NamedTuple):
    """The cells that one door has marked as GATED, and who may pass."""

    window: Window
    inside: NDArray[np.bool_] | bool
    teams: tuple[str, ...]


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

    def __init__(self, terrain: Terrain, is_searched: Callable[[NodeGrid], bool] = bool) -> None:
        """A grid that `is_searched` is copied before it is mended. By default, all are."""
        self._terrain, self._is_searched = terrain, is_searched
        self._outside = WALL if terrain.bounded else FLOOR
        self._scale = terrain.cells_per_tile
        self._grids: dict[_Class, NodeGrid] = {}
        self._behind: dict[_Class, list[Window]] = {}
        """For each grid that can be mended, the cells that have changed since it last was."""
        self._surface = terrain
        self._has_overpass: Callable[[], bool] = bool
        self._layers: dict[bool, Layer] = {}
        """By whether the mover swims."""
        self._team_layers: dict[tuple[bool, str], Layer] = {}
        self._doorways: dict[int, Doorway] = {}
        self._admitted: Counter[str] = Counter()
        self._costs: Costs | None = None

    def changed(self) -> None:
        self._behind.clear()
        self._team_layers.clear()
        self._layers.clear()
        self._costs = None

    def bits_changed(self, window: Window, bits: int) -> None:
        for (swims, team), layer in self._team_layers.items():
            self._open(np.asarray(layer.cells), self._layers[swims], team, window)
        for key, windows in list(self._behind.items()):
            if key[1] & bits or self._surface is not self._terrain:
                windows.append(window)
            if len(windows) > _MOST_BEHIND:
                del self._behind[key]

    def use_surface(self, surface: Terrain, has_overpass: Callable[[], bool]) -> None:
        self._surface, self._has_overpass = surface, has_overpass

    def set_doorway(self, key: int, doorway: Doorway | None) -> None:
        if old := self._doorways.pop(key, None):
            self._admitted -= Counter(old.teams)
        if doorway:
            self._doorways[key] = doorway
            self._admitted.update(doorway.teams)

    def layer(self, mover: Mover) -> Layer:
        """A cell has one height. So where a bridge spans water high up, swimmers keep the water."""
        swims = not mover.mask & WATER
        if swims not in self._layers:
            terrain = self._terrain if swims and self._has_overpass() else self._surface
            stepped = bool(np.ptp(terrain.heights) > STEP_HEIGHT)
            views = terrain.cells.data, terrain.heights.data
            self._layers[swims] = Layer._make([*views, self._outside, stepped])
        if mover.team not in self._admitted:
            return self._layers[swims]
        if (key := (swims, mover.team)) not in self._team_layers:
            self._team_layers[key] = self._opened(self._layers[swims], mover.team)
        return self._team_layers[key]

    @property
    def costs(self) -> Costs:
        if self._costs is None:
            table: Any = self._terrain.costs
            if (table == 1).all():
                self._costs = Costs(_NO_COSTS, 1.0)
            else:
                beyond = math.inf if self._terrain.bounded else 1.0
                self._costs = Costs(table.data, min(float(table.min()), beyond))
        return self._costs

    def class_of(self, mover: Mover) -> _Class:
        """Movers that agree in this have the same nodes."""
        span = max(math.ceil(2 * mover.radius * self._scale - SKIN), 1)
        return span, mover.mask, mover.team if mover.team in self._admitted else ""

    def grid(self, mover: Mover) -> NodeGrid:
        key = self.class_of(mover)
        grid = self._grids.pop(key, None)
        if grid is not None and self._behind.get(key):
            grid = self._mended(grid, key, self.layer(mover))
        if grid is None or key not in self._behind:
            fresh = NodeGrid.of(self.layer(mover), self.costs.table, *key[:2])
            grid = grid if grid is not None and grid.equals(fresh) else fresh
            self._behind[key] = []
        if len(self._grids) == MOST_GRIDS:
            del self._grids[oldest := next(iter(self._grids))]
            self._behind.pop(oldest, None)
        self._grids[key] = grid
        return grid

    def bits_at(self, point: XY, mover: Mover) -> int:
        return _bits_at(self.layer(mover), *self._in_cells(point))

    def center(self, grid: NodeGrid, node: int) -> XY:
        (x, y), (left, top) = grid.center(node), self._terrain.origin
        return left + x / self._scale, top + y / self._scale

    def fence(self, grid: NodeGrid, middle: XY, radius: float, *nodes: int) -> Fence:
        """A circle in tiles as a search takes it, widened to hold some nodes."""
        (x, y), (shift, _) = self._in_cells(middle), grid.center(0)
        x, y, radii = x - shift, y - shift, [radius * self._scale]
        radii += [trig.length(node % grid.width - x, node // grid.width - y) for node in nodes]
        return x, y, max(radii)

    def is_direct(self, start: XY, goal: XY, mover: Mover) -> bool:
        """Whether the body can go straight from one to the other, and surely has no better way."""
        line = *self._in_cells(start), *self._in_cells(goal)
        radius = mover.radius * self._scale
        return line_is_clear(self.layer(mover), mover.mask, radius, *line) and is_cheapest(
            self.costs, *line
        )

    def cost_of(self, points: Sequence[XY]) -> float:
        cost = 0.0
        for start, end in pairwise(map(self._in_cells, points)):
            cost += line_cost(self.costs.table, *start, *end)
        return cost / self._scale

    def ends(self, grid: NodeGrid, start: XY, goal: XY, mover: Mover) -> tuple[End, End] | None:
        """Both ends of a route, or None if there can be no route."""
        first = self._join(grid, start, mover, ANY_REGION)
        if first is None:
            return None
        region = grid.region(first.node)
        last = self._join(grid, goal, mover, region)
        if last is None or grid.region(last.node) == region:
            return last and (first, last)
        # The goal may be a thing whose top can be walked on, but not reached from here.
        is_thing = (self._terrain.cells[self._terrain.window((*goal, 0, 0))] & COVERED).any()
        last = self._join(grid, goal, mover, region, beside=True) if is_thing else None
        return last and (first, last)

    def route(
        self, grid: NodeGrid, start: XY, trail: Nodes, goal: XY, mover: Mover, *, smooth: bool
    ) -> Route:
        """The route from a start, by a trail of nodes, to a goal."""
        terrain, scale = self._terrain, self._scale
        table = np.empty((len(trail) + 2, 2))
        table[0], table[-1] = self._in_cells(start), self._in_cells(goal)
        view: Any = table.data
        body = self.layer(mover), mover.mask, mover.radius * scale
        count = smooth_trail(*body, self.costs.table, smooth, grid.width, grid.span, trail, view)
        left, top = terrain.origin
        between = [(left + x / scale, top + y / scale) for x, y in table[1 : count - 1].tolist()]
        return route_through(start, *between, goal)

    def _mended(self, grid: NodeGrid, key: _Class, layer: Layer) -> NodeGrid:
        """If it cannot be mended, it is left out of `_behind`."""
        flipped: set[int] = set()
        for window in self._behind.pop(key):
            if (nodes := grid.changes_in(layer, key[1], window)) is None:
                return grid
            flipped.update(nodes)
        if flipped:
            grid = grid.copy() if self._is_searched(grid) else grid
            grid.flip(list(flipped))
        self._behind[key] = []
        return grid

    def _opened(self, layer: Layer, team: str) -> Layer:
        """A layer without the marks of the doors that open for a team."""
        cells: Any = np.empty(layer.cells.shape, np.uint16)
        self._open(cells, layer, team, (slice(0, len(cells)), slice(0, cells.shape[1])))
        return layer._replace(cells=cells.data)

    def _open(self, cells: NDArray[np.uint16], layer: Layer, team: str, window: Window) -> None:
        cells[window] = np.asarray(layer.cells)[window] & ~np.uint16(GATED)
        for own, inside, teams in self._doorways.values():
            sides = zip(own, window, strict=True)
            if team not in teams and all(a.start < b.stop and b.start < a.stop for a, b in sides):
                cells[own] |= np.uint16(GATED) * inside

    def _in_cells(self, point: XY) -> XY:
        left, top = self._terrain.origin
        return (point[0] - left) * self._scale, (point[1] - top) * self._scale

    def _join(
        self, grid: NodeGrid, point: XY, mover: Mover, region: int, *, beside: bool = False
    ) -> End | None:
        """Where the body does not fit, or with `beside`, the end moves to a node in `region`."""
        terrain, layer, mask = self._terrain, self.layer(mover), mover.mask
        x, y = self._in_cells(point)
        radius, bits = mover.radius * self._scale, _bits_at(layer, x, y) | COVERED * beside
        fits = not beside and sweep_is_clear(layer.cells, layer.outside, mask, x, y, x, y, radius)
        if not terrain.bounded:
            rows, columns = terrain.cells.shape
            if not (radius <= x <= columns - radius and radius <= y <= rows - radius):
                half = grid.span / 2
                x, y = min(max(x, half), columns - half), min(max(y, half), rows - half)
        if fits:
            region = ANY_REGION
        else:
            # What the point stands in does not stop the line that leads out of it.
            layer, mask, radius = layer._replace(stepped=False), mask & ~bits, _HAIR
            x, y = _off_the_edge(x), _off_the_edge(y)
        nodes = grid.free_view, grid.width, grid.span, grid.regions, region
        # A solid thing covers whole cells, so the way out of one is longer than it looks.
        reach = (_OUT_OF_COVER if bits & (COVERED | GATED) else 1) * self._scale + 0.75 * grid.span
        node = nearest_node(layer, mask, radius, *nodes, x, y, reach)
        return None if node == NO_NODE else End(point if fits else self.center(grid, node), node)


def route_through(*points: XY) -> Route:
    length = 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        length += math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
    return Route("found", points if length else points[:1], length)


def _bits_at(layer: Layer, x: float, y: float) -> int:
    rows, columns = layer.cells.shape
    return int(layer.cells[int(y), int(x)]) if 0 <= x < columns and 0 <= y < rows else layer.outside


def _off_the_edge(value: float) -> float:
    cell = math.floor(value)
    return min(max(value, cell + 2 * _HAIR), cell + 1 - 2 * _HAIR)
