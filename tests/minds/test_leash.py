"""Giving up, going home, and not flickering at any edge."""

import math

import pytest

import overworld as ow
from overworld.world.inspect import Inspector

from support import of_kind, run, run_until
from support.mind_scenes import ARRIVED, POST, alerts, bearing, field, mob, near_post

ALL_ROUND = {"sight": 30, "sight_angle": 360}


@ow.register("flimsy_crate")
class Crate(ow.MapObject):
    @property
    def breakable(self):
        return True

    def struck(self, me, world, hit):
        world.remove(me)


def causes(events):
    return [event.cause for event in of_kind(events, "alert_changed")]


def test_it_turns_back_at_the_end_of_its_leash():
    world, guard = field(near_post(9), ALL_ROUND | {"leash": 6})
    events = run_until(world, lambda: guard.alert == "home")
    assert guard.distance_to(POST) == pytest.approx(6, abs=0.06)
    assert causes(events)[-1] == "it reached the end of its leash"
    assert alerts(run(world, 900)) == ["idle"]
    assert guard.distance_to(POST) <= ARRIVED


def test_blows_from_beyond_the_leash_do_not_turn_it_back():
    world, guard = field(near_post(8), ALL_ROUND | {"leash": 6})
    run_until(world, lambda: guard.alert == "home")
    events = []
    for _ in range(10):
        assert world.hit(guard)
        events += run(world, 60)
        assert "attack slot" not in world.explain(guard)
    assert (alerts(events), guard.distance_to(POST) <= ARRIVED) == (["idle"], True)
    world.player.pos = near_post(3)
    assert of_kind(run(world, 120), "attacked")
    assert world.hit(guard)


def test_nobody_in_a_crowd_is_ever_beyond_the_leash():
    world, guards = mob(16, {"leash": 5}, player=(17.5, 10.5))
    farthest = 0
    for frame in range(1200):
        world.step(move=(math.cos(frame / 50), math.sin(frame / 37) / 2))
        farthest = max(farthest, *(guard.distance_to(guard.home) for guard in guards))
    assert 4.9 < farthest <= 5 + 1e-9


@pytest.mark.parametrize(
    "guard", [{"behavior": {"type": "wander", "within": 9}}, {"near": "chase", "near_range": 20}]
)
def test_the_leash_holds_its_own_behaviors_too(guard):
    world, sentry = field(near_post(12), {"leash": 3}, guard=guard)
    farthest = max(sentry.distance_to(POST) for _ in range(1200) if world.step() is not None)
    assert 2 < farthest <= 3 + 1e-9


def test_a_patrols_leash_is_measured_from_its_route():
    patrol = {"behavior": {"type": "patrol", "route": [POST, near_post(15)]}}
    world, guard = field(near_post(14, 2), ALL_ROUND | {"leash": 3}, guard=patrol)
    assert of_kind(run(world, 400), "attacked")
    world.player.pos = near_post(14, 8)
    run_until(world, lambda: guard.alert == "home")
    assert guard.pos[1] - POST[1] == pytest.approx(3, abs=0.06)


@pytest.mark.parametrize(("gap", "chases"), [(5.9, True), (6.1, False)])
def test_it_goes_only_for_a_target_within_the_soft_leash(gap, chases):
    world, _ = field(near_post(gap), ALL_ROUND | {"soft_leash": 6})
    assert bool(alerts(run(world, 30))) == chases


@pytest.mark.parametrize(("lead", "goes_on"), [(2, True), (5, False)])
def test_past_the_soft_leash_it_goes_on_only_for_a_near_target(lead, goes_on):
    world, guard = field(near_post(lead), ALL_ROUND | {"soft_leash": 6, "reengage_range": 3})
    while guard.alert != "home" and guard.distance_to(POST) < 10 and world.frame < 1200:
        world.player.pos = guard.pos[0] + lead, POST[1]
        world.step()
    assert guard.distance_to(POST) == pytest.approx(10 if goes_on else 6.4, abs=0.45)


