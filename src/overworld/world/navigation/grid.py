"""Where a body of one size can stand: a snapshot of the terrain, in the forms searches read."""

from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from overworld.core import limits
from overworld.core.geometry.terrain import Window
from overworld.kernels.search.lines import Layer
from overworld.kernels.search.nodes import Graph
from overworld.kernels.search.regions import Regions, region_of
from overworld.world.navigation import graph, regions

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
    """Never changed while a search runs on it, so that one can outlast an edit to the terrain."""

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
        self._regions: Regions | None = None
        self._graph: Graph | None = None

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
        return region_of(self.regions, node)

    @property
    def regions(self) -> Regions:
        if self._regions is None:
            self._regions = regions.regions_of(self.free_view, self.levels.data, self.width)
        return self._regions

    @property
    def graph(self) -> Graph:
        if self._graph is None:
            self._graph = graph.graph_of(
                self.free, self.levels, self.weights, self.width, self.span
            )
        return self._graph

    def changes_in(self, layer: Layer, mask: int, window: Window) -> list[int] | None:
        """The nodes to flip after a change to some cells. None if their levels have changed."""
        span, cells = self.span, np.asarray(layer.cells)
        near = tuple(slice(max(it.start - span + 1, 0), it.stop + span - 1) for it in window)
        if min(cells[near].shape) < span:
            return []
        free = _over_blocks(cells[near] & mask == 0, span, np.logical_and)
        top, left = near[0].start + 1, near[1].start + 1
        nodes = slice(top, top + free.shape[0]), slice(left, left + free.shape[1])
        if layer.stepped:
            levels = _over_blocks(np.asarray(layer.heights)[near], span, np.maximum)
            if (levels != self.levels.reshape(-1, self.width)[nodes]).any():
                return None
        ys, xs = (free != self.free.reshape(-1, self.width)[nodes]).nonzero()
        return [
            (top + y) * self.width + left + x for y, x in zip(ys.tolist(), xs.tolist(), strict=True)
        ]

    def copy(self) -> "NodeGrid":
        twin = NodeGrid(self.span, self.width, self.free.copy(), self.levels, self.weights)
        twin._regions = self._regions and regions.copy_of(self._regions)
        twin._graph = self._graph and graph.copy_of(self._graph, twin.free_view)
        return twin

    def flip(self, nodes: list[int]) -> None:
        """Free the closed ones, and close the free. No search may be under way on this grid."""
        self.free[nodes] ^= True
        if self._regions is not None:
            self._regions = regions.mended(self._regions, self.free_view, self.levels.data, nodes)
        self._graph = self._graph and graph.mended(self._graph, nodes)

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
