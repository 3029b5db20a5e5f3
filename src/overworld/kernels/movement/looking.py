"""A body's look round, every few frames, for the others that are nearest."""

from typing import NamedTuple

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.movement.intent import wish_of
from overworld.kernels.movement.orca import collides
from overworld.kernels.movement.separation import FASTEST_ALONE
from overworld.kernels.spatial.neighbors import NeighborGrid, gather

LOOK_EVERY = 6
MOST_NEIGHBORS = 10
_BETWEEN_LOOKS = LOOK_EVERY * FRAME_SECONDS
_DRIFT = 0.05
"""How far a walker may curve off its line between looks."""
_TRAVEL_SIGHT, _SIGHT = 4.0, 1.5
"""How far past its own edge a body sees the edges of others, on a journey and otherwise."""


class Lookout(NamedTuple):
    """The scratch of one look."""

    rows: Ints
    gaps: Floats
    planes: FloatTable
    close: Ints
    """The bodies that may touch another this frame."""


@kernel(inline=True)
def frames_to_look(ints: IntTable, row: int, frame: int) -> int:
    """Bodies look in turn, a share of them on each frame."""
    return LOOK_EVERY - 1 - natural(ints[c.SERIAL, row] + frame + LOOK_EVERY - 1) % LOOK_EVERY


@kernel(inline=True)
def _top_speed(floats: FloatTable, ints: IntTable, row: int) -> float:
    """The most that it goes before its wish changes, which makes it look round again."""
    x, y = wish_of(floats, ints, row)
    return length(x, y)


@kernel
def note_neighbors(m: MapArrays, grid: NeighborGrid, near: Lookout, row: int) -> int:
    """List the nearest solid bodies, and note if none can touch it before its next look."""
    floats, ints = m.floats, m.ints
    x, y, radius = floats[c.X, row], floats[c.Y, row], floats[c.RADIUS, row]
    speed = _top_speed(floats, ints, row)
    sight = _TRAVEL_SIGHT if ints[c.MODE, row] == c.TRAVEL else _SIGHT
    is_alone, count = speed < FASTEST_ALONE, 0
    for slot in range(gather(grid, x, y, radius + sight + m.params[c.WIDEST_RADIUS])):
        other = natural(grid.found[slot])
        if other == row or not ints[c.STATUS, other] & c.SOLID:
            continue
        dx, dy = floats[c.X, other] - x, floats[c.Y, other] - y
        apart = radius + floats[c.RADIUS, other]
        gap = length(dx, dy) - apart
        if gap > sight or (count == MOST_NEIGHBORS and gap >= near.gaps[count - 1]):
            continue
        if speed == 0.0:
            is_alone &= gap >= 0.0  # Those who move will find it.
        elif ints[c.STATUS, other] & c.UNDER_WAY or ints[c.STATUS, row] & c.DODGING:
            is_alone &= gap >= (speed + _top_speed(floats, ints, other)) * _BETWEEN_LOOKS
        else:
            vx, vy = floats[c.WANT_X, row], floats[c.WANT_Y, row]
            is_alone &= gap >= _DRIFT and not collides(
                dx, dy, vx, vy, apart + _DRIFT, _BETWEEN_LOOKS
            )
        count = min(count + 1, MOST_NEIGHBORS)
        place = count - 1
        while place > 0 and near.gaps[place - 1] > gap:
            near.gaps[place], near.rows[place] = near.gaps[place - 1], near.rows[place - 1]
            place -= 1
        near.gaps[place], near.rows[place] = gap, other
    # With nobody in sight, a stroller can meet nobody before the look after next.
    is_remote = count == 0 and ints[c.MODE, row] == c.ROAM and 4 * speed * _BETWEEN_LOOKS < sight
    status = ints[c.STATUS, row] & ~(c.ALONE | c.REMOTE)
    ints[c.STATUS, row] = status | (c.ALONE if is_alone else 0) | (c.REMOTE if is_remote else 0)
    return count
