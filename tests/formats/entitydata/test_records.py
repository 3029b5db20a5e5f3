"""Lines and files of entity data, as records."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from overworld.core.errors import OverworldError
from overworld.formats.entitydata import read_records, vocabulary
from overworld.formats.entitydata.files import MOST_RECORDS
from overworld.formats.entitydata.record import parse_record

from support import real_file
from support.entitydata_lines import line, write_map

# The first field of each value, from the game's table.
POSITIONS = {
    "anim_id": 9,
    "body_height": 11,
    "body_radius": 12,
    "near_range": 13,
    "timer": 14,
    "speed": 15,
    "frequency": 16,
    "near_frequency": 17,
    "speed_multiplier": 18,
    "radius_limit": 19,
    "wander_radius": 20,
    "teleport_radius": 21,
    "freeze_time": 30,
    "event_id": 37,
    "inside_id": 178,
    "tattle_id": 189,
    "regional_flag": 190,
    "initial_height": 191,
    "bob_range": 192,
    "bob_speed": 193,
    "activation_flag": 194,
}


def test_every_number_is_read_from_its_own_field():
    numeric = [*range(6, 10), *range(11, 22), *range(24, 179), *range(189, 195)]
    record = parse_record(line({n: n for n in numeric} | {188: "7,3"}))
    assert {name: getattr(record, name) for name in POSITIONS} == POSITIONS
    assert record.position == (6, 7, 8)
    assert (record.box_size, record.box_center) == ((24, 25, 26), (27, 28, 29))
    assert (record.freeze_size, record.freeze_offset) == ((31, 32, 33), (34, 35, 36))
    assert (record.requires.count, record.requires.slots) == (38, tuple(range(39, 49)))
    assert (record.limit.count, record.limit.slots) == (49, tuple(range(50, 60)))
    assert (record.data.count, record.data.slots) == (60, tuple(range(61, 71)))
    assert (record.vectors.count, record.vectors.slots[-1]) == (71, (99, 100, 101))
    assert (record.dialogues.count, record.dialogues.slots[-1]) == (102, (160, 161, 162))
    assert (record.angles, record.battle_ids.slots) == ((163, 164, 165), (167, 168, 169, 170))
    assert (record.tag_color, record.emoticon_offset) == ((171, 172, 173, 174), (175, 176, 177))
    assert record.emoticons[-1] == (7, 3)


def test_stale_slots_the_tail_and_spellings_are_kept():
    text = line({6: "1E-05", 7: "-0", 60: 1, 61: 4, 62: 9, 195: "1"}) + "}x}}0,5"
    record = parse_record(text)
    assert (record.data.used, record.data.slots[1]) == ((4,), 9)
    assert record.position.x == 0.00001
    assert record.tail == ("x", "", "0,5")
    assert "}".join(record.text) == text


@pytest.mark.parametrize(
    ("field", "text", "name", "value"),
    [
        (0, "seminpc", "entity_type", "SemiNPC"),
        (1, "28", "object_type", "Geizer"),
        (2, "26", "behavior", "StealthAI"),
        (3, "UNDEFINED", "near_behavior", "-1"),
        (4, "COUNT", "interaction", "13"),
        (5, "99", "death_type", "99"),
        (10, "TRUE", "flip", True),
        (15, "1,125", "speed", 1.125),
        (15, " \N{MINUS SIGN}0,5 ", "speed", -0.5),
        (195, "0", "return_to_height", False),
        (195, "2", "return_to_height", True),
        (195, "false", "return_to_height", False),
    ],
)
def test_other_spellings(field, text, name, value):
    assert getattr(parse_record(line({field: text})), name) == value


@pytest.mark.parametrize(
    ("field", "text", "said"),
    [
        (2, "Wandr", r"behavior \(field 2\).*Did you mean 'Wander'"),
        (10, "1", r"flip \(field 10\)"),
        (70, "1.0", r"data\[9\] \(field 70\)"),
        (9, "2147483648", r"anim_id \(field 9\)"),
        (76, "1_0", r"vectors\[1\]\.y \(field 76\)"),
        (179, "1,5,2", r"emoticons\[0\] \(field 179\)"),
    ],
)
def test_an_error_gives_file_line_entity_and_field(tmp_path, field, text, said):
    path = write_map(tmp_path, {"Fine": line(), "Odd": line({field: text})})
    with pytest.raises(OverworldError, match=rf"0\.bytes:2: entity 'Odd': {said}"):
        read_records(path)


def test_all_bad_lines_are_told_at_once(tmp_path):
    short = line().rpartition("}")[0]
    with pytest.raises(
        OverworldError, match="196 or more fields a line, and this has 195"
    ) as error:
        read_records(write_map(tmp_path, {"a": short, "b": line({6: "x", 7: "y"})}))
    assert [problem.line for problem in error.value.problems] == [1, 2, 2]


@given(st.integers(0, 195), st.text(max_size=12))
def test_any_text_in_a_field_is_read_or_refused(field, text):
    try:
        assert "}".join(parse_record(line({field: text})).text) == line({field: text})
    except OverworldError as error:
        assert error.problems[0].key


def test_too_many_lines_are_refused(tmp_path):
    path = tmp_path / "0.bytes"
    path.write_text("x\n" * (MOST_RECORDS + 1))
    with pytest.raises(OverworldError, match="limit"):
        read_records(path)


@pytest.mark.parametrize("data", [b"", b"\n"])
def test_an_empty_map(tmp_path, data):
    path = write_map(tmp_path, {})
    path.write_bytes(data)
    file = read_records(path)
    assert (file.records, file.notes) == ((), ())


@pytest.mark.parametrize(
    ("layout", "names", "expected", "notes"),
    [
        ("\ufeff{0}\r\n{0}", "\ufeffa\r\nb", ["a", "b"], 0),
        ("{0}\n{0}\n\n\n", "a\nb\n\n", ["a", "b"], 0),
        ("{0}\n{0}\n", "\nb\n", ["", "b"], 0),
        ("{0}\n{0}\n", "a\n\nb\n", ["a", "b"], 0),
        ("{0}\n\n{0}\n", "a\nb\n", ["a", "b"], 1),
        ("{0}\n\n{0}\n", "\n\nb\n", ["", "b"], 1),
        ("{0}\n{0}\n", "a\n", ["a", ""], 1),
        ("{0}\n{0}\n", "a\nb\nc\n", ["a", "b"], 1),
    ],
)
def test_names_pair_with_lines(tmp_path, layout, names, expected, notes):
    (tmp_path / "Names").mkdir()
    (tmp_path / "Names" / "7Names.txt").write_bytes(names.encode())
    (tmp_path / "7.bytes").write_bytes(layout.format(line()).encode())
    file = read_records(tmp_path / "7.bytes")
    assert [record.name for record in file.records] == expected
    assert file.spare_names == (("c",) if "c" in names else ())
    assert len(file.notes) == notes


def test_a_missing_names_file_is_a_note(tmp_path):
    (tmp_path / "7.bytes").write_text(line())
    (note,) = read_records(tmp_path / "7.bytes").notes
    assert "names/7names.bytes" in note.fix


@pytest.mark.parametrize("name", ["0.bytes", "1.bytes"])
def test_real_files_lose_nothing(name):
    path = real_file(f"entitydata/clean/{name}")
    file = read_records(path)
    assert "".join("}".join(r.text) + "\n" for r in file.records).encode() == path.read_bytes()
    assert not file.notes


def test_object_types_are_numbered_as_the_editor_numbers_them():
    records = read_records(real_file("entitydata/clean/1.bytes")).records
    assert tuple(record.object_type for record in records[:39]) == vocabulary.OBJECT_TYPES


def test_decimal_commas_read_as_points():
    clean = read_records(real_file("entitydata/clean/0.bytes")).records
    commas = read_records(real_file("entitydata/decimal-commas/0.bytes")).records
    assert [dataclasses.replace(a, text=b.text) for a, b in zip(commas, clean, strict=True)] == [
        *clean
    ]
    assert commas[2].position == (-7, 0, 4.5)
