"""Behaviors that stay on the spot."""

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.planning import POLL_SECONDS
from overworld.behaviors.points import behind
from overworld.core.entity import PLAYER, Me, Scene, notes_of, register
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Direction, Distance, Duration, DurationRange, EntityName
from overworld.core.vocabulary.orders import BEHIND, Face, Plan, Routine, Wait


@register("stand")
class Stand(BuiltInBehavior):
    """Stands still."""

    def act(self, me: Me, world: Scene) -> Plan:
        return []


@register("face")
class FaceOneWay(BuiltInBehavior):
    """Stands facing a direction."""

    toward: Direction
    """The direction."""

    def act(self, me: Me, world: Scene) -> Plan:
        return [Face(self.toward), Wait()]


@register("watch")
class Watch(BuiltInBehavior):
    """Stands still, and keeps facing an entity."""

    target: EntityName = PLAYER
    """The entity to watch."""
    away: bool = False
    """Face away from the target instead."""

    def act(self, me: Me, world: Scene) -> Plan:
        return [Face(self.target, keep=True, away=self.away)]


@register("turn")
class Turn(BuiltInBehavior):
    """Stands, and turns from time to time."""

    every: DurationRange = (2.0, 2.0)
    """The time between turns, or its least and most."""
    first: Duration | None = None
    """The time before the first turn. Left out, it follows `every`."""
    through: tuple[Direction, ...] = ()
    """The directions to face, in order. With none, the character turns about."""

    def act(self, me: Me, world: Scene) -> Plan:
        wait = Wait(me.random(*self.every))
        if me.outcome != "done":
            return [wait if self.first is None else Wait(self.first)]
        if not self.through:
            is_steady = self.every[0] == self.every[1] and not self.applied_states()
            if is_steady and me.behavior is self:
                return [Routine((Face(BEHIND), wait), repeat=True)]
            return [Face(behind(me)), wait]
        turns = notes_of(me).get("turns", 0)
        notes_of(me)["turns"] = (turns + 1) % len(self.through)
        return [Face(self.through[turns % len(self.through)]), wait]


@register("pose")
class Pose(BuiltInBehavior):
    """Stands still, in one animation while the target is close and in another while it is far."""

    close: str = "close"
    """The `anim` while the target is nearer than `within`."""
    far: str = "far"
    """The `anim` otherwise."""
    within: Distance = Tiles(3.0)
    """The distance that counts as close, center to center."""
    target: EntityName = PLAYER
    """The entity whose distance decides the animation."""

    def act(self, me: Me, world: Scene) -> Plan:
        is_close = self.target in world and me.distance_to(world[self.target]) < self.within
        me.anim = self.close if is_close else self.far
        return [Wait(POLL_SECONDS)]