def given_up(**mind):
    """A guard that has just turned back at a soft leash of 6, with the player 5 ahead of it."""
    world, guard = field(near_post(5), ALL_ROUND | {"soft_leash": 6, "reengage_range": 2} | mind)
    for _ in range(600):
        if guard.alert == "home":
            return world, guard
        world.player.pos = guard.pos[0] + 5, POST[1]
        world.step()
    pytest.fail("it never gave up")


@pytest.mark.parametrize("seconds", [3, 6])
def test_having_given_up_it_keeps_to_that_for_a_time(seconds):
    world, guard = given_up(give_up_time=seconds)
    began, world.player.pos = world.frame, near_post(0, 5)
    run_until(world, lambda: guard.alert == "found")
    assert world.frame - began == pytest.approx(seconds * 60, abs=16)


def test_a_target_that_comes_close_cuts_that_time_short():
    world, guard = given_up(give_up_time=60)
    world.player.pos = guard.pos[0], guard.pos[1] + 1.5
    assert alerts(run(world, 20)) == ["found", "battle"]


@pytest.mark.parametrize(
    ("seconds", "within", "frames"), [(0, 20, 0), (1, 20, 60), (9, 6, 60)], ids=str
)
def test_it_looks_back_on_the_way_home(seconds, within, frames):
    mind = {"sight": 20, "leash": 6, "look_back_time": seconds, "look_back_range": within}
    world, guard = field(near_post(9), mind)
    run_until(world, lambda: guard.alert == "home")
    looks = [guard.direction for _ in range(100) if world.step() is not None]
    assert looks.count("right") == pytest.approx(frames, abs=16)
    assert guard.distance_to(POST) < 1.5


def test_with_its_way_home_shut_it_waits_and_goes_when_it_opens():
    world, guard = field((38.5, 1.5), {"hearing": 9})
    world.noise(near_post(6))
    run(world, 200)
    world.set_terrain((12, 0, 1, 21), "wall")
    assert alerts(run(world, 600)) == ["home"]
    world.set_terrain((12, 3, 1, 1), "floor")
    assert (alerts(run(world, 600)), guard.distance_to(POST) <= ARRIVED) == (["idle"], True)


def test_it_gets_home_though_the_shortest_way_leads_outside_its_leash():
    world, guard = field((38.5, 1.5), {"hearing": 9, "leash": 5}, ground=[((12, 8, 1, 8), "wall")])
    for spot in (near_post(3, -3), near_post(3, 3.5)):
        world.noise(spot)
        run(world, 230)
    assert guard.distance_to(near_post(3, 3.5)) < 0.6
    while guard.alert != "idle":
        assert (world.frame < 1800, guard.distance_to(POST) <= 5) == (True, True)
        world.step()
    assert guard.distance_to(POST) <= ARRIVED


@pytest.mark.parametrize("seconds", [0, 5])
def test_an_enemy_barrier_sends_it_home(seconds):
    barrier = [((14, 0, 1, 21), "enemy_barrier")]
    world, guard = field(near_post(8), ALL_ROUND | {"enemy_wall_time": seconds}, ground=barrier)
    events = run(world, 300)
    assert ("it ran into an enemy barrier" in causes(events)) == bool(seconds)
    assert guard.pos[0] == pytest.approx(POST[0] if seconds else 13.65, abs=0.11)
    assert alerts(run(world, 120))[:1] == ["found"] * bool(seconds)


@pytest.mark.parametrize("attack", ["smash", None])
def test_it_breaks_what_is_in_its_way(attack):
    walls = [((13, 0, 1, 10), "wall"), ((13, 11, 1, 10), "wall")]
    crate = {"name": "crate", "type": "flimsy_crate", "at": near_post(3)}
    mind = {"smell": 9, "break_attack": attack}
    world, _ = field(near_post(8), mind, ground=walls, others=[crate])
    blows = [(blow.target, blow.attack) for blow in of_kind(run(world, 240), "attacked")]
    assert blows[:2] == ([("crate", "smash"), ("player", "melee")] if attack else [])
    assert ("crate" in world) == (attack is None)


