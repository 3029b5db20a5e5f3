"""The same level, seed and inputs give the same game anywhere."""

import os
import shutil
import subprocess
import sys

import overworld as ow

from support import fair, run


def played(seed, **environment):
    command = [sys.executable, fair.__file__, str(seed)]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


def test_processes_hash_seeds_and_both_kinds_of_kernels_agree():
    plain = played(3, OVERWORLD_JIT="0", PYTHONHASHSEED="1")
    assert "AlertChanged" in plain
    assert played(3, OVERWORLD_JIT="0", PYTHONHASHSEED="2") == plain
    assert played(3, OVERWORLD_JIT="1", PYTHONHASHSEED="3") == plain


def test_the_seed_changes_the_game():
    worlds = [ow.load(fair.LEVEL, seed=seed) for seed in (1, 2)]
    for world in worlds:
        run(world, 60)
    assert worlds[0]["#1"].pos != worlds[1]["#1"].pos


def test_the_hash_does_not_cover_file_names(tmp_path):
    copy = shutil.copy(fair.LEVEL, tmp_path / "other.toml")
    assert ow.load(copy).state_hash() == ow.load(fair.LEVEL).state_hash()


def test_looking_at_a_world_does_not_change_it():
    watched, alone = ow.load(fair.LEVEL), ow.load(fair.LEVEL)
    for _ in range(40):
        assert fair.play(watched) == fair.play(alone)
        watched.find_path((1.5, 1.5), (18.5, 5.5))
        watched["dog"].can_walk_to((9.5, 3.5))
        watched.snapshot()
    assert watched.state_hash() == alone.state_hash()


def test_a_scene_has_the_same_hash_on_every_machine():
    """Renew this only together with a change that is meant to alter how the scene plays."""
    world = ow.load(fair.LEVEL, seed=3)
    for _ in range(fair.FRAMES):
        fair.play(world)
    assert world.state_hash() == "290b34a0350c338cdb8737cf40e8f8d4"
