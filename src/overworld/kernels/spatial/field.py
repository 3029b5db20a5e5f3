"""How far every cell near a point is from it, by a way round walls. For sound and for searches."""

import math
from typing import NamedTuple

from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, Int32s, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.spatial.boxes import box_overlap, gather_boxes
from overworld.kernels.spatial.cells import kind_at
from overworld.kernels.spatial.queries import in_cells

_DIAGONAL = math.sqrt(2.0)
_HALF_A_CELL = 0.5 - 1e-6


class Field(NamedTuple):
    """A window on the grid of cells. Its arrays have a place for each, line by line."""

    left: int
    top: int
    width: int
    height: int
    distances: Floats
    tolls: Floats
    """What it costs to come into a cell from one that has no toll."""
    queue: Int32s
    is_queued: Int32s


@kernel(inline=True)
def _center(m: MapArrays, column: int, line: int) -> tuple[float, float]:
    scale = m.params[c.CELLS_PER_TILE]
    return m.params[c.ORIGIN_X] + (column + 0.5) / scale, m.params[c.ORIGIN_Y] + (
        line + 0.5
    ) / scale


@kernel(inline=True)
def _is_open(m: MapArrays, field: Field, mask: int, column: int, line: int) -> bool:
    if not (0 <= column < field.width and 0 <= line < field.height):
        return False
    outside = int(m.params[c.OUTSIDE])
    return kind_at(m.surface, outside, field.left + column, field.top + line) & mask == 0


@kernel
def _mark_doors(m: MapArrays, field: Field) -> None:
    floats, ints, scale = m.floats, m.ints, m.params[c.CELLS_PER_TILE]
    left, top = _center(m, field.left, field.top)
    right, bottom = _center(m, field.left + field.width, field.top + field.height)
    # However thin a door is, it takes in the cells that it runs through.
    margin = _HALF_A_CELL / scale
    for slot in range(gather_boxes(floats, ints, m.boxes, left, top, right, bottom, False)):
        door = ints[c.NEARBY, slot]
        if not (ints[c.TRAITS, door] & c.MUFFLES and ints[c.STATUS, door] & c.SOLID):
            continue
        x, y = in_cells(m.params, floats[c.X, door], floats[c.Y, door])
        reach = math.ceil(floats[c.EXTENT, door] * scale) + 1
        column, line = math.floor(x) - field.left, math.floor(y) - field.top
        for down in range(max(line - reach, 0), min(line + reach + 1, field.height)):
            for across in range(max(column - reach, 0), min(column + reach + 1, field.width)):
                x, y = _center(m, field.left + across, field.top + down)
                if box_overlap(floats, door, x, y, margin)[0] > 0.0:
                    field.tolls[down * field.width + across] = floats[c.DAMPING, door]


@kernel(entry=True)
def flood(
    m: MapArrays, field: Field, x: float, y: float, limit: float, mask: int, has_tolls: bool
) -> None:
    """Fill in the distances up to a limit. Cells in `mask` are in the way, and doors take tolls."""
    size, step = field.width * field.height, 1.0 / m.params[c.CELLS_PER_TILE]
    for cell in range(size):
        field.distances[cell], field.tolls[cell], field.is_queued[cell] = c.FAR, 0.0, 0
    if has_tolls:
        _mark_doors(m, field)
    from_x, from_y = in_cells(m.params, x, y)
    column, line = math.floor(from_x) - field.left, math.floor(from_y) - field.top
    if not (0 <= column < field.width and 0 <= line < field.height):
        return
    start = line * field.width + column
    field.distances[start], field.queue[0] = 0.0, start
    head, waiting = 0, 1
    while waiting > 0:
        cell = int(field.queue[head])
        head, waiting, field.is_queued[cell] = (head + 1) % size, waiting - 1, 0
        column, line = cell % field.width, cell // field.width
        for down in range(line - 1, line + 2):
            for across in range(column - 1, column + 2):
                is_diagonal = across != column and down != line
                if not _is_open(m, field, mask, across, down) or (
                    is_diagonal
                    and not (
                        _is_open(m, field, mask, across, line)
                        and _is_open(m, field, mask, column, down)
                    )
                ):
                    continue
                beside = down * field.width + across
                distance = field.distances[cell] + (step * _DIAGONAL if is_diagonal else step)
                distance += field.tolls[beside] if field.tolls[cell] == 0.0 else 0.0
                if distance < field.distances[beside] and distance <= limit:
                    field.distances[beside] = distance
                    if not field.is_queued[beside]:
                        field.queue[(head + waiting) % size], field.is_queued[beside] = beside, 1
                        waiting += 1


@kernel(entry=True)
def distance_at(m: MapArrays, field: Field, x: float, y: float) -> float:
    """FAR beyond the limit."""
    at_x, at_y = in_cells(m.params, x, y)
    column, line = math.floor(at_x) - field.left, math.floor(at_y) - field.top
    if not (0 <= column < field.width and 0 <= line < field.height):
        return c.FAR
    return float(field.distances[line * field.width + column])


@kernel(entry=True)
def distance_grid(m: MapArrays, field: Field, xs: Floats, ys: Floats, out: Floats) -> None:
    """For each of some points."""
    for point in range(len(out)):
        out[point] = distance_at(m, field, xs[point], ys[point])
