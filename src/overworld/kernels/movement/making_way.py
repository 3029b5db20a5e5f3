"""An idler that is in a walker's way steps aside, and goes back once the way is clear."""

import math

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural, unit_vector
from overworld.kernels.movement.intent import (
    are_level,
    is_stranded,
    is_yielding,
    stands_about,
    velocity_of,
)
from overworld.kernels.movement.progress import stands_firm
from overworld.kernels.spatial.boxes import box_overlap, gather_boxes
from overworld.kernels.spatial.queries import can_walk

_ROOM = 0.15
"""Left between the idler and the walker's path."""
_STAY_FRAMES = 45
_STEP_FRAMES = 15
"""For so long after one request, it takes no other."""
_LONGEST_RETURN = 20 * FRAME_RATE
_FARTHEST = 5.0
"""From its place. If it would have to go farther, the walker squeezes past instead."""
_ADVANCE, _ADVANCES = 0.6, 3
_RETREAT_TURN, _RETREATS = 30.0, 7
_THERE = 1e-6
_PUSHING = 0.1
_PASSING_ROOM = 1.0


@kernel(inline=True)
def shuffles(params: Floats, status: int) -> bool:
    """Whether a body that is held moves all the same, to make way."""
    return bool(status & c.MAKING_WAY and not int(params[c.HOLDS]) & (c.BATTLE | c.PAUSE))


@kernel
def is_on_a_plate(m: MapArrays, row: int, x: float, y: float) -> bool:
    floats, ints, radius = m.floats, m.ints, m.floats[c.RADIUS, row]
    nearby = gather_boxes(
        floats, ints, m.boxes, x - radius, y - radius, x + radius, y + radius, False
    )
    for slot in range(nearby):
        box = ints[c.NEARBY, slot]
        is_felt = ints[c.FEELS, box] & ints[c.TRAITS, row] != 0
        is_felt &= ints[c.TRAITS, box] & c.PRESSABLE != 0
        if is_felt and box_overlap(floats, box, x, y, radius)[0] > 0.0:
            return True
    return False


@kernel
def _try_spot(m: MapArrays, row: int, dx: float, dy: float) -> bool:
    floats = m.floats
    x, y = floats[c.X, row], floats[c.Y, row]
    to_x, to_y = x + dx, y + dy
    if length(to_x - floats[c.REST_X, row], to_y - floats[c.REST_Y, row]) > _FARTHEST:
        return False
    if not can_walk(m, row, x, y, to_x, to_y, False) or is_on_a_plate(m, row, to_x, to_y):
        return False
    # The way back has one bend at most. A walker that waits has no need of one.
    bend_x, bend_y = floats[c.BEND_X, row], floats[c.BEND_Y, row]
    if m.ints[c.MODE, row] != c.TRAVEL and not can_walk(m, row, to_x, to_y, bend_x, bend_y, False):
        return False
    floats[c.ASIDE_X, row], floats[c.ASIDE_Y, row] = to_x, to_y
    return True


@kernel
def _pick_spot(m: MapArrays, row: int, walker: int, way_x: float, way_y: float) -> bool:
    """Beside the walker's path if there is room, and else farther along it."""
    floats = m.floats
    dx, dy = floats[c.X, row] - floats[c.X, walker], floats[c.Y, row] - floats[c.Y, walker]
    offset, needed = (
        dy * way_x - dx * way_y,
        floats[c.RADIUS, row] + floats[c.RADIUS, walker] + _ROOM,
    )
    # A walker keeps to its right, so from dead ahead the idler goes to the walker's left.
    side = 1.0 if offset > _THERE else -1.0
    for attempt in range(2 * _ADVANCES):
        across = (side if attempt % 2 == 0 else -side) * needed - offset
        along = attempt // 2 * _ADVANCE
        if attempt % 2 and abs(offset) > needed / 2:
            continue
        if _try_spot(m, row, way_x * along - way_y * across, way_y * along + way_x * across):
            return True
    for attempt in range(_RETREATS):
        cos, sin = unit_vector(
            (attempt + 1) // 2 * (_RETREAT_TURN if attempt % 2 else -_RETREAT_TURN) * side
        )
        if _try_spot(m, row, way_x * cos - way_y * sin, way_x * sin + way_y * cos):
            return True
    return False


