"""Turns each entity's order into the velocity that it wants this frame."""

from overworld.core.geometry.ground import ANY_KIND
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural, unit_vector
from overworld.kernels.movement.fleeing import flee
from overworld.kernels.movement.grid_tiles import is_on_grid
from overworld.kernels.movement.intent import avoids, goal_gap, toward, wish_of
from overworld.kernels.movement.looking import frames_to_look
from overworld.kernels.movement.making_way import shuffles, step_aside
from overworld.kernels.movement.progress import note_progress, squeeze_if_held_up
from overworld.kernels.movement.roaming import roam
from overworld.kernels.movement.turning import is_turning, turn_toward
from overworld.kernels.spatial.boxes import update_box
from overworld.kernels.spatial.cells import sweep_is_clear
from overworld.kernels.spatial.neighbors import NeighborGrid, build
from overworld.kernels.spatial.queries import in_cells

JUMP_SPEED = 10.0
_LONGEST_COAST = 1000
_UNDISTURBED_BITS = c.RUNS | c.COASTS | c.BUMPED | c.EXTERNAL
_ATTENTIVE = c.BUMPED | c.EASES | c.MAKING_WAY
_SAME_WISH = 0.4
"""A change of wish by more than this share of its speed makes a walker look round at once."""
_EXACT = 1e-6


@kernel
def _glide(m: MapArrays, row: int) -> tuple[float, float]:
    floats, ints = m.floats, m.ints
    done = 1.0 - (ints[c.TIMER, row] - 1) / ints[c.COUNT, row]
    share = done * done * (3.0 - 2.0 * done) if ints[c.STATUS, row] & c.EASED else done
    # Counted back from the goal, so that the last frame lands on it exactly.
    rest = 1.0 - share
    x = floats[c.GOAL_X, row] + (floats[c.FROM_X, row] - floats[c.GOAL_X, row]) * rest
    y = floats[c.GOAL_Y, row] + (floats[c.FROM_Y, row] - floats[c.GOAL_Y, row]) * rest
    z = floats[c.GOAL_Z, row] + (floats[c.FROM_Z, row] - floats[c.GOAL_Z, row]) * rest
    ints[c.STATUS, row] = ints[c.STATUS, row] & ~c.GROUNDED | c.GLIDED
    floats[c.Z, row] = z + 4.0 * floats[c.ARC, row] * done * (1.0 - done)
    want = (x - floats[c.X, row]) * FRAME_RATE, (y - floats[c.Y, row]) * FRAME_RATE
    if ints[c.TRAITS, row] & c.IS_OBJECT:
        yaw = floats[c.GOAL_YAW, row] + (floats[c.FROM_YAW, row] - floats[c.GOAL_YAW, row]) * rest
        has_turned, has_moved = yaw != floats[c.YAW, row], want[0] != 0.0 or want[1] != 0.0
        if has_turned:
            floats[c.FACE_X, row], floats[c.FACE_Y, row] = unit_vector(yaw)
        floats[c.X, row], floats[c.Y, row], floats[c.YAW, row] = x, y, yaw
        if has_moved or has_turned:
            update_box(m, row)
    return want


