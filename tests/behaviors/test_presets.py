"""The specification's behaviors that stand, walk and hide, each with the numbers that it states."""

import math
from itertools import pairwise

import pytest
from pytest import approx

from support import of_kind, run, run_until
from support.behavior_scenes import FAR, HOME, beside, changes, frames_until, scene, trace
from support.coverage_marks import covers

POND = {"terrain": [{"rect": [22, 0, 6, 40], "kind": "water"}]}
FENCE = {"walls": [[23, 0, 1, 40]]}


@covers("behavior", "None", "FollowPlayer")
@pytest.mark.parametrize("name", ["None", "FollowPlayer"])
def test_those_with_no_logic_stop_a_walk(name):
    world, it = scene({"type": "patrol", "route": [beside(15)]}, near=name, near_range=4)
    run(world, 12)
    world.player.pos = beside(1, 3)
    run(world, 4)
    spot = it.pos
    run(world, 60)
    assert HOME[0] < spot[0] < HOME[0] + 1.5
    assert (it.pos, it.facing) == (spot, (1, 0))


@covers("behavior", "FacePlayer", "FaceAwayFromPlayer")
@pytest.mark.parametrize(("name", "sign"), [("FacePlayer", 1), ("faceawayfromplayer", -1)])
def test_watchers_keep_turning(name, sign):
    world, it = scene(name)
    for side in (-1, 1):
        world.player.pos = beside(3 * side)
        run(world, 2)
        assert (it.facing, it.pos) == ((side * sign, 0), HOME)


@covers("behavior", "FaceAhead", "FaceBehind", "FaceUp", "FaceDown")
@pytest.mark.parametrize(
    ("name", "way"),
    [("FaceAhead", "right"), ("FaceBehind", "left"), ("FACEUP", "up"), ("FaceDown", "down")],
)
def test_fixed_facings(name, way):
    world, it = scene(name, facing="up" if way != "up" else "down")
    world.step()
    assert it.direction == way


@covers("behavior", "TurnFixedInterval")
def test_it_flips_every_200_frames():
    world, it = scene("TurnFixedInterval")
    assert changes(trace(world, 700, lambda: it.direction)) == [201, 401, 601]


@covers("behavior", "TurnRandomly")
def test_it_flips_after_200_frames_and_then_every_100_to_400():
    world, it = scene("TurnRandomly")
    flips = changes(trace(world, 3000, lambda: it.direction))
    gaps = [b - a for a, b in pairwise(flips)]
    assert flips[0] == 201
    assert 100 <= min(gaps) < 200 < max(gaps) <= 400


@covers("behavior", "ChangeSpriteInRandius")
def test_its_animation_tells_whether_the_player_is_within_3():
    world, it = scene("ChangeSpriteInRandius")
    for gap, anim in [(3, "far"), (2.9, "close"), (3.1, "far")]:
        world.player.pos = beside(gap)
        run(world, 3)
        assert it.anim == anim


@covers("behavior", "Unmoveable")
@pytest.mark.parametrize(("near", "is_thrown"), [("Unmoveable", False), ("None", True)])
def test_an_unmoveable_is_dazed_where_it_stands(near, is_thrown):
    world, it = scene(type="enemy", near=near)
    world.step()
    world.hit(it)
    run(world, 10)
    assert "dizzy" in it.states
    assert (it.z > 0, it.pos != HOME) == (is_thrown, is_thrown)


@covers("behavior", "ChasePlayer")
def test_a_chase_ends_6_from_home():
    world, it = scene("ChasePlayer", beside(12))
    run(world, 60)
    assert it.pos == approx(beside(5), abs=0.1)
    run(world, 60)
    assert it.pos == approx(beside(6), abs=0.01)


@covers("behavior", "FleeFromPlayer", "WalkAwayFromPlayer")
@pytest.mark.parametrize("name", ["FleeFromPlayer", "WalkAwayFromPlayer"])
def test_it_flees_straight_away_at_plain_speed(name):
    world, it = scene(name, beside(-3, -4))
    run(world, 60)
    assert it.pos == approx(beside(3, 4))


@covers("behavior", "ChaseOnWater")
@pytest.mark.parametrize(("name", "gets"), [("ChaseOnWater", 6), ("ChasePlayer", 1.15)])
def test_only_a_floater_chases_onto_water(name, gets):
    world, it = scene(name, beside(12), POND)
    run(world, 120)
    assert it.pos == approx(beside(gets), abs=0.05)


@covers("behavior", "Wander")
def test_a_wanderer_waits_120_frames_and_then_67_to_200_within_1_of_home():
    world, it = scene("WanderAndWarp")
    steps = trace(world, 4000, lambda: (it.moving, it.pos))
    edges = changes([moving for moving, _ in steps])
    rests = [b - a for a, b in zip(edges[1::2], edges[2::2], strict=False)]
    assert edges[0] == 121
    assert 66 <= min(rests) <= 200
    assert 0.3 < max(max(abs(x - HOME[0]), abs(y - HOME[1])) for _, (x, y) in steps) <= 1


