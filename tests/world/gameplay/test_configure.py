"""Changing an entity's options in play."""

import pytest

import overworld as ow

from support import of_kind
from support.mind_scenes import near_post
from support.towns import assert_restores, commuter, seconds, street

GUARD = {"name": "guard", "type": "enemy", "at": near_post(0), "facing": "right"}


def yard(*others, **guard):
    entities = [GUARD | {"mind": {"sight": 4, "hearing": 3}, **guard}, *others]
    world = ow.World(name="yard", size=(40, 21), player={"at": near_post(9)}, entities=entities)
    world.add_map("cave", size=(5, 5))
    return world


def test_options_are_merged_checked_and_saved():
    world = yard()
    guard = world["guard"]
    guard.configure(speed=6, mind={"sight": 12})
    assert (guard.speed, guard.definition.mind.sight, guard.definition.mind.hearing) == (6, 12, 3)
    seconds(world, 0.5)
    assert guard.velocity[0] == pytest.approx(6)
    assert_restores(world, yard())


def test_a_walk_under_way_takes_the_new_speed():
    world = yard(behavior={"type": "patrol", "route": [(1.5, 10.5), near_post(0)]})
    seconds(world, 0.5)
    world["guard"].configure(speed=1)
    seconds(world, 0.1)
    assert world["guard"].velocity[0] == pytest.approx(-1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sped": 6}, "Did you mean 'speed'"),
        ({"speed": 1, "mind": {"sight": -1}}, "sight"),
        ({"at": (1, 1)}, "pos"),
        ({"type": "npc"}, "Spawn another"),
        ({"on_touch": "nothing"}, "no script"),
        ({"radius": 15}, "no room|radius"),
    ],
)
def test_a_wrong_option_changes_nothing(options, message):
    world = yard()
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match=message):
        world["guard"].configure(**options)
    assert (world.state_hash(), world["guard"].speed) == (before, 3)


def test_a_charmed_guard_turns_on_its_friends():
    world = yard(GUARD | {"name": "friend", "at": near_post(3, 1)}, mind={"smell": 12})
    seconds(world, 0.2)
    assert world["guard"].target is world.player
    world["guard"].configure(team="player")
    assert (world["guard"].team, world["guard"].target) == ("player", None)
    assert {it.target for it in of_kind(seconds(world, 4), "attacked")} == {"friend"}


def test_a_disguise_is_a_change_of_the_players_team():
    world = yard(mind={"sight": 12})
    seconds(world, 0.2)
    world.player.configure(team="enemies")
    seconds(world, 2)
    assert world["guard"].alert == "idle"
    assert_restores(world, yard(mind={"sight": 12}))
    world.player.configure(team="player")
    seconds(world, 0.1)
    assert world["guard"].alert == "found"


def test_a_behavior_or_a_mind_can_be_swapped_added_and_taken_away():
    world = yard(behavior={"type": "stand", "asleep": True}, mind=False)
    guard = world["guard"]
    world.step()
    guard.configure(behavior="chase")
    seconds(world, 0.5)
    assert (guard.moving, guard.states) == (True, frozenset())
    guard.configure(behavior="stand", mind={"smell": 20})
    seconds(world, 0.5)
    assert guard.alert == "found"
    guard.configure(mind=False)
    seconds(world, 0.5)
    assert (guard.alert, guard.moving) == ("idle", False)


def test_an_object_changes_its_shape_and_its_wiring():
    def scene():
        return yard({"name": "door", "type": "door", "at": (5.5, 5.5)})

    world = scene()
    world["door"].configure(size=(1, 9), open_when="open")
    assert world.raycast((2, 8), (8, 8)) == pytest.approx((5, 8))
    assert world.find_path((4.5, 5.5), (6.5, 5.5)).length > 9
    assert_restores(world, scene())
    world.flags["open"] = True
    world.step()
    assert world.find_path((4.5, 5.5), (6.5, 5.5)).length == 2


def test_changes_outlast_a_change_of_map_and_a_death():
    world = yard(death="ko")
    world["guard"].configure(speed=7, solid=False)
    world.player.configure(speed=9, health=4)
    world.change_map("cave")
    world.step()
    assert_restores(world, later := yard(death="ko"))
    later.change_map("yard")
    later.step()
    assert (later["guard"].speed, later["guard"].solid, later.player.health) == (7, False, 4)
    later.step(move=(1, 0))
    assert later.player.velocity[0] == pytest.approx(9)
    later.kill("guard")
    assert later.revive("guard").speed == 7


def test_restoring_an_earlier_save_undoes_it():
    world = yard()
    save = world.snapshot()
    world["guard"].configure(speed=7)
    world.player.configure(speed=9)
    world.restore(save)
    assert (world["guard"].speed, world.player.speed) == (3, 5)


def test_a_traveller_takes_a_new_schedule_and_her_options_along():
    world = street(commuter())
    world["abby"].configure(speed=6, schedule=[{"from": "06:00", "map": "lane", "go": (5.5, 1.5)}])
    seconds(world, 4)
    assert_restores(world, street(commuter()))
    assert world.where("abby") == ("lane", (5.5, 1.5))


def test_a_steps_options_are_in_its_files_units(tmp_path):
    (tmp_path / "a.toml").write_text("""size = [9, 9]
scripts.rage = { configure = { speed = 6, mind = { sight = 2 } }, who = "guard" }
entity = [{ name = "guard", type = "enemy", at = [1, 1], mind = { hearing = 3 } }]""")
    world = ow.load(tmp_path / "a.toml", tile_size=16)
    world.run_script("rage")
    mind = world["guard"].definition.mind
    assert (world["guard"].speed, mind.sight, mind.hearing) == (96, 32, 48)


def test_a_slip_in_a_steps_key_is_found_as_the_level_loads():
    with pytest.raises(ow.OverworldError, match="Did you mean 'speed'"):
        ow.World(scripts={"rage": {"configure": {"sped": 6}}})
