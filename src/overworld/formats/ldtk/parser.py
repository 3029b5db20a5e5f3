"""From an LDtk project's file, and its separate level files, to the model."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error, quoted
from overworld.core.files import ReadCache
from overworld.formats.ldtk.definitions import Definitions
from overworld.formats.ldtk.layers import LevelLayers
from overworld.formats.tilemap.json_nodes import read_json
from overworld.formats.tilemap.model import FarReference, Layer, LayerObject, ObjectLayer, TileMap
from overworld.formats.tilemap.node import Node
from overworld.formats.tilemap.project import Link, Placement, Project
from overworld.formats.tilemap.roles import references_in
from overworld.level.references import map_path

_IID_LETTERS = 8
_SPATIAL_LAYOUTS = ("Free", "GridVania")
_projects: ReadCache[Project] = ReadCache(4)


class _Listed(NamedTuple):
    world: Node
    level: Node
    name: str


def parse(path: Path) -> Project:
    """Every level of every world, as LDtk 1.0 or later saves them. No image is opened."""
    return _projects.get(path, lambda: _parse(path))


def _parse(path: Path) -> Project:
    root = read_json(path, "an LDtk project")
    if "defs" not in root:
        fix = "Name the .ldtk file of a project. A level's own file is read through that."
        raise input_error("this is not an LDtk project", fix, file=path)
    if (version := root.text("jsonVersion")).startswith("0."):
        cause = f"the project is from LDtk {quoted(version)}"
        raise root.input_error(cause, "Open and save it in LDtk 1.0 or later.")
    listed, definitions = list(_levels(root)), Definitions(root)
    if not 0 < len(listed) <= limits.MAPS:
        cause = f"the project has {len(listed):,} levels, and may have 1 to {limits.MAPS:,}"
        raise root.input_error(cause, "Add a level, or split the project.")
    names = {level.text("iid"): name for _, level, name in listed}
    spellings, bytes_left = dict(names), limits.UNPACKED_BYTES
    maps: dict[str, TileMap] = {}
    for world, level, name in listed:
        if name in maps:
            raise level.input_error(f"two levels are named {quoted(name)}", "Rename one.")
        body = _separate(level) if level.get("layerInstances") is None else level
        bytes_left -= 0 if body is level else body.file.stat().st_size
        if bytes_left < 0:
            cause = f"the project's levels pass the limit of {limits.UNPACKED_BYTES >> 20} MiB"
            raise root.input_error(cause, "Split it into several.")
        maps[name] = _map(body, LevelLayers(definitions, name, names))
        if world is not root:
            spellings[f"{world.text('identifier')}.{level.text('identifier')}"] = name
            spellings.setdefault(world.text("identifier"), name)
    places = {name: _placement(world, level) for world, level, name in listed}
    maps = _with_lasting_names(maps)
    return Project(path, places, maps.__getitem__, spellings, links=_links(maps))


def _with_lasting_names(maps: dict[str, TileMap]) -> dict[str, TileMap]:
    """Saves and travellers go by names, so each is unique in the project and outlasts edits."""
    objs = [obj for tilemap in maps.values() for _, obj in tilemap.objects]
    counts = Counter(name for obj in objs for name in set(_names(obj)))

    def named(layer: Layer) -> Layer:
        if not isinstance(layer, ObjectLayer):
            return layer
        chosen = (min(_names(obj), key=counts.__getitem__) for obj in layer.objects)
        pairs = zip(layer.objects, chosen, strict=True)
        return replace(layer, objects=tuple(replace(obj, name=name) for obj, name in pairs))

    return {name: replace(it, layers=tuple(map(named, it.layers))) for name, it in maps.items()}


def _names(obj: LayerObject) -> tuple[str, ...]:
    """Those that it could have, the shortest first."""
    return obj.name, f"{obj.name} {str(obj.id)[:_IID_LETTERS]}", f"{obj.name} {obj.id}"


def _links(maps: dict[str, TileMap]) -> dict[str, list[Link]]:
    links: dict[str, list[Link]] = {}
    for level, tilemap in maps.items():
        for layer, obj in tilemap.objects:
            for name, value in obj.properties.items():
                for far in (it for it in references_in(value) if isinstance(it, FarReference)):
                    links.setdefault(far.level, []).append(Link(level, layer, obj, name, far.id))
    return links


def _levels(root: Node) -> Iterator[_Listed]:
    """A level's name has its world's in front, if another world has a level of that name."""
    levels = [
        (world, it) for world in (root, *root.children("worlds")) for it in world.children("levels")
    ]
    counts = Counter(level.text("identifier", None) for _, level in levels)
    for world, level in levels:
        name = level.text("identifier")
        name = f"{world.text('identifier')}.{name}" if counts[name] > 1 else name
        if not name.replace(".", "").replace("_", "").isalnum():
            raise level.input_error(f"{quoted(name)} is no identifier", key="identifier")
        yield _Listed(world, level, name)


def _separate(level: Node) -> Node:
    name = level.text("externalRelPath", None)
    try:
        return read_json(map_path(level.file.parent, name), "an LDtk level")
    except OverworldError as error:
        if (problem := error.problems[0]).line:
            raise
        cause = f"cannot use the level's file {quoted(name)}: {problem.cause}"
        raise level.input_error(cause, problem.fix) from None


def _placement(world: Node, level: Node) -> Placement | None:
    if world.text("worldLayout") not in _SPATIAL_LAYOUTS:
        return None
    plane = world.text("iid"), world.text("identifier"), level.number("worldDepth")
    return Placement(plane, level.pair("worldX", "worldY"), level.pair("pxWid", "pxHei", None))


def _map(level: Node, reader: LevelLayers) -> TileMap:
    side = reader.definitions.tile_size
    width, height = (math.ceil(level.integer(key, None, 1) / side) for key in ("pxWid", "pxHei"))
    return TileMap(
        path=level.file,
        isometric=False,
        infinite=False,
        size=(width, height),
        tile_size=(side, side),
        render_order="right-down",
        background=level.text("__bgColor"),
        properties=reader.fields.of(level, (0.0, 0.0), side),
        tilesets=reader.definitions.tilesets,
        layers=tuple(reader.layers(level)),
        class_keys=(),
    )
