"""Draws a Tiled or LDtk map's own tiles: over the plain terrain, and over the characters."""

from collections.abc import Hashable, Sequence
from functools import partial

import numpy as np
from PIL import Image

from overworld.core.geometry.ground import FLOOR
from overworld.core.geometry.units import FRAME_RATE
from overworld.formats.tilemap import model
from overworld.formats.tilemap.reading import DrawnMap
from overworld.formats.tilemap.stacking import layers_above
from overworld.view.render.chunks import CHUNK_SIZE, ChunkCache
from overworld.view.render.context import Layer, RenderContext
from overworld.view.render.layers import draw_sprites
from overworld.view.render.map_images import MapImages
from overworld.world.inspect import Inspector

EDGE = (255, 60, 60)
"""The color of the floor's outline, which the map's own tiles may not show."""
_SMALLEST_SCALE = 4
_OPAQUE = 255
_MILLISECONDS = 1000


class MapArt:
    """Draws nothing for other maps, for isometric ones, and for tiles whose image is missing."""

    def __init__(self) -> None:
        self.shows_edges = False
        self._level: object = None
        self._under: _Stack | None = None
        self._over: _Stack | None = None

    @property
    def is_drawn(self) -> bool:
        return self._under is not None

    def around(self, scene: Sequence[Layer]) -> list[Layer]:
        """A scene's layers, with the map's own in their places."""
        after = scene.index(draw_sprites) + 1
        return [self._draw_under, *scene[:after], self._draw_over, *scene[after:]]

    def _draw_under(self, context: RenderContext) -> None:
        if (level := context.inspector.level) is not self._level:
            self._level, self._under, self._over = level, None, None
            source = level.draft.source
            if isinstance(source, DrawnMap) and not source.survey.map.isometric:
                self._stack(source)
        if self._under:
            self._under.draw(context, self.shows_edges)

    def _draw_over(self, context: RenderContext) -> None:
        # The overlay is for seeing what happens, so it lifts the roofs.
        if self._over and not self.shows_edges:
            self._over.draw(context, shows_edges=False)

    def _stack(self, source: DrawnMap) -> None:
        if (images := MapImages(source.survey)).has_images():
            over = layers_above(source.survey)
            ids = set(map(id, over))
            under = [layer for layer in source.survey.map.layers if id(layer) not in ids]
            self._under, self._over = _Stack(images, under), _Stack(images, over) if over else None


class _Stack:
    """Some of a map's layers, drawn as one."""

    def __init__(self, images: MapImages, layers: Sequence[model.Layer]) -> None:
        self._images, self._layers, self._chunks = images, layers, ChunkCache()
        self._animated: dict[tuple[int, int], list[int]] = {}
        self._milliseconds = 0.0

    def draw(self, context: RenderContext, shows_edges: bool) -> None:
        inspector, camera = context.inspector, context.camera
        if camera.scale < _SMALLEST_SCALE:
            return
        if self._chunks.refresh((camera.scale, shows_edges and inspector.ground_version)):
            self._animated.clear()
        self._milliseconds = context.world.frame * _MILLISECONDS / FRAME_RATE
        make = partial(self._chunk, inspector if shows_edges else None, camera.scale)
        self._chunks.draw(context.canvas, camera, make, self._phase)

    def _phase(self, left: int, top: int) -> Hashable:
        gids = self._animated.get((left, top), ())
        return tuple(self._images.frame_of(gid, self._milliseconds) for gid in gids)

    def _chunk(self, outlined: Inspector | None, scale: float, left: int, top: int) -> Image.Image:
        chunk, gids = self._images.chunk(self._layers, left, top, scale, self._milliseconds)
        self._animated[left, top] = gids
        if outlined:
            chunk.paste(EDGE, mask=_edges(outlined, left, top, scale))
        # An image with no alpha channel is several times as fast to draw.
        is_opaque = np.asarray(chunk.getchannel("A")).min() == _OPAQUE
        return chunk.convert("RGB") if is_opaque else chunk


def _edges(inspector: Inspector, left: int, top: int, scale: float) -> Image.Image:
    centers = np.arange(CHUNK_SIZE + 1, dtype=np.float64) - 0.5
    is_floor = inspector.ground((left + centers) / scale, (top + centers) / scale)[0] == FLOOR
    here = is_floor[1:, 1:]
    return Image.fromarray((here != is_floor[:-1, 1:]) | (here != is_floor[1:, :-1]))
