"""The layer that draws a Tiled map's own tiles over the plain terrain."""

from contextlib import suppress
from functools import partial

import numpy as np
from PIL import Image

from overworld.core.errors import OverworldError
from overworld.core.geometry.ground import FLOOR
from overworld.formats import tiled
from overworld.view.render.chunks import CHUNK_SIZE, ChunkCache
from overworld.view.render.context import RenderContext
from overworld.view.render.tiled_images import TiledImages
from overworld.world.inspect import Inspector

EDGE = (255, 60, 60)
"""The color of the floor's outline, which the map's own tiles may not show."""
_SMALLEST_SCALE = 4
_OPAQUE = 255


class TiledLayer:
    """Draws nothing for other maps, for isometric ones, and for tiles whose image is missing."""

    def __init__(self) -> None:
        self.shows_edges = False
        self._level: object = None
        self._images: TiledImages | None = None
        self._chunks = ChunkCache()

    @property
    def is_drawn(self) -> bool:
        return self._images is not None

    def __call__(self, context: RenderContext) -> None:
        inspector, camera = context.inspector, context.camera
        if inspector.level is not self._level:
            self._level, self._images = inspector.level, _images_of(inspector)
            self._chunks = ChunkCache()
        if self._images is None or camera.scale < _SMALLEST_SCALE:
            return
        self._chunks.refresh((camera.scale, self.shows_edges and inspector.ground_version))
        make = partial(self._chunk, self._images, inspector, camera.scale)
        self._chunks.draw(context.canvas, camera, make)

    def _chunk(
        self, images: TiledImages, inspector: Inspector, scale: float, left: int, top: int
    ) -> Image.Image:
        chunk = images.chunk(left, top, scale)
        if self.shows_edges:
            chunk.paste(EDGE, mask=_edges(inspector, left, top, scale))
        # An image with no alpha channel is several times as fast to draw.
        is_opaque = np.asarray(chunk.getchannel("A")).min() == _OPAQUE
        return chunk.convert("RGB") if is_opaque else chunk


def _edges(inspector: Inspector, left: int, top: int, scale: float) -> Image.Image:
    centers = np.arange(CHUNK_SIZE + 1, dtype=np.float64) - 0.5
    is_floor = inspector.ground((left + centers) / scale, (top + centers) / scale)[0] == FLOOR
    here = is_floor[1:, 1:]
    return Image.fromarray((here != is_floor[:-1, 1:]) | (here != is_floor[1:, :-1]))


def _images_of(inspector: Inspector) -> TiledImages | None:
    entities = inspector.level.settings.player, *inspector.level.entities
    with suppress(OverworldError):
        if (path := inspector.tiled_file) and not (found := tiled.parse(path)).isometric:
            images = TiledImages(
                found, [inspector.in_tiles(each.at) for each in entities if each.at]
            )
            return images if images.has_images() else None
    return None
