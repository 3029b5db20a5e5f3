"""Entities that differ only in name and place are read once, and then copied."""

import marshal
from collections.abc import Callable
from functools import cache
from operator import is_, itemgetter
from typing import Any

from msgspec.structs import astuple, replace

from overworld.core import shapes
from overworld.core.entity import EntityDef
from overworld.core.geometry.units import XY
from overworld.core.origin import is_built_in
from overworld.core.schema.definition import Definition, table_of

_DEEPEST = 8
_PERSONAL = ("name", "at", "props", "kept")
_SCALARS = frozenset({str, int, bool, float, type(None)})


def copy_of(definition: EntityDef, name: str, at: XY, nesting: tuple[str, ...]) -> EntityDef:
    """The copy has tables of its own, as a game may write in its `props`."""
    changes: dict[str, Any] = {"name": name, "at": at}
    for field in _table_fields(type(definition)):
        table = getattr(definition, field)
        changes[field] = {} if type(table) is dict and not table else copied(table)
    for field in nesting:
        changes[field] = _parted(getattr(definition, field))
    copy = replace(definition, **changes)
    copy.check()
    return copy


def nesting_fields(definition: EntityDef) -> tuple[str, ...]:
    """Those with a table somewhere inside that a game's own code can write in, such as an option
    of its own behavior. Work them out once for all of a definition's copies."""
    is_own, tables = not is_built_in(type(definition)), _table_fields(type(definition))
    fields = zip(definition.__struct_fields__, astuple(definition), strict=True)
    return tuple(
        name
        for name, it in fields
        if type(it) not in _SCALARS and name not in tables and _holds_table(it, is_own)
    )


def options_of(definition: EntityDef) -> tuple[Any, ...]:
    """The values of its fields, but for its name, its place and the data that it only carries."""
    options: tuple[Any, ...] = _options_getter(type(definition))(astuple(definition))
    return options


def are_copies(one: EntityDef, other: EntityDef) -> bool:
    """Whether the two hold the very same options, as those read from the same table do."""
    return type(one) is type(other) and all(map(is_, options_of(one), options_of(other)))


def options_key(table: dict[str, Any]) -> bytes | None:
    """Plain tables with one key are the same but for `name` and `at`. Unlike `==`, it tells 1 from
    1.0 and from True."""
    options = dict(table, at=None, name="name" in table)
    try:
        return marshal.dumps(options)
    except ValueError:
        return None


def is_plain(value: Any, depth: int = 0) -> bool:
    """Whether it has only text, numbers, lists and tables. A key shows too little of an array."""
    if type(value) in _SCALARS:
        return True
    if depth == _DEEPEST or type(value) not in (list, tuple, dict):
        return False
    items = [*value, *value.values()] if type(value) is dict else value
    return all(type(item) in _SCALARS or is_plain(item, depth + 1) for item in items)


def copied(value: Any) -> Any:
    """Plain data with lists and tables of its own."""
    if type(value) is dict:
        return {key: it if type(it) in _SCALARS else copied(it) for key, it in value.items()}
    if type(value) is list or type(value) is tuple:
        return type(value)(map(copied, value))
    return value


def _holds_table(value: Any, is_own: bool) -> bool:
    if isinstance(value, Definition):
        value, is_own = astuple(value), not is_built_in(type(value))
    if type(value) in (dict, list) and is_own:
        return True
    items = value.values() if type(value) is dict else value if type(value) is tuple else ()
    return any(type(item) not in _SCALARS and _holds_table(item, is_own) for item in items)


def _parted(value: Any) -> Any:
    """As `copied`, and through definitions too."""
    if isinstance(value, Definition):
        fields = zip(value.__struct_fields__, astuple(value), strict=True)
        return replace(value, **{name: _parted(it) for name, it in fields})
    if type(value) is dict:
        return {key: _parted(it) for key, it in value.items()}
    return type(value)(map(_parted, value)) if type(value) in (list, tuple) else value


@cache
def _options_getter(cls: type[EntityDef]) -> Callable[[tuple[Any, ...]], Any]:
    """A subclass's own fields go first, as they differ most often."""
    places = [at for at, name in enumerate(cls.__struct_fields__) if name not in _PERSONAL]
    return itemgetter(*reversed(places))


@cache
def _table_fields(cls: type[EntityDef]) -> tuple[str, ...]:
    """Those that can be written in."""
    names = []
    for field in table_of(cls).fields:
        shape = field.shape.item if isinstance(field.shape, shapes.Nullable) else field.shape
        names += [field.name] * isinstance(shape, shapes.TableOf | shapes.Anything)
    return tuple(names)
