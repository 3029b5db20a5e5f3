"""What survives when the machine, or the game's own code, fails."""

import errno
import math
import os
import subprocess
import sys

import pytest

import overworld as ow

from support import run


def field():
    return ow.World(size=(9, 9), player={"at": (4, 4)}, entities=[HEN])


HEN = {"name": "hen", "type": "npc", "at": (2, 2), "behavior": "wander"}

DIES_WHILE_SAVING = """
import os, sys
import overworld as ow
world = ow.World(size=(9, 9))
world.step()
setattr(os, sys.argv[2], lambda *_: os._exit(9))
world.save(sys.argv[1])
"""


@pytest.mark.parametrize("during", ["fsync", "replace"])
def test_a_process_killed_while_saving_leaves_the_earlier_save(tmp_path, during):
    world, slot = field(), tmp_path / "slot.save"
    run(world, 30)
    world.save(slot)
    command = [sys.executable, "-c", DIES_WHILE_SAVING, slot, during]
    assert subprocess.run(command).returncode == 9
    other = field()
    other.restore(slot)
    assert other.state_hash() == world.state_hash()


def test_a_full_disk_leaves_the_earlier_save_and_no_litter(tmp_path, monkeypatch):
    world, slot = field(), tmp_path / "slot.save"
    world.save(slot)
    earlier = slot.read_bytes()
    run(world, 30)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ow.OverworldError, match=r"slot\.save: cannot write it: No space left"):
        world.save(slot)
    assert (slot.read_bytes(), list(tmp_path.iterdir())) == (earlier, [slot])


CALLS = {
    "step": lambda world, bad: world.step(move=(bad, 0)),
    "advance": lambda world, bad: world.advance(bad),
    "pos": lambda world, bad: setattr(world.player, "pos", (1, bad)),
    "z": lambda world, bad: setattr(world["hen"], "z", bad),
    "facing": lambda world, bad: setattr(world["hen"], "facing", (bad, 0)),
    "moved_to": lambda world, bad: world.player.moved_to((bad, 1)),
    "jump": lambda world, bad: world.player.jump(bad),
    "nudge": lambda world, bad: world.player.nudge((1, bad)),
    "spawn": lambda world, bad: world.spawn(type="npc", at=(1, 1), speed=bad),
    "noise": lambda world, bad: world.noise((1, 1), bad),
    "hit": lambda world, bad: world.hit("hen", origin=(bad, 0)),
    "set_terrain": lambda world, bad: world.set_terrain((1, 1), height=bad),
    "find_path": lambda world, bad: world.find_path((1, 1), (bad, 1)),
    "raycast": lambda world, bad: world.raycast((1, 1), (bad, 1)),
    "nearby": lambda world, bad: world.nearby((1, 1), bad),
    "camera": lambda world, bad: setattr(world, "camera", (bad, 1)),
    "inventory": lambda world, bad: world.inventory.update(jam=bad),
    "set_state": lambda world, bad: world["hen"].set_state("dizzy", seconds=bad),
}


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1e300, "far"])
@pytest.mark.parametrize("call", CALLS)
def test_an_absurd_argument_is_refused_at_the_call(call, bad):
    world = field()
    before = world.state_hash()
    with pytest.raises(ow.OverworldError):
        CALLS[call](world, bad)
    assert world.state_hash() == before
