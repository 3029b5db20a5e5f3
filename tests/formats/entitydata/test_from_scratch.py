"""An object that is written from scratch has all that its page in the Internal Docs demands.

The counts are read off each page's "Data Arrays": every slot up to the last that is not called
optional there, even one that the game reads only in some modes.
"""

import pytest

from overworld.checks import check
from overworld.formats.entitydata import read_records, vocabulary
from overworld.formats.entitydata.writing import convert

# The game's type, the native keys, and the least data, vectors and dialogues.
PAGES = [
    ("None", 'type = "prop"', ()),
    ("ANDBlock", 'type = "sliding_block"', (2, 2)),
    ("ANDGate", 'type = "logic_gate", on_when = "5"', (2,)),
    ("BattleMapChange", 'type = "battle_zone", arena = "1"', (1,)),
    ("Beemerang", 'type = "boomerang"', (0, 1)),
    ("BeetleGrass", 'type = "grass"', (1,)),
    ("BreakableRock", 'type = "BreakableRock"', (1,)),
    ("CameraChange", 'type = "camera_zone"', (7, 6)),
    ("CoiledObject", 'type = "snare", holds = "foe"', (2, 1)),
    ("DialogueTrigger", 'type = "trigger", script = "[line 1]"', (1,)),
    ("DigSpot", 'type = "dig_spot", gives = "item:1"', (3,)),
    ("DigSpot", 'type = "dig_spot", on_dig = "5"', (3,)),
    ("DoorOtherMap", 'type = "exit", to = "0.toml"', (4, 7)),
    ("DoorOtherMap", 'type = "exit", to = "0.toml", walk_out = [3, 3]', (4, 7)),
    ("DoorSameMap", 'type = "entrance", room = "0"', (1, 8)),
    ("Dropplet", 'type = "drip"', (5, 2)),
    ("EnemySpawner", 'type = "spawner", enemy = "foe"', (6, 2)),
    ("EventTrigger", 'type = "trigger", script = [{ run = "5" }]', (1,)),
    ("FixedAnim", 'type = "prop", pose = "1"', (2,)),
    ("Geizer", 'type = "geyser"', (3, 1)),
    ("Item", 'type = "item", gives = "item:1"', (1,)),
    ("Item", 'type = "item", gives = { item = "crystal_berry:1", unique = true }', (4,)),
    ("JumpSpring", 'type = "spring"', (3, 2)),
    ("JumpSpring", 'type = "spring", to = [5, 5]', (3, 2)),
    ("MusicRange", 'type = "music_zone", music = "1"', (3, 2)),
    ("PathPlatform", 'type = "platform", route = [[1, 2], [5, 2]], leg_time = 2', (0, 2, 2)),
    ("PressurePlate", 'type = "pressure_plate"', (3, 1)),
    ("PushRock", 'type = "rock"', (2, 2)),
    ("PushRock", 'type = "rock", push = "slide", axis = "x"', (4, 2)),
    ("ResetCamera", 'type = "camera_zone", reset = true', ()),
    ("RollingRock", 'type = "rolling_rock"', (3, 3)),
    ("RotatingPlatform", 'type = "platform", route = [{ yaw = 0 }], leg_time = 2', (0, 1, 2)),
    ("SavePoint", 'type = "save_point"', (3, 1)),
    ("ScrewSwitch", 'type = "crank"', (0, 2)),
    ("SetPlayerRespawn", 'type = "checkpoint"', (0, 1)),
    ("StencilSwitch", 'type = "ice_switch"', (4, 2)),
    ("Switch", 'type = "switch"', (2,)),
    ("Switch", 'type = "switch", mode = "toggle"', (2,)),
    ("TempPlatform", 'type = "unstable_platform"', (4, 1)),
    ("TriggerSwitch", 'type = "switch_zone"', (3,)),
    ("WaterSwitch", 'type = "water_switch"', (5, 1)),
    ("WindPusher", 'type = "wind", to = [9, 2]', (1, 2)),
]
WITHOUT_A_PAGE = {"MusicChange", "DigWall", "ItemSpawner"}
NEED_A_BOX = {"BeetleGrass", "BreakableRock", "CoiledObject", "JumpSpring", "PushRock", "Switch"}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scratch")
    rows = [
        f"{{ at = [1, 2], {keys}{'' if kind == 'Item' else ', appearance.sprite = 1'} }},"
        for kind, keys, _ in PAGES
    ]
    foe = '{ name = "foe", type = "enemy", at = [9, 9] }'
    (folder / "0.toml").write_text("\n".join(["entity = [", *rows, foe, "]"]))
    convert(folder / "0.toml", folder / "0.bytes")
    return read_records(folder / "0.bytes")


def test_every_page_is_listed():
    assert {kind for kind, _, _ in PAGES} | WITHOUT_A_PAGE == set(vocabulary.OBJECT_TYPES)


@pytest.mark.parametrize("index", range(len(PAGES)), ids=[kind for kind, _, _ in PAGES])
def test_it_has_the_slots_and_the_box(written, index):
    (kind, _, least), record = PAGES[index], written.records[index]
    counts = record.data.count, record.vectors.count, record.dialogues.count
    assert record.object_type == kind
    assert all(count >= needed for count, needed in zip(counts, least, strict=False))
    assert record.has_box or kind not in NEED_A_BOX
    assert kind != "PushRock" or not record.box_is_trigger
    assert kind != "WindPusher" or not record.has_box


def test_check_finds_nothing_in_them(written):
    assert check([written.path]).findings == []


@pytest.mark.parametrize(
    "keys", ['"wind"\nto = [9, 2]', '"platform"\nroute = [[9, 2]]\nleg_time = 1']
)
def test_a_bare_point_is_level_with_the_object(tmp_path, keys):
    (tmp_path / "0.toml").write_text(f"[[entity]]\nat = [9, 2]\nz = 5\ntype = {keys}")
    convert(tmp_path / "0.toml", tmp_path / "0.bytes")
    assert read_records(tmp_path / "0.bytes").records[0].vectors.used[0] == (9, 5, -2)
