"""Lends out the arrays for finding how far each cell is from a point, by a way round walls."""

import math
from typing import Any

import numpy as np

from overworld.core.geometry.units import XY
from overworld.kernels.spatial.field import Field, flood
from overworld.world.state.map import Map

_MOST_CELLS_AWAY = 512


def _field(left: int, top: int, width: int, height: int, size: int) -> Field:
    arrays: list[Any] = [np.zeros(size, kind).data for kind in (float, float, np.int32, np.int32)]
    return Field(left, top, width, height, *arrays)


NO_FIELD = _field(0, 0, 0, 0, 1)


class Fields:
    def __init__(self, map_: Map) -> None:
        self._map, self._last = map_, NO_FIELD

    def around(self, point: XY, limit: float, mask: int, *, has_tolls: bool = False) -> Field:
        """It is good until the next is asked for. Lengths are tiles."""
        terrain = self._map.terrain
        scale, (lines, columns) = terrain.cells_per_tile, terrain.cells.shape
        column, line = (math.floor((point[it] - terrain.origin[it]) * scale) for it in (0, 1))
        reach = math.ceil(min(limit * scale, _MOST_CELLS_AWAY)) + 1
        left, top, right, bottom = column - reach, line - reach, column + reach, line + reach
        if terrain.bounded:
            left, top = min(max(left, 0), columns - 1), min(max(top, 0), lines - 1)
            right, bottom = max(min(right, columns - 1), left), max(min(bottom, lines - 1), top)
        width, height = right - left + 1, bottom - top + 1
        if width * height > len(self._last.distances):
            self._last = _field(0, 0, 0, 0, width * height)
        field = self._last._replace(left=left, top=top, width=width, height=height)
        flood(self._map.arrays, field, *point, limit, mask, has_tolls)
        return field
