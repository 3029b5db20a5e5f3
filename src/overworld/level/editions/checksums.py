"""Checksums that show an author's edits.

They cover only what the author wrote, by level key and type name. So no save takes a new field,
another default or a renamed class for an edit.
"""

import weakref
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import folded
from overworld.core.vocabulary.conditions import CONDITION
from overworld.level.copies import is_plain, options_key
from overworld.level.editions.written import (
    CONDITION_NODES,
    entries_written,
    items_written,
    keys_written,
)
from overworld.level.kinds import EntityShape
from overworld.level.level import Level

_NO_OPTIONS = ("at", "z", "name", "props", "talk", "kept")
"""Keys that are part of an entity's start, or whose edits leave it as it is."""
_SCALARS = frozenset((str, float, int, bool, type(None)))
_ENCODER = msgspec.msgpack.Encoder(enc_hook=lambda it: float(it) if isinstance(it, float) else None)


class Checksums(NamedTuple):
    start: int
    options: int


_of_levels: dict[int, dict[str, Checksums]] = {}


def checksums_of(level: Level) -> dict[str, Checksums]:
    """Of each of its entities, by name. They are worked out once in a level's life."""
    if id(level) not in _of_levels:
        _of_levels[id(level)] = dict(_all_checksums(level))
        weakref.finalize(level, _of_levels.pop, id(level))
    return _of_levels[id(level)]


def start_checksum(definition: EntityDef) -> int:
    start = (definition.at, definition.z, ENTITY_TYPES.name_of(definition))
    return zlib.crc32(_ENCODER.encode(start))


def _all_checksums(level: Level) -> Iterator[tuple[str, Checksums]]:
    """Entities that were written alike have the same checksum of their options."""
    shape, known = EntityShape(level.kinds), dict[bytes | None, int]()
    for definition, table in zip(level.entities, level.settings.entity, strict=True):
        key = options_key(table) if type(table) is dict else None
        if (options := known.get(key)) is None:
            options = _options_checksum(definition, shape.expanded(table))
            if key is not None and is_plain(table):
                known[key] = options
        yield definition.name, Checksums(start_checksum(definition), options)


def _options_checksum(definition: EntityDef, source: Any) -> int:
    written = keys_written(definition, source)
    for key in _NO_OPTIONS:
        written.pop(key, None)
    return zlib.crc32(_ENCODER.encode(_table(definition, written)))


def _table(definition: Definition, written: dict[str, Any]) -> dict[str, Any]:
    """The keys that were written, with their values as read, so that 2 and 2.0 are alike."""
    names, table = _field_names(type(definition)), {}
    for key in sorted(written):
        if key in names:
            table[key] = _plain(getattr(definition, names[key]), written[key])
        elif key == "type":
            # A preset goes by its name, as what it sets is not the author's.
            table[key] = folded(str(written[key]))
    return table


def _plain(value: Any, source: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, Definition):
        return _table(value, keys_written(value, source))
    if isinstance(value, tuple | list):
        return [_plain(*item) for item in items_written(value, source)]
    if isinstance(value, dict):
        return [(key, _plain(item, own)) for key, item, own in entries_written(value, source)]
    return CONDITION.write(value) if isinstance(value, CONDITION_NODES) else value


@cache
def _field_names(cls: type[Definition]) -> dict[str, str]:
    return {folded(field.key): field.name for field in table_of(cls).fields}
