"""A world in a resizable window, played with the keyboard."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from overworld.core.events import Event
from overworld.core.units import XY
from overworld.view.dialogue import DialogueBox, paint_hint
from overworld.view.painter import SCENE, Painter, paint_prompt
from overworld.view.screen import SurfaceCanvas
from overworld.world.world import World

Rules = Callable[[World, Sequence[Event]], None]
"""What the game makes of events."""

_HINT = "Arrows or WASD: walk      E or Space: talk      Esc: quit"
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_SIZES = ((1152, 672), (768, 448))
_SMALLEST = (384, 224)
_MOST_PICTURES_A_SECOND = 240

_LEFT, _RIGHT = {pygame.K_LEFT, pygame.K_a}, {pygame.K_RIGHT, pygame.K_d}
_UP, _DOWN = {pygame.K_UP, pygame.K_w}, {pygame.K_DOWN, pygame.K_s}
_INTERACT = {pygame.K_e, pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER}


def has_display() -> bool:
    """Whether anyone could see a window."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        # Asking SDL would make Wayland's library print an error of its own.
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in _UNSEEN_DRIVERS


class Window:
    """`run` repeats `handle`, `update` and `draw`. Override them, or add to `painter.layers`."""

    def __init__(self, world: World, title: str, rules: Rules | None = None) -> None:
        self.world, self.rules = world, rules
        self.box = DialogueBox()
        hint = partial(paint_hint, text=_HINT)
        self.painter = Painter(world, [*SCENE, paint_prompt, hint, self.box])
        self.is_open = True
        self._held: set[int] = set()
        self._was_pressed = False
        pygame.display.init()
        room = pygame.display.get_desktop_sizes()[0]
        size = next((s for s in _SIZES if s[0] < room[0] and s[1] < room[1]), _SMALLEST)
        self._window = pygame.Window(title, size, resizable=True)
        self._window.minimum_size = _SMALLEST

    def run(self) -> None:
        """Until it is closed."""
        clock = pygame.time.Clock()
        rate = min(max(pygame.display.get_desktop_refresh_rates()[0], 60), _MOST_PICTURES_A_SECOND)
        try:
            while self.is_open:
                for event in pygame.event.get():
                    self.handle(event)
                self.update(clock.tick(rate) / 1000)
                self.draw()
        finally:
            self.close()

    def close(self) -> None:
        self._window.destroy()
        pygame.display.quit()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            self._held.add(event.key)
            self._press(event.key)

    def update(self, dt: float) -> None:
        events = self.world.advance(dt, self._stick(), self._was_pressed)
        self._was_pressed = False
        if self.rules:
            self.rules(self.world, events)

    def draw(self) -> None:
        self.painter.paint(SurfaceCanvas(self._window.get_surface()))
        self._window.flip()

    def _press(self, key: int) -> None:
        choices = self.world.dialogue.choices if self.world.dialogue else ()
        if key == pygame.K_ESCAPE:
            self.is_open = False
        elif not choices:
            self._was_pressed |= key in _INTERACT
        elif key in _INTERACT:
            choice, self.box.selected = self.box.selected % len(choices), 0
            self.world.choose(choice)
        else:
            self.box.selected = (self.box.selected + (key in _DOWN) - (key in _UP)) % len(choices)

    def _stick(self) -> XY:
        left, right, up, down = (bool(self._held & keys) for keys in (_LEFT, _RIGHT, _UP, _DOWN))
        return right - left, up - down if self.world.y_up else down - up
