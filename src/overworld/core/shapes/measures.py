"""Shapes of values with a unit: lengths, times, directions and coordinates."""

import re
from collections.abc import Mapping
from typing import Any

from overworld.core.errors import quoted, suggestion
from overworld.core.faults import Invalid, expected
from overworld.core.geometry.units import FRAME_RATE, XY, Tiles
from overworld.core.limits import MAGNITUDE
from overworld.core.shapes.base import Reading, Shape
from overworld.core.shapes.scalars import DECIMAL, Number, read_number
from overworld.core.shapes.spelling import folded

_DURATION = re.compile(r"(.*?)\s*(f|frames?|ms|s|seconds?|min)?", re.IGNORECASE | re.DOTALL)
_PER_SECOND = {
    "f": FRAME_RATE,
    "frame": FRAME_RATE,
    "frames": FRAME_RATE,
    "ms": 1000,
    "min": 1 / 60,
}
DIRECTIONS = {"right": 0.0, "down": 90.0, "left": 180.0, "up": 270.0}


def read_numbers(value: Any, count: int, example: str) -> list[float]:
    """Read `count` numbers from a list, or from any game library's vector or rectangle."""
    if type(value) not in (tuple, list):
        if isinstance(value, str | bytes | Mapping) or not hasattr(value, "__getitem__"):
            raise expected(f"{count} numbers", value, example)
        try:
            value = list(value)
        except TypeError:
            raise expected(f"{count} numbers", value, example) from None
    if len(value) != count:
        raise expected(f"{count} numbers", value, example)
    return [read_number(item) for item in value]


class Length(Number):
    """A distance or a speed. Its bounds are in tiles."""

    def read(self, value: Any, reading: Reading) -> float:
        number = read_number(value)
        self.bounded(number, 1.0 if isinstance(number, Tiles) else reading.source.tile_size)
        return reading.length(number)


class Seconds(Number):
    """Seconds, or text with a unit: "20f", "250ms", "2s"."""

    def read(self, value: Any, reading: Reading) -> float:
        if isinstance(value, str) and (match := _DURATION.fullmatch(value.strip()[:100])):
            if not DECIMAL.fullmatch(match[1]):
                raise expected("a duration", value, '1.5 (seconds), "20f" or "250ms"')
            return self.bounded(read_number(match[1]) / _PER_SECOND.get(folded(match[2] or ""), 1))
        return super().read(value, reading)


class Heading(Shape):
    """A named direction, or degrees clockwise from right as the screen shows them."""

    def read(self, value: Any, reading: Reading) -> float:
        if isinstance(value, str) and not DECIMAL.fullmatch(value.strip()):
            if folded(value) not in DIRECTIONS:
                raise Invalid(f"unknown direction {quoted(value)}", suggestion(value, DIRECTIONS))
            return DIRECTIONS[folded(value)]
        return float(read_number(value))


class Position(Shape):
    def read(self, value: Any, reading: Reading) -> XY:
        if (type(value) is tuple or type(value) is list) and len(value) == 2:
            x, y = value
            if type(x) is type(y) is float and abs(x) <= MAGNITUDE >= abs(y):
                return reading.point((x, y))
        x, y = read_numbers(value, 2, "[3.5, 2.5]")
        return reading.point((float(x), float(y)))


class UnconvertedPosition(Shape):
    """A point on another map, whose units are not known until that map is read."""

    def read(self, value: Any, reading: Reading) -> XY:
        x, y = read_numbers(value, 2, "[3.5, 2.5]")
        return float(x), float(y)


class Displacement(Shape):
    """A step or a velocity on the ground: scaled and mirrored like a position, but not shifted."""

    def read(self, value: Any, reading: Reading) -> XY:
        x, y = read_numbers(value, 2, "[1, 0]")
        if not isinstance(y, Tiles):
            x, y = reading.source.mirrored(x, y)
        return reading.target.mirrored(reading.length(x), reading.length(y))


class Rectangle(Shape):
    """(x, y, width, height), from the corner with the least x and y."""

    def read(self, value: Any, reading: Reading) -> tuple[float, float, float, float]:
        x, y, width, height = read_numbers(value, 4, "[x, y, width, height]")
        if width < 0 or height < 0:
            raise Invalid("a rectangle's size is negative", "Write [x, y, width, height].")
        left, near = reading.point((x, y))
        far = reading.point((x, y + height))[1]
        return left, min(near, far), reading.length(width), reading.length(height)
