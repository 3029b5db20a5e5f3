"""The fields of LDtk's entities and levels, as properties."""

import math
from collections.abc import Mapping
from typing import Any

from overworld.core.errors import quoted
from overworld.core.geometry.units import XY
from overworld.formats.ldtk.definitions import Definitions
from overworld.formats.tilemap.model import (
    FarReference,
    FileName,
    Point,
    Properties,
    Reference,
    Trail,
)
from overworld.formats.tilemap.node import Node

_PATH_MODES = ("PointPath", "PointPathLoop")


class Fields:
    def __init__(self, definitions: Definitions, level: str, names: Mapping[str, str]) -> None:
        """`names` are those of all levels, by iid."""
        self._definitions, self._level, self._names = definitions, level, names

    def of(self, owner: Node, offset: XY, grid: int) -> Properties:
        """`offset` and `grid` are the layer's, on whose cells the points lie."""
        properties = {}
        for field in owner.children("fieldInstances"):
            name, kind = field.text("__identifier", None), field.text("__type", None)
            if name in properties:
                raise field.input_error(f"the field {quoted(name)} is given twice", "Remove one.")
            value, item_kind = field.get("__value"), kind.removeprefix("Array<").removesuffix(">")
            items = value if isinstance(value, list) else [value]
            read = [self._value(field, item_kind, item, offset, grid) for item in items]
            properties[name] = self._listed(field, read) if isinstance(value, list) else read[0]
        return properties

    def _listed(self, field: Node, items: list[Any]) -> list[Any]:
        definition = self._definitions.fields.get(field.integer("defUid"))
        mode = definition.text("editorDisplayMode") if definition else ""
        if mode not in _PATH_MODES:
            return items
        trail = Trail(item for item in items if isinstance(item, Point))
        trail.loops = mode.endswith("Loop")
        return trail

    def _value(self, field: Node, kind: str, value: Any, offset: XY, grid: int) -> Any:
        if value is None:
            return None
        item = Node({"__value": value}, field.file, field.line)
        match kind:
            case "Point":
                x, y = item.child("__value").pair("cx", "cy", None)
                return Point((x + 0.5) * grid + offset[0], (y + 0.5) * grid + offset[1])
            case "EntityRef":
                target = item.child("__value")
                level = self._names.get(target.text("levelIid"), self._level)
                iid = target.text("entityIid", None)
                return Reference(iid) if level == self._level else FarReference(level, iid)
            case "Tile":
                rect = item.child("__value")
                tileset = self._definitions.images.get(rect.integer("tilesetUid"))
                named = {"tileset": tileset.name if tileset else ""}
                return named | {key: rect.integer(key) for key in "xywh"}
            case "FilePath":
                name = FileName(item.text("__value"))
                name.folder = self._definitions.folder
                return name
        # Numbers, booleans, text, colors and enums are as JSON has them.
        if isinstance(value, dict | list) or (
            isinstance(value, float) and not math.isfinite(value)
        ):
            raise field.input_error(f"expected a value of type {quoted(kind)}", key="__value")
        return value
