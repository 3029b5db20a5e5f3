"""Drips, geysers and ice cubes."""

import math

import pytest

from support import run, run_until
from support.behavior_scenes import frames_until, trace
from support.coverage_marks import covers
from support.object_scenes import of_type, scene, use

pytestmark = pytest.mark.filterwarnings("ignore::overworld.core.errors.OverworldWarning")


@covers("object", "Dropplet")
def test_a_drip_falls_and_freezes_into_one_cube(record_ahead):
    world, it = record_ahead(
        "Dropplet", {7: 5}, data=[30, 0, 1, 100, 1], vectors=[(0, 0, 0), (4, 10, 0)]
    )
    heights = trace(world, 61, lambda: it.z)
    assert [heights[n] for n in (14, 29, 59, 60)] == pytest.approx([2.5, 0, 0, 5 - 1 / 6])
    use(world, "freeze")
    assert of_type(world, "ice_cube") == []
    for _ in range(2):
        run_until(world, lambda: it.z == 0)
        world.hit(it, "freeze")
        run(world, 2)
    (cube,) = of_type(world, "ice_cube")
    world.hit(cube, origin=(0, -1.5))
    run(world, 40)
    assert cube.pos == pytest.approx((2 + math.sqrt(2), math.sqrt(2)), abs=0.06)
    assert frames_until(world, lambda: not cube.exists) == 100 - 42


def test_a_cube_presses_a_plate_and_breaks_out_of_range():
    plate = {"name": "plate", "type": "pressure_plate", "at": (9.1, 5.5)}
    world, _ = scene(plate, type="drip", cube_range=4)
    use(world, "freeze")
    use(world, "strike")
    run(world, 40)
    assert world["plate"].on
    world.hit("it cube")
    run(world, 40)
    assert ("it cube" in world, world["plate"].on) == (False, False)


def test_a_cube_breaks_in_a_pit_and_against_a_lookout():
    world, it = scene(type="ice_cube")
    world.set_terrain((8, 0, 9, 12), "pit")
    world.step()
    world.hit(it)
    run_until(world, lambda: not it.exists, 120)
    route = {"type": "StealthAI", "route": [(6.6, 10), (6.6, 1)]}
    world, it = scene({"type": "npc", "at": (6.6, 4.64), "behavior": route}, type="ice_cube")
    run_until(world, lambda: not it.exists, 300)


JET = {22: "True", 23: "True", 24: 2, 25: 6, 26: 2, 28: 3}


@covers("object", "Geizer")
@pytest.mark.parametrize(("long", "frames"), [(False, 100), (True, 300)])
def test_a_geyser_bobs_and_freezes(record_ahead, long, frames):
    world, it = record_ahead("Geizer", JET, data=[0, -1], vectors=[(math.pi, 0.75, 100)])
    world.flags["equipped:extra_freeze"] = long
    heights = trace(world, 240, lambda: it.z)
    assert (min(heights), max(heights)) == pytest.approx((-0.75, 0.75), abs=0.01)
    assert heights[120:] == pytest.approx(heights[:120])
    world.hit(it, "freeze")
    world.player.pos, world.player.z = it.pos, 8
    run(world, 60)
    assert (world.player.standing_on, it.z) == (it, heights[-1])
    assert frames_until(world, lambda: not it.solid) == frames - 60
    world.hit(it, "freeze")
    world.hit(it, "strike")
    run(world, 60)
    assert (it.solid, world.player.z) == (False, 0)


def test_without_power_a_geyser_sinks_10_by_a_fortieth_a_frame():
    world, it = scene(type="geyser", powered_when={"not": "off"})
    run(world, 5)
    world.flags["off"] = True
    run(world, 60)
    assert it.z == pytest.approx(-10 * (1 - 0.975**60))
    run(world, 300)
    assert (it.z, it.is_busy) == (-10, False)


def test_a_geyser_lifts_a_cube_and_lets_it_be_struck_off():
    cube = {"name": "cube", "type": "ice_cube", "at": (6.9, 5.5)}
    world, _ = scene(cube, type="geyser", height=4, starts_sunk=True, powered_when="go")
    cube = world["cube"]
    for power, z in [(False, 0), (True, 4), (False, 0), (True, 4)]:
        world.flags["go"] = power
        run(world, 330)
        assert cube.z == pytest.approx(z, abs=0.01)
    world.hit(cube)
    run(world, 90)
    assert (cube.z, cube.pos[0] > 9) == (0, True)


@pytest.mark.parametrize("freezes", [True, False])
def test_a_geyser_follows_the_water_and_freezes_in_an_ice_field(freezes):
    world, it = scene(type="geyser", on_water=True, freezes_in_ice_field=freezes, frozen_for=1)
    run(world, 5)
    world.water_level = 2
    run(world, 10)
    it.set_state("on_ice")
    run(world, 100)
    assert (it.z, it.solid) == (2, freezes)
    it.set_state("on_ice", False)
    run(world, 61)
    assert not it.solid
