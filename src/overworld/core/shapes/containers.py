"""Shapes that hold other values."""

from collections.abc import Mapping, Sequence
from typing import Any

from overworld.core import limits
from overworld.core.faults import Invalid, expected
from overworld.core.shapes.base import Reading, Shape
from overworld.core.shapes.scalars import Bool, unboxed, writable


class Anything(Shape):
    """The game's own data. Its lists and tables are copied, so that no two entities share them."""

    def read(self, value: Any, reading: Reading) -> Any:
        if type(value) not in (list, dict):
            return value
        with reading.nested():
            if type(value) is list:
                return [self.read(item, reading) for item in value]
            return {key: self.read(item, reading) for key, item in value.items()}


class Pair(Shape):
    """Two values of one shape. A single value stands for both."""

    def __init__(self, item: Shape, *, rising: bool = False) -> None:
        self.item = item
        self.rising = rising

    def read(self, value: Any, reading: Reading) -> tuple[float, float]:
        if isinstance(value, str) or not hasattr(unboxed(value), "__len__"):
            value = (value, value)
        if isinstance(value, Mapping) or len(value) != 2:
            raise expected("one value or two", value, "[1, 2]")
        first, second = (self.item.read(item, reading) for item in value)
        if self.rising and first > second:
            raise Invalid(f"{first:g} is more than {second:g}", "Write [least, most].")
        return first, second


class Nullable(Shape):
    """A value or nothing. TOML has no null, so `false` takes away what a kind gave."""

    def __init__(self, item: Shape) -> None:
        self.item = item

    def read(self, value: Any, reading: Reading) -> Any:
        if value is None or (value is False and not isinstance(self.item, Bool)):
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
        if getattr(value, "ndim", 0):
            value = value.tolist()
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
    """A table whose keys are the author's own. If they name something, `key` says what."""

    def __init__(self, item: Shape, key: Shape | None = None) -> None:
        self.item, self.key = item, key

    def read(self, value: Any, reading: Reading) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise expected("a table", value, "{ name = ... }")
        items, faults = {}, []
        for key, item in value.items():
            try:
                items[writable(str(key))] = self.item.read(item, reading)
            except Invalid as error:
                faults += error.under(str(key))
                if len(faults) >= limits.PROBLEMS:
                    break
        if faults:
            raise Invalid.of(faults)
        return items

    def write(self, value: Any) -> Any:
        return {key: self.item.write(item) for key, item in value.items()}
