"""Platforms, which carry whatever stands on them."""

import math
from typing import Annotated, Any, Literal, NamedTuple

from overworld.core import limits, shapes
from overworld.core.entity import (
    BodyClass,
    MapObject,
    Me,
    Passable,
    Scene,
    Timed,
    built_in_function,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry import trig
from overworld.core.geometry.units import FRAME_SECONDS, XY, Tiles, frames_in
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Direction, Distance, Duration, Height, Point
from overworld.core.vocabulary.conditions import ALWAYS, NEVER, Condition, Test
from overworld.core.vocabulary.events import EffectStarted
from overworld.core.vocabulary.orders import BuiltInCall, Direct, Glide, Order, Plan, Wait

_SLOWEST = 0.001
_SAME_POSE = 1e-6


class Stop(Definition):
    """One stop of a platform. A key that is left out takes the platform's starting value."""

    shorthand = "at"

    at: Point | None = None
    """The position of the stop."""
    z: Height | None = None
    """The platform's height at the stop."""
    yaw: Direction | None = None
    """The platform's rotation at the stop."""
    wait: Duration | None = None
    """How long the platform rests here. Left out, it is the platform's `wait`."""


class _Pose(NamedTuple):
    at: XY
    z: float
    yaw: float
    wait: float = 0.0

    def distance(self, other: "_Pose") -> float:
        return trig.length(trig.distance(self.at, other.at), self.z - other.z)

    def turn(self, other: "_Pose") -> float:
        return math.fabs(self.yaw - other.yaw)

    def matches(self, other: "_Pose") -> bool:
        return self.distance(other) < _SAME_POSE and self.turn(other) < _SAME_POSE


@register("platform", "PathPlatform", "RotatingPlatform")
class Platform(MapObject, Passable):
    """Moves, rises and turns from stop to stop. The platform is on while it has power."""

    height: Distance = Tiles(0.2)
    opaque: bool = False
    route: tuple[Stop, ...] = ()
    """The stops. The platform's starting place is the first, unless it is already one of them."""
    repeat: Literal["loop", "back_and_forth", "once"] = "loop"
    """What follows the last stop: the first, the one before, or rest."""
    speed: Annotated[float, shapes.Length(_SLOWEST, limits.SPEED)] = Tiles(2.0)
    """How fast the platform travels."""
    turn_speed: Annotated[float, shapes.Number(_SLOWEST)] = 90.0
    """How fast the platform turns, in degrees a second."""
    leg_time: Duration | None = None
    """The time from each stop to the next, in place of the two speeds."""
    wait: Duration = 0.0
    """How long the platform rests at each stop."""
    ease: Literal["linear", "smooth"] = "linear"
    """Whether the platform slows near its stops."""
    powered_when: Condition = ALWAYS
    """The platform follows its route while this holds."""
    return_after: Duration | None = None
    """The platform returns to its first stop this long after losing power. Left out, it halts."""

    def passable_when(self, notes: dict[str, Any]) -> Test:
        """One that moves is neither an obstacle nor a bridge."""
        return ALWAYS if self.route else NEVER

    def start(self, me: Me, world: Scene) -> None:
        stops, home = self._stops(me), self._home(me)
        first = next(index for index, stop in enumerate(stops) if stop.matches(home))
        notes_of(me).update(leg=min(first, len(self._tour(stops)) - 2), pause=0.0)
        me.on = world.holds(self.powered_when)

    def rewire(self, me: Me, world: Scene) -> None:
        powered = world.holds(self.powered_when)
        if powered != me.on:
            me.on = powered
            notes_of(me)["pause"] = 0.0 if powered else self.return_after
            me.replan()

    def plan(self, me: Me, world: Scene) -> Plan:
        stops = self._stops(me)
        if all(stop.matches(stops[0]) for stop in stops):
            return ()
        if me.on:
            return self._onward(me, self._tour(stops))
        return () if self.return_after is None else self._back(me, stops)

    def _home(self, me: Me) -> _Pose:
        return _Pose(me.home, me.home_z, self.yaw, self.wait)

    def _stops(self, me: Me) -> list[_Pose]:
        home = self._home(me)
        stops = [
            _Pose(
                home.at if stop.at is None else stop.at,
                home.z if stop.z is None else stop.z,
                home.yaw if stop.yaw is None else stop.yaw,
                home.wait if stop.wait is None else stop.wait,
            )
            for stop in self.route
        ]
        return stops if any(map(home.matches, stops)) else [home, *stops]

    def _tour(self, stops: list[_Pose]) -> list[_Pose]:
        """The stops of one whole round. Leg `n` joins items n and n + 1."""
        if self.repeat == "once":
            return stops
        return stops + (stops[:1] if self.repeat == "loop" else stops[-2::-1])

    def _onward(self, me: Me, tour: list[_Pose]) -> Plan:
        leg, pause = notes_of(me)["leg"], 0.0
        if _pose_of(me).matches(tour[leg + 1]):
            leg += 1
            pause = tour[leg].wait
            if leg == len(tour) - 1:
                if self.repeat == "once":
                    return ()
                leg = 0
        return self._travel(me, leg, tour[leg], tour[leg + 1], pause)

    def _back(self, me: Me, stops: list[_Pose]) -> Plan:
        tour, leg = self._tour(stops), notes_of(me)["leg"]
        if leg >= len(stops) - 1 and tour == tour[::-1]:
            # Already on the way back: use the outward leg that covers the same stretch.
            leg = len(tour) - 2 - leg
        if _pose_of(me).matches(tour[0]):
            notes_of(me)["leg"] = 0
            return ()
        if leg and _pose_of(me).matches(tour[leg]):
            leg -= 1
        return self._travel(me, leg, tour[leg + 1], tour[leg], notes_of(me)["pause"])

    def _travel(self, me: Me, leg: int, origin: _Pose, goal: _Pose, pause: float) -> Plan:
        notes_of(me).update(leg=leg, pause=0.0)
        seconds = self._seconds(_pose_of(me), goal)
        if self.leg_time is not None:
            whole = self._seconds(origin, goal)
            seconds = self.leg_time * (seconds / whole if whole else 1.0)
        rest: list[Order] = [Wait(pause)] if pause else []
        return [*rest, Glide(max(seconds, FRAME_SECONDS), goal.at, goal.z, goal.yaw, self.ease)]

    def _seconds(self, origin: _Pose, goal: _Pose) -> float:
        return max(origin.distance(goal) / self.speed, origin.turn(goal) / self.turn_speed)


def _pose_of(me: Me) -> _Pose:
    return _Pose(me.pos, me.z, me.yaw)


@register("unstable_platform", "TempPlatform")
class UnstablePlatform(MapObject, Timed):
    """Bears the player only for a while. The platform is on while stood on."""

    height: Distance = Tiles(0.2)
    opaque: bool = False
    holds_for: Duration = 1.0
    """How long the player can stand on the platform without a break."""
    respawns_player: bool = True
    """When the time is up, the player is caught and sent to the respawn point."""
    respawn_after: Duration = 1.0
    """The time from being caught to respawning."""
    gives_way_for: Duration = 0.0
    """When the time is up, the platform is not solid for this long."""
    shakes: bool = True
    """A renderer should shake the platform while it is on."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)

    def start(self, me: Me, world: Scene) -> None:
        self.left(me, world, world.player)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        self._weigh(me, world)

    def left(self, me: Me, world: Scene, other: Me) -> None:
        me.on, notes_of(me)["borne"] = False, 0
        set_timer(me, None, "weigh")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "mend":
            me.solid, notes_of(me)["borne"] = self.solid, 0
        if me.touching:
            self._weigh(me, world)

    def _weigh(self, me: Me, world: Scene) -> None:
        player = world.player
        me.on = player.standing_on is me if self.solid else player.grounded
        borne = notes_of(me)["borne"] = notes_of(me)["borne"] + 1 if me.on else 0
        if borne <= frames_in(self.holds_for):
            set_timer(me, FRAME_SECONDS, "weigh")
            return
        if self.gives_way_for:
            me.solid = me.on = False
            set_timer(me, self.gives_way_for, "mend")
        if self.respawns_player:
            world.emit(EffectStarted(me.name, world.frame, "catch", self.respawn_after))
            caught: Plan = [
                Direct(player.name, (Wait(self.respawn_after), BuiltInCall("player.respawn")))
            ]
            world.run_script(caught, me)


@built_in_function("player.respawn")
def _respawn(player: Me, world: Scene) -> None:
    world.respawn(player)
