"""Rocks to push, to break and to dodge."""

from typing import Literal

from overworld.core.entity import (
    ENTITY_TYPES,
    BodyClass,
    MapObject,
    Me,
    Scene,
    Timed,
    built_in_function,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.trig import length, unit_vector
from overworld.core.geometry.units import FRAME_SECONDS, XY, Tiles
from overworld.core.schema.fields import (
    Count,
    Distance,
    Duration,
    Height,
    Offset,
    ScriptName,
    Speed,
)
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.events import EffectStarted, Event
from overworld.core.vocabulary.orders import BuiltInCall, Launch, MoveTo, Order, Plan, Wait
from overworld.core.vocabulary.states import Ability, Hit
from overworld.objects.pickups import Consumable

_CRASH = 2.0
_PATIENCE = 0.1
_LONGEST_SLIDE_TILES = 4096.0
_MOST_DIRECTIONS = 360
_AXES = 4


class Crushed(Event, frozen=True):
    """The entity, a rolling rock, ran over the player."""


@built_in_function("rock.land")
def _land(me: Me, world: Scene) -> None:
    world.noise(me.pos)


@register("rock", "PushRock")
class Rock(Consumable):
    """A block that the player can push with a strike, or break. Breaking it sets its flags."""

    push: Literal["hop", "slide", "none"] = "hop"
    """What a strike does: throws the rock in an arc, slides it along one axis, or nothing."""
    push_speed: Speed = Tiles(5.0)
    """How fast the rock moves away."""
    hop_speed: Speed = Tiles(10.0)
    """How fast a hop leaves the ground."""
    directions: Count | None = None
    """The rock hops only in this many evenly spaced directions."""
    axis: Literal["x", "y"] | None = None
    """The rock slides only along this axis. A strike from the side does not move it."""
    push_in_air: bool = False
    """The rock can be pushed while it is off the ground."""
    melts_after: Duration | None = None
    """Once moved, the rock returns home after this long outside a field of ice."""
    broken_by: tuple[Ability, ...] = ()
    """The abilities that break the rock. If there are any, a rolling rock breaks it too."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""

    @property
    def loose(self) -> bool:
        return self.push != "none"

    @property
    def breakable(self) -> bool:
        return "dash" in self.broken_by

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("object",) if self.broken_by else ()

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me).pop("melting", None)
        super().start(me, world)

    def rewire(self, me: Me, world: Scene) -> None:
        if self.melts_after is None:
            return
        is_melting = "on_ice" not in me.states and (me.is_busy or me.pos != me.home)
        if is_melting != notes_of(me).get("melting", False):
            notes_of(me)["melting"] = is_melting
            set_timer(me, self.melts_after if is_melting else None, "melt")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "melt":
            notes_of(me)["melting"] = False
            me.replan()
            world.respawn(me)
        else:
            super().timer_due(me, world, name)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability in self.broken_by:
            world.kill(me)
        elif hit.ability == "strike" and self.loose and self._can_be_pushed(me, hit.direction):
            me.set_state("flying", False)
            me.run([self._pushed(me, world, hit.direction), BuiltInCall("rock.land")])
            self.rewire(me, world)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if isinstance(other.definition, RollingRock) and other.on and self.broken_by:
            world.kill(me)

    def destroyed(self, me: Me, world: Scene) -> None:
        world.noise(me.pos, _CRASH)
        super().destroyed(me, world)

    def _can_be_pushed(self, me: Me, way: XY) -> bool:
        if self.axis and self.push == "slide":
            x, y = _snapped(way, _AXES)
            if self.axis != ("x" if abs(x) > abs(y) else "y"):
                return False
        return me.grounded or self.push_in_air or "flying" in me.states

    def _pushed(self, me: Me, world: Scene, way: XY) -> Order:
        if self.push == "slide":
            far = _LONGEST_SLIDE_TILES * world.tile_size
            return _until_blocked(me, _snapped(way, _AXES), self.push_speed, far)
        x, y = _snapped(way, self.directions) if self.directions else way
        return Launch(self.hop_speed, (x * self.push_speed, y * self.push_speed))


ENTITY_TYPES.add_preset("BreakableRock", "rock", push="none", broken_by=["dash"])


@register("rolling_rock")
class RollingRock(MapObject, Timed):
    """Rolls in a straight line again and again, and runs over the player.

    It is on during a run, and hidden at its start between runs.
    """

    solid: bool = False
    velocity: Offset = (Tiles(5.0), Tiles(0.0))
    """How far the rock rolls in a second."""
    lands_first: bool = False
    """The rock rolls only once it has touched the ground."""
    roll_distance: Distance = Tiles(100.0)
    """A run ends after this distance, if nothing stops the rock sooner."""
    reset_below: Height = Tiles(-10.0)
    """A run ends when the rock falls below this height."""
    delay: Duration = 2.0
    """The time between runs."""
    cannon: bool = False
    """The rock is fired with a bang, and the first run also waits for `delay`."""
    powered_when: Condition = ALWAYS
    """The time to the next run counts only while this holds."""
    on_crush: ScriptName | None = None
    """The script that runs when the rock hits a player who is not digging."""

    @property
    def loose(self) -> bool:
        return True

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)

    def start(self, me: Me, world: Scene) -> None:
        self._put_away(me)
        if not self.cannon and world.holds(self.powered_when):
            self._release(me, world)

    def rewire(self, me: Me, world: Scene) -> None:
        is_loading = not me.on and world.holds(self.powered_when)
        if is_loading != notes_of(me)["loading"]:
            notes_of(me)["loading"] = is_loading
            set_timer(me, self.delay if is_loading else None, "go")

    def plan(self, me: Me, world: Scene) -> Plan:
        if not me.on:
            return ()
        if me.outcome is not None:
            self._end_run(me, world)
            return ()
        plan: list[Order] = []
        if self.lands_first and not me.grounded:
            plan += [Launch(0.0), BuiltInCall("rock.land")]
        if not (speed := length(*self.velocity)):
            return [*plan, Wait()]
        way = self.velocity[0] / speed, self.velocity[1] / speed
        return [*plan, _until_blocked(me, way, speed, self.roll_distance)]

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "go":
            self._release(me, world)
        elif me.z < self.reset_below:
            self._end_run(me, world)
        else:
            set_timer(me, FRAME_SECONDS, "watch")

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        notes_of(me)["crushing"] = False
        self.occupant_changed(me, world, other)

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        if me.on and not notes_of(me)["crushing"] and not other.states & {"digging", "dead"}:
            notes_of(me)["crushing"] = True
            world.emit(Crushed(me.name, world.frame))
            if self.on_crush is not None:
                world.run_script(self.on_crush, me)

    def _release(self, me: Me, world: Scene) -> None:
        me.on, notes_of(me)["loading"] = True, False
        me.set_state("trapped", False)
        me.set_state("hidden", False)
        set_timer(me, FRAME_SECONDS, "watch")
        if self.cannon:
            world.emit(EffectStarted(me.name, world.frame, "cannon_shot"))
            world.noise(me.pos, _CRASH)

    def _end_run(self, me: Me, world: Scene) -> None:
        world.noise(me.pos, _CRASH)
        self._put_away(me)
        self.rewire(me, world)

    def _put_away(self, me: Me) -> None:
        me.on = False
        notes_of(me).update(loading=False, crushing=False)
        set_timer(me, None, "watch")
        me.set_state("hidden")
        me.set_state("trapped")
        me.pos, me.z = me.home, me.home_z


def _until_blocked(me: Me, way: XY, speed: float, most: float) -> Order:
    goal = me.pos[0] + way[0] * most, me.pos[1] + way[1] * most
    return MoveTo(goal, speed, straight=True, patience=_PATIENCE, or_else="go_on")


def _snapped(way: XY, count: int) -> XY:
    """The nearest of `count` evenly spaced directions."""
    count = min(count, _MOST_DIRECTIONS)
    ways = (unit_vector(360.0 * index / count) for index in range(count))
    return max(ways, key=lambda other: other[0] * way[0] + other[1] * way[1])
