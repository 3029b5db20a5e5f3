"""The choice of a target among several."""

import math

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Ints, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural
from overworld.kernels.perception.senses import can_feel, can_smell
from overworld.kernels.perception.sight import IN_VIEW, distance_squared, sight_test
from overworld.kernels.spatial.neighbors import NeighborGrid, build, gather

MOST_TEAMS = 60
_ROUNDING = 1e-9
_SCAN_EVERY = 6
_FIRST_RING, _RING_GROWTH = 3.0, 2.0
_SWITCH_SHARE = 0.5
"""A mind leaves a sensed target only for one at less than this share of the distance."""


@kernel
def _nearest_sensed(
    m: MapArrays, grid: NeighborGrid, row: int, beyond: float, within: float
) -> int:
    """Among the foes whose squared distance is over `beyond` and up to `within`, or NOBODY."""
    floats, ints = m.floats, m.ints
    best, nearest, reach = c.NOBODY, within, math.sqrt(within) + _ROUNDING
    passed_over = ints[c.PASSED_OVER, row]
    for entry in range(gather(grid, floats[c.X, row], floats[c.Y, row], reach)):
        other = natural(grid.found[entry])
        if not ints[c.HOSTILE, row] & ints[c.TEAM, other] or ints[c.STATUS, other] & c.DYING:
            continue
        gap = distance_squared(floats, row, other)
        # Ties go to the earlier row.
        is_nearer = gap < nearest or (gap == nearest and (best == c.NOBODY or other < best))
        if not is_nearer or gap <= beyond or other in (row, passed_over):
            continue
        if (
            can_smell(floats, ints, row, other)
            or can_feel(m, row, other)
            or sight_test(m, row, other) == IN_VIEW
        ):
            best, nearest = other, gap
    return best


@kernel(entry=True)
def pick_targets(m: MapArrays, grid: NeighborGrid, awake: Ints, count: int) -> None:
    """Every few frames, each hunter takes the nearest foe that it senses."""
    floats, ints = m.floats, m.ints
    build(m, grid, awake, count)
    for slot in range(count):
        row = natural(awake[slot])
        if (ints[c.SERIAL, row] + int(m.params[c.FRAME])) % _SCAN_EVERY or not ints[c.HOSTILE, row]:
            continue
        best, target = c.NOBODY, ints[c.TARGET, row]
        is_stranger = target != c.NOBODY and ints[c.HOSTILE, row] & ints[c.TEAM, target] == 0
        if is_stranger or ints[c.SENSED, row] & c.TOLD:
            continue  # The game has set it on that one.
        farthest = max(floats[c.SIGHT, row], floats[c.SMELL, row])
        farthest *= farthest
        is_sensed = target != c.NOBODY and ints[c.SENSED, row] & (c.SEES | c.SMELLS) != 0
        if is_sensed and target != ints[c.PASSED_OVER, row]:
            farthest = distance_squared(floats, row, target) * _SWITCH_SHARE * _SWITCH_SHARE
        # Rings of growing width, so that a hunter in a throng looks only at those next to it.
        beyond, within = -1.0, _FIRST_RING * _FIRST_RING
        while best == c.NOBODY and beyond < farthest:
            best = _nearest_sensed(m, grid, row, beyond, min(within, farthest))
            beyond, within = within, within * _RING_GROWTH * _RING_GROWTH
        if best not in (c.NOBODY, target) and ints[c.STATUS, row] & c.RUNS:
            ints[c.TARGET, row] = best
            ints[c.WAKE, row] |= wakes.SENSES
