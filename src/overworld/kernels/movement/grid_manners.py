"""What happens when one grid body is in another's way: who steps aside, and who swaps places."""

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.movement.grid_ground import can_step, is_past_tether
from overworld.kernels.movement.grid_search import find_way_aside, is_moving, will_yield
from overworld.kernels.movement.grid_steps import begin_step, face_way, frames_of_a_step
from overworld.kernels.movement.grid_tiles import (
    NO_TILE,
    WAYS,
    Grid,
    beside,
    body_on,
    closest_pass,
    is_on_grid,
    next_tile,
    offset,
    steps_between,
    ways_toward,
)

MOVING, STOPPED, LOCKED = range(3)
"""How a queue stands: its head moves, or does not, or it has none."""
_LONGEST_QUEUE = 256
_SWAP_AFTER = 90
"""Frames of stalling after which a walker no longer backs off, but swaps places."""
_PRICE_OF_YIELDING = 4
"""In frames of stalling, so that making way again and again ends a walk too."""
_LONGEST_YIELD = 10 * FRAME_RATE
_WAIT_FOR_THE_PLAYER = FRAME_RATE


@kernel(inline=True)
def is_making_way(ints: IntTable, row: int) -> bool:
    return bool(ints[c.YIELDED, row] > 0)


@kernel
def state_of_queue(floats: FloatTable, ints: IntTable, other: int) -> int:
    """Of the line of waiting bodies that begins with one."""
    for _ in range(_LONGEST_QUEUE):
        if other == c.NOBODY or not ints[c.STATUS, other] & c.EXISTS:
            return STOPPED
        if is_moving(floats, ints, other):
            is_walking = ints[c.MODE, other] == c.TRAVEL or is_making_way(ints, other)
            return MOVING if is_walking and ints[c.TRAITS, other] & c.ON_GRID else STOPPED
        if ints[c.STEPS, other] == 0 or not ints[c.STATUS, other] & c.RUNS:
            return STOPPED
        if ints[c.WAITED, other] == 0:
            return MOVING
        other = ints[c.BLOCKER, other]
    return LOCKED


@kernel
def _leave_post(floats: FloatTable, ints: IntTable, row: int) -> None:
    is_idle = ints[c.MODE, row] == c.IDLE or ints[c.MODE, row] == c.WAIT
    if is_idle and ints[c.POST, row] == NO_TILE:
        ints[c.POST, row], ints[c.STALL, row] = ints[c.TILE, row], 0
        floats[c.POST_FACE_X, row] = floats[c.FACE_X, row]
        floats[c.POST_FACE_Y, row] = floats[c.FACE_Y, row]


@kernel
def _make_way(m: MapArrays, row: int, walker: int, plan: int, steps: int) -> None:
    ints = m.ints
    _leave_post(m.floats, ints, row)
    ints[c.PLAN, row], ints[c.STEPS, row], ints[c.WAITED, row] = plan, steps, 0
    ints[c.YIELDS_TO, row], ints[c.YIELDED, row] = walker, 1
    ints[c.STALL, row] += _PRICE_OF_YIELDING


@kernel
def _swap(m: MapArrays, g: Grid, row: int, other: int, speed: float) -> None:
    """Each holds only the tile that it goes to."""
    floats, ints = m.floats, m.ints
    mine, theirs = ints[c.TILE, row], ints[c.TILE, other]
    if not can_step(m, other, theirs, mine) or is_past_tether(floats, other, mine):
        return
    columns, lines = offset(mine, theirs)
    way = ways_toward(float(columns), float(lines))[0]
    keeps_plan = next_tile(ints, other) == mine
    if not keeps_plan:
        _make_way(m, other, row, 0, 0)
    # With an odd number of frames, there is none on which both are over one tile.
    speed = FRAME_RATE / (frames_of_a_step(speed) | 1)
    for side in range(2):
        body, tile = (row if side == 0 else other), (theirs if side == 0 else mine)
        if next_tile(ints, body) == tile:
            ints[c.PLAN, body], ints[c.STEPS, body] = (
                ints[c.PLAN, body] >> 2,
                ints[c.STEPS, body] - 1,
            )
        begin_step(m, g, body, tile, speed)
        face_way(floats, ints, body, way ^ 2 * side)
        ints[c.PRIOR_TILE, body] = tile


