"""What a straight line weighs in a route. Positions and lengths are in cells.

A line is weighed by the ground under the body's middle. Beyond the grid, ground costs 1.
"""

import math
from typing import NamedTuple

from overworld.kernels.arrays import FloatTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.spatial.cells import SKIN

ROUNDING = 1e-9
"""Costs that differ by less than this share are equal."""
_MOST_CELLS_SCANNED = 1024


class Costs(NamedTuple):
    table: FloatTable
    """By cell. It is empty where all ground costs 1."""
    least: float


@kernel(inline=True)
def _crossing(start: float, span: float, index: int) -> tuple[float, float, float]:
    """The shares of a line at which it enters and leaves a row or a column, and how much that
    counts: along the edge between two, each counts by half."""
    if abs(span) < SKIN:
        is_inside = index + 2 * SKIN < start < index + 1 - 2 * SKIN
        return 0.0, 1.0, 1.0 if is_inside else 0.5
    first, second = (index - start) / span, (index + 1 - start) / span
    return max(min(first, second), 0.0), min(max(first, second), 1.0), 1.0


@kernel(inline=True)
def _cells_between(one: float, other: float, count: int) -> tuple[int, int]:
    first, last = math.floor(min(one, other) - 2 * SKIN), math.floor(max(one, other) + 2 * SKIN)
    return max(first, 0), min(last + 1, count)


@kernel(entry=True)
def line_cost(table: FloatTable, x0: float, y0: float, x1: float, y1: float) -> float:
    dx, dy, mean = x1 - x0, y1 - y0, 1.0
    first_row, end_row = _cells_between(y0, y1, table.shape[0])
    for row in range(first_row, end_row):
        enter, leave, row_share = _crossing(y0, dy, row)
        first, end = _cells_between(x0 + dx * enter, x0 + dx * leave, table.shape[1])
        for column in range(first, end):
            if table[row, column] != 1.0:
                left, right, share = _crossing(x0, dx, column)
                inside = max(min(leave, right) - max(enter, left), 0.0)
                mean += (table[row, column] - 1.0) * inside * share * row_share
    return mean * length(dx, dy)


@kernel(entry=True)
def is_cheapest(costs: Costs, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether a look round shows that no detour costs less than a line. If not, search."""
    table = costs.table
    if table.shape[0] == 0:
        return True
    span, cost = length(x1 - x0, y1 - y0), line_cost(table, x0, y0, x1, y1) * (1.0 - ROUNDING)
    if cost <= costs.least * span:
        return True
    # A cheaper way is no longer than this, so it stays in an ellipse round the line.
    longest = cost / costs.least
    aside = math.sqrt(max(longest * longest - span * span, 0.0)) / 2
    left, right = _cells_between(min(x0, x1) - aside, max(x0, x1) + aside, table.shape[1])
    top, bottom = _cells_between(min(y0, y1) - aside, max(y0, y1) + aside, table.shape[0])
    if right > left and (right - left) * (bottom - top) > _MOST_CELLS_SCANNED:
        return False
    for row in range(top, bottom):
        for column in range(left, right):
            if table[row, column] * span < cost:
                return False
    return True
