"""The neighbor grid: characters sorted by cell, in a square grid that wraps around.

It is built anew from positions, and holds no state of its own.
"""

from typing import NamedTuple

from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, Int32s, Ints, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import POSITIVE_SHIFT, natural
from overworld.kernels.spatial.boxes import box_overlap

_CELLS_PER_TILE = 1 / 6


class NeighborGrid(NamedTuple):
    side: int
    """In cells, and a power of two."""
    starts: Int32s
    """Where each cell's entries begin, and then those of the rows that are no characters."""
    rows: Int32s
    xs: Floats
    ys: Floats
    found: Int32s
    """What `gather` found."""


@kernel(inline=True)
def _cell_of(place: float) -> int:
    return int(place * _CELLS_PER_TILE + POSITIVE_SHIFT)


@kernel(entry=True)
def build(m: MapArrays, grid: NeighborGrid, rows: Ints, count: int) -> None:
    """A counting sort of the existing characters among some rows."""
    floats, ints, starts, cell_at = m.floats, m.ints, grid.starts, grid.found
    wrap, cells = grid.side - 1, natural(grid.side * grid.side)
    for cell in range(cells + 1):
        starts[cell] = 0
    for slot in range(count):
        row = natural(rows[slot])
        cell = (_cell_of(floats[c.Y, row]) & wrap) * grid.side + (_cell_of(floats[c.X, row]) & wrap)
        is_filed = ints[c.STATUS, row] & c.EXISTS > ints[c.TRAITS, row] & c.IS_OBJECT
        # The rest go after the last cell.
        cell = natural(cell if is_filed else cells)
        cell_at[slot] = cell
        starts[cell] += 1
    starts[cells + 1], total = count, 0
    for cell in range(cells + 1):
        total += starts[cell]
        starts[cell] = total
    for done in range(count):
        slot = natural(count - 1 - done)
        cell, row = natural(cell_at[slot]), natural(rows[slot])
        entry = natural(starts[cell] - 1)
        starts[cell], grid.rows[entry] = entry, row
        grid.xs[entry], grid.ys[entry] = floats[c.X, row], floats[c.Y, row]


@kernel(inline=True)
def _scan(
    grid: NeighborGrid, first: int, last: int, x: float, y: float, reach: float, count: int
) -> int:
    for entry in range(natural(grid.starts[natural(first)]), grid.starts[natural(last + 1)]):
        dx, dy = grid.xs[entry] - x, grid.ys[entry] - y
        # Each is written, and kept only if it is near, so that there is no branch to mispredict.
        grid.found[natural(count)] = grid.rows[entry]
        count += dx * dx + dy * dy <= reach * reach
    return count


@kernel
def gather(grid: NeighborGrid, x: float, y: float, reach: float) -> int:
    """List in `found` the characters whose centers are within reach. Returns how many."""
    wrap, count, span = grid.side - 1, 0, min(reach, grid.side / _CELLS_PER_TILE)
    left, top = _cell_of(x - span), _cell_of(y - span)
    right = (left & wrap) + min(_cell_of(x + span) - left, wrap)
    for line in range(top, min(_cell_of(y + span), top + wrap) + 1):
        start = (line & wrap) * grid.side
        count = _scan(grid, start + (left & wrap), start + min(right, wrap), x, y, reach, count)
        if right > wrap:
            count = _scan(grid, start, start + (right & wrap), x, y, reach, count)
    return count


@kernel(entry=True)
def bodies_near(m: MapArrays, grid: NeighborGrid, x: float, y: float, within: float) -> int:
    """List in `found` the characters and objects of which any part is within a distance."""
    floats, ints, count, cells = m.floats, m.ints, 0, grid.side * grid.side
    for entry in range(gather(grid, x, y, within + m.params[c.WIDEST_RADIUS])):
        row = grid.found[entry]
        dx, dy, reach = floats[c.X, row] - x, floats[c.Y, row] - y, floats[c.RADIUS, row] + within
        if dx * dx + dy * dy <= reach * reach:
            grid.found[count], count = row, count + 1
    for entry in range(grid.starts[cells], grid.starts[cells + 1]):
        row = grid.rows[entry]
        reach = max(floats[c.RADIUS, row], floats[c.EXTENT, row]) + within
        is_close = abs(grid.xs[entry] - x) <= reach and abs(grid.ys[entry] - y) <= reach
        if (
            is_close
            and ints[c.STATUS, row] & c.EXISTS
            and box_overlap(floats, row, x, y, within)[0] >= 0.0
        ):
            grid.found[count], count = row, count + 1
    return count
