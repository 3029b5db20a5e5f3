"""A running map's terrain, and the edits that the game has made to it."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import ANY_KIND, FLOOR, PIT, WALL, GroundKind
from overworld.core.geometry.terrain import Terrain, TileRect
from overworld.kernels import layout as c

_FALL_LIMIT = 8.0
"""This far under the lowest ground, a body has left the map."""
_BLOCK = 32
"""The side, in cells, of the squares that are measured apart, so that no edit reads them all."""


class Edit(NamedTuple):
    """What is None stays as it was."""

    rect: TileRect
    kind: GroundKind | None
    height: float | None
    cost: float | None = None


class Ground:
    def __init__(self, terrain: Terrain, params: list[float]) -> None:
        self.terrain = terrain.copy()
        self.version: Hashable = None
        """A new value after each edit that may have changed a cell."""
        self._edits: dict[Edit, None] = {}
        self._edits_of: dict[TileRect, list[Edit]] = {}
        self._params = params
        params[c.ORIGIN_X], params[c.ORIGIN_Y] = terrain.origin
        params[c.CELLS_PER_TILE] = float(terrain.cells_per_tile)
        params[c.OUTSIDE] = float(WALL if terrain.bounded else FLOOR)
        rows, columns = terrain.cells.shape
        whole = slice(0, rows), slice(0, columns)
        blocks = tuple(_blocks_over(span).stop for span in whole)
        self._lowest, self._is_rough = np.zeros(blocks), np.zeros(blocks, np.bool_)
        self._measure(whole)

    @property
    def edits(self) -> list[Edit]:
        """In order, without those that a later one hides."""
        return list(self._edits)

    def edit(self, edit: Edit) -> None:
        with self.editing(edit):
            pass

    @contextmanager
    def editing(self, edit: Edit) -> Iterator[None]:
        """Make an edit, and take it back if the block raises."""
        rect, kind, height, cost = edit
        window = self.terrain.window(rect)
        cells, heights = self.terrain.cells[window], self.terrain.heights[window]
        old_cells, old_heights = cells.copy(), heights.copy()
        self.terrain.fill(rect, kind, height)
        cells |= old_cells & ~np.uint16(ANY_KIND)
        changed_bits = np.bitwise_or.reduce(cells ^ old_cells, axis=None)
        is_reshaped = changed_bits & PIT or (heights != old_heights).any()
        if is_reshaped:
            self._measure(window)
        try:
            yield
        except BaseException:
            cells[:], heights[:] = old_cells, old_heights
            if is_reshaped:
                self._measure(window)
            raise
        self.terrain.fill(rect, None, cost=cost)
        if changed_bits or is_reshaped or cost is not None:
            self.version = object()
        self._note(edit)

    def _note(self, edit: Edit) -> None:
        earlier = self._edits_of.setdefault(edit.rect, [])
        for hidden in [old for old in earlier if _hides(edit, old)]:
            earlier.remove(hidden)
            del self._edits[hidden]
        earlier.append(edit)
        self._edits[edit] = None

    def _measure(self, window: tuple[slice, slice]) -> None:
        """Tell the kernels how flat and how low the ground is, after a change to these cells."""
        blocks = tuple(map(_blocks_over, window))
        area = tuple(slice(span.start * _BLOCK, span.stop * _BLOCK) for span in blocks)
        heights, is_pit = self.terrain.heights[area], self.terrain.cells[area] & PIT != 0
        self._lowest[blocks] = _by_block(np.minimum, heights)
        self._is_rough[blocks] = _by_block(np.logical_or, is_pit | (heights != 0))
        self._params[c.FLAT] = float(not self._is_rough.any())
        self._params[c.LOWEST_Z] = min(float(self._lowest.min()), 0.0) - _FALL_LIMIT


def _blocks_over(cells: slice) -> slice:
    return slice(cells.start // _BLOCK, -(-cells.stop // _BLOCK))


def _by_block(combine: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
    for axis in (1, 0):
        values = combine.reduceat(values, np.arange(0, values.shape[axis], _BLOCK), axis)
    return values


def _hides(new: Edit, old: Edit) -> bool:
    """Whether a new edit sets all that an old one of its rectangle did, so saves can drop that."""
    return all(a is not None or b is None for a, b in zip(new, old, strict=True))
