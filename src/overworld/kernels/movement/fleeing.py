"""The velocity of an entity that runs from a threat."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, unit_vector
from overworld.kernels.movement.intent import goal_gap
from overworld.kernels.movement.travel import LOOK_AHEAD_FRAMES
from overworld.kernels.spatial.queries import can_walk

_ESCAPE_LOOK = 1.0
_ESCAPE_TURN = 45.0
_ESCAPE_WAYS = 5
_EXACT = 1e-6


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
    if ints[c.STATUS, row] & c.STRAIGHT:
        floats[c.WAY_X, row], floats[c.WAY_Y, row] = away_x, away_y
    elif ints[c.COUNT, row] <= 0:
        ints[c.COUNT, row] = LOOK_AHEAD_FRAMES
        x, y = floats[c.X, row], floats[c.Y, row]
        floats[c.WAY_X, row], floats[c.WAY_Y, row] = away_x, away_y
        # Straight away if it can, and else ever more to either side.
        for way in range(_ESCAPE_WAYS):
            cos, sin = unit_vector((way + 1) // 2 * (_ESCAPE_TURN if way % 2 else -_ESCAPE_TURN))
            way_x, way_y = away_x * cos - away_y * sin, away_x * sin + away_y * cos
            to_x, to_y = x + way_x * _ESCAPE_LOOK, y + way_y * _ESCAPE_LOOK
            if can_walk(m, row, x, y, to_x, to_y, True):
                floats[c.WAY_X, row], floats[c.WAY_Y, row] = way_x, way_y
                break
    return floats[c.WAY_X, row] * floats[c.SPEED, row], floats[c.WAY_Y, row] * floats[c.SPEED, row]
