"""The choice of a target among several."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Ints, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural
from overworld.kernels.perception.senses import (
    IN_VIEW,
    can_smell,
    distance_squared,
    sight_test,
)

MOST_TEAMS = 60
_SCAN_EVERY = 6
_SWITCH_SHARE = 0.5
"""A mind leaves a sensed target only for one at less than this share of the distance."""


@kernel(entry=True)
def pick_targets(m: MapArrays, awake: Ints, count: int, first_of_team: Ints) -> None:
    """Every few frames, each hunter takes the nearest foe that it senses."""
    floats, ints = m.floats, m.ints
    for team in range(first_of_team.shape[0]):
        first_of_team[team] = c.NOBODY
    for slot in range(count):
        row = natural(awake[slot])
        if ints[c.TEAM, row] and not ints[c.STATUS, row] & c.DYING:
            team = 0
            while ints[c.TEAM, row] >> team > 1:
                team += 1
            ints[c.MARK, row], first_of_team[team] = first_of_team[team], row
    for slot in range(count):
        row = natural(awake[slot])
        if (ints[c.SERIAL, row] + int(m.params[c.FRAME])) % _SCAN_EVERY or not ints[c.HOSTILE, row]:
            continue
        best, target = c.NOBODY, ints[c.TARGET, row]
        nearest = max(floats[c.SIGHT, row], floats[c.SMELL, row])
        nearest *= nearest
        if target != c.NOBODY and ints[c.SENSED, row] & (c.SEES | c.SMELLS):
            nearest = distance_squared(floats, row, target) * _SWITCH_SHARE * _SWITCH_SHARE
        for team in range(first_of_team.shape[0]):
            other = first_of_team[team] if ints[c.HOSTILE, row] >> team & 1 else c.NOBODY
            while other != c.NOBODY:
                gap = distance_squared(floats, row, other)
                # Ties go to the earlier row, whichever team has the lower number.
                is_nearer = gap < nearest or (gap == nearest and (best == c.NOBODY or other < best))
                if (
                    is_nearer
                    and other != row
                    and (
                        can_smell(floats, ints, row, other) or sight_test(m, row, other) == IN_VIEW
                    )
                ):
                    best, nearest = other, gap
                other = ints[c.MARK, other]
        if best not in (c.NOBODY, target) and ints[c.STATUS, row] & c.RUNS:
            ints[c.TARGET, row] = best
            ints[c.WAKE, row] |= wakes.SENSES
