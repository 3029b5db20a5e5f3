"""Range, touch, sight and smell. An entity is woken only when one of them changes."""

from overworld.core.geometry.ground import WALL
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.activation import is_in_current_room
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.spatial.queries import cast_ray

EYE_LEVEL = 0.75
"""Of a body's height."""
PRESSING_RANGE = 1.25
"""A grid body touches one that it walks into, if their centers are this near."""
IN_VIEW, TOO_FAR, OFF_TO_THE_SIDE, TOO_STEEP, CONCEALED, HIDDEN = range(6)
_ROUNDING = 1e-9


@kernel(inline=True)
def eye_height(floats: FloatTable, row: int) -> float:
    return float(floats[c.Z, row] + floats[c.HEIGHT, row] * EYE_LEVEL)


@kernel(inline=True)
def distance_squared(floats: FloatTable, row: int, other: int) -> float:
    dx, dy = floats[c.X, other] - floats[c.X, row], floats[c.Y, other] - floats[c.Y, row]
    dz = floats[c.Z, other] - floats[c.Z, row]
    return float(dx * dx + dy * dy + dz * dz)


@kernel
def cone_test(
    floats: FloatTable, row: int, dx: float, dy: float, dz: float, cos_aside: float, sin_up: float
) -> int:
    """IN_VIEW, or in which way a place is outside a cone round an entity's facing."""
    across = length(dx, dy)
    if dx * floats[c.FACE_X, row] + dy * floats[c.FACE_Y, row] < across * cos_aside - _ROUNDING:
        return OFF_TO_THE_SIDE
    return TOO_STEEP if abs(dz) > length(across, dz) * sin_up + _ROUNDING else IN_VIEW


@kernel(entry=True)
def can_smell(floats: FloatTable, ints: IntTable, row: int, other: int) -> bool:
    reach = floats[c.SMELL, row]
    is_near = reach > 0.0 and distance_squared(floats, row, other) <= reach * reach
    return bool(is_near and not ints[c.STATUS, other] & c.DYING)


@kernel(entry=True)
def sight_test(m: MapArrays, row: int, other: int) -> int:
    """IN_VIEW, or the first reason why one entity does not see another."""
    floats, ints = m.floats, m.ints
    x, y = floats[c.X, row], floats[c.Y, row]
    dx, dy = floats[c.X, other] - x, floats[c.Y, other] - y
    dz = floats[c.Z, other] - floats[c.Z, row]
    if floats[c.SIGHT, row] == 0.0 or length(length(dx, dy), dz) > floats[c.SIGHT, row]:
        return TOO_FAR
    fault = cone_test(
        floats, row, dx, dy, dz, floats[c.SIGHT_COS, row], floats[c.SIGHT_SIN_UP, row]
    )
    if fault != IN_VIEW:
        return fault
    if ints[c.STATUS, other] & (c.UNSEEN | c.DYING):
        return CONCEALED
    eye, seen = eye_height(floats, row), eye_height(floats, other)
    clear = cast_ray(m, x, y, eye, x + dx, y + dy, seen, WALL, c.OPAQUE, other)[0]
    return IN_VIEW if clear == 1.0 else HIDDEN


@kernel
def _sense_one(m: MapArrays, row: int) -> None:
    floats, ints = m.floats, m.ints
    before, target = ints[c.SENSED, row], ints[c.TARGET, row]
    now = 0
    wake = 0
    to_player = distance_squared(floats, row, c.PLAYER_ROW)
    if is_in_current_room(ints, m.params, row):
        if to_player < floats[c.NEAR_RANGE, row] * floats[c.NEAR_RANGE, row]:
            now |= before & c.IN_RANGE if ints[c.STATUS, row] & c.STUNNED else c.IN_RANGE
        touch = floats[c.TOUCH_RANGE, row]
        if touch > 0.0 and (
            ints[c.PRESSED, row] == c.PLAYER_ROW or ints[c.PRESSED, c.PLAYER_ROW] == row
        ):
            touch = max(touch, PRESSING_RANGE)
        if to_player < touch * touch:
            now |= c.TOUCHING
            wake |= wakes.RANGE if ints[c.TRAITS, row] & c.FEELS_TOUCH else 0
    if int(m.params[c.HOLDS]) & c.CUTSCENE:
        now = now & ~c.IN_RANGE | before & c.IN_RANGE
    if target != c.NOBODY and ints[c.STATUS, target] & c.EXISTS:
        to_target = distance_squared(floats, row, target)
        if can_smell(floats, ints, row, target):
            now |= c.SMELLS
        if sight_test(m, row, target) == IN_VIEW:
            now |= c.SEES
        if now & (c.SEES | c.SMELLS):
            floats[c.KNOWN_X, row], floats[c.KNOWN_Y, row] = (
                floats[c.X, target],
                floats[c.Y, target],
            )
            inner, outer = floats[c.BAND_IN, row], floats[c.BAND_OUT, row]
            if to_target < inner * inner - _ROUNDING or to_target > outer * outer + _ROUNDING:
                wake |= wakes.SENSES
    if (now ^ before) & (c.IN_RANGE | c.TOUCHING):
        wake |= wakes.RANGE
    if (now & (c.SEES | c.SMELLS) == 0) != (before & (c.SEES | c.SMELLS) == 0):
        wake |= wakes.SENSES
    if ints[c.ALARM, row] > 0:
        ints[c.ALARM, row] -= 1
        wake |= wakes.ALARMED if ints[c.ALARM, row] == 0 else 0
    ints[c.SENSED, row] = now
    ints[c.WAKE, row] |= wake


@kernel(entry=True)
def sense(m: MapArrays, awake: Ints, count: int) -> None:
    floats, ints = m.floats, m.ints
    player_x, player_y = floats[c.X, c.PLAYER_ROW], floats[c.Y, c.PLAYER_ROW]
    for slot in range(count):
        row = natural(awake[slot])
        dx, dy = player_x - floats[c.X, row], player_y - floats[c.Y, row]
        reach, before, target = floats[c.REACH, row], ints[c.SENSED, row], ints[c.TARGET, row]
        is_calm = before | ints[c.ALARM, row] == 0 and target <= c.PLAYER_ROW
        if (is_calm and dx * dx + dy * dy > reach * reach) or not ints[c.STATUS, row] & c.RUNS:
            continue
        _sense_one(m, row)
