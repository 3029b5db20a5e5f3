"""The one rule of what ground can be passed, shared by motion, sight and routes.

Here x, y and radii are in cells, and heights in tiles. `mask` has the bit of each kind that
stops the body, and `outside` is the kind of everything beyond the grid.
"""

import math

from overworld.core.geometry.ground import PIT, STEP_HEIGHT
from overworld.kernels.arrays import Cells, FloatTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural

BOTTOMLESS = -1e9
SKIN = 1e-9
"""Overlap below this is touching. It keeps rounding from wedging a body that exactly fits."""


@kernel(inline=True)
def kind_at(cells: Cells, outside: int, column: int, row: int) -> int:
    if 0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]:
        return int(cells[row, column])
    return outside


@kernel(inline=True)
def height_at(cells: Cells, heights: FloatTable, column: int, row: int) -> float:
    if 0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]:
        return BOTTOMLESS if cells[row, column] & PIT else float(heights[row, column])
    return 0.0


@kernel(inline=True)
def gap_squared(x: float, y: float, column: int, row: int) -> float:
    """From a point to the nearest part of a cell."""
    dx = x - min(max(x, float(column)), column + 1.0)
    dy = y - min(max(y, float(row)), row + 1.0)
    return dx * dx + dy * dy


@kernel(entry=True)
def segment_gap_squared(
    x0: float, y0: float, x1: float, y1: float, half_x: float, half_y: float
) -> float:
    """From a segment to a rectangle that is centered on the origin."""
    dx, dy = x1 - x0, y1 - y0
    if (
        min(x0, x1) <= half_x
        and max(x0, x1) >= -half_x
        and min(y0, y1) <= half_y
        and max(y0, y1) >= -half_y
        and abs(x0 * dy - y0 * dx) <= half_x * abs(dy) + half_y * abs(dx)
    ):
        return 0.0
    gap_x, gap_y = max(abs(x0) - half_x, 0.0), max(abs(y0) - half_y, 0.0)
    best = gap_x * gap_x + gap_y * gap_y
    span = dx * dx + dy * dy
    if span > 0.0:
        gap_x, gap_y = max(abs(x1) - half_x, 0.0), max(abs(y1) - half_y, 0.0)
        best = min(best, gap_x * gap_x + gap_y * gap_y)
        for corner in range(4):
            to_x = (half_x if corner & 1 else -half_x) - x0
            to_y = (half_y if corner & 2 else -half_y) - y0
            along = min(max((to_x * dx + to_y * dy) / span, 0.0), 1.0)
            gap_x, gap_y = to_x - along * dx, to_y - along * dy
            best = min(best, gap_x * gap_x + gap_y * gap_y)
    return best


@kernel
def ground_under(cells: Cells, heights: FloatTable, x: float, y: float, radius: float) -> float:
    """The highest ground that a disc overlaps."""
    reach = radius - SKIN
    best = BOTTOMLESS
    for row in range(math.floor(y - reach), math.floor(y + reach) + 1):
        for column in range(math.floor(x - reach), math.floor(x + reach) + 1):
            if gap_squared(x, y, column, row) < reach * reach:
                best = max(best, height_at(cells, heights, column, row))
    return best


@kernel(entry=True)
def sweep_is_clear(
    cells: Cells, outside: int, mask: int, x0: float, y0: float, x1: float, y1: float, radius: float
) -> bool:
    """Whether a disc can slide along a segment without overlapping a cell that stops it."""
    reach = radius - SKIN
    dx, dy = x1 - x0, y1 - y0
    # One cell beyond the grid tells all there is to know of the outside.
    first_row = min(max(math.floor(min(y0, y1) - reach), -1), cells.shape[0])
    last_row = max(min(math.floor(max(y0, y1) + reach), cells.shape[0]), -1)
    if mask & outside and (first_row < 0 or last_row >= cells.shape[0]):
        return False
    if mask & outside and (min(x0, x1) < reach or max(x0, x1) + reach > cells.shape[1]):
        return False
    for row in range(max(first_row, 0), min(last_row + 1, cells.shape[0])):
        left, right = x0, x1
        if abs(dy) > SKIN:
            left = x0 + dx * min(max((row - reach - y0) / dy, 0.0), 1.0)
            right = x0 + dx * min(max((row + 1.0 + reach - y0) / dy, 0.0), 1.0)
        first = max(math.floor(min(left, right) - reach), 0)
        last = min(math.floor(max(left, right) + reach), cells.shape[1] - 1)
        for column in range(first, last + 1):
            if cells[natural(row), natural(column)] & mask:
                x, y = column + 0.5, row + 0.5
                if segment_gap_squared(x0 - x, y0 - y, x1 - x, y1 - y, 0.5, 0.5) < reach * reach:
                    return False
    return True


@kernel(entry=True)
def slope_is_walkable(
    cells: Cells, heights: FloatTable, x0: float, y0: float, x1: float, y1: float, radius: float
) -> bool:
    """Whether a disc meets no rise or drop of more than a step along a segment."""
    dx, dy = x1 - x0, y1 - y0
    span = min(math.sqrt(dx * dx + dy * dy), float(cells.shape[0] + cells.shape[1]))
    samples = math.floor(span / min(radius, 0.25)) + 1
    level = ground_under(cells, heights, x0, y0, radius)
    for sample in range(1, samples + 1):
        along = sample / samples
        x, y = x0 + dx * along, y0 + dy * along
        ahead = ground_under(cells, heights, x, y, radius)
        if abs(ahead - level) > STEP_HEIGHT + SKIN:
            return False
        # A disc that only just rests on a ledge could lose it between two samples.
        lowest = ahead - STEP_HEIGHT - SKIN
        overhangs = height_at(cells, heights, math.floor(x), math.floor(y)) < lowest
        if overhangs and radius < along * span < span - radius:  # noqa: SIM102
            if ground_under(cells, heights, x, y, radius - span / samples / 2) < lowest:
                return False
        level = ahead
    return True
