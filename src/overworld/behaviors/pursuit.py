"""Going after an entity, and getting away from one."""

from overworld.behaviors.conduct import Conduct
from overworld.core.entity import PLAYER, register
from overworld.core.fields import Distance, EntityName, Speed
from overworld.core.orders import Flee, Follow, Plan
from overworld.core.protocols import Me, Scene


@register("chase")
class Chase(Conduct):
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


@register("flee")
class RunAway(Conduct):
    """Runs from an entity."""

    target: EntityName = PLAYER
    """Whom it runs from."""
    speed: Speed | None = None
    """Its pace, if not its usual speed."""
    gap: Distance | None = None
    """It rests while it is this far away."""

    def act(self, me: Me, world: Scene) -> Plan:
        return [Flee(self.target, self.speed, self.gap, keep=True)]
