"""Arrays are written as long as the game reads. The lengths are from the Internal Docs."""

import re

import pytest

import overworld as ow
from overworld.formats.entitydata import read_records, vocabulary
from overworld.formats.entitydata.lengths import READS, shortfalls
from overworld.formats.entitydata.record import parse_record
from overworld.formats.entitydata.writing import convert

from support.entitydata_lines import line, object_line, write_map

ORIGIN = (0, 0, 0)
ARRAYS = "data", "vectors", "dialogues", "battle_ids"
# With every slot at 0: the least data, vectors, dialogues and battle ids.
OBJECTS = {
    "BeetleGrass": (1,),
    "PushRock": (2, 1),
    "PressurePlate": (2, 1),
    "ANDGate": (1,),
    "CameraChange": (7,),
    "Item": (1,),
    "DoorOtherMap": (1, 3),
    "SetPlayerRespawn": (0, 1),
    "DoorSameMap": (1, 8),
    "Beemerang": (0, 1),
    "EventTrigger": (1,),
    "DialogueTrigger": (1,),
    "ANDBlock": (1, 2),
    "SavePoint": (3, 1),
    "JumpSpring": (2, 1),
    "DigSpot": (3,),
    "Switch": (2,),
    "CoiledObject": (2, 1),
    "FixedAnim": (2,),
    "EnemySpawner": (6, 2),
    "Dropplet": (3, 2),
    "PathPlatform": (0, 1, 2),
    "BreakableRock": (1,),
    "RotatingPlatform": (0, 1, 2),
    "Geizer": (0, 1),
    "MusicRange": (3, 2),
    "TempPlatform": (4,),
    "ScrewSwitch": (0, 2),
    "StencilSwitch": (4, 1),
    "RollingRock": (3, 3),
    "TriggerSwitch": (3,),
    "WindPusher": (1, 2),
    "WaterSwitch": (1, 1),
}
INTERACTIONS = {
    "SavePoint": (0, 1),
    "Shop": (0, 0, 1),
    "ShopKeeper": (0, 0, 11),
    "QuestBoard": (3, 3),
    "CaravanBadge": (2,),
}
BEHAVIORS = {"StealthAI": (0, 0, 0, 2)}
# A bare line, the keys of a new entity, and the least lengths.
EVERY_TYPE = {
    **{
        f"object {name}": (
            object_line(name),
            f'type = "{name}"' + ('\nto = "3.toml"' if name == "DoorOtherMap" else ""),
            OBJECTS.get(name, ()),
        )
        for name in vocabulary.OBJECT_TYPES
    },
    **{
        f"interaction {name}": (
            line({4: name}),
            f'type = "npc"\ninteraction = "{name}"',
            INTERACTIONS.get(name, ()),
        )
        for name in vocabulary.INTERACTIONS[1:]
    },
    **{
        f"behavior {name}": (
            line({0: "Enemy", 3: name}),
            f'type = "enemy"\nappearance.sprite = 77\nnear = "{name}"',
            BEHAVIORS.get(name, ()),
        )
        for name in vocabulary.BEHAVIORS
    },
}
SHORT_EXIT = object_line("DoorOtherMap", data=[1, 0, 0, 0, 0], vectors=[(1, 0, 2)] * 3)


def needs(text, name=""):
    return {one.array: one.needed for one in shortfalls(parse_record(text, name))}


def written(folder, text):
    (folder / "0.toml").write_text(text)
    done = convert(folder / "0.toml", folder / "out" / "0.bytes", force=True)
    return read_records(folder / "out" / "0.bytes").records, "\n".join(map(str, done.notes))


def new(folder, keys, name="it"):
    return written(folder, f'[[entity]]\nname = "{name}"\nat = [1, 2]\n{keys}')[0][0]


def as_toml(folder, text):
    convert(write_map(folder, {"it": text}), folder / "0.toml")
    return (folder / "0.toml").read_text()


def edited(text, pattern, replacement):
    text, count = re.subn(pattern, replacement, text, flags=re.MULTILINE)
    assert count == 1
    return text


def test_the_table_spells_names_as_the_game_does():
    assert set(READS["object_type"]) == set(OBJECTS) <= set(vocabulary.OBJECT_TYPES)
    assert set(READS["interaction"]) == set(INTERACTIONS) <= set(vocabulary.INTERACTIONS)
    assert set(READS["behavior"]) == set(BEHAVIORS) <= set(vocabulary.BEHAVIORS)


@pytest.mark.parametrize("case", EVERY_TYPE)
def test_a_bare_line_lacks_what_its_page_lists(case):
    text, _, least = EVERY_TYPE[case]
    assert needs(text) == {array: n for array, n in zip(ARRAYS, least, strict=False) if n}


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        (object_line("DoorOtherMap", data=[1, 0], vectors=[ORIGIN] * 3), {"data": 4, "vectors": 7}),
        (object_line("Item", data=[3]), {"data": 4}),
        (object_line("DigSpot", data=[1, 5]), {}),
        (object_line("JumpSpring", data=[1, 0], vectors=[ORIGIN]), {"data": 3, "vectors": 2}),
        (object_line("CameraChange", data=[0, 1, 0, 0, 0, 0, 0]), {"vectors": 3}),
        (object_line("CameraChange", data=[0, 0, 0, 0, 0, 0, 1]), {"vectors": 6}),
        (object_line("TempPlatform", data=[60, 1, 1, 0]), {"vectors": 1}),
        (object_line("StencilSwitch", data=[0, 2, 0, 0], vectors=[ORIGIN]), {"vectors": 2}),
        (object_line("PathPlatform", dialogues=[(2, 5, 0), ORIGIN]), {"vectors": 3}),
        (object_line("RotatingPlatform", dialogues=[ORIGIN, (1, 0, 0)]), {"vectors": 2}),
        (line({4: "Shop"}, data=[1, 2], dialogues=[ORIGIN]), {"vectors": 2}),
        (line({1: "DoorOtherMap"}), {}),
    ],
)
def test_some_slots_call_for_others(text, lacking):
    assert needs(text) == lacking


