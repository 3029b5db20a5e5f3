"""The text around the map in `overworld play`: the side panel, the time bar and the banner."""

from collections.abc import Sequence
from typing import NamedTuple

from overworld.view.canvas import Canvas, Color, rectangle
from overworld.view.lettering import FAINT, GOLD, PAPER, lettered, line_height, wrapped

BACKGROUND, TROUBLE = (38, 35, 54), (128, 28, 36)
_TRACK = (84, 80, 108)
_KEY_SHARE = 0.36
_SMALLEST_TEXT = 11


class Row(NamedTuple):
    text: str
    color: Color = PAPER
    key: str | Color | None = None
    """In a column to its left: a key's name, or a color that it explains."""


def panel_text_size(size: tuple[int, int]) -> int:
    return min(max(min(size[0] // 82, size[1] // 48), _SMALLEST_TEXT), 22)


def paint_rows(canvas: Canvas, rows: Sequence[Row], size: int, scroll: int = 0) -> int:
    """Fill a canvas with rows, from a line on. Returns that line, kept within their number."""
    (width, height), step = canvas.size, line_height(size)
    canvas.polygon(rectangle(0, 0, width, height), BACKGROUND)
    lines = []
    for text, color, key in rows:
        left = size if key is None else round(width * _KEY_SHARE)
        for number, part in enumerate(wrapped(text, size, width - left - size)):
            lines.append((left, Row(part, color, None if number else key)))
    room = max((height - size) // step, 2)
    scroll = max(min(scroll, len(lines) - room), 0)
    if scroll + room < len(lines):
        lines[scroll + room - 1] = size, Row("... scroll the wheel here for more", FAINT)
    for number, (left, (text, color, key)) in enumerate(lines[scroll : scroll + room]):
        top = size // 2 + number * step
        canvas.stamp(lettered(text, size, color), (left, top))
        if isinstance(key, str):
            canvas.stamp(lettered(key, size, GOLD), (size, top))
        elif key:
            canvas.line([(size, top + step / 2), (left - size, top + step / 2)], key, 3)
    return scroll


def banner_lines(text: str, size: int, area: tuple[int, int]) -> tuple[str, ...]:
    """As many as fill half of the area, at most."""
    lines = wrapped(text, size, area[0] - 2 * size)
    room = max(area[1] // 2 // line_height(size), 2)
    return (
        lines if len(lines) <= room else (*lines[: room - 1], "... see the terminal for the rest")
    )


def paint_banner(canvas: Canvas, lines: Sequence[str], size: int) -> None:
    canvas.polygon(rectangle(0, 0, *canvas.size), TROUBLE)
    for number, line in enumerate(lines):
        canvas.stamp(lettered(line, size), (size, size // 2 + number * line_height(size)))


def bar_height(size: int) -> int:
    return line_height(size) + 2 * size


def share_at(x: float, width: int, size: int) -> float:
    """How far along the bar's track a pixel is."""
    return min(max((x - size) / (width - 2 * size), 0.0), 1.0)


def paint_bar(canvas: Canvas, share: float, status: Row, hints: Sequence[str], size: int) -> None:
    """A track with a knob, and under it the status and as many hints as fit."""
    width, height = canvas.size
    canvas.polygon(rectangle(0, 0, width, height), BACKGROUND)
    knob, middle, half = size + share * (width - 2 * size), size * 0.9, size * 0.45
    canvas.line([(size, middle), (width - size, middle)], _TRACK, 4)
    canvas.line([(size, middle), (knob, middle)], GOLD, 4)
    canvas.polygon(rectangle(knob - 3, middle - half, knob + 3, middle + half), PAPER)
    top, right = height - line_height(size) - size // 3, width
    words = lettered(status.text, size, status.color)
    canvas.stamp(words, (size, top))
    for hint in hints:
        image = lettered(hint, size, FAINT)
        right -= image.width + size * 3 // 2
        if right < words.width + 2 * size:
            break
        canvas.stamp(image, (right, top))