@kernel
def ask_for_way(m: MapArrays, g: Grid, row: int, other: int, speed: float) -> None:
    """A walker finds no way round a grid body that is at rest on its next tile."""
    floats, ints = m.floats, m.ints
    is_head_on = next_tile(ints, other) == ints[c.TILE, row]
    is_queuing = ints[c.STEPS, other] > 0 and not is_head_on
    if is_queuing and state_of_queue(floats, ints, other) != LOCKED:
        return
    walker = ints[c.YIELDS_TO, row] if is_making_way(ints, row) else row
    if not will_yield(m, other, row):
        return
    is_weary = max(ints[c.STALL, row], ints[c.STALL, other]) >= _SWAP_AFTER
    has_right_of_way = is_head_on and is_making_way(ints, other) and walker == row
    if has_right_of_way and not is_weary and will_yield(m, row, other):
        return  # The other will ask this one.
    # Two idlers who sent each other from their posts could go on doing so for ever.
    is_returning = walker == row and ints[c.POST, row] != NO_TILE
    is_settled = ints[c.POST, other] == NO_TILE and ints[c.STEPS, other] == 0
    if (is_returning and is_settled) or (is_weary and walker == row):
        _swap(m, g, row, other, speed)
        return
    if other == walker or (is_head_on and (is_weary or is_making_way(ints, other))):
        _swap(m, g, row, other, speed)
        return
    plan, steps = find_way_aside(m, g, other, row, walker)
    if is_head_on and walker == row and will_yield(m, row, other):
        own_plan, own_steps = find_way_aside(m, g, row, other, other)
        if own_steps > 0 and (steps == 0 or own_steps < steps):
            _make_way(m, row, other, own_plan, own_steps)
            return
    if steps > 0:
        _make_way(m, other, walker, plan, steps)
    else:
        _swap(m, g, row, other, speed)


@kernel
def step_aside(m: MapArrays, g: Grid, row: int, way: int) -> bool:
    """Have a friend take one step across the way that the player is going, if it can."""
    tile = m.ints[c.TILE, row]
    for turn in range(1, WAYS, 2):
        to = beside(tile, (way + turn) % WAYS)
        is_barred = body_on(m.ints, g, row, to) != c.NOBODY or is_past_tether(m.floats, row, to)
        if not is_barred and can_step(m, row, tile, to):
            _make_way(m, row, c.PLAYER_ROW, (way + turn) % WAYS, 1)
            return True
    return False


@kernel
def let_player_by(m: MapArrays, g: Grid, row: int, way: int, speed: float) -> None:
    """The player walks into a grid body. A friend steps aside, or else lets the player through."""
    floats, ints = m.floats, m.ints
    is_about_to = is_making_way(ints, row) and ints[c.STEPS, row] > 0 and ints[c.WAITED, row] == 0
    if floats[c.PACE, row] > 0.0 or is_about_to or not will_yield(m, row, c.PLAYER_ROW):
        return
    if step_aside(m, g, row, way):
        return
    if is_on_grid(ints, c.PLAYER_ROW):
        _swap(m, g, c.PLAYER_ROW, row, speed)
        return
    # A free player passes through one who makes way for it.
    back = beside(ints[c.TILE, row], way ^ 2)
    is_free = body_on(ints, g, row, back) in (c.NOBODY, c.PLAYER_ROW)
    if is_free and not is_making_way(ints, row) and can_step(m, row, ints[c.TILE, row], back):
        _make_way(m, row, c.PLAYER_ROW, 0, 0)
        begin_step(m, g, row, back, speed)


@kernel
def must_keep_aside(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Whether the walker that it makes way for has yet to pass."""
    walker, tile = ints[c.YIELDS_TO, row], ints[c.TILE, row]
    if walker == c.NOBODY or not ints[c.STATUS, walker] & c.EXISTS:
        return False
    if ints[c.YIELDED, row] > _LONGEST_YIELD or ints[c.STATUS, row] & (c.STUNNED | c.DYING):
        return False
    if ints[c.MODE, row] == c.TRAVEL and ints[c.STALL, row] > _SWAP_AFTER + _PRICE_OF_YIELDING:
        return False
    if ints[c.MODE, walker] == c.DRIVEN:
        return bool(ints[c.YIELDED, row] < _WAIT_FOR_THE_PLAYER)
    if ints[c.STEPS, walker] == 0:
        return bool(floats[c.PACE, walker] > 0.0)
    if ints[c.STEPS, row] > 0:
        return True
    gap = steps_between(ints[c.TILE, walker], tile)
    return gap <= 1 or closest_pass(ints, walker, tile) < gap
