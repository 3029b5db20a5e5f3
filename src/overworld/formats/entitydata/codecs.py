"""How each kind of value is spelled in a line, and how many fields it takes."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from overworld.core.errors import quoted, suggestion
from overworld.core.shapes import Invalid, expected

T = TypeVar("T")

_INTEGER = re.compile(r"[-+]?\d{1,10}", re.ASCII)
_FLOAT = re.compile(r"[-+]?((\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?|infinity|nan)", re.ASCII)
_INT32 = range(-(1 << 31), 1 << 31)
_WITHOUT_EXPONENT = range(-4, 7)
_LARGEST_FLOAT = float(np.finfo(np.float32).max)


class Vector(NamedTuple):
    """In the game's axes: y is up, and z points away from the camera."""

    x: float
    y: float
    z: float


class Color(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float


class Emoticon(NamedTuple):
    flag: float
    emoticon: float


@dataclass(frozen=True, slots=True)
class Slots(Generic[T]):
    """An array as the file has it: a count, and every slot, with leftovers past the count."""

    count: int
    slots: tuple[T, ...]

    @property
    def used(self) -> tuple[T, ...]:
        """The slots that the game reads. A count that is out of range is clamped."""
        return self.slots[: max(self.count, 0)]


def _plain(text: str) -> str:
    # .NET writes a true minus sign in some locales, and a symbol for infinity.
    return text.strip().lower().replace("\N{MINUS SIGN}", "-").replace("\N{INFINITY}", "infinity")


def read_integer(text: str) -> int:
    plain = _plain(text)
    if not _INTEGER.fullmatch(plain) or int(plain) not in _INT32:
        raise expected("a whole number of 32 bits", text, "3 or -1")
    return int(plain)


def read_float(text: str) -> float:
    """The game's tools never group digits, so a comma always marks decimals."""
    plain = _plain(text)
    if not _FLOAT.fullmatch(plain):
        raise expected("a number", text, "2.5")
    return float(plain.replace(",", "."))


def read_bool(text: str) -> bool:
    if _plain(text) not in ("true", "false"):
        raise expected("True or False", text, "True")
    return _plain(text) == "true"


def read_bool_or_digit(text: str) -> bool:
    return read_integer(text) != 0 if len(text.strip()) == 1 else read_bool(text)


def read_emoticon(text: str) -> Emoticon:
    parts = text.split(",")
    if len(parts) != len(Emoticon._fields):
        raise expected("a flag and an emoticon with one comma between", text, "10,2")
    return Emoticon(*map(read_float, parts))


def write_integer(number: float) -> str:
    return str(round(number))


def write_float(number: float) -> str:
    """Spell a 32-bit float as .NET does, with the fewest digits that read back the same."""
    if math.isnan(number):
        return "NaN"
    if abs(number) > _LARGEST_FLOAT:
        return "Infinity" if number > 0 else "-Infinity"
    single = np.float32(number)
    scientific = np.format_float_scientific(single, trim="-").upper()
    if int(scientific.partition("E")[2]) in _WITHOUT_EXPONENT:
        return np.format_float_positional(single, trim="-")
    return scientific


def write_emoticon(pair: Sequence[float]) -> str:
    return ",".join(map(write_float, pair))


def name_reader(noun: str, names: Sequence[str]) -> Callable[[str], str]:
    """Reads a name or its number as the name. A number with no name is kept, as text."""
    numbers = {name.lower(): number for number, name in enumerate(names)}
    numbers.update(undefined=-1, count=len(names))

    def read(text: str) -> str:
        plain = _plain(text)
        number = read_integer(text) if _INTEGER.fullmatch(plain) else numbers.get(plain)
        if number is None:
            raise Invalid(f"unknown {noun} {quoted(text)}", suggestion(text, names))
        return names[number] if 0 <= number < len(names) else str(number)

    return read


class Column(NamedTuple):
    """One field of a line."""

    label: str
    read: Callable[[str], Any]
    write: Callable[[Any], str]


class Codec(Protocol):
    """A value that takes one or more fields."""

    def columns(self, label: str) -> list[Column]: ...

    def build(self, values: Iterator[Any]) -> Any:
        """Build the value from its share of the values that the columns have read."""


@dataclass(frozen=True)
class One:
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str

    def columns(self, label: str) -> list[Column]:
        return [Column(label, self.read, self.write)]

    def build(self, values: Iterator[Any]) -> Any:
        return next(values)


@dataclass(frozen=True)
class Floats:
    """The parts of a named tuple."""

    kind: type[Vector] | type[Color]

    def columns(self, label: str) -> list[Column]:
        return [Column(f"{label}.{part}", read_float, write_float) for part in self.kind._fields]

    def build(self, values: Iterator[Any]) -> Any:
        return self.kind._make([next(values) for _ in self.kind._fields])


@dataclass(frozen=True)
class Repeated:
    item: Codec
    length: int

    def columns(self, label: str) -> list[Column]:
        return [c for slot in range(self.length) for c in self.item.columns(f"{label}[{slot}]")]

    def build(self, values: Iterator[Any]) -> Any:
        return tuple(self.item.build(values) for _ in range(self.length))


class Counted(Repeated):
    """A count, and then every slot."""

    def columns(self, label: str) -> list[Column]:
        return [Column(f"{label}.count", read_integer, write_integer), *super().columns(label)]

    def build(self, values: Iterator[Any]) -> Any:
        return Slots(next(values), super().build(values))


INTEGER = One(read_integer, write_integer)
FLOAT = One(read_float, write_float)
EMOTICON = One(read_emoticon, write_emoticon)
VECTOR = Floats(Vector)
