"""Chasing and fleeing."""

import pytest
from pytest import approx

from support import run
from support.behavior_scenes import POND, beside, durations, room, scene
from support.coverage_marks import covers


def test_chase_goes_round_a_wall_and_keeps_its_gap():
    world, it = room(walls=[(5, 0, 1, 9)], behavior={"type": "chase", "gap": 2, "speed": 8})
    run(world, 200)
    assert (it.distance_to(world.player), it.moving) == (pytest.approx(2), False)


def test_chase_stays_within_its_bounds():
    world, it = room(behavior={"type": "chase", "within": 3})
    farthest = max(far for far, _ in durations(world, 200, lambda: it.distance_to(it.home)))
    assert 2.9 < farthest <= 3


def test_flee_rests_at_its_gap_and_runs_again():
    world, it = room(player=(9.5, 5.5), behavior={"type": "flee", "gap": 4})
    for x in (9.5, 12):
        world.player.pos = (x, 5.5)
        run(world, 90)
        assert (it.pos[0], it.moving) == (pytest.approx(x + 4, abs=0.06), False)


def test_flee_turns_aside_at_a_wall():
    world, it = room(player=(9.5, 5.5), walls=[(11, 0, 1, 12)], behavior="flee")
    run(world, 90)
    assert it.distance_to(world.player) > 3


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
