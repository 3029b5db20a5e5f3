"""Runs a pygame program's own loop with no one at the keys."""

from collections import defaultdict

import pygame


def drive(monkeypatch, frames, keys=lambda frame: (), mouse=(0, 0)):
    """Have each tick take 1/60 s at once, hold `keys(frame)`, and quit after so many frames."""
    shown = 0

    class Clock:
        def tick(self, rate=0):
            return 1000 / 60

    def events():
        nonlocal shown
        shown += 1
        return [pygame.event.Event(pygame.QUIT)] if shown > frames else []

    def pressed():
        return defaultdict(bool, dict.fromkeys(keys(shown), True))

    monkeypatch.setattr(pygame.time, "Clock", Clock)
    monkeypatch.setattr(pygame.event, "get", events)
    monkeypatch.setattr(pygame.key, "get_pressed", pressed)
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: mouse)
