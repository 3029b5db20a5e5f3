"""Moves one body along the ground. It goes in steps shorter than its radius, so at no speed can
its middle get into a wall, and a step that cannot be freed of one is not taken."""

import math

from overworld.core.geometry.ground import FLOOR, HAZARD, STEP_HEIGHT, WATER
from overworld.kernels import layout as c
from overworld.kernels.arrays import Cells, Floats, FloatTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.spatial.boxes import box_overlap, box_span
from overworld.kernels.spatial.cells import SKIN, gap_squared, ground_under, height_at, kind_at
from overworld.kernels.spatial.contacts import mark_contacts
from overworld.kernels.spatial.queries import in_cells, stands_in_the_way

_STEP_SHARE = 0.9
_LONGEST_STEP = 0.5
_LONGEST_MOVE = 400.0
"""Several times what the top speed covers in a frame. It bounds the cost of any move."""
_NUDGES = 5
_FREE = 1e-10
CRUSHED = 1e-6
"""A body this deep in a box as its move begins is let out of it, whichever way it goes."""


@kernel
def deepest_cell(
    cells: Cells,
    heights: FloatTable,
    params: Floats,
    mask: int,
    x: float,
    y: float,
    radius: float,
    highest: float,
) -> tuple[float, float, float]:
    """How deep a disc is in cells of `mask` or above `highest`, and which way is out."""
    scale, outside, flat = params[c.CELLS_PER_TILE], int(params[c.OUTSIDE]), params[c.FLAT] != 0.0
    x, y = in_cells(params, x, y)
    reach = radius * scale
    nearest, near_column, near_line = reach * reach, 0, 0
    for line in range(math.floor(y - reach), math.floor(y + reach) + 1):
        for column in range(math.floor(x - reach), math.floor(x + reach) + 1):
            if kind_at(cells, outside, column, line) & mask or (
                (not flat or highest < 0.0) and height_at(cells, heights, column, line) > highest
            ):
                gap = gap_squared(x, y, column, line)
                if gap < nearest:
                    nearest, near_column, near_line = gap, column, line
    if nearest == reach * reach:
        return 0.0, 0.0, 0.0
    if nearest == 0.0:
        return radius, 0.0, 0.0
    gap = math.sqrt(nearest)
    out_x = x - min(max(x, float(near_column)), near_column + 1.0)
    out_y = y - min(max(y, float(near_line)), near_line + 1.0)
    return (reach - gap) / scale, out_x / gap, out_y / gap


@kernel(entry=True)
def ground_support(
    m: MapArrays, nearby: int, row: int, x: float, y: float, z: float
) -> tuple[float, int]:
    """The highest thing under a body that is no more than a step above it, and its box if any."""
    floats, ints = m.floats, m.ints
    radius = floats[c.RADIUS, row]
    cell_x, cell_y = in_cells(m.params, x, y)
    level = ground_under(m.cells, m.heights, cell_x, cell_y, radius * m.params[c.CELLS_PER_TILE])
    level += floats[c.GROUND_Z, row]
    support = c.NOBODY
    for slot in range(nearby):
        box = ints[c.NEARBY, slot]
        top = box_span(floats, box)[1]
        if box != row and ints[c.STATUS, box] & c.SOLID and level <= top <= z + STEP_HEIGHT + SKIN:
            is_better = top > level or support == c.NOBODY
            if is_better and box_overlap(floats, box, x, y, radius)[0] > CRUSHED:
                level, support = top, box
    return level, support


@kernel
def _leaves_a_deck_for_harm(m: MapArrays, row: int, x: float, y: float) -> bool:
    """On a bridge water and hazards do not stop a body, so it must mind the edge itself."""
    if m.params[c.DECKED] == 0.0:
        return False
    harmful = m.ints[c.STOPPED_BY, row] & (WATER | HAZARD)
    to_x, to_y = in_cells(m.params, x, y)
    from_x, from_y = in_cells(m.params, m.floats[c.X, row], m.floats[c.Y, row])
    was_in_it = kind_at(m.cells, FLOOR, math.floor(from_x), math.floor(from_y)) & harmful != 0
    is_safe = m.ints[c.SUPPORT, row] != c.NOBODY or not was_in_it
    return is_safe and kind_at(m.cells, FLOOR, math.floor(to_x), math.floor(to_y)) & harmful != 0


@kernel
def slide(
    m: MapArrays, nearby: int, row: int, dx: float, dy: float, mask: int, on_foot: bool
) -> None:
    """Move a body by as much of (dx, dy) as it can go, sliding along what it meets."""
    floats, ints = m.floats, m.ints
    x, y, radius = floats[c.X, row], floats[c.Y, row], floats[c.RADIUS, row]
    span = length(dx, dy)
    share = min(_LONGEST_MOVE / span, 1.0) if span > 0.0 else 1.0
    steps = math.floor(span * share / min(radius * _STEP_SHARE, _LONGEST_STEP)) + 1
    dx, dy = dx * share / steps, dy * share / steps
    careful = ints[c.TRAITS, row] & c.AVOIDS_LEDGES != 0 and not ints[c.STATUS, row] & c.JUMPS
    for _ in range(steps):
        z = floats[c.Z, row]
        highest = z - floats[c.GROUND_Z, row] + STEP_HEIGHT + SKIN
        to_x, to_y = x + dx, y + dy
        depth = 0.0
        for _nudge in range(_NUDGES):
            depth, out_x, out_y = deepest_cell(
                m.cells, m.heights, m.params, mask, to_x, to_y, radius, highest
            )
            for slot in range(nearby):
                box = ints[c.NEARBY, slot]
                if stands_in_the_way(floats, ints, box, row, z):
                    deep, way_x, way_y = box_overlap(floats, box, to_x, to_y, radius)
                    if deep > depth and box_overlap(floats, box, x, y, radius)[0] <= CRUSHED:
                        depth, out_x, out_y = deep, way_x, way_y
            if depth <= _FREE:
                break
            to_x, to_y = to_x + out_x * depth, to_y + out_y * depth
        if depth > _FREE:
            break
        support = c.NOBODY
        if on_foot and (nearby > 0 or m.params[c.FLAT] == 0.0):
            level, support = ground_support(m, nearby, row, to_x, to_y, z)
            if careful and support == c.NOBODY and _leaves_a_deck_for_harm(m, row, to_x, to_y):
                break
            if level >= z - STEP_HEIGHT - SKIN:
                floats[c.Z, row] = level
            elif careful:
                break
        mark_contacts(floats, ints, m.params, nearby, row, x, y, to_x, to_y)
        x, y = to_x, to_y
        if on_foot and support == c.NOBODY and steps > 1:
            cell_x, cell_y = in_cells(m.params, x, y)
            if kind_at(m.cells, FLOOR, math.floor(cell_x), math.floor(cell_y)) & HAZARD:
                break
    floats[c.X, row], floats[c.Y, row] = x, y
