"""A map as its editor sees it, whichever editor and format that is. Lengths are pixels."""

from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.units import XY
from overworld.core.schema.merging import key_like
from overworld.level.settings import OPEN_FORMAT

# The top bits of a gid say how its tile is turned. The diagonal flip applies first.
FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1

Gids = NDArray[np.uint32]
Properties = dict[str, Any]
"""Custom properties. A class value is a dict, a list a list, and an object a `Reference`."""
ObjectId = int | str
ObjectShape = Literal[
    "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"
]


class Reference(NamedTuple):
    """A property that points at an object of the map. 0 points at nothing."""

    id: ObjectId


class FarReference(NamedTuple):
    """A property that points at an object in another level of the project."""

    level: str
    id: ObjectId


class Point(NamedTuple):
    """A property that is a place on the map."""

    x: float
    y: float


class Trail(list[Point]):
    """A property that the editor draws as a path from its object."""

    loops = False


class ClassValue(dict[str, Any]):
    """A property whose type is one of the project's classes."""

    class_name = ""


class FileName(str):
    """A property that names a file, from the folder of the file that holds the property."""

    __slots__ = ("folder",)
    folder: Path


class Image(NamedTuple):
    path: Path
    """The image's file, which need not exist."""
    size: XY
    transparent_color: str


Region = tuple[float, float, float, float]
"""A part of an image: its left, top, width and height."""


@dataclass(frozen=True, kw_only=True)
class LayerObject:
    """An object, with all that its template gives."""

    id: ObjectId
    name: str
    class_name: str
    shape: ObjectShape
    position: XY
    size: XY
    rotation: float
    points: tuple[XY, ...]
    """The points of a polygon or polyline, relative to `position`."""
    gid: int
    """A tile object's tile, in the map's numbering and with its flips; otherwise 0."""
    visible: bool
    properties: Properties
    line: int
    tags: tuple[str, ...] = ()
    """More labels, for rules and kinds."""
    feet: XY | None = None
    """Where a character stands, if the box is only the size of its picture."""
    picture: tuple[Image, Region] | None = None
    """What fills its box, if that is no tile."""


@dataclass(frozen=True, kw_only=True)
class Tile:
    """What a tileset says of one tile in particular."""

    class_name: str
    properties: Properties = field(default_factory=dict)
    shapes: tuple[LayerObject, ...] = ()
    image: Image | None = None
    """Its own image, in a collection of images."""
    region: Region = (0, 0, 0, 0)
    """The part of that image to draw."""
    animation: tuple[tuple[int, int], ...] = ()
    """Each frame's tile id and milliseconds."""
    tags: tuple[str, ...] = ()

    @property
    def labels(self) -> list[str]:
        return [label for label in (self.class_name, *self.tags) if label]


@dataclass(frozen=True, kw_only=True)
class Tileset:
    name: str
    first_gid: int
    tile_size: XY
    tile_count: int
    columns: int
    margin: int
    spacing: int
    offset: XY
    image: Image | None
    object_alignment: str
    isometric_grid: XY | None
    """The grid on which its tiles' shapes were drawn, if that is isometric."""
    fits_grid: bool
    """Whether tile layers scale its tiles to the map's tile size."""
    tiles: dict[int, Tile]
    keeps_aspect: bool = False
    """Whether a tile that is scaled to a box keeps its proportions, in the middle of the box."""

    def fitted(self, image: XY, box: XY) -> XY:
        """The size at which an image is drawn in a box."""
        if not self.keeps_aspect:
            return box
        scale = min(box[0] / image[0], box[1] / image[1])
        return image[0] * scale, image[1] * scale

    def size_of(self, tile: Tile | None) -> XY:
        if tile and tile.image and all(tile.region[2:]):
            return tile.region[2:]
        return self.tile_size


