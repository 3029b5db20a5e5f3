"""Bands, the attack budget, and teams."""

import math
from collections import Counter
from itertools import combinations, pairwise

import pytest

import overworld as ow

from support import of_kind, run, run_until
from support.mind_scenes import POST, alerts, field, mob, near_post, striking

BANDS = {"near": 2, "mid": 4, "far": 6, "out": 8, "smell": 20, "battle_range": 20}
ONE_OF_EACH = [{"name": band, "band": band} for band in ("near", "mid", "far", "out")]


def blows(events):
    return of_kind(events, "attacked")


def test_an_enemy_with_only_sight_chases_and_strikes_once_a_second():
    world, guard = field(near_post(7), {"sight": 8})
    events = run(world, 400)
    assert alerts(events) == ["found", "battle"]
    assert {(blow.target, blow.attack) for blow in blows(events)} == {("player", "melee")}
    gaps = [late.frame - early.frame for early, late in pairwise(blows(events))]
    assert gaps == pytest.approx([60] * 4, abs=2)
    assert (guard.distance_to(world.player) <= 1.2, world.player.pos) == (True, near_post(7))


def test_battle_starts_at_its_range():
    world, guard = field(near_post(9), {"sight": 12, "battle_range": 5})
    run_until(world, lambda: guard.alert == "battle")
    assert guard.distance_to(world.player) == pytest.approx(5, abs=0.11)


@pytest.mark.parametrize(("gap", "band"), [(1.9, "near"), (2.1, "mid"), (5, "far"), (7.9, "out")])
def test_the_band_chooses_the_attack(gap, band):
    world, _ = field(near_post(gap), BANDS | {"attacks": ONE_OF_EACH})
    assert [blow.attack for blow in blows(run(world, 5))] == [band]


def test_beyond_the_last_band_it_closes_in_first():
    world, guard = field(near_post(12), BANDS | {"attacks": ONE_OF_EACH})
    run_until(world, lambda: striking([guard]))
    assert 6 < guard.distance_to(world.player) <= 8


def test_weights_share_out_a_band():
    quick = {"seconds": "1f", "rest": 0}
    attacks = [quick | {"name": str(weight), "weight": weight} for weight in (0, 1, 3)]
    world, _ = field(near_post(1), {"sight": 8, "attacks": attacks})
    counts = Counter(blow.attack for blow in blows(run(world, 600)))
    assert "0" not in counts
    assert counts["3"] / counts.total() == pytest.approx(0.75, abs=0.07)


@pytest.mark.parametrize(
    ("kind", "band", "lands"),
    [("barrier", "near", False), ("barrier", "far", True), ("wall", "far", False)],
)
def test_a_missile_passes_a_fence_and_nothing_passes_a_wall(kind, band, lands):
    mind = {"smell": 9, "near": 3, "attacks": [{"band": band}]}
    world, _ = field(near_post(2), mind, ground=[((11, 0, 1, 21), kind)])
    assert bool(blows(run(world, 200))) == lands


def test_blinking_in_and_out_of_view_draws_no_extra_blows():
    world, _ = field(near_post(1), {"sight": 8})
    events = []
    for frame in range(240):
        world.player.pos = near_post(1 if frame % 8 < 6 else 20)
        events += world.step()
    assert all(late.frame - early.frame >= 60 for early, late in pairwise(blows(events)))
    assert len(blows(events)) >= 3


@pytest.mark.parametrize(
    ("cost", "at_once"), [(200, 1), (100, 1), (99, 2), (50, 2), (34, 3), (0, 6)]
)
def test_attackers_are_admitted_while_the_total_is_under_100(cost, at_once):
    world, guards = mob(6, {"attack_cost": cost, "near": 9, "attacks": [{"seconds": 1}]})
    assert max(len(striking(guards)) for _ in range(300) if world.step() is not None) == at_once


