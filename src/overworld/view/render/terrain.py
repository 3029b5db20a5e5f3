"""Draws the terrain from the built-in textures."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overworld.core.geometry.ground import FLOOR, PIT, STEP_HEIGHT, WALL, WATER
from overworld.view.art.palette import INK
from overworld.view.art.textures import DOTS, MATERIAL, SIDE, textures
from overworld.view.render.camera import Camera
from overworld.view.render.canvas import Canvas
from overworld.view.render.chunks import CHUNK_SIZE, ChunkCache
from overworld.view.render.tile_looks import TileLooks
from overworld.world.inspect import Bounds, Inspector

FloorCover = tuple[str, Bounds]
"""A material that covers the floor in a rectangle."""

_WALL_FACE, _BANK, _SHADOW, _EDGE = 7 / DOTS, 3 / DOTS, 3 / DOTS, 1 / DOTS
_SHADE = 0.8
_LIGHT_PER_TILE_OF_HEIGHT = 0.12


class TerrainRenderer:
    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self.tile_looks = TileLooks(inspector)
        self._chunks = ChunkCache()

    def render(self, canvas: Canvas, camera: Camera, covers: Sequence[FloorCover]) -> None:
        if self._chunks.refresh((self._inspector.ground_version, camera.scale, tuple(covers))):
            self.tile_looks = TileLooks(self._inspector)
        self._chunks.draw(canvas, camera, partial(self._chunk, camera.scale, covers))

    def _chunk(
        self, scale: float, covers: Sequence[FloorCover], left: int, top: int
    ) -> Image.Image:
        centers = np.arange(CHUNK_SIZE, dtype=np.float64) + 0.5
        xs, ys = (left + centers) / scale, (top + centers) / scale
        kinds, heights = self._inspector.ground(xs, ys)
        kinds, materials = self.tile_looks.ground(kinds, xs, ys)
        for name, bounds in covers:
            materials[_within(bounds, xs, ys) & (kinds == FLOOR)] = MATERIAL[name]
        light = (1.0 + heights * _LIGHT_PER_TILE_OF_HEIGHT).clip(0.6, 1.4)
        if scale < DOTS / 2:
            # Zoomed this far out, textures would only be noise, so use their average color.
            colors = textures().mean(axis=(1, 2))[materials]
        else:
            light[self._add_relief(materials, kinds, heights, xs, ys)] *= _SHADE
            rows, columns = (np.floor(axis * DOTS).astype(np.intp) % SIDE for axis in (ys, xs))
            colors = textures()[materials, rows[:, None], columns]
        pixels = (colors * light[..., None]).clip(0, 255).astype(np.uint8)
        if self._inspector.is_bounded:
            pixels[~_within(self._inspector.bounds, xs, ys)] = INK
        return Image.fromarray(pixels)

    def _ground(
        self, xs: NDArray[np.float64], ys: NDArray[np.float64]
    ) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
        kinds, heights = self._inspector.ground(xs, ys)
        return self.tile_looks.ground(kinds, xs, ys)[0], heights

    def _add_relief(
        self,
        materials: NDArray[np.intp],
        kinds: NDArray[np.uint16],
        heights: NDArray[np.float64],
        xs: NDArray[np.float64],
        ys: NDArray[np.float64],
    ) -> NDArray[np.bool_]:
        """Add wall faces, banks and foam to `materials`. Returns the mask of shaded pixels."""
        ground = self._ground
        sides = [ground(xs + dx, ys + dy)[0] for dx, dy in ((_EDGE, 0), (-_EDGE, 0), (0, _EDGE))]
        rim = np.any(sides != kinds, axis=0)
        above, heights_above = ground(xs, ys - _BANK)
        is_wall = kinds == WALL
        materials[rim & (kinds == WATER)] = MATERIAL["foam"]
        materials[(kinds & (WATER | PIT) != 0) & (above != kinds)] = MATERIAL["bank"]
        below, heights_below = ground(xs, ys + _WALL_FACE)
        materials[is_wall & (below != WALL)] = self.tile_looks.wall_face
        is_cliff = ~is_wall & (heights - heights_below > STEP_HEIGHT)
        materials[is_cliff & (below == FLOOR)] = MATERIAL["bank"]
        beside, heights_beside = ground(xs - _SHADOW, ys - _SHADOW)
        is_overlooked = np.maximum(heights_above, heights_beside) > heights
        is_shaded = (above == WALL) | (beside == WALL) | is_overlooked
        rim |= ground(xs, ys - _EDGE)[0] != WALL
        return np.asarray(np.where(is_wall, rim, is_shaded), np.bool_)


def _within(bounds: Bounds, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.bool_]:
    left, top, right, bottom = bounds
    return np.outer((ys >= top) & (ys < bottom), (xs >= left) & (xs < right))
