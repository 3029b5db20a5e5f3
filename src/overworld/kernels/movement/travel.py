"""Walks to a goal: when one has ended, and when it needs a route or its route's next leg."""

from overworld.core.geometry.ground import COVERED, STANDER, WALL
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.movement.grid_tiles import is_on_grid
from overworld.kernels.movement.intent import avoids, goal_gap, holds_the_spot
from overworld.kernels.movement.progress import SETTLE_AFTER, STUCK_AFTER, has_given_up
from overworld.kernels.movement.routines import carry_on
from overworld.kernels.perception.light import eye_height
from overworld.kernels.spatial.cells import sweep_is_clear
from overworld.kernels.spatial.costs import Costs, is_cheapest
from overworld.kernels.spatial.queries import can_walk, cast_ray, in_cells

NEEDS_ROUTE, NEEDS_WAYPOINT, NEEDS_DETOUR = range(3)
NEEDS = 3
"""`check_routes` lists a row as `row * NEEDS + need`."""

LOOK_AHEAD_FRAMES = 10
_BUMPS_TO_SETTLE = 15
_CUT_CORNER = 1.5
"""A walker that has been turned aside may leave out a waypoint that is this near."""
_FARTHEST_DASH = 32.0
"""A chaser on a route does not look for a straight way that is longer than this."""
_GOAL_MOVED = 0.1
_STALE_SHARE = 0.25
_EXACT = 1e-6


@kernel
def _is_crowded_out(floats: FloatTable, ints: IntTable, row: int, beyond: float) -> bool:
    """Whether others have the spot, and this, so far beyond it, is as near as the walker gets."""
    blocker = ints[c.BLOCKER, row]
    if blocker == c.NOBODY or ints[c.STALL, row] < _BUMPS_TO_SETTLE:
        return False
    if avoids(ints, row):
        return bool(
            ints[c.SINCE_GAIN, row] >= SETTLE_AFTER and holds_the_spot(floats, ints, blocker, row)
        )
    return bool(ints[c.STATUS, row] & c.BUMPED != 0 and beyond <= 3 * floats[c.RADIUS, row])


@kernel
def _ending(m: MapArrays, row: int) -> int:
    floats, ints = m.floats, m.ints
    dx, dy = goal_gap(floats, ints, row)
    distance, within = length(dx, dy), floats[c.WITHIN, row]
    if distance <= within + _EXACT:
        if ints[c.STATUS, row] & c.BLIND or distance <= floats[c.RADIUS, row]:
            return wakes.DONE
        # With a wall between, being near is not having arrived.
        x, y, eye = floats[c.X, row], floats[c.Y, row], eye_height(floats, row)
        to_x, to_y, goal_body = x + dx, y + dy, ints[c.GOAL_BODY, row]
        ray = cast_ray(m, x, y, eye, to_x, to_y, eye, WALL, c.OPAQUE, goal_body)
        if ray[0] == 1.0:
            return wakes.DONE
    if _is_crowded_out(floats, ints, row, distance - within):
        return wakes.DONE
    return wakes.FAILED if has_given_up(ints, row) else 0


@kernel
def _settle(floats: FloatTable, ints: IntTable, row: int) -> None:
    dx, dy = goal_gap(floats, ints, row)
    floats[c.GOAL_X, row], floats[c.GOAL_Y, row] = floats[c.X, row] + dx, floats[c.Y, row] + dy
    ints[c.STATUS, row] |= c.SETTLED


@kernel
def _has_passed_waypoint(m: MapArrays, row: int) -> bool:
    floats, status, stall = m.floats, m.ints[c.STATUS, row], m.ints[c.STALL, row]
    x, y, radius = floats[c.X, row], floats[c.Y, row], floats[c.RADIUS, row]
    way_x, way_y = floats[c.WAY_X, row], floats[c.WAY_Y, row]
    distance = length(way_x - x, way_y - y)
    if status & c.EXTERNAL and stall == 0:
        return bool(distance <= radius / 4)
    if distance <= (2 * radius if status & c.EXTERNAL else _EXACT):
        return True
    if not status & (c.BUMPED | c.DODGING) or distance > _CUT_CORNER + radius:
        return False
    after_x, after_y = floats[c.AFTER_X, row], floats[c.AFTER_Y, row]
    if after_x == way_x and after_y == way_y:
        is_kept_off = status & c.BUMPED != 0 and (stall > 0 or not avoids(m.ints, row))
        return bool(is_kept_off and distance <= 2 * radius)
    if distance <= 2 * radius:
        # One that squeezes past bodies can get to the corner, and so must not cut into the wall.
        is_squeezing = m.ints[c.SQUEEZE, row] > m.params[c.FRAME] and avoids(m.ints, row)
        return not is_squeezing or can_walk(m, row, x, y, after_x, after_y, True)
    return not status & c.DETOURS and can_walk(m, row, x, y, after_x, after_y, True)


@kernel(entry=True)
def collect_wakes(m: MapArrays, steps: FloatTable, awake: Ints, count: int, woken: Ints) -> int:
    """End the walks that are over, and list all that wait for a decision. Returns how many."""
    ints = m.ints
    waiting = 0
    for slot in range(count):
        row = natural(awake[slot])
        is_walking = ints[c.MODE, row] == c.TRAVEL and ints[c.COAST, row] == 0
        if is_walking and ints[c.STATUS, row] & (c.RUNS | c.KEEPS_ON) == c.RUNS:
            ending = 0 if is_on_grid(ints, row) else _ending(m, row)
            if ending == wakes.DONE:
                _settle(m.floats, ints, row)
            if ending:
                ints[c.WAKE, row] |= ending
                ints[c.MODE, row], ints[c.TIMER, row], ints[c.COAST, row] = c.WAIT, c.ENDLESS, 0
        if ints[c.WAKE, row] != 0 and ints[c.STATUS, row] & c.THINKS:
            carry_on(m.floats, ints, steps, row)
            woken[waiting] = row
            waiting += ints[c.WAKE, row] != 0
    return waiting


