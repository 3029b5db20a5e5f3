"""Runs the kernels of the bodies that move from tile to tile, and says which tiles they hold."""

import math
from typing import Any

import numpy as np

from overworld.core.geometry.units import XY
from overworld.kernels import layout as c
from overworld.kernels.arrays import Ints
from overworld.kernels.movement import grid, grid_ground, grid_queue, grid_tiles
from overworld.kernels.movement.grid_tiles import NO_TILE, Grid, beside, center_of
from overworld.world.state.map import Map

_FIRST_ENTRIES = 1024
_OPEN_GROUND_RINGS = 256


class GridBodies:
    """It keeps only scratch memory, and none until the map has such a body."""

    def __init__(self, map_: Map) -> None:
        self._map, self._table = map_, map_.table
        self._floats, self._ints = map_.table.floats, map_.table.ints
        self._scratch: Grid | None = None
        self._ground_version = map_.ground.version

    def step(self, awake: Ints, count: int) -> None:
        if self._map.has_grid_bodies:
            grid.step_bodies(self._map.arrays, self._filled(c.NOBODY), awake, count)

    def has(self, row: int) -> bool:
        """Whether a body is on the grid. While the game moves it, it is not."""
        return bool(self._ints[c.TRAITS][row] & c.ON_GRID) and not self._table.has(row, c.EXTERNAL)

    def free_center(self, row: int, point: XY, z: float) -> XY | None:
        """That of the nearest tile that a body can have."""
        terrain = self._map.terrain
        if terrain.bounded:
            (left, top), (width, height) = terrain.origin, terrain.size
            point = min(max(point[0], left), left + width), min(max(point[1], top), top + height)
        rings = math.ceil(max(terrain.size)) + (0 if terrain.bounded else _OPEN_GROUND_RINGS)
        scratch, m = self._filled(row), self._map.arrays
        tile = grid_ground.nearest_free_tile(m, scratch, row, *point, z, rings, False)
        return None if tile == NO_TILE else center_of(tile)

    def put(self, row: int, center: XY) -> None:
        """Have a body hold one tile, at rest and with no plan."""
        floats, ints = self._floats, self._ints
        ints[c.TILE][row] = ints[c.PRIOR_TILE][row] = grid_tiles.tile_at(*center)
        ints[c.STEPS][row] = ints[c.WAITED][row] = ints[c.YIELDED][row] = 0
        ints[c.PRESSED][row] = ints[c.YIELDS_TO][row] = ints[c.BLOCKER][row] = c.NOBODY
        ints[c.POST][row], ints[c.NEED][row] = NO_TILE, c.NO_NEED
        floats[c.PACE][row] = floats[c.DRIFT_X][row] = floats[c.DRIFT_Y][row] = 0.0

    def held_by(self, row: int) -> list[XY]:
        """The centers of its tile, or in mid-step of the one it leaves and the one it goes to."""
        if not self.has(row):
            return []
        tile, prior = self._ints[c.TILE][row], self._ints[c.PRIOR_TILE][row]
        is_between = self._floats[c.PACE][row] > 0 and prior != tile
        return [center_of(prior), center_of(tile)] if is_between else [center_of(tile)]

    def ahead_of(self, row: int) -> list[XY]:
        """The centers that it is about to pass."""
        tiles, plan = [self._ints[c.TILE][row]], self._ints[c.PLAN][row]
        for step in range(self._ints[c.STEPS][row]):
            tiles.append(beside(tiles[-1], plan >> 2 * step & 3))
        return [center_of(tile) for tile in tiles[self._floats[c.PACE][row] == 0 :]]

    def yields_to(self, row: int) -> int:
        """The row of the walker that it makes way for."""
        return int(self._ints[c.YIELDS_TO][row])

    def post_of(self, row: int) -> XY | None:
        """Where an idler that made way will go back to."""
        post = self._ints[c.POST][row]
        return None if post == NO_TILE else center_of(post)

    def _filled(self, but: int) -> Grid:
        """The scratch, with everyone but one in its index."""
        m, version = self._map.arrays, self._map.ground.version
        if self._scratch is None or version != self._ground_version:
            self._scratch, self._ground_version = self._with_costs(self._scratch), version
        while not grid_tiles.file_bodies(m.floats, m.ints, self._scratch, self._table.rows, but):
            larger = _entries(2 * self._scratch.entries.shape[1])
            self._scratch = self._scratch._replace(entries=larger)
        return self._scratch

    def _with_costs(self, scratch: Grid | None) -> Grid:
        costs = self._map.terrain.costs
        least = float(costs.min(initial=1.0))
        if scratch is not None:
            return scratch._replace(costs=costs, least_cost=least)
        arrays = (
            np.zeros(grid_tiles.COUNTERS, np.int64),
            np.zeros((grid_queue.NODE_FIELDS, grid_queue.NODES), np.int64),
            np.zeros(grid_queue.NODES),
            np.zeros(grid_queue.QUEUE_ROOM, np.int64),
            np.zeros(grid_queue.QUEUE_ROOM),
        )
        return Grid._make([_entries(_FIRST_ENTRIES), *(a.data for a in arrays), costs, least])


def _entries(count: int) -> Any:
    # A compiled kernel takes a memoryview far quicker than an array.
    return np.zeros((grid_tiles.ENTRY_FIELDS, count), np.int64).data
