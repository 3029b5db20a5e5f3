"""Joins a mind to its entity's senses."""

from overworld.characters.cast import Character
from overworld.core.protocols import Me
from overworld.core.units import XY, frames_in
from overworld.kernels import columns as c
from overworld.minds.awareness import Awareness
from overworld.minds.brain import Brain
from overworld.world.actor import Actor


class ActorWits:
    def __init__(self, actor: Actor) -> None:
        self._stage, self._row = actor.stage, actor.row
        self._real, self._whole = actor.stage.space.real, actor.stage.space.whole

    @property
    def target(self) -> Me | None:
        prey = self._stage.actor_at(self._whole[c.PREY][self._row])
        return prey.handle if prey else None

    @property
    def senses_target(self) -> bool:
        return bool(self._whole[c.SENSED][self._row] & (c.SEES | c.SMELLS))

    @property
    def last_known(self) -> XY:
        real, row = self._real, self._row
        return self._stage.units.from_tiles(real[c.KNOWN_X][row], real[c.KNOWN_Y][row])

    def watch(self, inner: float = 0.0, outer: float | None = None) -> None:
        scale = self._stage.units.tile_size
        self._real[c.BAND_IN][self._row] = inner / scale
        self._real[c.BAND_OUT][self._row] = c.FAR if outer is None else outer / scale

    def alarm(self, seconds: float | None) -> None:
        self._whole[c.ALARM][self._row] = 0 if seconds is None else max(frames_in(seconds), 1)

    def leash(self, anchor: XY, length: float | None) -> None:
        self._stage.bodies.tether(self._row, anchor, length)
        self._stage.space.set_status(self._row, c.LEASHED, length is not None)


def brain_of(actor: Actor) -> Brain | None:
    definition = actor.definition
    if not isinstance(definition, Character) or definition.mind is None:
        return None
    if actor.awareness is None:
        actor.awareness = Awareness()
    return Brain(
        definition.mind,
        actor.awareness,
        ActorWits(actor),
        actor.handle,
        actor.stage.game.world,
        definition.behavior.territory(),
    )
