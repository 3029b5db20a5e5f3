"""The map's light and its lamps, as the kernels read them. Lengths are tiles."""

import numpy as np
from numpy.typing import NDArray

from overworld.core.entity import LightSource
from overworld.core.geometry.units import XY
from overworld.kernels import layout as c
from overworld.kernels.perception import light
from overworld.level.light import light_at_time
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map
from overworld.world.state.time import Time

Grid = NDArray[np.float64]


class Lighting:
    def __init__(self, map_: Map, time: Time) -> None:
        self._map, self._table, self._params, self._time = map_, map_.table, map_.params, time
        self._own = map_.level.settings.light
        self._is_timed = isinstance(self._own, tuple)
        self._params[c.AMBIENT] = light_at_time(self._own, time.minutes)
        self.has_lanterns = False

    def configure(self, actor: Actor) -> None:
        if isinstance(lamp := actor.definition, LightSource):
            floats, row, (brightness, reach, carrier) = self._table.floats, actor.row, lamp.glow()
            floats[c.GLOW][row] = brightness
            floats[c.GLOW_REACH][row] = reach / self._map.units.tile_size
            self._table.ints[c.IS_CARRIED][row] = carrier is not None
            self.has_lanterns |= carrier is not None

    def note_on(self, actor: Actor) -> None:
        """Call this after any change to an entity's `on`."""
        self._table.ints[c.IS_ON][actor.row] = actor.on

    def find_carrier(self, actor: Actor) -> None:
        if isinstance(lamp := actor.definition, LightSource):
            carrier = self._map.by_name.get(lamp.glow()[-1] or "")
            self._table.ints[c.CARRIER][actor.row] = carrier.row if carrier else c.NOBODY

    def carry(self) -> None:
        light.carry_lights(self._map.arrays, self._table.rows)
        self._map.has_stirred = True

    def look_anew(self) -> None:
        """Call this before a kernel looks at the map, which may have changed since one last did."""
        params = self._params
        params[c.PASS] += 1.0
        params[c.ROWS] = float(self._table.rows)
        if self._is_timed:
            params[c.AMBIENT] = light_at_time(self._own, self._time.minutes)

    @property
    def ambient(self) -> float:
        return light_at_time(self._own, self._time.minutes)

    def at(self, point: XY) -> float:
        """On someone who stands there."""
        self.look_anew()
        z = self._map.surface.at(*point)[1] + light.EYE_LEVEL
        return light.light_at(self._map.arrays, *point, z, c.NOBODY)

    def on(self, row: int) -> float:
        self.look_anew()
        return light.light_on(self._map.arrays, row)

    def grid(self, xs: Grid, ys: Grid, heights: Grid) -> Grid:
        self.look_anew()
        lit = np.zeros_like(heights)
        light.light_grid(self._map.arrays, xs, ys, heights, lit)
        return lit
