"""The terrain, painted in square patches as they come into view. No map is too large for it."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overworld.core.terrain import FLOOR, KIND_OF, PIT, WALL, WATER
from overworld.view.canvas import Camera, Canvas
from overworld.view.lettering import INK
from overworld.view.textures import DOTS, MATERIAL, SIDE, textures
from overworld.world.survey import Bounds, Survey

Paving = tuple[str, Bounds]
"""A material that covers the floor in a rectangle."""

_PATCH = 256
_MOST_PATCHES = 400
_WALL_FACE, _BANK, _SHADOW, _EDGE = 7 / DOTS, 3 / DOTS, 3 / DOTS, 1 / DOTS
_SHADE = 0.8
_LIGHT_PER_TILE_OF_HEIGHT = 0.12

_MATERIAL_OF_BIT = np.zeros(max(KIND_OF) + 1, np.intp)
_MATERIAL_OF_BIT[list(KIND_OF)] = [MATERIAL[kind] for kind in KIND_OF.values()]


class Backdrop:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._version: Hashable = None
        self._patches: dict[tuple[int, int], Image.Image] = {}

    def paint(self, canvas: Canvas, camera: Camera, pavings: Sequence[Paving]) -> None:
        version = self._survey.ground_version, camera.scale, tuple(pavings)
        if version != self._version or len(self._patches) > _MOST_PATCHES:
            self._version, self._patches = version, {}
        width, height = canvas.size
        for top in range(camera.top // _PATCH * _PATCH, camera.top + height, _PATCH):
            for left in range(camera.left // _PATCH * _PATCH, camera.left + width, _PATCH):
                if (left, top) not in self._patches:
                    self._patches[left, top] = self._patch(left, top, camera.scale, pavings)
                canvas.stamp(self._patches[left, top], (left - camera.left, top - camera.top))

    def _patch(self, left: int, top: int, scale: float, pavings: Sequence[Paving]) -> Image.Image:
        centers = np.arange(_PATCH, dtype=np.float64) + 0.5
        xs, ys = (left + centers) / scale, (top + centers) / scale
        ground = self._survey.ground
        kinds, heights = ground(xs, ys)
        materials = _MATERIAL_OF_BIT[kinds]
        for name, bounds in pavings:
            materials[_within(bounds, xs, ys) & (kinds == FLOOR)] = MATERIAL[name]
        light = (1.0 + heights * _LIGHT_PER_TILE_OF_HEIGHT).clip(0.6, 1.4)
        if scale < DOTS / 2:
            # So far out, art would only be noise.
            colors = textures().mean(axis=(1, 2))[materials]
        else:
            light[self._carve(materials, kinds, heights, xs, ys)] *= _SHADE
            rows, columns = (np.floor(axis * DOTS).astype(np.intp) % SIDE for axis in (ys, xs))
            colors = textures()[materials, rows[:, None], columns]
        pixels = (colors * light[..., None]).clip(0, 255).astype(np.uint8)
        if self._survey.is_bounded:
            pixels[~_within(self._survey.bounds, xs, ys)] = INK
        return Image.fromarray(pixels)

    def _carve(
        self,
        materials: NDArray[np.intp],
        kinds: NDArray[np.uint16],
        heights: NDArray[np.float64],
        xs: NDArray[np.float64],
        ys: NDArray[np.float64],
    ) -> NDArray[np.bool_]:
        """Give walls their fronts and water its banks. Returns what lies in shadow."""
        ground = self._survey.ground
        sides = [ground(xs + dx, ys + dy)[0] for dx, dy in ((_EDGE, 0), (-_EDGE, 0), (0, _EDGE))]
        rim = np.any(sides != kinds, axis=0)
        above, heights_above = ground(xs, ys - _BANK)
        is_wall = kinds == WALL
        materials[rim & (kinds == WATER)] = MATERIAL["foam"]
        materials[(kinds & (WATER | PIT) != 0) & (above != kinds)] = MATERIAL["bank"]
        is_front = ground(xs, ys + _WALL_FACE)[0] != WALL
        materials[is_wall & is_front] = MATERIAL["wall_face"]
        beside, heights_beside = ground(xs - _SHADOW, ys - _SHADOW)
        is_overlooked = np.maximum(heights_above, heights_beside) > heights
        is_shaded = (above == WALL) | (beside == WALL) | is_overlooked
        rim |= ground(xs, ys - _EDGE)[0] != WALL
        return np.asarray(np.where(is_wall, rim, is_shaded), np.bool_)


def _within(bounds: Bounds, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.bool_]:
    left, top, right, bottom = bounds
    return np.outer((ys >= top) & (ys < bottom), (xs >= left) & (xs < right))
