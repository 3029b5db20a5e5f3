"""Editing converted entity data. Field positions are those of the game's own table."""

import tomllib

import jsonschema
import pytest

import overworld as ow
from overworld.describe.json_schema import json_schema
from overworld.formats.entitydata import read_records, vocabulary
from overworld.formats.entitydata.writing import convert

from support import real_file
from support.entitydata_lines import line, object_line, write_map


class Workshop:
    """A map as TOML, in blocks: the top, and then each entity's."""

    def __init__(self, folder, source):
        self.folder, self.original = folder, {r.name: r for r in read_records(source).records}
        convert(source, folder / "map.toml")
        self.blocks = (folder / "map.toml").read_text().split("[[entity]]\n")

    def index(self, name):
        return next(i for i, b in enumerate(self.blocks) if b.startswith(f'name = "{name}"'))

    def edit(self, name, old, new):
        """With nothing `old`, the new text is added."""
        block = self.blocks[index := self.index(name) if name else 0]
        assert old in block
        self.blocks[index] = block.replace(old, new, 1) if old else f"{new}\n{block}"

    def write(self):
        (self.folder / "map.toml").write_text("\n[[entity]]\n".join(self.blocks))
        done = convert(self.folder / "map.toml", self.folder / "out" / "0.bytes", force=True)
        self.notes = "\n".join(map(str, done.notes))
        self.list = read_records(self.folder / "out" / "0.bytes").records
        self.records = {record.name: record for record in self.list}

    def changes(self):
        self.write()
        return {
            (name, position): new
            for name in self.original.keys() & self.records.keys()
            for position, (old, new) in enumerate(
                zip(self.original[name].text, self.records[name].text, strict=False)
            )
            if old != new
        }


@pytest.fixture
def village(tmp_path):
    return Workshop(tmp_path, real_file("entitydata/clean/0.bytes"))


@pytest.fixture
def samples(tmp_path):
    return Workshop(tmp_path, real_file("entitydata/clean/1.bytes"))


@pytest.mark.parametrize(
    ("name", "old", "new", "fields"),
    [
        ("Elder", "at = [-3.5, -2]", "at = [-3.5, 7.25]", {8: "-7.25"}),
        ("Elder", "speed = 2.5", "speed = 4", {15: "4"}),
        ("Elder", "near_range = 1.85", "near_range = 3", {13: "3"}),
        ("Elder", "near_range = 1.85", "near_range = 1.35", {13: "1"}),
        ("Elder", '"FaceAhead"', '"faceup"', {2: "FaceUp"}),
        ("Elder", '"left"', '"right"', {10: "True"}),
        ("Elder", "[line 1]", "[line 41]", {107: "41"}),
        ("Elder", 'when = "11", say', 'when = "15", say', {109: "15"}),
        ("Elder", '"talk"', '"check"', {4: "Check"}),
        ("Elder", "", "radius = 0.75", {12: "0.75"}),
        ("Visitor", '["10", ', '["33", ', {39: "33"}),
        ("Kid", "within = 2", "within = 3", {20: "9"}),
        ("Kid", '"50f", 2.5', '"50f", 4', {16: "240"}),
        ("Patrol", "[10.5, 2]", "[11, 2]", {75: "11"}),
        ("Patrol", "", "z = 3", {7: "3"}),
        ("Patrol", "[6, -2.5]]", "[6, -2.5], [1, 0]]", {71: "5", 84: "1"}),
        ("Seedling", "speed = 2\n", "speed = 3\n", {15: "3"}),
        ("Seedling", "speed = 3.5", "speed = 5", {18: "2.5"}),
        ("Seedling", "speed = 3.5", "speed = 3.5, within = 10", {19: "10"}),
        ("Seedling", '["9", "9"]', '["9", 12]', {168: "12"}),
        ("Seedling", '"spin_smoke"', '"sink"', {5: "Sink"}),
        ("Seedling", 'not = "regional:0"', 'not = "regional:4"', {190: "4"}),
        ("Guard", "[-12, -8]", "[-11, -8]", {75: "-11"}),
        ("Guard", '"20"', '"21"', {167: "21"}),
        ("Leaf", "item:0", "item:8", {9: "8"}),
        ("PlateB", '["object",', '["player", "object",', {61: "1"}),
        ("BothPlates", '{ on = "PlateB" }', '{ not = { on = "Rock" } }', {63: "-11"}),
        ("ToMap1", "1.toml", "14.bytes", {61: "14"}),
    ],
)
def test_an_edit_changes_only_its_own_field(village, name, old, new, fields):
    village.edit(name, old, new)
    assert village.changes() == {(name, position): text for position, text in fields.items()}


