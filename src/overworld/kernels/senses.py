"""Range, touch, sight and smell. An entity is woken only when one of them changes."""

from overworld.core.geometry.ground import WALL
from overworld.kernels import columns as c
from overworld.kernels.activation import is_in_this_room
from overworld.kernels.arrays import Cells, Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import length, natural
from overworld.kernels.loader import kernel
from overworld.kernels.probes import cast_ray

EYE_LEVEL = 0.75
"""Of a body's height."""
IN_VIEW, TOO_FAR, OFF_TO_THE_SIDE, TOO_STEEP, CONCEALED, HIDDEN = range(6)
_ROUNDING = 1e-9


@kernel(inline=True)
def eye_height(real: RealTable, row: int) -> float:
    return float(real[c.Z, row] + real[c.HEIGHT, row] * EYE_LEVEL)


@kernel(inline=True)
def distance_squared(real: RealTable, row: int, other: int) -> float:
    dx, dy = real[c.X, other] - real[c.X, row], real[c.Y, other] - real[c.Y, row]
    dz = real[c.Z, other] - real[c.Z, row]
    return float(dx * dx + dy * dy + dz * dz)


@kernel
def cone_fault(
    real: RealTable, row: int, dx: float, dy: float, dz: float, cos_aside: float, sin_up: float
) -> int:
    """IN_VIEW, or in which way a place is outside a cone round an entity's facing."""
    across = length(dx, dy)
    if dx * real[c.FACE_X, row] + dy * real[c.FACE_Y, row] < across * cos_aside - _ROUNDING:
        return OFF_TO_THE_SIDE
    return TOO_STEEP if abs(dz) > length(across, dz) * sin_up + _ROUNDING else IN_VIEW


@kernel(entry=True)
def can_smell(real: RealTable, whole: WholeTable, row: int, other: int) -> bool:
    reach = real[c.SMELL, row]
    is_near = reach > 0.0 and distance_squared(real, row, other) <= reach * reach
    return bool(is_near and not whole[c.STATUS, other] & c.DYING)


@kernel(entry=True)
def view_of(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
    other: int,
) -> int:
    """IN_VIEW, or the first reason why one entity does not see another."""
    x, y = real[c.X, row], real[c.Y, row]
    dx, dy = real[c.X, other] - x, real[c.Y, other] - y
    dz = real[c.Z, other] - real[c.Z, row]
    if real[c.SIGHT, row] == 0.0 or length(length(dx, dy), dz) > real[c.SIGHT, row]:
        return TOO_FAR
    fault = cone_fault(real, row, dx, dy, dz, real[c.SIGHT_COS, row], real[c.SIGHT_SIN_UP, row])
    if fault != IN_VIEW:
        return fault
    if whole[c.STATUS, other] & (c.UNSEEN | c.DYING):
        return CONCEALED
    eye, seen = eye_height(real, row), eye_height(real, other)
    clear = cast_ray(
        real,
        whole,
        cells,
        heights,
        index,
        dials,
        x,
        y,
        eye,
        x + dx,
        y + dy,
        seen,
        WALL,
        c.OPAQUE,
        other,
    )[0]
    return IN_VIEW if clear == 1.0 else HIDDEN


@kernel
def _sense_one(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
) -> None:
    before, prey = whole[c.SENSED, row], whole[c.PREY, row]
    now = 0
    wake = 0
    to_player = distance_squared(real, row, c.PLAYER_ROW)
    if is_in_this_room(whole, dials, row):
        if to_player < real[c.NEAR_RANGE, row] * real[c.NEAR_RANGE, row]:
            now |= before & c.IN_RANGE if whole[c.STATUS, row] & c.STUNNED else c.IN_RANGE
        if to_player < real[c.TOUCH_RANGE, row] * real[c.TOUCH_RANGE, row]:
            now |= c.TOUCHING
            wake |= c.RANGE if whole[c.TRAITS, row] & c.MINDS_TOUCH else 0
    if int(dials[c.HOLDS]) & c.CUTSCENE:
        now = now & ~c.IN_RANGE | before & c.IN_RANGE
    if prey != c.NOBODY and whole[c.STATUS, prey] & c.EXISTS:
        to_prey = distance_squared(real, row, prey)
        if can_smell(real, whole, row, prey):
            now |= c.SMELLS
        if view_of(real, whole, cells, heights, index, dials, row, prey) == IN_VIEW:
            now |= c.SEES
        if now & (c.SEES | c.SMELLS):
            real[c.KNOWN_X, row], real[c.KNOWN_Y, row] = real[c.X, prey], real[c.Y, prey]
            inner, outer = real[c.BAND_IN, row], real[c.BAND_OUT, row]
            if to_prey < inner * inner - _ROUNDING or to_prey > outer * outer + _ROUNDING:
                wake |= c.SENSES
    if (now ^ before) & (c.IN_RANGE | c.TOUCHING):
        wake |= c.RANGE
    if (now & (c.SEES | c.SMELLS) == 0) != (before & (c.SEES | c.SMELLS) == 0):
        wake |= c.SENSES
    if whole[c.ALARM, row] > 0:
        whole[c.ALARM, row] -= 1
        wake |= c.ALARMED if whole[c.ALARM, row] == 0 else 0
    whole[c.SENSED, row] = now
    whole[c.WAKE, row] |= wake


@kernel(entry=True)
def sense(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    awake: Wholes,
    count: int,
) -> None:
    player_x, player_y = real[c.X, c.PLAYER_ROW], real[c.Y, c.PLAYER_ROW]
    for slot in range(count):
        row = natural(awake[slot])
        dx, dy = player_x - real[c.X, row], player_y - real[c.Y, row]
        reach, before, prey = real[c.REACH, row], whole[c.SENSED, row], whole[c.PREY, row]
        is_calm = before | whole[c.ALARM, row] == 0 and prey <= c.PLAYER_ROW
        if (is_calm and dx * dx + dy * dy > reach * reach) or not whole[c.STATUS, row] & c.RUNS:
            continue
        _sense_one(real, whole, cells, heights, index, dials, row)
