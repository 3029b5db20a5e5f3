"""Walking a plan on the grid: to an order's goal, out of a walker's way, and back to a post."""

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.grid_goals import UNSEEN_SPOT, aim_of, is_there
from overworld.kernels.movement.grid_ground import can_step, is_past_tether
from overworld.kernels.movement.grid_manners import (
    MOVING,
    ask_for_way,
    is_making_way,
    must_keep_aside,
    state_of_queue,
)
from overworld.kernels.movement.grid_search import (
    FOUND,
    HELD_BACK,
    NO_ROUTE,
    TOO_FAR,
    find_way_aside,
    is_moving,
    is_standing,
    plan_route,
    will_yield,
)
from overworld.kernels.movement.grid_steps import (
    begin_step,
    face_way,
    own_pace,
    strain,
    try_step,
)
from overworld.kernels.movement.grid_tiles import (
    NO_TILE,
    NO_WAY,
    SPENT,
    Grid,
    beside,
    body_on,
    center_of,
    is_on_grid,
    next_tile,
    offset,
    steps_between,
    tile_at,
    ways_toward,
)
from overworld.kernels.movement.steering import JUMP_SPEED
from overworld.kernels.movement.travel import NEEDS_ROUTE, NEEDS_WAYPOINT
from overworld.kernels.movement.turning import aim_toward

BUDGET = 4096
"""Once a frame's searches have visited so many tiles, the rest wait for a later one."""
_RETHINK_EVERY = 8
_RETRY_EVERY = 32
_QUEUE_DISCOUNT = 16
"""In a queue that moves, only one frame in so many counts as stalled."""
_SHOVE_AFTER = 16
_STALE_SHARE = 4
_WAYPOINT_RANGE = 1.5
_RETURN_PATIENCE = 3 * FRAME_RATE
_NO_RECORD = 1 << 40


@kernel
def _end_walk(ints: IntTable, row: int, outcome: int) -> None:
    ints[c.STEPS, row] = 0
    if not ints[c.STATUS, row] & c.KEEPS_ON:
        ints[c.WAKE, row] |= outcome
        ints[c.MODE, row], ints[c.TIMER, row] = c.WAIT, c.ENDLESS


@kernel
def _wait(m: MapArrays, row: int, behind: int) -> None:
    ints = m.ints
    ints[c.WAITED, row] += 1
    is_queue_moving = state_of_queue(m.floats, ints, behind) == MOVING
    if not is_queue_moving or ints[c.WAITED, row] % _QUEUE_DISCOUNT == 0:
        ints[c.STALL, row] += 1


@kernel
def _needs_a_plan(m: MapArrays, g: Grid, row: int) -> bool:
    floats, ints = m.floats, m.ints
    tile, waited = next_tile(ints, row), ints[c.WAITED, row]
    if tile == NO_TILE:
        return bool(waited % _RETRY_EVERY == 0)
    if is_past_tether(floats, row, tile) or not can_step(m, row, ints[c.TILE, row], tile):
        ints[c.STEPS, row], ints[c.WAITED, row] = 0, 0
        return True
    other = body_on(ints, g, row, tile)
    if other == c.NOBODY:
        return False
    is_between_steps = ints[c.STEPS, other] > 0 and ints[c.WAITED, other] == 0
    if is_moving(floats, ints, other) or is_between_steps:
        return bool(waited % _RETRY_EVERY == _RETRY_EVERY - 1)
    return bool(waited % _RETHINK_EVERY == 0)


@kernel
def _take_step(m: MapArrays, g: Grid, row: int, speed: float, is_fresh: bool) -> None:
    """The next of its plan. If the plan is fresh, it has found no way round whoever is there."""
    floats, ints = m.floats, m.ints
    tile, way = next_tile(ints, row), ints[c.PLAN, row] & 3
    if tile == NO_TILE or speed <= 0.0 or ints[c.TRAITS, row] & c.PINNED:
        _wait(m, row, c.NOBODY)
        return
    face_way(floats, ints, row, way)
    other = body_on(ints, g, row, tile)
    # A free body cannot be asked, but one that would make way is pushed aside in the end.
    is_free_body = other != c.NOBODY and not is_on_grid(ints, other)
    if is_free_body and ints[c.WAITED, row] >= _SHOVE_AFTER and will_yield(m, other, row):
        other = c.NOBODY
    if other == c.NOBODY:
        ints[c.PLAN, row], ints[c.STEPS, row] = ints[c.PLAN, row] >> 2, ints[c.STEPS, row] - 1
        begin_step(m, g, row, tile, speed)
        return
    ints[c.BLOCKER, row], ints[c.PRESSED, row] = other, other
    _wait(m, row, other)
    if is_fresh and not is_free_body and floats[c.PACE, other] == 0.0:
        ask_for_way(m, g, row, other, speed)


@kernel
def _note_progress(m: MapArrays, row: int) -> None:
    """Only getting nearer along the route than it has yet been counts."""
    ints = m.ints
    if m.floats[c.PACE, row] > 0.0:
        ints[c.TO_GO, row] -= 1
        if ints[c.TO_GO, row] < ints[c.LEAST_TO_GO, row]:
            ints[c.LEAST_TO_GO, row], ints[c.STALL, row] = ints[c.TO_GO, row], 0


