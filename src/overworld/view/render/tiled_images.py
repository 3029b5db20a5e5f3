"""Loads a Tiled map's images, and composes its layers into chunks."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageColor

from overworld.core.geometry.units import XY
from overworld.formats.tilemap import model
from overworld.formats.tilemap.geometry import Geometry
from overworld.view.render.chunks import CHUNK_SIZE
from overworld.world.inspect import Bounds

_SPOTS_A_TILE = 2
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_FLIPS = (
    (model.FLIPPED_DIAGONALLY, Image.Transpose.TRANSPOSE),
    (model.FLIPPED_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (model.FLIPPED_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)

_Piece = tuple[Image.Image, Bounds]
"""An image, and the tiles that it covers."""


class TiledImages:
    def __init__(self, tiled_map: model.TileMap, starts: list[XY]) -> None:
        """`starts` are the entities' starting positions, in tiles."""
        self._map, self._geometry = tiled_map, Geometry(tiled_map)
        spots = {(round(x), round(y)) for x, y in (np.array(starts) * _SPOTS_A_TILE).tolist()}
        self._entity_ids = {
            obj.id
            for layer, obj in tiled_map.objects
            if obj.gid
            for x, y in (
                self._geometry.feet(layer, obj),
                self._geometry.outline(layer, obj).center(),
            )
            if (round(x * _SPOTS_A_TILE), round(y * _SPOTS_A_TILE)) in spots
        }
        """The Tiled objects that became entities. They can move, so they are not drawn here."""
        self._sheets: dict[Path, Image.Image | None] = {}
        self._tiles: dict[tuple[int, float, str], Image.Image | None] = {}
        sizes = [
            max(tileset.size_of(tile)) + max(map(abs, tileset.offset))
            for tileset in tiled_map.tilesets
            for tile in (None, *tileset.tiles.values())
        ]
        self._overhang = math.ceil(max(sizes, default=0) / min(tiled_map.tile_size))

    def has_images(self) -> bool:
        holders: list[model.Tileset | model.Tile | model.ImageLayer] = [
            layer for layer in self._map.layers if isinstance(layer, model.ImageLayer)
        ]
        for tileset in self._map.tilesets:
            holders += [tileset, *tileset.tiles.values()]
        return any(self._sheet(holder.image) for holder in holders)

    def chunk(self, left: int, top: int, scale: float) -> Image.Image:
        chunk = Image.new("RGBA", (CHUNK_SIZE, CHUNK_SIZE))
        view = left / scale, top / scale, (left + CHUNK_SIZE) / scale, (top + CHUNK_SIZE) / scale
        for layer in self._map.layers:
            for image, bounds in self._pieces(layer, view) if layer.visible else ():
                x0, y0, x1, y1 = (round(side * scale) for side in bounds)
                _blit(chunk, image, (x0 - left, y0 - top, x1 - left, y1 - top))
        return chunk

    def _pieces(self, layer: model.Layer, view: Bounds) -> Iterator[_Piece]:
        (x, y), (width, height) = self._geometry.shift(layer), self._map.tile_size
        if isinstance(layer, model.TileLayer):
            yield from self._cells(layer, view)
        elif isinstance(layer, model.ImageLayer) and (sheet := self._sheet(layer.image)):
            bounds = x, y, x + sheet.width / width, y + sheet.height / height
            yield _shaded(sheet, layer), bounds
        elif isinstance(layer, model.ObjectLayer):
            objects = [
                t for t in layer.objects if t.gid and t.visible and t.id not in self._entity_ids
            ]
            if layer.draw_order != "index":
                objects.sort(key=lambda obj: obj.position[1])
            for obj in objects:
                if image := self._tile(obj.gid, layer):
                    image = image.rotate(-obj.rotation, expand=True) if obj.rotation else image
                    yield image, self._geometry.outline(layer, obj).bounds()

    def _cells(self, layer: model.TileLayer, view: Bounds) -> Iterator[_Piece]:
        shift, (width, height) = self._geometry.shift(layer), self._map.tile_size
        x, y = layer.origin[0] + shift[0], layer.origin[1] + shift[1]
        left, top = (max(int(gap) - self._overhang, 0) for gap in (view[0] - x, view[1] - y))
        right, bottom = (
            max(int(gap) + self._overhang + 1, 0) for gap in (view[2] - x, view[3] - y)
        )
        part = layer.gids[top:bottom, left:right]
        for row, column in np.argwhere(part).tolist():
            gid = int(part[row, column])
            if (image := self._tile(gid, layer)) and (tileset := self._map.tileset_of(gid)):
                box = self._map.tile_size if tileset.fits_grid else image.size
                across, down = tileset.fitted(image.size, box)
                # An image sits in the lower left corner of its cell.
                start = x + left + column + (tileset.offset[0] + (box[0] - across) / 2) / width
                foot = y + top + row + 1 + (tileset.offset[1] - (box[1] - down) / 2) / height
                yield image, (start, foot - down / height, start + across / width, foot)

    def _tile(self, gid: int, layer: model.Layer) -> Image.Image | None:
        key = gid, layer.opacity, layer.tint
        if key not in self._tiles:
            image = self._cut(gid)
            for bit, flip in _FLIPS:
                image = image.transpose(flip) if image and gid & bit else image
            self._tiles[key] = image and _shaded(image, layer)
        return self._tiles[key]

    def _cut(self, gid: int) -> Image.Image | None:
        tileset, tile = self._map.tileset_of(gid), self._map.tile_of(gid)
        if tileset is None:
            return None
        if tile and tile.image:
            sheet, (x, y, width, height) = self._sheet(tile.image), tile.region
            if not (width and height):
                return sheet
        else:
            sheet, (width, height) = self._sheet(tileset.image), tileset.tile_size
            if sheet is None or min(width, height, width + tileset.spacing) < 1:
                return None
            room = sheet.width - tileset.margin + tileset.spacing
            columns = tileset.columns or max(int(room // (width + tileset.spacing)), 1)
            row, column = divmod((gid & model.TILE_BITS) - tileset.first_gid, columns)
            x = tileset.margin + column * (width + tileset.spacing)
            y = tileset.margin + row * (height + tileset.spacing)
        if sheet and 0 <= x < x + width <= sheet.width and 0 <= y < y + height <= sheet.height:
            return sheet.crop((x, y, x + width, y + height))
        return None

    def _sheet(self, image: model.Image | None) -> Image.Image | None:
        if image and image.path not in self._sheets:
            self._sheets[image.path] = None
            with suppress(OSError, ValueError, Image.DecompressionBombError):
                self._sheets[image.path] = _opened(image) if image.path.is_file() else None
        return self._sheets[image.path] if image else None


def _opened(image: model.Image) -> Image.Image:
    with Image.open(image.path, formats=_FORMATS) as opened:
        pixels = np.array(opened.convert("RGBA"))
    if image.transparent_color:
        pixels[(pixels[..., :3] == _rgb(image.transparent_color)).all(axis=2)] = 0
    return Image.fromarray(pixels)


def _rgb(color: str) -> tuple[int, ...]:
    """Tiled writes RRGGBB or AARRGGBB, with or without a #."""
    return ImageColor.getrgb(f"#{color.lstrip('#')[-6:]}")[:3]


def _shaded(image: Image.Image, layer: model.Layer) -> Image.Image:
    if layer.opacity == 1 and not layer.tint:
        return image
    tint: tuple[int, ...] = (255, 255, 255)
    with suppress(ValueError):
        tint = _rgb(layer.tint)
    opacity = round(min(max(layer.opacity, 0), 1) * 255)
    return ImageChops.multiply(image, Image.new("RGBA", image.size, (*tint, opacity)))


def _blit(chunk: Image.Image, image: Image.Image, place: tuple[int, int, int, int]) -> None:
    """Stretch an image over a rectangle. Only the part inside the chunk is scaled."""
    x0, y0, x1, y1 = place
    left, top, right, bottom = max(x0, 0), max(y0, 0), min(x1, CHUNK_SIZE), min(y1, CHUNK_SIZE)
    if left < right and top < bottom:
        xs = [(x - x0) * image.width / (x1 - x0) for x in (left, right)]
        ys = [(y - y0) * image.height / (y1 - y0) for y in (top, bottom)]
        way = Image.Resampling.BOX if image.width > x1 - x0 else Image.Resampling.NEAREST
        part = image.resize((right - left, bottom - top), way, (xs[0], ys[0], xs[1], ys[1]))
        chunk.alpha_composite(part, (left, top))
