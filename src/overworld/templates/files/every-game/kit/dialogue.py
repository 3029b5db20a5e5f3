"""The dialogue box: a line that is typed out, and a menu of answers."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from kit.controls import Controls
from kit.text import GOLD, INK, PAPER, font, label

LETTERS_A_SECOND = 70
MARGIN, PADDING, ROW = 24, 20, 28


class Line(NamedTuple):
    speaker: str | None
    text: str
    choices: Sequence[str] = ()


class DialogueBox:
    def __init__(self) -> None:
        self.line: Line | None = None
        self.typed = 0.0
        self.cursor = 0

    def show(self, line: Line | None) -> None:
        if line != self.line:
            self.line, self.typed, self.cursor = line, 0.0, 0

    def update(self, dt: float, controls: Controls) -> int | None:
        """Return the answer's number, or 0 for a plain line, once it is closed."""
        if self.line is None:
            return None
        is_whole = self.typed >= len(self.line.text)
        self.typed += LETTERS_A_SECOND * dt
        if self.line.choices:
            step = ("down" in controls.pressed) - ("up" in controls.pressed)
            self.cursor = (self.cursor + step) % len(self.line.choices)
        if "use" not in controls.pressed:
            return None
        if not is_whole:  # The first press only shows the rest of the line.
            self.typed = len(self.line.text)
            return None
        answer, self.cursor = self.cursor, 0
        return answer

    def draw(self, screen: pygame.Surface) -> None:
        if self.line is None:
            return
        speaker, text, choices = self.line
        letters, width = font(ROW), screen.width - 2 * (MARGIN + PADDING)
        text_height = letters.render(text, True, PAPER, wraplength=width).height
        height = max(text_height, ROW) + ROW * len(choices) + 2 * PADDING
        box = pygame.Rect(0, 0, width + 2 * PADDING, height)
        box.bottomleft = MARGIN, screen.height - MARGIN
        pygame.draw.rect(screen, INK, box, border_radius=10)
        pygame.draw.rect(screen, PAPER, box, width=2, border_radius=10)
        label(screen, speaker or "", color=GOLD, midleft=(box.x + PADDING, box.y))

        x, y = box.x + PADDING, box.y + PADDING
        shown = text[: int(self.typed)]
        screen.blit(letters.render(shown, True, PAPER, wraplength=width), (x, y))
        for number, choice in enumerate(choices if shown == text else ()):
            top = y + max(text_height, ROW) + number * ROW + 4
            color = GOLD if number == self.cursor else PAPER
            screen.blit(letters.render(choice, True, color), (x + 24, top))
            if number == self.cursor:
                arrow = [(x + 4, top + 3), (x + 14, top + 9), (x + 4, top + 15)]
                pygame.draw.polygon(screen, GOLD, arrow)
