"""Walks to a goal: when one has ended, and when it needs a route or its route's next leg."""

from overworld.core.geometry.ground import WALL
from overworld.kernels import columns as c
from overworld.kernels.arrays import Cells, Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import length, natural
from overworld.kernels.loader import kernel
from overworld.kernels.probes import can_walk, cast_ray
from overworld.kernels.senses import eye_height

NEEDS_ROUTE, NEEDS_LEG = range(2)
NEEDS = 2
"""`plot` lists a row as `row * NEEDS + need`."""

LOOK_AHEAD_FRAMES = 10
SQUEEZE_AFTER = 30
"""Frames of being held up by another body before the two make themselves thin."""
_REROUTE_EVERY = 45
_FARTHEST_DASH = 32.0
"""A chaser on a route does not look for a straight way that is longer than this."""
_STALE_SHARE = 0.25
_EXACT = 1e-6


@kernel(inline=True)
def goal_gap(real: RealTable, whole: WholeTable, row: int) -> tuple[float, float]:
    """From an entity to its target, or else to its goal."""
    target = whole[c.TARGET, row]
    if target == c.NOBODY:
        return real[c.GOAL_X, row] - real[c.X, row], real[c.GOAL_Y, row] - real[c.Y, row]
    return real[c.X, target] - real[c.X, row], real[c.Y, target] - real[c.Y, row]


@kernel
def _ending(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
) -> int:
    dx, dy = goal_gap(real, whole, row)
    distance, within = length(dx, dy), real[c.WITHIN, row]
    stall = whole[c.STALL, row]
    if distance <= within + _EXACT:
        if whole[c.STATUS, row] & c.BLIND or distance <= real[c.RADIUS, row]:
            return c.DONE
        # With a wall between, being near is not having arrived.
        x, y, eye = real[c.X, row], real[c.Y, row], eye_height(real, row)
        to_x, to_y, target = x + dx, y + dy, whole[c.TARGET, row]
        ray = cast_ray(
            real,
            whole,
            cells,
            heights,
            index,
            dials,
            x,
            y,
            eye,
            to_x,
            to_y,
            eye,
            WALL,
            c.OPAQUE,
            target,
        )
        if ray[0] == 1.0:
            return c.DONE
    # Someone else is standing on the spot, and this is as near as it gets.
    crowded = whole[c.STATUS, row] & c.BUMPED != 0 and stall >= SQUEEZE_AFTER // 2
    if crowded and distance <= within + 3 * real[c.RADIUS, row]:
        return c.DONE
    return c.FAILED if stall >= whole[c.PATIENCE, row] > 0 else 0


@kernel(entry=True)
def collect_wakes(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    awake: Wholes,
    count: int,
    woken: Wholes,
) -> int:
    """End the walks that are over, and list all that wait for a decision. Returns how many."""
    waiting = 0
    for slot in range(count):
        row = natural(awake[slot])
        is_walking = whole[c.MODE, row] == c.TRAVEL and whole[c.COAST, row] == 0
        if is_walking and whole[c.STATUS, row] & (c.RUNS | c.KEEPS_ON) == c.RUNS:
            ending = _ending(real, whole, cells, heights, index, dials, row)
            if ending:
                whole[c.WAKE, row] |= ending
                whole[c.MODE, row], whole[c.TIMER, row], whole[c.COAST, row] = c.WAIT, c.ENDLESS, 0
        if whole[c.WAKE, row] != 0 and whole[c.STATUS, row] & c.THINKS:
            woken[waiting] = row
            waiting += 1
    return waiting


@kernel(entry=True)
def plot(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    awake: Wholes,
    count: int,
    needy: Wholes,
) -> int:
    """Send walkers straight where they can go so, and list the others' needs. Returns how many."""
    listed = 0
    for slot in range(count):
        row = natural(awake[slot])
        if whole[c.MODE, row] != c.TRAVEL or whole[c.COAST, row] > 0:
            continue
        if not whole[c.STATUS, row] & c.RUNS:
            continue
        x, y, status = real[c.X, row], real[c.Y, row], whole[c.STATUS, row]
        if status & c.STRAIGHT:
            whole[c.ROUTE, row] = c.DIRECT
            continue
        stall = whole[c.STALL, row]
        is_stuck = stall % _REROUTE_EVERY == _REROUTE_EVERY - 1
        whole[c.COUNT, row] -= 1
        is_sure = (
            whole[c.ROUTE, row] == c.DIRECT and whole[c.TARGET, row] == c.NOBODY and stall == 0
        )
        if (whole[c.COUNT, row] <= 0 and not is_sure) or is_stuck:
            whole[c.COUNT, row] = LOOK_AHEAD_FRAMES
            dx, dy = goal_gap(real, whole, row)
            distance, route = max(length(dx, dy), _EXACT), whole[c.ROUTE, row]
            # The last stretch may be closed to this body, though the goal is within its reach.
            share = max(distance - min(real[c.WITHIN, row], real[c.RADIUS, row]), 0.0) / distance
            end_x, end_y = x + dx * share, y + dy * share
            is_near = distance <= _FARTHEST_DASH
            if (is_near or route == c.UNPLANNED) and can_walk(
                real, whole, cells, heights, index, dials, row, x, y, end_x, end_y, True
            ):
                # A pinned body is no wall, so only a route leads round it.
                if not is_stuck and (route != c.LEGS or stall == 0):
                    whole[c.ROUTE, row] = c.DIRECT
                    continue
            elif route == c.DIRECT and not is_near and not is_stuck:
                continue
            drift = length(x + dx - real[c.FROM_X, row], y + dy - real[c.FROM_Y, row])
            is_stale = route != c.LEGS or drift > max(1.0, distance * _STALE_SHARE)
            if route == c.DIRECT:
                whole[c.ROUTE, row] = c.UNPLANNED
            if (is_stale or is_stuck) and not status & c.ASKED:
                real[c.FROM_X, row], real[c.FROM_Y, row] = x + dx, y + dy
                needy[listed] = row * NEEDS + NEEDS_ROUTE
                listed += 1
                continue
        if whole[c.ROUTE, row] == c.LEGS:
            near_enough = 2 * real[c.RADIUS, row] if status & (c.BUMPED | c.EXTERNAL) else _EXACT
            if status & c.EXTERNAL and stall == 0:
                near_enough = real[c.RADIUS, row] / 4
            if length(real[c.WAY_X, row] - x, real[c.WAY_Y, row] - y) <= near_enough:
                needy[listed] = row * NEEDS + NEEDS_LEG
                listed += 1
    return listed
