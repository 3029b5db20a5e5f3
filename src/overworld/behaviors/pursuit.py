"""Going after an entity, and getting away from one."""

from overworld.behaviors.base import BuiltInBehavior
from overworld.core.entity import PLAYER, Escort, Me, Scene, register
from overworld.core.schema.fields import Distance, EntityName, Speed
from overworld.core.vocabulary.orders import Flee, Follow, Plan


@register("chase")
class Chase(BuiltInBehavior, Escort):
    """Follows an entity, and stands still while the target is gone or cannot be reached."""

    target: EntityName = PLAYER
    """The entity to follow."""
    speed: Speed | None = None
    """The speed of the chase. Left out, it is the character's own."""
    gap: Distance | None = None
    """The distance to stop at, center to center. Left out, the character walks up to the target."""
    within: Distance | None = None
    """The character goes no farther than this from home."""
    straight: bool = False
    """Head straight for the target, and search for no route."""

    def act(self, me: Me, world: Scene) -> Plan:
        me.tether(self.within)
        return [Follow(self.target, self.speed, self.gap, self.straight)]

    def leader_name(self) -> str | None:
        return self.target if self.within is None else None


@register("flee")
class RunAway(BuiltInBehavior):
    """Runs from an entity, along a wall or through a door if need be."""

    target: EntityName = PLAYER
    """The entity to run from."""
    speed: Speed | None = None
    """The running speed. Left out, it is the character's own."""
    gap: Distance | None = None
    """The character rests while it is at least this far away."""
    straight: bool = False
    """Head straight away, veering only at what is just ahead, and look for no way out."""

    def act(self, me: Me, world: Scene) -> Plan:
        return [Flee(self.target, self.speed, self.gap, keep=True, straight=self.straight)]
