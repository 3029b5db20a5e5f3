"""Finds the definitions that are nested inside others."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import KeyPath

D = TypeVar("D", bound=Definition)


class NestedDefinitions(Generic[D]):
    """Finds definitions of some types. What entities share from a kind is searched once."""

    def __init__(self, *types: type[D]) -> None:
        self._types = types
        self._found: dict[int, list[tuple[KeyPath, D]]] = {}

    def of(self, whole: object) -> list[tuple[KeyPath, D]]:
        if id(whole) not in self._found:
            self._found[id(whole)] = list(self._search(whole, ()))
        return self._found[id(whole)]

    def _search(self, value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, D]]:
        if isinstance(value, self._types):
            yield path, value
        if isinstance(value, Definition):
            for field in table_of(type(value)).referring_fields:
                yield from self._search(getattr(value, field.name), (*path, field.key))
        elif isinstance(value, tuple | dict):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self._search(item, (*path, key))
