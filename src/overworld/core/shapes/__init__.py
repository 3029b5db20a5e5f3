"""Shapes: how each kind of value in a level is checked, converted and written back."""

from overworld.core.faults import Fault, Invalid, KeyPath, expected
from overworld.core.shapes.base import Reading, Shape
from overworld.core.shapes.containers import Anything, ListOf, NameOr, Nullable, Pair, TableOf
from overworld.core.shapes.measures import (
    DIRECTIONS,
    Displacement,
    Heading,
    Length,
    Position,
    Rectangle,
    Seconds,
    read_numbers,
)
from overworld.core.shapes.scalars import (
    Bool,
    Int,
    Name,
    Number,
    OneOf,
    Text,
    read_number,
    unboxed,
    writable,
)
from overworld.core.shapes.spelling import folded

__all__ = [
    "DIRECTIONS",
    "Anything",
    "Bool",
    "Displacement",
    "Fault",
    "Heading",
    "Int",
    "Invalid",
    "KeyPath",
    "Length",
    "ListOf",
    "Name",
    "NameOr",
    "Nullable",
    "Number",
    "OneOf",
    "Pair",
    "Position",
    "Reading",
    "Rectangle",
    "Seconds",
    "Shape",
    "TableOf",
    "Text",
    "expected",
    "folded",
    "read_number",
    "read_numbers",
    "unboxed",
    "writable",
]
