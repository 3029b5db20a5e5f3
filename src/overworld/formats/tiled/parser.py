"""From a map's file, and the tilesets and templates that it names, to the model."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from overworld.core import files, limits
from overworld.core.errors import OverworldError, input_error, quoted, suggestion
from overworld.formats.tiled.from_xml import parse_xml
from overworld.formats.tiled.properties import properties_of
from overworld.formats.tiled.tile_data import TileData
from overworld.formats.tilemap.json_nodes import parse_json
from overworld.formats.tilemap.model import (
    TILE_BITS,
    Image,
    ImageLayer,
    Layer,
    LayerObject,
    ObjectLayer,
    ObjectShape,
    Properties,
    Tile,
    TileLayer,
    TileMap,
    Tileset,
    overlaid,
)
from overworld.formats.tilemap.node import Node, too_deep, too_many

_ORIENTATIONS = ("orthogonal", "isometric")
_UNSUPPORTED = ("hexagonal", "staggered", "oblique")
_LAYER_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")
_SHAPE_KEYS: dict[str, ObjectShape] = {
    "polygon": "polygon",
    "polyline": "polyline",
    "ellipse": "ellipse",
    "capsule": "capsule",
    "point": "point",
    "text": "text",
}
_BUILT_INTO_TILED = (":/", "qrc:")
_NO_GROUP = Layer(
    path=(),
    class_name="",
    offset=(0.0, 0.0),
    opacity=1.0,
    visible=True,
    parallax=(1.0, 1.0),
    tint="",
    properties={},
    line=0,
)


def parse(path: Path) -> TileMap:
    """Everything in an orthogonal or isometric map, saved as XML or JSON. No image is opened."""
    documents = _Documents()
    root = documents.parse(files.read_text(path), path, "map")
    orientation = root.text("orientation", None).strip().lower()
    if orientation in _UNSUPPORTED:
        fix = "Use an orthogonal or isometric map."
        raise root.input_error(f"{orientation} maps are not supported", fix)
    if orientation not in _ORIENTATIONS:
        fix = suggestion(orientation, _ORIENTATIONS)
        raise root.input_error(f"unknown orientation {quoted(orientation)}", fix)
    infinite = root.boolean("infinite")
    least = 0 if infinite else 1
    size = root.integer("width", None, least), root.integer("height", None, least)
    tile_size = root.integer("tilewidth", None, 1), root.integer("tileheight", None, 1)
    parser = _Parser(infinite, documents)
    for entry in root.children("tilesets"):
        parser.add_tileset(entry, entry.integer("firstgid", None, 1))
    layers = tuple(parser.layers(root, _NO_GROUP))
    return TileMap(
        path=path,
        isometric=orientation == "isometric",
        infinite=infinite,
        size=size,
        tile_size=tile_size,
        render_order=root.text("renderorder", "right-down"),
        background=root.text("backgroundcolor"),
        properties=properties_of(root),
        tilesets=tuple(sorted(parser.tilesets, key=lambda tileset: tileset.first_gid)),
        layers=layers,
    )


class _Parser:
    """Holds what a map's parts share: its tilesets, its templates and its limits."""

    def __init__(self, infinite: bool, documents: "_Documents") -> None:
        self.tilesets: list[Tileset] = []
        self._infinite = infinite
        self._tile_data = TileData()
        self._tileset_files: dict[str, Tileset] = {}
        self._templates: dict[str, tuple[Node, Properties]] = {}
        self._documents = documents

    def add_tileset(self, entry: Node, first_gid: int) -> Tileset:
        source = entry.text("source")
        if not source or source.startswith(_BUILT_INTO_TILED):
            tileset = self._tileset(entry, first_gid)
        elif known := self._tileset_files.get(key := _identity(entry, "source")):
            tileset = replace(known, first_gid=first_gid)
        else:
            tileset = self._tileset(self._linked(entry, "source", "tileset"), first_gid)
            self._tileset_files[key] = tileset
        self.tilesets.append(tileset)
        return tileset

    def layers(self, parent: Node, group: Layer) -> Iterator[Layer]:
        if len(group.path) > limits.NESTING:
            raise too_deep(parent.file, parent.line)
        for node in parent.children("layers"):
            x, y = node.pair("offsetx", "offsety")
            parallax_x, parallax_y = node.pair("parallaxx", "parallaxy", 1.0)
            shared: dict[str, Any] = {
                "path": (*group.path, node.text("name")),
                "class_name": node.text("class") or group.class_name,
                "classes": (*group.classes, *filter(None, [node.text("class")])),
                "offset": (group.offset[0] + x, group.offset[1] + y),
                "opacity": group.opacity * node.number("opacity", 1.0),
                "visible": group.visible and node.boolean("visible", True),
                "parallax": (group.parallax[0] * parallax_x, group.parallax[1] * parallax_y),
                "tint": node.text("tintcolor") or group.tint,
                "properties": overlaid(group.properties, properties_of(node)),
                "line": node.line,
            }
            match node.text("type", None):
                case "group":
                    yield from self.layers(node, Layer(**shared))
                case "tilelayer":
                    gids, origin = self._tile_data.read(node, self._infinite)
                    yield TileLayer(**shared, gids=gids, origin=origin)
                case "objectgroup":
                    order = node.text("draworder", "topdown")
                    yield ObjectLayer(**shared, objects=self._objects(node), draw_order=order)
                case "imagelayer":
                    yield ImageLayer(**shared, image=_image(node))
                case other:
                    fix = suggestion(other, _LAYER_TYPES)
                    raise node.input_error(f"unknown type of layer {quoted(other)}", fix)

    def _tileset(self, node: Node, first_gid: int) -> Tileset:
        grid = node.child("grid")
        isometric = grid.text("orientation") == "isometric"
        return Tileset(
            name=node.text("name"),
            first_gid=first_gid,
            tile_size=(node.integer("tilewidth"), node.integer("tileheight")),
            tile_count=node.integer("tilecount"),
            columns=node.integer("columns"),
            margin=node.integer("margin"),
            spacing=node.integer("spacing"),
            offset=node.child("tileoffset").pair("x", "y"),
            image=_image(node),
            object_alignment=node.text("objectalignment", "unspecified"),
            isometric_grid=(
                (grid.integer("width", None, 1), grid.integer("height", None, 1))
                if isometric
                else None
            ),
            fits_grid=node.text("tilerendersize") == "grid",
            keeps_aspect=node.text("fillmode") == "preserve-aspect-fit",
            tiles={tile.integer("id", None): self._tile(tile) for tile in _tiles(node)},
        )

    def _tile(self, node: Node) -> Tile:
        image = _image(node)
        width, height = image.size if image else (0.0, 0.0)
        frames = node.children("animation")
        return Tile(
            class_name=_class_name(node),
            properties=properties_of(node),
            shapes=self._objects(node.child("objectgroup"), in_tile=True),
            image=image,
            region=(
                *node.pair("x", "y"),
                node.number("width", width),
                node.number("height", height),
            ),
            animation=tuple(
                (frame.integer("tileid"), frame.integer("duration")) for frame in frames
            ),
        )

    def _objects(self, layer: Node, *, in_tile: bool = False) -> tuple[LayerObject, ...]:
        nodes = layer.children("objects")
        # Tiled puts no template among a tile's shapes, where it could lead back to the tileset.
        return tuple(
            _object(*((node, properties_of(node)) if in_tile else self._with_template(node, 0)))
            for node in nodes
        )

    def _with_template(self, node: Node, depth: int) -> tuple[Node, Properties]:
        own = properties_of(node)
        if not node.text("template"):
            return node, own
        if depth >= limits.NESTING:
            cause = f"the templates form a loop, or a chain longer than {limits.NESTING}"
            raise node.input_error(cause, "Detach this object from its template.")
        key = _identity(node, "template")
        if key not in self._templates:
            template = self._linked(node, "template", "template")
            inner = template.child("object")
            if gid := inner.integer("gid", bits=32):
                inner["gid"] = self._renumbered(gid, template.child("tileset"))
            self._templates[key] = self._with_template(inner, depth + 1)
        base, inherited = self._templates[key]
        merged = Node(base, node.file, node.line)
        if any(node.get(shape) for shape in _SHAPE_KEYS):
            merged.update(dict.fromkeys(_SHAPE_KEYS))
        merged.update(node)
        merged["class"] = _class_name(node) or _class_name(base)
        return merged, overlaid(inherited, own)

    def _renumbered(self, gid: int, entry: Node) -> int:
        """Convert a template's gid to the map's numbering. The map may not even list that
        tileset."""
        tileset = self._tileset_files.get(_identity(entry, "source"))
        if tileset is None:
            ends = (
                other.first_gid + max(other.tile_count, max(other.tiles, default=0) + 1)
                for other in self.tilesets
            )
            tileset = self.add_tileset(entry, max(ends, default=1))
        tile_id = (gid & TILE_BITS) - entry.integer("firstgid", 1, 1)
        if tile_id < 0:
            raise entry.input_error("the template's tile is not in its tileset")
        return gid & ~TILE_BITS | tileset.first_gid + tile_id

    def _linked(self, node: Node, key: str, wanted: str) -> Node:
        path = _beside(node, key)
        try:
            text = files.read_text(path)
        except OverworldError as error:
            problem = error.problems[0]
            cause = f"cannot use the {wanted} {quoted(node.text(key))}: {problem.cause}"
            raise node.input_error(cause, problem.fix) from None
        return self._documents.parse(text, path, wanted)


