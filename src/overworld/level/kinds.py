"""Kinds: options that entities share."""

from collections.abc import Iterator, Mapping
from typing import Any

from overworld.core import limits, shapes
from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.errors import quoted, suggestion
from overworld.core.registry import key_like, merged
from overworld.core.shapes import Invalid, Reading, Shape

Kinds = Mapping[str, Mapping[str, Any]]


def ancestry(table: Mapping[str, Any], kinds: Kinds) -> Iterator[str]:
    """The kind that a table names, then that kind's own, and so on."""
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
        table = kinds[name]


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

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._whole_kinds: dict[str, Mapping[str, Any]] = {}

    def read(self, value: Any, reading: Reading) -> EntityDef:
        table = ENTITY_TYPES.write(value)
        if not isinstance(table, Mapping):
            raise shapes.expected("an entity", table, '{ type = "npc", at = [1.5, 1.5] }')
        key = key_like("kind", table)
        if key is None:
            return ENTITY_TYPES.read(table, reading)
        name = next(ancestry(table, self._kinds))
        if name not in self._whole_kinds:
            kind = self._whole_kinds[name] = with_kinds({key: name}, self._kinds)
            for option in kind.values():
                reading.shared.setdefault(id(option), (option, {}))
        own = {other: option for other, option in table.items() if other != key}
        return ENTITY_TYPES.read(merged(self._whole_kinds[name], own), reading)
