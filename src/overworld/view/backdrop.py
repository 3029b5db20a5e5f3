"""The terrain, painted in square patches as they come into view. No map is too large for it."""

import math
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overworld.core.geometry.ground import FLOOR, KIND_OF, PIT, STEP_HEIGHT, WALL, WATER
from overworld.core.geometry.units import XY
from overworld.view.canvas import Camera, Canvas
from overworld.view.lettering import INK
from overworld.view.scenery import ON_WALLS, SCENERY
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


class Dressing:
    """What the `look` of each mark in a drawn map's legend makes of its tiles."""

    def __init__(self, survey: Survey) -> None:
        rows, self._looks = survey.looks
        self._rows = rows if self._looks else ()
        self._floor = MATERIAL.get(self._looks.get(".", ""), MATERIAL["floor"])
        self.wall_face = MATERIAL.get(f"{self._looks.get('#')}_face", MATERIAL["wall_face"])

    def scenery_in(self, bounds: Bounds) -> Iterator[tuple[XY, str]]:
        """Each piece, with the middle of its tile's lower edge."""
        for row, column, look in self._looks_in(bounds):
            if look in SCENERY:
                yield (column + 0.5, row + 1.0), look

    def ground(
        self, kinds: NDArray[np.uint16], xs: NDArray[np.float64], ys: NDArray[np.float64]
    ) -> tuple[NDArray[np.uint16], NDArray[np.intp]]:
        """The kinds and the materials to paint. Scenery stands on plain floor."""
        kinds, materials = kinds.copy(), _MATERIAL_OF_BIT[kinds]
        for row, column, look in self._looks_in((xs[0], ys[0], xs[-1], ys[-1])):
            tile = (
                slice(*ys.searchsorted((row, row + 1))),
                slice(*xs.searchsorted((column, column + 1))),
            )
            if look in SCENERY and look not in ON_WALLS:
                kinds[tile], materials[tile] = FLOOR, self._floor
            elif look in MATERIAL:
                # Ground that has been flooded or dug away since shows as what it is now.
                is_sunk = kinds[tile] & (WATER | PIT) != 0
                materials[tile] = np.where(is_sunk, materials[tile], MATERIAL[look])
        return kinds, materials

    def _looks_in(self, bounds: Bounds) -> Iterator[tuple[int, int, str]]:
        left, top, right, bottom = (max(math.floor(edge), 0) for edge in bounds)
        for row, marks in enumerate(self._rows[top : bottom + 1], top):
            for column, mark in enumerate(marks[left : right + 1], left):
                if mark in self._looks:
                    yield row, column, self._looks[mark]


class Backdrop:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.dressing = Dressing(survey)
        self._version: Hashable = None
        self._patches: dict[tuple[int, int], Image.Image] = {}

    def paint(self, canvas: Canvas, camera: Camera, pavings: Sequence[Paving]) -> None:
        version = self._survey.ground_version, camera.scale, tuple(pavings)
        if version != self._version or len(self._patches) > _MOST_PATCHES:
            self._version, self._patches = version, {}
            self.dressing = Dressing(self._survey)
        width, height = canvas.size
        for top in range(camera.top // _PATCH * _PATCH, camera.top + height, _PATCH):
            for left in range(camera.left // _PATCH * _PATCH, camera.left + width, _PATCH):
                if (left, top) not in self._patches:
                    self._patches[left, top] = self._patch(left, top, camera.scale, pavings)
                canvas.stamp(self._patches[left, top], (left - camera.left, top - camera.top))

    def _patch(self, left: int, top: int, scale: float, pavings: Sequence[Paving]) -> Image.Image:
        centers = np.arange(_PATCH, dtype=np.float64) + 0.5
        xs, ys = (left + centers) / scale, (top + centers) / scale
        kinds, heights = self._survey.ground(xs, ys)
        kinds, materials = self.dressing.ground(kinds, xs, ys)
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

    def _ground(
        self, xs: NDArray[np.float64], ys: NDArray[np.float64]
    ) -> tuple[NDArray[np.uint16], NDArray[np.float64]]:
        kinds, heights = self._survey.ground(xs, ys)
        return self.dressing.ground(kinds, xs, ys)[0], heights

    def _carve(
        self,
        materials: NDArray[np.intp],
        kinds: NDArray[np.uint16],
        heights: NDArray[np.float64],
        xs: NDArray[np.float64],
        ys: NDArray[np.float64],
    ) -> NDArray[np.bool_]:
        """Give walls their fronts and water its banks. Returns what lies in shadow."""
        ground = self._ground
        sides = [ground(xs + dx, ys + dy)[0] for dx, dy in ((_EDGE, 0), (-_EDGE, 0), (0, _EDGE))]
        rim = np.any(sides != kinds, axis=0)
        above, heights_above = ground(xs, ys - _BANK)
        is_wall = kinds == WALL
        materials[rim & (kinds == WATER)] = MATERIAL["foam"]
        materials[(kinds & (WATER | PIT) != 0) & (above != kinds)] = MATERIAL["bank"]
        below, heights_below = ground(xs, ys + _WALL_FACE)
        materials[is_wall & (below != WALL)] = self.dressing.wall_face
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
