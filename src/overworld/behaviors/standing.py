"""Behaviors that stay on the spot."""

from overworld.core.entity import BEHAVIORS, PLAYER, Behavior, register
from overworld.core.fields import Direction, DurationRange, EntityName
from overworld.core.orders import Face, Plan, Wait
from overworld.core.protocols import Me, Scene


@register("stand")
class Stand(Behavior):
    """Stands still."""

    def plan(self, me: Me, world: Scene) -> Plan:
        return []


@register("face")
class FaceOneWay(Behavior):
    """Stands facing a direction."""

    toward: Direction
    """The direction."""

    def plan(self, me: Me, world: Scene) -> Plan:
        return [Face(self.toward), Wait()]


@register("watch")
class Watch(Behavior):
    """Stands, and keeps turning to an entity."""

    target: EntityName = PLAYER
    """Whom it watches."""
    away: bool = False
    """Keep its back to them instead."""

    def plan(self, me: Me, world: Scene) -> Plan:
        return [Face(self.target, keep=True, away=self.away)]


@register("turn")
class Turn(Behavior):
    """Stands, and turns from time to time."""

    every: DurationRange = (2.0, 2.0)
    """The time between turns, or its least and most."""
    through: tuple[Direction, ...] = ()
    """The directions that it takes in turn. With none, it turns about."""

    def plan(self, me: Me, world: Scene) -> Plan:
        wait = Wait(me.random(*self.every))
        if me.outcome != "done":
            return [wait]
        if not self.through:
            (x, y), (ahead_x, ahead_y) = me.pos, me.facing
            return [Face((x - ahead_x, y - ahead_y)), wait]
        turns = me.memory.get("turns", 0)
        me.memory["turns"] = (turns + 1) % len(self.through)
        return [Face(self.through[turns % len(self.through)]), wait]


BEHAVIORS.add_preset("face_player", "watch")
