"""A body at rest skips its search for boxes, and must still meet each one that comes."""

import pytest

import overworld as ow

from support import run


@pytest.fixture
def world():
    world = ow.World(size=(20, 9), player={"at": (18.5, 7.5)})
    world.spawn("crate", type="prop", at=(6.5, 5.5))  # The sleeper is in its shadow.
    world.spawn("sleeper", type="npc", at=(5.5, 4.5))
    run(world, 10)
    return world


def test_a_plate_that_is_put_under_it(world):
    plate = world.spawn(type="pressure_plate", at=(1.5, 1.5))
    run(world, 3)
    plate.pos = (5.5, 4.5)
    run(world, 2)
    assert plate.on


def test_a_plate_that_it_is_put_on(world):
    plate = world.spawn(type="pressure_plate", at=(7.5, 4.5))
    run(world, 3)
    world["sleeper"].pos = plate.pos
    run(world, 2)
    assert plate.on


def test_a_block_that_slides_or_turns_into_it(world):
    bar = world.spawn(type="prop", at=(5.5, 2.5), size=(4, 0.2))
    run(world, 3)
    bar.run(ow.Glide(1, yaw=90))
    run(world, 61)
    x, y = world["sleeper"].pos
    assert x < 5.5
    world["crate"].run(ow.Glide(1, to=(x, y)))
    run(world, 61)
    assert world["sleeper"].distance_to((x, y)) >= 0.5 + 0.35 - 1e-6


def test_a_lift_is_felt_by_what_comes_to_it(world):
    lift = world.spawn(type="platform", at=(10.5, 1.5), route=[{"z": 0.05}], leg_time=9)
    run(world, 5)
    plate = world.spawn(type="pressure_plate", at=lift.pos)
    run(world, 2)
    assert plate.touching == [lift]
