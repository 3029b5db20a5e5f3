"""Records as native entities."""

import itertools
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overworld.core.entity import ENTITY_TYPES
from overworld.core.vocabulary.conditions import holds
from overworld.formats.entitydata import read, vocabulary
from overworld.formats.entitydata.objects import TYPES
from overworld.level.level import build_level

from support import real_file
from support.entitydata_lines import line, object_line, write_map


class Facts:
    def __init__(self, *true):
        self.true = true

    def fact(self, fact):
        return fact[1] in self.true


def entities(path):
    return {entity.name: entity for entity in build_level(read(path)).entities}


def only(folder, text):
    return entities(write_map(folder, {"it": text}))["it"]


@pytest.fixture(scope="module")
def village():
    return entities(real_file("entitydata/clean/0.bytes"))


@pytest.fixture(scope="module")
def samples():
    found = entities(real_file("entitydata/clean/1.bytes"))
    return {name.removeprefix("Sample"): entity for name, entity in found.items()}


def test_axes_and_boxes(village, tmp_path):
    assert (village["Leaf"].at, village["Leaf"].z) == ((1.5, 5), 0.5)
    box = {22: True, 24: 2, 25: 4, 26: -6, 27: 1, 28: 3, 29: 5, 164: 90}
    crate = only(tmp_path, object_line("None", box))
    assert (crate.size, crate.height, crate.box_offset, crate.box_z) == ((2, 6), 4, (1, -5), 1)
    assert (crate.solid, crate.yaw, crate.persistent) == (True, 90, False)


def test_behaviors_take_the_games_numbers(village):
    kid, enemy, patrol = village["Kid"], village["Seedling"], village["Patrol"]
    assert (kid.behavior.within, kid.behavior.pause) == (2, pytest.approx((50 / 60, 2.5)))
    assert (kid.near_range, enemy.near_range) == (1.85, 4.5)
    assert (enemy.near.speed, enemy.near.within) == (3.5, 6)
    assert [stop.at for stop in patrol.behavior.route] == [
        (6, 2),
        (10.5, 2),
        (10.5, -2.5),
        (6, -2.5),
    ]
    assert (patrol.behavior.wait, patrol.granted, kid.granted) == (0.75, {"always_active"}, set())
    assert village["FxdColInnkeeper"].behavior.every == (1.5, 6)
    assert village["Visitor"].behavior.every == (1.5, 1.5)


@pytest.mark.parametrize(
    ("flags", "said"), [((), 0), (("10",), 1), (("11",), 2), (("10", "11"), 2)]
)
def test_the_last_line_whose_flag_is_set_is_spoken(village, flags, said):
    lines = village["Elder"].talk[0].first
    assert next(step.say for step in lines if holds(step.when, Facts(*flags))) == f"[line {said}]"


def test_existence_follows_all_four_rules(tmp_path):
    entity = only(tmp_path, line({190: 3}, requires=[1, 2], limit=[4, 5, -6]))
    names = ("1", "2", "4", "5", "6", "regional:3")
    for values in itertools.product([False, True], repeat=len(names)):
        one, two, four, five, six, regional = values
        absent = six or not (one and two) or (four and five) or regional
        assert holds(entity.exists_when, Facts(*itertools.compress(names, values))) != absent


def test_a_list_that_starts_with_none_is_not_in_use(tmp_path):
    entity = only(tmp_path, line(requires=[-1, 2], limit=[-1, 4]))
    assert holds(entity.exists_when, Facts("4"))


def test_gates_read_entities_or_flags(samples):
    gate, block = samples["ANDGate"].on_when, samples["ANDBlock"].on_when
    assert holds(gate, Facts("SamplePressurePlate"))
    assert not holds(gate, Facts("SamplePressurePlate", "SampleSwitch"))
    assert holds(block, Facts("21"))
    assert not holds(block, Facts("21", "20"))


