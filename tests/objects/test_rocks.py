"""Rocks to push, to break and to dodge."""

import pytest

from support import of_kind, run, run_until
from support.behavior_scenes import frames_until, trace
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import scene, use

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@covers("object", "PushRock")
def test_a_struck_rock_hops_away(record_ahead):
    world, it = record_ahead("PushRock", vectors=[(0, 10, 5)])
    world.hit(it, "boomerang")
    world.hit(it)
    heights = trace(world, 15, lambda: it.z)
    world.hit(it)
    heights += trace(world, 45, lambda: it.z)
    # Half a second in the air, at a gravity of 40.
    assert max(heights) == pytest.approx(1.25)
    assert (*it.pos, it.z) == pytest.approx((2 + 2.5, 0, 0), abs=0.09)


def test_ice_slides_along_an_axis_until_blocked():
    block = {"name": "block", "type": "rock", "at": (12.5, 5.5)}
    world, it = scene(block, type="rock", push="slide", push_speed=6)
    world.hit(it, origin=(5.5, 5.0))
    run(world, 30)
    assert it.pos == pytest.approx((6.6 + 3, 5.5), abs=0.11)
    run(world, 60)
    assert (*it.pos, it.is_busy) == pytest.approx((11.5, 5.5, False))
    world.hit(it, origin=(11.2, 4))
    run(world, 90)
    assert it.pos == pytest.approx((11.5, 11.5))


def test_sliding_ice_goes_home_after_300_frames_off_the_ice(record_ahead):
    world, it = record_ahead("PushRock", data=[0, 0, 3], vectors=[(0, 0, 0.02)])
    it.set_state("on_ice")
    world.hit(it)
    run(world, 400)
    assert it.pos == pytest.approx((2 + 400 * 0.02, 0), abs=0.03)
    it.set_state("on_ice", False)
    assert frames_until(world, lambda: it.pos == (2, 0)) == 300
    assert set(trace(world, 20, lambda: it.pos)) == {(2, 0)}


def test_a_guard_hears_a_rock_land():
    guard = {"name": "guard", "type": "enemy", "at": (12, 5.5), "mind": {"hearing": 4}}
    world, it = scene(guard, type="rock")
    world.hit(it)
    alerts = trace(world, 40, lambda: world["guard"].alert)
    assert (alerts[25], alerts[-1] != "idle") == ("idle", True)


@covers("object", "BreakableRock")
def test_only_a_dash_breaks_a_rock(record_ahead):
    world, it = record_ahead("BreakableRock", {6: 4, 194: 24})
    run(world, 60, move=(1, 0))
    use(world, "strike")
    assert world.player.pos[0] == pytest.approx(4 - 2.5 - world.player.radius)
    assert it.definition.breakable
    use(world, "dash")
    run(world, 30)
    assert (it.exists, world.flags["24"], world.player.pos[0] > 4) == (False, True, True)


@covers("object", "RollingRock")
def test_a_cannon_fires_a_rock_that_breaks_rocks_and_crushes(record_ahead):
    stone = {"stone": object_line("BreakableRock", {6: -6})}
    vectors = [(6, 0, 0), (-10, 1, 120)]
    world, it = record_ahead("RollingRock", {6: -14}, stone, data=[0, 0, 1, -1], vectors=vectors)
    assert frames_until(world, lambda: it.visible) == 120
    run(world, 30)
    assert it.pos == pytest.approx((-14 + 3, 0), abs=0.11)
    events = run(world, 200)
    assert "stone" not in world
    assert [event.script for event in of_kind(events, "script_started")] == ["116"]


def test_a_rock_rolls_over_a_digger_and_starts_again_after_a_wall():
    world, it = scene(type="rolling_rock", at=(9, 5.5), velocity=(-6, 0), delay=1)
    events = run_until(world, lambda: not it.on, 120, ability="dig")
    assert (of_kind(events, "crushed"), it.pos, it.visible) == ([], (9, 5.5), False)
    assert frames_until(world, lambda: it.on) == 60
    assert len(of_kind(run(world, 80), "crushed")) == 1


def test_a_rock_lands_first_and_ends_below_its_floor():
    world, it = scene(
        type="rolling_rock", at=(9, 2), z=5, lands_first=True, reset_below=-2, powered_when="go"
    )
    world.set_terrain((12, 0, 18, 12), "pit")
    run(world, 200)
    assert (it.on, it.z) == (False, 5)
    world.flags["go"] = True
    run_until(world, lambda: it.grounded)
    assert it.pos == (9, 2)
    heights = trace(world, 90, lambda: it.z)
    assert (-2 < min(heights) < -1.5, it.on, it.z) == (True, False, 5)
