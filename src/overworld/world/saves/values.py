"""A game's own values as JSON, so that they read the same after a restore.

What JSON lacks is written as a list that begins with a tag. No key of a dictionary is special.

    ["$tuple", 1, 2]           (1, 2)
    ["$list", "$5"]            ["$5"], whose first item would look like a tag
    ["$dict", 1, "a"]          {1: "a"}
    ["$float", "inf"]          and "$int", for numbers that JSON readers would not keep
    ["$shared", 0, [1, 2]]     one list or dictionary, at each of the places that hold it
"""

import math
from collections.abc import Container
from enum import Enum
from typing import Any

import msgspec

from overworld.core.errors import Problem, quoted

Table = dict[str, Any]

_MARK = "$"
_TUPLE, _LIST, _DICT, _FLOAT, _INT, _SHARED = (
    _MARK + name for name in ("tuple", "list", "dict", "float", "int", "shared")
)
_INT_BITS = 63


def escaped(items: list[Any]) -> list[Any]:
    """A list that will not be taken for a tagged one."""
    return [_LIST, *items] if _is_tagged(items) else items


def _is_tagged(items: list[Any]) -> bool:
    return bool(items) and type(items[0]) is str and items[0].startswith(_MARK)


class Packer:
    """A first one finds the `repeated` containers, for a second to write as `shared`."""

    def __init__(self, shared: Container[int] = ()) -> None:
        self.repeated: set[int] = set()
        self._shared = shared
        self._numbers: dict[int, int] = {}
        self._seen: dict[int, Any] = {}
        """By `id`. It holds them, so that no id comes again."""
        self._tables: set[int] = set()
        self._changed_types: dict[str, None] = {}

    @property
    def notes(self) -> list[Problem]:
        """On what a restore will not give back as it is."""
        fix = "Use plain text, numbers, lists, tuples and dictionaries."
        cause = "a value of type {} is saved as plain data, and will not be restored as that type"
        notes = [Problem(cause.format(name), fix) for name in self._changed_types]
        if not self._tables.isdisjoint(self._seen):
            cause = "a whole memory is also held in another value, and will be restored as two"
            notes.append(Problem(cause, "Share a dictionary that is inside it."))
        return notes

    def table(self, table: Table) -> Table:
        self._tables.add(id(table))
        return {key: self._pack(value) for key, value in table.items()}

    def _pack(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is str or kind is bool:
            return value
        if kind is float:
            return value if math.isfinite(value) else [_FLOAT, repr(value)]
        if kind is int:
            return value if value.bit_length() <= _INT_BITS else [_INT, hex(value)]
        if not isinstance(value, list | tuple | dict):
            return self._pack(self._plain(value))
        if kind not in (list, tuple, dict):
            self._changed_types[kind.__name__] = None
        if isinstance(value, tuple):
            return [_TUPLE, *map(self._pack, value)]
        if id(value) in self._seen:
            self.repeated.add(id(value))
        self._seen[id(value)] = value
        packed = self._pack_container(value)
        if id(value) in self._shared:
            return [_SHARED, self._numbers.setdefault(id(value), len(self._numbers)), packed]
        return packed

    def _pack_container(self, value: list[Any] | dict[Any, Any]) -> Any:
        if isinstance(value, list):
            return escaped([self._pack(item) for item in value])
        if all(type(key) is str for key in value):
            return {key: self._pack(item) for key, item in value.items()}
        return [_DICT, *(self._pack(part) for pair in value.items() for part in pair)]

    def _plain(self, value: Any) -> Any:
        """For NumPy's numbers, a game library's vectors and the like."""
        is_number = isinstance(value, float) or getattr(value, "shape", None) == ()
        if isinstance(value, Enum) or not is_number:
            self._changed_types[type(value).__name__] = None
        return msgspec.to_builtins(value, enc_hook=plain)


def plain(value: Any) -> Any:
    """What stands for a value that msgspec does not know."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)


class Unpacker:
    """For the tables of one save. Damage raises `ValueError` or `TypeError`."""

    def __init__(self) -> None:
        self._shared: dict[int, Any] = {}

    def table(self, table: Table) -> Table:
        if type(table) is not dict:
            raise TypeError(f"{quoted(table)} is no table")
        return {key: self._unpack(value) for key, value in table.items()}

    def _unpack(self, value: Any) -> Any:
        if type(value) is not list:
            return self.table(value) if type(value) is dict else value
        if not _is_tagged(value):
            return [self._unpack(item) for item in value]
        tag, items = value[0], [self._unpack(item) for item in value[1:]]
        if tag in (_LIST, _TUPLE):
            return items if tag == _LIST else tuple(items)
        if tag == _DICT:
            return dict(zip(items[::2], items[1::2], strict=True))
        if tag == _SHARED:
            return self._shared.setdefault(*items)
        if tag in (_FLOAT, _INT):
            (text,) = items
            return float(text) if tag == _FLOAT else int(text, 0)
        raise ValueError(f"{quoted(tag)} is no tag")