def test_slots_become_named_options(samples):
    plate, lift, door = samples["PressurePlate"], samples["PathPlatform"], samples["DoorOtherMap"]
    assert (plate.pressed_by, plate.on_press) == (("player", "object", "frozen_enemy"), "30")
    assert [(stop.at, stop.z) for stop in lift.route][1:] == [((12, -36), 4), ((17, -36), 4)]
    assert (lift.leg_time, lift.return_after) == (200 / 60, 0.5)
    assert [stop.yaw for stop in samples["RotatingPlatform"].route] == [0, 90]
    assert (door.to, door.arrive, door.walk_in) == ("0.bytes", (27, 0), (-5, 0))
    assert (samples["EnemySpawner"].enemy, samples["EnemySpawner"].delay) == ("SpawnedSeedling", 5)
    assert (samples["CoiledObject"].holds, samples["CoiledObject"].sets) == ("SampleItem", ("23",))
    assert (samples["Switch"].mode, samples["Switch"].mirror) == ("toggle", "22")
    assert samples["BeetleGrass"].drops[0].item == "crystal_berry:4"
    assert (samples["DigSpot"].gives.item, samples["DigSpot"].sets) == ("item:2", ("regional:2",))
    assert (samples["EventTrigger"].script[0].run, samples["EventTrigger"].once) == ("31", True)
    assert (samples["DialogueTrigger"].once, samples["ResetCamera"].reset) == (False, True)
    assert (samples["WindPusher"].speed, samples["Geizer"].frozen_for) == (6, 5)


def test_the_samples_hold_nothing_odd():
    assert read(real_file("entitydata/clean/1.bytes")).notes == []
    assert read(real_file("entitydata/clean/0.bytes")).notes == []


def test_decimal_commas_give_the_same_tables():
    clean = read(real_file("entitydata/clean/0.bytes"))
    assert read(real_file("entitydata/decimal-commas/0.bytes")).tables == clean.tables
    assert clean.locate(("entity", 4, "at")) == (clean.file, 5)


@pytest.mark.parametrize("spelling", vocabulary.OBJECT_TYPES)
def test_the_games_spelling_names_the_same_type_in_any_level(spelling):
    assert ENTITY_TYPES.find(spelling.upper()) is ENTITY_TYPES.types[TYPES[spelling][0]]


def test_references_reach_entities_that_share_a_name(tmp_path):
    plate = object_line("PressurePlate")
    path = write_map(tmp_path, {"a": plate, "b": plate, "c": object_line("ANDGate", data=[-1, 1])})
    (tmp_path / "names" / "0names.bytes").write_text("twin\ntwin \ngate\n")
    assert holds(entities(path)["gate"].on_when, Facts("twin#2"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (object_line("EnemySpawner", data=[40]), "no entity 40"),
        (object_line("ANDGate", data=[-1, -7]), "no entity 7"),
        (object_line("PathPlatform", vectors=[(1, 2, 3)], dialogues=[(5, 1, 0)]), "no node 5"),
        (object_line("77"), "no object type 77"),
        (line({12: 0}), "radius is left at its default"),
        (line({6: "NaN"}), "at is left at its default"),
        (line({38: 11}), "the count is 11"),
        (line({5: 77}), "no death type 77"),
    ],
)
def test_an_odd_value_is_one_note(tmp_path, text, said):
    (note,) = build_level(read(write_map(tmp_path, {"odd": text}))).draft.notes
    assert (note.entity, note.line) == ("odd", 1)
    assert said in note.cause


INTEGERS = [9, *range(37, 72), 102, *range(166, 171), 178, 189, 190, 194]
FLOATS = [6, 7, 8, *range(11, 22), *range(24, 37), *range(72, 102), *range(103, 112), 164]
FLOATS += [*range(171, 178), 191, 192, 193]


@settings(max_examples=6)
@given(st.randoms(use_true_random=True))
def test_whatever_the_game_could_hold_loads(random):
    integers = [-(1 << 31), -2, -1, 0, 1, 1, 2, 3, 10, 99, (1 << 31) - 1]
    floats = [0, 0, 1, -1, 0.1, 2, 300, "1E-45", "3E+38", "-Infinity", "NaN"]
    lines = {}
    for index in range(2 * len(vocabulary.OBJECT_TYPES)):
        fields = {n: random.choice(integers) for n in INTEGERS}
        fields |= {n: random.choice(floats) for n in FLOATS}
        fields |= {n: random.randint(-1, 36) for n in (2, 3)}
        fields |= {0: 2 if index % 2 else random.randint(-1, 4), 1: index // 2}
        fields |= {4: random.randint(-1, 13), 5: random.randint(-1, 14), 22: random.random() < 0.5}
        lines[f"e{index}"] = line(fields)
    with tempfile.TemporaryDirectory() as folder:
        assert list(entities(write_map(Path(folder), lines))) == list(lines)


def test_a_wind_blows_from_its_own_height_whatever_its_box(tmp_path):
    box = {22: "True", 24: 1, 25: 8, 26: 1, 28: 20}
    wind = only(tmp_path, object_line("WindPusher", box, vectors=[(10, 0, 0), (0.1, 3, 2)]))
    assert (wind.size, wind.height, wind.box_offset, wind.box_z) == ((10, 3), 2, (5, 0), 0)
