"""Keeps characters apart, by working out how each is pushed from the spot that it aims for."""

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural, unit_vector
from overworld.kernels.movement.intent import (
    are_level,
    avoids,
    is_yielding,
    lead_over,
    stands_about,
)
from overworld.kernels.movement.making_way import ask_for_way, is_on_a_plate, remember_place
from overworld.kernels.movement.progress import is_immovable, squeezes_past
from overworld.kernels.spatial.neighbors import NeighborGrid, gather

FASTEST_ALONE = 7.0
"""A body at this speed is never ALONE."""
_THIN = 0.6
"""The share of its width that a body keeps while it squeezes past another."""
_LINGER = 6
"""A squeeze lasts this many frames longer than the two bodies overlap."""
_EASE_APART = 0.05
"""The most that bodies already overlapping are parted in a frame, on top of undoing their steps."""
_GOLDEN_ANGLE = 137.50776405003785
_SLOP = 0.02
"""A body that is making way bears so much overlap, and so does not tremble between two."""
_SHALLOW = 0.15
_TINY = 1e-9


@kernel(inline=True)
def _is_fixed(ints: IntTable, row: int) -> bool:
    is_held = not ints[c.STATUS, row] & (c.RUNS | c.MAKING_WAY)
    return bool(is_held or is_immovable(ints, row) or ints[c.TRAITS, row] & c.ON_GRID)


@kernel(inline=True)
def _shove(floats: FloatTable, ints: IntTable, row: int, dx: float, dy: float) -> None:
    if not ints[c.STATUS, row] & c.BUMPED:
        floats[c.PUSH_X, row], floats[c.PUSH_Y, row] = 0.0, 0.0
        ints[c.STATUS, row] |= c.BUMPED
    floats[c.PUSH_X, row] += dx
    floats[c.PUSH_Y, row] += dy


@kernel
def _push(
    floats: FloatTable,
    ints: IntTable,
    row: int,
    other: int,
    out_x: float,
    out_y: float,
    depth: float,
) -> None:
    _shove(floats, ints, row, out_x * depth, out_y * depth)
    want_x, want_y, mode = floats[c.WANT_X, row], floats[c.WANT_Y, row], ints[c.MODE, row]
    closing = -(want_x * out_x + want_y * out_y) * FRAME_SECONDS
    if closing <= 0.0:
        return
    if ints[c.BLOCKER, row] == c.NOBODY:
        ints[c.BLOCKER, row] = other
    if (
        (mode == c.TRAVEL or mode == c.ROAM)
        and depth < closing + _SHALLOW
        and not avoids(ints, row)
    ):
        # Step round what is ahead. Met dead on, both keep to their right.
        side = min(depth, closing) * (1.0 if want_y * out_x - want_x * out_y > _TINY else -1.0)
        _shove(floats, ints, row, -out_y * side, out_x * side)


@kernel
def _squeeze(m: MapArrays, row: int, other: int, frame: int) -> None:
    """Part the two only across the squeezer's way, so that nothing holds it back."""
    floats, ints = m.floats, m.ints
    want_x, want_y = floats[c.WANT_X, row], floats[c.WANT_Y, row]
    speed = length(want_x, want_y)
    if speed <= _TINY:
        return
    if floats[c.WANT_X, other] * want_x + floats[c.WANT_Y, other] * want_y < speed * speed / 2:
        ints[c.SQUEEZE, row] = max(ints[c.SQUEEZE, row], frame + _LINGER)
    right_x, right_y = -want_y / speed, want_x / speed
    offset = (floats[c.X, row] - floats[c.X, other]) * right_x
    offset += (floats[c.Y, row] - floats[c.Y, other]) * right_y
    lack = (floats[c.RADIUS, row] + floats[c.RADIUS, other]) * _THIN - abs(offset)
    if lack > 0.0:
        step = min(lack, _EASE_APART) / (2.0 if offset > -_TINY else -2.0)
        # Pushed off its line, one that has been stuck or is going back might never get there.
        keeps_line = ints[c.SETBACKS, row] > 0 or ints[c.STATUS, row] & c.MAKING_WAY != 0
        if row != c.PLAYER_ROW and not keeps_line and not _is_fixed(ints, row):
            _shove(floats, ints, row, right_x * step, right_y * step)
        is_weight = is_on_a_plate(m, other, floats[c.X, other], floats[c.Y, other])
        if not is_weight and not _is_fixed(ints, other):
            remember_place(floats, ints, other)
            _shove(floats, ints, other, -right_x * step, -right_y * step)


@kernel
def _ask_for_stepper(m: MapArrays, row: int, stepper: int) -> None:
    """A walker on the grid does not look round, so an idler makes way for it when they touch."""
    floats, ints = m.floats, m.ints
    x, y = floats[c.WANT_X, stepper], floats[c.WANT_Y, stepper]
    speed = length(x, y)
    is_walker = ints[c.TRAITS, stepper] & c.ON_GRID != 0 and ints[c.MODE, stepper] == c.TRAVEL
    if is_walker and speed > _TINY and is_yielding(ints, row) and stands_about(floats, ints, row):
        ask_for_way(m, row, stepper, x / speed, y / speed)


