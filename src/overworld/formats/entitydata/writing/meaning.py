"""An entity with every default and preset filled in, so that two can be compared."""

import math
from collections.abc import Iterator
from typing import Any

from overworld.core.entity import ENTITY_TYPES
from overworld.core.entity.death import Death
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.registry import Registry
from overworld.core.shapes import KeyPath
from overworld.core.vocabulary.conditions import AllOf, AnyOf, Is, Not, Test
from overworld.formats.entitydata.source import Table, in_tiles

_PRECISION = 1e-6
"""The game's numbers have 32 bits."""
_STANDS_FOR = {"wander": "meander"}
"""Substitutes for types that the game lacks. It has no plain wander, but its own is close."""
_IN_ANY_ORDER = ("pressed_by", "hit_by", "interact_by", "sets", "fleeing_clears")


def definition_of(table: Table) -> Definition:
    definition: Definition = in_tiles(ENTITY_TYPES, table)
    return definition


def expanded(value: Any) -> Any:
    """Expand definitions into tables with all defaults. Conditions and deaths are not expanded."""
    if isinstance(value, tuple):
        return [expanded(item) for item in value]
    if not isinstance(value, Definition) or isinstance(value, Death):
        return value
    table = {f.key: expanded(getattr(value, f.name)) for f in table_of(type(value)).fields}
    if isinstance(family := value.shape(), Registry):
        name = family.name_of(value)
        table["type"] = _STANDS_FOR.get(name, name)
    match table:
        case {"type": "first", "first": [only], "when": AllOf(())}:
            return only
    return table


def differences(wanted: Any, got: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    """The keys at which two values that are `expanded` disagree."""
    if isinstance(wanted, dict) and isinstance(got, dict) and "type" in wanted and "type" in got:
        if wanted["type"] != got["type"]:
            yield (*path, "type")
            return
        got = {key: got.get(key, item) for key, item in wanted.items()}
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key, item in wanted.items():
            if key in _IN_ANY_ORDER and set(item) == set(got.get(key, ())):
                continue
            yield from differences(item, got.get(key), (*path, key))
    elif isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        for index, (item, other) in enumerate(zip(wanted, got, strict=True)):
            yield from differences(item, other, (*path, index))
    elif not is_same(wanted, got):
        yield path


def is_same(wanted: Any, got: Any) -> bool:
    if isinstance(wanted, float) and isinstance(got, float):
        return math.isclose(wanted, got, rel_tol=_PRECISION, abs_tol=_PRECISION)
    if isinstance(wanted, Is | Not | AllOf | AnyOf) and isinstance(got, Is | Not | AllOf | AnyOf):
        return bool(_unordered(wanted) == _unordered(got))
    return bool(wanted == got)


def all_of(test: Test) -> list[Test]:
    """The parts that must all hold."""
    match test:
        case AllOf(parts) | AnyOf((_,) as parts):
            return [inner for part in parts for inner in all_of(part)]
        case Not(AnyOf(parts)):
            return [inner for part in parts for inner in all_of(Not(part))]
    return [test]


def _unordered(test: Test) -> Any:
    parts = frozenset(map(_unordered_part, all_of(test)))
    return next(iter(parts)) if len(parts) == 1 else parts


def _unordered_part(part: Test) -> Any:
    if isinstance(part, Not):
        return "not", _unordered(part.part)
    if isinstance(part, AnyOf):
        return "any", frozenset(map(_unordered, part.parts))
    return part
