"""Kinds: options that entities share."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from overworld.core import limits, shapes
from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.errors import quoted, suggestion
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like, merged
from overworld.core.shapes import Invalid, Reading, Shape
from overworld.level.copies import copy_of, is_plain, nesting_fields, options_key

Kinds = Mapping[str, Mapping[str, Any]]
_MOST_SEEN = 256
_NAME, _AT = shapes.Text(), shapes.Position()


def ancestry(table: Mapping[str, Any], kinds: Kinds) -> Iterator[str]:
    """Yield the kind that a table names, then the kind that it is based on, and so on."""
    seen: list[str] = []
    while key := key_like("kind", table):
        name = table[key]
        if not isinstance(name, str) or name not in kinds:
            raise Invalid(f"unknown kind {quoted(name)}", suggestion(name, kinds), key)
        if name in seen:
            raise Invalid(f"the kind {quoted(name)} is based on itself", "Break the loop.", key)
        if len(seen) >= limits.NESTING:
            raise Invalid(f"kinds are chained past the limit of {limits.NESTING}", "Flatten them.")
        seen.append(name)
        yield name
        table = kinds[name] if isinstance(kinds[name], Mapping) else {}


def with_kinds(table: Mapping[str, Any], kinds: Kinds) -> Mapping[str, Any]:
    """The table merged over its kinds."""
    names = list(ancestry(table, kinds))
    if not names:
        return table
    result: dict[str, Any] = {}
    for layer in (*(kinds[name] for name in reversed(names)), table):
        result = merged(result, layer)
    del result[key_like("kind", result) or "kind"]
    return result


class EntityShape(Shape):
    """Reads an entity, whose table may name one of these kinds."""

    def __init__(self, kinds: Kinds, written_in: Units | None = None) -> None:
        """Give `written_in` if the kinds are in other units than the tables that will name them."""
        self._written_in = written_in
        self._kinds = kinds
        self._whole_kinds: dict[str, Mapping[str, Any]] = {}
        self._seen: dict[Hashable, tuple[EntityDef, tuple[str, ...]]] = {}
        """The first that was read with each set of options, and its `nesting_fields`. It is never
        handed out."""

    def expanded(self, value: Any) -> Any:
        """An entity's table, with all that it takes from its kinds."""
        table = ENTITY_TYPES.write(value)
        return with_kinds(table, self._kinds) if isinstance(table, Mapping) else table

    def read(self, value: Any, reading: Reading) -> EntityDef:
        options = options_key(value) if type(value) is dict and "at" in value else None
        key = None if options is None else (reading, options)
        if (seen := self._seen.get(key)) is not None:
            first, nesting = seen
            try:
                name = _NAME.read(value["name"], reading) if "name" in value else first.name
                return copy_of(first, name, _AT.read(value["at"], reading), nesting)
            except Invalid:
                pass  # A full reading says where the fault is.
        definition = self._read_anew(value, reading)
        if key is not None and is_plain({**value, "at": None}):
            if len(self._seen) == _MOST_SEEN:
                self._seen.clear()
            nesting = nesting_fields(definition)
            self._seen[key] = copy_of(definition, definition.name, definition.at, nesting), nesting
        return definition

    def _read_anew(self, value: Any, reading: Reading) -> EntityDef:
        table = ENTITY_TYPES.write(value)
        if not isinstance(table, Mapping):
            raise shapes.expected("an entity", table, '{ type = "npc", at = [1.5, 1.5] }')
        key = key_like("kind", table)
        if key is None:
            self._refuse_kind_as_type(table)
            return ENTITY_TYPES.read(table, reading)
        name = next(ancestry(table, self._kinds))
        if name not in self._whole_kinds:
            kind = self._whole_kinds[name] = with_kinds({key: name}, self._kinds)
            for option in kind.values():
                reading.shared.setdefault(id(option), (option, {}))
        own = {other: option for other, option in table.items() if other != key}
        shared = self._whole_kinds[name]
        if self._written_in not in (None, reading.source):
            shared = _converted(shared, own, Reading(self._written_in or Units(), reading.source))
        return ENTITY_TYPES.read(merged(shared, own), reading)

    def _refuse_kind_as_type(self, table: Mapping[str, Any]) -> None:
        name = table.get("type")
        if isinstance(name, str) and name in self._kinds and not ENTITY_TYPES.find(name):
            cause = f"{quoted(name)} is a kind, not a type"
            raise Invalid(cause, f"Write kind = {quoted(name)}.", "type")


def _converted(kind: Mapping[str, Any], own: Mapping[str, Any], reading: Reading) -> dict[str, Any]:
    """Convert a kind to other units. Invalid values are left alone, to be reported later."""
    whole, result = merged(kind, own), dict(kind)
    cls = ENTITY_TYPES.find(str(whole.get(key_like("type", whole) or "type")))
    for field in table_of(cls).fields if cls else ():
        if key := key_like(field.key, kind):
            with suppress(Invalid):
                result[key] = field.shape.write(field.shape.read(kind[key], reading))
    return result
