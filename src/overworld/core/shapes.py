"""The shapes of plain values: how each is checked, converted and written back."""

import math
import numbers
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from overworld.core import limits
from overworld.core.errors import quoted, suggestion
from overworld.core.units import FRAME_RATE, XY, Tiles, Units

KeyPath = tuple[str | int, ...]

_DECIMAL = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_DURATION = re.compile(r"(.*?)\s*(f|frames?|ms|s|seconds?|min)?", re.IGNORECASE | re.DOTALL)
_PER_SECOND = {
    "f": FRAME_RATE,
    "frame": FRAME_RATE,
    "frames": FRAME_RATE,
    "ms": 1000,
    "min": 1 / 60,
}
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
DIRECTIONS = {"right": 0.0, "down": 90.0, "left": 180.0, "up": 270.0}


class Fault(NamedTuple):
    """A problem that knows its keys, but not yet its file."""

    path: KeyPath
    cause: str
    fix: str


class Invalid(Exception):
    """A value does not fit its shape. It gathers keys on its way up, and then becomes an error."""

    def __init__(self, cause: str, fix: str = "", *path: str | int) -> None:
        super().__init__(cause)
        self.faults = [Fault(path, cause, fix)]

    @classmethod
    def of(cls, faults: list[Fault]) -> "Invalid":
        error = cls(faults[0].cause)
        error.faults = faults
        return error

    def under(self, *keys: str | int) -> list[Fault]:
        return [fault._replace(path=(*keys, *fault.path)) for fault in self.faults]


class Reading:
    """The units that values come in, and those that they are wanted in."""

    def __init__(self, source: Units, target: Units) -> None:
        self.source = source
        self.target = target
        self.shared: dict[int, tuple[Any, dict[Shape, Any]]] = {}
        """By `id`, values that many entities have from a kind, and what each was read as."""
        self._depth = 0

    def length(self, value: float) -> float:
        if isinstance(value, Tiles):
            return value * self.target.tile_size
        if self.source.tile_size == self.target.tile_size:
            return value
        return value / self.source.tile_size * self.target.tile_size

    def point(self, point: XY) -> XY:
        if self.source == self.target:
            return point
        return self.target.from_tiles(*self.source.to_tiles(point))

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Count one level of a shape that can hold itself."""
        if self._depth >= limits.NESTING:
            raise Invalid(f"nested deeper than the limit of {limits.NESTING}", "Flatten it.")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


class Shape:
    """One kind of value. The base class lets anything through."""

    def read(self, value: Any, reading: Reading) -> Any:
        """The checked value in the target's units. Raises `Invalid`."""
        return value

    def write(self, value: Any) -> Any:
        """The plain data that `read` turns back into this value."""
        return value


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name without the letter case and separators that people vary."""
    return re.sub(r"[\s_-]", "", name).lower()


def expected(what: str, value: object, example: str) -> Invalid:
    return Invalid(f"expected {what}, not {quoted(value)}", f"Write it like {example}.")


def read_number(value: Any) -> float:
    """A finite number, also from text, as map editors often store them."""
    if type(value) not in (float, int, Tiles):
        if isinstance(value, str) and _DECIMAL.fullmatch(text := value.strip()):
            if _GROUPED.fullmatch(text):
                cause = f"the comma in {quoted(text)} could mark decimals or thousands"
                raise Invalid(cause, "Use a decimal point, and no thousands mark.")
            value = float(text.replace(",", "."))
        elif isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise expected("a number", value, "2.5")
    if not -limits.MAGNITUDE <= value <= limits.MAGNITUDE:
        fix = f"Use a finite number within ±{limits.MAGNITUDE:,.0f}."
        raise Invalid("the number is out of range", fix)
    return value if isinstance(value, Tiles) else float(value)


def read_numbers(value: Any, count: int, example: str) -> list[float]:
    """So many numbers, from a list or from any game library's vector or rectangle."""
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


class Anything(Shape):
    """The game's own data. Its lists and tables are copied, so that no two entities share them."""

    def read(self, value: Any, reading: Reading) -> Any:
        if type(value) not in (list, dict):
            return value
        with reading.nested():
            if type(value) is list:
                return [self.read(item, reading) for item in value]
            return {key: self.read(item, reading) for key, item in value.items()}


class Number(Shape):
    def __init__(self, least: float = -math.inf, most: float = math.inf) -> None:
        self.least = least
        self.most = most

    def read(self, value: Any, reading: Reading) -> float:
        return self.bounded(float(read_number(value)))

    def bounded(self, number: float, scale: float = 1.0) -> float:
        if number < self.least * scale:
            raise Invalid(f"{number:g} is too small", f"Use {self.least * scale:g} or more.")
        if number > self.most * scale:
            raise Invalid(f"{number:g} is too large", f"Use {self.most * scale:g} or less.")
        return number


