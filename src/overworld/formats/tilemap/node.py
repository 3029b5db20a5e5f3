"""One table of an editor's file, with the keys of its JSON and its place in the file."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error, quoted
from overworld.core.geometry.units import XY
from overworld.core.shapes import Invalid, read_number

SAVE_AGAIN = "Mend it, or save the file from its editor again."
DEEPEST = 4 * limits.NESTING
"""The limit on a file's nesting: groups, then properties, which take up to two levels each."""
_BOOLS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Node(dict[str, Any]):
    """A table whose getters accept JSON's typed values or XML's text, and reject anything else."""

    __slots__ = ("file", "line")

    def __init__(self, items: Any, file: Path, line: int) -> None:
        super().__init__(items)
        self.file = file
        self.line = line

    def input_error(
        self, cause: str, fix: str = SAVE_AGAIN, key: str | None = None
    ) -> OverworldError:
        return input_error(cause, fix, file=self.file, line=self.line, key=key)

    def text(self, key: str, default: str | None = "") -> str:
        value = self._given(key, default)
        if not isinstance(value, str) and type(value) is not int:
            raise self.input_error(f"expected text, not {quoted(value)}", key=key)
        return str(value)

    def number(self, key: str, default: float | None = 0.0) -> float:
        try:
            return read_number(self[key] if key in self else self._given(key, default))
        except Invalid as error:
            raise self.input_error(error.faults[0].cause, error.faults[0].fix, key) from None

    def pair(self, x_key: str, y_key: str, default: float | None = 0.0) -> XY:
        return self.number(x_key, default), self.number(y_key, default)

    def integer(self, key: str, default: int | None = 0, least: int = 0, bits: int = 31) -> int:
        value = self._given(key, default)
        try:
            number = float(value) if not isinstance(value, bool) else None
        except (TypeError, ValueError, OverflowError):
            number = None
        if number is None or not number.is_integer() or not least <= number < 1 << bits:
            wanted = f"a whole number from {least} to {(1 << bits) - 1}"
            raise self.input_error(f"expected {wanted}, not {quoted(value)}", key=key)
        return int(number)

    def numbers(self, key: str, count: int) -> list[float]:
        items = self._list(key, (int, float), "numbers")
        if len(items) != count or not all(abs(item) <= limits.MAGNITUDE for item in items):
            raise self.input_error(f"expected {count} numbers, not {quoted(items)}", key=key)
        return items

    def integers(self, key: str) -> NDArray[np.uint32]:
        items = self._list(key, (int, float), "whole numbers")
        with suppress(OverflowError), np.errstate(invalid="ignore"):
            numbers = np.array(items, np.float64)
            if np.array_equal(numbers, whole := numbers.astype(np.uint32)):
                return whole
        raise self.input_error("expected whole numbers that fit 32 bits, from 0 up", key=key)

    def texts(self, key: str) -> list[str]:
        return self._list(key, (str,), "texts")

    def boolean(self, key: str, default: bool = False) -> bool:
        value = self._given(key, default)
        boolean = bool_of(value)
        if boolean is None:
            raise self.input_error(f"expected true or false, not {quoted(value)}", key=key)
        return boolean

    def child(self, key: str) -> "Node":
        """The table under a key, or an empty one."""
        value = self.get(key)
        if value is None:
            return Node((), self.file, self.line)
        if not isinstance(value, Node):
            raise self.input_error(f"expected a table, not {quoted(value)}", key=key)
        return value

    def children(self, key: str) -> list["Node"]:
        value = self._given(key, [])
        if not isinstance(value, list) or not all(isinstance(item, Node) for item in value):
            raise self.input_error("expected a list of tables", key=key)
        return value

    def _list(self, key: str, types: tuple[type, ...], what: str) -> list[Any]:
        items = self._given(key, [])
        if not isinstance(items, list) or not set(map(type, items)) <= set(types):
            raise self.input_error(f"expected a list of {what}", key=key)
        return items

    def _given(self, key: str, default: object) -> Any:
        value = self.get(key)
        if value is None and default is None:
            raise self.input_error(f"{key} is missing")
        return default if value is None else value


def bool_of(value: object) -> bool | None:
    """Parse a boolean in any spelling. Returns None if the value is not a boolean."""
    if isinstance(value, str | int):
        return _BOOLS.get(str(value).strip().lower())
    return None


def too_deep(file: Path, line: int | None) -> OverworldError:
    cause = f"nested deeper than the limit of {limits.NESTING}"
    return input_error(cause, "Flatten the groups or properties.", file=file, line=line)


def too_many(file: Path, line: int | None) -> OverworldError:
    cause = f"the map has more than the limit of {limits.ELEMENTS:,} elements"
    is_ldtk = file.suffix.lower() == ".ldtk"
    fix = "Save its levels separately." if is_ldtk else "Split the map, or store its layers as CSV."
    return input_error(cause, fix, file=file, line=line)
