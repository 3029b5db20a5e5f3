"""Disguises."""

import math

import pytest
from pytest import approx

from support import run, run_until
from support.behavior_scenes import FAR, HOME, beside, changes, frames_until, scene, trace
from support.coverage_marks import covers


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