class Whole(Number):
    def read(self, value: Any, reading: Reading) -> int:
        # Identifiers use all of 32 bits, which is past the limit for measures.
        number = value if type(value) is int and abs(value) >> 63 == 0 else read_number(value)
        if number != int(number):
            raise expected("a whole number", value, "3")
        return int(self.bounded(number))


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
            if not _DECIMAL.fullmatch(match[1]):
                raise expected("a duration", value, '1.5 (seconds), "20f" or "250ms"')
            return self.bounded(read_number(match[1]) / _PER_SECOND.get(folded(match[2] or ""), 1))
        return super().read(value, reading)


class Heading(Shape):
    """A named direction, or degrees clockwise from right as the screen shows them."""

    def read(self, value: Any, reading: Reading) -> float:
        if isinstance(value, str) and not _DECIMAL.fullmatch(value.strip()):
            if folded(value) not in DIRECTIONS:
                raise Invalid(f"unknown direction {quoted(value)}", suggestion(value, DIRECTIONS))
            return DIRECTIONS[folded(value)]
        return float(read_number(value))


class Position(Shape):
    def read(self, value: Any, reading: Reading) -> XY:
        x, y = read_numbers(value, 2, "[3.5, 2.5]")
        return reading.point((float(x), float(y)))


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


class Pair(Shape):
    """Two values of one shape. A single value stands for both."""

    def __init__(self, item: Shape, *, rising: bool = False) -> None:
        self.item = item
        self.rising = rising

    def read(self, value: Any, reading: Reading) -> tuple[float, float]:
        if isinstance(value, str) or not hasattr(value, "__len__"):
            value = (value, value)
        if isinstance(value, Mapping) or len(value) != 2:
            raise expected("one value or two", value, "[1, 2]")
        first, second = (self.item.read(item, reading) for item in value)
        if self.rising and first > second:
            raise Invalid(f"{first:g} is more than {second:g}", "Write [least, most].")
        return first, second


class Truth(Shape):
    def read(self, value: Any, reading: Reading) -> bool:
        if isinstance(value, bool):
            return value
        if isinstance(value, str) and folded(value) in _TRUTHS:
            return _TRUTHS[folded(value)]
        raise expected("true or false", value, "true")


class Text(Shape):
    """Text. Whole numbers count, as some games number their flags and items."""

    def read(self, value: Any, reading: Reading) -> str:
        if not isinstance(value, str) and type(value) is not int:
            raise expected("text", value, '"this"')
        return str(value)


class Name(Text):
    """Text that refers to an entity, a script or a map, which the level checks."""

    def __init__(self, of: str) -> None:
        self.of = of


class OneOf(Shape):
    def __init__(self, choices: Iterable[str]) -> None:
        self.choices = {folded(choice): choice for choice in choices}

    def read(self, value: Any, reading: Reading) -> str:
        if not isinstance(value, str) or folded(value) not in self.choices:
            raise Invalid(
                f"unknown value {quoted(value)}", suggestion(value, self.choices.values())
            )
        return self.choices[folded(value)]


class Maybe(Shape):
    """A value or nothing. TOML has no null, so `false` takes away what a kind gave."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def read(self, value: Any, reading: Reading) -> Any:
        if value is None or (value is False and not isinstance(self.item, Truth)):
            return None
        return self.item.read(value, reading)

    def write(self, value: Any) -> Any:
        return None if value is None else self.item.write(value)


class NameOr(Shape):
    """An entity's name, or a value of another shape, such as a point."""

    def __init__(self, name: Shape, other: Shape) -> None:
        self.name = name
        self.other = other

    def read(self, value: Any, reading: Reading) -> Any:
        return (self.name if isinstance(value, str) else self.other).read(value, reading)

    def write(self, value: Any) -> Any:
        return value if isinstance(value, str) else self.other.write(value)


class ListOf(Shape):
    """A list. One item alone needs no brackets."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def read(self, value: Any, reading: Reading) -> tuple[Any, ...]:
        if isinstance(value, str) or not isinstance(value, Sequence):
            return (self.item.read(value, reading),)
        items, faults = [], []
        for index, item in enumerate(value):
            try:
                items.append(self.item.read(item, reading))
            except Invalid as error:
                faults += error.under(index)
                if len(faults) >= limits.PROBLEMS:
                    break
        if faults:
            raise Invalid.of(faults)
        return tuple(items)

    def write(self, value: Any) -> Any:
        many = isinstance(value, list | tuple)
        return [self.item.write(item) for item in value] if many else self.item.write(value)


class TableOf(Shape):
    """A table whose keys are the author's own."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def read(self, value: Any, reading: Reading) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise expected("a table", value, "{ name = ... }")
        items, faults = {}, []
        for key, item in value.items():
            try:
                items[str(key)] = self.item.read(item, reading)
            except Invalid as error:
                faults += error.under(str(key))
                if len(faults) >= limits.PROBLEMS:
                    break
        if faults:
            raise Invalid.of(faults)
        return items

    def write(self, value: Any) -> Any:
        return {key: self.item.write(item) for key, item in value.items()}