@kernel
def _travel(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    status, route, speed = ints[c.STATUS, row], ints[c.ROUTE, row], floats[c.SPEED, row]
    if status & c.JUMPS and status & c.GROUNDED and ints[c.STALL, row] > 0:
        floats[c.RISE, row], ints[c.STALL, row] = JUMP_SPEED, 0
        ints[c.STATUS, row] = status & ~c.GROUNDED
    if status & c.EASED:
        dx, dy = goal_gap(floats, ints, row)
        speed *= min(dx * dx + dy * dy, 1.0)
    if route == c.WAYPOINTS:
        dx, dy = floats[c.WAY_X, row] - floats[c.X, row], floats[c.WAY_Y, row] - floats[c.Y, row]
        return toward(dx, dy, 0.0, speed)
    if route == c.DIRECT or route == c.PRESSING:
        dx, dy = goal_gap(floats, ints, row)
        return toward(dx, dy, floats[c.WITHIN, row] if status & c.KEEPS_ON else 0.0, speed)
    return 0.0, 0.0


@kernel
def _frames_unchanged(floats: FloatTable, ints: IntTable, row: int, speed: float) -> int:
    """For how many more frames an undisturbed entity will want just what it wants now."""
    mode, route = ints[c.MODE, row], ints[c.ROUTE, row]
    if ints[c.LOOK, row] != c.NOBODY or ints[c.STALL, row] > 0 or is_turning(floats, ints, row):
        return 0
    frames = 0
    if speed == 0.0:
        if mode == c.IDLE or mode == c.WAIT:
            frames = _LONGEST_COAST
        elif mode == c.ROAM and route == c.HALTED:
            frames = ints[c.COUNT, row]
    elif route == c.DIRECT and not ints[c.STATUS, row] & c.EASED:
        way = 0.0
        if mode == c.ROAM:
            way = length(
                floats[c.WAY_X, row] - floats[c.X, row], floats[c.WAY_Y, row] - floats[c.Y, row]
            )
        elif mode == c.TRAVEL and ints[c.GOAL_BODY, row] == c.NOBODY:
            dx, dy = goal_gap(floats, ints, row)
            way = length(dx, dy) - floats[c.WITHIN, row]
        frames = int(min(way / speed * FRAME_RATE - 2, float(_LONGEST_COAST)))
    if ints[c.TIMER, row] > 0:
        frames = min(frames, ints[c.TIMER, row] - 1)
    return max(frames, 0)


@kernel
def _bank(ints: IntTable, row: int, frames: int) -> None:
    """Move frames from its countdowns into COAST, or back if they are negative."""
    ints[c.COAST, row] += frames
    if ints[c.TIMER, row] > 0:
        ints[c.TIMER, row] -= frames
    if ints[c.MODE, row] == c.ROAM:
        ints[c.COUNT, row] -= frames


@kernel(inline=True)
def _aim_step(floats: FloatTable, ints: IntTable, row: int, wish_x: float, wish_y: float) -> None:
    old_x, old_y = wish_of(floats, ints, row)
    status = ints[c.STATUS, row]
    squared = wish_x * wish_x + wish_y * wish_y
    change = (wish_x - old_x) * (wish_x - old_x) + (wish_y - old_y) * (wish_y - old_y)
    if squared > 0.0 and change > squared * (_SAME_WISH * _SAME_WISH):
        status = status & ~c.ALONE | c.TURNED
    if status & c.DODGING and squared > 0.0 and avoids(ints, row):
        floats[c.WISH_X, row], floats[c.WISH_Y, row] = wish_x, wish_y
        if squared < old_x * old_x + old_y * old_y - _EXACT:
            status |= c.EASES  # It is slowing down, to stop on a spot.
    else:
        floats[c.WANT_X, row], floats[c.WANT_Y, row] = wish_x, wish_y
        status &= ~(c.DODGING | c.RECOVERS | c.EASES)
    status = status | c.UNDER_WAY if squared > 0.0 else status & ~c.UNDER_WAY
    seconds = 0.0 if status & c.EXTERNAL else FRAME_SECONDS
    floats[c.NEXT_X, row] = floats[c.X, row] + floats[c.WANT_X, row] * seconds
    floats[c.NEXT_Y, row] = floats[c.Y, row] + floats[c.WANT_Y, row] * seconds
    ints[c.STATUS, row] = status


@kernel
def _shuffle(m: MapArrays, row: int) -> None:
    """Make way, and do nothing else, while a script or a message holds the world."""
    floats, ints = m.floats, m.ints
    floats[c.LAST_X, row], floats[c.LAST_Y, row] = floats[c.X, row], floats[c.Y, row]
    floats[c.LAST_Z, row], ints[c.MOVED, row] = floats[c.Z, row], int(m.params[c.FRAME])
    x, y = step_aside(m, row, False)
    _aim_step(floats, ints, row, x, y)


@kernel
def _steer_one(m: MapArrays, grid: NeighborGrid, row: int) -> None:
    floats, ints = m.floats, m.ints
    row = natural(row)
    status, mode, frame = ints[c.STATUS, row], ints[c.MODE, row], int(m.params[c.FRAME])
    if is_on_grid(ints, row) and mode != c.GLIDE:
        return
    x, y = floats[c.X, row], floats[c.Y, row]
    _bank(ints, row, -ints[c.COAST, row])
    if status & c.EXTERNAL:
        # The game has moved it since the last frame, when it was at NEXT.
        floats[c.LAST_X, row], floats[c.LAST_Y, row] = floats[c.NEXT_X, row], floats[c.NEXT_Y, row]
    note_progress(floats, ints, row)
    squeeze_if_held_up(ints, row, frame)
    if not status & c.EXTERNAL:
        floats[c.LAST_X, row], floats[c.LAST_Y, row] = x, y
    floats[c.LAST_Z, row], floats[c.LAST_YAW, row] = floats[c.Z, row], floats[c.YAW, row]
    ints[c.MOVED, row] = frame

    want_x, want_y = 0.0, 0.0
    if mode == c.ROAM:
        want_x, want_y = roam(m, grid, row)
    elif mode == c.TRAVEL:
        want_x, want_y = _travel(floats, ints, row)
    elif mode == c.FLEE:
        want_x, want_y = flee(m, row)
    elif mode == c.GLIDE:
        want_x, want_y = _glide(m, row)
    elif mode == c.DRIVEN or mode == c.LAUNCH:
        want_x, want_y = floats[c.WAY_X, row], floats[c.WAY_Y, row]
    if status & c.MAKING_WAY:
        aside_x, aside_y = step_aside(m, row, want_x != 0.0 or want_y != 0.0)
        if ints[c.STATUS, row] & c.MAKING_WAY:
            want_x, want_y = aside_x, aside_y
    _aim_step(floats, ints, row, want_x, want_y)

    speed = length(want_x, want_y)
    look = ints[c.LOOK, row]
    if look != c.NOBODY:
        sign = -1.0 if status & c.LOOKS_AWAY else 1.0
        want_x = (floats[c.X, look] - floats[c.X, row]) * sign
        want_y = (floats[c.Y, look] - floats[c.Y, row]) * sign
    elif mode == c.LAUNCH or status & c.MAKING_WAY:
        want_x, want_y = 0.0, 0.0
    elif ints[c.STATUS, row] & c.DODGING:
        # Between the two, so that it does not flicker while the walker waits or sidesteps.
        want_x, want_y = want_x + floats[c.WANT_X, row], want_y + floats[c.WANT_Y, row]
    turn_toward(floats, ints, row, want_x, want_y)

    if ints[c.TIMER, row] > 0:
        ints[c.TIMER, row] -= 1
        if ints[c.TIMER, row] == 0:
            is_late = mode == c.TRAVEL and not status & c.KEEPS_ON
            ints[c.WAKE, row] |= wakes.FAILED if is_late else wakes.DONE
            ints[c.MODE, row] = c.WAIT
    frames = 0 if status & _ATTENTIVE else _frames_unchanged(floats, ints, row, speed)
    if status & c.DODGING:
        is_steady = mode == c.ROAM and ints[c.BLOCKER, row] == c.NOBODY
        frames = min(frames, max(frames_to_look(ints, row, frame) - 1, 0)) if is_steady else 0
    _bank(ints, row, frames)
    is_clear = frames > 0 and m.params[c.FLAT] != 0.0
    if is_clear and speed > 0.0:
        x, y, seconds = floats[c.X, row], floats[c.Y, row], (frames + 1) * FRAME_SECONDS
        to_x, to_y = x + floats[c.WANT_X, row] * seconds, y + floats[c.WANT_Y, row] * seconds
        from_x, from_y = in_cells(m.params, x, y)
        to_x, to_y = in_cells(m.params, to_x, to_y)
        reach, outside = (
            floats[c.RADIUS, row] * m.params[c.CELLS_PER_TILE],
            int(m.params[c.OUTSIDE]),
        )
        mask = ints[c.STOPPED_BY, row] & ANY_KIND
        is_clear = sweep_is_clear(m.cells, outside, mask, from_x, from_y, to_x, to_y, reach)
    status = ints[c.STATUS, row] & ~c.WAY_CLEAR
    ints[c.STATUS, row] = status | c.COASTS | (c.WAY_CLEAR if is_clear else 0)


@kernel(entry=True)
def steer(m: MapArrays, grid: NeighborGrid, awake: Ints, count: int) -> None:
    """It builds the grid, which then serves until the bodies move."""
    build(m, grid, awake, count)
    floats, ints = m.floats, m.ints
    frame = int(m.params[c.FRAME])
    for slot in range(count):
        row = natural(awake[slot])
        status, coast = ints[c.STATUS, row], ints[c.COAST, row]
        x, y = floats[c.X, row], floats[c.Y, row]
        if coast > 0 and status & _UNDISTURBED_BITS == c.RUNS | c.COASTS:
            to_x = x + floats[c.WANT_X, row] * FRAME_SECONDS
            to_y = y + floats[c.WANT_Y, row] * FRAME_SECONDS
            ints[c.COAST, row], ints[c.MOVED, row] = coast - 1, frame
            floats[c.LAST_X, row], floats[c.LAST_Y, row] = x, y
            floats[c.NEXT_X, row], floats[c.NEXT_Y, row] = to_x, to_y
        elif status & c.RUNS:
            _steer_one(m, grid, row)
        elif shuffles(m.params, status):
            _shuffle(m, row)
        elif not status & c.EXTERNAL:
            floats[c.NEXT_X, row], floats[c.NEXT_Y, row] = x, y
