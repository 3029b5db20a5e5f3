"""Tiles as numbers, and the index of who is on each.

The index follows from the table alone, and is filled anew before each use. A plan is a run of steps
packed into one number, two bits to a step, the next one lowest.
"""

import math
from typing import NamedTuple

from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, FloatTable, Ints, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length

NO_TILE = 0
WAYS = 4
"""Right, down, left and up."""
NO_WAY = -1
LONGEST_PLAN = 24
CLEARANCE = 0.35
"""A free body takes up the tiles whose centers are within this of its edge."""
_WIDEST_CLAIM = 4.0
_AXIS_BITS = 26
_LINE = 1 << _AXIS_BITS
_FARTHEST = float(_LINE // 2 - 1024)
_SCATTER = 40503

_STAMP, _TILE, _HOLDER, _GUEST = range(4)
ENTRY_FIELDS = 4
FILING, FILED, SEARCH, QUEUED, SPENT = range(5)
COUNTERS = 5


class Grid(NamedTuple):
    """The grid kernels' scratch memory, and the ground's costs."""

    entries: IntTable
    """A hash table of tiles, whose length is a power of two."""
    counters: Ints
    nodes: IntTable
    distances: Floats
    queue: Ints
    ranks: Floats
    """These four belong to the search."""
    costs: FloatTable
    """Of each cell, or empty if all cost 1."""
    least_cost: float


@kernel(inline=True)
def tile_at(x: float, y: float) -> int:
    column = math.floor(min(max(x, -_FARTHEST), _FARTHEST))
    line = math.floor(min(max(y, -_FARTHEST), _FARTHEST))
    return (line + _LINE // 2) * _LINE + column + _LINE // 2


@kernel(entry=True, inline=True)
def center_of(tile: int) -> tuple[float, float]:
    return (tile & _LINE - 1) - _LINE // 2 + 0.5, (tile >> _AXIS_BITS) - _LINE // 2 + 0.5


@kernel(inline=True)
def offset(tile: int, other: int) -> tuple[int, int]:
    """From one tile to another, in columns and lines."""
    return (other & _LINE - 1) - (tile & _LINE - 1), (other >> _AXIS_BITS) - (tile >> _AXIS_BITS)


@kernel(inline=True)
def shifted(tile: int, columns: int, lines: int) -> int:
    return tile + lines * _LINE + columns


@kernel(inline=True)
def steps_between(tile: int, other: int) -> int:
    columns, lines = offset(tile, other)
    return abs(columns) + abs(lines)


@kernel(inline=True)
def heading(way: int) -> tuple[int, int]:
    return (1 - way) * (1 - (way & 1)), (2 - way) * (way & 1)


@kernel(entry=True, inline=True)
def beside(tile: int, way: int) -> int:
    columns, lines = heading(way)
    return shifted(tile, columns, lines)


@kernel
def ways_toward(dx: float, dy: float) -> tuple[int, int]:
    """The way nearest to a vector, and the other that leads along it. Either may be NO_WAY."""
    across = NO_WAY if dx == 0.0 else (0 if dx > 0.0 else 2)
    down = NO_WAY if dy == 0.0 else (1 if dy > 0.0 else 3)
    if abs(dx) >= abs(dy):
        return across, down
    return down, across


@kernel(inline=True)
def next_tile(ints: IntTable, row: int) -> int:
    """The first of its plan."""
    if ints[c.STEPS, row] == 0:
        return NO_TILE
    return beside(ints[c.TILE, row], ints[c.PLAN, row] & 3)


@kernel
def closest_pass(ints: IntTable, row: int, tile: int) -> int:
    """How few steps from a tile its plan takes it, not counting where it is."""
    at, plan, least = ints[c.TILE, row], ints[c.PLAN, row], _LINE
    for _ in range(ints[c.STEPS, row]):
        at, plan = beside(at, plan & 3), plan >> 2
        least = min(least, steps_between(at, tile))
    return least


@kernel(inline=True)
def is_on_grid(ints: IntTable, row: int) -> bool:
    """Whether it steps just now. While the game moves it, it is a free body."""
    return bool(ints[c.TRAITS, row] & c.ON_GRID != 0 and ints[c.STATUS, row] & c.EXTERNAL == 0)


@kernel(inline=True)
def _slot(g: Grid, tile: int) -> int:
    """Where a tile is in the index, or would go."""
    wrap, stamp = g.entries.shape[1] - 1, g.counters[FILING]
    slot = ((tile & _LINE - 1) * 5 + (tile >> _AXIS_BITS) * _SCATTER) * _SCATTER >> 3 & wrap
    while g.entries[_STAMP, slot] == stamp and g.entries[_TILE, slot] != tile:
        slot = slot + 1 & wrap
    return int(slot)


@kernel
def _entry(g: Grid, tile: int) -> int:
    slot = _slot(g, tile)
    if g.entries[_STAMP, slot] != g.counters[FILING]:
        g.entries[_STAMP, slot], g.entries[_TILE, slot] = g.counters[FILING], tile
        g.entries[_HOLDER, slot], g.entries[_GUEST, slot] = c.NOBODY, c.NOBODY
        g.counters[FILED] += 1
    return slot


@kernel
def holder_of(g: Grid, tile: int) -> int:
    """The grid body that holds a tile."""
    slot = _slot(g, tile)
    is_filed = g.entries[_STAMP, slot] == g.counters[FILING]
    return int(g.entries[_HOLDER, slot]) if is_filed else c.NOBODY


@kernel
def body_on(ints: IntTable, g: Grid, row: int, tile: int) -> int:
    """Who keeps a body off a tile: its holder, or else a free body that stands there."""
    slot = _slot(g, tile)
    if g.entries[_STAMP, slot] != g.counters[FILING] or not ints[c.STATUS, row] & c.SOLID:
        return c.NOBODY
    holder = g.entries[_HOLDER, slot]
    if holder == row:
        return c.NOBODY
    return int(g.entries[_GUEST, slot] if holder == c.NOBODY else holder)


@kernel
def hold(ints: IntTable, g: Grid, row: int, tile: int) -> None:
    if ints[c.STATUS, row] & c.SOLID:
        slot = _entry(g, tile)
        g.entries[_HOLDER, slot] = row


@kernel
def _file_guest(floats: FloatTable, g: Grid, row: int) -> None:
    x, y = floats[c.X, row], floats[c.Y, row]
    reach = min(floats[c.RADIUS, row] + CLEARANCE, _WIDEST_CLAIM)
    first = tile_at(x - reach + 0.5, y - reach + 0.5)
    columns, lines = offset(first, tile_at(x + reach - 0.5, y + reach - 0.5))
    for line in range(lines + 1):
        for column in range(columns + 1):
            tile = shifted(first, column, line)
            tile_x, tile_y = center_of(tile)
            if length(tile_x - x, tile_y - y) < reach:
                slot = _entry(g, tile)
                if g.entries[_GUEST, slot] == c.NOBODY:
                    g.entries[_GUEST, slot] = row


@kernel(entry=True)
def file_bodies(floats: FloatTable, ints: IntTable, g: Grid, rows: int, but: int) -> bool:
    """Fill the index with all solid characters but one. False if it has too little room.

    Of two that have come to be on one tile, the first holds it.
    """
    g.counters[FILING] += 1
    g.counters[FILED] = 0
    # Each body may yet take one more tile.
    room = g.entries.shape[1] // 2 - rows
    for row in range(rows):
        if ints[c.STATUS, row] & (c.EXISTS | c.SOLID) != c.EXISTS | c.SOLID:
            continue
        if g.counters[FILED] > room:
            return False
        if row == but or ints[c.TRAITS, row] & c.IS_OBJECT:
            continue
        if not is_on_grid(ints, row):
            _file_guest(floats, g, row)
            continue
        if holder_of(g, ints[c.TILE, row]) == c.NOBODY:
            hold(ints, g, row, ints[c.TILE, row])
        if floats[c.PACE, row] > 0.0 and holder_of(g, ints[c.PRIOR_TILE, row]) == c.NOBODY:
            hold(ints, g, row, ints[c.PRIOR_TILE, row])
    return True
