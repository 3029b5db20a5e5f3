"""Where a body of one size can stand: a snapshot of the terrain, in the forms searches read."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from overworld.core import limits
from overworld.kernels.search.lines import Layer
from overworld.kernels.search.nodes import TALLEST_STEP, Graph, label_runs, region_of
from overworld.world.navigation.graph import graph_of

_NONE = np.zeros(0)

_Changes = list[tuple[int, float]]


class Patch(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What turns the present grid into an earlier one."""

    flipped: list[int]
    stepped: bool
    levels: _Changes
    weighted: bool = False
    weights: _Changes = []


class NodeGrid:
    """Never changed once made, so a search can outlast an edit to the terrain."""

    def __init__(
        self,
        span: int,
        width: int,
        free: NDArray[np.bool_],
        levels: NDArray[np.float64],
        weights: NDArray[np.float64],
    ) -> None:
        self.span, self.width, self.free = span, width, free
        self.levels, self.weights = levels, weights
        self.free_view: Any = free.data

    @classmethod
    def of(cls, layer: Layer, costs: NDArray[np.float64], span: int, mask: int) -> "NodeGrid":
        """A node for each block of `span` by `span` cells, free if nothing in it is in `mask`."""
        cells = np.asarray(layer.cells)
        rows, columns = cells.shape
        free = np.zeros((rows + 2, columns + 2), np.bool_)
        levels = np.zeros(free.shape) if layer.stepped else _NONE
        weights = np.ones(free.shape) if len(costs) else _NONE
        if span <= min(rows, columns):
            inner = slice(1, rows - span + 2), slice(1, columns - span + 2)
            free[inner] = _over_blocks(cells & mask == 0, span, np.logical_and)
            if layer.stepped:
                levels[inner] = _over_blocks(np.asarray(layer.heights), span, np.maximum)
            if len(costs):
                middle = span // 2
                padded = np.pad(costs, 1, constant_values=1.0)[middle:, middle:]
                weights[: len(padded), : padded.shape[1]] = padded
        return cls(span, columns + 2, free.ravel(), levels.ravel(), weights.ravel())

    def equals(self, other: "NodeGrid") -> bool:
        return (
            np.array_equal(self.free, other.free)
            and np.array_equal(self.levels, other.levels)
            and np.array_equal(self.weights, other.weights)
        )

    def center(self, node: int) -> tuple[float, float]:
        """In cells."""
        shift = self.span / 2 - 1.0
        return node % self.width + shift, node // self.width + shift

    def region(self, node: int) -> int:
        """A number that two free nodes share exactly if there is a route between them."""
        return region_of(*self.regions, node)

    @cached_property
    def regions(self) -> tuple[Any, Any]:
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
        return runs.data, labels.data

    @cached_property
    def graph(self) -> Graph:
        return graph_of(self.free, self.levels, self.weights, self.width, self.span)

    def patch_from(self, present: "NodeGrid") -> Patch:
        stepped, weighted = bool(len(self.levels)), bool(len(self.weights))
        if present is self:
            return Patch([], stepped, [], weighted)
        flipped = np.flatnonzero(self.free != present.free).tolist()
        levels = _changes(self.levels, present.levels, 0.0)
        return Patch(
            flipped, stepped, levels, weighted, _changes(self.weights, present.weights, 1.0)
        )

    def patched(self, patch: Patch) -> "NodeGrid":
        size = len(self.free)
        if not (
            all(map(self.holds, [*patch.flipped, *(node for node, _ in patch.levels)]))
            and all(0 <= node < size for node, _ in patch.weights)
            and all(limits.LEAST_COST <= cost <= limits.GREATEST_COST for _, cost in patch.weights)
            and (patch.stepped or not patch.levels)
            and (patch.weighted or not patch.weights)
        ):
            raise msgspec.ValidationError("a search's ground does not fit this map")
        free = self.free.copy()
        free[patch.flipped] ^= True
        levels = _changed(self.levels, size, 0.0, patch.levels) if patch.stepped else _NONE
        weights = _changed(self.weights, size, 1.0, patch.weights) if patch.weighted else _NONE
        earlier = NodeGrid(self.span, self.width, free, levels, weights)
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


def _changes(values: NDArray[np.float64], present: NDArray[np.float64], blank: float) -> _Changes:
    nodes = np.flatnonzero(values != (present if len(present) and len(values) else blank))
    return list(zip(nodes.tolist(), values[nodes].tolist(), strict=True))


def _changed(
    present: NDArray[np.float64], size: int, blank: float, changes: _Changes
) -> NDArray[np.float64]:
    values = present.copy() if len(present) else np.full(size, blank)
    for node, value in changes:
        values[node] = value
    return values


def _over_blocks(values: NDArray[Any], span: int, combine: Callable[..., Any]) -> NDArray[Any]:
    """Combine each block into its top left corner, doubling the blocks' size at each pass."""
    covered = 1
    while covered < span:
        shift = min(covered, span - covered)
        values = combine(values[:-shift], values[shift:])
        values = combine(values[:, :-shift], values[:, shift:])
        covered += shift
    return values
