"""Where a body of one size can stand: a snapshot of the terrain, in the forms searches read."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.terrain import Terrain
from overworld.kernels.search.nodes import TALLEST_STEP, label_runs, region_of

_LEVEL = np.zeros(0)
_NO_STOPS = np.zeros((0, 0), np.uint32)


class Patch(msgspec.Struct, forbid_unknown_fields=True):
    """What turns the present grid into an earlier one."""

    flipped: list[int]
    stepped: bool
    levels: list[tuple[int, float]]


class NodeGrid:
    """Never changed once made, so a search can outlast an edit to the terrain."""

    def __init__(
        self, span: int, width: int, free: NDArray[np.bool_], levels: NDArray[np.float64]
    ) -> None:
        self.span, self.width, self.free, self.levels = span, width, free, levels

    @classmethod
    def of(cls, terrain: Terrain, span: int, mask: int, *, stepped: bool) -> "NodeGrid":
        """A node for each block of `span` by `span` cells, free if nothing in it is in `mask`."""
        rows, columns = terrain.cells.shape
        free = np.zeros((rows + 2, columns + 2), np.bool_)
        levels = np.zeros(free.shape) if stepped else _LEVEL
        if span <= min(rows, columns):
            inner = slice(1, rows - span + 2), slice(1, columns - span + 2)
            free[inner] = _over_blocks(terrain.cells & mask == 0, span, np.logical_and)
            if stepped:
                levels[inner] = _over_blocks(terrain.heights, span, np.maximum)
        return cls(span, columns + 2, free.ravel(), levels.ravel())

    def equals(self, other: "NodeGrid") -> bool:
        return np.array_equal(self.free, other.free) and np.array_equal(self.levels, other.levels)

    def center(self, node: int) -> tuple[float, float]:
        """In cells."""
        shift = self.span / 2 - 1.0
        return node % self.width + shift, node // self.width + shift

    def region(self, node: int) -> int:
        """A number that two free nodes share exactly if there is a route between them."""
        return region_of(*self.regions, node)

    @cached_property
    def regions(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The first node of each unbroken run along a row, and its label."""
        width = self.width
        first = self.free.copy()
        first[1:] &= ~self._joined(1)
        down = self._joined(width)
        # Of the links that lie side by side between the same two runs, one is enough.
        down[1:] &= ~down[:-1] | first[1:-width] | first[width + 1 :]
        runs = np.flatnonzero(first).astype(np.int64, copy=False)
        labels = np.empty_like(runs)
        label_runs(runs, np.flatnonzero(down).astype(np.int64, copy=False), width, labels)
        return runs, labels

    @cached_property
    def stops(self) -> NDArray[np.uint32]:
        """For each way of travel, a bit for every node at which a straight jump ends."""
        if len(self.levels):
            return _NO_STOPS
        size, height = len(self.free), len(self.free) // self.width
        turned = self.free.reshape(height, self.width).T.ravel()
        table = np.zeros((4, (size // 32 + 1) * 4), np.uint8)
        rows = iter(table)
        for free, width in ((self.free, self.width), (turned, height)):
            for backward in (False, True):
                opening = free > np.roll(free, -1 if backward else 1)
                stop = ~free
                stop[width:] |= opening[:-width]
                stop[:-width] |= opening[width:]
                bits = np.packbits(stop[::-1].copy() if backward else stop, bitorder="little")
                next(rows)[: len(bits)] = bits
        return table.view("<u4").astype(np.uint32, copy=False)

    def patch_from(self, present: "NodeGrid") -> Patch:
        if present is self:
            return Patch([], bool(len(self.levels)), [])
        levels: list[tuple[int, float]] = []
        if len(self.levels):
            moved = np.flatnonzero(self.levels != (present.levels if len(present.levels) else 0.0))
            levels = list(zip(moved.tolist(), self.levels[moved].tolist(), strict=True))
        flipped = np.flatnonzero(self.free != present.free).tolist()
        return Patch(flipped, bool(len(self.levels)), levels)

    def patched(self, patch: Patch) -> "NodeGrid":
        nodes = [*patch.flipped, *(node for node, _ in patch.levels)]
        if not all(map(self.holds, nodes)) or (patch.levels and not patch.stepped):
            raise msgspec.ValidationError("a search's ground does not fit this map")
        free, levels = self.free.copy(), _LEVEL
        free[patch.flipped] ^= True
        if patch.stepped:
            levels = self.levels.copy() if len(self.levels) else np.zeros(len(free))
            for node, level in patch.levels:
                levels[node] = level
        earlier = NodeGrid(self.span, self.width, free, levels)
        return self if earlier.equals(self) else earlier

    def holds(self, node: int) -> bool:
        """Whether a number is that of a node inside the border."""
        width = self.width
        return width <= node < len(self.free) - width and 0 < node % width < width - 1

    def _joined(self, offset: int) -> NDArray[np.bool_]:
        """Whether each node has a move to the one that is numbered so much higher."""
        joined = self.free[:-offset] & self.free[offset:]
        if len(self.levels):
            joined &= np.abs(self.levels[:-offset] - self.levels[offset:]) <= TALLEST_STEP
        return joined


def _over_blocks(values: NDArray[Any], span: int, combine: Callable[..., Any]) -> NDArray[Any]:
    """Combine each block into its top left corner, doubling the blocks' size at each pass."""
    covered = 1
    while covered < span:
        shift = min(covered, span - covered)
        values = combine(values[:-shift], values[shift:])
        values = combine(values[:, :-shift], values[:, shift:])
        covered += shift
    return values
