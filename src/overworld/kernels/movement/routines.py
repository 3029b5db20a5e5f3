"""Routines: lists of walks, waits and turns that go on from one to the next by themselves."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.turning import frames_to_turn

KIND, X, Y, SPEED, WITHIN, FRAMES, PATIENCE, STATUS, COLUMNS = range(9)
"""A table of steps has a line for each, and after each routine's last a line that ENDS or LOOPS.
Under FACES_OWN_WAY, X is a factor for its facing."""
WALKS, WAITS, FACES_WAY, FACES_POINT, FACES_AWAY, FACES_OWN_WAY, ENDS, LOOPS = range(8)
ORDER_STATUS = (
    c.KEEPS_ON | c.STRAIGHT | c.EASED | c.LOOKS_AWAY | c.JUMPS | c.BLIND | c.DETOURS | c.STRIKES
)
"""The bits that an order sets, and that end with it."""


@kernel(entry=True, inline=True)
def enter(
    floats: FloatTable, ints: IntTable, row: int, mode: int, frames: int, status: int
) -> None:
    """Begin an order of any kind."""
    ints[c.MODE, row], ints[c.TIMER, row], ints[c.ROUTE, row] = mode, frames, c.UNPLANNED
    ints[c.COUNT, row], ints[c.STALL, row], ints[c.COAST, row] = 0, 0, 0
    ints[c.STATUS, row] |= status
    if mode != c.WAIT:
        ints[c.SINCE_GAIN, row], ints[c.SETBACKS, row], floats[c.LEAST_LEFT, row] = 0, 0, c.FAR
        ints[c.STATUS, row] &= ~c.SETTLED


@kernel(entry=True)
def leave(ints: IntTable, row: int) -> int:
    """End an order of any kind. Returns the mode that it was in."""
    mode = int(ints[c.MODE, row])
    ints[c.MODE, row] = c.DRIVEN if row == c.PLAYER_ROW else c.IDLE
    ints[c.TIMER, row], ints[c.COAST, row] = c.ENDLESS, 0
    ints[c.GOAL_BODY, row], ints[c.LOOK, row] = c.NOBODY, c.NOBODY
    ints[c.STATUS, row] &= ~ORDER_STATUS
    ints[c.WAKE, row] &= ~(wakes.DONE | wakes.FAILED | wakes.DEACTIVATED)
    return mode


@kernel
def _turn(floats: FloatTable, ints: IntTable, steps: FloatTable, row: int, step: int) -> int:
    """Returns how many frames the turn takes."""
    kind, x, y = int(steps[step, KIND]), steps[step, X], steps[step, Y]
    if kind == FACES_OWN_WAY:
        x, y = x * floats[c.FACE_X, row] + 0.0, x * floats[c.FACE_Y, row] + 0.0
    elif kind != FACES_WAY:
        sign = -1.0 if kind == FACES_AWAY else 1.0
        x, y = (x - floats[c.X, row]) * sign, (y - floats[c.Y, row]) * sign
        span = length(x, y)
        if span == 0.0:
            return 0
        x, y = x / span, y / span
    if ints[c.TRAITS, row] & c.FIXED_FACING:
        return 0
    is_there = x == floats[c.FACE_X, row] and y == floats[c.FACE_Y, row]
    if is_there or not ints[c.TRAITS, row] & c.TURNS_SLOWLY:
        floats[c.FACE_X, row], floats[c.FACE_Y, row] = x, y
        floats[c.AIM_X, row], floats[c.AIM_Y, row] = 0.0, 0.0
        return 0
    floats[c.AIM_X, row], floats[c.AIM_Y, row] = x, y
    ints[c.STATUS, row] &= ~(c.COASTS | c.ALONE)
    return frames_to_turn(floats, ints, row)


@kernel(entry=True)
def go_on(floats: FloatTable, ints: IntTable, steps: FloatTable, row: int) -> bool:
    """Begin the next step that takes any time. False if there is none."""
    has_looped = False
    ints[c.STATUS, row] &= ~ORDER_STATUS
    while True:
        step = ints[c.PROGRAM, row] + ints[c.STEP, row]
        kind, frames = int(steps[step, KIND]), int(steps[step, FRAMES])
        if kind == ENDS:
            return False
        if kind == LOOPS and has_looped:
            frames = 1  # A round takes at least a frame.
        elif kind == LOOPS:
            ints[c.STEP, row], has_looped = 0, True
            continue
        else:
            ints[c.STEP, row] += 1
        if kind == WALKS:
            floats[c.GOAL_X, row], floats[c.GOAL_Y, row] = steps[step, X], steps[step, Y]
            speed = steps[step, SPEED]
            floats[c.SPEED, row] = floats[c.USUAL_SPEED, row] if speed < 0.0 else speed
            floats[c.WITHIN, row] = steps[step, WITHIN]
            ints[c.PATIENCE, row] = int(steps[step, PATIENCE])
            status = int(steps[step, STATUS])
            enter(floats, ints, row, c.TRAVEL, frames, status)
            return True
        if kind != WAITS and kind != LOOPS:
            turning = _turn(floats, ints, steps, row, step)
            frames = frames if frames == c.ENDLESS else max(frames, turning)
        if frames != 0:
            enter(floats, ints, row, c.WAIT, frames, 0)
            return True


@kernel(inline=True)
def carry_on(floats: FloatTable, ints: IntTable, steps: FloatTable, row: int) -> None:
    """For a row whose order has ended. While a route is asked for, Python must cancel that."""
    is_own = ints[c.WAKE, row] & (wakes.DONE | wakes.FAILED | wakes.FELL | wakes.HURT) == wakes.DONE
    if is_own and ints[c.STEP, row] > 0 and not ints[c.STATUS, row] & c.ASKED:
        has_gone_on = go_on(floats, ints, steps, row)
        ints[c.WAKE, row] &= ~wakes.DONE if has_gone_on else -1
