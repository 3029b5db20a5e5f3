"""Doors, and the bodies in their way."""

import pytest

import overworld as ow

from support import of_kind, run, run_until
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


def cell_block(*entities, **door):
    """Two rooms, and a locked door that is off the straight line between their ends."""
    door = {"name": "door", "type": "door", "at": DOORWAY, "interaction": "lock", **door}
    rooms = "....#....\n....#....\n.........\n....#....\n....#...."
    return ow.World(map=rooms, player={"at": (8.5, 0.5)}, entities=[door, *entities])


def visitor(name, **options):
    return {"name": name, "type": "npc", "at": (0.5, 0.5), **options}


@pytest.mark.parametrize("start", [(0.5, 0.5), (0.5, 2.5)])
def test_a_locked_door_opens_for_its_teams_and_shuts_behind_them(start):
    world = cell_block(visitor("guard", team="watch", at=start), opens_for=["cooks", "watch"])
    assert "opens for: cooks, watch" in world.explain("door")
    world["guard"].run([ow.MoveTo((7.5, 2.5))])
    for _ in range(26):
        run(world, 10)
        world.restore(world.snapshot())
    assert world["guard"].pos == pytest.approx((7.5, 2.5), abs=0.11)
    assert not world["door"].on
    assert "locked;" in world.explain("door")


def test_such_a_door_stops_everyone_else():
    others = visitor("thief"), visitor("dog", team="watch", opens_doors=False, at=(0.5, 4.5))
    world = cell_block(*others, visitor("guard", team="watch", at=(2, 4)), opens_for="watch")
    names = ("player", "thief", "dog", "guard")
    found = [world.find_path((2.5, 2.5), (6.5, 2.5), walker=name).found for name in names]
    assert found == [False, False, False, True]
    stand(world, (6.5, 2.5))
    run(world, 60, move=(-1, 0))
    assert world.player.pos[0] == pytest.approx(5.35, abs=0.02)
    assert not world["door"].on


def test_a_stranger_at_the_door_does_not_keep_it_open():
    world = cell_block(visitor("guard", team="watch", at=(3.6, 2.5)), opens_for="watch")
    stand(world, (5.35, 2.5))
    world["guard"].run([ow.MoveTo((3.9, 2.5)), ow.MoveTo((0.5, 2.5))])
    run_until(world, lambda: world["door"].on, 30)
    run_until(world, lambda: not world["door"].on, 90)


def test_each_of_many_teams_is_routed_through_its_own_door():
    rows = range(12)
    doors = [{"type": "door", "at": (1.5, y + 0.5), "opens_for": f"t{y}"} for y in rows]
    walkers = [visitor(f"w{y}", team=f"t{y}", at=(0.5, y + 0.5)) for y in rows]
    world = ow.World(size=(3, 12), player={"at": (2.5, 0.5)}, entities=doors + walkers)
    for y in rows:
        route = world.find_path((0.5, 6.5), (2.5, 6.5), walker=f"w{y}", smooth=False)
        assert route.length == 2 + 2 * abs(y - 6)
