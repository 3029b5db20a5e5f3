"""Range, touch, sight and smell. An entity is woken only when one of them changes."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.activation import is_in_current_room
from overworld.kernels.arrays import FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural
from overworld.kernels.perception.light import eye_height
from overworld.kernels.perception.sight import (
    IN_VIEW,
    distance_squared,
    hiding_spot_of,
    sight_ray,
    sight_test,
)
from overworld.kernels.perception.suspicion import weigh

PRESSING_RANGE = 1.25
"""A grid body touches one that it walks into, if their centers are this near."""
BRUSH = 0.1
"""A mind feels a body that is this far from its own."""
_ARMS_LENGTH = 0.6
"""It keeps track of one that it has found, in any darkness, as far as this."""
SENSING = c.SEES | c.SMELLS
AWARE = SENSING | c.GLIMPSES
_ROUNDING = 1e-9


@kernel(entry=True)
def can_smell(floats: FloatTable, ints: IntTable, row: int, other: int) -> bool:
    reach = floats[c.SMELL, row]
    is_near = reach > 0.0 and distance_squared(floats, row, other) <= reach * reach
    return bool(is_near and not ints[c.STATUS, other] & c.DYING)


@kernel(entry=True)
def can_feel(m: MapArrays, row: int, other: int) -> bool:
    """Whether a mind notices a body by touch. It does wherever there is any stealth to spoil."""
    floats, ints = m.floats, m.ints
    has_found = ints[c.SENSED, row] & c.SEES != 0 and ints[c.TARGET, row] == other
    reach = floats[c.RADIUS, row] + floats[c.RADIUS, other] + (_ARMS_LENGTH if has_found else BRUSH)
    if ints[c.PRESSED, row] == other or ints[c.PRESSED, other] == row:
        reach = max(reach, PRESSING_RANGE)
    is_senseless = floats[c.SIGHT, row] == 0.0 and floats[c.SMELL, row] == 0.0
    if is_senseless or distance_squared(floats, row, other) > reach * reach:
        return False
    if ints[c.STATUS, other] & (c.UNSEEN | c.DYING):
        return False
    is_plain = m.params[c.AMBIENT] >= 1.0 and floats[c.NOTICE_RATE, row] == 0.0
    if is_plain and hiding_spot_of(m, other) == c.NOBODY:
        return False
    x, y, z = floats[c.X, other], floats[c.Y, other], eye_height(floats, other)
    return sight_ray(m, row, x, y, z, other)[0] == 1.0


@kernel
def _sense_target(m: MapArrays, row: int, target: int) -> int:
    """The SENSED bits that have to do with its target."""
    floats, ints = m.floats, m.ints
    now, is_in_view = 0, False
    if target != c.NOBODY and ints[c.STATUS, target] & c.EXISTS:
        was_open = ints[c.OPEN_SPOT, row]
        if ints[c.SENSED, row] & (c.SEES | c.GLIMPSES) and m.params[c.HAS_SPOTS] != 0.0:
            # It had its eyes on the target a frame ago, so it may have seen it go in.
            spot = hiding_spot_of(m, target)
            ints[c.OPEN_SPOT, row] = spot
        if can_smell(floats, ints, row, target):
            now |= c.SMELLS
        if can_feel(m, row, target):
            now |= c.SEES
        is_in_view = sight_test(m, row, target) == IN_VIEW
        if not (is_in_view or now & c.SEES):
            ints[c.OPEN_SPOT, row] = was_open
    if floats[c.NOTICE_RATE, row] > 0.0:
        return weigh(m, row, now, is_in_view)
    return now | (c.SEES if is_in_view else 0)


@kernel
def _sense_one(m: MapArrays, row: int) -> None:
    floats, ints = m.floats, m.ints
    before, target = ints[c.SENSED, row], ints[c.TARGET, row]
    now = _sense_target(m, row, target)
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
    if now & AWARE:
        floats[c.KNOWN_X, row], floats[c.KNOWN_Y, row] = floats[c.X, target], floats[c.Y, target]
    if now & SENSING:
        to_target = distance_squared(floats, row, target)
        inner, outer = floats[c.BAND_IN, row], floats[c.BAND_OUT, row]
        if to_target < inner * inner - _ROUNDING or to_target > outer * outer + _ROUNDING:
            wake |= wakes.SENSES
    if (now ^ before) & (c.IN_RANGE | c.TOUCHING):
        wake |= wakes.RANGE
    if (now & SENSING == 0) != (before & SENSING == 0) or (now ^ before) & c.GLIMPSES:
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
