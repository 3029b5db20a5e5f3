"""The debug overlay, in a game's own pixels."""

import numpy as np
import pygame
import pytest

import overworld as ow
from overworld.view import draw_overlay
from overworld.view.debug import overlay
from overworld.view.render.canvas import ImageCanvas

from support.play_levels import keep


@pytest.mark.parametrize("y_up", [False, True])
def test_the_overlay_is_in_the_games_pixels_and_changes_nothing(y_up):
    world = ow.World(size=(640, 320), tile_size=32, y_up=y_up, walls=[(320, 0, 32, 320)])
    mind = {"sight": 250, "sight_angle": 40, "leash": 90}
    world.spawn("guard", type="enemy", at=(200, 220 if y_up else 100), facing="right", mind=mind)
    before, surface = world.state_hash(), pygame.Surface((640, 320))
    draw_overlay(surface, world, offset=(50, -20))
    lit = pygame.surfarray.array3d(surface).any(axis=2)
    xs, ys = np.nonzero(lit)
    assert xs.max() == pytest.approx(320 - 50, abs=2)
    assert xs.min() == pytest.approx(200 - 90 - 50, abs=2)
    assert ys.max() == pytest.approx(100 + 90 + 20, abs=2)
    assert world.state_hash() == before


def test_the_overlay_shows_wires_paths_and_noises(tmp_path):
    world = ow.load(keep(tmp_path))

    def colors():
        canvas = ImageCanvas((640, 280))
        overlay.draw(canvas, world, scale=40)
        return {color for _, color in canvas.image.getcolors(1 << 16)}

    assert {overlay.WIRE, overlay.LEASH, overlay.HEARING} <= colors()
    assert not {overlay.LIVE_WIRE, overlay.PATH} & colors()
    world.player.pos = world["plate"].pos
    world["baker"].run([ow.MoveTo((8.5, 5.5))])
    for _ in range(5):
        world.step()
    quiet = colors()
    assert {overlay.LIVE_WIRE, overlay.PATH} <= quiet
    world.noise((3, 5), 4)
    world.step()
    assert any(len(set(color)) == 1 and color[0] > 200 for color in colors() - quiet)
