"""Doors, and the bodies in their way."""

import pytest

from support import of_kind, run
from support.object_scenes import stand

DOORWAY = (4.5, 2.5)


DOOR = 'name = "door", type = "door", at = [4.5, 2.5]'


def way_is_open(world):
    return world.find_path((2.5, 2.5), (6.5, 2.5)).found


def test_a_door_blocks_until_its_condition_holds(hall):
    world = hall(f'{DOOR}, open_when = "key", open_time = "30f"')
    run(world, 60, move=(1, 0))
    assert world.player.pos[0] == pytest.approx(4 - 0.35, abs=0.02)
    world.flags["key"] = True
    run(world, 28)
    assert not world["door"].on
    assert not way_is_open(world)
    assert world["door"].definition.openness(world["door"], world) == pytest.approx(0.93, abs=0.05)
    run(world, 30, move=(1, 0))
    assert world["door"].on
    assert world.player.pos[0] > 5


def test_a_door_never_shuts_on_a_body(hall):
    world = hall(f'{DOOR}, open_when = {{ not = "alarm" }}')
    stand(world, DOORWAY)
    world.flags["alarm"] = True
    run(world, 60)
    assert (world["door"].on, world.player.pos) == (True, DOORWAY)
    run(world, 30, move=(1, 0))
    assert not world["door"].on


@pytest.mark.parametrize("frames", range(1, 22))
def test_a_trap_door_ends_open_whenever_the_last_enemy_falls(hall, frames):
    world = hall(
        f'{DOOR}, open_when = {{ any = [{{ not = "trap" }}, "won" ] }}, close_time = "20f",'
        ' open_time = "20f"',
        'type = "trigger", at = [2.5, 1.5], sets = "trap"',
        'name = "rat", type = "enemy", at = [1.5, 3.5], sets = "won"',
        'name = "cook", type = "npc", at = [7.5, 2.5]',
    )
    stand(world, (2.5, 1.5), 1)
    world.player.pos = (2.5, 2.5)
    for _ in range(frames):
        assert not (world["door"].on or way_is_open(world) or world.player.sees(world["cook"]))
        world.step()
    world.kill("rat")
    run(world, 22)
    assert world["door"].on
    assert way_is_open(world)
    assert world.player.sees(world["cook"])
    run(world, 40, move=(1, 0))
    assert world.player.pos[0] > 5.5


@pytest.mark.parametrize("frames", [1, 10, 21])
def test_a_door_opened_while_it_closes_ends_open(hall, frames):
    world = hall(f'{DOOR}, open_when = {{ not = "trap" }}, open_time = "20f", close_time = "20f"')
    run(world, 1)
    world.flags["trap"] = True
    for _ in range(frames):
        world.step()
        assert not world["door"].on
        assert not way_is_open(world)
    world.flags["trap"] = False
    run(world, frames + 2)
    assert world["door"].on
    assert way_is_open(world)


def test_a_character_opens_an_automatic_door_which_closes_behind(hall):
    walk = 'behavior = { type = "patrol", route = [[7.5, 2.5]], wait = 100 }'
    world = hall(
        f"{DOOR}, automatic = true", f'name = "cook", type = "npc", at = [2.5, 1.5], {walk}'
    )
    events = run(world, 240)
    assert world["cook"].pos == pytest.approx((7.5, 2.5), abs=0.11)
    assert [event.on for event in of_kind(events, "switched")] == [True, False]
