"""The materials and scenery that a map's legend gives to its tiles."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import FLOOR, KIND_OF, PIT, WATER
from overworld.core.geometry.units import XY
from overworld.view.art.scenery import ON_WALLS, SCENERY
from overworld.view.art.textures import MATERIAL
from overworld.world.inspect import Bounds, Inspector

_MATERIAL_OF_BIT = np.zeros(max(KIND_OF) + 1, np.intp)
_MATERIAL_OF_BIT[list(KIND_OF)] = [MATERIAL[kind] for kind in KIND_OF.values()]


class TileLooks:
    """Applies the `look` of each legend mark to the tiles that have that mark."""

    def __init__(self, inspector: Inspector) -> None:
        rows, self._looks = inspector.looks
        self._rows = rows if self._looks else ()
        self._first_column = int(inspector.bounds[0])
        self._floor = MATERIAL.get(self._looks.get(".", ""), MATERIAL["floor"])
        self.wall_face = MATERIAL.get(f"{self._looks.get('#')}_face", MATERIAL["wall_face"])

    def scenery_in(self, bounds: Bounds) -> Iterator[tuple[XY, str]]:
        """Each piece of scenery: the middle of its tile's lower edge, and its look."""
        for row, column, look in self._looks_in(bounds):
            if look in SCENERY:
                yield (column + 0.5, row + 1.0), look

    def ground(
        self, kinds: NDArray[np.uint16], xs: NDArray[np.float64], ys: NDArray[np.float64]
    ) -> tuple[NDArray[np.uint16], NDArray[np.intp]]:
        """The ground kinds and the materials to draw. Scenery stands on plain floor."""
        kinds, materials = kinds.copy(), _MATERIAL_OF_BIT[kinds]
        for row, column, look in self._looks_in((xs[0], ys[0], xs[-1], ys[-1])):
            tile = (
                slice(*ys.searchsorted((row, row + 1))),
                slice(*xs.searchsorted((column, column + 1))),
            )
            if look in SCENERY and look not in ON_WALLS:
                kinds[tile], materials[tile] = FLOOR, self._floor
            elif look in MATERIAL:
                # A tile that has become water or a pit loses its look.
                is_sunk = kinds[tile] & (WATER | PIT) != 0
                materials[tile] = np.where(is_sunk, materials[tile], MATERIAL[look])
        return kinds, materials

    def _looks_in(self, bounds: Bounds) -> Iterator[tuple[int, int, str]]:
        first = self._first_column
        starts = zip(bounds, (first, 0, first, 0), strict=True)
        left, top, right, bottom = (max(math.floor(edge) - start, 0) for edge, start in starts)
        for row, marks in enumerate(self._rows[top : bottom + 1], top):
            for column, mark in enumerate(marks[left : right + 1], left + first):
                if mark in self._looks:
                    yield row, column, self._looks[mark]
