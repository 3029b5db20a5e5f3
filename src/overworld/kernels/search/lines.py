"""The straight parts of a route: getting on and off the nodes, and pulling it taut.

Positions and radii are in cells. A node is a block of `span` by `span` cells.
"""

import math
from typing import NamedTuple

from overworld.kernels.arrays import Cells, Flags, FloatTable
from overworld.kernels.loader import kernel
from overworld.kernels.search.nodes import NO_NODE, Nodes
from overworld.kernels.search.regions import Regions, region_of
from overworld.kernels.spatial.cells import slope_is_walkable, sweep_is_clear
from overworld.kernels.spatial.costs import ROUNDING, line_cost

ANY_REGION = -1


class Layer(NamedTuple):
    """The ground that a route runs on."""

    cells: Cells
    heights: FloatTable
    outside: int
    stepped: bool
    """Whether heights can stop anyone."""


@kernel(entry=True)
def line_is_clear(
    layer: Layer, mask: int, radius: float, x0: float, y0: float, x1: float, y1: float
) -> bool:
    return sweep_is_clear(layer.cells, layer.outside, mask, x0, y0, x1, y1, radius) and (
        not layer.stepped or slope_is_walkable(layer.cells, layer.heights, x0, y0, x1, y1, radius)
    )


@kernel(entry=True)
def nearest_node(
    layer: Layer,
    mask: int,
    radius: float,
    free: Flags,
    width: int,
    span: int,
    regions: Regions,
    region: int,
    x: float,
    y: float,
    reach: float,
) -> int:
    """The closest free node of a region that a disc can slide to, within reach."""
    shift = span / 2 - 1.0
    own_column, own_row = math.floor(x - shift + 0.5), math.floor(y - shift + 0.5)
    best, best_gap, ring = NO_NODE, reach * reach, 0
    while ring == 0 or (ring - 0.5) * (ring - 0.5) < best_gap:
        for row in range(max(own_row - ring, 0), min(own_row + ring + 1, len(free) // width)):
            stride = 1 if abs(row - own_row) == ring else 2 * ring
            for column in range(own_column - ring, own_column + ring + 1, stride):
                node, to_x, to_y = row * width + column, column + shift, row + shift
                gap = (to_x - x) * (to_x - x) + (to_y - y) * (to_y - y)
                if gap >= best_gap or not (0 <= column < width and free[node]):
                    continue
                if region != ANY_REGION and region_of(regions, node) != region:
                    continue
                if line_is_clear(layer, mask, radius, x, y, to_x, to_y):
                    best, best_gap = node, gap
        ring += 1
    return best


@kernel
def _is_no_dearer(costs: FloatTable, points: FloatTable, start: int, first: int, last: int) -> bool:
    """Whether going straight from one point to the last costs no more than by way of others."""
    if len(costs) == 0:
        return True
    x, y, total = points[start, 0], points[start, 1], 0.0
    straight = line_cost(costs, x, y, points[last, 0], points[last, 1])
    for index in range(first, last + 1):
        total += line_cost(costs, x, y, points[index, 0], points[index, 1])
        x, y = points[index, 0], points[index, 1]
    return bool(straight <= total * (1.0 + ROUNDING))


@kernel(entry=True)
def smooth_trail(
    layer: Layer,
    mask: int,
    radius: float,
    costs: FloatTable,
    smooth: bool,
    width: int,
    span: int,
    trail: Nodes,
    points: FloatTable,
) -> int:
    """Fill in the trail between the first and last of `points`, and return how many are kept."""
    shift = span / 2 - 1.0
    for index in range(len(trail)):
        points[index + 1, 0] = int(trail[index]) % width + shift
        points[index + 1, 1] = int(trail[index]) // width + shift
    kept = 1
    for index in range(1, len(points)):
        x, y = float(points[kept - 1, 0]), float(points[kept - 1, 1])
        if index + 1 < len(points):
            to_x, to_y = float(points[index + 1, 0]), float(points[index + 1, 1])
            if (
                smooth
                and line_is_clear(layer, mask, radius, x, y, to_x, to_y)
                and _is_no_dearer(costs, points, kept - 1, index, index + 1)
            ):
                continue
        if points[index, 0] != x or points[index, 1] != y:
            points[kept, 0], points[kept, 1] = points[index, 0], points[index, 1]
            kept += 1
    # Cutting one corner at a time can miss a straight way across dear ground.
    if smooth and kept > 2 and len(costs) > 0 and _is_no_dearer(costs, points, 0, 1, kept - 1):
        x, y = float(points[kept - 1, 0]), float(points[kept - 1, 1])
        if line_is_clear(layer, mask, radius, float(points[0, 0]), float(points[0, 1]), x, y):
            points[1, 0], points[1, 1], kept = x, y, 2
    return kept
