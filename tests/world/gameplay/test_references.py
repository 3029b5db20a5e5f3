"""What a game holds on to goes on acting: memory, props, flags and the inventory."""

import pytest

import overworld as ow
from overworld.characters.npc import Npc

from support import of_kind, run, visit

pytestmark = pytest.mark.filterwarnings("error")

CAT = '{ name = "cat", type = "npc", at = [2.5, 2.5], props = { fur = "gray" } }'
SAVED = {
    "world.memory": lambda world: world.memory,
    "the player's memory": lambda world: world.player.memory,
    "an entity's memory": lambda world: world["cat"].memory,
    "a spawned one's memory": lambda world: world["pup"].memory,
    "a spawned one's props": lambda world: world["pup"].props,
}
HELD = SAVED | {
    "the level's props": lambda world: world["cat"].props,
    "the player's props": lambda world: world.player.props,
}


@pytest.fixture
def world(two_maps):
    world = two_maps(CAT)
    world.spawn("pup", type="npc", at=(5.5, 2.5))
    return world


@pytest.mark.parametrize("held", HELD.values(), ids=HELD)
@pytest.mark.parametrize(
    "story",
    [
        "save restore",
        "cave town",
        "town",
        "save cave restore",
        "cave save town restore town",
        "cave save restore restore town",
    ],
)
def test_a_held_dictionary_is_still_the_one_in_use(world, held, story):
    table = held(world)
    for step in story.split():
        if step == "save":
            saved = world.snapshot()
        elif step == "restore":
            world.restore(saved)
        else:
            visit(world, f"{step}.toml")
    assert held(world) is table


@pytest.mark.parametrize("held", SAVED.values(), ids=SAVED)
def test_it_shows_what_was_saved_unless_the_save_is_refused(world, held):
    table = held(world)
    table["hp"] = 3
    saved = world.snapshot()
    table.update(hp=1, poisoned=True)
    with pytest.raises(ow.OverworldError):
        world.restore(saved[:-9])
    assert table == {"hp": 1, "poisoned": True}
    world.restore(saved)
    assert table == {"hp": 3}


@pytest.mark.parametrize("held", SAVED.values(), ids=SAVED)
def test_a_write_from_another_map_is_saved(world, two_maps, held):
    table, fresh = held(world), two_maps(CAT)
    visit(world, "cave.toml")
    table["hp"] = 3
    fresh.restore(world.snapshot())
    assert fresh.state_hash() == world.state_hash()
    visit(fresh, "town.toml")
    assert held(fresh) == {"hp": 3}


def test_a_namesakes_memory_is_not_taken_over(world):
    saved = world.snapshot()
    world.remove("pup")
    other = world.spawn("pup", type="npc", at=(5.5, 2.5)).memory
    world.restore(saved)
    assert world["pup"].memory is not other


@pytest.mark.parametrize(
    ("name", "value", "blank", "event"),
    [("flags", True, False, "flag_changed"), ("inventory", 3, 0, "item_changed")],
)
def test_every_method_of_a_mapping_acts(world, name, value, blank, event):
    held = getattr(world, name)
    world.restore(world.snapshot())
    visit(world, "cave.toml")
    assert (held.setdefault("a", value), held.setdefault("a", blank)) == (value, value)
    assert (held.setdefault("b"), held.get("b"), held.get("b", "none")) == (blank, blank, "none")
    held.update({"b": value, 7: value}, c=value, d=value)
    assert dict(getattr(world, name)) == dict.fromkeys("7abcd", value)
    assert (held.pop(7), held.pop(7), held.pop(7, "none")) == (value, blank, "none")
    assert (held.get("a", "none"), held.popitem()) == (value, ("a", value))
    del held["b"]
    assert held == {"c": value, "d": value}
    held.clear()
    assert (len(held), len(of_kind(world.step(), event))) == (0, 10)


@ow.register("test_ticklish")
class Ticklish(Npc):
    def touched(self, me, world, other):
        me.memory.setdefault("felt", []).append(other.name)

    def left(self, me, world, other):
        me.memory["felt"].append(f"no {other.name}")


@pytest.mark.parametrize("by", ["player", "cat"])
def test_a_character_is_told_who_touched_it(world, by):
    imp = world.spawn("imp", type="test_ticklish", at=(9.5, 2.5))
    world.touch(imp, by=by)
    assert imp.memory["felt"] == [by, f"no {by}"]


@pytest.mark.parametrize(
    ("pair", "fights"),
    [("ogre player", True), ("player ogre", True), ("ogre cat", False), ("cat ogre", False)],
)
def test_only_a_touch_between_an_enemy_and_the_player_is_a_battle(world, pair, fights):
    world.spawn("ogre", type="enemy", at=(9.5, 2.5), battle=["ogre"])
    run(world, 30)
    world.touch(*pair.split())
    assert (world.battle is not None) == fights


def test_an_object_feels_a_character_whichever_is_named_first(world):
    world.spawn("coin", type="item", at=(9.5, 2.5), gives="money")
    world.touch("player", by="coin")
    assert world.inventory["money"] == 1
