"""The search that looks wherever the target could have gone."""

import pytest

import overworld as ow

from support.towns import assert_restores, seconds

MAP = """
#####################
#.....#.......#.....#
#.....#.......#.....#
#.....#.......#.....#
#.....#.......#.....#
###.######.######.###
#...................#
#...................#
#####################
"""
LAST_SEEN = (10.5, 6.5)
CORNERS = [(1.5, 4.5), (7.5, 4.5), (19.5, 4.5)]


def hunt(hideout, search="sweep", guards=1, others=(), **level):
    """Guards who saw the player in the corridor, from which it has gone to a hideout."""
    mind = {"sight": 7, "forget": 25, "search": search}
    row = [
        {"name": f"g{n}", "type": "enemy", "at": (6.5 - n, 6.5 + n % 2), "facing": 0, "mind": mind}
        for n in range(guards)
    ]
    world = ow.World(map=MAP, player={"at": LAST_SEEN}, entities=[*row, *others], **level)
    for guard in row:
        world[guard["name"]].alert_to("player")
    world.player.pos = hideout
    seconds(world, 0.6)
    return world


def seconds_to_find(world):
    for frame in range(24 * 60):
        if any(event.kind == "alert_changed" and event.new == "found" for event in world.step()):
            return frame / 60
    return None


@pytest.mark.parametrize("corner", CORNERS)
def test_a_sweep_finds_the_player_in_any_room_and_the_plain_search_does_not(corner):
    assert seconds_to_find(hunt(corner)) is not None
    assert seconds_to_find(hunt(corner, "spot")) is None


def test_it_uses_nothing_that_it_could_not_know():
    worlds = [hunt(corner) for corner in CORNERS]
    while all(world["g0"].alert == "search" for world in worlds):
        assert len({world["g0"].pos for world in worlds}) == 1
        for world in worlds:
            world.step()
    assert worlds[0].frame > 60


def test_guards_split_up():
    world = hunt(CORNERS[0], guards=3)
    world.player.set_state("hidden")
    rooms = {}
    for _ in range(8 * 60):
        world.step()
        for guard in world.entities:
            if guard.pos[1] < 5.5:
                rooms.setdefault(guard.pos[0] // 7, guard.name)
    assert len(rooms) == len(set(rooms.values())) == 3


@pytest.mark.parametrize("light", [1, 0.3])
def test_it_looks_into_hiding_spots(light):
    barrel = {"type": "hiding_spot", "at": (13.5, 7.5)}
    assert seconds_to_find(hunt((13.5, 7.5), others=[barrel], light=light)) is not None
    assert seconds_to_find(hunt((13.5, 7.5), "spot", others=[barrel], light=light)) is None


def test_it_leaves_out_what_is_behind_a_locked_door_and_ends_on_time():
    world = hunt(CORNERS[0], others=[{"type": "door", "at": (3.5, 5.5)}])
    assert "sweep: " in world.explain("g0")
    assert seconds_to_find(world) is None
    seconds(world, 10)
    assert (world["g0"].alert, world["g0"].distance_to((6.5, 6.5)) < 1) == ("idle", True)


def test_a_save_holds_the_search():
    world = hunt(CORNERS[0], guards=3)
    seconds(world, 1)
    assert_restores(world, hunt(CORNERS[0], guards=3), frames=240)


def test_it_works_on_open_ground_and_in_pixels():
    mind = {"sight": 64, "forget": 20, "search": "sweep"}
    guard = {"name": "g0", "type": "enemy", "at": (0, 0), "facing": 0, "mind": mind}
    world = ow.World(tile_size=16, y_up=True, player={"at": (48, 0)}, entities=[guard])
    world.step()
    world.player.pos = (48, 100)
    seconds(world, 0.6)
    assert seconds_to_find(world) is not None
