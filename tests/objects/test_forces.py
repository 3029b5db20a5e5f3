"""Springs and wind."""

import math

import pytest

from support import run
from support.coverage_marks import covers
from support.entitydata_lines import object_line
from support.object_scenes import HERE, stand


def apex(world, frames):
    return max((world.step(), world.player.z)[1] for _ in range(frames))


@covers("object", "JumpSpring")
@pytest.mark.parametrize(("power", "speed"), [(20, 20), (1, 10)])
def test_a_spring_launches_at_its_speed_each_time(record, power, speed):
    world, _ = record("JumpSpring", {11: 0.2}, vectors=[(power, 0, 0)])
    world.player.pos = HERE
    assert apex(world, 3 * speed) == pytest.approx(speed * speed / 80, abs=0.01)
    assert apex(world, 3 * speed) == pytest.approx(speed * speed / 80, abs=0.2)


def test_a_spring_can_need_a_fall(record):
    world, _ = record("JumpSpring", data=[0, 1], vectors=[(20, 0, 0)])
    world.player.pos = HERE
    assert apex(world, 30) == 0
    world.step(jump=True)
    assert apex(world, 70) == pytest.approx(5, abs=0.01)


def test_an_aimed_spring_arcs_through_a_door(record):
    door = {"door": object_line("DoorSameMap", {6: 1.5}, data=[3, -1])}
    vectors = [(4, 0, 0), (12, 0, 0), (2, 0, 0)]
    world, _ = record("JumpSpring", None, door, data=[1, 0, 1], vectors=vectors)
    stand(world, HERE, 16)
    assert (world.player.pos, world.player.z) == ((6, 0), 4)
    run(world, 20)
    assert (world.player.pos, world.player.z, world.inside) == ((12, 0), 0, "3")


@covers("object", "WindPusher")
def test_wind_pushes_a_quarter_as_hard_on_the_ground(record):
    lever = {"lever": object_line("Switch", {6: 40})}
    world, _ = record("WindPusher", None, lever, data=[1], vectors=[(6, 0, 8), (0.1, 2, 3)])
    stand(world, (3, -4), 9)
    assert world.player.pos == (3, -4)
    world.hit("lever")
    run(world, 3)
    assert world.player.velocity == pytest.approx((0.6 * 1.5, -0.8 * 1.5))
    run(world, 3, jump=True)
    assert math.hypot(*world.player.velocity) == pytest.approx(6 * 1.05)
    stand(world, (5, -2), 3)
    assert world.player.velocity == (0, 0)


def test_an_upright_wind_lifts(record):
    world, _ = record("WindPusher", data=[-1], vectors=[(1, 6, 0), (0.1, 2, 2)])
    world.player.pos = HERE
    assert apex(world, 120) == pytest.approx(6, abs=0.25)
    assert world.player.pos == HERE