@pytest.mark.parametrize(
    ("name", "old", "new", "fields"),
    [
        ("SampleSwitch", 'mirror = "22"', 'mirror = "40"', {194: "40"}),
        ("SampleEnemySpawner", "", "delay = 2", {65: "120"}),
        ("SampleEventTrigger", '"31"', '"32"', {61: "32"}),
        ("SampleCoiledObject", '"SampleItem"', '"SampleDigSpot"', {61: "16"}),
        ("SampleRollingRock", '"SampleSwitch"', '"SamplePressurePlate"', {64: "3"}),
        ("SamplePathPlatform", '"200f"', '"100f"', {104: "10"}),
        ("SampleMusicChange", "", 'pose = "3"', {1: "FixedAnim", 60: "2", 61: "1", 62: "3"}),
    ],
)
def test_an_objects_option_goes_to_its_slot(samples, name, old, new, fields):
    samples.edit(name, old, new)
    assert samples.changes() == {(name, position): text for position, text in fields.items()}


def test_a_key_that_the_game_works_out_gets_a_note(village):
    village.edit("Seedling", "speed = 2\n", "speed = 4\n")
    village.write()
    assert "near.speed: the game works this out from speed, which gives 7." in village.notes


def test_an_edit_overrules_kept_fields_only_where_they_are_in_its_way(tmp_path):
    plate = object_line("PressurePlate", {15: "5.00", 66: 44}, data=[7, 9, -1])
    shop = Workshop(tmp_path, write_map(tmp_path, {"plate": plate}))
    shop.edit("plate", '["object"]', '["object", "player"]')
    assert shop.changes() == {("plate", 61): "1"}


def test_a_guard_added_by_hand_is_a_valid_line(village):
    village.blocks.append(
        'name="new guard"\ntype="enemy"\nat=[3,4]\nbehavior="wander"\nnear="chase"\nbattle=["9"]'
    )
    assert village.changes() == {}
    text = village.records["new guard"].text
    assert text[:9] == (
        "Enemy",
        "None",
        "Wander",
        "ChasePlayer",
        "None",
        "SpinSmoke",
        "3",
        "0",
        "-4",
    )
    assert (len(text), text[15], text[166:168]) == (278, "3", ("1", "9"))
    assert "ids changed" not in village.notes


def _alone(tmp_path, keys):
    (tmp_path / "0.toml").write_text(f'[[entity]]\nname = "it"\nat = [1, 2]\n{keys}')
    convert(tmp_path / "0.toml", tmp_path / "0.bytes")
    return read_records(tmp_path / "0.bytes").records[0]


@pytest.mark.parametrize("name", vocabulary.BEHAVIORS)
def test_every_behavior_can_be_written_by_the_games_name(tmp_path, name):
    record = _alone(tmp_path, f'type = "enemy"\nappearance.sprite = 77\nbehavior = "{name}"')
    assert record.behavior == name


@pytest.mark.parametrize("name", vocabulary.OBJECT_TYPES)
def test_every_object_can_be_written_by_the_games_name(tmp_path, name):
    needs = {"DoorOtherMap": 'to = "3.toml"'}.get(name, "")
    assert _alone(tmp_path, f'type = "{name}"\n{needs}').object_type == name


@pytest.mark.parametrize("name", vocabulary.INTERACTIONS[1:])
def test_every_interaction_can_be_written_by_the_games_name(tmp_path, name):
    assert _alone(tmp_path, f'type = "npc"\ninteraction = "{name}"').interaction == name


def test_conditions_become_requires_and_limit(tmp_path):
    when = '["4", { not = "9" }, { not = ["5", "6"] }, { not = "regional:2" }]'
    record = _alone(tmp_path, f'type = "npc"\nexists_when = {when}\ntalk = "[line 3]"')
    assert (record.requires.used, record.limit.used) == ((4,), (5, 6, -9))
    assert (record.regional_flag, record.dialogues.used) == (2, ((-1, 3, 0),))


def test_removing_an_entity_renumbers_references_and_warns(village):
    del village.blocks[village.index("Kid")]
    moved = {("BothPlates", 62): "8", ("BothPlates", 63): "9", ("Gate", 62): "11"}
    assert village.changes() == moved
    assert "'Patrol' from 4 to 3" in village.notes
    assert "the game's own code may hold the old numbers" in village.notes


def test_removing_the_last_entity_warns_too(village):
    village.blocks.pop()
    assert village.changes() == {}
    assert "14 is gone" in village.notes


