"""Sound that goes round walls."""

import pytest

from support.mind_scenes import field, near_post
from support.towns import seconds

AWAY = (38.5, 1.5)
WALL = [((12, 7, 1, 7), "wall")]
"""A noise 4 tiles east of the guard has 4 diagonal steps and 4 straight ones to go: 9.7 tiles."""
SEALED = [((12, 0, 1, 10), "wall"), ((12, 11, 1, 10), "wall")]


def hears(hearing, ground=WALL, sound="around_walls", **scene):
    world, guard = field(AWAY, {"hearing": hearing}, ground=ground, sound=sound, **scene)
    world.noise(near_post(4))
    world.step()
    return guard.alert == "caution"


def test_a_noise_carries_by_the_way_through_the_air():
    assert hears(5, sound="through_walls")
    assert not hears(9.5)
    assert hears(11)


def test_in_the_open_it_carries_as_far_as_ever():
    assert hears(4, ground=[])
    assert not hears(3.9, ground=[])


def test_it_crosses_water_and_fences():
    assert hears(4, ground=[((12, 0, 1, 21), "barrier"), ((13, 0, 1, 21), "water")])


def test_none_gets_out_of_a_sealed_room():
    assert not hears(1000, ground=[((12, 0, 1, 21), "wall")])


@pytest.mark.parametrize("size", [1, (0.1, 1)])
def test_a_shut_door_damps_it(size):
    door = {"type": "door", "at": near_post(2), "size": size}
    assert hears(4, SEALED, others=[{**door, "open_when": True}])
    assert not hears(8.9, SEALED, others=[door])
    assert hears(9, SEALED, others=[door])
    assert hears(5, SEALED, others=[{**door, "muffles": 1}])


def test_the_guard_goes_to_where_it_came_from():
    world, guard = field(AWAY, {"hearing": 12, "forget": 9}, ground=WALL, sound="around_walls")
    world.noise(near_post(4))
    seconds(world, 8)
    assert guard.distance_to(near_post(4)) < 1


@pytest.mark.parametrize(
    ("sound", "alert"), [("through_walls", "search"), ("around_walls", "idle")]
)
def test_a_call_goes_the_same_way(sound, alert):
    friend = {"name": "friend", "type": "enemy", "at": near_post(4), "mind": {}}
    mind = {"smell": 3, "call_range": 6}
    world, _ = field(near_post(-2), mind, ground=WALL, others=[friend], sound=sound)
    seconds(world, 0.1)
    assert world["friend"].alert == alert


def test_explain_gives_the_way_round():
    door = {"type": "door", "at": near_post(2)}
    world, _ = field(AWAY, {"hearing": 6}, ground=SEALED, others=[door], sound="around_walls")
    world.noise(near_post(4))
    world.step()
    assert "4 away, which is 9 round walls and through doors, and carries 6" in world.explain(
        "guard"
    )
