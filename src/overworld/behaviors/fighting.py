"""Charging, striking and shooting."""

from typing import Any

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.planning import POLL_SECONDS, set_state, start_timer
from overworld.behaviors.points import short_of
from overworld.behaviors.walks import forced_walk
from overworld.core.entity import (
    PLAYER,
    Me,
    Scene,
    built_in_function,
    notes_of,
    register,
    set_timer,
)
from overworld.core.entity.attacks import is_exposed, is_within, land, reach_of
from overworld.core.entity.private import release_slot, request_slot
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS, Tiles, frames_in
from overworld.core.schema.fields import Count, Distance, Duration, EntityName, Factor, Speed
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.events import Attacked
from overworld.core.vocabulary.orders import (
    Attack,
    BuiltInCall,
    Face,
    Follow,
    Glide,
    Launch,
    MoveTo,
    Plan,
    Wait,
)

_RUSH, _STARE, _LEAP = "rush", "stare", "leap"
_QUEUE_SECONDS = 0.5
_SLACK = 1e-5
"""A rounding margin in tiles, so that a target exactly at the reach counts as within it."""


class _AttackBehavior(BuiltInBehavior):
    """Attacks a target. An attack that has begun is finished, in range or not."""

    target: EntityName = PLAYER
    """The entity to attack."""
    damage: Factor = 1.0
    """What each hit takes from a target that has `health`."""
    attack_cost: Count = 0
    """The cost of an attack slot, as a mind's. With 0, the character does not take turns."""

    def attack_plan(self, me: Me, world: Scene, target: Me) -> Plan:
        raise NotImplementedError

    def act(self, me: Me, world: Scene) -> Plan:
        if "assault" in notes_of(me) or not self.attack_cost:
            self.cancel(me, world)
        if self.target not in world:
            return [Wait(POLL_SECONDS)]
        return self.attack_plan(me, world, world[self.target])

    def try_finish(self, me: Me, world: Scene) -> bool:
        return "assault" in notes_of(me) or super().try_finish(me, world)

    def cancel(self, me: Me, world: Scene) -> None:
        notes_of(me).pop("assault", None)
        me.set_state("attacking", False)
        for timer in (_RUSH, _STARE, _LEAP):
            set_timer(me, None, timer)
        if self.attack_cost:
            release_slot(me)

    def has_turn(self, me: Me) -> bool:
        """Queue for an attack slot, if the attack needs one."""
        return not self.attack_cost or request_slot(me, self.target, self.attack_cost)

    def pass_turn(self, me: Me) -> None:
        if self.attack_cost:
            release_slot(me)

    def hit_in_passing(self, me: Me, world: Scene, reach: float) -> None:
        """One frame of a rush or a leap, which hits at most once."""
        if "attacking" in me.states and not _try_hit(me, world, self.target, reach, self.damage):
            set_timer(me, FRAME_SECONDS, _LEAP)

    def begin(self, me: Me) -> None:
        notes_of(me)["assault"] = {}
        me.commit()


