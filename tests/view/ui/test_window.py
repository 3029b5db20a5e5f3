"""The game window."""

import math

import pygame

import overworld as ow
from overworld.demo import FIRST_MAP
from overworld.view.ui.display import has_display
from overworld.view.ui.window import Window


def test_the_window_walks_talks_and_answers():
    assert not has_display()
    world = ow.load(FIRST_MAP)
    window = Window(world, "test")

    def press(key, seconds=0.0):
        window.handle(pygame.Event(pygame.KEYDOWN, key=key))
        window.update(seconds)
        window.handle(pygame.Event(pygame.KEYUP, key=key))
        window.update(0.05)
        window.draw()

    window.update(0.05)
    x, y = world.player.pos
    press(pygame.K_w, 0.2)
    assert math.dist(world.player.pos, (x, y - 1)) < 0.01
    world.run_script("errand", "Baker")
    window.update(0.05)
    press(pygame.K_DOWN)
    press(pygame.K_e)
    assert "crackers" in world.dialogue.text
    press(pygame.K_SPACE)
    assert world.dialogue is None
    press(pygame.K_ESCAPE)
    assert not window.is_open
    window.close()
