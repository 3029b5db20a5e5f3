"""A frame of the bodies that move from tile to tile. For them, this takes the place of steering.

Those at rest first choose a step and take its tile, one after another. Then all glide on. Walls,
falling and contacts are left to `motion`, as for any body.
"""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural, random_in_disc
from overworld.kernels.movement.grid_ground import can_step
from overworld.kernels.movement.grid_manners import is_making_way, let_player_by
from overworld.kernels.movement.grid_search import find_way_from, will_yield
from overworld.kernels.movement.grid_steps import (
    EXACT,
    advance,
    aim_glide,
    begin_step,
    face_way,
    keep_to_grid,
    own_pace,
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
    heading,
    holder_of,
    is_on_grid,
    offset,
    tile_at,
    ways_toward,
)
from overworld.kernels.movement.grid_travel import (
    BUDGET,
    check_arrival,
    go_back,
    make_way,
    travel,
)
from overworld.kernels.movement.intent import goal_gap
from overworld.kernels.movement.roaming import start_pause
from overworld.kernels.movement.travel import LOOK_AHEAD_FRAMES
from overworld.kernels.movement.turning import aim_toward, turn_toward

_ROAM_TRIES = 8
_SLOWEST_SHARE = 0.25
"""Of the player's speed. A step must be finished, so a light touch cannot make it crawl."""
_HALF_A_TILE = 0.5
_NUDGE_RANGE = 0.1
"""A free player this near to a friend, and walking at it, asks it to make way."""
_SHUFFLE = 40503
_SHUFFLE_PERIOD = 65537


@kernel
def _drive(m: MapArrays, g: Grid, row: int) -> None:
    """The player goes the way that the stick leans most, and turns on the spot if it cannot."""
    floats, ints = m.floats, m.ints
    x, y = floats[c.WAY_X, row], floats[c.WAY_Y, row]
    way, other_way = ways_toward(x, y)
    ints[c.BLOCKER, row] = c.NOBODY
    if way == NO_WAY:
        return
    if abs(abs(x) - abs(y)) > EXACT:
        other_way = NO_WAY
    elif ways_toward(floats[c.FACE_X, row], floats[c.FACE_Y, row])[0] == other_way:
        way, other_way = other_way, way
    speed = max(length(x, y), floats[c.USUAL_SPEED, row] * _SLOWEST_SHARE)
    if not try_step(m, g, row, way, speed) and try_step(m, g, row, other_way, speed):
        way = other_way
    face_way(floats, ints, row, way)
    if floats[c.PACE, row] > 0.0:
        return
    columns, lines = heading(way)
    floats[c.LEAN_X, row], floats[c.LEAN_Y, row] = columns * _HALF_A_TILE, lines * _HALF_A_TILE
    ahead = beside(ints[c.TILE, row], way)
    other = body_on(ints, g, row, ahead)
    if other == c.NOBODY or not can_step(m, row, ints[c.TILE, row], ahead):
        return
    if is_on_grid(ints, other):
        let_player_by(m, g, other, way, speed)
    elif will_yield(m, other, row):
        begin_step(m, g, row, ahead, speed)


@kernel
def _clear_way_for_free_player(m: MapArrays, g: Grid) -> None:
    floats, player = m.floats, c.PLAYER_ROW
    x, y = floats[c.WAY_X, player], floats[c.WAY_Y, player]
    speed = length(x, y)
    if m.ints[c.MODE, player] != c.DRIVEN or speed == 0.0:
        return
    share = (floats[c.RADIUS, player] + _NUDGE_RANGE) / speed
    other = holder_of(g, tile_at(floats[c.X, player] + x * share, floats[c.Y, player] + y * share))
    if other != c.NOBODY:
        let_player_by(m, g, other, ways_toward(x, y)[0], speed)


@kernel
def _stroll(m: MapArrays, g: Grid, row: int) -> bool:
    """One step toward the spot that it roams to. It keeps its line, and stays in its range."""
    floats, ints = m.floats, m.ints
    tile, home_x, home_y = ints[c.TILE, row], floats[c.GOAL_X, row], floats[c.GOAL_Y, row]
    columns, lines = offset(tile, tile_at(floats[c.WAY_X, row], floats[c.WAY_Y, row]))
    first, second = ways_toward(float(columns), float(lines))
    if second != NO_WAY and beside(ints[c.PRIOR_TILE, row], second) == tile:
        first, second = second, first
    stray = length(floats[c.X, row] - home_x, floats[c.Y, row] - home_y)
    for choice in range(2):
        way = first if choice == 0 else second
        if way == NO_WAY:
            break
        x, y = center_of(beside(tile, way))
        is_in_range = length(x - home_x, y - home_y) <= max(floats[c.WITHIN, row], stray) + EXACT
        is_free = is_in_range and body_on(ints, g, row, beside(tile, way)) == c.NOBODY
        if is_free and try_step(m, g, row, way, floats[c.SPEED, row]):
            face_way(floats, ints, row, way)
            return True
    return False