class _Documents:
    """Parses a map's files. They share one set of limits, checked before each file is parsed."""

    def __init__(self) -> None:
        self._size = self._elements = 0

    def parse(self, text: str, path: Path, wanted: str) -> Node:
        self._size += len(text)
        self._elements += sum(map(text.count, "<{[")) - text.count("</")
        if self._size > limits.FILE_BYTES:
            cause = f"the map and its linked files pass the limit of {limits.FILE_BYTES >> 20} MiB"
            raise input_error(cause, "Use fewer tilesets and templates.", file=path)
        if self._elements > limits.ELEMENTS:
            raise too_many(path, None)
        return _document(text, path, wanted)


def _document(text: str, path: Path, wanted: str) -> Node:
    """Parse XML or JSON, detected by content, since either may have any extension."""
    opening = text.lstrip()[:1]
    if opening not in ("<", "{"):
        cause = f"this is not a Tiled {wanted}" if opening else "the file is empty"
        raise input_error(cause, "Save it from Tiled as XML or JSON.", file=path)
    root = parse_xml(text, path) if opening == "<" else parse_json(text, path)
    found = root.text("type", wanted)
    if found != wanted:
        cause = f"this is not a Tiled {wanted}, but a {quoted(found)}"
        raise root.input_error(cause, f"Name a {wanted}'s file.")
    return root


