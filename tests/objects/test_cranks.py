"""Cranks."""

from support import run
from support.coverage_marks import covers
from support.object_scenes import field


@covers("object", "ScrewSwitch")
def test_a_crank_gains_ten_frames_from_a_strike_and_runs_down(record):
    world, crank = record("ScrewSwitch", vectors=[(2, 0.5, 30)])
    world.hit(crank)
    run(world, 39)
    assert (crank.on, crank.memory["charge"]) == (False, 0.5)
    world.step()
    assert crank.memory["charge"] == 0
    for _ in range(2):
        world.hit(crank)
    assert crank.memory["charge"] == 30


def test_a_native_crank_is_on_until_it_has_run_down():
    world = field({"name": "it", "type": "crank", "at": (6.5, 1.5)})
    world.hit(world["it"], "dash")
    run(world, 19)
    assert world["it"].on
    world.step()
    assert not world["it"].on


def test_a_thrown_boomerang_winds_a_crank():
    world = field({"name": "it", "type": "crank", "at": (6.5, 1.5), "solid": False})
    world.player.facing = "right"
    world.step(ability="boomerang")
    run(world, 30)
    before = world["it"].memory["charge"]
    world.step()
    assert world["it"].memory["charge"] == before + 1
    run(world, 200)
    assert not world["it"].on
