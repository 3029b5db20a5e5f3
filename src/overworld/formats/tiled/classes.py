"""The defaults of a `.tiled-project`'s classes, which its maps do not store."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from overworld.characters.player import Player
from overworld.core import limits
from overworld.core.entity import PLAYER
from overworld.core.errors import OverworldError, Problem, quoted
from overworld.core.schema.merging import key_like
from overworld.core.shapes import folded
from overworld.formats.tiled.properties import table_of_properties
from overworld.formats.tilemap.defaults import without_defaults
from overworld.formats.tilemap.json_nodes import read_json
from overworld.formats.tilemap.model import (
    ClassValue,
    Layer,
    LayerObject,
    ObjectLayer,
    Properties,
    Tile,
    TileMap,
    overlaid,
)
from overworld.formats.tilemap.node import too_many
from overworld.formats.tilemap.roles import type_of
from overworld.formats.tilemap.rules import Terms
from overworld.formats.toml_text import inline
from overworld.level.references import map_path
from overworld.level.settings import OPEN_FORMAT

_SUFFIX = ".tiled-project"
_OURS = "overworld."
"""The classes of our own options begin so. Their defaults are the engine's already."""
Owner = TypeVar("Owner", bound=Layer | LayerObject | Tile)


def with_class_defaults(tilemap: TileMap, terms: Terms) -> TileMap:
    """The first release read no project, so it takes a rule or format 2."""
    file = None
    if terms.rules.project is not None:
        file = map_path(terms.folder, terms.rules.project)
    elif max(terms.format, tilemap.format) >= OPEN_FORMAT:
        file = _project_of(tilemap.path)
    return _Classes(file, terms).filled(tilemap) if file else tilemap


def unused_defaults(tilemap: TileMap, terms: Terms) -> list[Problem]:
    file = None if tilemap.class_file else _project_of(tilemap.path)
    with suppress(OverworldError):
        if file and (classes := _Classes(file, terms)).filled(tilemap) and classes.has_filled:
            rule = f"project = {inline(Path(os.path.relpath(file, terms.folder)).as_posix())}"
            fix = f"If they should count, add the rule {rule}, or say format = 2."
            cause = f"the class defaults of {quoted(file.name)} are passed over"
            return [Problem(cause, fix, str(tilemap.path))]
    return []


def _project_of(path: Path) -> Path | None:
    """The nearest, beside or above the map."""
    for folder in Path(os.path.abspath(path)).parents:  # noqa: PTH100 - links stay as named
        with suppress(OSError):
            if found := sorted(it for it in folder.glob(f"*{_SUFFIX}") if it.is_file()):
                return found[0] if path.is_absolute() else Path(os.path.relpath(found[0]))
    return None


class _Classes:
    def __init__(self, file: Path, terms: Terms) -> None:
        self._file, self.has_filled, self._budget = file, False, limits.ELEMENTS
        kinds = {folded(name): kind for name, kind in terms.kinds.items()}
        self._members = {
            name: _own(name, table_of_properties(node.children("members")), kinds, terms.tile_size)
            for node in read_json(file, "a Tiled project").children("propertyTypes")
            if node.text("type") == "class" and (name := node.text("name"))
        }

    def filled(self, tilemap: TileMap) -> TileMap:
        tilesets = tuple(
            replace(it, tiles={at: self._with(tile) for at, tile in it.tiles.items()})
            for it in tilemap.tilesets
        )
        layers = [self._with(layer) for layer in tilemap.layers]
        for at, layer in enumerate(layers):
            if isinstance(layer, ObjectLayer):
                objects = tuple(self._object(tilemap, obj) for obj in layer.objects)
                layers[at] = replace(layer, objects=objects)
        return replace(tilemap, tilesets=tilesets, layers=tuple(layers), class_file=self._file)

    def _object(self, tilemap: TileMap, obj: LayerObject) -> LayerObject:
        """Its tile's properties win over its class's defaults."""
        if (tile := tilemap.tile_of(obj.gid)) and obj.class_name:
            obj = replace(obj, properties=overlaid(tile.properties, obj.properties))
        return self._with(obj)

    def _with(self, owner: Owner) -> Owner:
        properties = self._under(owner.class_name, owner.properties, ())
        self.has_filled |= properties != owner.properties
        return replace(owner, properties=properties)

    def _under(self, class_name: str, own: Properties, trail: tuple[str, ...]) -> Properties:
        """`trail` holds the classes that this one is a member of."""
        is_endless = class_name in trail or len(trail) > limits.NESTING
        members = {} if is_endless else self._members.get(class_name, {})
        self._budget -= len(members)
        if self._budget < 0:
            raise too_many(self._file, None)
        result = overlaid(members, own)
        for name, value in result.items():
            typed = (it for it in (own.get(name), members.get(name)) if isinstance(it, ClassValue))
            inner = next((it.class_name for it in typed), "")
            if inner and isinstance(value, dict) and not inner.startswith(_OURS):
                result[name] = self._under(inner, value, (*trail, class_name))
        return result


def _own(
    name: str, members: Properties, kinds: Mapping[str, Mapping[str, Any]], tile_size: float
) -> Properties:
    """A class's defaults, less those that a kind of its name gives, or that are the engine's."""
    kind = kinds.get(folded(name), {})
    cls = Player if folded(name) == PLAYER else type_of(kind or {"type": name})
    members = without_defaults(members, cls, kind, tile_size) if cls else members
    return {key: value for key, value in members.items() if not key_like(key, kind)}
