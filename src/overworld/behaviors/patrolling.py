"""Walking a route."""

from overworld.core.definition import Definition
from overworld.core.entity import Behavior, register
from overworld.core.fields import Direction, Duration, Point, Speed
from overworld.core.orders import Face, MoveTo, Order, Plan, Wait
from overworld.core.protocols import Me, Scene
from overworld.core.shapes import Invalid
from overworld.core.units import XY


class Waypoint(Definition):
    """A stop on a route."""

    shorthand = "at"

    at: Point
    """Where it is."""
    wait: Duration | None = None
    """How long to stay, if not the patrol's own `wait`."""
    face: Direction | None = None
    """Which way to look meanwhile."""


@register("patrol")
class Patrol(Behavior):
    """Walks from stop to stop. After an interruption it goes on to the stop it was making for."""

    route: tuple[Waypoint, ...]
    """The stops, each a point or a table."""
    loop: bool = True
    """Go from the last stop to the first. Otherwise it walks the route back."""
    wait: Duration = 0.0
    """How long to stay at each stop."""
    speed: Speed | None = None
    """Its pace, if not its usual speed."""

    def check(self) -> None:
        if not self.route:
            raise Invalid("the route is empty", "Give it a stop: [[3.5, 2.5]].", "route")

    def territory(self) -> tuple[XY, ...]:
        points = tuple(stop.at for stop in self.route)
        return (*points, points[0]) if self.loop else points

    def plan(self, me: Me, world: Scene) -> Plan:
        stops = self.route if self.loop else (*self.route, *self.route[-2:0:-1])
        # A stop that cannot be reached is skipped, so that one shut door does not end the round.
        moved_on = me.outcome is not None
        leg = me.memory["leg"] = (me.memory.get("leg", 0) + moved_on) % len(stops)
        stop = stops[leg]
        plan: list[Order] = [MoveTo(stop.at, self.speed)]
        if stop.face is not None:
            plan.append(Face(stop.face))
        if wait := self.wait if stop.wait is None else stop.wait:
            plan.append(Wait(wait))
        return plan
