"""What makes a drawing a diagram: labels that keep clear of each other, a grid and a legend."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from overworld.core.geometry.units import XY
from overworld.view.sheet import (
    BLACK,
    GRAY,
    LINE_HEIGHT,
    WHITE,
    Rgb,
    Sheet,
    Style,
    box,
    polar,
    text_width,
    wrapped,
)

Box = tuple[int, int, int, int]
"""Left, top, width and height."""

MARGIN = 20
TITLE = 18
FRAME = Style("", GRAY, width=1)

_TAB = Style("", WHITE, 225, 0)
_PADDING = 3
_LONGEST_LABEL = 260
_MOST_LETTERS = 200
_SIDES = (270, 90, 0, 180, 315, 45, 225, 135, 292, 68, 248, 112, 338, 22, 202, 158)
_REACHES = (11, 18, 26, 36, 50, 68, 92, 120, 160, 210)
_SWATCH = 26


class Diagram(NamedTuple):
    picture: Image.Image
    labels: dict[str, Box]
    """Where each label stands in the picture."""
    legend: list[str]
    notes: list[str]


class Labels:
    """Sets each label in the nearest free spot, with a leader to what it names."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._taken = np.zeros(sheet.size[::-1], np.bool_)
        self._placed: list[tuple[str, list[str], Box, XY, Rgb]] = []

    def keep_clear(self, point: XY, radius: float) -> None:
        left, top, right, bottom = (
            max(round(middle + side), 0) for side in (-radius, radius) for middle in point
        )
        self._taken[top:bottom, left:right] = True

    def place(self, text: str, anchor: XY, color: Rgb = BLACK) -> bool:
        """Whether there was room."""
        lines = wrapped(text[:_MOST_LETTERS], _LONGEST_LABEL)
        width = math.ceil(max(map(text_width, lines))) + 2 * _PADDING
        height = LINE_HEIGHT * len(lines)
        for left, top in self._corners(anchor, width, height):
            window = self._taken[top - 1 : top + height + 1, left - 1 : left + width + 1]
            if not window.any():
                window[:] = True
                self._placed.append((text, lines, (left, top, width, height), anchor, color))
                return True
        return False

    def draw(self, corner: tuple[int, int]) -> dict[str, Box]:
        """Returns the labels' boxes on a page where the sheet has this corner."""
        for _, _, (left, top, width, height), (x, y), color in self._placed:
            nearest = min(max(x, left), left + width), min(max(y, top), top + height)
            self._sheet.line([(x, y), nearest], Style("", color, width=0.5))
        boxes = {}
        for text, lines, (left, top, width, height), _, color in self._placed:
            self._sheet.shape(box(left, top, width, height), _TAB)
            for number, line in enumerate(lines):
                self._sheet.text(
                    (left + _PADDING, top + 1 + number * LINE_HEIGHT), line, color=color
                )
            boxes[text] = left + corner[0], top + corner[1], width, height
        return boxes

    def _corners(self, anchor: XY, width: int, height: int) -> Iterator[tuple[int, int]]:
        right, bottom = self._sheet.size[0] - width - 2, self._sheet.size[1] - height - 2
        for reach in _REACHES if right >= 2 and bottom >= 2 else ():
            for side in _SIDES:
                x, y = polar(anchor, reach, side)
                dx, dy = (min(max(part * 2, -1), 1) for part in polar((0, 0), 1, side))
                left, top = round(x + (dx - 1) * width / 2), round(y + (dy - 1) * height / 2)
                yield min(max(left, 2), right), min(max(top, 2), bottom)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is this large."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


class Key(NamedTuple):
    """One line of a legend."""

    style: Style
    sample: str = "line"
    """`line`, `arrow`, `dot` or `area`."""


def legend(keys: Iterable[Key], width: int, notes: Sequence[str] = ()) -> Sheet:
    """Keys in rows that wrap, and notes below them."""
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
    lines, height = wrapped(text[:_MOST_LETTERS], width - 2, TITLE), TITLE + 8
    sheet = Sheet((width, height * len(lines)))
    for number, line in enumerate(lines):
        sheet.text((0, number * height), line, TITLE)
    return sheet
