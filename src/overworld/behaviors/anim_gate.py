"""Lets the game's animations decide when a behavior runs."""

from overworld.core.entity import Me, notes_of
from overworld.core.geometry.units import FRAME_RATE, frames_in
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Duration
from overworld.core.vocabulary.orders import Plan, Wait


class AnimGate(Definition):
    """Holds a behavior back until the game sets `entity.anim`, for example when a clip ends."""

    shorthand = "any_of"

    any_of: tuple[str, ...]
    """The animations in which the behavior runs."""
    start: str | None = None
    """The animation that the character switches to from any other, and waits in."""
    idle: tuple[str, ...] = ()
    """The behavior also runs in these animations, or with none, once `cooldown` has passed."""
    cooldown: Duration = 20 / FRAME_RATE
    """The time from a switch to `start` until the `idle` animations count."""

    def is_open(self, me: Me) -> bool:
        is_idle = bool(self.idle) and (me.anim is None or me.anim in self.idle)
        return me.anim in self.any_of or (is_idle and self._frames_left(me) <= 0)

    def hold(self, me: Me) -> Plan:
        notes_of(me)["awaits_anim"] = True
        if self.start is not None and me.anim != self.start:
            notes_of(me)["anim_cooldown"] = me.age + frames_in(self.cooldown)
            me.anim = self.start
        frames = self._frames_left(me)
        return [Wait(frames / FRAME_RATE if frames > 0 else None)]

    def _frames_left(self, me: Me) -> int:
        return int(notes_of(me).get("anim_cooldown", 0) - me.age)
