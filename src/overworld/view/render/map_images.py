"""Loads a Tiled or LDtk map's images, and composes its layers into chunks."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageColor

from overworld.formats.tilemap import model
from overworld.formats.tilemap.survey import Survey
from overworld.view.render.chunks import CHUNK_SIZE
from overworld.world.inspect import Bounds

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_FLIPS = (
    (model.FLIPPED_DIAGONALLY, Image.Transpose.TRANSPOSE),
    (model.FLIPPED_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (model.FLIPPED_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)

_Piece = tuple[Image.Image, Bounds]
"""An image, and the tiles that it covers."""


class MapImages:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._map, self._geometry = survey, survey.map, survey.geometry
        self._sheets: dict[Path, Image.Image | None] = {}
        self._tiles: dict[tuple[int, float, str], Image.Image | None] = {}
        self._milliseconds, self._animated = 0.0, set[int]()
        sizes = [
            max(tileset.size_of(tile)) + max(map(abs, tileset.offset))
            for tileset in self._map.tilesets
            for tile in (None, *tileset.tiles.values())
        ]
        self._overhang = math.ceil(max(sizes, default=0) / min(self._map.tile_size))

    def has_images(self) -> bool:
        holders: list[model.Tileset | model.Tile | model.ImageLayer] = [
            layer for layer in self._map.layers if isinstance(layer, model.ImageLayer)
        ]
        for tileset in self._map.tilesets:
            holders += [tileset, *tileset.tiles.values()]
        return any(self._sheet(holder.image) for holder in holders)

    def chunk(
        self, layers: Sequence[model.Layer], left: int, top: int, scale: float, milliseconds: float
    ) -> tuple[Image.Image, list[int]]:
        """The image, and the animated tiles in it."""
        self._milliseconds, self._animated = milliseconds, set()
        chunk = Image.new("RGBA", (CHUNK_SIZE, CHUNK_SIZE))
        view = left / scale, top / scale, (left + CHUNK_SIZE) / scale, (top + CHUNK_SIZE) / scale
        for layer in layers:
            for image, bounds in self._pieces(layer, view) if layer.visible else ():
                x0, y0, x1, y1 = (round(side * scale) for side in bounds)
                _blit(chunk, image, (x0 - left, y0 - top, x1 - left, y1 - top))
        return chunk, sorted(self._animated)

    def frame_of(self, gid: int, milliseconds: float) -> int:
        """The tile that a tile shows at a time, flipped alike."""
        tile, tileset = self._map.tile_of(gid), self._map.tileset_of(gid)
        if tile and tileset and (period := sum(lasts for _, lasts in tile.animation)):
            left = milliseconds % period
            for tile_id, lasts in tile.animation:
                if (left := left - lasts) < 0:
                    return gid & ~model.TILE_BITS | tileset.first_gid + tile_id
        return gid

    def _pieces(self, layer: model.Layer, view: Bounds) -> Iterator[_Piece]:
        (x, y), (width, height) = self._geometry.shift(layer), self._map.tile_size
        if isinstance(layer, model.TileLayer):
            yield from self._cells(layer, view)
        elif isinstance(layer, model.PictureLayer):
            yield from self._pictures(layer, view)
        elif isinstance(layer, model.ObjectLayer):
            yield from self._objects(layer, view)
        elif isinstance(layer, model.ImageLayer) and (
            sheet := self._part(layer.image, layer.region)
        ):
            across, down = (
                sheet.width * layer.scale[0] / width,
                sheet.height * layer.scale[1] / height,
            )
            yield _shaded(sheet, layer.opacity, layer.tint), (x, y, x + across, y + down)

    def _objects(self, layer: model.ObjectLayer, view: Bounds) -> Iterator[_Piece]:
        # Entities can move, so they are not drawn here.
        objects = [it for it in layer.objects if it.visible and not self._survey.is_entity(it)]
        if layer.draw_order != "index":
            objects.sort(key=lambda obj: obj.position[1])
        for obj in (obj for obj in objects if obj.gid or obj.picture):
            left, top, right, bottom = bounds = self._geometry.outline(layer, obj).bounds()
            if right < view[0] or bottom < view[1] or left > view[2] or top > view[3]:
                continue
            if image := self._part(*obj.picture) if obj.picture else self._tile(obj.gid, layer):
                yield image.rotate(-obj.rotation, expand=True) if obj.rotation else image, bounds

    def _pictures(self, layer: model.PictureLayer, view: Bounds) -> Iterator[_Piece]:
        width, height = self._map.tile_size
        corners = layer.places / (width, height) + self._geometry.shift(layer)
        is_near = (corners > np.subtract(view[:2], self._overhang)) & (corners < view[2:])
        for at in np.flatnonzero(is_near.all(axis=1)).tolist():
            if image := self._tile(int(layer.gids[at]), layer, float(layer.alphas[at])):
                x, y = corners[at].tolist()
                yield image, (x, y, x + image.width / width, y + image.height / height)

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

    def _tile(self, gid: int, layer: model.Layer, alpha: float = 1.0) -> Image.Image | None:
        if (tile := self._map.tile_of(gid)) and tile.animation:
            self._animated.add(gid & model.TILE_BITS)
            gid = self.frame_of(gid, self._milliseconds)
        key = gid, layer.opacity * alpha, layer.tint
        if key not in self._tiles:
            image = self._cut(gid)
            for bit, flip in _FLIPS:
                image = image.transpose(flip) if image and gid & bit else image
            self._tiles[key] = image and _shaded(image, *key[1:])
        return self._tiles[key]

    def _cut(self, gid: int) -> Image.Image | None:
        tileset, tile = self._map.tileset_of(gid), self._map.tile_of(gid)
        if tileset is None:
            return None
        if tile and tile.image:
            return self._part(tile.image, tile.region if all(tile.region[2:]) else None)
        sheet, (width, height) = self._sheet(tileset.image), tileset.tile_size
        if sheet is None or min(width, height, width + tileset.spacing) < 1:
            return None
        room = sheet.width - tileset.margin + tileset.spacing
        columns = tileset.columns or max(int(room // (width + tileset.spacing)), 1)
        row, column = divmod((gid & model.TILE_BITS) - tileset.first_gid, columns)
        x = tileset.margin + column * (width + tileset.spacing)
        y = tileset.margin + row * (height + tileset.spacing)
        return self._part(tileset.image, (x, y, width, height))

    def _part(self, image: model.Image | None, region: model.Region | None) -> Image.Image | None:
        if (sheet := self._sheet(image)) is None or region is None:
            return sheet
        x, y, width, height = map(round, region)
        is_inside = 0 <= x < min(x + width, sheet.width) and 0 <= y < min(y + height, sheet.height)
        # The last tile of a row may overhang an image whose size is no multiple of the grid.
        fits = width <= sheet.width and height <= sheet.height
        return sheet.crop((x, y, x + width, y + height)) if is_inside and fits else None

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


def _shaded(image: Image.Image, opacity: float, tint: str) -> Image.Image:
    if opacity == 1 and not tint:
        return image
    color: tuple[int, ...] = (255, 255, 255)
    with suppress(ValueError):
        color = _rgb(tint)
    alpha = round(min(max(opacity, 0), 1) * 255)
    return ImageChops.multiply(image, Image.new("RGBA", image.size, (*color, alpha)))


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