@kernel
def _roam(m: MapArrays, g: Grid, row: int) -> None:
    floats, ints = m.floats, m.ints
    if ints[c.ROUTE, row] == c.DIRECT and not _stroll(m, g, row):
        start_pause(ints, row)
    if ints[c.ROUTE, row] == c.DIRECT:
        return
    ints[c.COUNT, row] -= 1
    if ints[c.COUNT, row] >= 0 or not ints[c.STATUS, row] & c.THINKS:
        return
    x, y, within = floats[c.GOAL_X, row], floats[c.GOAL_Y, row], floats[c.WITHIN, row]
    for _ in range(_ROAM_TRIES):
        dx, dy = random_in_disc(ints, row)
        floats[c.WAY_X, row], floats[c.WAY_Y, row] = x + dx * within, y + dy * within
        if _stroll(m, g, row):
            ints[c.ROUTE, row] = c.DIRECT
            return
    start_pause(ints, row)
    ints[c.COUNT, row] = max(ints[c.COUNT, row], LOOK_AHEAD_FRAMES)
    if length(floats[c.X, row] - x, floats[c.Y, row] - y) > max(within, 1.0):
        ints[c.WAKE, row] |= wakes.FAILED


@kernel
def _flee(m: MapArrays, g: Grid, row: int) -> None:
    floats, ints = m.floats, m.ints
    dx, dy = goal_gap(floats, ints, row)
    threat = ints[c.GOAL_BODY, row]
    if threat != c.NOBODY and ints[c.STATUS, threat] & c.CALMING:
        return
    if length(dx, dy) >= floats[c.WITHIN, row]:
        ints[c.WAKE, row] |= 0 if ints[c.STATUS, row] & c.KEEPS_ON else wakes.DONE
        return
    ints[c.COUNT, row] -= 1
    if ints[c.COUNT, row] > 0 or g.counters[SPENT] >= BUDGET:
        return
    way = find_way_from(m, g, row, floats[c.X, row] + dx, floats[c.Y, row] + dy)
    if try_step(m, g, row, way, floats[c.SPEED, row]):
        face_way(floats, ints, row, way)
    else:
        ints[c.COUNT, row] = LOOK_AHEAD_FRAMES


@kernel
def _drift(m: MapArrays, g: Grid, row: int) -> bool:
    """Take a step once nudges add up to over half of one. Returns whether it did."""
    floats = m.floats
    x, y = floats[c.DRIFT_X, row], floats[c.DRIFT_Y, row]
    if max(abs(x), abs(y)) <= _HALF_A_TILE:
        return False
    way = ways_toward(x, y)[0]
    columns, lines = heading(way)
    if try_step(m, g, row, way, own_pace(floats, row)):
        floats[c.DRIFT_X, row], floats[c.DRIFT_Y, row] = x - columns, y - lines
        m.ints[c.STEPS, row] = 0
        return True
    floats[c.DRIFT_X if columns else c.DRIFT_Y, row] = 0.0
    return False


@kernel
def _choose_step(m: MapArrays, g: Grid, row: int) -> None:
    floats, ints = m.floats, m.ints
    mode = ints[c.MODE, row]
    if mode == c.LAUNCH:
        x, y = floats[c.WAY_X, row], floats[c.WAY_Y, row]
        ints[c.STEPS, row] = 0
        try_step(m, g, row, ways_toward(x, y)[0], length(x, y))
        return
    if _drift(m, g, row):
        return
    if is_making_way(ints, row):
        make_way(m, g, row)
    elif mode == c.TRAVEL:
        travel(m, g, row)
    elif ints[c.POST, row] != NO_TILE:
        go_back(m, g, row)
    elif mode == c.ROAM:
        _roam(m, g, row)
    elif mode == c.FLEE:
        _flee(m, g, row)
    elif mode == c.DRIVEN:
        _drive(m, g, row)