@kernel
def _is_crowded_out(
    m: MapArrays, g: Grid, row: int, x: float, y: float, within: float, body: int
) -> bool:
    """Whether others stand on every tile from here to the aim."""
    ints = m.ints
    tile, plan = ints[c.TILE, row], ints[c.PLAN, row]
    for _ in range(ints[c.STEPS, row]):
        tile, plan = beside(tile, plan & 3), plan >> 2
        other = body_on(ints, g, row, tile)
        if other == c.NOBODY or not is_standing(m.floats, ints, other):
            return False
        if is_making_way(ints, other):
            return False
    return is_there(m, row, tile, x, y, within, body)


@kernel
def _go_straight(m: MapArrays, g: Grid, row: int, goal: int) -> None:
    floats, ints = m.floats, m.ints
    columns, lines = offset(ints[c.TILE, row], goal)
    first, second = ways_toward(float(columns), float(lines))
    speed, status = floats[c.SPEED, row], ints[c.STATUS, row]
    way = first
    if not try_step(m, g, row, first, speed):
        way = second if try_step(m, g, row, second, speed) else first
    if way != NO_WAY:
        face_way(floats, ints, row, way)
    if floats[c.PACE, row] > 0.0:
        ints[c.TO_GO, row] = abs(columns) + abs(lines)
        _note_progress(m, row)
        return
    ints[c.STALL, row] += 1
    other = body_on(ints, g, row, goal) if abs(columns) + abs(lines) == 1 else c.NOBODY
    if other != c.NOBODY and is_standing(floats, ints, other):
        _end_walk(ints, row, wakes.DONE)
    elif status & c.JUMPS and status & c.GROUNDED:
        floats[c.RISE, row] = JUMP_SPEED
        ints[c.STATUS, row] = status & ~c.GROUNDED


@kernel
def _heads_for_a_waypoint(m: MapArrays, row: int) -> bool:
    """Whether it is on the router's route, and not yet on the last leg."""
    floats = m.floats
    dx = floats[c.FROM_X, row] - floats[c.WAY_X, row]
    dy = floats[c.FROM_Y, row] - floats[c.WAY_Y, row]
    return bool(m.ints[c.ROUTE, row] == c.WAYPOINTS and length(dx, dy) > _WAYPOINT_RANGE)


@kernel
def _ask_router(ints: IntTable, row: int, need: int) -> None:
    ints[c.NEED, row], ints[c.STEPS, row], ints[c.WAITED, row] = need, 0, 0
    ints[c.LEAST_TO_GO, row] = _NO_RECORD


@kernel
def check_arrival(m: MapArrays, row: int) -> bool:
    """End a walk or a leg that is over. Returns whether one was."""
    floats, ints = m.floats, m.ints
    x, y, within, body = aim_of(m, row)
    if is_there(m, row, ints[c.TILE, row], x, y, within, body):
        ints[c.STALL, row], ints[c.WAITED, row], ints[c.BLOCKER, row] = 0, 0, c.NOBODY
        if body >= 0 and floats[c.WITHIN, row] < 1.0 and not ints[c.TRAITS, body] & c.IS_OBJECT:
            # It would go nearer if it could.
            ints[c.PRESSED, row] = body
            if ints[c.STATUS, row] & c.KEEPS_ON:
                aim_toward(floats, ints, row, x - floats[c.X, row], y - floats[c.Y, row])
        _end_walk(ints, row, wakes.DONE)
        return True
    x, y = floats[c.WAY_X, row], floats[c.WAY_Y, row]
    if _heads_for_a_waypoint(m, row) and is_there(
        m, row, ints[c.TILE, row], x, y, _WAYPOINT_RANGE, c.NOBODY
    ):
        _ask_router(ints, row, NEEDS_WAYPOINT)
        return True
    return False


@kernel
def _plan_walk(
    m: MapArrays, g: Grid, row: int, x: float, y: float, within: float, body: int
) -> None:
    """Search from here. A way too long for that comes from the router, and is searched by legs."""
    floats, ints = m.floats, m.ints
    route = ints[c.ROUTE, row]
    ints[c.STALL, row] += 1
    if _heads_for_a_waypoint(m, row):
        x, y = floats[c.WAY_X, row], floats[c.WAY_Y, row]
        outcome = plan_route(m, g, row, x, y, _WAYPOINT_RANGE, c.NOBODY)
        if outcome == TOO_FAR and ints[c.STEPS, row] == 0:
            _ask_router(ints, row, NEEDS_WAYPOINT)
    else:
        outcome = plan_route(m, g, row, x, y, within, body)
        is_routed = route == c.WAYPOINTS or (route == c.PRESSING and ints[c.WAITED, row] == 0)
        if outcome == TOO_FAR and not is_routed:
            floats[c.FROM_X, row], floats[c.FROM_Y, row] = x, y
            ints[c.ROUTE, row] = c.HALTED
            _ask_router(ints, row, NEEDS_ROUTE)
        elif outcome == FOUND and route != c.WAYPOINTS:
            ints[c.ROUTE, row] = c.DIRECT
    if outcome == NO_ROUTE and ints[c.STATUS, row] & c.KEEPS_ON:
        ints[c.ROUTE, row] = c.PRESSING
    elif outcome == NO_ROUTE:
        _end_walk(ints, row, wakes.FAILED)
    elif outcome == HELD_BACK and ints[c.STEPS, row] == 0:
        strain(ints, row)


