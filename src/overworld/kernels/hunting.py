"""Hearing, calls for help, and the choice of a target among several."""

from overworld.kernels import columns as c
from overworld.kernels.arrays import Cells, Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import length, natural
from overworld.kernels.loader import kernel
from overworld.kernels.senses import IN_VIEW, can_smell, cone_fault, distance_squared, view_of

MOST_TEAMS = 60
HEARD, DEAF, TOO_QUIET, TOO_FAR_TO_HEAR, OUTSIDE_HEARING = range(5)
_SCAN_EVERY = 6
_SWITCH_SHARE = 0.5
"""It leaves the target that it senses only for one at less than this share of the distance."""


@kernel(entry=True)
def earshot(real: RealTable, row: int, x: float, y: float, z: float, loudness: float) -> int:
    """HEARD, or the first reason why an entity does not hear a noise."""
    carries, bonus = real[c.HEARING, row] * loudness, real[c.HEARING_BONUS, row]
    if real[c.HEARING, row] + bonus == 0.0:
        return DEAF
    if carries < real[c.SOUND_CUT, row] or loudness == 0.0:
        return TOO_QUIET
    dx, dy, dz = x - real[c.X, row], y - real[c.Y, row], z - real[c.Z, row]
    if length(length(dx, dy), dz) > carries - real[c.SOUND_CUT, row] + bonus:
        return TOO_FAR_TO_HEAR
    fault = cone_fault(real, row, dx, dy, dz, real[c.HEARING_COS, row], real[c.HEARING_SIN_UP, row])
    return HEARD if fault == IN_VIEW else OUTSIDE_HEARING


@kernel(entry=True)
def hear(
    real: RealTable,
    whole: WholeTable,
    awake: Wholes,
    count: int,
    source: int,
    x: float,
    y: float,
    z: float,
    loudness: float,
) -> None:
    """Wake those who hear a noise. One made by a character matters only to those who hunt it."""
    team = 0 if source == c.NOBODY else whole[c.TEAM, source]
    for slot in range(count):
        row = natural(awake[slot])
        if not whole[c.TRAITS, row] & c.HEARS or (team and not whole[c.HOSTILE, row] & team):
            continue
        # One that has its target in view has nothing to learn from a noise.
        if whole[c.SENSED, row] & (c.SEES | c.SMELLS) or not whole[c.STATUS, row] & c.RUNS:
            continue
        if earshot(real, row, x, y, z, loudness) == HEARD:
            if not whole[c.WAKE, row] & c.CALLED:
                real[c.HINT_X, row], real[c.HINT_Y, row] = x, y
            whole[c.WAKE, row] |= c.HEARD


@kernel(entry=True)
def call(
    real: RealTable,
    whole: WholeTable,
    awake: Wholes,
    count: int,
    caller: int,
    reach: float,
    x: float,
    y: float,
) -> None:
    """Send the caller's nearby friends to a place."""
    for slot in range(count):
        row = natural(awake[slot])
        is_friend = whole[c.TEAM, row] == whole[c.TEAM, caller] and whole[c.HOSTILE, row] != 0
        if is_friend and row != caller and distance_squared(real, row, caller) <= reach * reach:
            real[c.HINT_X, row], real[c.HINT_Y, row] = x, y
            whole[c.WAKE, row] |= c.CALLED


@kernel(entry=True)
def pick_prey(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    awake: Wholes,
    count: int,
    first_of_team: Wholes,
) -> None:
    """Every few frames, each hunter takes the nearest foe that it senses."""
    for team in range(first_of_team.shape[0]):
        first_of_team[team] = c.NOBODY
    for slot in range(count):
        row = natural(awake[slot])
        if whole[c.TEAM, row] and not whole[c.STATUS, row] & c.DYING:
            team = 0
            while whole[c.TEAM, row] >> team > 1:
                team += 1
            whole[c.MARK, row], first_of_team[team] = first_of_team[team], row
    for slot in range(count):
        row = natural(awake[slot])
        if (whole[c.SERIAL, row] + int(dials[c.FRAME])) % _SCAN_EVERY or not whole[c.HOSTILE, row]:
            continue
        best, prey = c.NOBODY, whole[c.PREY, row]
        nearest = max(real[c.SIGHT, row], real[c.SMELL, row])
        nearest *= nearest
        if prey != c.NOBODY and whole[c.SENSED, row] & (c.SEES | c.SMELLS):
            nearest = distance_squared(real, row, prey) * _SWITCH_SHARE * _SWITCH_SHARE
        for team in range(first_of_team.shape[0]):
            other = first_of_team[team] if whole[c.HOSTILE, row] >> team & 1 else c.NOBODY
            while other != c.NOBODY:
                gap = distance_squared(real, row, other)
                # Ties go to the earlier row, whichever team has the lower number.
                is_nearer = gap < nearest or (gap == nearest and (best == c.NOBODY or other < best))
                if (
                    is_nearer
                    and other != row
                    and (
                        can_smell(real, whole, row, other)
                        or view_of(real, whole, cells, heights, index, dials, row, other) == IN_VIEW
                    )
                ):
                    best, nearest = other, gap
                other = whole[c.MARK, other]
        if best not in (c.NOBODY, prey) and whole[c.STATUS, row] & c.RUNS:
            whole[c.PREY, row] = best
            whole[c.WAKE, row] |= c.SENSES
