"""A mind's sight, memory and leash, together."""

import math

import pytest

from support import of_kind, run, run_until
from support.behavior_scenes import room


@pytest.mark.parametrize(
    ("distance", "degrees", "ground", "seen"),
    [
        (4.9, 0, "floor", True),
        (5.1, 0, "floor", False),
        (4, 44, "floor", True),
        (4, -46, "floor", False),
        (1, 180, "floor", False),
        (4, 0, "wall", False),
        (4, 0, "barrier", True),
        (4, 0, "water", True),
    ],
)
def test_sight_has_a_range_a_cone_and_a_line(distance, degrees, ground, seen):
    angle = math.radians(degrees)
    player = (10.5 + distance * math.cos(angle), 5.5 + distance * math.sin(angle))
    world, it = room(player, type="enemy", facing="right", mind={"sight": 5, "sight_angle": 90})
    world.set_terrain((12.5, 5.5), ground)
    run(world, 30)
    assert (it.alert != "idle") is seen


def test_a_mind_forgets_and_goes_home():
    world, it = room((15, 5.5), type="enemy", facing="right", mind={"sight": 6, "forget": 2})
    run(world, 40)
    world.player.pos = (0.5, 0.5)
    lost = world.frame
    alerts = of_kind(run_until(world, lambda: it.alert == "idle", 900), "alert_changed")
    gave_up = next(event.frame for event in alerts if event.new == "home")
    assert gave_up - lost == pytest.approx(120, abs=5)
    assert it.distance_to(it.home) <= 0.11


@pytest.mark.parametrize("speed", [3, 40])
def test_a_leash_is_never_exceeded(speed):
    mind = {"sight": 15, "sight_angle": 360, "leash": 4}
    world, it = room((13, 5.5), type="enemy", speed=speed, mind=mind, walls=[(13, 7, 1, 1)])
    farthest = 0
    for frame in range(500):
        world.step(move=(math.cos(frame / 40), math.sin(frame / 25) / 2))
        farthest = max(farthest, it.distance_to(it.home))
    assert 3 < farthest <= 4 + 1e-9
