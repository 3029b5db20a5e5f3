"""The dialogue box."""

from typing import NamedTuple

from overworld import World
from overworld.core.vocabulary.states import BattleResult
from overworld.view.art.palette import FAINT, GOLD, PAPER
from overworld.view.render.context import RenderContext
from overworld.view.render.text import line_height, panel, text_image, wrap_text

BATTLE_RESULTS: tuple[BattleResult, ...] = ("won", "fled")
"""What each choice of a battle's prompt means."""

_WIDEST_IN_LETTERS = 34
MIN_TEXT_SIZE = 10


class Prompt(NamedTuple):
    """What the dialogue box shows."""

    speaker: str | None
    text: str
    choices: tuple[str, ...]


def text_size(size: tuple[int, int]) -> int:
    return max(min(size[0] // 42, size[1] // 24), MIN_TEXT_SIZE)


def prompt_of(world: World) -> Prompt | None:
    """The current line of dialogue. The engine plays no battles, so a battle asks for a result."""
    if (battle := world.battle) is None:
        line = world.dialogue
        return Prompt(line.speaker, line.text, line.choices) if line else None
    foes = ", ".join(battle.enemies) or battle.entity
    opening = {"player": " You strike first.", "enemy": " They strike first.", None: ""}
    return Prompt("Battle!", f"You face {foes}.{opening[battle.advantage]}", ("Win", "Flee"))


_Row = tuple[int, str, tuple[int, int, int]]
"""Indent, text and color."""


class Layout(NamedTuple):
    """The box's rectangle and text size, in pixels, and its rows of text."""

    left: int
    top: int
    width: int
    height: int
    size: int
    rows: list[_Row]


def layout_of(context: RenderContext, line: Prompt, selected: int = 0) -> Layout:
    """The box is at the bottom of the canvas, or at the top if it would cover the player."""
    canvas = context.canvas
    size = text_size(canvas.size)
    width = max(min(canvas.size[0] - 2 * size, _WIDEST_IN_LETTERS * size), 6 * size)
    while True:
        rows = _rows(line, selected, size, width - 4 * size)
        height = len(rows) * line_height(size) + size * 3 // 2
        if height + 4 * size <= canvas.size[1] or size <= MIN_TEXT_SIZE:
            break
        size -= 1
    height = min(height, canvas.size[1])
    top = max(canvas.size[1] - height - 2 * size, 0)
    if context.pixel_of(context.world.player)[1] > max(top - size, canvas.size[1] / 2):
        top = min(size, top)
    return Layout((canvas.size[0] - width) // 2, top, width, height, size, rows)


def _rows(line: Prompt, selected: int, size: int, width: int) -> list[_Row]:
    rows = [(0, text, GOLD) for text in wrap_text(line.speaker or "", size, width) if text]
    rows += [(0, text, PAPER) for text in wrap_text(line.text, size, width)]
    for number, choice in enumerate(line.choices):
        mark, color = ("> ", GOLD) if number == selected else ("", FAINT)
        rows += [(1, text, color) for text in wrap_text(mark + choice, size, width)]
    return rows


class DialogueBox:
    """A layer that shows the current prompt, and marks the selected choice."""

    def __init__(self) -> None:
        self.selected = 0

    def __call__(self, context: RenderContext) -> None:
        canvas = context.canvas
        if (line := prompt_of(context.world)) is None:
            return
        left, top, width, height, size, rows = layout_of(context, line, self.selected)
        canvas.stamp(panel(width, height, max(size // 9, 1)), (left, top))
        # A line too long for the canvas loses its beginning, and never its choices.
        shown = rows[-max((height - size) // line_height(size), 1) :]
        for number, (indent, text, color) in enumerate(shown):
            corner = left + size * (1 + indent), top + size * 3 // 4 + number * line_height(size)
            canvas.stamp(text_image(text, size, color), corner)
        if not line.choices:
            x, y, half = left + width - size, top + height - size, size / 3
            canvas.polygon([(x - half, y), (x + half, y), (x, y + half * 1.2)], GOLD)
