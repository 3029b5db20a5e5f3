"""Marks the cells under solid things that stand still, so that routes go round them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import COVERED, DOORWAY, STEP_HEIGHT
from overworld.core.geometry.trig import unit_vector
from overworld.kernels import columns as c
from overworld.world.space import Space

_HEADROOM = 1.0
_SLACK = 1e-6


class Stamp(NamedTuple):
    """Where a thing stood when it was marked."""

    x: float
    y: float
    yaw: float


class Cover:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._depths: dict[int, NDArray[np.int32]] = {}

    def stamp_for(self, row: int) -> Stamp | None:
        """How an entity should be marked now, if at all."""
        space, real, whole = self._space, self._space.real, self._space.whole
        if not whole[c.TRAITS][row] & (c.IS_OBJECT | c.PINNED):
            return None
        if whole[c.STATUS][row] & (c.EXISTS | c.SOLID) != c.EXISTS | c.SOLID:
            return None
        if whole[c.MODE][row] not in (c.IDLE, c.WAIT) and not whole[c.TRAITS][row] & c.PINNED:
            return None
        x, y = space.xy(row)
        underside = space.span(row)[0] - space.terrain.at(x, y)[1]
        if underside >= _HEADROOM or underside + real[c.HEIGHT][row] <= STEP_HEIGHT:
            return None
        return Stamp(x, y, real[c.YAW][row])

    def swap(self, row: int, old: Stamp | None, new: Stamp | None) -> None:
        for stamp, change in ((old, -1), (new, 1)):
            if stamp is not None:
                self._mark(row, stamp, change)

    def _mark(self, row: int, stamp: Stamp, change: int) -> None:
        real, terrain = self._space.real, self._space.terrain
        cos, sin = unit_vector(stamp.yaw)
        half_x, half_y = real[c.HALF_X][row], real[c.HALF_Y][row]
        x, y, wide, deep = self._space.box_bounds(row, (stamp.x, stamp.y), (cos, sin))
        window = terrain.window((x - wide, y - deep, 2 * wide, 2 * deep))
        inside: NDArray[np.bool_] | bool = True
        if cos and sin:
            size = 1 / terrain.cells_per_tile
            lines, columns = np.ogrid[window]
            dx = terrain.origin[0] + (columns + 0.5) * size - x
            dy = terrain.origin[1] + (lines + 0.5) * size - y
            spread = size / 2 * (abs(cos) + abs(sin)) - _SLACK
            inside = np.abs(dx * cos + dy * sin) < half_x + spread
            inside &= np.abs(dy * cos - dx * sin) < half_y + spread
        bit = DOORWAY if self._space.whole[c.TRAITS][row] & c.OPENABLE else COVERED
        if bit not in self._depths:
            self._depths[bit] = np.zeros(terrain.cells.shape, np.int32)
        depth, cells = self._depths[bit][window], terrain.cells[window]
        depth += inside * change
        cells[:] = np.where(depth > 0, cells | bit, cells & ~np.uint16(bit))
        self._space.router.changed()
