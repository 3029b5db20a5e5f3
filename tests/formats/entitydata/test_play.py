"""Real entity data, played."""

import math

import pytest

import overworld as ow

from support import of_kind, real_file, run, run_until

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@pytest.fixture
def village():
    return ow.load(real_file("entitydata/clean/0.bytes"), seed=1)


def test_the_patroller_walks_its_square(village):
    village.player.pos = (0, 0)
    for corner in [(10.5, 2), (10.5, -2.5), (6, -2.5), (6, 2)]:
        run_until(village, lambda goal=corner: math.dist(village["Patrol"].pos, goal) < 0.62, 240)


def test_the_enemy_chases_a_player_who_comes_near(village):
    enemy = village["Seedling"]
    village.player.pos = (11, 6)
    run(village, 300)
    assert math.dist(enemy.pos, (18, 6)) <= 1.5
    village.player.pos = (15, 6)
    run_until(village, lambda: village.battle is not None, 70)
    assert village.battle.entity == "Seedling"
    assert math.dist(enemy.pos, village.player.pos) <= enemy.radius + 1.1


def test_the_elder_speaks_by_flags(village):
    village.player.pos = (-4.5, -2)
    village.flags["10"] = True
    run(village, 5, move=(1, 0))
    run(village, 2, interact=True)
    assert (village.dialogue.speaker, village.dialogue.text) == ("Elder", "[line 1]")


def test_only_the_first_plate_takes_the_player(village):
    for plate, pressed in [("PlateA", True), ("PlateB", False)]:
        village.player.pos = village[plate].pos
        run(village, 4)
        assert village[plate].on == pressed


def test_the_doors_lead_to_the_other_map_and_back(village):
    village.player.pos = (23, 0)
    events = run_until(village, lambda: "SampleNone" in village, 120, move=(1, 0))
    events += run(village, 90)
    assert village.player.pos == pytest.approx((-5, 0))
    village.player.pos = (84, 0)
    events += run(village, 180)
    assert village.player.pos == pytest.approx((22, 0))
    assert "Elder" in village
    assert len(of_kind(events, "map_changed")) == 2


def test_the_plate_among_the_samples_turns_the_platform():
    world = ow.load(real_file("entitydata/clean/1.bytes"))
    world.player.pos = world["SamplePressurePlate"].pos
    run(world, 52)
    assert world["SampleRotatingPlatform"].yaw == pytest.approx(45, abs=5)
