"""Checksums that show an author's edits.

They cover only what the author wrote, by level key and type name. So no save takes a new field,
another default or a renamed class for an edit.
"""

import weakref
import zlib
from functools import cache
from typing import Any, NamedTuple

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import folded
from overworld.core.vocabulary.conditions import CONDITION
from overworld.level.editions.written import (
    CONDITION_NODES,
    entities_written,
    entries_written,
    items_written,
    keys_written,
)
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
        _of_levels[id(level)] = {
            definition.name: _checksums(definition, source)
            for definition, source in entities_written(level)
        }
        weakref.finalize(level, _of_levels.pop, id(level))
    return _of_levels[id(level)]


def start_checksum(definition: EntityDef) -> int:
    start = (definition.at, definition.z, ENTITY_TYPES.name_of(definition))
    return zlib.crc32(_ENCODER.encode(start))


def _checksums(definition: EntityDef, source: Any) -> Checksums:
    written = keys_written(definition, source)
    for key in _NO_OPTIONS:
        written.pop(key, None)
    options = zlib.crc32(_ENCODER.encode(_table(definition, written)))
    return Checksums(start_checksum(definition), options)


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
