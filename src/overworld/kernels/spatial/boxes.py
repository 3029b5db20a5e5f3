"""Boxes, and the index that finds those near a place.

The index is a set of loose grids, from fine to coarse, that wrap around. A box is chained into one
bucket of the finest grid that holds it, so moving it costs no rebuild. What a query returns never
depends on the order of a chain, which a restored world would not share.
"""

import math

from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import POSITIVE_SHIFT, length

_GRIDS = 6
_SIDE = 128
_FINEST = 2.0
_GROWTH = 4.0
# Boxes that only the player can meet have grids of their own, which a crowd never reads.
_LAYERS = 2
TOTAL = 0
"""Where the index counts the boxes of the first layer. That of the second follows."""
_COUNTS = _LAYERS
_HEADS = _COUNTS + _LAYERS * _GRIDS
# Each box of the first layer also casts a shadow on a grid of tiles, as far as a small body could
# reach it from. Most of a crowd is in no shadow, which one bit shows. The bits and the stirs are
# read on every frame, and so are kept small enough for the processor's nearest cache.
SHADOW_REACH = 0.6
LONGEST_SWEEP = 0.46
_SHADOW_SIDE, _WORD, _PLOT = 512, 32, 8
_WRAP, _PLOTS_ACROSS = _SHADOW_SIDE - 1, _SHADOW_SIDE // _PLOT
_SHADOWS = _HEADS + _LAYERS * _GRIDS * _SIDE * _SIDE
_SHADOW_BITS = _SHADOWS + _SHADOW_SIDE * _SHADOW_SIDE
_STIRS = _SHADOW_BITS + _SHADOW_SIDE * _SHADOW_SIDE // _WORD
INDEX_SIZE = _STIRS + _PLOTS_ACROSS * _PLOTS_ACROSS
"""A zeroed array of this size is an empty index: its heads hold a row plus one."""
_ROUNDING = 1e-5


@kernel(inline=True)
def _tile_of(place: float) -> int:
    return int(place + POSITIVE_SHIFT)


@kernel(inline=True)
def _plot_of(column: int, line: int) -> int:
    return _STIRS + (line & _WRAP) // _PLOT * _PLOTS_ACROSS + (column & _WRAP) // _PLOT


