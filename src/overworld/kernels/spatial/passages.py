"""Finds the narrow places of the terrain, as they are asked about.

A cell is narrow if no free block of 3 by 3 tiles covers it. A passage is a connected set of them.
Its label follows from its first cell, and so not from the order of asking.
"""

from typing import NamedTuple

from overworld.core.geometry.ground import ANY_KIND, ENEMY_BARRIER, FLOOR
from overworld.kernels import layout as c
from overworld.kernels.arrays import Int32s, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.spatial.cells import kind_at

UNKNOWN, CLOSED, OPEN, SPRAWLING, _FLOODED = 0, -1, -2, -3, -4
TWO_WIDE = 1
"""Set in the label of a passage in which two can pass."""
MOST_TILES = 96
"""Anything larger, such as a maze, is SPRAWLING: one side could not have it all to itself."""
_ROOMY = 3
_CLOSES = ANY_KIND & ~(FLOOR | ENEMY_BARRIER)


class Passages(NamedTuple):
    labels: Int32s
    """For each cell, line by line."""
    flood: Int32s
    """Scratch, as long as the largest passage."""


@kernel
def _block_covers(m: MapArrays, column: int, line: int, tiles: int) -> bool:
    """Whether some free square of so many tiles has the cell in it."""
    span, outside = tiles * int(m.params[c.CELLS_PER_TILE]), int(m.params[c.OUTSIDE])
    for left in range(column - span + 1, column + 1):
        run = 0
        for at_line in range(line - span + 1, line + span):
            at = left
            while at < left + span and not kind_at(m.surface, outside, at, at_line) & _CLOSES:
                at += 1
            run = run + 1 if at == left + span else 0
            if run == span:
                return True
    return False


@kernel
def _classify(m: MapArrays, column: int, line: int) -> int:
    if m.surface[line, column] & _CLOSES:
        return CLOSED
    return OPEN if _block_covers(m, column, line, _ROOMY) else _FLOODED


@kernel
def _label(m: MapArrays, passages: Passages, start: int) -> None:
    labels, flood, width = passages.labels, passages.flood, m.surface.shape[1]
    labels[start] = _classify(m, start % width, start // width)
    if labels[start] != _FLOODED:
        return
    flood[0], done, count, first = start, 0, 1, start
    is_wide, sprawls = True, False
    while done < count and not sprawls:
        column, line = flood[done] % width, flood[done] // width
        first, done = min(first, flood[done]), done + 1
        is_wide = is_wide and _block_covers(m, column, line, 2)
        for way in range(4):
            x = column + int(way == c.EAST) - int(way == c.WEST)
            y = line + int(way == c.SOUTH) - int(way == c.NORTH)
            if not (0 <= x < width and 0 <= y < m.surface.shape[0]):
                continue
            cell = y * width + x
            if labels[cell] == UNKNOWN:
                kind = _classify(m, x, y)
                labels[cell] = SPRAWLING if kind == _FLOODED and count == len(flood) else kind
                if labels[cell] == _FLOODED:
                    flood[count], count = cell, count + 1
            sprawls |= labels[cell] == SPRAWLING
    for slot in range(count):
        labels[flood[slot]] = SPRAWLING if sprawls else (first + 1) * 2 + TWO_WIDE * int(is_wide)


@kernel(inline=True)
def label_at(m: MapArrays, passages: Passages, column: int, line: int) -> int:
    """A passage's label, which is positive, or else CLOSED, OPEN or SPRAWLING."""
    if not (0 <= column < m.surface.shape[1] and 0 <= line < m.surface.shape[0]):
        return OPEN
    cell = line * m.surface.shape[1] + column
    if passages.labels[cell] == UNKNOWN:
        _label(m, passages, cell)
    return int(passages.labels[cell])