def _object(node: Node, properties: Properties) -> LayerObject:
    gid = node.integer("gid", bits=32)
    marked = (shape for key, shape in _SHAPE_KEYS.items() if node.get(key) not in (None, False))
    shape: ObjectShape = "tile" if gid & TILE_BITS else next(marked, "rectangle")
    points = node.children(shape) if shape in ("polygon", "polyline") else []
    return LayerObject(
        id=node.integer("id"),
        name=node.text("name"),
        class_name=_class_name(node),
        shape=shape,
        position=node.pair("x", "y"),
        size=node.pair("width", "height"),
        rotation=node.number("rotation"),
        points=tuple(point.pair("x", "y", None) for point in points),
        gid=gid if shape == "tile" else 0,
        visible=node.boolean("visible", True),
        properties=properties,
        line=node.line,
    )


def _tiles(tileset: Node) -> list[Node]:
    if "tileproperties" not in tileset and not isinstance(tileset.get("tiles"), Node):
        return tileset.children("tiles")
    # Before Tiled 1.2, JSON kept tiles and their properties in two tables by id.
    tiles, extras = tileset.child("tiles"), tileset.child("tileproperties")
    return [
        Node({**tiles.child(key), "id": key, "properties": extras.get(key)}, tiles.file, tiles.line)
        for key in {**tiles, **extras}
    ]


def _class_name(node: Node) -> str:
    # Tiled 1.9 wrote `class`; the versions before and after write `type`.
    return node.text("class") or node.text("type")


def _image(node: Node) -> Image | None:
    if not node.text("image"):
        return None
    size = node.pair("imagewidth", "imageheight")
    return Image(_beside(node, "image"), size, node.text("transparentcolor"))


def _beside(node: Node, key: str) -> Path:
    return node.file.parent / node.text(key, None).replace("\\", "/")


def _identity(node: Node, key: str) -> str:
    """A key that is the same for every spelling of a file's path."""
    return os.path.normpath(_beside(node, key))