def test_a_followers_leash_is_measured_from_its_leader():
    dog = {"name": "dog", "type": "npc", "team": "player", "at": (37.5, 10.5), "behavior": "chase"}
    dog["mind"] = {"smell": 7, "leash": 3, "attacks": ["bite"]}
    world, _ = field(near_post(6), {}, others=[dog])
    assert "battle" in alerts(run(world, 900), "dog")
    assert world["dog"].distance_to(world.player) <= 3


@pytest.mark.parametrize(("has_joined", "tied_at"), [(True, (20.5, 2.5)), (False, (2.5, 2.5))])
def test_a_leash_is_tied_to_the_leader_only_while_its_wearer_follows(has_joined, tied_at):
    options = [{"when": "joined", "do": "follow"}, {"do": "stand"}]
    dog = {"name": "dog", "type": "npc", "team": "player", "at": (2.5, 2.5)}
    dog |= {"behavior": {"type": "first", "options": options}, "mind": {"smell": 6, "leash": 4}}
    world = ow.World(size=(24, 5), player={"at": (4.5, 2.5)}, entity=[dog])
    world.flags["joined"] = has_joined
    run(world, 5)
    world.player.pos = (20.5, 2.5)
    run(world, 600)
    assert world["dog"].distance_to(tied_at) < 3
    assert Inspector(world).leash(world["dog"]) == ([tied_at], 4)


WATCHER = {"sight": 8, "found_action": "face"}
ROOTED = {"speed": 0}
SOFT = ALL_ROUND | {"soft_leash": 6}
EDGES = {
    "sight range": (WATCHER, {}, lambda by: near_post(8 + by), 1),
    "smell range": ({"smell": 8, "found_action": "face"}, {}, lambda by: near_post(8 + by), 1),
    "cone": (WATCHER, {"fixed_facing": True}, lambda by: bearing(5, 60 + by * 10), 1),
    "battle range": (WATCHER | {"battle_range": 4}, ROOTED, lambda by: near_post(4 + by), 2),
    "end of battle": (WATCHER | {"battle_range": 4}, ROOTED, lambda by: near_post(5 + by), 1),
    "soft leash, watching": (SOFT | {"found_action": "face"}, {}, lambda by: near_post(6 + by), 1),
    "soft leash, running": (SOFT, {}, lambda by: near_post(6 + by), 2),
    "leash": (ALL_ROUND | {"leash": 6}, {}, lambda by: near_post(6 + by), 2),
    "leash and reach": (ALL_ROUND | {"leash": 6}, {}, lambda by: near_post(7.2 + by), 4),
    "beyond the leash": (
        {"sight": 9, "hearing": 9, "leash": 6},
        {},
        lambda by: near_post(8 + by),
        4,
    ),
}


@pytest.mark.parametrize("period", [None, 1, 7, 25])
@pytest.mark.parametrize("edge", EDGES)
def test_nothing_flickers_at_an_edge(edge, period):
    mind, guard, place, most = EDGES[edge]
    world, _ = field(place(-0.001), mind, guard=guard)
    events = []
    for frame in range(900):
        if period:
            world.player.moved_to(place(0.04 if frame // period % 2 else -0.04))
        events += world.step()
    assert 1 <= len(alerts(events)) <= most


def test_it_does_not_run_to_and_fro_for_a_target_that_stays_out_of_reach():
    world, guard = given_up(soft_leash=9, give_up_time=1)
    assert alerts(run(world, 1800)).count("found") == 1
    assert guard.distance_to(POST) <= ARRIVED
    world.player.pos = near_post(4)
    assert of_kind(run(world, 120), "attacked")
