"""The plans of a mind that is not fighting: the ten goal actions, searching, and going home."""

from overworld.core.entity import PLAYER, Me, Scene, built_in_function
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY, frames_in
from overworld.core.vocabulary.orders import (
    BuiltInCall,
    Direct,
    Face,
    Flee,
    Follow,
    MoveTo,
    Order,
    Plan,
    Roam,
    Routine,
    Wait,
)
from overworld.minds.leash import Leash
from overworld.minds.mind import GoalAction
from overworld.minds.perception import Perception

POLL_SECONDS = 0.25
"""Seconds between checks of what no sense reports, such as the distance from home."""
_WANDER_TILES = 6.0
_PACE_TILES = 2.0
_SHIELD_SHARE = 0.5
_LOOK_SECONDS = 0.7
_PEER_TILES, _PEER_SECONDS = 0.8, 0.3
_DETOUR_TRIES = 16
_QUARTER_TURNS = ((0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, 0.0))
APPROACHES = ("walk", "run", "shield_walk")
_SHIELD_UP = BuiltInCall("state.set", {"state": "shielded"})


def goal_plan(
    perception: Perception, leash: Leash, action: GoalAction, spot: XY, target: Me | None
) -> Plan:
    """The plan for a goal action, aimed at a spot or at a target that is sensed there."""
    mind, me = perception.mind, perception.me
    walk = me.speed * mind.walk_share
    watching: Plan = [Face(target.name, keep=True)] if target else [Face(spot), Wait()]
    if action in APPROACHES:
        if not target and (not mind.moves_on_sound or me.distance_to(spot) < mind.watch_range):
            return watching
        speed = {"walk": walk, "run": me.speed, "shield_walk": walk * _SHIELD_SHARE}[action]
        plan: list[Order] = [_SHIELD_UP] if action == "shield_walk" else []
        if target:
            return [*plan, Follow(target.name, speed, straight=mind.straight, watch=True)]
        return [
            *plan,
            go(perception, spot, speed, mind.approach_gap),
            Face(spot),
            *_looking_about(),
        ]
    if action == "retreat":
        return [Flee(spot, seconds=2 * POLL_SECONDS, straight=mind.straight)]
    if action == "wander":
        return [Roam(_WANDER_TILES * perception.world.tile_size, (0.0, POLL_SECONDS), walk)]
    if action == "pace":
        return [
            Roam(_PACE_TILES * perception.world.tile_size, (POLL_SECONDS, 1.0), walk, around=me.pos)
        ]
    if action == "route":
        line = leash.line
        nearest = min(range(len(line)), key=lambda stop: me.distance_to(line[stop]))
        return [
            *(go(perception, stop) for stop in (*line[nearest:], *line[:nearest])),
            Wait(POLL_SECONDS),
        ]
    return watching


def search_plan(perception: Perception, spot: XY) -> Plan:
    return [go(perception, spot), *_looking_about()]


def accosting(name: str) -> Plan:
    """A script's orders: walk up to the player, who turns round, and talk."""
    walk = MoveTo(PLAYER, or_else="go_on")
    return [walk, Face(PLAYER), Direct(PLAYER, (Face(name),)), BuiltInCall("mind.talk")]


def sweep_plan(perception: Perception) -> Plan:
    """Toward the next place that is to be looked at. The walk ends early once that is seen."""
    if (place := perception.sweep.next_place()) is None:
        return _looking_about()
    return [go(perception, place, within=_PEER_TILES * perception.tile), Face(place, _PEER_SECONDS)]


def home_plan(perception: Perception, leash: Leash) -> Plan:
    mind, me, target = perception.mind, perception.me, perception.target
    if perception.leader:
        return [Wait(POLL_SECONDS)]
    if me.outcome is not None:
        # The way home is blocked, or leads outside the leash.
        is_held_back = leash.slack(me.pos) < max(me.radius, perception.stride)
        return [
            _detour(perception, leash) if is_held_back else Wait(_LOOK_SECONDS),
            BuiltInCall("mind.replan"),
        ]
    home = leash.anchor(me.pos)
    is_early = perception.now - perception.state.since < frames_in(mind.look_back_time)
    if is_early and target and perception.sense and me.distance_to(target) <= mind.look_back_range:
        step = MoveTo(
            home, straight=mind.straight, timeout=POLL_SECONDS, or_else="go_on", watch=target.name
        )
        if distance(me.pos, home) > max(me.radius, perception.stride):
            return [step, BuiltInCall("mind.replan")]
    arrival = MoveTo(home, straight=mind.straight, or_else="go_on")
    return [arrival, Face(perception.home_facing)] if len(leash.line) == 1 else [arrival]


def go(
    perception: Perception, spot: XY, speed: float | None = None, within: float | None = None
) -> MoveTo:
    """A walk to a spot. If the spot cannot be reached, the plan goes on and does not fail."""
    mind = perception.mind
    return MoveTo(
        spot, speed, within, mind.straight, patience=1.0, or_else="go_on", blind=mind.arrives_unseen
    )


def _detour(perception: Perception, leash: Leash) -> MoveTo:
    """A walk to a far spot within the leash, from which the way home may be different."""
    me, within = perception.me, perception.mind.leash or 0.0
    spots = [me.random_point(leash.anchor(me.pos), within) for _ in range(_DETOUR_TRIES)]
    open_spots = [spot for spot in spots if perception.can_walk(me.pos, spot)]
    return go(perception, max(open_spots, key=me.distance_to, default=me.pos))


def _looking_about() -> list[Order]:
    return [Wait(_LOOK_SECONDS), BuiltInCall("mind.look_about")]


@built_in_function("mind.look_about")
def _look_about(me: Me, world: Scene) -> Plan:
    """Look right, left and behind, the same from there, and so on."""
    (x, y), (ahead_x, ahead_y) = me.pos, me.facing
    right_x, right_y = (ahead_y, -ahead_x) if world.y_up else (-ahead_y, ahead_x)
    looks = [
        (x + ahead_x * ahead + right_x * right, y + ahead_y * ahead + right_y * right)
        for ahead, right in _QUARTER_TURNS
    ]
    return [Routine(tuple(Face(look, seconds=_LOOK_SECONDS) for look in looks), repeat=True)]


@built_in_function("mind.replan")
def _replan(me: Me, world: Scene) -> None:
    """End the plan without counting it as finished."""
    me.replan()


@built_in_function("mind.talk")
def _talk(me: Me, world: Scene) -> None:
    if me.exists and "dead" not in me.states | world.player.states:
        world.interact(me)


@built_in_function("mind.break")
def _break(me: Me, world: Scene, thing: str) -> None:
    if thing in world:
        world.hit(thing, "dash", by=me)
