"""Entity data to TOML and back."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow
from overworld.formats import read_draft
from overworld.formats.entitydata import codecs, read_records, vocabulary
from overworld.formats.entitydata.record import COLUMNS
from overworld.formats.entitydata.writing import convert
from overworld.level.level import build_level

from support import real_file, run
from support.entitydata_lines import line, object_line, write_map


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def round_trip(path):
    convert(path, path.with_suffix(".toml"))
    notes = convert(path.with_suffix(".toml"), back := path.parent / "back" / path.name).notes
    return read_records(back), notes


def test_a_folder_comes_back_byte_for_byte(tmp_path):
    clean = real_file("entitydata/clean")
    there = convert(clean, tmp_path / "toml")
    back = convert(tmp_path / "toml", tmp_path / "back")
    assert files_in(tmp_path / "back") == files_in(clean)
    assert [path.name for path in there.written] == ["0.toml", "1.toml"]
    assert there.notes == back.notes == []


def test_decimal_commas_convert_like_points(tmp_path):
    convert(real_file("entitydata/clean/0.bytes"), tmp_path / "clean.toml")
    convert(real_file("entitydata/decimal-commas/0.bytes"), tmp_path / "commas.toml")
    assert (tmp_path / "commas.toml").read_text() == (tmp_path / "clean.toml").read_text()


@pytest.mark.filterwarnings("ignore::overworld.OverworldWarning")
@pytest.mark.parametrize("number", "01")
def test_the_level_plays_as_the_file_does(tmp_path, number):
    convert(real_file("entitydata/clean"), tmp_path)
    plays = []
    for path in (real_file(f"entitydata/clean/{number}.bytes"), tmp_path / f"{number}.toml"):
        world = ow.load(path, seed=3)
        events = run(world, 200, move=(-0.3, 0.1))
        plays.append((events, [(e.name, e.pos, e.z) for e in world.entities if e.exists]))
    assert plays[0] == plays[1]


def test_the_level_has_names_and_keeps_only_what_it_cannot_show(tmp_path):
    convert(real_file("entitydata/clean"), tmp_path)
    village, samples = (tomllib.loads((tmp_path / f"{n}.toml").read_text()) for n in "01")
    by_name = {entity["name"]: entity for entity in village["entity"]}
    assert by_name["BothPlates"]["on_when"] == [{"on": "PlateA"}, {"on": "PlateB"}]
    assert by_name["ToMap1"]["to"] == "1.toml"
    assert by_name["Elder"]["behavior"] == "FaceAhead"
    assert "returns_to_hover" not in by_name["Elder"]
    assert village["kinds"]["npc"]["avoids"] is False
    # More than this means that the reader shows a field which the writer does not know.
    kept = {key for entity in village["entity"] + samples["entity"] for key in entity["kept"]}
    witnesses = {"speed", "speed_multiplier", "activation_flag"}
    unread = {"object_type", "near_frequency", "dialogues[0].y", "vectors[1].y", "vectors[2].z"}
    # The game gives a SavePoint and a TempPlatform bodies of their own.
    assert {key for key in kept if "box" not in key} <= {"id", *witnesses, *unread}


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (2, "2"),
        (0.1, "0.1"),
        (-0.0, "-0"),
        (1e-5, "1E-05"),
        (1 / 3, "0.33333334"),
        (1e39, "Infinity"),
    ],
)
def test_floats_are_spelled_as_the_editor_does(number, text):
    assert codecs.write_float(number) == text


_SMALL = st.integers(-3, 6).map(str)
_FLOATS = st.one_of(
    _SMALL,
    st.floats(-400, 400, width=32).map(codecs.write_float),
    st.sampled_from(["-0", "1.50", "+2", "NaN", "1E+20", "0.123456789", "5555", "77", "58"]),
)
_NAMED = {
    "entity_type": ("Object", "Object", "npc", "7", *vocabulary.ENTITY_TYPES),
    "object_type": ("3", "COUNT", *vocabulary.OBJECT_TYPES),
    "behavior": ("undefined", *vocabulary.BEHAVIORS),
    "near_behavior": vocabulary.BEHAVIORS,
    "interaction": ("99", *vocabulary.INTERACTIONS),
    "death_type": vocabulary.DEATH_TYPES,
    "return_to_height": ("0", "1", "True", "false"),
}
_BY_READER = {
    codecs.read_float: _FLOATS,
    codecs.read_integer: _SMALL | st.sampled_from(["77", "58", "186", "007", "2147483647"]),
    codecs.read_bool: st.sampled_from(["True", "False", "true"]),
    codecs.read_emoticon: st.tuples(_SMALL, _SMALL).map(",".join),
}
_LINES = st.tuples(
    *(
        st.sampled_from(_NAMED[c.label]) if c.label in _NAMED else _BY_READER[c.read]
        for c in COLUMNS
    ),
    st.lists(st.sampled_from(["0", "7", "", "x y", '"']), min_size=1, max_size=82).map("}".join),
).map("}".join)
_NAMES = st.sampled_from(
    ["", "twin", "twin#2", " padded ", "player", "ALWICE", "debugTOG", "ShwKEY", 'é"\\\x1b\x7f']
)


@given(st.lists(st.tuples(_NAMES, _LINES), min_size=1, max_size=3))
def test_any_file_keeps_every_field_and_its_meaning(entities):
    with tempfile.TemporaryDirectory() as folder:
        path = write_map(Path(folder), dict(enumerate(text for _, text in entities)))
        names = "".join(f"{name}\n" for name, _ in entities)
        Path(folder, "names", "0names.bytes").write_text(names, encoding="utf-8")
        back, notes = round_trip(path)
        levels = [build_level(read_draft(path.with_suffix(end))) for end in (".bytes", ".toml")]
    assert notes == []
    for record, (name, text) in zip(back.records, entities, strict=True):
        fields = text.split("}")
        assert (record.name, list(record.text)) == (name, fields + ["0"] * (278 - len(fields)))
    for one, other in zip(*(level.entities for level in levels), strict=True):
        for key in set(one.__struct_fields__) - {"kept", "to"}:
            assert getattr(one, key) == getattr(other, key)


def test_spare_names_and_a_long_tail_are_kept(tmp_path):
    path = write_map(tmp_path, {"a": line() + "}0" * 82 + "}9"})
    (tmp_path / "names" / "0names.bytes").write_text("a\nspare\n")
    back, notes = round_trip(path)
    assert (back.spare_names, back.records[0].tail[82:]) == (("spare",), ("9",))
    assert "more than the 278 fields" in str(notes[0])


def test_an_empty_map_comes_back_empty(tmp_path):
    back, _ = round_trip(write_map(tmp_path, {}))
    assert back.path.read_bytes() == back.names_path.read_bytes() == b""


@pytest.mark.parametrize("there", ["out/0.bytes", "out/names/0names.bytes", "out/Names/0Names.txt"])
def test_neither_file_is_replaced_without_force(tmp_path, there):
    convert(write_map(tmp_path, {"a": line()}), tmp_path / "0.toml")
    (tmp_path / there).parent.mkdir(parents=True)
    (tmp_path / there).write_text("mine")
    before = files_in(tmp_path)
    with pytest.raises(ow.OverworldError, match="--force"):
        convert(tmp_path / "0.toml", tmp_path / "out" / "0.bytes")
    assert files_in(tmp_path) == before
    convert(tmp_path / "0.toml", tmp_path / "out" / "0.bytes", force=True)
    assert read_records(tmp_path / "out" / "0.bytes").records[0].name == "a"
    assert len(files_in(tmp_path / "out")) == 2


@pytest.mark.parametrize("failing", [1, 2, 3, 4, 5, 6])
def test_a_failed_write_leaves_both_files_as_they_were(tmp_path, monkeypatch, failing):
    path = write_map(tmp_path, {"old": line()})
    (tmp_path / "0.toml").write_text('[[entity]]\nname = "new"\ntype = "npc"\nat = [1, 1]')
    before, calls, replace = files_in(tmp_path), [], Path.replace

    def flaky(self, target):
        calls.append(target)
        if len(calls) == failing:
            raise OSError(28, "No space left on device")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", flaky)
    with pytest.raises(ow.OverworldError, match=r"bytes: cannot write it: No space"):
        convert(tmp_path / "0.toml", path, force=True)
    assert files_in(tmp_path) == before


def test_one_bad_map_stops_the_whole_folder(tmp_path):
    write_map(tmp_path, {"a": object_line("Item")})
    (tmp_path / "1.bytes").write_text("NPC}None\n")
    with pytest.raises(ow.OverworldError, match=r"1\.bytes:1"):
        convert(tmp_path, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_folder_is_of_one_form_and_other_files_are_passed_over(tmp_path):
    path = write_map(tmp_path, {"a": line()})
    shutil.copy(path, tmp_path / "MapNames.bytes")
    (note,) = convert(tmp_path, tmp_path).notes
    assert note.file.endswith("MapNames.bytes")
    with pytest.raises(ow.OverworldError, match="more than one form"):
        convert(tmp_path, tmp_path / "out")


def test_the_command_goes_both_ways_without_the_kernels(tmp_path):
    def command(*words):
        python = [sys.executable, "-X", "importtime", "-m", "overworld", "convert", *words]
        return subprocess.run(python, cwd=tmp_path, capture_output=True, text=True)

    write_map(tmp_path, {"a": line()})
    there, back = command("0.bytes", "a.toml"), command("a.toml", "out/0.bytes")
    assert (there.returncode, there.stdout) == (0, "Wrote a.toml.\n")
    assert (tmp_path / "out" / "0.bytes").read_text() == line() + "}0" * 82 + "\n"
    assert "overworld.kernels" not in there.stderr + back.stderr
    assert command("0.bytes", "a.toml").returncode == 1
