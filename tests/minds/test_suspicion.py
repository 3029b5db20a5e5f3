"""Suspicion, with a `notice_time`."""

import pytest

from support.mind_scenes import alerts, bearing, field, near_post
from support.towns import assert_restores, seconds

MIND = {"sight": 8, "notice_time": 2, "found_action": "face"}
FIXED = {"fixed_facing": True, "pinned": True}
AWAY = (38.5, 1.5)


def frames_to_find(world, guard, **inputs):
    start = world.frame
    while guard.alert not in ("found", "battle") and world.frame < start + 1000:
        world.step(**inputs)
    return world.frame - start


def frames_at(at, mind=(), **level):
    return frames_to_find(*field(at, MIND | dict(mind), guard=FIXED, **level))


def test_notice_time_is_exact_for_a_still_lit_target_straight_ahead_at_full_range():
    world, guard = field(near_post(8), MIND)
    seconds(world, 59 / 60)
    assert (guard.alert, guard.suspicion) == ("idle", pytest.approx(59 / 120))
    world.step()
    assert (guard.alert, guard.target) == ("caution", None)
    assert frames_to_find(world, guard) == 60
    assert (guard.suspicion, guard.target) == (1, world.player)


def test_it_rises_faster_when_nearer():
    assert frames_at(near_post(4)) == 120 / 2.5


def test_it_rises_half_as_fast_at_the_edge_of_the_cone():
    assert frames_at(bearing(4, 60)) == pytest.approx(120 / 2.5 * 2, abs=1)


def test_it_rises_slower_in_poor_light_unless_the_mind_sees_in_the_dark():
    assert frames_at(near_post(4), light=0.5) == 120 / 2.5 * 2
    assert frames_at(near_post(4), {"night_vision": True}, light=0.5) == 120 / 2.5


def test_it_rises_faster_with_the_targets_pace():
    def after(**inputs):
        world, guard = field(near_post(6), MIND, guard=FIXED)
        for frame in range(20):
            world.step(move=(0, inputs.get("share", 0) * (-1) ** frame), run="run" in inputs)
        return guard.suspicion

    still = after()
    assert after(share=1) == pytest.approx(still * 1.5, rel=0.03)
    assert after(share=1, run=True) == pytest.approx(still * 1.8, rel=0.04)


@pytest.mark.parametrize("calm_time", [2, 8])
def test_it_drains_out_of_view(calm_time):
    world, guard = field(near_post(8), MIND | {"calm_time": calm_time})
    seconds(world, 0.8)
    world.player.pos = AWAY
    assert alerts(seconds(world, 0.5)) == []
    assert guard.suspicion == pytest.approx(0.4 - 0.5 / calm_time)


def test_a_guard_stares_at_a_glimpse_and_then_goes_to_look():
    world, guard = field(near_post(7), MIND)
    seconds(world, 1)
    assert (guard.alert, guard.pos) == ("caution", near_post(0))
    world.player.pos = AWAY
    seconds(world, 4)
    assert guard.distance_to(near_post(7)) < 1
    assert alerts(seconds(world, 10)) == ["home", "idle"]
    assert guard.suspicion == 0


@pytest.mark.parametrize(("wary_time", "frames"), [(30, 60), (5, 120)])
def test_a_guard_stays_warier_for_a_while_after_an_alarm(wary_time, frames):
    world, guard = field(near_post(8), MIND | {"wary_time": wary_time}, guard=FIXED)
    frames_to_find(world, guard)
    world.player.pos = AWAY
    seconds(world, 10)
    world.player.pos = near_post(8)
    assert frames_to_find(world, guard) == frames


def test_a_target_that_is_lost_for_a_moment_is_seen_again_at_once():
    world, guard = field(near_post(8), MIND, guard=FIXED)
    frames_to_find(world, guard)
    world.player.pos = AWAY
    seconds(world, 0.3)
    world.player.pos = near_post(8)
    assert alerts(seconds(world, 1)) == []


def test_without_a_notice_time_suspicion_follows_the_alert():
    world, guard = field(AWAY, {"sight": 8, "hearing": 5})
    assert guard.suspicion == 0
    world.noise(near_post(2))
    world.step()
    assert guard.suspicion == 0.5
    world.player.pos = near_post(5)
    world.step()
    assert guard.suspicion == 1


def test_a_save_holds_suspicion():
    world, _ = field(near_post(8), MIND)
    seconds(world, 1.2)
    assert_restores(world, field(near_post(8), MIND)[0])


def test_explain_gives_the_factors():
    world, _ = field(near_post(4), MIND, light=0.8)
    world.step()
    sum_ = "rising by 1 a second (nearness 2.5 x light 0.8 x pace 1 x angle 1 x wariness 1 / 2 s)"
    assert sum_ in world.explain("guard")
