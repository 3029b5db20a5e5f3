"""Strolling about near home."""

from overworld.core.entity import Behavior, register
from overworld.core.fields import Distance, DurationRange, Speed
from overworld.core.orders import MoveTo, Plan, Roam
from overworld.core.protocols import Me, Scene
from overworld.core.units import Tiles


@register("wander")
class Wander(Behavior):
    """Walks to random spots near home, with a pause before each."""

    within: Distance = Tiles(3.0)
    """How far from home the spots lie."""
    pause: DurationRange = (0.5, 2.0)
    """The least and the most time between walks."""
    speed: Speed | None = None
    """Its pace, if not its usual speed."""

    def plan(self, me: Me, world: Scene) -> Plan:
        roam = Roam(self.within, self.pause, self.speed)
        if me.distance_to(me.home) > self.within:
            return [MoveTo(me.home, self.speed), roam]
        return [roam]
