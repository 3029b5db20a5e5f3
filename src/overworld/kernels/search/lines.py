"""The straight parts of a route: getting on and off the nodes, and pulling it taut.

Positions and radii are in cells. A node is a block of `span` by `span` cells.
"""

import math

from overworld.kernels.arrays import Cells, FloatTable, Ints
from overworld.kernels.loader import kernel
from overworld.kernels.search.nodes import NO_NODE, Flags, Nodes, region_of
from overworld.kernels.spatial.cells import slope_is_walkable, sweep_is_clear

ANY_REGION = -1


@kernel(entry=True)
def nearest_node(
    cells: Cells,
    heights: FloatTable,
    outside: int,
    mask: int,
    radius: float,
    stepped: bool,
    free: Flags,
    width: int,
    span: int,
    runs: Ints,
    labels: Ints,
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
                if region != ANY_REGION and region_of(runs, labels, node) != region:
                    continue
                if not sweep_is_clear(cells, outside, mask, x, y, to_x, to_y, radius):
                    continue
                if not stepped or slope_is_walkable(cells, heights, x, y, to_x, to_y, radius):
                    best, best_gap = node, gap
        ring += 1
    return best


@kernel(entry=True)
def smooth_trail(
    cells: Cells,
    heights: FloatTable,
    outside: int,
    mask: int,
    radius: float,
    stepped: bool,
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
                and sweep_is_clear(cells, outside, mask, x, y, to_x, to_y, radius)
                and (not stepped or slope_is_walkable(cells, heights, x, y, to_x, to_y, radius))
            ):
                continue
        if points[index, 0] != x or points[index, 1] != y:
            points[kept, 0], points[kept, 1] = points[index, 0], points[index, 1]
            kept += 1
    return kept
