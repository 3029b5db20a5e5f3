"""The pass between steering and moving: look round, dodge, and push apart what still touches."""

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels.arrays import Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.movement.dodging import choose_velocity
from overworld.kernels.movement.intent import (
    avoids,
    wish_of,
)
from overworld.kernels.movement.looking import LOOK_EVERY, Lookout, frames_to_look, note_neighbors
from overworld.kernels.movement.making_way import reconsider, stop_short
from overworld.kernels.movement.separation import separate
from overworld.kernels.movement.turn_taking import (
    find_passage,
    has_to_stand,
    take_turns,
)
from overworld.kernels.spatial.neighbors import NeighborGrid
from overworld.kernels.spatial.passages import Passages

_MOST_CHANGE = 1 / 6
"""Of its speed, in a frame."""
_ALONE_BITS = c.UNCARRIED | c.EXTERNAL | c.MAKING_WAY
"""Only a body that moves by its own steady wish can tell that nothing will touch it."""
_TINY = 1e-6


@kernel
def _look(m: MapArrays, grid: NeighborGrid, passages: Passages, near: Lookout, row: int) -> None:
    floats, ints = m.floats, m.ints
    if (
        ints[c.MODE, row] == c.TRAVEL
        or ints[c.STATUS, row] & c.IN_PASSAGE
        or ints[c.PASSAGE, row] != c.NOBODY
    ):
        find_passage(m, passages, row)
    count = note_neighbors(m, grid, near, row)
    status = ints[c.STATUS, row]
    if status & c.MAKING_WAY:
        reconsider(m, near.rows, count, row)
        stop_short(m, near.rows, count, row)
    wish_x, wish_y = wish_of(floats, ints, row)
    if not avoids(ints, row) or (wish_x == 0.0 and wish_y == 0.0):
        return
    if count == 0 and not status & (c.DODGING | c.WAITS):
        return
    if status & c.WAITS and has_to_stand(floats, ints, near, count, row):
        x, y = 0.0, 0.0
    else:
        x, y = choose_velocity(m, near, count, row)
    if x == wish_x and y == wish_y and not status & c.DODGING:
        return
    floats[c.WISH_X, row], floats[c.WISH_Y, row] = wish_x, wish_y
    floats[c.DODGE_X, row], floats[c.DODGE_Y, row] = x, y
    if status & (c.TURNED | c.DODGING) == c.TURNED:
        floats[c.WANT_X, row], floats[c.WANT_Y, row] = x, y
    is_clear = x == wish_x and y == wish_y
    # It judged itself alone by the line that it is now leaving.
    outdated = 0 if status & c.DODGING else c.ALONE
    status = ints[c.STATUS, row] & ~(c.COASTS | c.WAY_CLEAR | c.RECOVERS | outdated)
    ints[c.STATUS, row] = status | c.DODGING | c.EASES | (c.RECOVERS if is_clear else 0)


@kernel
def _dodge(m: MapArrays, row: int) -> None:
    """Bring a walker's velocity nearer to the one that it chose, and aim its step."""
    floats, ints = m.floats, m.ints
    status, wish_x, wish_y = ints[c.STATUS, row], floats[c.WISH_X, row], floats[c.WISH_Y, row]
    if status & c.RECOVERS:
        floats[c.DODGE_X, row], floats[c.DODGE_Y, row] = wish_x, wish_y
    x, y, speed = floats[c.DODGE_X, row], floats[c.DODGE_Y, row], length(wish_x, wish_y)
    dx, dy = x - floats[c.WANT_X, row], y - floats[c.WANT_Y, row]
    change, most = length(dx, dy), floats[c.SPEED, row] * _MOST_CHANGE
    if change > most:
        x, y = (
            floats[c.WANT_X, row] + dx * most / change,
            floats[c.WANT_Y, row] + dy * most / change,
        )
    else:
        ints[c.STATUS, row] = status & ~(
            c.EASES | c.RECOVERS | (c.DODGING if status & c.RECOVERS else 0)
        )
    if speed < floats[c.SPEED, row] - _TINY and length(x, y) > speed:
        # Its order is slowing it down, to stop on a spot.
        x, y = x * speed / length(x, y), y * speed / length(x, y)
    floats[c.WANT_X, row], floats[c.WANT_Y, row] = x, y
    if not status & c.EXTERNAL:
        floats[c.NEXT_X, row] = floats[c.X, row] + x * FRAME_SECONDS
        floats[c.NEXT_Y, row] = floats[c.Y, row] + y * FRAME_SECONDS


@kernel
def _list_busy(ints: IntTable, frame: int, awake: Ints, count: int, busy: Ints) -> int:
    """Leave out the many that are alone and have no look due, without a branch to mispredict."""
    listed = 0
    for slot in range(count):
        row = natural(awake[slot])
        status = ints[c.STATUS, row]
        moves = status & c.UNDER_WAY != 0
        is_due = frames_to_look(ints, row, frame) == 0
        busy[natural(listed)] = row
        listed += (status & (c.ALONE | c.BUMPED | c.EASES) != c.ALONE) | (is_due & moves)
    return listed


@kernel(entry=True)
def avoid(
    m: MapArrays, grid: NeighborGrid, passages: Passages, near: Lookout, awake: Ints, count: int
) -> None:
    """Turn the steps that steering has aimed into steps that keep bodies apart."""
    ints, close = m.ints, near.close
    frame, listed = int(m.params[c.FRAME]), 0
    if frame % LOOK_EVERY == 0:
        take_turns(m, awake, count, grid.found, LOOK_EVERY)
    busy = _list_busy(ints, frame, awake, count, close)
    for slot in range(busy):
        row = natural(close[slot])
        status, is_due = ints[c.STATUS, row], frames_to_look(ints, row, frame) == 0
        if status & c.BUMPED:
            ints[c.STATUS, row] = status & ~(c.BUMPED | c.COASTS | c.ALONE)
        if ints[c.TRAITS, row] & c.IS_OBJECT or not status & c.SOLID:
            continue
        if is_due and status & (c.REMOTE | c.ALONE | c.DODGING) == c.REMOTE | c.ALONE:
            ints[c.STATUS, row] &= ~c.REMOTE
        elif is_due or status & c.TURNED:
            _look(m, grid, passages, near, row)
        if ints[c.STATUS, row] & (c.EASES | c.RUNS) == c.EASES | c.RUNS:
            _dodge(m, row)
        status = ints[c.STATUS, row] & ~c.TURNED
        if status & _ALONE_BITS != c.UNCARRIED or ints[c.TRAITS, row] & c.ON_GRID:
            status &= ~c.ALONE
        ints[c.STATUS, row], close[natural(listed)] = status, row
        listed += not status & c.ALONE
    separate(m, grid, close, listed)
