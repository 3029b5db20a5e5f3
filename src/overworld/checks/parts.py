"""Behaviors hold behaviors."""

from collections.abc import Iterator
from typing import Any

from overworld.core.definition import Definition, table_of
from overworld.core.shapes import KeyPath


def parts_of(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Definition]]:
    """A definition and all those inside it, with their keys."""
    if isinstance(value, Definition):
        yield path, value
        for field in table_of(type(value)).referring_fields:
            yield from parts_of(getattr(value, field.name), (*path, field.key))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from parts_of(item, (*path, index))
