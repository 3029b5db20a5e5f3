"""An argument of the wrong type gets a clear error, and NumPy's values count as Python's."""

import numpy as np
import pygame
import pytest

import overworld as ow

PAIR = np.array([1.0, 2.0])


def field():
    hen = {"name": "hen", "type": "npc", "at": (5, 6)}
    return ow.World(size=(9, 9), player={"at": (2, 2)}, entities=[hen])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("hen.run(3)", "a plan is a list of orders, not of 3"),
        ("world.restore(None)", "save: None is not a path"),
        ("world.save(3)", "path: 3 is not a path"),
        ("world.change_map(None)", "to: None is not a path"),
        ("world.change_map('a\\0b')", "no file can be named"),
        ("world.revive([])", "Give an entity, or its name"),
        ("world.step(interact=PAIR)", "interact: .* is neither true nor false"),
        ("world.choose(PAIR)", "is not a choice"),
        ("world.spawn(ow.MapObject(at=(1, 1)))", "MapObject is not a registered entity type"),
        ("hen.random('a')", "least: expected a number"),
        ("hen.random_point(None, 1)", "around: expected 2 numbers"),
        ("hen.distance_to(None)", "other: expected 2 numbers"),
        ("world.flags.update(a=True, b='yes')", "b: a flag cannot be 'yes'"),
        ("world.flags.update({'\\ud800': True})", "is not valid Unicode"),
        ("world.inventory.update(3)", "expected a dictionary or a list of pairs"),
        ("world.inventory.update(jam=1, money=2**53 + 1)", "money: .* is too large"),
        ("ow.World(entities=PAIR)", "expected an entity"),
        ("ow.World(entities=0)", "expected an entity"),
        ("ow.load('a.toml', y_up=PAIR)", "y_up: .* is neither true nor false"),
    ],
)
def test_a_wrong_type_is_refused_by_name(call, message):
    world = field()
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match=message):
        eval(call, {"ow": ow, "world": world, "hen": world["hen"], "PAIR": PAIR})
    assert world.state_hash() == before


@pytest.mark.parametrize(
    "number", [np.float16, np.float32, np.float64, np.int64, np.uint8, np.array]
)
def test_numpys_numbers_are_numbers(number):
    def played(number):
        world = field()
        hen = world["hen"]
        hen.facing = number(90)
        assert hen.facing == (0, 1)
        hen.z, world.inventory["corn"] = number(1), number(3)
        world.spawn(type="prop", at=(number(7), number(2)), size=number(2))
        world.set_terrain((number(1), number(7)), height=number(2))
        hen.run([ow.MoveTo(hen.random_point(hen.pos, number(2)), hen.random(1, number(3)))])
        world.advance(number(1), (number(1), number(0)))
        return world.state_hash()

    assert played(number) == played(int)


def test_numpys_booleans_and_arrays_do_for_a_levels_keys():
    world = ow.World(size=np.array([9, 9]), y_up=np.True_, walls=np.array([[4, 0, 1, 9]]))
    assert world.y_up is True
    assert [world.terrain_at((x, 1))[0] for x in (3.5, 4.5)] == ["floor", "wall"]
    world.flags[np.int64(7)] = np.True_
    assert world.holds([np.True_, 7])


def test_calls_that_only_calculate_take_any_number_and_anything_with_a_place():
    class Sprite:
        pos = np.array([8, 10])

    hen = field()["hen"]
    for other in (Sprite(), pygame.Rect(8, 10, 1, 1), pygame.Vector3(8, 10, 7)):
        assert hen.distance_to(other) == 5
    assert 2**40 <= hen.random(2**40, 2**41) < 2**41
