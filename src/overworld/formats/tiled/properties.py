"""Custom properties as plain values."""

import math
from typing import Any

from overworld.core import limits
from overworld.core.errors import quoted
from overworld.formats.tilemap.model import ClassValue, FileName, Properties, Reference
from overworld.formats.tilemap.node import Node, too_deep

_INT_BITS = 53


def properties_of(node: Node) -> Properties:
    if isinstance(old_style := node.get("properties"), Node):  # JSON before Tiled 1.2
        return {name: _plain(value, node, 0) for name, value in old_style.items()}
    return table_of_properties(node.children("properties"), 0)


def table_of_properties(items: list[Node], depth: int = 0) -> Properties:
    table = {}
    for item in items:
        name = item.text("name", None)
        if name in table:
            raise item.input_error(f"the property {quoted(name)} is given twice", "Remove one.")
        table[name] = _value(item, depth)
    return table


def _value(item: Node, depth: int) -> Any:
    if depth > limits.NESTING:
        raise too_deep(item.file, item.line)
    match item.text("type"):
        case "bool":
            return item.boolean("value")
        case "int":
            return item.integer("value", least=-(1 << _INT_BITS), bits=_INT_BITS)
        case "float":
            return _real(item)
        case "object":
            return Reference(item.integer("value") if item.get("value") else 0)
        case "file":
            name = FileName(item.text("value"))
            name.folder = item.file.parent
            return name
        case "list":
            return [_value(member, depth + 1) for member in item.children("value")]
        case "class":
            value = ClassValue(
                table_of_properties(item.children("members"), depth + 1)
                if "members" in item
                else _plain(item.child("value"), item, depth)
            )
            value.class_name = item.text("propertytype") or item.text("propertyType")
            return value
        case _:
            return _plain(item.get("value", ""), item, depth)


def _real(item: Node) -> float | str:
    """`inf` and `nan` stay text, which is harmless in `props` and an error in an option."""
    # The game's own numbers may exceed the engine's limit on magnitudes.
    try:
        number = float(item.get("value", 0))
    except (TypeError, ValueError, OverflowError):
        return item.number("value")
    return number if math.isfinite(number) else str(number)


def _plain(value: Any, owner: Node, depth: int) -> Any:
    """JSON stores a class's members without their types, but a list's items with them."""
    if depth > limits.NESTING:
        raise too_deep(owner.file, owner.line)
    if isinstance(value, Node):
        return {name: _plain(member, value, depth + 1) for name, member in value.items()}
    if isinstance(value, list):
        return [
            _value(item, depth + 1)
            if isinstance(item, Node) and {"type", "value"} <= item.keys()
            else _plain(item, owner, depth + 1)
            for item in value
        ]
    return value
