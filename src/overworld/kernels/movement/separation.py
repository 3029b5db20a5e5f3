"""Keeps characters apart, by working out how each is pushed from the spot that it aims for."""

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, FloatTable, Int32s, Ints, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import POSITIVE_SHIFT, length, natural

_PER_BUCKET = 0.5
"""Buckets to a tile."""
_THIN = 0.4
"""The share of its width that a body keeps while it squeezes past another."""
_EASE_APART = 0.05
"""The most that bodies already overlapping are parted in a frame, on top of undoing their steps."""
_SHALLOW = 0.15
_TINY = 1e-9
_BATCH = 512
"""Bodies are filed this many at a time, and their meetings looked into after. Filing then has no
branch to mispredict."""
_WIDEST_SIDE = 256
_MEETINGS_ROOM = 2 * _WIDEST_SIDE * _WIDEST_SIDE
SPARE_ROOM = _MEETINGS_ROOM + _WIDEST_SIDE * _WIDEST_SIDE
"""The scratch needs this much, and ROOM_PER_BODY for each."""
ROOM_PER_BODY = 8


@kernel(inline=True)
def _is_fixed(ints: IntTable, row: int) -> bool:
    status, traits = ints[c.STATUS, row], ints[c.TRAITS, row]
    return bool(status & (c.EXTERNAL | c.RUNS) != c.RUNS or traits & (c.PINNED | c.ON_GRID) != 0)


@kernel
def _push(
    floats: FloatTable, ints: IntTable, row: int, out_x: float, out_y: float, depth: float
) -> None:
    if not ints[c.STATUS, row] & c.BUMPED:
        floats[c.PUSH_X, row], floats[c.PUSH_Y, row] = 0.0, 0.0
        ints[c.STATUS, row] |= c.BUMPED
    floats[c.PUSH_X, row] += out_x * depth
    floats[c.PUSH_Y, row] += out_y * depth
    want_x, want_y, mode = floats[c.WANT_X, row], floats[c.WANT_Y, row], ints[c.MODE, row]
    closing = -(want_x * out_x + want_y * out_y) * FRAME_SECONDS
    if (mode == c.TRAVEL or mode == c.ROAM) and closing > 0.0 and depth < closing + _SHALLOW:
        # Step round what is ahead. Met dead on, both keep to their right.
        side = min(depth, closing) * (1.0 if want_y * out_x - want_x * out_y > _TINY else -1.0)
        floats[c.PUSH_X, row] -= out_y * side
        floats[c.PUSH_Y, row] += out_x * side


@kernel
def _part(floats: FloatTable, ints: IntTable, row: int, other: int, frame: int) -> None:
    if other == c.PLAYER_ROW and ints[c.YIELDS_TO, row] == c.PLAYER_ROW:
        return  # A friend on the grid is letting the player by.
    z, other_z = floats[c.Z, row], floats[c.Z, other]
    if z >= other_z + floats[c.HEIGHT, other] or other_z >= z + floats[c.HEIGHT, row]:
        return
    is_fixed, other_is_fixed = _is_fixed(ints, row), _is_fixed(ints, other)
    want_x, want_y = floats[c.WANT_X, row], floats[c.WANT_Y, row]
    other_x, other_y = floats[c.WANT_X, other], floats[c.WANT_Y, other]
    squeezes = (
        max(ints[c.SQUEEZE, row], ints[c.SQUEEZE, other]) > frame
        and not (is_fixed or other_is_fixed or other == c.PLAYER_ROW)
        and want_x * other_x + want_y * other_y <= 0.0
        and not ints[c.STATUS, row] & ints[c.STATUS, other] & c.KEEPS_ON
    )
    apart = (floats[c.RADIUS, row] + floats[c.RADIUS, other]) * (_THIN if squeezes else 1.0)
    dx, dy = (
        floats[c.NEXT_X, row] - floats[c.NEXT_X, other],
        floats[c.NEXT_Y, row] - floats[c.NEXT_Y, other],
    )
    distance = length(dx, dy)
    depth = apart - distance
    if depth <= _TINY or (is_fixed and other_is_fixed):
        return
    out_x, out_y = (dx / distance, dy / distance) if distance > _TINY else (1.0, 0.0)
    # A long step may end past the other's middle. It is sent back the way it came.
    if (floats[c.X, row] - floats[c.X, other]) * dx + (
        floats[c.Y, row] - floats[c.Y, other]
    ) * dy < 0.0:
        out_x, out_y, depth = -out_x, -out_y, apart + distance
    closing = max(-(want_x * out_x + want_y * out_y), 0.0) * FRAME_SECONDS
    other_closing = max(other_x * out_x + other_y * out_y, 0.0) * FRAME_SECONDS
    depth = min(depth, closing + other_closing + max(_EASE_APART, depth / 2))
    # Each gives way as far as it is to blame, so that nobody is shoved and no queue is crushed.
    share = 0.5
    if is_fixed or other_is_fixed:
        share = 0.0 if is_fixed else 1.0
    elif closing + other_closing > 0.0 and not squeezes:
        share = closing / (closing + other_closing)
    elif other == c.PLAYER_ROW:
        share = 1.0
    else:
        mass, other_mass = floats[c.MASS, row], floats[c.MASS, other]
        share = max(mass, other_mass) / (mass + other_mass)
        share = share if mass < other_mass else 1.0 - share
    if share > 0.0:
        _push(floats, ints, row, out_x, out_y, depth * share)
    if share < 1.0:
        _push(floats, ints, other, -out_x, -out_y, depth * (1.0 - share))


