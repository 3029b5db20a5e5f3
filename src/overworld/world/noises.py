"""Noises, footsteps and calls for help."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from overworld.core.geometry.trig import length
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.kernels import columns as c
from overworld.kernels import hunting

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_STRIDE_FRAMES = 15
_LOUDEST_STEP = 2.0
_REMEMBERED = 16


class Noise(NamedTuple):
    """In tiles."""

    x: float
    y: float
    z: float
    loudness: float
    """For a call, how far it carries."""
    by: str | None = None
    calls_to: XY | None = None


class Noises:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self.waiting: list[Noise] = []
        """Those that minds will hear at the next senses."""
        self.stride = 0.0
        """How far the player has walked since the last footstep."""
        self.recent: deque[tuple[int, Noise]] = deque(maxlen=_REMEMBERED)
        """With their frames. For explaining and drawing; it is not state."""

    def add(self, noise: Noise) -> None:
        self.waiting.append(noise)

    def spread(self) -> None:
        stage, table, roster = self._stage, self._stage.space.table, self._stage.roster
        for noise in self.waiting:
            source = stage.by_name.get(noise.by or "")
            row = source.row if source else c.NOBODY
            listeners = table.reals, table.wholes, roster.awake, roster.count, row
            if noise.calls_to is None:
                hunting.hear(*listeners, noise.x, noise.y, noise.z, noise.loudness)
                self.recent.append((stage.game.frame, noise))
            elif source:
                hunting.call(*listeners, noise.loudness, *noise.calls_to)
        self.waiting = []

    def note_footsteps(self) -> None:
        """At its usual speed, the player's steps are ordinary noises."""
        stage, row = self._stage, c.PLAYER_ROW
        real, whole, game = stage.space.real, stage.space.whole, stage.game
        status = whole[c.STATUS][row]
        if whole[c.MOVED][row] == game.frame and status & _AUDIBLE_BITS == c.GROUNDED:
            step = length(
                real[c.X][row] - real[c.LAST_X][row], real[c.Y][row] - real[c.LAST_Y][row]
            )
            if step and not status & c.EXTERNAL:
                # Being carried or pushed makes no sound.
                step = min(step, length(real[c.WANT_X][row], real[c.WANT_Y][row]) / FRAME_RATE)
            self.stride += step
        if self.stride and game.frame % _STRIDE_FRAMES == 0:
            usual = game.player.speed / stage.units.tile_size * _STRIDE_FRAMES / FRAME_RATE
            loudness = (
                min(self.stride / (usual or self.stride), _LOUDEST_STEP) * game.player.footsteps
            )
            self.stride = 0.0
            if loudness:
                self.add(Noise(*stage.space.xy(row), real[c.Z][row], loudness, stage.player.name))


_AUDIBLE_BITS = c.GROUNDED | c.UNSEEN | c.FLYING
