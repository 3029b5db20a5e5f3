"""Maps that are built in code, and scripts that outlive a change of map."""

import pygame
import pytest

import overworld as ow

from support import run, visit
from support.towns import assert_restores, exit_to, npc, seconds, street


def town():
    return ow.World(name="town", size=(8, 8), entities=[exit_to("cellar", (1.5, 1.5), None)])


def add_cellar(world, rat_at=(4.5, 4.5)):
    rat = npc("rat", pygame.Vector2(rat_at), behavior="wander", props={"home": (1, 2)})
    entities = [rat, exit_to("town", (6.5, 1.5), "to_cellar")]
    world.add_map("cellar", size=(8, 6), walls=[pygame.Rect(0, 0, 1, 6)], entities=entities)
    return world


@pytest.mark.filterwarnings("error")
def test_exits_lead_to_an_added_map_and_back():
    world, names = add_cellar(town()), []
    for way in ("to_cellar", "to_town"):
        world.touch(way)
        world.step()
        names.append(world.map_name)
    assert (names, world.player.pos) == (["cellar", "town"], (1.5, 1.5))


def test_a_save_holds_an_added_map():
    world, fresh = add_cellar(town()), town()
    visit(world, "cellar")
    seconds(world, 2)
    assert_restores(world, fresh)
    assert (fresh.terrain_at((0.5, 3))[0], fresh["rat"].props) == ("wall", {"home": (1, 2)})


def test_adding_it_again_before_restoring_is_an_edit():
    world, edited = add_cellar(town()), add_cellar(town(), rat_at=(2.5, 2.5))
    visit(world, "cellar")
    edited.restore(world.snapshot())
    assert edited["rat"].pos == (2.5, 2.5)


def test_a_restore_takes_back_a_map_that_was_added_later_in_play():
    world = town()
    world.step()
    before, known = world.snapshot(), world.state_hash()
    add_cellar(world).restore(before)
    assert world.state_hash() == known
    with pytest.raises(ow.OverworldError, match="no such file"):
        world.change_map("cellar")


def test_an_added_map_is_in_the_worlds_units():
    world = ow.World(size=(64, 64), tile_size=32)
    world.add_map("cellar", size=(128, 96), entities=[npc("rat", (48, 48))])
    visit(world, "cellar")
    assert (world.size, world["rat"].pos, world["rat"].speed) == ((128, 96), (48, 48), 96)


@pytest.mark.parametrize(
    ("name", "keys", "cause"),
    [("town", {}, "another map"), ("attic", {"sise": 3}, "attic: sise: unknown key"),
     ("cellar", {"size": (3, 3)}, "while the player is on it"),
     ("attic", {"entities": [npc("a", (1, 1), props={"f": len})]}, "cannot be saved")],
)  # fmt: skip
def test_a_refused_map_changes_nothing(name, keys, cause):
    world = add_cellar(town())
    visit(world, "cellar")
    before = world.snapshot()
    with pytest.raises(ow.OverworldError, match=cause):
        world.add_map(name, **keys)
    assert world.snapshot() == before


@pytest.mark.parametrize("lasts", [True, False])
def test_a_script_may_run_on_across_maps(lasts):
    tour = [{"keep_running": lasts}, {"go": "shop"}, {"wait": 0.5}, {"run": "bell"}]
    scripts = {"tour": tour, "bell": ["Ding.", {"set": "rung"}]}
    world = street(scripts=scripts)
    world.run_script("tour")
    run(world, 10)
    assert_restores(world, street(scripts=scripts), frames=40)
    assert (world.map_name, world.dialogue is not None) == ("shop", lasts)
    visit(world, "lane")
    world.step(interact=True)
    assert world.flags["rung"] is lasts