@kernel
def ask_for_way(m: MapArrays, row: int, walker: int, way_x: float, way_y: float) -> None:
    """Have an idler leave the path of a walker, which heads along a unit vector."""
    floats, ints = m.floats, m.ints
    x, y, status, mode = floats[c.X, row], floats[c.Y, row], ints[c.STATUS, row], ints[c.MODE, row]
    if mode == c.GLIDE or mode == c.LAUNCH or floats[c.USUAL_SPEED, row] == 0.0:
        return
    is_busy = status & c.MAKING_WAY != 0 and ints[c.STAY, row] > _STAY_FRAMES - _STEP_FRAMES
    if is_busy or is_on_a_plate(m, row, x, y):
        return
    if not status & c.MAKING_WAY:
        floats[c.REST_X, row], floats[c.REST_Y, row] = x, y
    if can_walk(m, row, x, y, floats[c.REST_X, row], floats[c.REST_Y, row], False):
        floats[c.BEND_X, row], floats[c.BEND_Y, row] = x, y
    if _pick_spot(m, row, walker, way_x, way_y):
        ints[c.STAY, row] = _STAY_FRAMES
        status &= ~(c.COASTS | c.WAY_CLEAR | c.ALONE | c.DODGING | c.EASES)
        ints[c.STATUS, row] = status | c.MAKING_WAY | c.TURNED


@kernel
def remember_place(floats: FloatTable, ints: IntTable, row: int) -> None:
    """An idler that a walker shoves aside goes back, as if it had made way."""
    mode, status = ints[c.MODE, row], ints[c.STATUS, row]
    is_idle = (mode == c.IDLE or mode == c.WAIT) and not status & c.MAKING_WAY
    if is_idle and is_yielding(ints, row) and floats[c.USUAL_SPEED, row] > 0.0:
        x, y = floats[c.X, row], floats[c.Y, row]
        floats[c.REST_X, row] = floats[c.BEND_X, row] = floats[c.ASIDE_X, row] = x
        floats[c.REST_Y, row] = floats[c.BEND_Y, row] = floats[c.ASIDE_Y, row] = y
        ints[c.STAY, row] = _STAY_FRAMES - _STEP_FRAMES
        ints[c.STATUS, row] = status & ~(c.COASTS | c.WAY_CLEAR | c.ALONE) | c.MAKING_WAY


@kernel
def reconsider(m: MapArrays, near: Ints, count: int, row: int) -> None:
    """On each look: pass the request on to idlers that hem it in, or choose the way back."""
    floats, ints = m.floats, m.ints
    x, y, radius = floats[c.X, row], floats[c.Y, row], floats[c.RADIUS, row]
    if ints[c.STAY, row] > 0:
        way_x, way_y = floats[c.ASIDE_X, row] - x, floats[c.ASIDE_Y, row] - y
        span = length(way_x, way_y)
        for slot in range(count if span > _PUSHING else 0):
            other = natural(near[slot])
            dx, dy = floats[c.X, other] - x, floats[c.Y, other] - y
            vx, vy = velocity_of(floats, ints, other)
            is_pressed = length(dx, dy) < radius + floats[c.RADIUS, other] + _PUSHING
            is_idle = vx == 0.0 and vy == 0.0 and ints[c.BLOCKER, other] != row
            if (
                is_pressed
                and is_idle
                and dx * way_x + dy * way_y > 0.0
                and is_yielding(ints, other)
            ):
                ask_for_way(m, other, row, way_x / span, way_y / span)
        return
    to_x, to_y = floats[c.REST_X, row], floats[c.REST_Y, row]
    for slot in range(count):
        other = natural(near[slot])
        if ints[c.STATUS, other] & c.MAKING_WAY and ints[c.STAY, other] <= 0:
            continue  # It is going back too, perhaps to where this one stands.
        gap = length(floats[c.X, other] - to_x, floats[c.Y, other] - to_y)
        is_walker = ints[c.MODE, other] == c.TRAVEL or other == c.PLAYER_ROW
        is_passing = is_walker and not stands_about(floats, ints, other)
        if is_passing:
            gap = min(gap, length(floats[c.X, other] - x, floats[c.Y, other] - y)) - _PASSING_ROOM
        if gap < radius + floats[c.RADIUS, other] - _THERE:
            floats[c.ASIDE_X, row], floats[c.ASIDE_Y, row] = x, y
            return
    if can_walk(m, row, x, y, to_x, to_y, False):
        # It does not turn back again, if a squeeze should push it off this line.
        floats[c.BEND_X, row], floats[c.BEND_Y, row] = to_x, to_y
    floats[c.ASIDE_X, row], floats[c.ASIDE_Y, row] = floats[c.BEND_X, row], floats[c.BEND_Y, row]


