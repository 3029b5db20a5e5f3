"""Noises, footsteps and calls for help."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import WALL
from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels.arrays import Floats, Ints
from overworld.kernels.perception import hearing
from overworld.kernels.spatial.field import Field, distance_grid
from overworld.world.ai.fields import NO_FIELD, Fields
from overworld.world.physics.bodies import Bodies
from overworld.world.state.game import Game
from overworld.world.state.map import NOBODY, Map, Noise

_STRIDE_FRAMES = 15
_LOUDEST_STEP = 2.0
_REMEMBERED = 16


class Noises:
    def __init__(self, map_: Map, bodies: Bodies, fields: Fields) -> None:
        self._map, self._bodies, self._fields = map_, bodies, fields
        self.goes_round = map_.level.settings.sound == "around_walls"
        self.recent: deque[tuple[int, Noise]] = deque(maxlen=_REMEMBERED)
        """With their frames. For explaining and drawing; it is not state."""

    def spread(self, awake: Ints, count: int, frame: int) -> None:
        """Wake the minds that hear the map's waiting noises."""
        map_, m = self._map, self._map.arrays
        for noise in map_.noises:
            sound = self._sound_of(noise)
            detour = hearing.longest_detour(m, awake, count, sound) if self.goes_round else 0.0
            field = self.field_of(noise, detour) if detour else NO_FIELD
            if noise.calls_to is None:
                hearing.hear(m, field, awake, count, sound)
                self.recent.append((frame, noise))
            elif sound.source != NOBODY:
                hearing.call(m, field, awake, count, sound, *noise.calls_to)
        map_.noises = []

    def field_of(self, noise: Noise, limit: float) -> Field:
        """How far a noise goes to each cell, up to a limit."""
        if not self.goes_round:
            return NO_FIELD
        return self._fields.around((noise.x, noise.y), limit, WALL, has_tolls=True)

    def hearing_test(self, row: int, noise: Noise, limit: float) -> tuple[int, float | None]:
        """`hearing.HEARD` or the first reason why not, and the way's length if within a limit."""
        given = self._map.arrays, self.field_of(noise, limit), row, self._sound_of(noise)
        way = hearing.way_to(*given)
        return hearing.hearing_test(*given), way if way <= limit else None

    def ways_to(self, noise: Noise, reach: float, xs: Floats, ys: Floats) -> NDArray[np.bool_]:
        """Whether a noise with a reach gets to every pair of coordinates, indexed [y, x]."""
        grid_x, grid_y = np.meshgrid(xs, ys)
        ways = np.hypot(grid_x - noise.x, grid_y - noise.y)
        if self.goes_round:
            field = self.field_of(noise, reach)
            distance_grid(self._map.arrays, field, grid_x.ravel(), grid_y.ravel(), ways.ravel())
        return ways <= reach

    def _sound_of(self, noise: Noise) -> hearing.Sound:
        source, is_call = self._map.by_name.get(noise.by or ""), noise.calls_to is not None
        x, y, z, loudness = map(float, noise[:4])
        return hearing.Sound(x, y, z, loudness, source.row if source else NOBODY, is_call)

    def note_footsteps(self, game: Game) -> None:
        """At its usual speed, the player's steps are ordinary noises."""
        map_, bodies, player = self._map, self._bodies, game.player
        map_.stride += bodies.audible_step(player.row)
        if map_.stride and game.frame % _STRIDE_FRAMES == 0:
            options = game.player_options
            usual = options.speed / map_.units.tile_size * _STRIDE_FRAMES / FRAME_RATE
            loudness = min(map_.stride / (usual or map_.stride), _LOUDEST_STEP) * options.footsteps
            map_.stride = 0.0
            if loudness:
                place = *bodies.position(player.row), bodies.z(player.row)
                map_.noises.append(Noise(*place, loudness, player.name))
