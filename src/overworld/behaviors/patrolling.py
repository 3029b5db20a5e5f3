"""Walking a route."""

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.memory_keys import memory_key
from overworld.behaviors.walks import forced_walk
from overworld.core.entity import Me, Scene, notes_of, register
from overworld.core.geometry.units import XY
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Direction, Duration, Point, Speed
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.orders import LEG, Face, MoveTo, Order, Plan, Routine, Wait


class Waypoint(Definition):
    """A stop on a route."""

    shorthand = "at"

    at: Point
    """The position of the stop."""
    wait: Duration | None = None
    """How long to stay. Left out, it is the patrol's `wait`."""
    face: Direction | None = None
    """The direction to face while waiting."""


@register("patrol")
class Patrol(BuiltInBehavior):
    """Walks from stop to stop. After an interruption, the patrol resumes toward the same stop."""

    route: tuple[Waypoint, ...]
    """The stops, each a point or a table."""
    loop: bool = True
    """Go from the last stop to the first. Otherwise the character walks the route back."""
    wait: Duration = 0.0
    """How long to stay at each stop."""
    speed: Speed | None = None
    """The walking speed. Left out, it is the character's own."""
    jumps: bool = False
    """Head straight for each stop, and jump at what is in the way."""
    warp_after: Duration | None = None
    """Head straight for each stop, slow down near it, and teleport there after this long.
    Such a patrol may have an empty route, and then stands."""

    def check(self) -> None:
        if not self.route and self.warp_after is None:
            raise Invalid("the route is empty", "Give it a stop: [[3.5, 2.5]].", "route")

    def territory(self) -> tuple[XY, ...]:
        points = tuple(stop.at for stop in self.route)
        return (*points, *points[:1]) if self.loop else points

    def act(self, me: Me, world: Scene) -> Plan:
        stops, key = self._stops, self._key
        if not stops:
            return []
        # A stop that cannot be reached is skipped, so that one shut door does not end the round.
        moved_on = me.outcome is not None
        leg = notes_of(me)[key] = (notes_of(me).get(key, 0) + moved_on) % len(stops)
        # A leash is tied anew on each leg, and a sequence counts the legs.
        mind = getattr(me.definition, "mind", None)
        if me.behavior is not self or (mind is not None and mind.leash is not None):
            return self._leg(world, stops[leg])
        round_ = tuple(order for stop in stops for order in self._leg(world, stop))
        return [Routine(round_, repeat=True, name=key.removeprefix(f"{LEG} "))]

    def try_finish(self, me: Me, world: Scene) -> bool:
        is_last = bool(notes_of(me).get(self._key) == len(self._stops) - 1)
        if is_last:
            del notes_of(me)[self._key]
        return is_last

    @property
    def _stops(self) -> tuple[Waypoint, ...]:
        return self.route if self.loop else (*self.route, *self.route[-2:0:-1])

    @property
    def _key(self) -> str:
        return memory_key(LEG, [len(self.route), *(stop.at for stop in self.route[:2])])

    def _leg(self, world: Scene, stop: Waypoint) -> Plan:
        plan: list[Order] = [self._walk(world, stop.at)]
        if stop.face is not None:
            plan.append(Face(stop.face))
        if wait := self.wait if stop.wait is None else stop.wait:
            plan.append(Wait(wait))
        return plan

    def _walk(self, world: Scene, to: XY) -> MoveTo:
        if self.warp_after is None:
            return MoveTo(to, self.speed, straight=self.jumps, jumps=self.jumps)
        return forced_walk(world, to, self.speed, self.warp_after, jumps=self.jumps)
