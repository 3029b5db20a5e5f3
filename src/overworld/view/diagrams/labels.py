"""Places a diagram's labels so that they do not overlap."""

import math
from collections.abc import Iterator

import numpy as np

from overworld.core.geometry.units import XY
from overworld.view.diagrams.fonts import LINE_HEIGHT, text_width, wrapped
from overworld.view.diagrams.geometry import box, polar
from overworld.view.diagrams.sheet import BLACK, WHITE, Rgb, Sheet, Style

Box = tuple[int, int, int, int]
"""Left, top, width and height."""

_TAB = Style("", WHITE, 225, 0)
_PADDING = 3
_LONGEST_LABEL = 260
MAX_TEXT_LENGTH = 200
_SIDES = (270, 90, 0, 180, 315, 45, 225, 135, 292, 68, 248, 112, 338, 22, 202, 158)
_REACHES = (11, 18, 26, 36, 50, 68, 92, 120, 160, 210)


class Labels:
    """Puts each label in the nearest free spot, with a leader line to its anchor."""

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
        """Place a label. Returns whether there was room."""
        lines = wrapped(text[:MAX_TEXT_LENGTH], _LONGEST_LABEL)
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
        """Draw the labels. Returns their boxes, offset by the sheet's `corner` on the page."""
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
