"""Noises, footsteps and calls for help."""

from collections import deque

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels.arrays import Ints
from overworld.kernels.perception import hearing
from overworld.world.physics.bodies import Bodies
from overworld.world.state.game import Game
from overworld.world.state.map import NOBODY, Map, Noise

_STRIDE_FRAMES = 15
_LOUDEST_STEP = 2.0
_REMEMBERED = 16


class Noises:
    def __init__(self, map_: Map, bodies: Bodies) -> None:
        self._map, self._bodies = map_, bodies
        self.recent: deque[tuple[int, Noise]] = deque(maxlen=_REMEMBERED)
        """With their frames. For explaining and drawing; it is not state."""

    def spread(self, awake: Ints, count: int, frame: int) -> None:
        """Wake the minds that hear the map's waiting noises."""
        map_, m = self._map, self._map.arrays
        for noise in map_.noises:
            source = map_.by_name.get(noise.by or "")
            listeners = m.floats, m.ints, awake, count, source.row if source else NOBODY
            if noise.calls_to is None:
                hearing.hear(*listeners, noise.x, noise.y, noise.z, noise.loudness)
                self.recent.append((frame, noise))
            elif source:
                hearing.call(*listeners, noise.loudness, *noise.calls_to)
        map_.noises = []

    def hearing_test(self, row: int, noise: Noise) -> int:
        """`hearing.HEARD`, or the first reason why not."""
        floats = self._map.arrays.floats
        return hearing.hearing_test(floats, row, noise.x, noise.y, noise.z, noise.loudness)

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
