"""The interactions of entity data, played."""

import pytest

import overworld as ow
from overworld.formats.entitydata import read, vocabulary

from support import of_kind, run
from support.conversations import PRESS, converse, press
from support.entitydata_lines import line, write_map

BLANK = (0, 0, 0)


def npc(interaction, x=1.2, fields=(), **arrays):
    return line({4: interaction, 6: x, 13: 2, **dict(fields)}, **arrays)


def loaded(folder, **lines):
    world = ow.load(write_map(folder, lines))
    run(world, 5)
    world.player.pos = (0, 0)
    return world


@pytest.mark.parametrize("interaction", vocabulary.INTERACTIONS)
def test_each_loads_without_a_note_and_answers_the_key(tmp_path, interaction):
    world = loaded(tmp_path, it=npc(interaction, fields={37: 3}, dialogues=[(-1, 4, 0)]))
    assert not read(tmp_path / "0.bytes").notes
    assert bool(of_kind(press(world), "interacted")) is (interaction != "None")


def test_the_nearest_in_range_wins_whichever_way_the_player_faces(tmp_path):
    hello = {"dialogues": [(-1, 4, 0)]}
    world = loaded(
        tmp_path,
        far=npc("Talk", 1.9, **hello),
        near=npc("Check", -1.5, **hello),
        shy=npc("Talk", 0, {8: 1.2, 13: 0.5}, **hello),
    )
    world.player.facing = "right"
    assert world.interact_target.name == "near"
    assert "near is nearer" in world.explain("far")
    assert "out of range" in world.explain("shy")


def settings(**slots):
    return [slots.get(f"g{index}", BLANK) for index in range(11)]


def test_a_shop_stocks_its_shelves_from_its_slots(tmp_path):
    dialogues = settings(g0=(0, 20, 0), g2=(0, 15, 0), g6=(0, 21, 0), g8=(30, 0, 0))
    shop = npc("Shop", data=[2, 3], vectors=[(9, 0, 1), (20, 1, 0)], dialogues=dialogues)
    world = loaded(tmp_path, it=shop)
    assert (world["it shelf 1"].pos, world["it shelf 2"].z) == ((9, -1), 1)
    press(world)
    assert world.dialogue.text == "[line 20]"
    converse(world, PRESS, "Leave")
    world.inventory["money"], world.player.pos = 20, (6.2, -1)
    run(world, 5)
    press(world)
    assert world.dialogue.text == "[line 21]"
    converse(world, "Yes")
    assert dict(world.inventory) == {"item:2": 1, "money": 5}


def test_a_medal_shop_may_cost_crystal_berries(tmp_path):
    dialogues = settings(g1=(0, 1, 0), g9=(2, 0, 0), g10=(1, 0, 0))
    world = loaded(tmp_path, it=npc("Shop", data=[0], vectors=[(9, 0, 0)], dialogues=dialogues))
    assert world["it shelf 1"].definition.use_range == 1.5625
    world.inventory["crystal_berries"] = 10
    converse(world, PRESS, PRESS, 0)
    assert (dict(world.inventory), "it shelf 1" in world) == ({"medal_shop:2:0": 1}, False)


def test_the_caravans_keeper_offers_its_prize(tmp_path):
    world = loaded(tmp_path, keeper=npc("None", 9), it=npc("CaravanBadge", data=[0, 33]))
    world.inventory["money"] = 10
    press(world)
    assert (world.dialogue.speaker, world.dialogue.text) == ("keeper", "[line 33]")
    converse(world, "Yes")
    assert dict(world.inventory) == {"prize_medal": 1}


def test_storage_explains_itself_once_and_takes_only_plain_items(tmp_path):
    world = loaded(tmp_path, it=npc("StorageAnt"))
    world.inventory.update({"item:2": 1, "key_item:2": 1})
    events = converse(world, PRESS, PRESS, "Store")
    assert world.dialogue.choices == ("item:2 (1)", "Leave")
    events += converse(world, 0, "Leave", "Leave", PRESS)
    greetings = [e.text for e in of_kind(events, "said") if not e.choices]
    assert (greetings, list(world.flags)) == (
        ["[common line 97]", "[common line 1]"],
        ["180", "349"],
    )


def test_a_quest_board_waits_for_its_flag(tmp_path):
    clerk = npc("Talk", 9, dialogues=[(-1, 4, 0)])
    world = loaded(tmp_path, clerk=clerk, it=npc("QuestBoard", data=[0, 8, 64]))
    press(world)
    assert (world.dialogue.speaker, world.dialogue.text) == ("clerk", "[line 4]")
    world.flags["64"] = True
    converse(world, PRESS, PRESS, 0)
    assert (world.dialogue.text, world.flags["quest:[quest]"]) == ("[line 8]", True)


@pytest.mark.parametrize("flag", [-1, 40])
def test_a_locked_door_runs_event_59_and_stays_open(tmp_path, flag):
    (tmp_path / "1.bytes").write_text(line() + "\n")
    world = loaded(tmp_path, it=npc("LockedDoor", fields={194: flag}))
    (tmp_path / "names" / "1names.bytes").write_text("other\n")
    world.inventory["key"] = 1
    assert [event.script for event in of_kind(press(world), "script_started")] == ["59"]
    assert (world.inventory["key"], world.flags["40"]) == (0, flag == 40)
    for name in ("1.bytes", "0.bytes"):
        world.change_map(name)
        world.step()
    assert "it" not in world
