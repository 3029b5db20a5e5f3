"""Keeps characters apart, by working out how each is pushed from the spot that it aims for."""

import math

from overworld.core.units import FRAME_SECONDS
from overworld.kernels import columns as c
from overworld.kernels.borrowed import length
from overworld.kernels.jit import Reals, RealTable, Wholes, WholeTable, kernel

_PER_BUCKET = 0.5
"""Buckets to a tile."""
_THIN = 0.4
"""The share of its width that a body keeps while it squeezes past another."""
_EASE_APART = 0.05
"""The most that bodies already overlapping are parted in a frame, on top of undoing their steps."""
_WALKING, _STANDING, _FIXED = range(3)


@kernel(inline=True)
def _firmness(real: RealTable, whole: WholeTable, row: int) -> int:
    status = whole[c.STATUS, row]
    if status & c.EXTERNAL or not status & c.RUNS or whole[c.TRAITS, row] & c.PINNED:
        return _FIXED
    return _STANDING if real[c.WANT_X, row] == 0.0 and real[c.WANT_Y, row] == 0.0 else _WALKING


@kernel
def _push(
    real: RealTable, whole: WholeTable, row: int, out_x: float, out_y: float, depth: float
) -> None:
    real[c.PUSH_X, row] += out_x * depth
    real[c.PUSH_Y, row] += out_y * depth
    whole[c.STATUS, row] |= c.BUMPED
    want_x, want_y = real[c.WANT_X, row], real[c.WANT_Y, row]
    mode = whole[c.MODE, row]
    if (mode == c.TRAVEL or mode == c.ROAM) and want_x * out_x + want_y * out_y < 0.0:
        # Step round what is ahead. Met dead on, both keep to their right.
        side = depth if want_y * out_x - want_x * out_y > 1e-9 else -depth
        real[c.PUSH_X, row] -= out_y * side
        real[c.PUSH_Y, row] += out_x * side


@kernel
def _part(real: RealTable, whole: WholeTable, row: int, other: int, dx: float, dy: float) -> None:
    z, other_z = real[c.Z, row], real[c.Z, other]
    if z >= other_z + real[c.HEIGHT, other] or other_z >= z + real[c.HEIGHT, row]:
        return
    firmness, other_firmness = _firmness(real, whole, row), _firmness(real, whole, other)
    want_x, want_y = real[c.WANT_X, row], real[c.WANT_Y, row]
    other_x, other_y = real[c.WANT_X, other], real[c.WANT_Y, other]
    apart = real[c.RADIUS, row] + real[c.RADIUS, other]
    if (
        whole[c.SQUEEZE, row] + whole[c.SQUEEZE, other] > 0
        and other != c.PLAYER_ROW
        and max(firmness, other_firmness) != _FIXED
        and want_x * other_x + want_y * other_y <= 0.0
        and not whole[c.STATUS, row] & whole[c.STATUS, other] & c.KEEPS_ON
    ):
        apart *= _THIN
        other_firmness = firmness
    distance = length(dx, dy)
    steps = (length(want_x, want_y) + length(other_x, other_y)) * FRAME_SECONDS
    depth = min(apart - distance, steps + _EASE_APART)
    if depth <= 1e-9 or min(firmness, other_firmness) == _FIXED:
        return
    out_x, out_y = (dx / distance, dy / distance) if distance > 1e-9 else (1.0, 0.0)
    # A long step may end past the other's middle. It is sent back the way it came.
    came_x, came_y = real[c.X, row] - real[c.X, other], real[c.Y, row] - real[c.Y, other]
    if came_x * out_x + came_y * out_y < 0.0 and steps > _EASE_APART:
        out_x, out_y, depth = -out_x, -out_y, min(apart + distance, steps + _EASE_APART)
    share = 0.5 if firmness == other_firmness else 1.0 if firmness < other_firmness else 0.0
    if share > 0.0:
        _push(real, whole, row, out_x, out_y, depth * share)
    if share < 1.0:
        _push(real, whole, other, -out_x, -out_y, depth * (1.0 - share))


@kernel(entry=True)
def keep_apart(
    real: RealTable, whole: WholeTable, dials: Reals, awake: Wholes, count: int, heads: Wholes
) -> None:
    """Each body meets those filed before it in a grid that wraps, and is then filed itself.

    `heads` has room for 8 buckets to a body, and for the square of the widest body's span.
    """
    widest = dials[c.WIDEST_RADIUS]
    side = 4
    while side * side < 2 * count or side < 4 * widest * _PER_BUCKET + 2:
        side *= 2
    wrap = side - 1
    for bucket in range(side * side):
        heads[bucket] = c.NOBODY
    for slot in range(count):
        row = awake[slot]
        status = whole[c.STATUS, row]
        whole[c.STATUS, row] = status & ~c.BUMPED
        real[c.PUSH_X, row], real[c.PUSH_Y, row] = 0.0, 0.0
        if whole[c.SQUEEZE, row] > 0 and status & c.RUNS:
            whole[c.SQUEEZE, row] -= 1
        if not status & c.SOLID or whole[c.TRAITS, row] & c.IS_OBJECT:
            continue
        x, y, radius = real[c.NEXT_X, row], real[c.NEXT_Y, row], real[c.RADIUS, row]
        reach = radius + widest
        left, right = math.floor((x - reach) * _PER_BUCKET), math.floor((x + reach) * _PER_BUCKET)
        top, bottom = math.floor((y - reach) * _PER_BUCKET), math.floor((y + reach) * _PER_BUCKET)
        upper, lower = (top & wrap) * side, (bottom & wrap) * side
        # Most bodies are alone, which four reads show without a loop to mispredict.
        corners = heads[upper + (left & wrap)] & heads[upper + (right & wrap)]
        corners &= heads[lower + (left & wrap)] & heads[lower + (right & wrap)]
        if corners != c.NOBODY or max(right - left, bottom - top) > 1:
            for line in range(top, bottom + 1):
                for column in range(left, right + 1):
                    other = heads[(line & wrap) * side + (column & wrap)]
                    while other != c.NOBODY:
                        dx, dy = x - real[c.NEXT_X, other], y - real[c.NEXT_Y, other]
                        apart = radius + real[c.RADIUS, other]
                        if dx * dx + dy * dy < apart * apart:
                            _part(real, whole, row, other, dx, dy)
                        other = whole[c.MARK, other]
        bucket = (math.floor(y * _PER_BUCKET) & wrap) * side + (math.floor(x * _PER_BUCKET) & wrap)
        whole[c.MARK, row] = heads[bucket]
        heads[bucket] = row
