"""Turns each entity's order into the velocity that it wants this frame."""

from overworld.core.geometry.ground import ANY_KIND
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS
from overworld.kernels import columns as c
from overworld.kernels.arrays import Cells, Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import length, natural, random, random_in_disc, unit_vector
from overworld.kernels.boxes import refile_box
from overworld.kernels.cells import sweep_is_clear
from overworld.kernels.loader import kernel
from overworld.kernels.probes import can_walk, in_cells
from overworld.kernels.travel import LOOK_AHEAD_FRAMES, SQUEEZE_AFTER, goal_gap

JUMP_SPEED = 10.0
_LONGEST_COAST = 1000
_UNDISTURBED_BITS = c.RUNS | c.COASTS | c.BUMPED | c.EXTERNAL
_ROAM_TRIES = 8
_ROAM_PATIENCE = 20
_SQUEEZE_FRAMES = 45
_ESCAPE_LOOK = 1.0
_ESCAPE_TURN = 45.0
_ESCAPE_WAYS = 5
_GETTING_ON = 0.25
"""The share of its wanted step that a walker must make, not to count as stalled."""
_EXACT = 1e-6


@kernel(inline=True)
def _toward(dx: float, dy: float, short_by: float, pace: float) -> tuple[float, float]:
    """The velocity toward a spot, slowed so as to stop exactly `short_by` before it."""
    distance = length(dx, dy)
    if distance - short_by < _EXACT:
        return 0.0, 0.0
    scale = min(pace, (distance - short_by) * FRAME_RATE) / distance
    return dx * scale, dy * scale


@kernel(entry=True)
def start_pause(whole: WholeTable, row: int) -> None:
    least, most = whole[c.PAUSE_LEAST, row], whole[c.PAUSE_MOST, row]
    whole[c.COUNT, row] = least + int(random(whole, row) * (most - least + 1))
    whole[c.ROUTE, row], whole[c.STALL, row] = c.HALTED, 0


@kernel
def _pick_stroll(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
) -> None:
    x, y, within = real[c.X, row], real[c.Y, row], real[c.WITHIN, row]
    for _ in range(_ROAM_TRIES):
        dx, dy = random_in_disc(whole, row)
        to_x, to_y = real[c.GOAL_X, row] + dx * within, real[c.GOAL_Y, row] + dy * within
        if can_walk(real, whole, cells, heights, index, dials, row, x, y, to_x, to_y, False):
            real[c.WAY_X, row], real[c.WAY_Y, row] = to_x, to_y
            whole[c.ROUTE, row] = c.DIRECT
            return
    start_pause(whole, row)
    whole[c.COUNT, row] = max(whole[c.COUNT, row], LOOK_AHEAD_FRAMES)
    if length(real[c.GOAL_X, row] - x, real[c.GOAL_Y, row] - y) > within:
        whole[c.WAKE, row] |= c.FAILED


