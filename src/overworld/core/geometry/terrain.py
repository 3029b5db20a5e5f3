"""A map's ground: a grid of cells, with a kind, a height and a cost. In tiles, with y down."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overworld.core import limits
from overworld.core.faults import Invalid
from overworld.core.geometry.ground import ANY_KIND, BIT_OF, FLOOR, KIND_OF, GroundKind

TileRect = tuple[float, float, float, float]
Window = tuple[slice, slice]
"""Some rows and columns of cells."""
_SLACK = 1e-6


class Terrain:
    """A map's cells, indexed [row, column]."""

    def __init__(
        self,
        size: tuple[float, float],
        *,
        cells_per_tile: int = 1,
        origin: tuple[float, float] = (0.0, 0.0),
        bounded: bool = True,
    ) -> None:
        """Start with all floor. Outside the map is wall if it is `bounded`, and floor if not."""
        columns, rows = (math.floor(side * cells_per_tile + _SLACK) for side in size)
        if columns < 1 or rows < 1:
            raise Invalid("the map is empty", "Make it at least one tile wide and high.")
        if columns * rows > limits.MAP_CELLS:
            cause = f"the map has {columns} by {rows} cells, past the limit of {limits.MAP_CELLS:,}"
            raise Invalid(cause, "Split it into several maps, or use fewer cells_per_tile.")
        self.size = size
        self.cells_per_tile = cells_per_tile
        self.origin = origin
        self.bounded = bounded
        self.cells: NDArray[np.uint16] = np.full((rows, columns), FLOOR, np.uint16)
        self.heights: NDArray[np.float64] = np.zeros((rows, columns))
        self.costs: NDArray[np.float64] = np.ones((0, 0))
        """Empty until some cell is given one, as most maps have none. See `full_costs`."""

    @property
    def bottom(self) -> float:
        """The line from which y counts when it points up."""
        return self.origin[1] + self.size[1] if self.bounded else 0.0

    def copy(self, cells_per_tile: int | None = None) -> "Terrain":
        """The same ground, perhaps in cells that are finer by a whole factor."""
        fine = cells_per_tile or self.cells_per_tile
        factor = fine // self.cells_per_tile
        twin = Terrain(self.size, cells_per_tile=fine, origin=self.origin, bounded=self.bounded)
        layers: list[tuple[NDArray[Any], NDArray[Any]]]
        layers = [(self.cells, twin.cells), (self.heights, twin.heights)]
        if self.costs.size:
            layers.append((self.costs, twin.full_costs()))
        for old, new in layers:
            grown = old if factor == 1 else old.repeat(factor, axis=0).repeat(factor, axis=1)
            new[: grown.shape[0], : grown.shape[1]] = grown
        return twin

    def full_costs(self) -> NDArray[np.float64]:
        """`costs` with a value for every cell, to write to."""
        if not self.costs.size:
            self.costs = np.ones(self.cells.shape)
        return self.costs

    def window(self, rect: TileRect) -> Window:
        """The cells that a rectangle overlaps. One with no width still has a line of them."""
        x, y, width, height = rect
        rows, columns = self.cells.shape
        return (
            self._span(y - self.origin[1], height, rows),
            self._span(x - self.origin[0], width, columns),
        )

    def fill(
        self,
        rect: TileRect,
        kind: GroundKind | None,
        height: float | None = None,
        cost: float | None = None,
    ) -> None:
        window = self.window(rect)
        if kind is not None:
            self.cells[window] = BIT_OF[kind]
        if height is not None:
            self.heights[window] = height
        if cost is not None:
            self.full_costs()[window] = cost

    def at(self, x: float, y: float) -> tuple[GroundKind, float]:
        """The kind and the height of the ground at a point."""
        row = math.floor((y - self.origin[1]) * self.cells_per_tile)
        column = math.floor((x - self.origin[0]) * self.cells_per_tile)
        if 0 <= row < self.cells.shape[0] and 0 <= column < self.cells.shape[1]:
            return KIND_OF[int(self.cells[row, column]) & ANY_KIND], float(
                self.heights[row, column]
            )
        return "wall" if self.bounded else "floor", 0.0

    def _span(self, start: float, extent: float, count: int) -> slice:
        first = math.floor(start * self.cells_per_tile + _SLACK)
        last = max(math.ceil((start + extent) * self.cells_per_tile - _SLACK), first + 1)
        return slice(min(max(first, 0), count), min(max(last, 0), count))


def fitting_cells_per_tile(edges: Iterable[float], tiles: float, base: int = 1) -> int:
    """The coarsest multiple of `base` that puts every edge on the grid, or else the finest."""
    values = np.fromiter(edges, np.float64)
    best = base
    for count in range(base, limits.CELLS_PER_TILE + 1, base):
        if tiles * count * count > limits.MAP_CELLS:
            break
        best = count
        if np.all(np.abs(values * count - np.round(values * count)) < _SLACK):
            break
    return best