@kernel(inline=True)
def _meet(floats: FloatTable, ints: IntTable, scratch: Int32s, meetings: int, frame: int) -> None:
    """Each meeting is a body, and the first of a chain of those filed before it."""
    for meeting in range(meetings // 2):
        at = natural(2 * meeting)
        row, other = natural(scratch[at]), int(scratch[at + 1])
        x, y, radius = floats[c.NEXT_X, row], floats[c.NEXT_Y, row], floats[c.RADIUS, row]
        while other >= 0:
            dx, dy = x - floats[c.NEXT_X, other], y - floats[c.NEXT_Y, other]
            apart = radius + floats[c.RADIUS, other]
            if dx * dx + dy * dy < apart * apart:
                _part(floats, ints, row, other, frame)
            other = ints[c.MARK, other]


@kernel(inline=True)
def _note(scratch: Int32s, meetings: int, row: int, head: int, is_new: bool) -> int:
    at = natural(meetings)
    scratch[at], scratch[at + 1] = row, head
    return meetings + 2 * int((head != c.NOBODY) & is_new)


@kernel(entry=True)
def separate(
    floats: FloatTable, ints: IntTable, params: Floats, awake: Ints, count: int, scratch: Int32s
) -> None:
    """Each body meets those filed before it in a grid that wraps, and is then filed itself."""
    widest, frame = params[c.WIDEST_RADIUS], int(params[c.FRAME])
    side = 4
    while side * side < 2 * count or side < 4 * widest * _PER_BUCKET + 2:
        side *= 2
    wrap, grid = side - 1, _MEETINGS_ROOM
    for bucket in range(natural(side * side)):
        scratch[grid + bucket] = c.NOBODY
    meetings = 0
    for slot in range(count):
        row = natural(awake[slot])
        status = ints[c.STATUS, row]
        if status & c.BUMPED:
            ints[c.STATUS, row] = status & ~(c.BUMPED | c.COASTS)
        if not status & c.SOLID or ints[c.TRAITS, row] & c.IS_OBJECT:
            continue
        x = floats[c.NEXT_X, row] * _PER_BUCKET + POSITIVE_SHIFT
        y = floats[c.NEXT_Y, row] * _PER_BUCKET + POSITIVE_SHIFT
        reach = (floats[c.RADIUS, row] + widest) * _PER_BUCKET
        left, right = int(x - reach), int(x + reach)
        top, bottom = int(y - reach), int(y + reach)
        bucket = natural(grid + (int(y) & wrap) * side + (int(x) & wrap))
        ints[c.MARK, row] = scratch[bucket]
        if reach <= 0.5:
            upper, lower = grid + (top & wrap) * side, grid + (bottom & wrap) * side
            is_wide, is_tall = right > left, bottom > top
            # All are read before any is noted, so that the cache misses overlap.
            upper_left = scratch[natural(upper + (left & wrap))]
            upper_right = scratch[natural(upper + (right & wrap))]
            lower_left = scratch[natural(lower + (left & wrap))]
            lower_right = scratch[natural(lower + (right & wrap))]
            meetings = _note(scratch, meetings, row, upper_left, True)
            meetings = _note(scratch, meetings, row, upper_right, is_wide)
            meetings = _note(scratch, meetings, row, lower_left, is_tall)
            meetings = _note(scratch, meetings, row, lower_right, is_wide & is_tall)
        else:
            for line in range(top, bottom + 1):
                for column in range(left, right + 1):
                    head = scratch[grid + (line & wrap) * side + (column & wrap)]
                    meetings = _note(scratch, meetings, row, head, True)
        scratch[bucket] = row
        if meetings > _BATCH:
            _meet(floats, ints, scratch, meetings, frame)
            meetings = 0
    _meet(floats, ints, scratch, meetings, frame)
