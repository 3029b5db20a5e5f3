"""Which way a character faces: at once, or little by little if it has a `turn_speed`."""

from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length

_EXACT = 1e-6
_ROUNDING = 1e-12


@kernel(inline=True)
def is_turning(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Whether it has a turn to finish, and so needs `turn_toward` on the next frame too."""
    if not ints[c.TRAITS, row] & c.TURNS_SLOWLY:
        return False
    return bool(floats[c.AIM_X, row] != 0.0 or floats[c.AIM_Y, row] != 0.0)


@kernel
def _turned(floats: FloatTable, row: int, x: float, y: float) -> tuple[float, float, bool]:
    """A facing after one frame's turn toward the row's aim, and whether that is the aim."""
    aim_x, aim_y = floats[c.AIM_X, row], floats[c.AIM_Y, row]
    cos, sin = floats[c.TURN_COS, row], floats[c.TURN_SIN, row]
    if x * aim_x + y * aim_y >= cos - _ROUNDING:
        return aim_x, aim_y, True
    # The shorter way round, and clockwise for an about-face.
    if x * aim_y - y * aim_x < -_ROUNDING:
        sin = -sin
    x, y = x * cos - y * sin, x * sin + y * cos
    span = length(x, y)
    return x / span, y / span, False


@kernel
def _turn_on(floats: FloatTable, row: int) -> None:
    x, y, is_done = _turned(floats, row, floats[c.FACE_X, row], floats[c.FACE_Y, row])
    floats[c.FACE_X, row], floats[c.FACE_Y, row] = x, y
    if is_done:
        floats[c.AIM_X, row], floats[c.AIM_Y, row] = 0.0, 0.0


@kernel(inline=True)
def aim_toward(floats: FloatTable, ints: IntTable, row: int, dx: float, dy: float) -> None:
    """Begin a turn, without spending a frame on it."""
    span, traits = length(dx, dy), ints[c.TRAITS, row]
    if span > _EXACT and not traits & (c.IS_OBJECT | c.FIXED_FACING):
        if traits & c.TURNS_SLOWLY:
            floats[c.AIM_X, row], floats[c.AIM_Y, row] = dx / span, dy / span
        else:
            floats[c.FACE_X, row], floats[c.FACE_Y, row] = dx / span, dy / span


@kernel(inline=True)
def turn_toward(floats: FloatTable, ints: IntTable, row: int, dx: float, dy: float) -> None:
    """One frame's turning, toward a vector of any length. With none, the last turn goes on."""
    aim_toward(floats, ints, row, dx, dy)
    if is_turning(floats, ints, row):
        _turn_on(floats, row)


@kernel(entry=True)
def frames_to_turn(floats: FloatTable, ints: IntTable, row: int) -> int:
    x, y, frames = floats[c.FACE_X, row], floats[c.FACE_Y, row], 0
    is_done = not is_turning(floats, ints, row)
    while not is_done:
        x, y, is_done = _turned(floats, row, x, y)
        frames += 1
    return frames
