"""Checks that a window can be opened. Importing this module does not import pygame."""

import os
import sys

from overworld.core.errors import Problem

HEADLESS_DRIVERS = ("dummy", "offscreen", "evdev")
OLDEST_PYGAME_CE = (2, 5, 2)

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")


def pygame_problem(subject: str) -> Problem | None:
    """What is wrong with the installed pygame, if anything. `subject` is what needs it."""
    needs = f"{subject} needs pygame-ce"
    try:
        import pygame
    except ImportError:
        return Problem(needs, "Run: pip install pygame-ce")
    if not getattr(pygame, "IS_CE", False):
        # Both install into one folder, so removing pygame also breaks any pygame-ce.
        fix = "Run: pip uninstall pygame pygame-ce, and then: pip install pygame-ce"
        return Problem(f"{needs} in place of pygame", fix)
    if tuple(pygame.version.vernum) < OLDEST_PYGAME_CE:
        oldest = ".".join(map(str, OLDEST_PYGAME_CE))
        return Problem(f"{needs} {oldest} or newer", "Run: pip install --upgrade pygame-ce")
    return None


def has_display() -> bool:
    """Whether anyone could see a window. Check `pygame_problem` first."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        # Asking SDL would make Wayland's library print an error of its own.
        return False

    import pygame

    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in HEADLESS_DRIVERS