@register("charge")
class Charge(_AttackBehavior):
    """Hops, rushes to where the target is while `attacking`, hops again and rests."""

    windup: Duration = 0.25
    """The time from the first hop to the rush."""
    speed: Speed | None = None
    """The speed of the rush. Left out, it is the character's own."""
    short_by: Distance = Tiles(0.0)
    """How far before the target the rush aims."""
    within: Distance | None = None
    """The rush aims no farther than this from home."""
    hop: Speed = Tiles(10.0)
    """The upward speed of each hop."""
    rest: Duration = 0.2
    """The least time from the second hop to the next charge."""
    locks_facing: bool = False
    """During the rush, the character keeps facing where the target was."""

    def attack_plan(self, me: Me, world: Scene, target: Me) -> Plan:
        if not self.has_turn(me):
            return [Face(self.target, _QUEUE_SECONDS)]
        self.begin(me)
        start_timer(me, self.windup, _RUSH)
        hop = [Launch(self.hop)] if me.grounded and self.hop else []
        return [Face(self.target), *hop, Wait()]

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == _RUSH:
            self._rush(me, world)
        elif name == _LEAP:
            self.hit_in_passing(me, world, self._ramming_reach(me, world))
        elif name != _STARE:
            super().timer_due(me, world, name)
        elif "attacking" in me.states:
            x, y = notes_of(me)["assault"]["facing"]
            me.facing = x, y
            set_timer(me, FRAME_SECONDS, _STARE)

    def _ramming_reach(self, me: Me, world: Scene) -> float:
        """A touch. The rush begins in mid-hop, and so also hits one whom it comes down on."""
        if self.target not in world:
            return 0.0
        target = world[self.target]
        over = min(max(me.z - target.z, 0.0), target.definition.height + me.definition.height)
        return length(reach_of(me, target, 0.0, world.tile_size), over)

    def _rush(self, me: Me, world: Scene) -> None:
        if self.target not in world:
            me.replan()
            return
        target = world[self.target]
        if self.locks_facing:
            ahead = target.pos[0] - me.pos[0], target.pos[1] - me.pos[1]
            is_slow = getattr(me.definition, "turn_speed", None) is not None
            notes_of(me)["assault"]["facing"] = list(me.facing if is_slow else ahead)
            set_timer(me, FRAME_SECONDS, _STARE)
        if target.health is not None:
            set_timer(me, FRAME_SECONDS, _LEAP)
        goal = short_of(me, target, self.short_by, self.within)
        world.emit(Attacked(me.name, world.frame, target.name, "charge"))
        rush = forced_walk(world, goal, self.speed, stops_at_walls=True)
        recover = BuiltInCall("charge.recover", {"hop": self.hop, "rest": self.rest})
        me.run([set_state("attacking"), rush, recover])


@built_in_function("charge.recover")
def _recover(me: Me, world: Scene, hop: float, rest: float) -> Plan:
    me.set_state("attacking", False)
    until = BuiltInCall("charge.rest", {"until": me.age + frames_in(rest)})
    return [Launch(hop if me.grounded else 0.0), until]


@built_in_function("charge.rest")
def _rest(me: Me, world: Scene, until: int) -> Plan:
    return [Wait(max(until - me.age, 0) / FRAME_RATE)]


@register("attack")
class Melee(_AttackBehavior):
    """Chases the target, and swings or leaps at it from close by."""

    speed: Speed | None = None
    """The speed of the chase. Left out, it is the character's own."""
    within: Distance | None = None
    """The character goes no farther than this from home."""
    straight: bool = False
    """Head straight for the target, and search for no route."""
    range: Distance = Tiles(2.0)
    """The attack starts within this distance, center to center."""
    windup: Duration = 0.2
    """The time before the swing or the leap."""
    swing: Duration = 0.1
    """How long the swing or the leap takes. The character is `attacking` meanwhile."""
    reach: Distance = Tiles(2.0)
    """The attack hits a target within this distance as a swing ends, or at any time in a leap."""
    rest: Duration = 0.5
    """The rest after each attack."""
    leap: Distance | None = None
    """Leap this high at the target, in place of a swing."""
    short_by: Distance = Tiles(0.0)
    """How far before the target a leap lands."""
    dig_time: Duration = 0.5
    """A character that is underground must have been there for longer than this to attack."""

    def check(self) -> None:
        if self.leap is not None and not self.swing:
            raise Invalid("a leap takes time", "Set swing to its length, such as 0.6.", "swing")

    def attack_plan(self, me: Me, world: Scene, target: Me) -> Plan:
        me.tether(self.within)
        if "digging" in me.states:
            frames = notes_of(me).get("dug_at", 0) + frames_in(self.dig_time) + 1 - me.age
            if frames > 0:
                return [Follow(self.target, self.speed, None, self.straight, frames / FRAME_RATE)]
        near_enough = reach_of(me, target, self.range, world.tile_size)
        if me.distance_to(target) > near_enough + _SLACK * world.tile_size:
            self.pass_turn(me)
            return [MoveTo(self.target, self.speed, near_enough, self.straight, patience=None)]
        if not is_exposed(me, world, target):
            self.pass_turn(me)
            return [Follow(self.target, self.speed, None, self.straight, 4 * POLL_SECONDS)]
        if not self.has_turn(me):
            return [Face(self.target, _QUEUE_SECONDS)]
        self.begin(me)
        me.set_state("digging", False)
        attack: Plan = [
            Attack(self.target, self.swing, damage=self.damage, reach=self.reach, always_hits=True)
        ]
        if self.leap is not None:
            goal = short_of(me, target, self.short_by, self.within)
            attack = [
                BuiltInCall("attack.leap", {"target": self.target}),
                Glide(self.swing, goal, arc=self.leap),
            ]
        ready: Plan = [Face(self.target, self.windup), set_state("attacking")]
        return [*ready, *attack, set_state("attacking", False), Wait(self.rest)]

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name != _LEAP:
            super().timer_due(me, world, name)
        else:
            self.hit_in_passing(me, world, self.reach)