def test_ten_failures_send_it_trudging_home_and_twenty_warp_it():
    # Each failure is 50 refusals and a wait of 10 frames.
    world, it = scene({"type": "meander", "pause": "10f", "longest_walk": 1})
    it.pos = beside(8)
    assert frames_until(world, lambda: it.moving) == 10 * 50 + 9 * 10 + 1
    assert it.velocity == approx((-0.3 * 5, 0))
    # At under half its speed, it gives up after 60 frames.
    assert frames_until(world, lambda: not it.moving) == 61
    assert frames_until(world, lambda: it.pos == HOME) == 9 * 60
    assert frames_until(world, lambda: it.memory["meander"]["goal"]) == 100


def test_a_wall_ends_its_walk():
    world, it = scene({"type": "meander", "within": 30, "longest_walk": 99, "pause": 9})
    for x, y, w, h in [(18, 18, 5, 1), (18, 22, 5, 1), (18, 18, 1, 5), (22, 18, 1, 5)]:
        world.set_terrain((x, y, w, h), "wall")
    world.step()
    assert frames_until(world, lambda: not it.moving) < 25
    assert max(abs(it.pos[0] - HOME[0]), abs(it.pos[1] - HOME[1])) == approx(1.1, abs=0.06)


@covers("behavior", "Wander", "WanderNoWarp")
@pytest.mark.parametrize(
    ("name", "gap", "warps"),
    [("WanderAndWarp", 9.1, True), ("WanderAndWarp", 8.9, False), ("WanderNoWarp", 9.1, False)],
)
def test_it_warps_home_from_beyond_9(name, gap, warps):
    world, it = scene(name)
    run(world, 30)
    it.pos = beside(gap)
    run(world, 3)
    assert it.pos == (HOME if warps else beside(gap))


@covers("behavior", "WanderOnWater")
def test_a_floater_wanders_on_a_pond_and_never_warps():
    world, it = scene("WanderOnWater", level=POND, at=beside(4))
    spots = trace(world, 600, lambda: it.pos)
    assert len(set(spots)) > 5
    assert {world.terrain_at(spot)[0] for spot in spots} == {"water"}
    run_until(world, lambda: not it.moving)
    it.pos = beside(4, 12)
    run(world, 300)
    assert it.pos == beside(4, 12)


@covers("behavior", "WanderUnderground")
def test_a_burrower_wanders_out_of_reach_and_surfaces_for_its_other_behavior():
    world, it = scene("WanderUnderground", type="enemy", near="FacePlayer", near_range=4)
    assert "digging" in it.states
    run(world, 600)
    assert it.pos != HOME
    assert not world.hit(it)
    world.player.pos = beside(2.5)
    run(world, 4)
    assert world.hit(it)


@covers("behavior", "WanderOffscreen")
@pytest.mark.parametrize(("name", "moves"), [("WanderOffscreen", True), ("WanderNoWarp", False)])
@pytest.mark.parametrize("paused", [False, True])
def test_it_wanders_off_screen_and_through_a_pause(name, moves, paused):
    world, it = scene(name, level={"activation": "always" if paused else "camera"})
    world.paused = paused
    run(world, 600)
    assert (it.pos != HOME) == moves


@covers("behavior", "AlwaysWander")
def test_the_restless_turns_on_every_frame_and_stops_for_a_tattle_or_a_pause():
    world, it = scene({"type": "AlwaysWander", "active_in_pause": True})
    assert len(set(trace(world, 100, lambda: it.facing))) > 90
    world.player.set_state("tattling")
    assert set(trace(world, 20, lambda: it.moving)) == {False}
    world.player.set_state("tattling", False)
    world.paused = True
    assert set(trace(world, 20, lambda: it.moving)) == {False}
    world.paused = False
    assert sum(trace(world, 100, lambda: it.moving)) > 90
    world.paused = True
    world.step()
    it.pos, world.paused = beside(12), False
    run(world, 1500)
    assert it.distance_to(HOME) > 11


@covers("behavior", "SetPath")
def test_a_path_loops_with_rests_of_200_frames_even_off_screen():
    path = {"type": "SetPath", "route": [beside(4), beside(4, 4)]}
    world, it = scene(path, level={"activation": "camera"})
    world.step()
    for node in (beside(4), beside(4, 4), beside(4)):
        run_until(world, lambda: not it.moving)
        assert 0.25 < it.distance_to(node) ** 2 <= 0.3
        assert frames_until(world, lambda: it.moving) == 200


@pytest.mark.parametrize(("name", "frames"), [("SetPath", 500), ("StealthAI", 1000)])
def test_a_blocked_path_ends_with_a_teleport(name, frames):
    world, it = scene({"type": name, "route": [beside(6)]}, level=FENCE)
    assert frames_until(world, lambda: it.pos == beside(6)) == frames + 1


