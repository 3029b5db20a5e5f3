"""Shapes of single values with no unit: numbers, booleans and text."""

import math
import numbers
import re
from collections.abc import Iterable
from typing import Any

from overworld.core import limits
from overworld.core.errors import quoted, suggestion
from overworld.core.faults import Invalid, expected
from overworld.core.geometry.units import Tiles
from overworld.core.shapes.base import Reading, Shape
from overworld.core.shapes.spelling import folded

DECIMAL = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_BOOLS = {"true": True, "yes": True, "false": False, "no": False}

Scalar = bool | int | float | str


def unboxed(value: Any) -> Any:
    """One of NumPy's single values as Python's own. Any other value is returned as it is."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def writable(text: str) -> str:
    """The text, if a save can hold it."""
    if not text.isascii() and _SURROGATE.search(text):
        raise Invalid(f"{quoted(text)} is not valid Unicode", "Decode it in its own encoding.")
    return text


def read_number(value: Any) -> float:
    """A finite number, also from text, as map editors often store them."""
    if type(value) not in (float, int, Tiles):
        value = unboxed(value)
        if isinstance(value, str) and DECIMAL.fullmatch(text := value.strip()):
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


class Int(Number):
    def read(self, value: Any, reading: Reading) -> int:
        value = unboxed(value)
        # Identifiers use all 32 bits, which is past the limit for other numbers.
        number = value if type(value) is int and abs(value) >> 63 == 0 else read_number(value)
        if number != int(number):
            raise expected("a whole number", value, "3")
        return int(self.bounded(number))


class Amount(Number):
    """A number that stays whole if it was written so."""

    def read(self, value: Any, reading: Reading) -> int | float:
        number = super().read(value, reading)
        return int(number) if type(unboxed(value)) is int else number


class Value(Shape):
    """What a variable holds: a number, text, true or false."""

    def read(self, value: Any, reading: Reading) -> Scalar:
        plain = unboxed(value)
        if isinstance(plain, bool):
            return plain
        if isinstance(plain, str):
            return writable(str.__str__(plain))
        if isinstance(plain, numbers.Real):
            return Amount().read(plain, reading)
        raise expected("a number, text, true or false", value, "0")


class Bool(Shape):
    def read(self, value: Any, reading: Reading) -> bool:
        if isinstance(plain := unboxed(value), bool):
            return plain
        if isinstance(value, str) and folded(value) in _BOOLS:
            return _BOOLS[folded(value)]
        raise expected("true or false", value, "true")


class Text(Shape):
    """Text. Whole numbers count, as some games number their flags and items."""

    def read(self, value: Any, reading: Reading) -> str:
        if not isinstance(value, str) and type(unboxed(value)) is not int:
            raise expected("text", value, '"this"')
        return writable(str(value))


class Shown(Text):
    """Text that the player reads, and that translators are given."""


class Name(Text):
    """Text that refers to an entity, a script or a map, which the level checks."""

    def __init__(self, of: str) -> None:
        self.of = of


class BuiltInOrDeclared(Name):
    """One of some words, in any letter case, or a name that a level declares."""

    def __init__(self, of: str, choices: Iterable[str]) -> None:
        super().__init__(of)
        self.choices = {folded(choice): choice for choice in choices}

    def read(self, value: Any, reading: Reading) -> str:
        if not isinstance(value, str):
            return OneOf(self.choices.values()).read(value, reading)
        return self.choices.get(folded(value)) or super().read(value, reading)


class OneOf(Shape):
    def __init__(self, choices: Iterable[str]) -> None:
        self.choices = {folded(choice): choice for choice in choices}

    def read(self, value: Any, reading: Reading) -> str:
        if not isinstance(value, str) or folded(value) not in self.choices:
            raise Invalid(
                f"unknown value {quoted(value)}", suggestion(value, self.choices.values())
            )
        return self.choices[folded(value)]
