"""The parts of a diagram's page: heading, legend and grid step."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image

from overworld.view.diagrams.fonts import LINE_HEIGHT, text_width, wrapped
from overworld.view.diagrams.geometry import box
from overworld.view.diagrams.labels import MAX_TEXT_LENGTH, Box
from overworld.view.diagrams.sheet import GRAY, Sheet, Style

MARGIN = 20
TITLE = 18
FRAME = Style("", GRAY, width=1)
_SWATCH = 26


class Diagram(NamedTuple):
    picture: Image.Image
    labels: dict[str, Box]
    """Each label's box in the picture."""
    legend: list[str]
    notes: list[str]


def round_step(least: float) -> float:
    """The smallest step that is at least `least`: 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


class LegendEntry(NamedTuple):
    """One line of a legend."""

    style: Style
    sample: str = "line"
    """`line`, `arrow`, `dot` or `area`."""


def legend(keys: Iterable[LegendEntry], width: int, notes: Sequence[str] = ()) -> Sheet:
    """A legend: entries in rows that wrap, and notes below them."""
    spots, x, y = [], 0.0, 0
    for key in keys:
        needs = _SWATCH + 6 + text_width(key.style.meaning)
        if x and x + needs > width:
            x, y = 0.0, y + LINE_HEIGHT + 4
        spots.append((key, x, y))
        x += needs + 18
    top = y + LINE_HEIGHT + 10 if spots else 0
    lines = [line for note in notes for line in wrapped(note, width - 2)]
    sheet = Sheet((width, top + len(lines) * LINE_HEIGHT + 1))
    for (style, sample), x, y in spots:
        middle = y + LINE_HEIGHT / 2
        if sample == "area":
            sheet.shape(box(x + 1, y + 2, _SWATCH - 2, LINE_HEIGHT - 4), style)
        elif sample == "dot":
            sheet.sector((x + _SWATCH / 2, middle), 6, style)
        elif sample == "arrow":
            sheet.arrow([(x, middle), (x + _SWATCH, middle)], style)
        else:
            sheet.line([(x, middle), (x + _SWATCH, middle)], style)
        sheet.text((x + _SWATCH + 6, y + 1), style.meaning)
    for number, line in enumerate(lines):
        sheet.text((0, top + number * LINE_HEIGHT), line, color=GRAY)
    return sheet


def heading(text: str, width: int) -> Sheet:
    lines, height = wrapped(text[:MAX_TEXT_LENGTH], width - 2, TITLE), TITLE + 8
    sheet = Sheet((width, height * len(lines)))
    for number, line in enumerate(lines):
        sheet.text((0, number * height), line, TITLE)
    return sheet
