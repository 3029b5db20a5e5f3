"""The dialogue box, and the line of hints at the foot of the picture."""

from typing import NamedTuple

from overworld.core.vocabulary.states import BattleResult
from overworld.view.lettering import (
    FAINT,
    GOLD,
    PAPER,
    label,
    lettered,
    line_height,
    panel,
    wrapped,
)
from overworld.view.painter import Shot
from overworld.world.talk import Dialogue
from overworld.world.world import World

BATTLE_RESULTS: tuple[BattleResult, ...] = ("won", "fled")
"""What each choice of a battle's prompt means."""

_WIDEST_IN_LETTERS = 34
_SMALLEST_TEXT = 10


def text_size(size: tuple[int, int]) -> int:
    return max(min(size[0] // 42, size[1] // 24), _SMALLEST_TEXT)


def prompt_of(world: World) -> Dialogue | None:
    """The world's line. Battles are the game's to play, so for one it asks how it goes."""
    if (battle := world.battle) is None:
        return world.dialogue
    foes = ", ".join(battle.enemies) or battle.entity
    opening = {"player": " You strike first.", "enemy": " They strike first.", None: ""}
    return Dialogue("Battle!", f"You face {foes}.{opening[battle.advantage]}", ("Win", "Flee"))


_Row = tuple[int, str, tuple[int, int, int]]
"""Indent, text and color."""


class Layout(NamedTuple):
    """Where the box stands, in pixels, and what it holds."""

    left: int
    top: int
    width: int
    height: int
    size: int
    rows: list[_Row]


def layout_of(shot: Shot, line: Dialogue, selected: int = 0) -> Layout:
    """At the foot of the picture, or at its head if the player is down there."""
    canvas = shot.canvas
    size = text_size(canvas.size)
    width = max(min(canvas.size[0] - 2 * size, _WIDEST_IN_LETTERS * size), 6 * size)
    while True:
        rows = _rows(line, selected, size, width - 4 * size)
        height = len(rows) * line_height(size) + size * 3 // 2
        if height + 4 * size <= canvas.size[1] or size <= _SMALLEST_TEXT:
            break
        size -= 1
    height = min(height, canvas.size[1])
    top = max(canvas.size[1] - height - 2 * size, 0)
    if shot.pixel_of(shot.survey.world.player)[1] > max(top - size, canvas.size[1] / 2):
        top = min(size, top)
    return Layout((canvas.size[0] - width) // 2, top, width, height, size, rows)


def _rows(line: Dialogue, selected: int, size: int, width: int) -> list[_Row]:
    rows = [(0, text, GOLD) for text in wrapped(line.speaker or "", size, width) if text]
    rows += [(0, text, PAPER) for text in wrapped(line.text, size, width)]
    for number, choice in enumerate(line.choices):
        mark, color = ("> ", GOLD) if number == selected else ("", FAINT)
        rows += [(1, text, color) for text in wrapped(mark + choice, size, width)]
    return rows


class DialogueBox:
    """A layer that shows the world's line, with a pointer at one of its choices."""

    def __init__(self) -> None:
        self.selected = 0

    def __call__(self, shot: Shot) -> None:
        canvas = shot.canvas
        if (line := prompt_of(shot.survey.world)) is None:
            return
        left, top, width, height, size, rows = layout_of(shot, line, self.selected)
        canvas.stamp(panel(width, height, max(size // 9, 1)), (left, top))
        # A line too long for the canvas loses its beginning, and never its choices.
        shown = rows[-max((height - size) // line_height(size), 1) :]
        for number, (indent, text, color) in enumerate(shown):
            corner = left + size * (1 + indent), top + size * 3 // 4 + number * line_height(size)
            canvas.stamp(lettered(text, size, color), corner)
        if not line.choices:
            x, y, half = left + width - size, top + height - size, size / 3
            canvas.polygon([(x - half, y), (x + half, y), (x, y + half * 1.2)], GOLD)


def paint_hint(shot: Shot, text: str) -> None:
    width, height = shot.canvas.size
    size = max(text_size((width, height)) * 3 // 4, _SMALLEST_TEXT)
    shot.stand(label(text, size), (width / 2, height - size / 3))
