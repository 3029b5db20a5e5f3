"""Noises and calls for help."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, Ints, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.perception.senses import (
    IN_VIEW,
    cone_test,
    distance_squared,
)

HEARD, DEAF, TOO_QUIET, TOO_FAR_TO_HEAR, OUTSIDE_HEARING = range(5)


@kernel(entry=True)
def hearing_test(
    floats: FloatTable, row: int, x: float, y: float, z: float, loudness: float
) -> int:
    """HEARD, or the first reason why an entity does not hear a noise."""
    carries, bonus = floats[c.HEARING, row] * loudness, floats[c.HEARING_BONUS, row]
    if floats[c.HEARING, row] + bonus == 0.0:
        return DEAF
    if carries < floats[c.SOUND_CUT, row] or loudness == 0.0:
        return TOO_QUIET
    dx, dy, dz = x - floats[c.X, row], y - floats[c.Y, row], z - floats[c.Z, row]
    if length(length(dx, dy), dz) > carries - floats[c.SOUND_CUT, row] + bonus:
        return TOO_FAR_TO_HEAR
    fault = cone_test(
        floats, row, dx, dy, dz, floats[c.HEARING_COS, row], floats[c.HEARING_SIN_UP, row]
    )
    return HEARD if fault == IN_VIEW else OUTSIDE_HEARING


@kernel(entry=True)
def hear(
    floats: FloatTable,
    ints: IntTable,
    awake: Ints,
    count: int,
    source: int,
    x: float,
    y: float,
    z: float,
    loudness: float,
) -> None:
    """Wake the minds that hear a noise. A character's noise matters only to its enemies."""
    team = 0 if source == c.NOBODY else ints[c.TEAM, source]
    for slot in range(count):
        row = natural(awake[slot])
        if not ints[c.HEARS, row] or (team and not ints[c.HOSTILE, row] & team):
            continue
        # A mind that senses its target has nothing to learn from a noise.
        if ints[c.SENSED, row] & (c.SEES | c.SMELLS) or not ints[c.STATUS, row] & c.RUNS:
            continue
        if hearing_test(floats, row, x, y, z, loudness) == HEARD:
            if not ints[c.WAKE, row] & wakes.CALLED:
                floats[c.HINT_X, row], floats[c.HINT_Y, row] = x, y
            ints[c.WAKE, row] |= wakes.HEARD


@kernel(entry=True)
def call(
    floats: FloatTable,
    ints: IntTable,
    awake: Ints,
    count: int,
    caller: int,
    reach: float,
    x: float,
    y: float,
) -> None:
    """Send the caller's nearby friends to a place."""
    for slot in range(count):
        row = natural(awake[slot])
        is_friend = ints[c.TEAM, row] == ints[c.TEAM, caller] and ints[c.HOSTILE, row] != 0
        if is_friend and row != caller and distance_squared(floats, row, caller) <= reach * reach:
            floats[c.HINT_X, row], floats[c.HINT_Y, row] = x, y
            ints[c.WAKE, row] |= wakes.CALLED