@dataclass(frozen=True, kw_only=True)
class Layer:
    """A layer with its groups folded in: offset, opacity, visibility and parallax are totals."""

    path: tuple[str, ...]
    """The names of the enclosing groups, then its own."""
    class_name: str
    offset: XY
    opacity: float
    visible: bool
    parallax: XY
    tint: str
    properties: Properties
    """The layer's own properties, merged over those of its groups."""
    line: int
    classes: tuple[str, ...] = ()
    """Those of the enclosing groups, then its own. `class_name` is the last."""


@dataclass(frozen=True, kw_only=True)
class TileLayer(Layer):
    gids: Gids
    """Indexed [row, column], with the flip bits; 0 is empty."""
    origin: tuple[int, int]
    """The map's column and row of `gids[0, 0]`."""
    cell_size: XY | None = None
    """That of its own grid. None is the map's tile size."""
    holds_values: bool = False
    """Whether its tiles are no pictures, but names for kinds of ground."""

    def bounds(self) -> tuple[int, int, int, int] | None:
        """The first column and row that hold a tile, and the last."""
        rows, columns = (np.flatnonzero(self.gids.any(axis=axis)) for axis in (1, 0))
        if not rows.size:
            return None
        x, y = self.origin
        return x + int(columns[0]), y + int(rows[0]), x + int(columns[-1]), y + int(rows[-1])


@dataclass(frozen=True, kw_only=True)
class PictureLayer(Layer):
    """Tiles that are only drawn. They may be stacked, and lie off the grid."""

    gids: Gids
    places: NDArray[np.float64]
    """The top left corner of each, from the bottom of the stack up."""
    alphas: NDArray[np.float64]


@dataclass(frozen=True, kw_only=True)
class ObjectLayer(Layer):
    objects: tuple[LayerObject, ...]
    draw_order: str


@dataclass(frozen=True, kw_only=True)
class ImageLayer(Layer):
    image: Image | None
    region: Region | None = None
    """The part to draw, if not all."""
    scale: XY = (1.0, 1.0)


@dataclass(frozen=True, kw_only=True)
class TileMap:
    path: Path
    isometric: bool
    infinite: bool
    size: tuple[int, int]
    """In tiles. It means nothing on an infinite map."""
    tile_size: XY
    render_order: str
    background: str
    properties: Properties
    tilesets: tuple[Tileset, ...]
    """By rising `first_gid`."""
    layers: tuple[Layer, ...]
    """From the bottom up."""
    class_keys: tuple[str, ...] = ("kind", "type")
    """The properties that say what an object is, ahead of its class."""
    class_file: Path | None = None
    """The file whose class defaults have been filled in."""

    @property
    def format(self) -> int:
        """The level format that the map asks for in a property, as a level does in a key."""
        given = self.properties.get(key_like("format", self.properties) or "")
        return OPEN_FORMAT if str(given).strip() in ("2", "2.0") else 1

    @property
    def tile_layers(self) -> list[TileLayer]:
        return [layer for layer in self.layers if isinstance(layer, TileLayer)]

    @property
    def objects(self) -> list[tuple[ObjectLayer, LayerObject]]:
        layers = [layer for layer in self.layers if isinstance(layer, ObjectLayer)]
        return [(layer, obj) for layer in layers for obj in layer.objects]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for tileset in self.tilesets for tile in tileset.tiles.values()]

    def tileset_of(self, gid: int) -> Tileset | None:
        after = bisect_right(self.tilesets, gid & TILE_BITS, key=lambda found: found.first_gid)
        return self.tilesets[after - 1] if after else None

    def tile_of(self, gid: int) -> Tile | None:
        tileset = self.tileset_of(gid)
        return tileset.tiles.get((gid & TILE_BITS) - tileset.first_gid) if tileset else None


def overlaid(base: Properties, own: Properties) -> Properties:
    """`own` over `base`, and member by member within a class value."""
    result = dict(base)
    for name, value in own.items():
        under = base.get(name)
        both = isinstance(under, dict) and isinstance(value, dict)
        result[name] = overlaid(base[name], value) if both else value
    return result
