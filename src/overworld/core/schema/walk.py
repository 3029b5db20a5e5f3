"""Finds the names, conditions and other definitions inside a definition."""

from collections.abc import Iterator
from typing import Any

from overworld.core import shapes
from overworld.core.schema.definition import Definition, table_of
from overworld.core.shapes import KeyPath, Shape

Found = tuple[KeyPath, Shape, Any]
_FLAG = shapes.Name("flag")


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
            if (flag := value._flag_set()) is not None:
                found.append((path, _FLAG, flag))
    elif value is None:
        return
    elif isinstance(shape, shapes.ListOf | shapes.TableOf):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(shape, shapes.TableOf) and shape.key is not None:
                found.append(((*path, key), shape.key, key))
            walk(item, shape.item, (*path, key), found, seen)
    else:
        found.append((path, shape, value))


def definitions_in(value: object, stop_at: type | tuple[type, ...] = ()) -> Iterator[Definition]:
    """A definition and all that it holds, outermost first. Those of `stop_at` are not entered."""
    if isinstance(value, Definition):
        yield value
        if isinstance(value, stop_at):
            return
        value = [getattr(value, name) for name in value.__struct_fields__]
    if isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from definitions_in(item, stop_at)
