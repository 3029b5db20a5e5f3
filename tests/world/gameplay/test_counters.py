"""Counters, which stop bodies but not sight or the interact key."""

import pytest

import overworld as ow

from support import run


def shop(row, *entities, movement="free", **level):
    """The player is `p`, facing right, and the keeper `k`."""
    keeper = {"name": "keeper", "type": "npc", "at": (row.index("k") + 0.5, 1.5), "talk": "Hello."}
    return ow.World(
        map="\n".join([row] * 3),
        legend={"c": "counter", "p": "floor", "k": "floor"},
        player={"at": (row.index("p") + 0.5, 1.5), "facing": "right", "movement": movement},
        entities=[keeper | {"mind": {"sight": 5, "sight_angle": 360}, "pinned": True}, *entities],
        **level,
    )


def target(world):
    return world.interact_target and world.interact_target.name


@pytest.mark.parametrize("options", [{}, {"interact": "nearest"}, {"movement": "grid"}], ids=str)
@pytest.mark.parametrize(
    ("row", "is_reached"),
    [
        ("pck", True),
        ("pcck", True),
        ("pccck", False),
        ("pc.k", False),
        ("p.ck", False),
        ("p=k", False),
    ],
)
def test_the_key_reaches_whoever_stands_just_behind_a_counter(row, is_reached, options):
    world = shop(row, **options)
    assert ("across the counter" in world.explain("keeper")) == is_reached
    world.step(interact=True)
    assert (world.dialogue is not None) == is_reached


def test_the_player_must_face_it_with_no_wall_behind():
    world = shop("pck", cells_per_tile=4)
    world.player.facing = "left"
    assert target(world) is None
    world.player.facing = "right"
    assert target(world) == "keeper"
    world.set_terrain((1.75, 0, 0.25, 3), "wall")
    assert target(world) is None


def test_what_is_in_reach_wins_over_the_keeper_and_the_keeper_over_the_counter():
    bell = {"name": "bell", "type": "prop", "at": (1.4, 1.5), "size": (0.3, 0.3), "talk": "Ding."}
    assert target(shop("pck", bell)) == "bell"
    world = shop("pck", tile=[{"kind": "counter", "talk": "Oak."}])
    assert target(world) == "keeper"
    world.remove("keeper")
    assert target(world) == "tile (1, 1)"


def test_a_counter_stops_bodies_routes_and_throws_but_not_sight():
    world = shop("p.k")
    world.set_terrain((1, 0, 1, 3), "counter")
    world.restore(world.snapshot())
    assert world.terrain_at((1.5, 1.5)) == ("counter", 0)
    assert not world.find_path((0.5, 0.5), (2.5, 0.5)).found
    assert world.raycast((0.5, 0.5), (2.5, 0.5)) == (1, 0.5)
    assert world["keeper"].sees(world.player)
    run(world, 60, move=(1, 0), jump=True)
    assert world.player.pos[0] == pytest.approx(1 - 0.35)
