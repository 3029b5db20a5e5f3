"""Bodies, doors, lights and loot in view. A mind is woken only when those that it sees change."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, Ints, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.perception.light import EYE_LEVEL, light_at
from overworld.kernels.perception.sight import IN_VIEW, field_test, line_test, sight_ray, view_test

_SCAN_EVERY = 6
_MODULUS = (1 << 31) - 1
_SPREAD = 48271


@kernel(entry=True)
def sees_place(m: MapArrays, row: int, x: float, y: float, z: float) -> bool:
    """Whether an entity would see someone who stood there."""
    floats = m.floats
    if field_test(floats, row, x, y, z) != IN_VIEW:
        return False
    if not m.ints[c.TRAITS, row] & c.SEES_IN_DARK:
        light = light_at(m, x, y, z + EYE_LEVEL, c.NOBODY)
        if length(x - floats[c.X, row], y - floats[c.Y, row]) > floats[c.SIGHT, row] * light:
            return False
    return sight_ray(m, row, x, y, z + EYE_LEVEL, c.NOBODY)[0] == 1.0


@kernel
def _sees_clue(m: MapArrays, row: int, clue: int) -> bool:
    floats, ints, kind = m.floats, m.ints, m.ints[c.CLUE, clue]
    if not kind & ints[c.NOTICES, row]:
        return False
    if kind == c.BODY_CLUE and ints[c.TEAM, clue] != ints[c.TEAM, row]:
        return False
    if kind != c.LIGHT_CLUE:
        return view_test(m, row, clue, c.DYING) == IN_VIEW
    # That a lamp is out shows in any darkness.
    x, y, z = floats[c.X, clue], floats[c.Y, clue], floats[c.Z, clue]
    return field_test(floats, row, x, y, z) == IN_VIEW and line_test(m, row, clue) == IN_VIEW


@kernel(entry=True)
def list_clues(m: MapArrays) -> int:
    ints, count = m.ints, 0
    for row in range(int(m.params[c.ROWS])):
        kind, status = ints[c.CLUE, row], ints[c.STATUS, row]
        if kind and status & c.EXISTS and (kind != c.BODY_CLUE or status & c.DYING):
            ints[c.CLUES, count] = row
            count += 1
    return count


@kernel(entry=True)
def clues_in_view(m: MapArrays, row: int, listed: int, gaps: FloatTable, found: Ints) -> int:
    """List rows, and for places where loot is missing `-1 - place`. Returns how many."""
    count = 0
    for slot in range(listed):
        clue = m.ints[c.CLUES, slot]
        if _sees_clue(m, row, clue):
            found[count], count = clue, count + 1
    if m.ints[c.NOTICES, row] & c.LOOT_CLUE:
        for gap in range(gaps.shape[0]):
            if sees_place(m, row, gaps[gap, 0], gaps[gap, 1], gaps[gap, 2]):
                found[count], count = -1 - gap, count + 1
    return count


@kernel(entry=True)
def scan(m: MapArrays, awake: Ints, count: int, gaps: FloatTable, found: Ints) -> None:
    ints, frame = m.ints, int(m.params[c.FRAME])
    listed = list_clues(m)
    for slot in range(count):
        row = natural(awake[slot])
        if not ints[c.NOTICES, row] or (ints[c.SERIAL, row] + frame) % _SCAN_EVERY:
            continue
        if ints[c.STATUS, row] & (c.RUNS | c.ASLEEP | c.DYING | c.STUNNED) != c.RUNS:
            continue
        checksum, seen = 0, clues_in_view(m, row, listed, gaps, found)
        for entry in range(seen):
            clue = found[entry]
            mark = clue if clue < 0 else 2 * ints[c.SERIAL, clue] + ints[c.IS_ON, clue] + 1
            checksum = (checksum * _SPREAD + mark) % _MODULUS
        if checksum != ints[c.CLUES_SEEN, row]:
            ints[c.CLUES_SEEN, row] = checksum
            ints[c.WAKE, row] |= wakes.NOTICED if seen > 0 else 0
