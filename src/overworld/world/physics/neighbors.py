"""Owns the neighbor grid, which avoidance, the choice of targets and `nearby` all read."""

from typing import Any

import numpy as np

from overworld.core.geometry.units import XY
from overworld.kernels.spatial import neighbors
from overworld.kernels.spatial.neighbors import NeighborGrid
from overworld.world.state.map import Map

_SMALLEST_SIDE = 4
_MOST_TO_A_CELL = 2
"""On average, by the choice of a grid's side."""


class Neighbors:
    def __init__(self, map_: Map) -> None:
        self._map = map_
        self._grids: dict[int, NeighborGrid] = {}
        self._of_all = self.borrow(0)

    def borrow(self, count: int) -> NeighborGrid:
        """A grid for a kernel to build from so many rows."""
        self._map.has_stirred = True
        # Its side follows from the count alone, since the order of neighbors follows from that.
        side = max(1 << (count.bit_length() >> 1), _SMALLEST_SIDE)
        return self._grids.get(side) or self._grids.setdefault(side, _new_grid(side))

    def rows_near(self, point: XY, within: float) -> list[int]:
        """The existing bodies that come within a distance of a point."""
        map_ = self._map
        if map_.has_stirred:
            rows = map_.table.rows
            self._of_all = self.borrow(rows)
            neighbors.build(map_.arrays, self._of_all, np.arange(rows, dtype=np.int64), rows)
            map_.has_stirred = False
        count = neighbors.bodies_near(map_.arrays, self._of_all, *point, within)
        return sorted(self._of_all.found[:count].tolist())


def _new_grid(side: int) -> NeighborGrid:
    cells = side * side
    room = _MOST_TO_A_CELL * cells
    sizes = (
        (cells + 2, np.int32),
        (room, np.int32),
        (room, float),
        (room, float),
        (2 * room, np.int32),
    )
    views: list[Any] = [np.zeros(size, kind).data for size, kind in sizes]
    return NeighborGrid(side, *views)