def test_reversing_a_map_keeps_every_reference(samples):
    samples.blocks[1:] = reversed(samples.blocks[1:])
    changes = samples.changes()
    assert len(changes) == 8
    for (name, position), text in changes.items():
        assert abs(int(text)) == 39 - abs(int(samples.original[name].text[position]))


def test_the_references_of_interactions_are_renumbered(tmp_path):
    lines = {
        "first": line(),
        "clerk": line(),
        "board": line({4: "QuestBoard"}, data=[1, 5, 30]),
        "medal": line({4: "CaravanBadge"}, data=[1, 6]),
    }
    shop = Workshop(tmp_path, write_map(tmp_path, lines))
    del shop.blocks[1]
    assert shop.changes() == {("board", 61): "0", ("medal", 61): "0"}


def test_a_suffix_is_undone_even_when_the_first_twin_is_gone(tmp_path):
    path = write_map(tmp_path, dict(enumerate([line()] * 3)))
    (tmp_path / "names" / "0names.bytes").write_text("twin\ntwin\n\n")
    shop = Workshop(tmp_path, path)
    del shop.blocks[1]
    shop.write()
    assert [record.name for record in shop.list] == ["twin", ""]


@pytest.mark.parametrize(
    ("name", "old", "new", "key", "fix"),
    [
        ("Seedling", "", "mind = { sight = 5 }", "mind", "Remove it"),
        ("Elder", "[line 1]", "Hello!", "talk[0].first[1].say", "[line 4]"),
        ("Elder", "", "props = { hat = 1 }", "props.hat", "Remove it"),
        ("Elder", "", "pinned = true", "pinned", "Fixed or FxdCol"),
        ("FxdColInnkeeper", "FxdCol", "", "pinned", "Fixed or FxdCol"),
        ("Elder", '"left"', '"up"', "facing", '"left" or "right"'),
        ("Elder", '"Elder"', '"two\\nlines"', "name", "Remove it"),
        ("Visitor", '["10", ', '["dawn", ', "exists_when", "nearest"),
        ("Seedling", '["9", "9"]', "[1, 2, 3, 4, 5]", "battle", "there are 4"),
        ("Seedling", '["9", "9"]', '["wasp", "9"]', "battle[0]", "Did you mean"),
        ("Seedling", '"spin_smoke"', '"vanish"', "death", "nearest"),
        ("Gate", '{ on = "BothPlates" }', '{ not = { on = "Elder" } }', "on_when", "move it down"),
        ("Gate", '"BothPlates"', '"Nobody"', "on_when", ""),
        ("Elder", "id = 0", 'id = 0, speed = "1}2"', "kept.speed", "2.5"),
        ("Elder", "id = 0", "id = 0, sped = 1", "kept.sped", "speed"),
        (None, "", 'scripts = { hello = ["Hi"] }', "scripts.hello", "Remove it"),
        (None, "", "size = [90, 90]", "size", "Remove it"),
        (None, '"camera"', '"always"', "activation", "Undo"),
    ],
)
def test_what_the_game_cannot_hold_is_refused_by_key(village, name, old, new, key, fix):
    village.edit(name, old, new)
    with pytest.raises(ow.OverworldError) as caught:
        village.write()
    (problem,) = caught.value.problems
    assert problem.key == key
    assert fix in problem.fix
    assert problem.line
    assert not (village.folder / "out").exists()


def test_a_modifier_goes_with_its_option(village):
    village.edit("Elder", '"Elder"', '"ALWElder"\nalways_active = true')
    village.edit("Kid", '"Kid"', '"ROTKid"')
    village.write()
    assert "ALWElder" in village.records
    assert "'ROTKid': the game decides these for itself: fixed_facing" in village.notes
    assert "ALWElder" not in village.notes


def test_a_bare_new_guard_is_written_and_told_what_the_game_needs(village):
    village.blocks.append('type = "enemy"\nat = [3, 4]\nbehavior = "wander"\nnear = "chase"\n')
    assert village.changes() == {}
    assert (village.list[-1].behavior, village.list[-1].near_behavior) == ("Wander", "ChasePlayer")
    assert (village.notes.count("no sprite"), village.notes.count("no foes")) == (1, 1)


@pytest.mark.parametrize("workshop", ["village", "samples"])
def test_an_editor_with_the_schema_marks_nothing_in_a_converted_map(workshop, request):
    level = tomllib.loads((request.getfixturevalue(workshop).folder / "map.toml").read_text())
    errors = jsonschema.Draft7Validator(json_schema()).iter_errors(level)
    assert [(error.json_path, error.message[:80]) for error in errors] == []