@kernel
def has_run_out_of_patience(ints: IntTable, row: int) -> bool:
    """If it has, its walk fails."""
    is_out = ints[c.STALL, row] >= ints[c.PATIENCE, row] > 0
    if is_out and ints[c.MODE, row] == c.TRAVEL and not ints[c.STATUS, row] & c.KEEPS_ON:
        _end_walk(ints, row, wakes.FAILED)
        return True
    return False


@kernel
def travel(m: MapArrays, g: Grid, row: int) -> None:
    floats, ints = m.floats, m.ints
    if ints[c.STATUS, row] & c.ASKED or check_arrival(m, row):
        return
    if has_run_out_of_patience(ints, row):
        return
    x, y, within, body = aim_of(m, row)
    goal = tile_at(x, y)
    drift = steps_between(ints[c.GOAL_TILE, row], goal)
    is_stale = drift * _STALE_SHARE > steps_between(ints[c.TILE, row], goal)
    if is_stale or ints[c.ROUTE, row] == c.UNPLANNED or (drift > 0 and ints[c.STEPS, row] == 0):
        ints[c.GOAL_TILE, row], ints[c.LEAST_TO_GO, row] = goal, _NO_RECORD
        ints[c.ROUTE, row], ints[c.STEPS, row], ints[c.WAITED, row] = c.DIRECT, 0, 0
    if ints[c.STATUS, row] & c.STRAIGHT:
        _go_straight(m, g, row, goal)
        return
    is_fresh = _needs_a_plan(m, g, row)
    if is_fresh and g.counters[SPENT] >= BUDGET:
        return
    if is_fresh:
        _plan_walk(m, g, row, x, y, within, body)
    if ints[c.MODE, row] != c.TRAVEL or ints[c.NEED, row] != c.NO_NEED:
        return
    if is_fresh and _is_crowded_out(m, g, row, x, y, within, body):
        ints[c.BLOCKER, row] = body_on(ints, g, row, next_tile(ints, row))
        ints[c.WAITED, row] += 1
        _end_walk(ints, row, wakes.DONE)
        return
    _take_step(m, g, row, floats[c.SPEED, row], is_fresh)
    _note_progress(m, row)


@kernel
def make_way(m: MapArrays, g: Grid, row: int) -> None:
    """Go aside, and wait there until the walker has passed."""
    floats, ints = m.floats, m.ints
    walker = ints[c.YIELDS_TO, row]
    is_over = has_run_out_of_patience(ints, row) or not must_keep_aside(floats, ints, row)
    is_fresh = not is_over and ints[c.STEPS, row] > 0 and _needs_a_plan(m, g, row)
    if is_fresh and g.counters[SPENT] >= BUDGET:
        return
    if is_fresh:
        plan, steps = find_way_aside(m, g, row, walker, walker)
        ints[c.PLAN, row], ints[c.STEPS, row], is_over = plan, steps, steps == 0
    if is_over:
        ints[c.YIELDS_TO, row], ints[c.YIELDED, row] = c.NOBODY, 0
        ints[c.STEPS, row], ints[c.WAITED, row] = 0, 0
    elif ints[c.STEPS, row] > 0:
        _take_step(m, g, row, max(own_pace(floats, row), own_pace(floats, walker)), is_fresh)
    else:
        ints[c.BLOCKER, row] = walker
        _wait(m, row, walker)


@kernel
def go_back(m: MapArrays, g: Grid, row: int) -> None:
    """To the post that an idler left to make way, as soon as nobody has settled there."""
    floats, ints = m.floats, m.ints
    post = ints[c.POST, row]
    other = body_on(ints, g, row, post)
    if post == ints[c.TILE, row]:
        aim_toward(floats, ints, row, floats[c.POST_FACE_X, row], floats[c.POST_FACE_Y, row])
    if post == ints[c.TILE, row] or ints[c.STALL, row] > _RETURN_PATIENCE:
        ints[c.POST, row], ints[c.STEPS, row], ints[c.BLOCKER, row] = NO_TILE, 0, c.NOBODY
        return
    if other != c.NOBODY and (ints[c.POST, other] in (NO_TILE, post) or is_making_way(ints, other)):
        ints[c.STEPS, row], ints[c.WAITED, row] = 0, 0
        return
    is_fresh = _needs_a_plan(m, g, row)
    if is_fresh and g.counters[SPENT] >= BUDGET:
        return
    if is_fresh:
        x, y = center_of(post)
        plan_route(m, g, row, x, y, 0.0, UNSEEN_SPOT)
        ints[c.STALL, row] += 1
    _take_step(m, g, row, own_pace(floats, row), is_fresh)