@pytest.mark.parametrize(("count", "cost"), [(3, 100), (6, 50), (12, 50)])
def test_turns_are_fair(count, cost):
    world, guards = mob(count, {"attack_cost": cost})
    counts = Counter(blow.entity for blow in blows(run(world, 1800)))
    shares = [counts[guard.name] for guard in guards]
    assert min(shares) >= max(3, max(shares) - 2)


@pytest.mark.parametrize("count", [4, 8])
def test_those_who_wait_surround_the_target_and_face_it(count):
    world, guards = mob(count, {"attack_cost": 100})
    run(world, 600)
    (x, y), places = world.player.pos, [guard.pos for guard in guards]
    angles = sorted(math.degrees(math.atan2(at[1] - y, at[0] - x)) for at in places)
    assert max(b - a for a, b in pairwise([*angles, angles[0] + 360])) < 720 / count + 10
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 0.65
    assert sum(guard.distance_to(world.player) < 1.5 for guard in guards) <= 2
    for guard, at in zip(guards, places, strict=True):
        assert guard.facing[0] * (x - at[0]) + guard.facing[1] * (y - at[1]) > 0.9


def test_a_target_in_a_corridor_is_not_spared_by_those_stuck_at_the_back():
    world, _ = mob(8, {}, player=(24.5, 10.5))
    for top in (0, 11):
        world.set_terrain((18, top, 12, 10), "wall")
    run(world, 600)
    assert len(blows(run(world, 600))) >= 7


def test_archers_wait_within_range():
    world, guards = mob(3, {"attacks": [{"band": "far"}], "attack_cost": 100})
    run(world, 900)
    places = [guard.pos for guard in guards]
    assert len(blows(run(world, 300))) >= 9
    assert [guard.pos for guard in guards] == places


def test_each_team_has_its_own_budget():
    mind = {"smell": 9, "attack_cost": 100}
    wolf = {"type": "enemy", "team": "wolves", "at": near_post(2), "mind": mind}
    world, _ = field(near_post(1), mind, others=[wolf])
    assert len(blows(run(world, 5))) == 2


@pytest.mark.parametrize(
    "stop",
    [
        ow.World.remove,
        ow.World.kill,
        lambda world, guard: guard.set_state("dizzy"),
        lambda world, guard: guard.force_behavior("stand"),
        lambda world, guard: world.run_script([ow.Face("up", 9)], guard),
    ],
    ids=["removed", "killed", "dazed", "forced", "scripted"],
)
def test_an_attacker_that_is_stopped_frees_its_slot(stop):
    world, guards = mob(2, {"attack_cost": 100, "near": 9, "attacks": [{"seconds": 60}]})
    run(world, 10)
    (first,) = striking(guards)
    stop(world, first)
    assert [blow.entity for blow in blows(run(world, 5))] == [
        guard.name for guard in guards if guard is not first
    ]


def test_it_fights_on_after_being_dazed_in_mid_swing():
    world, guard = field(near_post(1), {"sight": 8})
    run(world, 5)
    guard.set_state("dizzy", seconds=1)
    assert not blows(run(world, 55))
    assert blows(run(world, 60))


def test_it_goes_home_when_its_target_dies():
    world, _ = field(near_post(4), {"sight": 8})
    run(world, 120)
    world.kill(world.player)
    events = run(world, 300)
    assert (alerts(events), blows(events)) == (["home", "idle"], [])


def test_rivals_fight_each_other_and_then_the_winner_takes_the_player():
    mind = {"smell": 9, "hostile_to": ["enemies"]}
    wolf = {"name": "wolf", "type": "enemy", "team": "wolves", "at": near_post(3), "mind": mind}
    hen = {"name": "hen", "type": "npc", "at": near_post(0, 1)}
    both = {"smell": 9, "hostile_to": ["wolves", "player"]}
    world, _ = field(near_post(-7), both, others=[wolf, hen])
    pairs = {(blow.entity, blow.target) for blow in blows(run(world, 240))}
    assert pairs == {("guard", "wolf"), ("wolf", "guard")}
    world.kill("wolf")
    assert {blow.target for blow in blows(run(world, 300))} == {"player"}


