"""From a map's pixels to tiles. On an isometric map, x and y run along the grid's two axes."""

from typing import NamedTuple

from overworld.core.geometry.trig import unit_vector
from overworld.core.geometry.units import XY
from overworld.formats.tilemap.model import (
    FLIPPED_DIAGONALLY,
    FLIPPED_X,
    FLIPPED_Y,
    Layer,
    LayerObject,
    TileLayer,
    TileMap,
    Tileset,
)

_CIRCLE = [unit_vector(degrees) for degrees in range(0, 360, 10)]
_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class Outline(NamedTuple):
    points: list[XY]
    closed: bool

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def center(self) -> XY:
        left, top, right, bottom = self.bounds()
        return (left + right) / 2, (top + bottom) / 2


class Projection(NamedTuple):
    """A grid as it is drawn. The screen's origin is the grid's."""

    tile_size: XY
    isometric: bool

    def to_screen(self, stored: XY) -> XY:
        """Convert to screen pixels. Isometric objects are stored along the grid's axes, in tile
        heights."""
        if not self.isometric:
            return stored
        (x, y), (width, height) = stored, self.tile_size
        return (x - y) * width / height / 2, (x + y) / 2

    def to_tiles(self, screen: XY) -> XY:
        x, y = screen[0] / self.tile_size[0], screen[1] / self.tile_size[1]
        return (y + x, y - x) if self.isometric else (x, y)

    def drawn(self, obj: LayerObject) -> Outline:
        """The screen outline of an object other than a tile. Tiled rotates objects on the
        screen."""
        width, height = obj.size
        if obj.points:
            points = list(obj.points)
        elif obj.shape == "point" or not (width or height):
            points = [(0.0, 0.0)]
        elif obj.shape == "ellipse":
            points = [((1 + x) * width / 2, (1 + y) * height / 2) for x, y in _CIRCLE]
        elif obj.shape == "capsule":
            points = _capsule(width, height)
        else:
            points = _corners(width, height)
        upright = [self.to_screen(point) for point in points]
        turned = _placed(upright, self.to_screen(obj.position), obj.rotation)
        return Outline(turned, obj.shape != "polyline")


