"""Pressure plates."""

import pytest

from support import run
from support.coverage_marks import covers
from support.entitydata_lines import line
from support.object_scenes import HERE, stand

PLATE = 'name = "plate", type = "pressure_plate", at = [2.5, 1.5]'


def test_a_plate_is_on_while_anyone_stands_on_it(hall):
    world = hall(PLATE, 'name = "cat", type = "npc", at = [2.5, 1.5], solid = false')
    run(world, 2)
    assert world["plate"].on
    stand(world, (2.5, 1.5))
    world.remove("cat")
    run(world, 2)
    assert world["plate"].on
    stand(world, (2.5, 3.5))
    assert not world["plate"].on


def test_a_plate_ignores_those_not_named(hall):
    world = hall(f'{PLATE}, pressed_by = "object"')
    stand(world, (2.5, 1.5))
    assert not world["plate"].on
    stand(world, (2.5, 3.5))
    world.spawn("rock", type="rock", at=(2.5, 1.5))
    run(world, 3)
    assert world["plate"].on


def test_a_plate_can_be_held_and_can_linger(hall):
    world = hall(f'{PLATE}, held_when = "jammed", release_after = "30f"')
    stand(world, (2.5, 1.5))
    stand(world, (2.5, 3.5), 28)
    assert world["plate"].on
    run(world, 5)
    assert not world["plate"].on
    world.flags["jammed"] = True
    run(world, 1)
    assert world["plate"].on


@pytest.mark.parametrize(("once", "runs"), [("true", 1), ("false", 2)])
def test_a_plate_runs_its_script(hall, once, runs):
    settings = 'size = [9, 5]\nscripts = { click = [{ set = "clicked" }] }'
    world = hall(f'{PLATE}, on_press = "click", once = {once}', settings=settings)
    clicks = 0
    for _ in range(2):
        world.flags["clicked"] = False
        stand(world, (2.5, 1.5), 3)
        clicks += world.flags["clicked"]
        stand(world, (2.5, 3.5))
    assert clicks == runs


@covers("object", "PressurePlate")
@pytest.mark.parametrize(("by_player", "by_ice"), [(1, 0), (0, 1)])
def test_a_plate_takes_the_player_or_a_frozen_enemy(record, by_player, by_ice):
    enemy = {"NGF rat": line({0: "Enemy", 6: 30})}
    world, plate = record("PressurePlate", others=enemy, data=[by_player, by_ice, -1])
    stand(world, HERE)
    assert plate.on == by_player
    stand(world, (12, 0))
    world["NGF rat"].pos = HERE
    run(world, 3)
    assert not plate.on
    world["NGF rat"].set_state("frozen", seconds=1)
    run(world, 58)
    assert plate.on == by_ice
    run(world, 3)
    assert not plate.on
