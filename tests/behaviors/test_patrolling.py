"""Walking a route."""

import pytest

from support import run, run_until
from support.behavior_scenes import FENCE, beside, durations, frames_until, room, scene
from support.coverage_marks import covers


@pytest.mark.parametrize(("loop", "order"), [(True, [0, 1, 2, 0, 1]), (False, [0, 1, 2, 1, 0])])
def test_patrol_visits_its_stops_in_order(loop, order):
    stops = [(10.5, 5.5), (13.5, 5.5), (13.5, 8.5)]
    world, it = room(behavior={"type": "patrol", "route": stops, "loop": loop, "wait": 0.25})
    seen = durations(world, 400, lambda: [n for n in range(3) if it.distance_to(stops[n]) < 0.11])
    visits = [(near[0], frames) for near, frames in seen if near][:5]
    assert [stop for stop, _ in visits] == order
    assert all(frames >= 15 for _, frames in visits)


def test_near_takes_over_and_the_patrol_resumes():
    route = {"type": "patrol", "route": [(10.5, 5.5), (20.5, 5.5)]}
    world, it = room(player=(15.5, 4), behavior=route, near="face_player")
    run(world, 200)
    assert (it.moving, it.distance_to(world.player)) == (False, pytest.approx(2, abs=0.06))
    world.player.pos = (1.5, 1.5)
    run(world, 5)
    assert it.velocity == pytest.approx((3, 0))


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
