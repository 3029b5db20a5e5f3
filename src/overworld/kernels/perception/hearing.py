"""Noises and calls for help."""

from typing import NamedTuple

from overworld.core.geometry.ground import WALL
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.perception.light import EYE_LEVEL, eye_height
from overworld.kernels.perception.sight import IN_VIEW, cone_test
from overworld.kernels.spatial.field import Field, distance_at
from overworld.kernels.spatial.queries import cast_ray

HEARD, DEAF, TOO_QUIET, TOO_FAR_TO_HEAR, OUTSIDE_HEARING = range(5)


class Sound(NamedTuple):
    x: float
    y: float
    z: float
    loudness: float
    """For a call, how far it carries."""
    source: int
    is_call: bool


@kernel(inline=True)
def _straight(floats: FloatTable, row: int, sound: Sound) -> float:
    dx, dy = sound.x - floats[c.X, row], sound.y - floats[c.Y, row]
    return length(length(dx, dy), sound.z - floats[c.Z, row])


@kernel(inline=True)
def _earshot(floats: FloatTable, row: int, sound: Sound) -> float:
    if sound.is_call:
        return sound.loudness
    carries = floats[c.HEARING, row] * sound.loudness - floats[c.SOUND_CUT, row]
    return float(carries + floats[c.HEARING_BONUS, row])


@kernel
def _is_walled_off(m: MapArrays, row: int, sound: Sound) -> bool:
    x, y, z = m.floats[c.X, row], m.floats[c.Y, row], eye_height(m.floats, row)
    from_z = sound.z + EYE_LEVEL
    return cast_ray(m, sound.x, sound.y, from_z, x, y, z, WALL, c.MUFFLES, c.NOBODY)[0] < 1.0


@kernel(entry=True)
def way_to(m: MapArrays, field: Field, row: int, sound: Sound) -> float:
    """How far a sound goes to an entity. With an empty field, it goes through walls."""
    straight = _straight(m.floats, row, sound)
    if field.width == 0 or not _is_walled_off(m, row, sound):
        return straight
    return max(distance_at(m, field, m.floats[c.X, row], m.floats[c.Y, row]), straight)


@kernel(entry=True)
def hearing_test(m: MapArrays, field: Field, row: int, sound: Sound) -> int:
    """HEARD, or the first reason why an entity does not hear a noise."""
    floats = m.floats
    if floats[c.HEARING, row] + floats[c.HEARING_BONUS, row] == 0.0:
        return DEAF
    if floats[c.HEARING, row] * sound.loudness < floats[c.SOUND_CUT, row] or sound.loudness == 0.0:
        return TOO_QUIET
    reach = _earshot(floats, row, sound)
    if _straight(floats, row, sound) > reach or way_to(m, field, row, sound) > reach:
        return TOO_FAR_TO_HEAR
    dx, dy, dz = sound.x - floats[c.X, row], sound.y - floats[c.Y, row], sound.z - floats[c.Z, row]
    fault = cone_test(
        floats, row, dx, dy, dz, floats[c.HEARING_COS, row], floats[c.HEARING_SIN_UP, row]
    )
    return HEARD if fault == IN_VIEW else OUTSIDE_HEARING


@kernel(inline=True)
def _listens(ints: IntTable, row: int, sound: Sound) -> bool:
    """A call is for friends, and a character's noise matters only to its enemies."""
    team = 0 if sound.source == c.NOBODY else ints[c.TEAM, sound.source]
    if sound.is_call:
        return bool(ints[c.TEAM, row] == team and ints[c.HOSTILE, row] != 0 and row != sound.source)
    if not ints[c.HEARS, row] or (team and not ints[c.HOSTILE, row] & team):
        return False
    # A mind that senses its target has nothing to learn from a noise.
    is_unaware = ints[c.SENSED, row] & (c.SEES | c.SMELLS) == 0
    return bool(is_unaware and ints[c.STATUS, row] & c.RUNS != 0)


@kernel(entry=True)
def longest_detour(m: MapArrays, awake: Ints, count: int, sound: Sound) -> float:
    """The longest earshot among the listeners who would hear a sound but for a wall. Else 0."""
    longest = 0.0
    for slot in range(count):
        row = natural(awake[slot])
        if _listens(m.ints, row, sound):
            reach = _earshot(m.floats, row, sound)
            if reach > longest and _straight(m.floats, row, sound) <= reach:
                is_walled_off = _is_walled_off(m, row, sound)
                longest = reach if is_walled_off else longest
    return longest


@kernel(entry=True)
def hear(m: MapArrays, field: Field, awake: Ints, count: int, sound: Sound) -> None:
    """Wake the minds that hear a noise."""
    floats, ints = m.floats, m.ints
    for slot in range(count):
        row = natural(awake[slot])
        if not _listens(ints, row, sound):
            continue
        if hearing_test(m, field, row, sound) == HEARD:
            if not ints[c.WAKE, row] & wakes.CALLED:
                floats[c.HINT_X, row], floats[c.HINT_Y, row] = sound.x, sound.y
            ints[c.WAKE, row] |= wakes.HEARD


@kernel(entry=True)
def call(
    m: MapArrays, field: Field, awake: Ints, count: int, sound: Sound, x: float, y: float
) -> None:
    """Send the caller's nearby friends to a place."""
    floats, ints = m.floats, m.ints
    for slot in range(count):
        row = natural(awake[slot])
        if not _listens(ints, row, sound) or _straight(floats, row, sound) > sound.loudness:
            continue
        if way_to(m, field, row, sound) <= sound.loudness:
            floats[c.HINT_X, row], floats[c.HINT_Y, row] = x, y
            ints[c.WAKE, row] |= wakes.CALLED
