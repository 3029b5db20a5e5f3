"""The ten goal actions, and ids that stand for behaviors."""

import math

import pytest

import overworld as ow

from support import of_kind, run
from support.mind_scenes import ARRIVED, POST, alerts, field, near_post

SPOT = near_post(8, 2)
CORNER = near_post(-3, 3)
in_each_state = pytest.mark.parametrize("alert", ["caution", "found"])


@ow.register("goal 5501", "logic 5502")
class ToTheCorner(ow.Behavior):
    def plan(self, me, world):
        return [ow.MoveTo(CORNER), ow.Wait()]


def track(alert, action, frames=60, guard=(), **mind):
    """A guard that hears a noise at the spot, or smells the player there, and its positions."""
    mind |= {f"{alert}_action": action, "hearing": 30, "forget": 60, "attacks": []}
    if alert == "found":
        world, sentry = field(SPOT, mind | {"smell": 30}, guard=guard)
    else:
        world, sentry = field((38.5, 1.5), mind, guard=guard)
        world.noise(SPOT)
    places = [sentry.pos for _ in range(frames) if world.step() is not None]
    assert sentry.alert == alert
    return sentry, places


@in_each_state
@pytest.mark.parametrize(
    ("action", "gained"),
    [("face", 0), ("walk", 1.8), ("run", 3), ("shield_walk", 0.9), ("retreat", -3)],
)
def test_ground_gained_in_a_second(alert, action, gained):
    guard, _ = track(alert, action)
    assert math.dist(POST, SPOT) - guard.distance_to(SPOT) == pytest.approx(gained, abs=0.11)
    assert guard.facing[1] == pytest.approx(math.copysign(2 / math.hypot(8, 2), gained), abs=0.01)
    assert ("shielded" in guard.states) == (action == "shield_walk")


@in_each_state
def test_doing_nothing_keeps_to_its_behavior(alert):
    assert track(alert, "nothing")[0].facing == (1, 0)
    patrol = {"behavior": {"type": "patrol", "route": [CORNER]}}
    assert track(alert, "nothing", 120, patrol)[0].distance_to(CORNER) <= ARRIVED


@in_each_state
@pytest.mark.parametrize("goal", [5501, "5501", {"type": "patrol", "route": [CORNER]}])
def test_a_goal_is_a_behavior_or_the_id_of_one(alert, goal):
    assert track(alert, "goal", 120, **{f"{alert}_goal": goal})[0].distance_to(CORNER) <= ARRIVED


@in_each_state
@pytest.mark.parametrize("goal", [5503, -5501, None])
def test_an_unbound_goal_does_nothing(alert, goal):
    assert track(alert, "goal", **{f"{alert}_goal": goal})[0].pos == POST


@in_each_state
@pytest.mark.parametrize(("action", "least", "most"), [("wander", 3, 6), ("pace", 0.7, 2)])
def test_wandering_ranges_wider_than_pacing(alert, action, least, most):
    assert least < max(math.dist(POST, at) for at in track(alert, action, 900)[1]) <= most


@in_each_state
def test_the_route_action_walks_its_stops_without_their_waits(alert):
    stops = [POST, near_post(0, -3), CORNER]
    patrol = {"behavior": {"type": "patrol", "route": [{"at": at, "wait": 60} for at in stops]}}
    places = track(alert, "route", 300, patrol)[1]
    assert all(min(math.dist(stop, at) for at in places) <= ARRIVED for stop in stops)


@pytest.mark.parametrize("mind", [{"moves_on_sound": False}, {"watch_range": 9}])
def test_it_may_only_turn_to_a_noise(mind):
    guard, _ = track("caution", "run", **mind)
    assert (guard.pos, guard.facing[1] > 0) == (POST, True)


def test_one_that_does_nothing_does_not_run_off_on_losing_its_target():
    world, guard = field(near_post(6), {"sight": 8, "found_action": "nothing"})
    run(world, 5)
    world.player.pos = (1.5, 1.5)
    assert (alerts(run(world, 120)), guard.pos) == (["search"], POST)


def test_the_shield_comes_down_for_battle():
    world, guard = field(near_post(4), {"sight": 8, "found_action": "shield_walk"})
    assert of_kind(run(world, 240), "attacked")
    assert "shielded" not in guard.states


def test_a_logic_id_replaces_its_idle_behavior():
    world, guard = field(SPOT, {"logic": 5502})
    run(world, 120)
    assert (guard.alert, guard.distance_to(CORNER) <= ARRIVED) == ("idle", True)


@pytest.mark.parametrize(("goal", "attacks"), [(5501, False), (5503, True)])
def test_a_bound_battle_goal_replaces_its_attacks(goal, attacks):
    world, guard = field(near_post(1), {"smell": 9, "battle_range": 9, "battle_goal": goal})
    assert bool(of_kind(run(world, 120), "attacked")) == attacks
    assert (guard.alert, guard.distance_to(CORNER) > 1) == ("battle", attacks)
