"""Outlines as cells. A cell belongs to the shape that covers its middle, and no part is lost."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core import limits
from overworld.core.shapes import Invalid
from overworld.formats.tilemap.geometry import Outline

Mask = NDArray[np.bool_]
Reals = NDArray[np.float64]
Indices = NDArray[np.int64]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, the last two just outside."""

_SLACK = 1e-6
_WORK_PER_CROSSING = 256
"""An edge that crosses a row costs about as much as painting so many cells."""


class Stamp(NamedTuple):
    """Some cells, and the column and row of their top left corner."""

    mask: Mask
    left: int
    top: int

    def within(self, shape: tuple[int, ...]) -> tuple[tuple[slice, slice], Mask]:
        """The window of the grid that the stamp overlaps, and the matching part of the mask."""
        height, width = self.mask.shape
        top, bottom = (min(max(row, 0), shape[0]) for row in (self.top, self.top + height))
        left, right = (min(max(column, 0), shape[1]) for column in (self.left, self.left + width))
        part = self.mask[max(top - self.top, 0) :, max(left - self.left, 0) :]
        return (slice(top, bottom), slice(left, right)), part[: bottom - top, : right - left]


class Rasterizer:
    """Draws the shapes of one map, which share one limit on the work that they take."""

    def __init__(self, cells_per_tile: int) -> None:
        self._cells_per_tile = cells_per_tile
        self._work_left = limits.DRAWN_CELLS

    def spend(self, cells: int) -> None:
        self._work_left -= cells
        if self._work_left < 0:
            cause = f"drawing the walls takes more than the limit of {limits.DRAWN_CELLS:,} cells"
            raise Invalid(cause, "Use fewer or smaller shapes, or fewer cells_per_tile.")

    def stamp(self, outline: Outline, clip: Box) -> Stamp:
        """The cells of an outline that lie within `clip`, counted from the map's tile (0, 0)."""
        points = np.array(outline.points, np.float64) * self._cells_per_tile
        low, high = points.min(axis=0) + _SLACK, points.max(axis=0) + _SLACK
        left, top = max(math.floor(low[0]), clip[0]), max(math.floor(low[1]), clip[1])
        right, bottom = min(math.floor(high[0]) + 1, clip[2]), min(math.floor(high[1]) + 1, clip[3])
        if right <= left or bottom <= top:
            return Stamp(np.zeros((0, 0), np.bool_), 0, 0)
        self.spend((right - left) * (bottom - top))
        mask = np.zeros((bottom - top, right - left), np.bool_)
        points -= (left, top)
        edges = edges_of(points, outline.closed)
        # Scan by rows and by columns: a thin part can slip between the lines of one, but not both.
        self._scan(mask, edges, outline.closed)
        self._scan(mask.T, edges[:, :, ::-1], outline.closed)
        if not outline.closed:
            _dot(mask, points)
        elif not mask.any():
            _dot(mask, (points.min(axis=0, keepdims=True) + points.max(axis=0)) / 2)
        return Stamp(mask, left, top)

    def _scan(self, mask: Mask, edges: Reals, closed: bool) -> None:
        height, width = mask.shape
        ends = _cell_after(edges[:, :, 1], height)
        first, counts = ends.min(axis=1), np.abs(ends[:, 1] - ends[:, 0])
        self.spend(int(counts.sum()) * _WORK_PER_CROSSING)
        edge = np.repeat(np.arange(len(edges)), counts)
        rows = first[edge] + np.arange(edge.size) - (np.cumsum(counts) - counts)[edge]
        (x0, y0), (x1, y1) = edges[edge].transpose(1, 2, 0)
        xs = x0 + (x1 - x0) * np.clip((rows + 0.5 - y0) / (y1 - y0), 0.0, 1.0)
        if closed:
            order = np.lexsort((xs, rows))
            rows, spans = rows[order][::2], xs[order].reshape(-1, 2)
            columns = _cell_after(spans, width)
            for row, (start, stop) in zip(rows.tolist(), columns.tolist(), strict=True):
                mask[row, start:stop] = True
            thin = np.ceil(spans[:, 0] - 0.5) == np.ceil(spans[:, 1] - 0.5)
            rows, xs = rows[thin], spans[thin].mean(axis=1)
        _dot(mask, np.column_stack((xs, rows)))


def edges_of(points: Reals, closed: bool) -> Reals:
    """Indexed [edge, end, axis]."""
    edges = np.stack((points, np.concatenate((points[1:], points[:1]))), axis=1)
    return edges if closed else edges[:-1]


def _cell_after(values: Reals, count: int) -> Indices:
    """The first cell whose middle is at or past each value."""
    return np.clip(np.ceil(values - 0.5), 0, count).astype(np.int64)


def _dot(mask: Mask, points: Reals) -> None:
    cells = np.floor(points + _SLACK)
    inside = ((cells >= 0) & (cells < mask.shape[::-1])).all(axis=1)
    columns, rows = cells[inside].astype(np.int64).T
    mask[rows, columns] = True
