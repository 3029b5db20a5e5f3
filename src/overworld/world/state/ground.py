"""A running map's terrain, and the edits that the game has made to it."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from overworld.core.geometry.ground import ANY_KIND, FLOOR, PIT, WALL, GroundKind
from overworld.core.geometry.terrain import Terrain, TileRect
from overworld.kernels import layout as c

Edit = tuple[TileRect, GroundKind | None, float | None]
_FALL_LIMIT = 8.0
"""This far under the lowest ground, a body has left the map."""


class Ground:
    def __init__(self, terrain: Terrain, params: list[float]) -> None:
        self.terrain = terrain.copy()
        self.edits: list[Edit] = []
        self._params = params
        params[c.ORIGIN_X], params[c.ORIGIN_Y] = terrain.origin
        params[c.CELLS_PER_TILE] = float(terrain.cells_per_tile)
        params[c.OUTSIDE] = float(WALL if terrain.bounded else FLOOR)
        self._measure()

    def edit(self, edit: Edit) -> None:
        rect, kind, height = edit
        cells = self.terrain.cells[self.terrain.window(rect)]
        obstacles = cells & ~np.uint16(ANY_KIND)
        self.terrain.fill(rect, kind, height)
        cells |= obstacles
        self.edits = [old for old in self.edits if not _hides(edit, old)]
        self.edits.append(edit)
        if height is not None or kind == "pit" or not self._params[c.FLAT]:
            self._measure()

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        """Make an edit, and take it back if the block raises."""
        terrain, window = self.terrain, self.terrain.window(edit[0])
        before = terrain.cells[window].copy(), terrain.heights[window].copy(), self.edits
        self.edit(edit)
        try:
            yield
        except BaseException:
            terrain.cells[window], terrain.heights[window], self.edits = before
            self._measure()
            raise

    def _measure(self) -> None:
        heights = self.terrain.heights
        self._params[c.FLAT] = float(not heights.any() and not (self.terrain.cells & PIT).any())
        self._params[c.LOWEST_Z] = min(float(heights.min()), 0.0) - _FALL_LIMIT


def _hides(new: Edit, old: Edit) -> bool:
    """Whether nothing of an old edit shows under a new one, so that saves need not keep it."""
    return new[0] == old[0] and all(
        a is not None or b is None for a, b in zip(new, old, strict=True)
    )
