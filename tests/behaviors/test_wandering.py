"""Wandering near home."""

import math

import pytest
from pytest import approx

from overworld.core.entity import notes_of

from support import run, run_until
from support.behavior_scenes import (
    HOME,
    POND,
    beside,
    changes,
    durations,
    frames_until,
    room,
    scene,
    trace,
)
from support.coverage_marks import covers


def test_wander_stays_near_home_and_comes_back():
    world, it = room(behavior={"type": "wander", "within": 2, "pause": [0.1, 0.2]})
    spots = [spot for spot, _ in durations(world, 600, lambda: it.pos)]
    assert 1 < max(math.dist(spot, it.home) for spot in spots) <= 2
    world.set_terrain((15, 0, 1, 10), "wall")
    it.pos = (17, 3)
    run_until(world, lambda: it.distance_to(it.home) < 2, 600)


def test_one_wanderer_does_not_disturb_anothers_luck():
    (alone, first), (shared, second) = room(behavior="wander"), room(behavior="wander")
    shared.spawn(type="npc", at=(25, 5), behavior="wander")
    assert durations(alone, 300, lambda: first.pos) == durations(shared, 300, lambda: second.pos)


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
    assert frames_until(world, lambda: notes_of(it)["meander"]["goal"]) == 100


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
