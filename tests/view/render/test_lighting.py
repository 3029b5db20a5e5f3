"""Darkness, lamps, cones of sight and the meter of suspicion."""

import pytest

import overworld as ow
from overworld.view.render.layers import draw_suspicion
from overworld.view.render.lighting import draw_cones, draw_darkness
from overworld.view.render.renderer import Renderer

from support import run
from support.view_scenes import picture

SCALE = 32


def night(unit=1, **mind):
    """A guard who sees 2 tiles in the dark, and a lamp 7 tiles ahead."""
    world = ow.World(
        size=(12 * unit, 7 * unit), tile_size=unit, light=0.25, player={"at": (unit, unit)}
    )
    world.spawn(type="light", at=(8.5 * unit, 3.5 * unit), reach=2 * unit)
    mind = {"sight": 8 * unit, "sight_angle": 40, **mind}
    world.spawn("guard", type="enemy", at=(1.5 * unit, 3.5 * unit), facing="right", mind=mind)
    run(world, 1)
    return world


def changed_by(layer, world):
    return (picture(Renderer(world, [layer])) != picture(Renderer(world, []))).any(axis=2)


@pytest.mark.parametrize("unit", [1, 16])
@pytest.mark.parametrize("night_vision", [False, True])
def test_a_cone_covers_only_where_the_light_lets_the_guard_see(unit, night_vision):
    ahead = changed_by(draw_cones, night(unit, night_vision=night_vision))[int(3.5 * SCALE)]
    drawn = [ahead[int((1.5 + away) * SCALE)] for away in (1.8, 2.3, 4.5, 7, 8.3)]
    assert drawn == [True, night_vision, night_vision, True, False]


def test_lamplight_is_warm_and_the_dark_is_blue():
    world = night()
    shaded, bare = (picture(Renderer(world, it)).astype(int) for it in ([draw_darkness], []))
    (lit_red, _, lit_blue), (red, _, blue) = (shaded / bare)[112, [272, 100]]
    assert lit_red > 1 > lit_blue
    assert red < blue < 1


def test_the_meter_fills_with_suspicion():
    world = night(notice_time=4)
    assert not changed_by(draw_suspicion, world).any()
    world.player.pos, widths = (8.5, 3.5), []
    for _ in range(2):
        run(world, 30)
        row = picture(Renderer(world, [draw_suspicion]))[int(3.98 * SCALE)]
        widths.append((row[:, 0] == 255).sum())
    assert widths[0] > 2
    assert widths[1] == pytest.approx(2 * widths[0], abs=2)
