"""The velocity with which a walker passes those in its way."""

import math

from overworld.core.geometry.ground import ANY_KIND, COVERED, UPRIGHT
from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.movement.intent import (
    MARGIN,
    aim_gap,
    are_level,
    has_same_goal,
    holds_the_spot,
    is_stranded,
    is_yielding,
    lead_over,
    stands_about,
    velocity_of,
    wish_of,
)
from overworld.kernels.movement.looking import LOOK_EVERY, Lookout
from overworld.kernels.movement.making_way import ask_for_way
from overworld.kernels.movement.orca import LEAST, add_plane, collides, nearest_allowed, way_past
from overworld.kernels.movement.progress import SETTLE_AFTER, STUCK_AFTER, squeezes_past
from overworld.kernels.spatial.cells import kind_at
from overworld.kernels.spatial.queries import in_cells

WALL_SIDES = 4
_HORIZON, _QUEUE_HORIZON, _IDLER_HORIZON, _WALL_HORIZON = 1.5, 0.4, 0.7, 0.15
"""How many seconds ahead it minds another walker, one before it in a queue, an idler, a wall."""
_STROLL_HORIZON = 0.3
_BIAS, _BIAS_GAIN = 0.4, 4.0
"""A deflected walker turns its wish right by this tangent, all of it once a quarter is lost."""
_GAP_BIAS = 2.0
_CREEP = 0.1
"""A walker in a queue stands still, rather than gain less than this share of its speed."""
_HELD_UP = 0.6
"""Below this share of its speed, a walker counts as held up."""
_TINY = 1e-6


@kernel
def _add_walls(m: MapArrays, planes: FloatTable, row: int, speed: float) -> None:
    """A half-plane for the nearest blocked cell on each of four sides."""
    scale, outside = m.params[c.CELLS_PER_TILE], int(m.params[c.OUTSIDE])
    x, y = in_cells(m.params, m.floats[c.X, row], m.floats[c.Y, row])
    radius = m.floats[c.RADIUS, row] * scale
    reach = radius + min(speed * _WALL_HORIZON, 1.0) * scale
    mask = m.ints[c.STOPPED_BY, row] & (ANY_KIND | COVERED)
    if kind_at(m.surface, outside, math.floor(x), math.floor(y)) & mask & ANY_KIND:
        mask &= UPRIGHT  # It is being carried over ground that it could not walk on.
    for side in range(WALL_SIDES):
        add_plane(planes, side, 0.0, 0.0, -c.FAR)
    for line in range(math.floor(y - reach), math.floor(y + reach) + 1):
        for column in range(math.floor(x - reach), math.floor(x + reach) + 1):
            if kind_at(m.surface, outside, column, line) & mask:
                dx = x - min(max(x, float(column)), column + 1.0)
                dy = y - min(max(y, float(line)), line + 1.0)
                span = length(dx, dy)
                side = int(dx > 0.0) if abs(dx) > abs(dy) else 2 + int(dy > 0.0)
                least = min(radius - span, 0.0) / scale / _WALL_HORIZON
                # A solid thing marks whole cells, so a body can be well inside a marked one.
                if span > radius / 2 and least > planes[side, LEAST]:
                    add_plane(planes, side, dx / span, dy / span, least)


@kernel(inline=True)
def _seconds_left(floats: FloatTable, ints: IntTable, row: int, speed: float) -> float:
    """Until it stops or turns. What it would meet only later is not in its way."""
    if ints[c.MODE, row] == c.FLEE:
        return _HORIZON
    dx, dy = aim_gap(floats, ints, row)
    if ints[c.ROUTE, row] == c.WAYPOINTS:
        return length(dx, dy) / speed + _QUEUE_HORIZON
    if ints[c.MODE, row] == c.ROAM:
        return min(length(dx, dy) / speed + LOOK_EVERY * FRAME_SECONDS, _STROLL_HORIZON)
    return max(length(dx, dy) - floats[c.WITHIN, row], 0.0) / speed + LOOK_EVERY * FRAME_SECONDS


@kernel(inline=True)
def _ignores(floats: FloatTable, ints: IntTable, frame: int, row: int, other: int) -> bool:
    if other == ints[c.GOAL_BODY, row] or not are_level(floats, row, other):
        return True
    if max(ints[c.SQUEEZE, row], ints[c.SQUEEZE, other]) <= frame:
        return False
    return squeezes_past(floats, ints, frame, row, other) or squeezes_past(
        floats, ints, frame, other, row
    )


@kernel(inline=True)
def _may_go_round(floats: FloatTable, ints: IntTable, row: int, other: int) -> bool:
    """Whether it looks for a gap among those who reached its goal first, and so rings the goal."""
    is_fresh = (
        ints[c.SINCE_GAIN, row] < SETTLE_AFTER - LOOK_EVERY and ints[c.PASSAGE, row] == c.NOBODY
    )
    return bool(is_fresh and has_same_goal(floats, ints, row, other))