@pytest.mark.parametrize("kept", ["", '"data.count" = 0, "vectors.count" = 0'])
@pytest.mark.parametrize("case", EVERY_TYPE)
def test_a_new_entity_has_all_that_the_game_reads(tmp_path, case, kept):
    _, keys, least = EVERY_TYPE[case]
    record = new(tmp_path, f"{keys}\nkept = {{ {kept} }}")
    assert all(getattr(record, a).count >= n for a, n in zip(ARRAYS, least, strict=False))
    assert not list(shortfalls(record))


def test_a_new_exit_has_seven_vectors(tmp_path):
    door = new(tmp_path, 'type = "exit"\nto = "3.toml"\narrive = [4, 5]')
    assert door.data.used == (3, 0, 0, 0, 1)
    assert door.vectors.used == (ORIGIN, (4, 0, -5), (4, 0, -5), *[ORIGIN] * 4)


def test_a_new_quest_board_has_the_usual_camera_unless_told(tmp_path):
    keys = 'type = "npc"\ninteraction = "QuestBoard"\nkept = { "vectors[1].x" = 25 }'
    offset, angles, pace = new(tmp_path, keys).vectors.used
    assert (offset, angles, pace.x) == ((0, 2.25, -8.25), (25, 0, 0), pytest.approx(0.1))


@pytest.mark.parametrize(
    ("keys", "vectors"),
    [
        ('type = "platform"', 1),
        ('type = "platform"\nroute = [[1, 2]]\nleg_time = 2\nrepeat = "once"', 2),
        ('type = "npc"\ninteraction = "SavePoint"', 1),
    ],
)
def test_a_place_that_is_not_given_is_the_entitys_own(tmp_path, keys, vectors):
    assert new(tmp_path, keys).vectors.used == ((1, 0, -2),) * vectors


def test_a_shop_with_no_talk_is_told_of_its_greeting(tmp_path):
    keys = 'name = "it"\nat = [1, 2]\ntype = "npc"\ninteraction = "Shop"'
    (shop,), notes = written(tmp_path, f"[[entity]]\n{keys}")
    assert shop.dialogues.used == (ORIGIN,)
    assert re.search(r"the game decides these for itself: .*\btalk\b", notes)


def test_a_shown_key_item_has_its_slot(tmp_path):
    assert new(tmp_path, 'type = "npc"', name="ShwKEY it").data.count == 1


def test_slots_that_would_lengthen_a_route_are_refused(tmp_path):
    patrol = 'behavior = { type = "SetPath", route = [[1, 2], [3, 2]] }'
    with pytest.raises(ow.OverworldError, match=r"behavior\.route"):
        new(tmp_path, f'type = "npc"\ninteraction = "QuestBoard"\n{patrol}')


def test_an_edit_that_calls_for_more_slots_gets_them_without_leftovers(tmp_path):
    door = object_line("DoorOtherMap", {62: 1, 81: 9}, data=[1], vectors=[(1, 0, 2)] * 3)
    (door,), _ = written(tmp_path, edited(as_toml(tmp_path, door), "^walk_out.*", ""))
    assert (door.data.used, door.vectors.used[3:]) == ((1, 0, 0, 0, 1), (ORIGIN,) * 4)


def test_a_retyped_entity_does_not_keep_its_old_counts(tmp_path):
    text = as_toml(tmp_path, object_line("Switch", data=[0, 0]))
    (spawner,), _ = written(tmp_path, edited(text, '^type = "switch"', 'type = "spawner"'))
    assert (spawner.data.count, spawner.vectors.count) == (6, 2)


def test_a_short_line_comes_back_as_it_was_but_its_copy_is_whole(tmp_path):
    text = as_toml(tmp_path, SHORT_EXIT)
    copy = text[text.index("[[entity]]") :].replace('"it"', '"copy"')
    (door, copy), notes = written(tmp_path, text + copy)
    assert door.text[:196] == tuple(SHORT_EXIT.split("}"))
    assert (copy.vectors.count, notes) == (7, "")


def test_editing_a_line_that_was_short_tells_how_to_mend_it(tmp_path):
    text = edited(as_toml(tmp_path, SHORT_EXIT), "1.toml", "2.toml")
    (door,), notes = written(tmp_path, text)
    assert door.vectors.count == 3
    assert "DoorOtherMap reads 7 slots of vectors, and it has 3" in notes
    assert "kept.short" in notes
    (door,), notes = written(tmp_path, edited(text, r"short = \[.*\]", "short = []"))
    assert (door.vectors.count, notes) == (7, "")


def test_a_converted_level_with_no_list_of_short_arrays_comes_back_with_a_note(tmp_path):
    text = edited(as_toml(tmp_path, SHORT_EXIT), r", short = \[.*\]", "")
    added = '[[entity]]\nname = "new"\ntype = "exit"\nat = [1, 2]\nto = "3.toml"'
    (door, other), notes = written(tmp_path, text + added)
    assert door.text[:196] == tuple(SHORT_EXIT.split("}"))
    assert other.vectors.count == 7
    assert notes.count("short = []") == 1