def test_a_companion_fights_for_the_player_and_then_follows_again():
    dog = {"name": "dog", "type": "npc", "team": "player", "at": (37.5, 10.5), "behavior": "chase"}
    dog["mind"] = {"smell": 5, "attacks": ["bite"]}
    world, guard = field(near_post(3), {}, others=[dog])
    bites = {(blow.target, blow.attack) for blow in blows(run(world, 700))}
    assert bites == {("guard", "bite")}
    world.kill(guard)
    run(world, 120)
    assert (world["dog"].alert, world["dog"].distance_to(world.player) < 1) == ("idle", True)


def test_a_guard_attacks_a_companion_too():
    squire = {"name": "squire", "type": "npc", "team": "player", "at": near_post(3)}
    world, _ = field((38.5, 1.5), {"sight": 8}, others=[squire])
    assert {blow.target for blow in blows(run(world, 200))} == {"squire"}


def test_a_call_brings_those_of_its_team_that_are_near():
    def friend(name, dx, **more):
        spot = {"at": near_post(dx), "facing": "left"}
        return {"name": name, "type": "enemy", "mind": {"sight": 4}} | spot | more

    others = [friend("near", -4), friend("far", -6), friend("wolf", -2, team="wolves")]
    world, _ = field(near_post(4), {"sight": 8, "call_range": 5}, others=others)
    events = run(world, 400)
    assert alerts(events, "near") == ["search", "found", "battle"]
    assert alerts(events, "far") == alerts(events, "wolf") == []


def skirmish(tile=1, y_up=False):
    """Guards of several sorts, and a function from tiles to that world's units."""

    def at(x, y):
        return x * tile, (21 - y if y_up else y) * tile

    rows = ["." * 40] * 8 + ["." * 16 + "#" + "." * 23] * 3 + ["." * 40] * 10
    world = ow.World(map="\n".join(rows), tile_size=tile, y_up=y_up, player={"at": at(18.4, 12.3)})
    lengths = {"sight": 9, "hearing": 5, "smell": 1, "leash": 11, "call_range": 6}
    mind = {key: value * tile for key, value in lengths.items()} | {"look_back_time": 1}
    for number, behavior in enumerate(["stand", "wander", "stand", "stand", "wander"]):
        attacks = ["cut", "thrust"] if number else [{"name": "arrow", "band": "far"}]
        spot = at(POST[0] + number * 0.37, POST[1] + number * 0.9)
        options = {"behavior": behavior, "mind": mind | {"attacks": attacks}}
        world.spawn("guard", type="enemy", at=spot, facing="up" if number else "right", **options)
    return world, at


def play(world):
    stick = {4: (0.3, -0.6), 5: (-0.4, 0.5), 7: (1, 0.1), 8: (1, 0.1)}.get(
        world.frame // 60, (0, 0)
    )
    return world.step(move=(stick[0], -stick[1] if world.y_up else stick[1]))


def test_the_same_story_is_told_in_pixels_with_y_up():
    (plain, _), (arcade, at) = skirmish(), skirmish(32, y_up=True)
    stories = [[event for _ in range(1200) for event in play(world)] for world in (plain, arcade)]
    assert stories[0] == stories[1]
    assert {"battle", "home", "idle"} <= set(alerts(stories[0], "guard#3"))
    for one, other in zip(plain.entities, arcade.entities, strict=True):
        assert at(*one.pos) == pytest.approx(other.pos, abs=0.01)
        assert one.direction == other.direction


def test_a_fight_goes_on_the_same_after_a_restore_on_any_frame():
    world, twin = skirmish()[0], skirmish()[0]
    world.step()
    for frame in range(800):
        if frame % 13 == 0:
            twin.restore(world.snapshot())
        assert play(twin) == play(world)
        assert frame % 13 < 12 or twin.state_hash() == world.state_hash()