@kernel(inline=True)
def is_in_shadow(index: Ints, x: float, y: float) -> bool:
    """False if no box that a character can meet is within SHADOW_REACH, and its sweep."""
    tile = (_tile_of(y) & _WRAP) * _SHADOW_SIDE + (_tile_of(x) & _WRAP)
    return bool(index[_SHADOW_BITS + tile // _WORD] >> tile % _WORD & 1)


@kernel(inline=True)
def stirs_at(index: Ints, x: float, y: float) -> int:
    """It grows whenever a box that shades a point changes."""
    return int(index[_plot_of(_tile_of(x), _tile_of(y))])


@kernel(inline=True)
def sweep_of(floats: FloatTable, box: int) -> float:
    """By how much its last move widens the ground on which a box meets bodies."""
    dx, dy = floats[c.X, box] - floats[c.LAST_X, box], floats[c.Y, box] - floats[c.LAST_Y, box]
    return float(min(abs(dx) + abs(dy), LONGEST_SWEEP))


@kernel(inline=True)
def upright_bounds(floats: FloatTable, box: int) -> tuple[float, float, float, float]:
    """The middle and the half sizes of the upright rectangle round a box."""
    cos, sin = floats[c.FACE_X, box], floats[c.FACE_Y, box]
    x = floats[c.X, box] + floats[c.BOX_X, box] * cos - floats[c.BOX_Y, box] * sin
    y = floats[c.Y, box] + floats[c.BOX_X, box] * sin + floats[c.BOX_Y, box] * cos
    half_x, half_y, cos, sin = floats[c.HALF_X, box], floats[c.HALF_Y, box], abs(cos), abs(sin)
    return x, y, half_x * cos + half_y * sin, half_x * sin + half_y * cos


@kernel(inline=True)
def _stretch(middle: float, half: float) -> int:
    """Some tiles in a line, as one number."""
    first = _tile_of(middle - half)
    return (first & _WRAP) * _SHADOW_SIDE + min(_tile_of(middle + half) - first, _WRAP)


@kernel
def _shadow_of(floats: FloatTable, box: int) -> int:
    x, y, half_x, half_y = upright_bounds(floats, box)
    margin = SHADOW_REACH + sweep_of(floats, box) + _ROUNDING
    return _stretch(y, half_y + margin) * _SHADOW_SIDE * _SHADOW_SIDE + _stretch(x, half_x + margin)


@kernel
def _shade(index: Ints, shadow: int, change: int) -> None:
    lines, columns = shadow // (_SHADOW_SIDE * _SHADOW_SIDE), shadow % (_SHADOW_SIDE * _SHADOW_SIDE)
    top, left = lines // _SHADOW_SIDE, columns // _SHADOW_SIDE
    for line in range(top, top + lines % _SHADOW_SIDE + 1):
        for column in range(left, left + columns % _SHADOW_SIDE + 1):
            tile = (line & _WRAP) * _SHADOW_SIDE + (column & _WRAP)
            word, bit = _SHADOW_BITS + tile // _WORD, 1 << tile % _WORD
            index[_SHADOWS + tile] += change
            index[word] = index[word] | bit if index[_SHADOWS + tile] else index[word] & ~bit
            index[_plot_of(column, line)] += 1


@kernel(entry=True)
def update_box(m: MapArrays, row: int) -> None:
    """Put a box where it now belongs in the index, which is nowhere if it does not exist."""
    floats, ints, index, bucket = m.floats, m.ints, m.boxes, c.NOBODY
    if ints[c.STATUS, row] & c.EXISTS:
        grid, width = 0, _FINEST
        while grid < _GRIDS - 1 and floats[c.EXTENT, row] > width / 2:
            grid, width = grid + 1, width * _GROWTH
        stops_rays = ints[c.STATUS, row] & c.SOLID != 0 or ints[c.TRAITS, row] & c.VEILS != 0
        if not (stops_rays or ints[c.FEELS, row] & ~c.IS_PLAYER):
            grid += _GRIDS
        column = math.floor(floats[c.X, row] / width) % _SIDE
        line = math.floor(floats[c.Y, row] / width) % _SIDE
        bucket = (grid * _SIDE + line) * _SIDE + column
    shadow = c.NOBODY
    if 0 <= bucket < _GRIDS * _SIDE * _SIDE:
        shadow = _shadow_of(floats, row)
    if ints[c.SHADOW, row] != c.NOBODY and ints[c.SHADOW, row] != shadow:
        _shade(index, ints[c.SHADOW, row], -1)
    if shadow != c.NOBODY:
        _shade(index, shadow, int(ints[c.SHADOW, row] != shadow))
    ints[c.SHADOW, row] = shadow
    old = ints[c.BUCKET, row]
    if old == bucket:
        return
    if old != c.NOBODY:
        before = index[_HEADS + old] - 1
        if before == row:
            index[_HEADS + old] = ints[c.NEXT_IN_BUCKET, row] + 1
        else:
            while ints[c.NEXT_IN_BUCKET, before] != row:
                before = ints[c.NEXT_IN_BUCKET, before]
            ints[c.NEXT_IN_BUCKET, before] = ints[c.NEXT_IN_BUCKET, row]
        index[_COUNTS + old // (_SIDE * _SIDE)] -= 1
        index[TOTAL + old // (_GRIDS * _SIDE * _SIDE)] -= 1
    if bucket != c.NOBODY:
        ints[c.NEXT_IN_BUCKET, row] = index[_HEADS + bucket] - 1
        index[_HEADS + bucket] = row + 1
        index[_COUNTS + bucket // (_SIDE * _SIDE)] += 1
        index[TOTAL + bucket // (_GRIDS * _SIDE * _SIDE)] += 1
    ints[c.BUCKET, row] = bucket


@kernel(entry=True)
def gather_boxes(
    floats: FloatTable,
    ints: IntTable,
    index: Ints,
    left: float,
    top: float,
    right: float,
    bottom: float,
    for_player: bool,
) -> int:
    """List in NEARBY, by row, the boxes that may reach into a rectangle. Returns how many."""
    count = 0
    for layer in range(_LAYERS if for_player else 1):
        if index[TOTAL + layer] == 0:
            continue
        width = _FINEST / _GROWTH
        for grid in range(layer * _GRIDS, (layer + 1) * _GRIDS):
            width *= _GROWTH
            if index[_COUNTS + grid] == 0:
                continue
            first_column = math.floor(left / width - 0.5)
            first_line = math.floor(top / width - 0.5)
            columns = min(math.floor(right / width + 0.5) - first_column + 1, _SIDE)
            lines = min(math.floor(bottom / width + 0.5) - first_line + 1, _SIDE)
            for line in range(first_line, first_line + lines):
                start = _HEADS + (grid * _SIDE + line % _SIDE) * _SIDE
                for column in range(first_column, first_column + columns):
                    box = index[start + column % _SIDE] - 1
                    while box != c.NOBODY:
                        x, y, extent = floats[c.X, box], floats[c.Y, box], floats[c.EXTENT, box]
                        if max(left - x, x - right, top - y, y - bottom) <= extent:
                            slot = count
                            while slot > 0 and ints[c.NEARBY, slot - 1] > box:
                                ints[c.NEARBY, slot] = ints[c.NEARBY, slot - 1]
                                slot -= 1
                            ints[c.NEARBY, slot] = box
                            count += 1
                        box = ints[c.NEXT_IN_BUCKET, box]
    return count


@kernel(inline=True)
def in_box_frame(floats: FloatTable, box: int, x: float, y: float) -> tuple[float, float]:
    """A point as seen from the middle of a box, along its sides."""
    dx, dy = x - floats[c.X, box], y - floats[c.Y, box]
    cos, sin = floats[c.FACE_X, box], floats[c.FACE_Y, box]
    return dx * cos + dy * sin - floats[c.BOX_X, box], dy * cos - dx * sin - floats[c.BOX_Y, box]


@kernel(inline=True)
def box_span(floats: FloatTable, box: int) -> tuple[float, float]:
    """The heights of its underside and its top."""
    underside = floats[c.Z, box] + floats[c.BOX_Z, box]
    return underside, underside + floats[c.HEIGHT, box]


@kernel(entry=True)
def box_overlap(
    floats: FloatTable, box: int, x: float, y: float, radius: float
) -> tuple[float, float, float]:
    """How deep a disc is in a box (negative if apart), and the direction of the way out."""
    local_x, local_y = in_box_frame(floats, box, x, y)
    gap_x, gap_y = abs(local_x) - floats[c.HALF_X, box], abs(local_y) - floats[c.HALF_Y, box]
    if gap_x > 0.0 and gap_y > 0.0:
        gap = max(length(gap_x, gap_y), 1e-300)
        out_x, out_y = gap_x / gap, gap_y / gap
    elif gap_x > gap_y:
        gap, out_x, out_y = gap_x, 1.0, 0.0
    else:
        gap, out_x, out_y = gap_y, 0.0, 1.0
    out_x = -out_x if local_x < 0.0 else out_x
    out_y = -out_y if local_y < 0.0 else out_y
    cos, sin = floats[c.FACE_X, box], floats[c.FACE_Y, box]
    return radius - gap, out_x * cos - out_y * sin, out_x * sin + out_y * cos