@kernel(inline=True)
def _is_passable(floats: FloatTable, ints: IntTable, row: int) -> bool:
    return stands_about(floats, ints, row) and not stands_firm(floats, ints, row)


@kernel
def stop_short(m: MapArrays, near: Ints, count: int, row: int) -> None:
    """Go only as far as the first body in the way, so as not to shiver against it. On the way
    back, squeeze past those who have come to stay."""
    floats, ints = m.floats, m.ints
    x, y = floats[c.X, row], floats[c.Y, row]
    way_x, way_y = floats[c.ASIDE_X, row] - x, floats[c.ASIDE_Y, row] - y
    span = length(way_x, way_y)
    way_x, way_y = way_x / max(span, _THERE), way_y / max(span, _THERE)
    for slot in range(count):
        other = natural(near[slot])
        dx, dy = floats[c.X, other] - x, floats[c.Y, other] - y
        along, across = dx * way_x + dy * way_y, dy * way_x - dx * way_y
        apart = floats[c.RADIUS, row] + floats[c.RADIUS, other]
        if along > 0.0 and abs(across) < apart and are_level(floats, row, other):
            room = max(along - math.sqrt(apart * apart - across * across), 0.0)
            if ints[c.STAY, row] > 0 or not _is_passable(floats, ints, other):
                span = min(span, room)
            elif room < span:
                ints[c.SQUEEZE, row] = int(m.params[c.FRAME]) + _STEP_FRAMES
    floats[c.ASIDE_X, row], floats[c.ASIDE_Y, row] = x + way_x * span, y + way_y * span
    if span * FRAME_RATE < length(floats[c.WANT_X, row], floats[c.WANT_Y, row]) - _THERE:
        floats[c.WANT_X, row], floats[c.WANT_Y, row] = 0.0, 0.0
        floats[c.NEXT_X, row], floats[c.NEXT_Y, row] = x, y


@kernel
def carry_place(floats: FloatTable, row: int, dx: float, dy: float) -> None:
    """A rider's place, and its way back there, move with what it stands on."""
    floats[c.REST_X, row] += dx
    floats[c.REST_Y, row] += dy
    floats[c.BEND_X, row] += dx
    floats[c.BEND_Y, row] += dy
    floats[c.ASIDE_X, row] += dx
    floats[c.ASIDE_Y, row] += dy


@kernel
def step_aside(m: MapArrays, row: int, has_own_way: bool) -> tuple[float, float]:
    """The velocity of a body that is making way. It stops doing so once it is back, or has
    somewhere of its own to go."""
    floats, ints = m.floats, m.ints
    x, y, mode = floats[c.X, row], floats[c.Y, row], ints[c.MODE, row]
    if ints[c.STATUS, row] & c.STUNNED and mode != c.GLIDE and mode != c.LAUNCH:
        # It goes back when it has come round.
        ints[c.STAY, row] = min(ints[c.STAY, row], 0)
        return 0.0, 0.0
    ints[c.STAY, row] -= 1
    is_back = length(floats[c.REST_X, row] - x, floats[c.REST_Y, row] - y) <= _THERE
    is_free = has_own_way and not ints[c.STATUS, row] & c.WAITS and not is_stranded(ints, row)
    is_over = is_back or has_own_way or ints[c.STAY, row] < -_LONGEST_RETURN
    if (
        is_free
        or (ints[c.STAY, row] <= 0 and is_over)
        or mode == c.GLIDE
        or mode == c.LAUNCH
        or not is_yielding(ints, row)
    ):
        ints[c.STATUS, row] &= ~c.MAKING_WAY
        return 0.0, 0.0
    dx, dy = floats[c.ASIDE_X, row] - x, floats[c.ASIDE_Y, row] - y
    distance = length(dx, dy)
    if ints[c.STATUS, row] & c.BUMPED and ints[c.SQUEEZE, row] <= m.params[c.FRAME]:
        floats[c.ASIDE_X, row], floats[c.ASIDE_Y, row], distance = x, y, 0.0
    if distance <= _THERE:
        return 0.0, 0.0
    share = min(floats[c.USUAL_SPEED, row], distance * FRAME_RATE) / distance
    return dx * share, dy * share