@kernel
def _begin_frame(floats: FloatTable, ints: IntTable, row: int) -> None:
    """Drop what was true of the last frame only, or of an order that has ended."""
    mode = ints[c.MODE, row]
    ints[c.STATUS, row] &= ~(c.COASTS | c.WAY_CLEAR)
    ints[c.PRESSED, row], ints[c.NEED, row], ints[c.COAST, row] = c.NOBODY, c.NO_NEED, 0
    floats[c.LEAN_X, row], floats[c.LEAN_Y, row] = 0.0, 0.0
    floats[c.DRIFT_X, row] += floats[c.NUDGE_X, row]
    floats[c.DRIFT_Y, row] += floats[c.NUDGE_Y, row]
    floats[c.NUDGE_X, row], floats[c.NUDGE_Y, row] = 0.0, 0.0
    is_idle = (mode == c.IDLE or mode == c.WAIT) and not ints[c.STATUS, row] & (c.STUNNED | c.DYING)
    if not is_idle:
        ints[c.POST, row] = NO_TILE
    is_walking = mode == c.TRAVEL and ints[c.ROUTE, row] != c.UNPLANNED
    if not (is_walking or is_making_way(ints, row) or ints[c.POST, row] != NO_TILE):
        ints[c.STEPS, row] = 0
    if is_making_way(ints, row):
        ints[c.YIELDED, row] += 1


@kernel
def _glide_on(m: MapArrays, row: int) -> None:
    floats, ints = m.floats, m.ints
    floats[c.LAST_X, row], floats[c.LAST_Y, row] = floats[c.X, row], floats[c.Y, row]
    floats[c.LAST_Z, row], ints[c.MOVED, row] = floats[c.Z, row], int(m.params[c.FRAME])
    # A walk ends with the frame of its last step, so that the next begins without a pause.
    if (
        advance(floats, ints, row)
        and ints[c.MODE, row] == c.TRAVEL
        and not is_making_way(ints, row)
    ):
        check_arrival(m, row)
    look, status = ints[c.LOOK, row], ints[c.STATUS, row]
    if look != c.NOBODY:
        sign = -1.0 if status & c.LOOKS_AWAY else 1.0
        dx, dy = floats[c.X, look] - floats[c.X, row], floats[c.Y, look] - floats[c.Y, row]
        aim_toward(floats, ints, row, dx * sign, dy * sign)
    turn_toward(floats, ints, row, 0.0, 0.0)
    if ints[c.TIMER, row] > 0:
        ints[c.TIMER, row] -= 1
        if ints[c.TIMER, row] == 0:
            is_late = ints[c.MODE, row] == c.TRAVEL and not status & c.KEEPS_ON
            ints[c.WAKE, row] |= wakes.FAILED if is_late else wakes.DONE
            ints[c.MODE, row] = c.WAIT


@kernel(inline=True)
def _runs_on_grid(ints: IntTable, row: int) -> bool:
    return bool(is_on_grid(ints, row) and ints[c.STATUS, row] & c.RUNS != 0)


@kernel(entry=True)
def step_bodies(m: MapArrays, g: Grid, awake: Ints, count: int) -> None:
    """The index must be filled. A glide is only aimed here, and steered as any other."""
    floats, ints = m.floats, m.ints
    g.counters[SPENT] = 0
    for slot in range(count):
        row = natural(awake[slot])
        if not _runs_on_grid(ints, row):
            continue
        _begin_frame(floats, ints, row)
        if ints[c.MODE, row] != c.GLIDE:
            keep_to_grid(m, g, row)
        elif ints[c.TIMER, row] == ints[c.COUNT, row]:
            aim_glide(m, g, row)
    if not is_on_grid(ints, c.PLAYER_ROW):
        _clear_way_for_free_player(m, g)
    # Who chooses first changes from frame to frame, so that nobody always loses a tile to another.
    first = int(m.params[c.FRAME]) * _SHUFFLE % _SHUFFLE_PERIOD % max(count, 1)
    for slot in range(first, first + count):
        row = natural(awake[slot if slot < count else slot - count])
        if _runs_on_grid(ints, row) and floats[c.PACE, row] == 0.0 and ints[c.MODE, row] != c.GLIDE:
            _choose_step(m, g, row)
    for slot in range(count):
        row = natural(awake[slot])
        if _runs_on_grid(ints, row) and ints[c.MODE, row] != c.GLIDE:
            _glide_on(m, row)
