"""No life of an entity draws the random numbers that an earlier one drew."""

import pytest

import overworld as ow
from overworld.core import rng

from support import run, visit

RAT = '{ name = "rat", type = "enemy", at = [2.5, 2.5], death = "none" }'


def numbers(name, count):
    """The start of a name's stream, under seed 0."""
    state = rng.stream_for(0, name)
    for _ in range(count):
        state, number = rng.draw(state)
        yield number


def respawn(world):
    world.remove("rat")
    world.spawn("rat", type="enemy", at=(2.5, 2.5))


def revive_the_dead(world):
    world.kill("rat")
    world.revive("rat")


def revive_the_removed(world):
    world.remove("rat")
    world.revive("rat")


def leave_and_return(world):
    visit(world, "cave.toml")
    world.spawn("rat", type="enemy", at=(0.5, 0.5)).random()
    world.restore(world.snapshot())
    visit(world, "town.toml")


def respawn_after_a_trip(world):
    world.remove("rat")
    world.restore(world.snapshot())
    leave_and_return(world)
    world.spawn("rat", type="enemy", at=(2.5, 2.5))


@pytest.mark.parametrize("persistent", ["true", "false"])
@pytest.mark.parametrize(
    "next_life", [respawn, revive_the_dead, revive_the_removed, leave_and_return]
)
def test_each_life_goes_on_where_the_last_stopped(two_maps, next_life, persistent):
    world, drawn = two_maps(RAT.replace("}", f", persistent = {persistent} }}")), []
    for _ in range(5):
        drawn.append(world["rat"].random())
        world.spawn("gnat", type="npc", at=(9, 5)).random()
        next_life(world)
    assert drawn == list(numbers("rat", 5))


def test_a_name_that_is_not_in_use_keeps_its_place_over_saves_and_trips(two_maps):
    world = two_maps(RAT)
    first = world["rat"].random()
    respawn_after_a_trip(world)
    assert [first, world["rat"].random()] == list(numbers("rat", 2))


def test_the_players_stream_goes_with_it(two_maps):
    world, drawn = two_maps(""), []
    for name in ("cave.toml", "town.toml", "town.toml", "cave.toml"):
        drawn.append(world.player.random())
        visit(world, name)
    assert drawn == list(numbers("player", 4))


def test_rats_of_one_name_drop_different_things():
    world, dropped, drops = ow.World(size=(20, 10), player={"at": (18, 8)}), [], list("abcd")
    for _ in range(12):
        world.kill(world.spawn("rat", type="enemy", at=(2, 2), drops=drops))
        run(world, 2)
        dropped.append(world["rat drop"].definition.gives.item)
        world.remove("rat drop")
    assert dropped == [drops[int(number * 4)] for number in numbers("rat", 12)]
    assert len(set(dropped)) > 1