@built_in_function("attack.land")
def _land_saved(me: Me, world: Scene, target: str, reach: float) -> None:
    """Plans in the first release's saves end a swing with this."""
    _try_hit(me, world, target, reach, 1.0)


def _try_hit(me: Me, world: Scene, name: str, reach: float, damage: float) -> bool:
    if name not in world:
        return False
    is_hit = is_within(me, world, world[name], reach) and is_exposed(me, world, world[name])
    if is_hit:
        land(me, world, name, damage)
    return is_hit


@built_in_function("attack.leap")
def _begin_leap(me: Me, world: Scene, target: str) -> None:
    world.emit(Attacked(me.name, world.frame, target, "leap"))
    set_timer(me, FRAME_SECONDS, _LEAP)


@register("shoot")
class Shoot(_AttackBehavior):
    """Stands still, and throws a `projectile` at the target's position."""

    windup: Duration = 0.5
    """The time before each shot."""
    flight: Duration = 1.0
    """How long a shot takes to arrive."""
    rest: Duration = 0.75
    """The rest after each shot."""
    at_once: Count = 1
    """How many of the character's shots may be in the air at once."""
    short_by: Distance = Tiles(0.0)
    """How far short of the target a shot is aimed."""
    arc: Distance = Tiles(0.0)
    """How much a shot rises on the way."""
    burst: Distance = Tiles(0.0)
    """A shot that lands also hits a target whose body is within this distance."""
    props: dict[str, Any] | None = None
    """The game's own data for each shot, such as its sprite."""

    def attack_plan(self, me: Me, world: Scene, target: Me) -> Plan:
        if len(_shots_in_flight(me, world)) >= self.at_once:
            return [Face(self.target, POLL_SECONDS)]
        if not self.has_turn(me):
            return [Face(self.target, _QUEUE_SECONDS)]
        self.begin(me)
        shot = {"target": self.target, "seconds": self.flight, "arc": self.arc, "burst": self.burst}
        shot |= {"props": self.props or {}, "damage": self.damage}
        fire = BuiltInCall("shoot.fire", {"short_by": self.short_by, "shot": shot})
        return [Face(self.target, self.windup), fire, Wait(self.rest)]


def _shots_in_flight(me: Me, world: Scene) -> list[str]:
    return [name for name in notes_of(me).get("shots", ()) if name in world]


@built_in_function("shoot.fire")
def _fire(me: Me, world: Scene, short_by: float, shot: dict[str, Any]) -> None:
    if shot["target"] not in world:
        return
    target, others = world[shot["target"]], _shots_in_flight(me, world)
    world.emit(Attacked(me.name, world.frame, target.name, "shot"))
    fired = world.spawn(
        f"{me.name} shot",
        type="projectile",
        owner=me.name,
        inside=me.definition.inside,
        at=me.pos,
        z=me.z + me.definition.height / 2,
        to=short_of(me, target, min(short_by, me.distance_to(target))),
        to_z=target.z + target.definition.height / 2,
        **shot,
    )
    notes_of(me)["shots"] = [*others, fired.name]