@kernel
def _ask_idlers(
    m: MapArrays, near: Lookout, idlers: int, row: int, way_x: float, way_y: float
) -> None:
    """`idlers` has a bit for each neighbor that stands in the walker's way."""
    ints, slot = m.ints, 0
    if ints[c.MODE, row] == c.ROAM or ints[c.STATUS, row] & c.WAITS or is_stranded(ints, row):
        return
    while idlers >> slot:
        other = near.rows[slot]
        is_its_quarry = ints[c.TARGET, other] == row and ints[c.SENSED, other] != 0
        is_its_quarry |= (
            ints[c.GOAL_BODY, other] == row and ints[c.HOSTILE, other] & ints[c.TEAM, row] != 0
        )
        if idlers >> slot & 1 and is_yielding(ints, other) and not is_its_quarry:
            ask_for_way(m, other, row, way_x, way_y)
        slot += 1


@kernel(inline=True)
def _meets_any(
    floats: FloatTable, ints: IntTable, near: Lookout, count: int, row: int, horizon: float
) -> bool:
    """A quick test, which spares most looks the rest."""
    wish_x, wish_y = wish_of(floats, ints, row)
    for slot in range(count):
        other = natural(near.rows[slot])
        dx, dy = floats[c.X, other] - floats[c.X, row], floats[c.Y, other] - floats[c.Y, row]
        vx, vy = velocity_of(floats, ints, other)
        apart = floats[c.RADIUS, row] + floats[c.RADIUS, other] + MARGIN
        if collides(dx, dy, wish_x - vx, wish_y - vy, apart, horizon):
            return True
    return False


@kernel
def choose_velocity(m: MapArrays, near: Lookout, count: int, row: int) -> tuple[float, float]:
    """It also notes who holds the walker up, and asks idlers to make way."""
    floats, ints, planes = m.floats, m.ints, near.planes
    wish_x, wish_y = wish_of(floats, ints, row)
    own_x, own_y = wish_x, wish_y
    if ints[c.STATUS, row] & c.DODGING:
        own_x, own_y = floats[c.DODGE_X, row], floats[c.DODGE_Y, row]
    speed, frame = length(wish_x, wish_y), int(m.params[c.FRAME])
    seconds_left = _seconds_left(floats, ints, row, speed)
    ints[c.BLOCKER, row] = c.NOBODY
    if not _meets_any(floats, ints, near, count, row, min(seconds_left, _HORIZON)):
        return wish_x, wish_y
    used, blocker, idlers, meets_walker, seeks_gap = WALL_SIDES, c.NOBODY, 0, False, False
    for slot in range(count):
        other = natural(near.rows[slot])
        lead = lead_over(floats, ints, row, other)
        if lead > 0.0 or _ignores(floats, ints, frame, row, other):
            continue
        is_idler, is_ahead = lead == 0.0 and stands_about(floats, ints, other), lead < 0.0
        if is_idler and holds_the_spot(floats, ints, other, row):
            if not has_same_goal(floats, ints, row, other):
                continue  # It is what the walker is going up to.
            is_idler, is_ahead = False, True
        horizon = _IDLER_HORIZON if is_idler else _QUEUE_HORIZON if is_ahead else _HORIZON
        horizon = min(horizon, seconds_left)
        dx, dy = floats[c.X, other] - floats[c.X, row], floats[c.Y, other] - floats[c.Y, row]
        vx, vy = velocity_of(floats, ints, other)
        apart = floats[c.RADIUS, row] + floats[c.RADIUS, other] + MARGIN
        if collides(dx, dy, wish_x - vx, wish_y - vy, apart, horizon):
            blocker = other if blocker == c.NOBODY else blocker
            seeks_gap |= (
                is_ahead and vx == 0.0 and vy == 0.0 and _may_go_round(floats, ints, row, other)
            )
            meets_walker |= not (is_ahead or is_idler)
            idlers |= int(is_idler) << slot
        normal_x, normal_y, least = way_past(dx, dy, own_x - vx, own_y - vy, apart, horizon)
        used = add_plane(planes, used, normal_x, normal_y, least + vx * normal_x + vy * normal_y)
    if blocker == c.NOBODY:
        return wish_x, wish_y
    _add_walls(m, planes, row, speed)
    x, y = nearest_allowed(planes, used, wish_x, wish_y, speed)
    forward = (x * wish_x + y * wish_y) / (speed * speed)
    if meets_walker or seeks_gap or (idlers and ints[c.STALL, row] < STUCK_AFTER):
        # Walkers all keep to the right, so that no crowd locks. An idler is passed either side.
        bias = (_GAP_BIAS if seeks_gap else _BIAS) * min(1.0, _BIAS_GAIN * (1.0 - forward))
        bias = bias if meets_walker or y * wish_x - x * wish_y > -_TINY else -bias
        shrink = 1.0 / length(1.0, bias)
        turned_x, turned_y = (wish_x - wish_y * bias) * shrink, (wish_y + wish_x * bias) * shrink
        x, y = nearest_allowed(planes, used, turned_x, turned_y, speed)
    elif forward < _CREEP:
        x, y = 0.0, 0.0
    if forward < _HELD_UP:
        ints[c.BLOCKER, row] = blocker
        _ask_idlers(m, near, idlers, row, wish_x / speed, wish_y / speed)
    return x, y