@kernel
def _part(m: MapArrays, row: int, other: int) -> None:
    """`other` is the earlier row."""
    floats, ints, frame = m.floats, m.ints, int(m.params[c.FRAME])
    if other == c.PLAYER_ROW and ints[c.YIELDS_TO, row] == c.PLAYER_ROW:
        return  # A friend on the grid is letting the player by.
    if max(ints[c.SQUEEZE, row], ints[c.SQUEEZE, other]) > frame:
        if squeezes_past(floats, ints, frame, other, row):
            _squeeze(m, other, row, frame)
            return
        if squeezes_past(floats, ints, frame, row, other):
            _squeeze(m, row, other, frame)
            return
    is_fixed, other_is_fixed = _is_fixed(ints, row), _is_fixed(ints, other)
    apart = floats[c.RADIUS, row] + floats[c.RADIUS, other]
    dx = floats[c.NEXT_X, row] - floats[c.NEXT_X, other]
    dy = floats[c.NEXT_Y, row] - floats[c.NEXT_Y, other]
    distance = length(dx, dy)
    depth = apart - distance
    is_shuffling = (ints[c.STATUS, row] | ints[c.STATUS, other]) & c.MAKING_WAY
    if depth <= (_SLOP if is_shuffling else _TINY) or (is_fixed and other_is_fixed):
        return
    if distance > _TINY:
        out_x, out_y = dx / distance, dy / distance
    else:
        # Each pair parts its own way, so that many on one point make a cluster and not a line.
        out_x, out_y = unit_vector(
            (ints[c.SERIAL, row] - ints[c.SERIAL, other] // 2) * _GOLDEN_ANGLE
        )
    # A long step may end past the other's middle. It is sent back the way it came.
    was_x, was_y = floats[c.X, row] - floats[c.X, other], floats[c.Y, row] - floats[c.Y, other]
    if was_x * dx + was_y * dy < 0.0:
        out_x, out_y, depth = -out_x, -out_y, apart + distance
    closing = -(floats[c.WANT_X, row] * out_x + floats[c.WANT_Y, row] * out_y)
    other_closing = floats[c.WANT_X, other] * out_x + floats[c.WANT_Y, other] * out_y
    closing, other_closing = (
        max(closing, 0.0) * FRAME_SECONDS,
        max(other_closing, 0.0) * FRAME_SECONDS,
    )
    depth = min(depth, closing + other_closing + max(_EASE_APART, depth / 2))
    lead = lead_over(floats, ints, row, other) if avoids(ints, row) else 0.0
    # Each gives way as far as it is to blame, so that nobody is shoved and no queue is crushed.
    if is_fixed or other_is_fixed:
        share = 0.0 if is_fixed else 1.0
    elif lead != 0.0:
        share = 0.0 if lead > 0.0 else 1.0
    elif closing + other_closing > 0.0:
        share = closing / (closing + other_closing)
    elif other == c.PLAYER_ROW:
        share = 1.0
    else:
        mass, other_mass = floats[c.MASS, row], floats[c.MASS, other]
        share = max(mass, other_mass) / (mass + other_mass)
        share = share if mass < other_mass else 1.0 - share
    if (ints[c.TRAITS, row] ^ ints[c.TRAITS, other]) & c.ON_GRID:
        _ask_for_stepper(m, row, other)
        _ask_for_stepper(m, other, row)
    if share > 0.0:
        _push(floats, ints, row, other, out_x, out_y, depth * share)
    if share < 1.0:
        _push(floats, ints, other, row, -out_x, -out_y, depth * (1.0 - share))


@kernel(inline=True)
def _step_of(floats: FloatTable, row: int) -> float:
    dx, dy = floats[c.NEXT_X, row] - floats[c.X, row], floats[c.NEXT_Y, row] - floats[c.Y, row]
    return float(abs(dx) + abs(dy))


@kernel
def separate(m: MapArrays, grid: NeighborGrid, close: Ints, count: int) -> None:
    """Part the pairs that would overlap. `close` lists the solid bodies that are not ALONE."""
    floats, ints = m.floats, m.ints
    for slot in range(count):
        row = natural(close[slot])
        x, y, radius = floats[c.NEXT_X, row], floats[c.NEXT_Y, row], floats[c.RADIUS, row]
        step = _step_of(floats, row)
        reach = radius + m.params[c.WIDEST_RADIUS] + max(step, FASTEST_ALONE * FRAME_SECONDS)
        for entry in range(gather(grid, x, y, reach)):
            other = natural(grid.found[entry])
            dx, dy = x - floats[c.NEXT_X, other], y - floats[c.NEXT_Y, other]
            apart, status = radius + floats[c.RADIUS, other], ints[c.STATUS, other]
            if dx * dx + dy * dy >= apart * apart or other == row or not status & c.SOLID:
                continue
            # Of two that are listed, the quicker is sure to find the other.
            other_step = _step_of(floats, other)
            is_mine = step > other_step or (step == other_step and row > other)
            if (is_mine or status & c.ALONE) and are_level(floats, row, other):
                _part(m, max(row, other), min(row, other))
