"""The names by which rules and conventions know a map's layers, objects and properties."""

from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase

from overworld.core.shapes import folded
from overworld.formats.tilemap.model import Layer, LayerObject, Properties, TileMap, overlaid


def matches(patterns: Iterable[str], labels: Collection[str]) -> str | None:
    """The first pattern that fits one of the labels."""
    for pattern in patterns:
        wanted = folded(pattern).replace("[", "[[]")
        if any(fnmatchcase(folded(label), wanted) for label in labels if label):
            return pattern
    return None


def selected(selectors: Iterable[str], name: str, labels: Collection[str]) -> str | None:
    """The `property` or `Label:property` that fits a property of an object. The latter wins."""
    found = None
    for selector in selectors:
        label, _, wanted = selector.rpartition(":")
        if folded(selector) == folded(name):
            found = selector
        elif folded(wanted) == folded(name) and matches([label], labels) is not None:
            return selector
    return found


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
    labels = [*map(by_key.get, tilemap.class_keys), obj.class_name, tile and tile.class_name]
    return [label for label in labels if label and isinstance(label, str)]


def object_labels(tilemap: TileMap, obj: LayerObject) -> list[str]:
    return [*class_labels(tilemap, obj), *filter(None, [obj.name]), *obj.tags]


def first_label(tilemap: TileMap, obj: LayerObject) -> str:
    return next(iter(object_labels(tilemap, obj)), "")
