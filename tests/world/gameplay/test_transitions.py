"""Maps joined by exits, and what lasts on each."""

import pytest

import overworld as ow

from support import of_kind, run, run_until

TOWN = """
size = [8, 4]
player = { at = [4.5, 0.5] }
entity = [
  { name = "gate", type = "exit", at = [6.5, 0.5], to = "under/cave.toml", arrive = "mouth" },
  { name = "rat", type = "enemy", at = [1.5, 2.5] },
  { name = "fly", type = "enemy", at = [2.5, 2.5], persistent = false },
  { name = "cat", type = "npc", at = [3.5, 2.5] },
]
"""
CAVE = """
tile_size = 16
size = [96, 32]
entity = [{ name = "mouth", type = "exit", at = [40, 8], to = "../town.toml", arrive = "gate" }]
"""


@pytest.fixture
def town(tmp_path):
    (tmp_path / "under").mkdir()
    (tmp_path / "under" / "cave.toml").write_text(CAVE)
    (tmp_path / "town.toml").write_text(TOWN)
    return tmp_path / "town.toml"


def cross(world):
    """Step back, and walk right until the map changes."""
    start = world.map_name
    run(world, 15, move=(-1, 0))
    return run_until(world, lambda: world.map_name != start, 120, move=(1, 0))


def test_an_exit_leads_to_a_map_in_other_units(town):
    world = ow.load(town)
    player, rat = world.player, world["rat"]
    (event,) = of_kind(cross(world), "map_changed")
    assert (event.old, event.new) == ("town.toml", "under/cave.toml")
    assert (player.pos, player.direction, rat.exists) == ((2.5, 0.5), "right", False)
    assert [entity.name for entity in world.entities] == ["mouth"]


def test_arriving_on_an_exit_does_not_take_it(town):
    world, fresh = ow.load(town), ow.load(town)
    cross(world)
    fresh.restore(world.snapshot())
    for each in (world, fresh):
        assert run(each, 600) == []
        assert len(of_kind(cross(each), "map_changed")) == 1
    assert fresh.state_hash() == world.state_hash()


@pytest.mark.parametrize("restored", [False, True])
def test_changes_last(town, restored):
    world = ow.load(town)
    world.remove("rat")
    world.remove("fly")
    world.spawn("pup", type="npc", at=(5.5, 2.5), speed=7)
    world["cat"].memory["fed"], world["cat"].on = 2, True
    world.set_terrain((7.5, 3.5), "water")
    cross(world)
    if restored:
        saved, world = world.snapshot(), ow.load(town)
        world.restore(saved)
    cross(world)
    assert [entity.name for entity in world.entities] == ["gate", "fly", "cat", "pup"]
    assert (world["cat"].memory, world["cat"].on, world["pup"].speed) == ({"fed": 2}, True, 7)
    assert world.terrain_at((7.5, 3.5))[0] == "water"


def test_a_change_of_map_asked_for_before_a_save_still_happens(town):
    world, fresh = ow.load(town), ow.load(town)
    world.change_map("under/cave.toml", (80, 16))
    fresh.restore(world.snapshot())
    fresh.step()
    assert (fresh.map_name, fresh.player.pos) == ("under/cave.toml", (5, 1))


@pytest.mark.parametrize(
    ("cave", "cause"), [("size = [", "not valid TOML"), (CAVE.replace("mouth", "moth"), "'moth'")]
)
def test_a_broken_neighbor_leaves_the_player_where_it_was(town, cave, cause):
    (town.parent / "under" / "cave.toml").write_text(cave)
    world = ow.load(town)
    with pytest.raises(ow.OverworldError, match=f"cave.toml.*{cause}"):
        cross(world)
    run(world, 5)
    assert (world.map_name, world["rat"].exists) == ("town.toml", True)
