"""Keeps characters apart, by working out how each is pushed from the spot that it aims for."""

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import columns as c
from overworld.kernels.arrays import Ints, Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import POSITIVE_SHIFT, length, natural
from overworld.kernels.loader import kernel

_PER_BUCKET = 0.5
"""Buckets to a tile."""
_THIN = 0.4
"""The share of its width that a body keeps while it squeezes past another."""
_EASE_APART = 0.05
"""The most that bodies already overlapping are parted in a frame, on top of undoing their steps."""
_LIGHTER = 10 / 11
"""An enemy has a tenth of the mass of others, and so gives way by this share."""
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
def _is_fixed(whole: WholeTable, row: int) -> bool:
    status = whole[c.STATUS, row]
    return bool(status & (c.EXTERNAL | c.RUNS) != c.RUNS or whole[c.TRAITS, row] & c.PINNED != 0)


@kernel
def _push(
    real: RealTable, whole: WholeTable, row: int, out_x: float, out_y: float, depth: float
) -> None:
    if not whole[c.STATUS, row] & c.BUMPED:
        real[c.PUSH_X, row], real[c.PUSH_Y, row] = 0.0, 0.0
        whole[c.STATUS, row] |= c.BUMPED
    real[c.PUSH_X, row] += out_x * depth
    real[c.PUSH_Y, row] += out_y * depth
    want_x, want_y, mode = real[c.WANT_X, row], real[c.WANT_Y, row], whole[c.MODE, row]
    closing = -(want_x * out_x + want_y * out_y) * FRAME_SECONDS
    if (mode == c.TRAVEL or mode == c.ROAM) and closing > 0.0 and depth < closing + _SHALLOW:
        # Step round what is ahead. Met dead on, both keep to their right.
        side = min(depth, closing) * (1.0 if want_y * out_x - want_x * out_y > _TINY else -1.0)
        real[c.PUSH_X, row] -= out_y * side
        real[c.PUSH_Y, row] += out_x * side


@kernel
def _part(real: RealTable, whole: WholeTable, row: int, other: int, frame: int) -> None:
    z, other_z = real[c.Z, row], real[c.Z, other]
    if z >= other_z + real[c.HEIGHT, other] or other_z >= z + real[c.HEIGHT, row]:
        return
    is_fixed, other_is_fixed = _is_fixed(whole, row), _is_fixed(whole, other)
    want_x, want_y = real[c.WANT_X, row], real[c.WANT_Y, row]
    other_x, other_y = real[c.WANT_X, other], real[c.WANT_Y, other]
    squeezes = (
        max(whole[c.SQUEEZE, row], whole[c.SQUEEZE, other]) > frame
        and not (is_fixed or other_is_fixed or other == c.PLAYER_ROW)
        and want_x * other_x + want_y * other_y <= 0.0
        and not whole[c.STATUS, row] & whole[c.STATUS, other] & c.KEEPS_ON
    )
    apart = (real[c.RADIUS, row] + real[c.RADIUS, other]) * (_THIN if squeezes else 1.0)
    dx, dy = (
        real[c.NEXT_X, row] - real[c.NEXT_X, other],
        real[c.NEXT_Y, row] - real[c.NEXT_Y, other],
    )
    distance = length(dx, dy)
    depth = apart - distance
    if depth <= _TINY or (is_fixed and other_is_fixed):
        return
    out_x, out_y = (dx / distance, dy / distance) if distance > _TINY else (1.0, 0.0)
    # A long step may end past the other's middle. It is sent back the way it came.
    if (real[c.X, row] - real[c.X, other]) * dx + (real[c.Y, row] - real[c.Y, other]) * dy < 0.0:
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
    elif (whole[c.TRAITS, row] ^ whole[c.TRAITS, other]) & c.IS_ENEMY:
        share = _LIGHTER if whole[c.TRAITS, row] & c.IS_ENEMY else 1.0 - _LIGHTER
    if share > 0.0:
        _push(real, whole, row, out_x, out_y, depth * share)
    if share < 1.0:
        _push(real, whole, other, -out_x, -out_y, depth * (1.0 - share))


@kernel(inline=True)
def _meet(real: RealTable, whole: WholeTable, scratch: Ints, meetings: int, frame: int) -> None:
    """Each meeting is a body, and the first of a chain of those filed before it."""
    for meeting in range(meetings // 2):
        at = natural(2 * meeting)
        row, other = natural(scratch[at]), int(scratch[at + 1])
        x, y, radius = real[c.NEXT_X, row], real[c.NEXT_Y, row], real[c.RADIUS, row]
        while other >= 0:
            dx, dy = x - real[c.NEXT_X, other], y - real[c.NEXT_Y, other]
            apart = radius + real[c.RADIUS, other]
            if dx * dx + dy * dy < apart * apart:
                _part(real, whole, row, other, frame)
            other = whole[c.MARK, other]


@kernel(inline=True)
def _note(scratch: Ints, meetings: int, row: int, head: int, is_new: bool) -> int:
    at = natural(meetings)
    scratch[at], scratch[at + 1] = row, head
    return meetings + 2 * int((head != c.NOBODY) & is_new)


@kernel(entry=True)
def keep_apart(
    real: RealTable, whole: WholeTable, dials: Reals, awake: Wholes, count: int, scratch: Ints
) -> None:
    """Each body meets those filed before it in a grid that wraps, and is then filed itself."""
    widest, frame = dials[c.WIDEST_RADIUS], int(dials[c.FRAME])
    side = 4
    while side * side < 2 * count or side < 4 * widest * _PER_BUCKET + 2:
        side *= 2
    wrap, grid = side - 1, _MEETINGS_ROOM
    for bucket in range(natural(side * side)):
        scratch[grid + bucket] = c.NOBODY
    meetings = 0
    for slot in range(count):
        row = natural(awake[slot])
        status = whole[c.STATUS, row]
        if status & c.BUMPED:
            whole[c.STATUS, row] = status & ~(c.BUMPED | c.COASTS)
        if not status & c.SOLID or whole[c.TRAITS, row] & c.IS_OBJECT:
            continue
        x = real[c.NEXT_X, row] * _PER_BUCKET + POSITIVE_SHIFT
        y = real[c.NEXT_Y, row] * _PER_BUCKET + POSITIVE_SHIFT
        reach = (real[c.RADIUS, row] + widest) * _PER_BUCKET
        left, right = int(x - reach), int(x + reach)
        top, bottom = int(y - reach), int(y + reach)
        bucket = natural(grid + (int(y) & wrap) * side + (int(x) & wrap))
        whole[c.MARK, row] = scratch[bucket]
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
            _meet(real, whole, scratch, meetings, frame)
            meetings = 0
    _meet(real, whole, scratch, meetings, frame)
