"""Suspicion: how a target in view comes to be seen, and how a mind calms down."""

import math

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.perception.sight import distance_squared, light_for

CAUTIOUS = 0.5
_CLOSE_UP = 4.0
"""How many times as fast it rises at no distance as at full range."""
_AT_THE_EDGE = 0.5
_AT_USUAL_SPEED, _AT_ANY_SPEED = 1.5, 2.0
_WARY = 2.0
_GRACE_FRAMES = FRAME_RATE // 2
"""For so long after seeing its target, a mind sees it again at once."""
_ROUNDING = 1e-9


@kernel(inline=True)
def _pace(floats: FloatTable, ints: IntTable, frame: int, row: int) -> float:
    """As a share of its usual speed, in the frame before this one. Being carried is no pace."""
    if ints[c.MOVED, row] < frame - 1 or floats[c.USUAL_SPEED, row] == 0.0:
        return 0.0
    x, y = floats[c.X, row], floats[c.Y, row]
    speed = length(x - floats[c.LAST_X, row], y - floats[c.LAST_Y, row]) * FRAME_RATE
    if not ints[c.STATUS, row] & c.EXTERNAL:
        speed = min(speed, length(floats[c.WANT_X, row], floats[c.WANT_Y, row]))
    return float(speed / floats[c.USUAL_SPEED, row])


@kernel(entry=True)
def factors(m: MapArrays, row: int, target: int) -> tuple[float, float, float, float, float]:
    """What multiplies the rise for a target in view: nearness, light, pace, angle and wariness."""
    floats, ints = m.floats, m.ints
    share = math.sqrt(distance_squared(floats, row, target)) / floats[c.SIGHT, row]
    nearness = 1.0 + (_CLOSE_UP - 1.0) * max(1.0 - share, 0.0)
    pace = _pace(floats, ints, int(m.params[c.FRAME]), target)
    pace = min(1.0 + (_AT_USUAL_SPEED - 1.0) * pace, _AT_ANY_SPEED)
    dx, dy = floats[c.X, target] - floats[c.X, row], floats[c.Y, target] - floats[c.Y, row]
    span, edge, angle = length(dx, dy), floats[c.SIGHT_COS, row], 1.0
    if span > 0.0 and edge < 1.0:
        cos = (dx * floats[c.FACE_X, row] + dy * floats[c.FACE_Y, row]) / span
        angle -= (1.0 - _AT_THE_EDGE) * min(max((1.0 - cos) / (1.0 - edge), 0.0), 1.0)
    is_wary = 0 < ints[c.SINCE_SEEN, row] <= ints[c.WARY_FRAMES, row]
    return nearness, light_for(m, row, target), pace, angle, _WARY if is_wary else 1.0


@kernel
def weigh(m: MapArrays, row: int, sensed: int, is_in_view: bool) -> int:
    """One frame of suspicion. Returns the SENSED bits, with what the view adds to them."""
    floats, ints = m.floats, m.ints
    suspicion, since = floats[c.SUSPICION, row], ints[c.SINCE_SEEN, row]
    if sensed & (c.SEES | c.SMELLS):
        suspicion = 1.0
    elif is_in_view:
        nearness, light, pace, angle, wariness = factors(m, row, ints[c.TARGET, row])
        suspicion += floats[c.NOTICE_RATE, row] * nearness * light * pace * angle * wariness
    elif not 0 < since <= _GRACE_FRAMES:
        suspicion = max(suspicion - floats[c.CALM_RATE, row], 0.0)
    if is_in_view and suspicion >= 1.0 - _ROUNDING:
        suspicion, sensed = 1.0, sensed | c.SEES
    elif is_in_view and suspicion >= CAUTIOUS - _ROUNDING:
        sensed |= c.GLIMPSES
    if sensed & (c.SEES | c.SMELLS):
        since = 1
    elif since > 0:
        since = since + 1 if since <= max(ints[c.WARY_FRAMES, row], _GRACE_FRAMES) else 0
    floats[c.SUSPICION, row], ints[c.SINCE_SEEN, row] = suspicion, since
    return sensed | (c.ON_EDGE if suspicion > 0.0 or since > 0 else 0)


@kernel(entry=True)
def startle(floats: FloatTable, ints: IntTable, row: int, least: float, is_alarm: bool) -> None:
    """Raise suspicion for something other than a sighting. An alarm also leaves a mind wary."""
    if floats[c.NOTICE_RATE, row] > 0.0:
        floats[c.SUSPICION, row] = max(floats[c.SUSPICION, row], least)
        ints[c.SINCE_SEEN, row] = 1 if is_alarm else ints[c.SINCE_SEEN, row]
        ints[c.SENSED, row] |= c.ON_EDGE
