"""A save in format 1, which every later version must open whole. Never renew it or its level."""

import pytest

import overworld as ow

from support import SAMPLES, of_kind, run, run_until


@pytest.fixture
def world():
    """Saved in mid-sentence and mid-jump, with a spawned hen, an edited wall and a cellar seen."""
    world = ow.load(SAMPLES / "saved" / "yard.toml")
    world.restore(SAMPLES / "saved" / "format1.save")
    return world


def test_it_opens_whole(world):
    assert (list(world.flags), dict(world.inventory)) == (["met"], {"money": 3, "key": 1})
    assert [entity.name for entity in world.entities] == ["host", "guard", "gate", "stairs", "hen"]
    assert (world["hen"].props, world.terrain_at((6.5, 1.5))[0]) == ({"eggs": 2}, "wall")
    assert (world.dialogue.text, world.dialogue.choices) == ("Open up?", ("Yes", "No"))
    assert (world["guard"].alert, world["gate"].on) == ("caution", False)
    assert world.player.z > 0


def test_its_script_and_its_plans_go_on(world):
    world.choose("Yes")
    run_until(world, lambda: world["guard"].distance_to((9.5, 1.5)) < 0.6, 240)
    assert (world["gate"].on, world.player.z) == (True, 0)


def test_the_other_map_is_as_it_was_left(world):
    world.change_map("cellar.toml")
    assert of_kind(run(world, 1), "map_changed")
    assert (world["lever"].on, "key" in world) == (True, False)
