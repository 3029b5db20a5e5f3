"""Entities that differ only in name and place are read once, and then copied."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from overworld.core import shapes
from overworld.core.entity import EntityDef
from overworld.core.geometry.units import XY, Tiles
from overworld.core.schema.definition import table_of

_DEEPEST = 8
_SCALARS = frozenset({int, bool, float, Tiles, type(None)})


class _NotPlain(Exception):
    pass


def copy_of(definition: EntityDef, name: str, at: XY) -> EntityDef:
    """The copy has tables of its own, as a game may write in its `props`."""
    changes: dict[str, Any] = {"name": name, "at": at}
    for field in _table_fields(type(definition)):
        table = getattr(definition, field)
        changes[field] = {} if type(table) is dict and not table else _copied(table)
    copy = replace(definition, **changes)
    copy.check()
    return copy


def options_key(table: Mapping[str, Any]) -> Hashable:
    """Equal for tables that are the same but for `name` and `at`. None unless all is plain data."""
    try:
        return tuple([(k, _frozen(v, 0)) for k, v in table.items() if k != "name" and k != "at"])
    except _NotPlain:
        return None


def _frozen(value: Any, depth: int) -> Any:
    """Unlike `==`, it tells 1 from 1.0 and from True."""
    kind = type(value)
    if kind is str:
        return str(value)
    if kind in _SCALARS:
        return kind, value or repr(value)
    if depth < _DEEPEST and (kind is list or kind is tuple):
        return kind, *[_frozen(item, depth + 1) for item in value]
    if depth < _DEEPEST and kind is dict:
        return kind, *[_frozen(item, depth + 1) for pair in value.items() for item in pair]
    raise _NotPlain


def _copied(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    if type(value) is list or type(value) is tuple:
        return type(value)(map(_copied, value))
    return value


@cache
def _table_fields(cls: type[EntityDef]) -> tuple[str, ...]:
    """Those that can be written in."""
    names = []
    for field in table_of(cls).fields:
        shape = field.shape.item if isinstance(field.shape, shapes.Nullable) else field.shape
        names += [field.name] * isinstance(shape, shapes.TableOf | shapes.Anything)
    return tuple(names)
