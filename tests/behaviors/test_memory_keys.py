"""A behavior's place in a save depends on what its author wrote, and on nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import overworld as ow
from overworld.behaviors.memory_keys import memory_key
from overworld.core.entity import BEHAVIORS
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import Reading

from support import later_release, run
from support.behavior_scenes import scene

GIVEN_SAVE = "OVERWORLD_TEST_SAVE"
IN_PIXELS = Reading(Units(16), Units(16))
TURNS = {
    "type": "sequence",
    "steps": [
        {"do": {"type": "face", "toward": way, "lookout": {"width": 1}}, "seconds": 1}
        for way in ("up", "left", "down")
    ],
}


def saved_in_the_second_step():
    world, _ = scene(TURNS)
    run(world, 90)
    return world.snapshot()


def key_of(behavior):
    return memory_key("phases", BEHAVIORS.read(behavior, IN_PIXELS))


def test_a_saved_sequence_goes_on_from_its_place():
    given = os.environ.get(GIVEN_SAVE)
    world, _ = scene(TURNS)
    world.restore(Path(given) if given else saved_in_the_second_step())
    run(world, 60)
    assert world["it"].facing == (0, 1)


def test_it_does_so_in_a_release_with_other_fields_and_class_names(tmp_path):
    (tmp_path / "turns.save").write_bytes(saved_in_the_second_step())
    command = [sys.executable, later_release.__file__, __file__, "-k", "goes_on_from_its_place"]
    environment = os.environ | {GIVEN_SAVE: str(tmp_path / "turns.save"), "OVERWORLD_JIT": "0"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_later_length_with_a_default_in_tiles_leaves_the_key_alone():
    class Today(Definition):
        __module__ = "overworld.pretend"
        within: ow.Distance = ow.Tiles(3)

    class Later(Today):
        __module__ = "overworld.pretend"
        clearance: ow.Distance = ow.Tiles(1)

    today, later = (table_of(cls).read({"within": 40}, IN_PIXELS) for cls in (Today, Later))
    assert memory_key("phases", today) == memory_key("phases", later)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("stand", "watch"),
        ("wander", {"type": "wander", "within": 3}),
        ("wander", {"type": "wander", "speed": 3}),
        ({"type": "stand", "lookout": {}}, {"type": "stand", "lookout": {"width": 1}}),
    ],
)
def test_behaviors_that_differ_have_keys_of_their_own(one, other):
    assert key_of(one) != key_of(other)


def test_the_key_survives_being_written_and_read_back():
    """Saves hold a spawned entity's behavior as a table."""
    assert key_of(BEHAVIORS.write(BEHAVIORS.read(TURNS, IN_PIXELS))) == key_of(TURNS)