@covers("behavior", "SetPathJump")
@pytest.mark.parametrize(("name", "top"), [("SetPathJump", 1), ("SetPath", 0)])
def test_only_a_jumper_gets_up_a_step(name, top):
    step = {"terrain": [{"rect": [23, 0, 9, 40], "height": 1}]}
    world, it = scene({"type": name, "route": [beside(6)]}, level=step)
    run(world, 180)
    assert (it.z, it.pos[0] > 25) == (top, bool(top))


def guard(player, level=None, **options):
    behavior = {"type": "StealthAI", "lookout": {"script": "alarm", "length": 6}}
    level = {"scripts": {"alarm": [{"set": "caught"}]}, **(level or {})}
    return scene(behavior, player, level, **options)


@covers("behavior", "StealthAI")
@pytest.mark.parametrize(
    ("dx", "dy", "seen"),
    [(6, 0, 1), (6.5, 0, 0), (4, 1.5, 1), (4, 1.7, 0), (-1.8, 0, 1), (-1.9, 0, 0)],
)
def test_a_guard_sees_a_strip_and_a_circle_once_it_is_20_frames_old(dx, dy, seen):
    world, _ = guard(beside(dx, dy))
    run(world, 20)
    assert not world.flags["caught"]
    assert len(of_kind(run(world, 60), "spotted")) == seen
    assert world.flags["caught"] == bool(seen)


def test_a_guard_misses_one_who_digs_or_is_behind_a_wall():
    walled, _ = guard(beside(5), FENCE)
    dug, _ = guard(beside(5))
    dug.player.set_state("digging")
    assert not of_kind(run(walled, 60) + run(dug, 60), "spotted")


def test_a_guard_spots_one_who_comes_in_range_or_throws_from_close_by():
    world, it = guard(FAR, near="None", near_range=3)
    run(world, 30)
    for gap, caught in [(5.6, False), (5.4, True)]:
        world.player.pos = beside(-gap)
        world.hit(it, "boomerang")
        run(world, 4)
        assert world.flags["caught"] == caught
    world.player.pos = beside(-2.5)
    assert len(of_kind(run(world, 4), "spotted")) == 1


def lured(name, level=None):
    """One that has chased the player 5 tiles from home, and has just lost it."""
    world, it = scene(name, level=level, near="ChasePlayer", near_range=9)
    assert "disguised" in it.states
    run(world, 10)
    world.player.pos = beside(8)
    run_until(world, lambda: it.pos[0] > HOME[0] + 5)
    assert "disguised" not in it.states
    world.player.pos = FAR
    run_until(world, lambda: it.control == "default")
    return world, it


@covers("behavior", "Disguise")
def test_it_looks_about_walks_home_and_hides_again():
    world, it = lured("Disguise")
    assert changes(trace(world, 99, lambda: it.direction)) == [40, 80]
    assert frames_until(world, lambda: it.moving) == 1
    run_until(world, lambda: not it.moving)
    assert it.distance_to(HOME) == approx(2, abs=0.1)
    assert frames_until(world, lambda: "disguised" in it.states) == 20


def test_walled_off_from_its_hiding_place_it_warps_there():
    world, it = lured("Disguise")
    world.set_terrain((23, 0, 1, 40), "wall")
    run_until(world, lambda: "disguised" in it.states, 200)
    assert it.pos == HOME


def test_a_disguise_is_off_if_the_player_starts_in_range():
    world, it = scene("Disguise", beside(1.5), near="FacePlayer")
    run(world, 4)
    assert "disguised" not in it.states


@covers("behavior", "DisguiseOnce", "DisguiseOnceJumpForward")
@pytest.mark.parametrize(
    ("name", "wanders"), [("DisguiseOnce", True), ("DisguiseOnceJumpForward", False)]
)
def test_a_disguise_that_works_once(name, wanders):
    world, it = lured(name)
    assert not any(trace(world, 400, lambda: "disguised" in it.states))
    assert (it.distance_to(HOME) < math.sqrt(2) + 0.6) == wanders


@covers("behavior", "ChaseWhenAnim")
def test_it_chases_only_in_animation_23():
    world, it = scene("ChaseWhenAnim", beside(12))
    run(world, 60)
    assert (it.pos, it.anim) == (HOME, "stir")
    it.anim = "23"
    run(world, 24)
    assert it.pos == approx(beside(2))
    it.anim = "5"
    run(world, 24)
    assert (it.pos, it.anim) == (approx(beside(2)), "stir")


@covers("behavior", "WalkWhenAnim")
def test_it_walks_in_animation_1_and_in_0_after_20_frames():
    world, it = scene({"type": "WalkWhenAnim", "pause": 0, "within": 4})
    it.anim = "5"
    run(world, 10)
    it.anim = "0"
    run(world, 25)
    assert (it.pos, it.anim) == (HOME, "stir")
    for anim in ("0", "1"):
        it.anim = anim
        assert any(trace(world, 10, lambda: it.moving))
        it.anim = "5"
        assert not any(trace(world, 2, lambda: it.moving))
