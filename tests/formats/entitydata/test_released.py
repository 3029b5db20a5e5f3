"""What release 0.1.0 made of the entity data that it misread still opens whole.

That release converted `0.bytes` to `0.toml`, and saved it in play. Never renew them.
"""

import pytest

import overworld as ow
from overworld.formats.entitydata import read_records
from overworld.formats.entitydata.writing import convert

from support import SAMPLES, of_kind, run

FOLDER = SAMPLES / "entitydata1"


def fields(path):
    return [record.text[:196] for record in read_records(path).records]


@pytest.mark.filterwarnings("error")
def test_its_save_takes_no_correction_for_an_edit():
    world = ow.load(FOLDER / "0.bytes")
    world.restore(FOLDER / "played.save")
    assert "automatic" not in world
    assert world["crank"].memory["charge"] == 7.5
    assert "disguised" not in world["bush"].states
    assert not of_kind(run(world, 5), "script_started")


def test_its_save_has_the_corrected_bodies():
    world = ow.load(FOLDER / "0.bytes")
    world.restore(FOLDER / "played.save")
    assert (world["crystal"].solid, world["trap"].solid, world["block"].yaw) == (True, True, 0)
    world.player.pos = (77, 0)
    run(world, 90, move=(1, 0))
    assert world.player.pos[0] == pytest.approx(79 - world.player.radius, abs=0.01)


def test_its_level_converts_back_to_the_same_fields(tmp_path):
    notes = convert(FOLDER / "0.toml", tmp_path / "0.bytes").notes
    assert fields(tmp_path / "0.bytes") == fields(FOLDER / "0.bytes")
    assert ("block", "size") in {(note.entity, note.key) for note in notes}


def test_todays_level_converts_back_with_no_note(tmp_path):
    convert(FOLDER / "0.bytes", tmp_path / "0.toml")
    assert convert(tmp_path / "0.toml", tmp_path / "0.bytes").notes == []
    assert fields(tmp_path / "0.bytes") == fields(FOLDER / "0.bytes")


def test_a_corrected_key_can_be_edited(tmp_path):
    convert(FOLDER / "0.bytes", level := tmp_path / "0.toml")
    text = level.read_text()
    edits = {"size = [6, 1]": "size = [9, 1]", "depth = 8\n": "depth = 5\n", 'lockout = "90f"': ""}
    for old, new in {**edits, 'axis = "x"': 'axis = "y"'}.items():
        assert old in text
        text = text.replace(old, new)
    level.write_text(text)
    assert convert(level, tmp_path / "0.bytes").notes == []
    it = {record.name: record for record in read_records(tmp_path / "0.bytes").records}
    assert (it["block"].box_size.x, it["wind"].vectors.used[1].z) == (3, 5)
    assert (it["slow"].data.used[2], it["ice"].data.used[2]) == (0, 2)
