"""The debug window's side panel, time bar and error banner."""

from collections.abc import Sequence
from typing import NamedTuple

from overworld.view.art.palette import FAINT, GOLD, PAPER
from overworld.view.render.canvas import Canvas, Color, rectangle
from overworld.view.render.text import line_height, text_image, wrap_text

BACKGROUND, ERROR_BACKGROUND = (38, 35, 54), (128, 28, 36)
_TRACK = (84, 80, 108)
_KEY_SHARE = 0.36
_SMALLEST_TEXT = 11


class Row(NamedTuple):
    text: str
    color: Color = PAPER
    key: str | Color | None = None
    """Shown to the left of the text: a key's name, or a color swatch."""


def panel_text_size(size: tuple[int, int]) -> int:
    return min(max(min(size[0] // 82, size[1] // 48), _SMALLEST_TEXT), 22)


def draw_rows(canvas: Canvas, rows: Sequence[Row], size: int, scroll: int = 0) -> int:
    """Draw rows, starting at line `scroll`. Returns `scroll`, clamped to the content."""
    (width, height), step = canvas.size, line_height(size)
    canvas.polygon(rectangle(0, 0, width, height), BACKGROUND)
    lines = []
    for text, color, key in rows:
        left = size if key is None else round(width * _KEY_SHARE)
        for number, part in enumerate(wrap_text(text, size, width - left - size)):
            lines.append((left, Row(part, color, None if number else key)))
    room = max((height - size) // step, 2)
    scroll = max(min(scroll, len(lines) - room), 0)
    if scroll + room < len(lines):
        lines[scroll + room - 1] = size, Row("... scroll the wheel here for more", FAINT)
    for number, (left, (text, color, key)) in enumerate(lines[scroll : scroll + room]):
        top = size // 2 + number * step
        canvas.stamp(text_image(text, size, color), (left, top))
        if isinstance(key, str):
            canvas.stamp(text_image(key, size, GOLD), (size, top))
        elif key:
            canvas.line([(size, top + step / 2), (left - size, top + step / 2)], key, 3)
    return scroll


def banner_lines(text: str, size: int, area: tuple[int, int]) -> tuple[str, ...]:
    """Wrap the banner's text, cut off to fill at most half of the area."""
    lines = wrap_text(text, size, area[0] - 2 * size)
    room = max(area[1] // 2 // line_height(size), 2)
    return (
        lines if len(lines) <= room else (*lines[: room - 1], "... see the terminal for the rest")
    )


def draw_banner(canvas: Canvas, lines: Sequence[str], size: int) -> None:
    canvas.polygon(rectangle(0, 0, *canvas.size), ERROR_BACKGROUND)
    for number, line in enumerate(lines):
        canvas.stamp(text_image(line, size), (size, size // 2 + number * line_height(size)))


def bar_height(size: int) -> int:
    return line_height(size) + 2 * size


def share_at(x: float, width: int, size: int) -> float:
    """The position of a pixel along the time bar, from 0 to 1."""
    return min(max((x - size) / (width - 2 * size), 0.0), 1.0)


def draw_bar(canvas: Canvas, share: float, status: Row, hints: Sequence[str], size: int) -> None:
    """Draw the time bar's slider, and below it the status and as many hints as fit."""
    width, height = canvas.size
    canvas.polygon(rectangle(0, 0, width, height), BACKGROUND)
    knob, middle, half = size + share * (width - 2 * size), size * 0.9, size * 0.45
    canvas.line([(size, middle), (width - size, middle)], _TRACK, 4)
    canvas.line([(size, middle), (knob, middle)], GOLD, 4)
    canvas.polygon(rectangle(knob - 3, middle - half, knob + 3, middle + half), PAPER)
    top, right = height - line_height(size) - size // 3, width
    words = text_image(status.text, size, status.color)
    canvas.stamp(words, (size, top))
    for hint in hints:
        image = text_image(hint, size, FAINT)
        right -= image.width + size * 3 // 2
        if right < words.width + 2 * size:
            break
        canvas.stamp(image, (right, top))