class Geometry:
    """Where a map's objects and tiles lie, in tiles."""

    def __init__(self, tilemap: TileMap) -> None:
        self._map = tilemap
        self._projection = Projection(tilemap.tile_size, tilemap.isometric)

    def shift(self, layer: Layer) -> XY:
        return self._projection.to_tiles(layer.offset)

    def cell_size(self, layer: TileLayer) -> XY:
        (width, height), tile = layer.cell_size or self._map.tile_size, self._map.tile_size
        return width / tile[0], height / tile[1]

    def point(self, pixel: XY) -> XY:
        return self._projection.to_tiles(pixel)

    def outline(self, layer: Layer, obj: LayerObject) -> Outline:
        """The ground that an object covers."""
        if obj.shape != "tile":
            return self._in_tiles(self._projection.drawn(obj), layer.offset)
        box = self._sprite_size(obj)
        width, height = self._fitted(obj.gid, box)
        points = _corners(width, height)
        if self._map.isometric:
            # A sprite stands upright, on a diamond as wide as itself.
            half = width * self._map.tile_size[1] / self._map.tile_size[0] / 2
            middle = height - half
            points = [(width / 2, middle - half), (width, middle), (width / 2, height), (0, middle)]
        points = [(x + (box[0] - width) / 2, y + (box[1] - height) / 2) for x, y in points]
        return self._from_sprite(layer, obj, Outline(points, True))

    def feet(self, layer: Layer, obj: LayerObject) -> XY:
        """Where a character stands. A tall sprite's head is not on the ground."""
        if obj.feet:
            return self._in_tiles(Outline([obj.feet], False), layer.offset).points[0]
        if obj.shape != "tile":
            outline = self.outline(layer, obj)
            return outline.points[0] if obj.points else outline.center()
        width, height = self._sprite_size(obj)
        point = width / 2, height - min(height, self._map.tile_size[1]) / 2
        return self._from_sprite(layer, obj, Outline([point], False)).points[0]

    def sprite_shape(self, layer: Layer, obj: LayerObject, shape: LayerObject) -> Outline:
        """One of the collision shapes of a tile object's tile."""
        outline = self._in_image(obj.gid, shape, self._sprite_size(obj))
        return self._from_sprite(layer, obj, outline)

    def tile_shape(self, layer: Layer, gid: int, shape: LayerObject) -> Outline:
        """One of a tile's collision shapes, for the tile at column 0 and row 0."""
        tileset = self._tileset(gid)
        width, height = self._map.tile_size if tileset.fits_grid else self._image_size(gid)
        outline = self._in_image(gid, shape, (width, height))
        # An image sits in the lower left corner of its cell's box.
        left = -self._map.tile_size[0] / 2 if self._map.isometric else 0.0
        top = self._map.tile_size[1] - (width if gid & FLIPPED_DIAGONALLY else height)
        x, y = layer.offset
        return self._in_tiles(outline, (x + left + tileset.offset[0], y + top + tileset.offset[1]))

    def _in_image(self, gid: int, shape: LayerObject, size: XY) -> Outline:
        """A tile's shape, from the top left of its image as flipped and scaled to `size`."""
        grid = self._tileset(gid).isometric_grid
        width, height = self._image_size(gid)
        outline = Projection(grid or (1, 1), grid is not None).drawn(shape)
        left, top = (grid[0] / 2, height - grid[1]) if grid else (0.0, 0.0)
        across, down = size[::-1] if gid & FLIPPED_DIAGONALLY else size
        drawn, points = self._fitted(gid, size), []
        for x, y in outline.points:
            x = (x + left) * drawn[0] / width + (size[0] - drawn[0]) / 2
            y = (y + top) * drawn[1] / height + (size[1] - drawn[1]) / 2
            if gid & FLIPPED_DIAGONALLY:
                x, y = y, x
            points.append(
                (across - x if gid & FLIPPED_X else x, down - y if gid & FLIPPED_Y else y)
            )
        return Outline(points, outline.closed)

    def _from_sprite(self, layer: Layer, obj: LayerObject, outline: Outline) -> Outline:
        tileset = self._map.tileset_of(obj.gid)
        usual = _ANCHORS["bottom" if self._map.isometric else "bottomleft"]
        anchor = _ANCHORS.get(tileset.object_alignment, usual) if tileset else usual
        offset = tileset.offset if tileset else (0.0, 0.0)
        left, top = (
            (nudge / image - share) * side
            for nudge, image, share, side in zip(
                offset, self._image_size(obj.gid), anchor, self._sprite_size(obj), strict=True
            )
        )
        upright = [(x + left, y + top) for x, y in outline.points]
        points = _placed(upright, self._projection.to_screen(obj.position), obj.rotation)
        return self._in_tiles(Outline(points, outline.closed), layer.offset)

    def _in_tiles(self, outline: Outline, offset: XY) -> Outline:
        to_tiles = self._projection.to_tiles
        points = [to_tiles((x + offset[0], y + offset[1])) for x, y in outline.points]
        return Outline(points, outline.closed)

    def _tileset(self, gid: int) -> Tileset:
        tileset = self._map.tileset_of(gid)
        assert tileset, "only a tile of a tileset has shapes"
        return tileset

    def _image_size(self, gid: int) -> XY:
        tileset = self._map.tileset_of(gid)
        width, height = tileset.size_of(self._map.tile_of(gid)) if tileset else (0, 0)
        return (width, height) if min(width, height) >= 1 else self._map.tile_size

    def _fitted(self, gid: int, box: XY) -> XY:
        tileset = self._map.tileset_of(gid)
        return tileset.fitted(self._image_size(gid), box) if tileset else box

    def _sprite_size(self, obj: LayerObject) -> XY:
        return obj.size if all(obj.size) else self._image_size(obj.gid)


def _corners(width: float, height: float) -> list[XY]:
    return [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]


def _capsule(width: float, height: float) -> list[XY]:
    """A rectangle whose short sides are half circles."""
    radius, quarter = min(width, height) / 2, len(_CIRCLE) // 4
    right, bottom = width - radius, height - radius
    centers = (right, bottom), (radius, bottom), (radius, radius), (right, radius)
    return [
        (x + dx * radius, y + dy * radius)
        for corner, (x, y) in enumerate(centers)
        for dx, dy in (_CIRCLE * 2)[corner * quarter : (corner + 1) * quarter + 1]
    ]


def _placed(points: list[XY], origin: XY, degrees: float) -> list[XY]:
    cos, sin = unit_vector(degrees)
    return [(origin[0] + x * cos - y * sin, origin[1] + x * sin + y * cos) for x, y in points]