@kernel
def _has_no_cheaper_way(m: MapArrays, costs: Costs, row: int) -> bool:
    """Whether the ground's costs allow a walker to go straight, as far as it has to go."""
    floats = m.floats
    dx, dy = goal_gap(floats, m.ints, row)
    share = max(1.0 - floats[c.WITHIN, row] / max(length(dx, dy), _EXACT), 0.0)
    x, y = floats[c.X, row], floats[c.Y, row]
    from_x, from_y = in_cells(m.params, x, y)
    to_x, to_y = in_cells(m.params, x + dx * share, y + dy * share)
    return is_cheapest(costs, from_x, from_y, to_x, to_y)


@kernel
def _meets_standers(m: MapArrays, row: int) -> bool:
    """Whether the straight way crosses a body that only a route leads round, short of the goal."""
    floats = m.floats
    dx, dy = goal_gap(floats, m.ints, row)
    share = max(1.0 - _CUT_CORNER / max(length(dx, dy), _EXACT), 0.0)
    x, y = floats[c.X, row], floats[c.Y, row]
    from_x, from_y = in_cells(m.params, x, y)
    to_x, to_y = in_cells(m.params, x + dx * share, y + dy * share)
    reach = floats[c.RADIUS, row] * m.params[c.CELLS_PER_TILE]
    return share > 0.0 and not sweep_is_clear(
        m.cells, 0, COVERED | STANDER, from_x, from_y, to_x, to_y, reach
    )


@kernel(entry=True)
def check_routes(m: MapArrays, costs: Costs, awake: Ints, count: int, needy: Ints) -> int:
    """Send walkers straight where they can go so, and list the others' needs. Returns how many."""
    floats, ints = m.floats, m.ints
    listed = 0
    for slot in range(count):
        row = natural(awake[slot])
        if ints[c.MODE, row] != c.TRAVEL or ints[c.COAST, row] > 0:
            continue
        if not ints[c.STATUS, row] & c.RUNS:
            continue
        if is_on_grid(ints, row):
            if ints[c.NEED, row] != c.NO_NEED and ints[c.ROUTE, row] != c.UNPLANNED:
                needy[listed] = row * NEEDS + ints[c.NEED, row]
                listed += 1
            continue
        x, y, status = floats[c.X, row], floats[c.Y, row], ints[c.STATUS, row]
        if status & c.STRAIGHT:
            ints[c.ROUTE, row] = c.DIRECT
            continue
        stall = ints[c.STALL, row]
        is_stuck = stall >= STUCK_AFTER and ints[c.ROUTE, row] != c.PRESSING
        ints[c.COUNT, row] -= 1
        is_sure = (
            ints[c.ROUTE, row] == c.DIRECT and ints[c.GOAL_BODY, row] == c.NOBODY and stall == 0
        )
        if ints[c.COUNT, row] <= 0 and not is_sure:
            ints[c.COUNT, row] = STUCK_AFTER if is_stuck else LOOK_AHEAD_FRAMES
            dx, dy = goal_gap(floats, ints, row)
            distance, route = max(length(dx, dy), _EXACT), ints[c.ROUTE, row]
            # The last stretch may be closed to this body, though the goal is within its reach.
            share = (
                max(distance - min(floats[c.WITHIN, row], floats[c.RADIUS, row]), 0.0) / distance
            )
            end_x, end_y = x + dx * share, y + dy * share
            is_near = distance <= _FARTHEST_DASH
            goes_on = False
            if (is_near or route == c.UNPLANNED) and can_walk(m, row, x, y, end_x, end_y, True):
                if not is_stuck and not (status & c.DETOURS and _meets_standers(m, row)):
                    if _has_no_cheaper_way(m, costs, row):
                        ints[c.ROUTE, row] = c.DIRECT
                        continue
                    # It keeps walking while it asks whether there is a cheaper way.
                    goes_on = route == c.DIRECT
            elif route == c.DIRECT and not is_near and not is_stuck:
                continue
            drift = length(x + dx - floats[c.FROM_X, row], y + dy - floats[c.FROM_Y, row])
            has_way = route == c.WAYPOINTS or goes_on
            is_stale = not has_way or drift > max(1.0, distance * _STALE_SHARE)
            if route == c.DIRECT and not goes_on:
                ints[c.ROUTE, row] = c.UNPLANNED
            if (is_stale or is_stuck) and not status & c.ASKED:
                floats[c.FROM_X, row], floats[c.FROM_Y, row] = x + dx, y + dy
                if drift > _GOAL_MOVED:
                    floats[c.LEAST_LEFT, row] = c.FAR
                needy[listed] = row * NEEDS + (NEEDS_DETOUR if is_stuck else NEEDS_ROUTE)
                listed += 1
                continue
        if ints[c.ROUTE, row] == c.WAYPOINTS and _has_passed_waypoint(m, row):
            needy[listed] = row * NEEDS + NEEDS_WAYPOINT
            listed += 1
    return listed