@kernel
def _flee(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
) -> tuple[float, float]:
    dx, dy = goal_gap(real, whole, row)
    distance = length(dx, dy)
    if whole[c.TARGET, row] == c.PLAYER_ROW and whole[c.STATUS, c.PLAYER_ROW] & c.TATTLING:
        return 0.0, 0.0
    if distance >= real[c.WITHIN, row]:
        whole[c.WAKE, row] |= 0 if whole[c.STATUS, row] & c.KEEPS_ON else c.DONE
        whole[c.COUNT, row] = 0
        return 0.0, 0.0
    away_x, away_y = real[c.FACE_X, row], real[c.FACE_Y, row]
    if distance > _EXACT:
        away_x, away_y = -dx / distance, -dy / distance
    whole[c.COUNT, row] -= 1
    if whole[c.STATUS, row] & c.STRAIGHT:
        real[c.WAY_X, row], real[c.WAY_Y, row] = away_x, away_y
    elif whole[c.COUNT, row] <= 0:
        whole[c.COUNT, row] = LOOK_AHEAD_FRAMES
        x, y = real[c.X, row], real[c.Y, row]
        real[c.WAY_X, row], real[c.WAY_Y, row] = away_x, away_y
        # Straight away if it can, and else ever more to either side.
        for way in range(_ESCAPE_WAYS):
            cos, sin = unit_vector((way + 1) // 2 * (_ESCAPE_TURN if way % 2 else -_ESCAPE_TURN))
            way_x, way_y = away_x * cos - away_y * sin, away_x * sin + away_y * cos
            to_x, to_y = x + way_x * _ESCAPE_LOOK, y + way_y * _ESCAPE_LOOK
            if can_walk(real, whole, cells, heights, index, dials, row, x, y, to_x, to_y, True):
                real[c.WAY_X, row], real[c.WAY_Y, row] = way_x, way_y
                break
    return real[c.WAY_X, row] * real[c.PACE, row], real[c.WAY_Y, row] * real[c.PACE, row]


@kernel
def _glide(real: RealTable, whole: WholeTable, index: Wholes, row: int) -> tuple[float, float]:
    done = 1.0 - (whole[c.TIMER, row] - 1) / whole[c.COUNT, row]
    share = done * done * (3.0 - 2.0 * done) if whole[c.STATUS, row] & c.EASED else done
    # Counted back from the goal, so that the last frame lands on it exactly.
    rest = 1.0 - share
    x = real[c.GOAL_X, row] + (real[c.FROM_X, row] - real[c.GOAL_X, row]) * rest
    y = real[c.GOAL_Y, row] + (real[c.FROM_Y, row] - real[c.GOAL_Y, row]) * rest
    z = real[c.GOAL_Z, row] + (real[c.FROM_Z, row] - real[c.GOAL_Z, row]) * rest
    whole[c.STATUS, row] = whole[c.STATUS, row] & ~c.GROUNDED | c.GLIDED
    real[c.Z, row] = z + 4.0 * real[c.ARC, row] * done * (1.0 - done)
    want = (x - real[c.X, row]) * FRAME_RATE, (y - real[c.Y, row]) * FRAME_RATE
    if whole[c.TRAITS, row] & c.IS_OBJECT:
        yaw = real[c.GOAL_YAW, row] + (real[c.FROM_YAW, row] - real[c.GOAL_YAW, row]) * rest
        real[c.X, row], real[c.Y, row], real[c.YAW, row] = x, y, yaw
        real[c.FACE_X, row], real[c.FACE_Y, row] = unit_vector(yaw)
        refile_box(real, whole, index, row)
    return want


@kernel(inline=True)
def _note_progress(real: RealTable, whole: WholeTable, row: int) -> None:
    want_x, want_y = real[c.WANT_X, row], real[c.WANT_Y, row]
    made = (real[c.X, row] - real[c.LAST_X, row]) * want_x
    made += (real[c.Y, row] - real[c.LAST_Y, row]) * want_y
    if made < (want_x * want_x + want_y * want_y) * (FRAME_SECONDS * _GETTING_ON):
        whole[c.STALL, row] += 1
    elif whole[c.STALL, row] > 0:
        whole[c.STALL, row] = max(whole[c.STALL, row] - 2, 0)


@kernel
def _travel(real: RealTable, whole: WholeTable, row: int, frame: int) -> tuple[float, float]:
    status, route, pace = whole[c.STATUS, row], whole[c.ROUTE, row], real[c.PACE, row]
    if whole[c.STALL, row] >= SQUEEZE_AFTER and status & c.BUMPED:
        whole[c.SQUEEZE, row] = frame + _SQUEEZE_FRAMES
    if status & c.JUMPS and status & c.GROUNDED and whole[c.STALL, row] > 0:
        real[c.RISE, row], whole[c.STALL, row] = JUMP_SPEED, 0
        whole[c.STATUS, row] = status & ~c.GROUNDED
    if status & c.EASED:
        dx, dy = goal_gap(real, whole, row)
        pace *= min(dx * dx + dy * dy, 1.0)
    if route == c.LEGS:
        dx, dy = real[c.WAY_X, row] - real[c.X, row], real[c.WAY_Y, row] - real[c.Y, row]
        return _toward(dx, dy, 0.0, pace)
    if route == c.DIRECT or route == c.PRESSING:
        dx, dy = goal_gap(real, whole, row)
        return _toward(dx, dy, real[c.WITHIN, row] if status & c.KEEPS_ON else 0.0, pace)
    return 0.0, 0.0


@kernel
def _roam(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
) -> tuple[float, float]:
    if whole[c.ROUTE, row] == c.HALTED:
        whole[c.COUNT, row] -= 1
        if whole[c.COUNT, row] < 0 and whole[c.STATUS, row] & c.THINKS:
            _pick_stroll(real, whole, cells, heights, index, dials, row)
    if whole[c.ROUTE, row] != c.DIRECT:
        return 0.0, 0.0
    dx, dy = real[c.WAY_X, row] - real[c.X, row], real[c.WAY_Y, row] - real[c.Y, row]
    step = real[c.PACE, row] * FRAME_SECONDS
    if dx * dx + dy * dy <= step * step or whole[c.STALL, row] > _ROAM_PATIENCE:
        start_pause(whole, row)
    return _toward(dx, dy, 0.0, real[c.PACE, row])


@kernel
def _frames_unchanged(real: RealTable, whole: WholeTable, row: int, speed: float) -> int:
    """For how many more frames an undisturbed entity will want just what it wants now."""
    mode, route = whole[c.MODE, row], whole[c.ROUTE, row]
    if whole[c.LOOK, row] != c.NOBODY or whole[c.STALL, row] > 0:
        return 0
    frames = 0
    if speed == 0.0:
        if mode == c.IDLE or mode == c.WAIT:
            frames = _LONGEST_COAST
        elif mode == c.ROAM and route == c.HALTED:
            frames = whole[c.COUNT, row]
    elif route == c.DIRECT and not whole[c.STATUS, row] & c.EASED:
        way = 0.0
        if mode == c.ROAM:
            way = length(real[c.WAY_X, row] - real[c.X, row], real[c.WAY_Y, row] - real[c.Y, row])
        elif mode == c.TRAVEL and whole[c.TARGET, row] == c.NOBODY:
            dx, dy = goal_gap(real, whole, row)
            way = length(dx, dy) - real[c.WITHIN, row]
        frames = int(min(way / speed * FRAME_RATE - 2, float(_LONGEST_COAST)))
    if whole[c.TIMER, row] > 0:
        frames = min(frames, whole[c.TIMER, row] - 1)
    return max(frames, 0)


@kernel
def _bank(whole: WholeTable, row: int, frames: int) -> None:
    """Move frames from its countdowns into COAST, or back if they are negative."""
    whole[c.COAST, row] += frames
    if whole[c.TIMER, row] > 0:
        whole[c.TIMER, row] -= frames
    if whole[c.MODE, row] == c.ROAM:
        whole[c.COUNT, row] -= frames


@kernel
def _steer_one(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
) -> None:
    row = natural(row)
    status, mode, frame = whole[c.STATUS, row], whole[c.MODE, row], int(dials[c.FRAME])
    x, y = real[c.X, row], real[c.Y, row]
    _bank(whole, row, -whole[c.COAST, row])
    if status & c.EXTERNAL:
        # The game has moved it since the last frame, when it was at NEXT.
        real[c.LAST_X, row], real[c.LAST_Y, row] = real[c.NEXT_X, row], real[c.NEXT_Y, row]
    _note_progress(real, whole, row)
    if not status & c.EXTERNAL:
        real[c.LAST_X, row], real[c.LAST_Y, row] = x, y
    real[c.LAST_Z, row], real[c.LAST_YAW, row] = real[c.Z, row], real[c.YAW, row]
    whole[c.MOVED, row] = frame

    want_x, want_y = 0.0, 0.0
    if mode == c.ROAM:
        want_x, want_y = _roam(real, whole, cells, heights, index, dials, row)
    elif mode == c.TRAVEL:
        want_x, want_y = _travel(real, whole, row, frame)
    elif mode == c.FLEE:
        want_x, want_y = _flee(real, whole, cells, heights, index, dials, row)
    elif mode == c.GLIDE:
        want_x, want_y = _glide(real, whole, index, row)
    elif mode == c.DRIVEN or mode == c.LAUNCH:
        want_x, want_y = real[c.WAY_X, row], real[c.WAY_Y, row]
    real[c.WANT_X, row], real[c.WANT_Y, row] = want_x, want_y
    if not status & c.EXTERNAL:
        x, y = x + want_x * FRAME_SECONDS, y + want_y * FRAME_SECONDS
    real[c.NEXT_X, row], real[c.NEXT_Y, row] = x, y

    speed = length(want_x, want_y)
    span, look = (0.0 if mode == c.LAUNCH else speed), whole[c.LOOK, row]
    if look != c.NOBODY:
        sign = -1.0 if status & c.LOOKS_AWAY else 1.0
        want_x = (real[c.X, look] - real[c.X, row]) * sign
        want_y = (real[c.Y, look] - real[c.Y, row]) * sign
        span = length(want_x, want_y)
    if span > _EXACT and not whole[c.TRAITS, row] & (c.IS_OBJECT | c.FIXED_FACING):
        real[c.FACE_X, row], real[c.FACE_Y, row] = want_x / span, want_y / span

    if whole[c.TIMER, row] > 0:
        whole[c.TIMER, row] -= 1
        if whole[c.TIMER, row] == 0:
            is_late = mode == c.TRAVEL and not status & c.KEEPS_ON
            whole[c.WAKE, row] |= c.FAILED if is_late else c.DONE
            whole[c.MODE, row] = c.WAIT
    frames = 0 if status & c.BUMPED else _frames_unchanged(real, whole, row, speed)
    _bank(whole, row, frames)
    is_clear = frames > 0 and dials[c.FLAT] != 0.0
    if is_clear and speed > 0.0:
        x, y, seconds = real[c.X, row], real[c.Y, row], (frames + 1) * FRAME_SECONDS
        to_x, to_y = x + real[c.WANT_X, row] * seconds, y + real[c.WANT_Y, row] * seconds
        from_x, from_y = in_cells(dials, x, y)
        to_x, to_y = in_cells(dials, to_x, to_y)
        reach, outside = real[c.RADIUS, row] * dials[c.CELLS_PER_TILE], int(dials[c.OUTSIDE])
        mask = whole[c.STOPPED_BY, row] & ANY_KIND
        is_clear = sweep_is_clear(cells, outside, mask, from_x, from_y, to_x, to_y, reach)
    status = whole[c.STATUS, row] & ~c.WAY_CLEAR
    whole[c.STATUS, row] = status | c.COASTS | (c.WAY_CLEAR if is_clear else 0)


@kernel(entry=True)
def steer(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    awake: Wholes,
    count: int,
) -> None:
    frame = int(dials[c.FRAME])
    for slot in range(count):
        row = natural(awake[slot])
        status, coast = whole[c.STATUS, row], whole[c.COAST, row]
        x, y = real[c.X, row], real[c.Y, row]
        if coast > 0 and status & _UNDISTURBED_BITS == c.RUNS | c.COASTS:
            to_x = x + real[c.WANT_X, row] * FRAME_SECONDS
            to_y = y + real[c.WANT_Y, row] * FRAME_SECONDS
            whole[c.COAST, row], whole[c.MOVED, row] = coast - 1, frame
            real[c.LAST_X, row], real[c.LAST_Y, row] = x, y
            real[c.NEXT_X, row], real[c.NEXT_Y, row] = to_x, to_y
        elif status & c.RUNS:
            _steer_one(real, whole, cells, heights, index, dials, row)
        elif not status & c.EXTERNAL:
            real[c.NEXT_X, row], real[c.NEXT_Y, row] = x, y
