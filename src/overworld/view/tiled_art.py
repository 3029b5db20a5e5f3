"""A Tiled map's own tiles, as a layer over the plain terrain."""

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageColor

from overworld.core.errors import OverworldError
from overworld.core.geometry.ground import FLOOR
from overworld.core.geometry.units import XY
from overworld.formats import tiled
from overworld.formats.tiled import model
from overworld.formats.tiled.geometry import Geometry
from overworld.view.painter import Shot
from overworld.world.survey import Bounds, Survey

EDGE = (255, 60, 60)
"""Marks where the floor ends, which the art may not show."""

_PATCH = 256
_MOST_PATCHES = 400
_SMALLEST_SCALE = 4
_SPOTS_A_TILE = 2
_OPAQUE = 255
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
_FLIPS = (
    (model.FLIPPED_DIAGONALLY, Image.Transpose.TRANSPOSE),
    (model.FLIPPED_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (model.FLIPPED_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)

_Piece = tuple[Image.Image, Bounds]
"""An image, and the tiles that it covers."""


class TiledArt:
    """Draws nothing for other maps, for isometric ones, and for tiles whose image is missing."""

    def __init__(self) -> None:
        self.shows_edges = False
        self._level: object = None
        self._art: _Art | None = None
        self._version: Hashable = None
        self._patches: dict[tuple[int, int], Image.Image] = {}

    @property
    def is_drawn(self) -> bool:
        return self._art is not None

    def __call__(self, shot: Shot) -> None:
        survey, camera, (width, height) = shot.survey, shot.camera, shot.canvas.size
        if survey.level is not self._level:
            self._level, self._art, self._version = survey.level, _art_of(survey), None
        if self._art is None or camera.scale < _SMALLEST_SCALE:
            return
        version = camera.scale, self.shows_edges and survey.ground_version
        if version != self._version or len(self._patches) > _MOST_PATCHES:
            self._version, self._patches = version, {}
        for top in range(camera.top // _PATCH * _PATCH, camera.top + height, _PATCH):
            for left in range(camera.left // _PATCH * _PATCH, camera.left + width, _PATCH):
                if (left, top) not in self._patches:
                    patch = self._art.patch(left, top, camera.scale)
                    if self.shows_edges:
                        patch.paste(EDGE, mask=_edges(survey, left, top, camera.scale))
                    # With no alpha to blend, it is laid on several times as fast.
                    is_opaque = np.asarray(patch.getchannel("A")).min() == _OPAQUE
                    self._patches[left, top] = patch.convert("RGB") if is_opaque else patch
                shot.canvas.stamp(self._patches[left, top], (left - camera.left, top - camera.top))


def _edges(survey: Survey, left: int, top: int, scale: float) -> Image.Image:
    centers = np.arange(_PATCH + 1, dtype=np.float64) - 0.5
    is_floor = survey.ground((left + centers) / scale, (top + centers) / scale)[0] == FLOOR
    here = is_floor[1:, 1:]
    return Image.fromarray((here != is_floor[:-1, 1:]) | (here != is_floor[1:, :-1]))


def _art_of(survey: Survey) -> "_Art | None":
    cast = survey.level.settings.player, *survey.level.entities
    with suppress(OverworldError):
        if (path := survey.tiled_file) and not (found := tiled.parse(path)).isometric:
            art = _Art(found, [survey.in_tiles(each.at) for each in cast if each.at])
            return art if art.has_images() else None
    return None


class _Art:
    def __init__(self, tiled_map: model.TiledMap, starts: list[XY]) -> None:
        """`starts` are where the entities begin."""
        self._map, self._geometry = tiled_map, Geometry(tiled_map)
        spots = {(round(x), round(y)) for x, y in (np.array(starts) * _SPOTS_A_TILE).tolist()}
        self._cast = {
            thing.id
            for layer, thing in tiled_map.objects
            if thing.gid
            for x, y in (
                self._geometry.feet(layer, thing),
                self._geometry.outline(layer, thing).center(),
            )
            if (round(x * _SPOTS_A_TILE), round(y * _SPOTS_A_TILE)) in spots
        }
        """The objects that became entities, which move and vanish, and so are not scenery."""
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

    def patch(self, left: int, top: int, scale: float) -> Image.Image:
        patch = Image.new("RGBA", (_PATCH, _PATCH))
        view = left / scale, top / scale, (left + _PATCH) / scale, (top + _PATCH) / scale
        for layer in self._map.layers:
            for image, bounds in self._pieces(layer, view) if layer.visible else ():
                x0, y0, x1, y1 = (round(side * scale) for side in bounds)
                _lay(patch, image, (x0 - left, y0 - top, x1 - left, y1 - top))
        return patch

    def _pieces(self, layer: model.Layer, view: Bounds) -> Iterator[_Piece]:
        (x, y), (width, height) = self._geometry.shift(layer), self._map.tile_size
        if isinstance(layer, model.TileLayer):
            yield from self._cells(layer, view)
        elif isinstance(layer, model.ImageLayer) and (sheet := self._sheet(layer.image)):
            bounds = x, y, x + sheet.width / width, y + sheet.height / height
            yield _shaded(sheet, layer), bounds
        elif isinstance(layer, model.ObjectLayer):
            things = [t for t in layer.objects if t.gid and t.visible and t.id not in self._cast]
            if layer.draw_order != "index":
                things.sort(key=lambda thing: thing.position[1])
            for thing in things:
                if image := self._tile(thing.gid, layer):
                    image = image.rotate(-thing.rotation, expand=True) if thing.rotation else image
                    yield image, self._geometry.outline(layer, thing).bounds()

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
                across, down = self._map.tile_size if tileset.fits_grid else image.size
                # An image sits in the lower left corner of its cell.
                start = x + left + column + tileset.offset[0] / width
                foot = y + top + row + 1 + tileset.offset[1] / height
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


def _lay(patch: Image.Image, image: Image.Image, place: tuple[int, int, int, int]) -> None:
    """Stretch an image over a rectangle. Only the part that is on the patch is worked out."""
    x0, y0, x1, y1 = place
    left, top, right, bottom = max(x0, 0), max(y0, 0), min(x1, _PATCH), min(y1, _PATCH)
    if left < right and top < bottom:
        xs = [(x - x0) * image.width / (x1 - x0) for x in (left, right)]
        ys = [(y - y0) * image.height / (y1 - y0) for y in (top, bottom)]
        way = Image.Resampling.BOX if image.width > x1 - x0 else Image.Resampling.NEAREST
        part = image.resize((right - left, bottom - top), way, (xs[0], ys[0], xs[1], ys[1]))
        patch.alpha_composite(part, (left, top))
