"""What a level may say about its Tiled map, where the conventions do not fit."""

from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from typing import Annotated, ClassVar

import msgspec

from overworld.core import limits, shapes
from overworld.core.errors import OverworldError, Problem, quoted, suggestion
from overworld.core.geometry.ground import GroundKind
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Cost
from overworld.core.shapes import folded
from overworld.formats.tiled.properties import overlaid
from overworld.formats.tilemap.model import Layer, LayerObject, Properties, Tile, TileMap

TYPE_KEYS = ("kind", "type")


class Rules(Definition):
    """A Tiled map, and how to read it. A label is a name or class, in which `*` is any text."""

    shorthand: ClassVar[str | None] = "file"

    file: str
    """The map, from the level's folder."""
    solid: tuple[str, ...] = ()
    """Labels of layers, objects and tiles that block."""
    not_solid: tuple[str, ...] = ()
    """Labels of layers, objects and tiles that never block, however they are marked."""
    ground: dict[str, GroundKind] = msgspec.field(default_factory=dict)
    """Labels, each with the kind of ground that it stands for."""
    cost: dict[str, Cost] = msgspec.field(default_factory=dict)
    """Labels, each with what its ground weighs in a route."""
    cost_property: str | None = None
    """The custom property of tiles, objects and layers that holds the ground's cost."""
    kinds: dict[str, str] = msgspec.field(default_factory=dict)
    """Labels of objects or their layers, each with a kind, an entity type or "player"."""
    ignore: tuple[str, ...] = ()
    """Labels of layers and objects to pass over."""
    name_property: str | None = None
    """The custom property that holds an entity's name."""
    properties: tuple[str, ...] = ()
    """Custom properties that set options which the first release lacked, such as `opens_for`.
    Unless they are named here, they are the game's own."""
    cells_per_tile: Annotated[int, shapes.Int(1, limits.CELLS_PER_TILE)] | None = None
    """How finely walls are drawn. Left out, it is as fine as they need."""

    def heeds(self, name: str) -> bool:
        """Whether `properties` names a property."""
        return folded(name) in map(folded, self.properties)


def matches(patterns: Iterable[str], labels: Collection[str]) -> str | None:
    """The first pattern that fits one of the labels."""
    for pattern in patterns:
        wanted = folded(pattern).replace("[", "[[]")
        if any(fnmatchcase(folded(label), wanted) for label in labels):
            return pattern
    return None


def layer_labels(layer: Layer) -> list[str]:
    return [label for label in (*layer.path, "/".join(layer.path), *layer.classes) if label]


def all_properties(tilemap: TileMap, obj: LayerObject) -> Properties:
    """An object's properties, over those of its tile."""
    tile = tilemap.tile_of(obj.gid)
    return overlaid(tile.properties, obj.properties) if tile else obj.properties


def class_labels(tilemap: TileMap, obj: LayerObject) -> list[str]:
    """The labels that may say what an object is, the most specific first."""
    tile = tilemap.tile_of(obj.gid)
    by_key = {folded(key): value for key, value in all_properties(tilemap, obj).items()}
    labels = [*map(by_key.get, TYPE_KEYS), obj.class_name, tile and tile.class_name]
    return [label for label in labels if label and isinstance(label, str)]


def object_labels(tilemap: TileMap, obj: LayerObject) -> list[str]:
    return class_labels(tilemap, obj) + ([obj.name] if obj.name else [])


def _property_names(tilemap: TileMap) -> set[str]:
    """Of all layers, objects and tiles."""
    tiles = (tile for tileset in tilemap.tilesets for tile in tileset.tiles.values())
    owners: list[Layer | LayerObject | Tile] = [
        *tilemap.layers,
        *(obj for _, obj in tilemap.objects),
    ]
    return {name for owner in (*owners, *tiles) for name in owner.properties}


def check_rules(rules: Rules, tilemap: TileMap) -> None:
    """Reject a rule that matches nothing, since a misspelling would silently leave walls out."""
    patterns = {
        "solid": rules.solid,
        "not_solid": rules.not_solid,
        "ground": tuple(rules.ground),
        "cost": tuple(rules.cost),
        "kinds": tuple(rules.kinds),
        "ignore": rules.ignore,
    }
    named = [("properties", name) for name in rules.properties]
    named += [("cost_property", rules.cost_property)] if rules.cost_property is not None else []
    if not any(patterns.values()) and rules.name_property is None and not named:
        return
    objs = [obj for _, obj in tilemap.objects]
    tiles = [tile for tileset in tilemap.tilesets for tile in tileset.tiles.values()]
    labels = {label for layer in tilemap.layers for label in layer_labels(layer)}
    labels.update(label for obj in objs for label in object_labels(tilemap, obj))
    labels.update(tile.class_name for tile in tiles if tile.class_name)
    unmet = [
        (key, "nothing in the map has the name or class", pattern, labels)
        for key, group in patterns.items()
        for pattern in group
        if matches([pattern], labels) is None
    ]
    if rules.name_property is not None:
        keys = {key for obj in objs for key in all_properties(tilemap, obj)}
        if folded(rules.name_property) not in map(folded, keys):
            unmet.append(("name_property", "no object has the property", rules.name_property, keys))
    known = _property_names(tilemap)
    heads = {folded(part) for name in known for part in (name, name.partition(".")[0])}
    unmet += [
        (key, "nothing has the property", name, known)
        for key, name in named
        if folded(name) not in heads
    ]
    problems = [
        Problem(
            f"{cause} {quoted(wrong)}",
            suggestion(wrong, sorted(known)),
            file=str(tilemap.path),
            key=f"tiled.{key}",
        )
        for key, cause, wrong, known in unmet
    ]
    if problems:
        raise OverworldError(*problems)
