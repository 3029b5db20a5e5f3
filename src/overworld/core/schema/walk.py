"""Finds the names and conditions inside a definition."""

from typing import Any

from overworld.core import shapes
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import KeyPath, Shape

Found = tuple[KeyPath, Shape, Any]


def walk(value: Any, shape: Shape, path: KeyPath, found: list[Found], seen: set[int]) -> None:
    """Add the names and conditions inside a read value to `found`, with their keys and shapes. A
    definition whose `id` is in `seen` is skipped."""
    if isinstance(shape, shapes.Nullable):
        shape = shape.item
    if isinstance(shape, shapes.NameOr):
        shape = shape.name if isinstance(value, str) else shape.other
    if isinstance(value, Definition):
        if id(value) not in seen:
            seen.add(id(value))
            for field in table_of(type(value)).referring_fields:
                if (item := getattr(value, field.name)) is not field.default:
                    walk(item, field.shape, (*path, field.key), found, seen)
    elif value is None:
        return
    elif isinstance(shape, shapes.ListOf | shapes.TableOf):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            walk(item, shape.item, (*path, key), found, seen)
    else:
        found.append((path, shape, value))
