"""The velocity of an entity that runs from a threat."""

import math

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, unit_vector
from overworld.kernels.movement.intent import goal_gap
from overworld.kernels.movement.refuge import CLOSE, way_out
from overworld.kernels.movement.travel import LOOK_AHEAD_FRAMES
from overworld.kernels.spatial.queries import can_walk

_ESCAPE_LOOK = 1.0
_ESCAPE_TURN = 45.0
_ESCAPE_WAYS = 5
_LEAST_GAIN, _MOST_GAIN = 4.0, 8.0
"""The distance, in tiles, that one dash tries to gain."""
_LONGEST_RUN = 2 * LOOK_AHEAD_FRAMES
_EXACT = 1e-6


@kernel
def _veered(m: MapArrays, row: int, away_x: float, away_y: float) -> tuple[float, float]:
    """Straight away if the next step is free, and else ever more to either side."""
    x, y = m.floats[c.X, row], m.floats[c.Y, row]
    for way in range(_ESCAPE_WAYS):
        cos, sin = unit_vector((way + 1) // 2 * (_ESCAPE_TURN if way % 2 else -_ESCAPE_TURN))
        way_x, way_y = away_x * cos - away_y * sin, away_x * sin + away_y * cos
        if can_walk(m, row, x, y, x + way_x * _ESCAPE_LOOK, y + way_y * _ESCAPE_LOOK, True):
            return way_x, way_y
    return away_x, away_y


@kernel
def _aim(floats: FloatTable, row: int, distance: float) -> float:
    """The distance that it is trying to reach. One that changed with each step would have it run
    to and fro, so it is kept until it is reached, or the threat has come much nearer."""
    aim = floats[c.FLEE_AIM, row]
    if not distance < aim <= _aim_from(2 * distance):
        aim = floats[c.FLEE_AIM, row] = _aim_from(distance)
    return float(min(aim, floats[c.WITHIN, row]))


@kernel(inline=True)
def _aim_from(distance: float) -> float:
    return distance + min(distance + _LEAST_GAIN, _MOST_GAIN)


@kernel
def _escape(
    m: MapArrays, row: int, away_x: float, away_y: float, distance: float
) -> tuple[float, float]:
    """Straight away if that leads far enough, and else by a way out. The result's length is the
    share of its speed. This may also put off the next look."""
    floats = m.floats
    x, y = floats[c.X, row], floats[c.Y, row]
    gain = _aim(floats, row, distance) - distance
    look = gain if distance < CLOSE else min(gain, _LEAST_GAIN)
    if can_walk(m, row, x, y, x + away_x * look, y + away_y * look, True):
        return away_x, away_y
    threat_x, threat_y = x - away_x * distance, y - away_y * distance
    has_searched, to_x, to_y = way_out(m, row, threat_x, threat_y, distance + gain)
    if not has_searched:
        return _veered(m, row, away_x, away_y)
    span, step = length(to_x - x, to_y - y), floats[c.SPEED, row] * FRAME_SECONDS
    if span < _EXACT or step < _EXACT:
        return 0.0, 0.0
    # A whole number of frames, so as to land on the spot.
    frames = math.ceil(span / step)
    m.ints[c.COUNT, row] = min(frames, _LONGEST_RUN)
    return (to_x - x) / (frames * step), (to_y - y) / (frames * step)


@kernel
def flee(m: MapArrays, row: int) -> tuple[float, float]:
    floats, ints = m.floats, m.ints
    dx, dy = goal_gap(floats, ints, row)
    distance = length(dx, dy)
    threat = ints[c.GOAL_BODY, row]
    if threat != c.NOBODY and ints[c.STATUS, threat] & c.CALMING:
        return 0.0, 0.0
    if distance >= floats[c.WITHIN, row]:
        ints[c.WAKE, row] |= 0 if ints[c.STATUS, row] & c.KEEPS_ON else wakes.DONE
        ints[c.COUNT, row] = 0
        return 0.0, 0.0
    away_x, away_y = floats[c.FACE_X, row], floats[c.FACE_Y, row]
    if distance > _EXACT:
        away_x, away_y = -dx / distance, -dy / distance
    ints[c.COUNT, row] -= 1
    if ints[c.COUNT, row] <= 0:
        ints[c.COUNT, row] = LOOK_AHEAD_FRAMES
        if ints[c.STATUS, row] & c.STRAIGHT:
            way_x, way_y = _veered(m, row, away_x, away_y)
        else:
            way_x, way_y = _escape(m, row, away_x, away_y, distance)
        floats[c.WAY_X, row], floats[c.WAY_Y, row] = way_x, way_y
    return floats[c.WAY_X, row] * floats[c.SPEED, row], floats[c.WAY_Y, row] * floats[c.SPEED, row]
