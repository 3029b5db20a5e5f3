"""Only an author's edit counts as one, in saves of every format."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import overworld as ow
from overworld.core.entity import ENTITY_TYPES
from overworld.core.geometry.units import Units
from overworld.core.shapes import Reading
from overworld.level.editions import format1

import samples.save1.own_types  # noqa: F401 - it registers them
from support import ROOT, SAMPLES, later_release, run

ROWS = json.loads(gzip.decompress((SAMPLES / "save1/checksums.json.gz").read_bytes()))
UNITS = {"tiles": Units(bottom=20), "pixels": Units(16, True, 20)}
GIVEN_SAVE = "OVERWORLD_TEST_SAVE"


@pytest.mark.parametrize("units", UNITS)
def test_the_checksums_of_format_1_are_the_releases_for_every_type_and_preset(units):
    assert len(ROWS) > 250
    for row in ROWS:
        definition = ENTITY_TYPES.read(row["table"], Reading(UNITS["tiles"], UNITS[units]))
        entity = format1.released(definition, row["table"], Reading(UNITS[units], UNITS[units]))
        found = [format1.start_checksum(definition), format1.options_checksum(entity)]
        assert found == row[units], row["table"]


RAFT = {"name": "raft", "type": "platform", "at": [2, 2], "route": [[12, 2]], "speed": 2}
GUARD = {
    "name": "guard",
    "type": "enemy",
    "at": [2, 12],
    "tattle": "Nothing is known.",  # A later default,
    "detectable": True,  # and an earlier one.
    "behavior": {"type": "SetPath", "route": [[18, 12]], "wait": 0},
    "mind": {"sight": 1},
}
BELL = {"name": "bell", "type": "old_carillon", "at": [8, 8]}


def yard(raft=RAFT, guard=GUARD, **level):
    return ow.World(size=(20, 20), player={"at": (18, 18)}, entities=[raft, guard, BELL], **level)


def saved_after_a_second():
    world = yard()
    run(world, 60)
    return world.snapshot()


def test_a_new_save_goes_on():
    given = os.environ.get(GIVEN_SAVE)
    world, unsaved = yard(), yard()
    world.restore(Path(given) if given else saved_after_a_second())
    assert world["raft"].pos == pytest.approx((4, 2), abs=0.05)
    run(unsaved, 60)
    assert world.state_hash() == unsaved.state_hash()


def test_changed_definitions_are_no_edit(tmp_path):
    (tmp_path / "new.save").write_bytes(saved_after_a_second())
    tests = [__file__, ROOT / "tests" / "contracts" / "test_released_saves.py"]
    chosen = "format_1 or new_save or opens and (ride or habits or script or search or shop)"
    command = [sys.executable, later_release.__file__, *tests, "-k", chosen]
    environment = os.environ | {GIVEN_SAVE: str(tmp_path / "new.save"), "OVERWORLD_JIT": "0"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("raft", "kinds"),
    [
        (dict(reversed(RAFT.items())), {}),
        (RAFT | {"speed": 2.0, "route": [{"at": [12.0, 2]}]}, {}),
        (RAFT | {"props": {"paint": "red"}, "talk": ["Creak."]}, {}),
        ({"name": "raft", "kind": "ferry"}, {"ferry": RAFT}),
    ],
)
def test_other_words_for_the_same_options_are_no_edit(raft, kinds):
    world = yard(raft, kinds=kinds)
    world.restore(saved_after_a_second())
    assert world["raft"].pos == pytest.approx((4, 2), abs=0.05)


@pytest.mark.parametrize(
    "edit", [{"speed": 3}, {"turn_speed": 45}, {"route": [[12, 3]]}, {"powered_when": "on"}]
)
@pytest.mark.parametrize("is_in_a_kind", [False, True])
def test_an_edited_option_is_seen(edit, is_in_a_kind):
    raft = RAFT | edit
    world = yard({"kind": "ferry"}, kinds={"ferry": raft}) if is_in_a_kind else yard(raft)
    world.restore(saved_after_a_second())
    assert world["raft"].pos == (2, 2)


def test_a_new_game_does_not_load_the_old_layout():
    program = (
        "import sys, overworld as ow; world = ow.World(size=(4, 4));"
        "world.restore(world.snapshot());"
        "assert 'overworld.level.editions.layout1' not in sys.modules"
    )
    subprocess.run(
        [sys.executable, "-c", program], env=os.environ | {"OVERWORLD_JIT": "0"}, check=True
    )
