"""Going after an entity, and getting away from one."""

from overworld.behaviors.base import BuiltInBehavior
from overworld.core.entity import PLAYER, Escort, Me, Scene, register
from overworld.core.schema.fields import Distance, EntityName, Speed
from overworld.core.vocabulary.orders import Flee, Follow, Plan


@register("chase")
class Chase(BuiltInBehavior, Escort):
    """Follows an entity. It stands still while the target is gone or cannot be reached."""

    target: EntityName = PLAYER
    """Whom it follows."""
    speed: Speed | None = None
    """Its pace, if not its usual speed."""
    gap: Distance | None = None
    """How far off it stops, center to center. Left out, it comes up against the target."""
    within: Distance | None = None
    """It goes no farther than this from home."""
    straight: bool = False
    """Head straight for the target, and search for no route."""

    def act(self, me: Me, world: Scene) -> Plan:
        me.tether(self.within)
        return [Follow(self.target, self.speed, self.gap, self.straight)]

    def leader_name(self) -> str | None:
        return self.target if self.within is None else None


@register("flee")
class RunAway(BuiltInBehavior):
    """Runs from an entity."""

    target: EntityName = PLAYER
    """Whom it runs from."""
    speed: Speed | None = None
    """Its pace, if not its usual speed."""
    gap: Distance | None = None
    """It rests while it is this far away."""

    def act(self, me: Me, world: Scene) -> Plan:
        return [Flee(self.target, self.speed, self.gap, keep=True)]
