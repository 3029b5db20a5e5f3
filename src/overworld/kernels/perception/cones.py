"""The outline of what a mind sees, for pictures."""

import math

from overworld.core.geometry.ground import WALL
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, Ints, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import unit_vector
from overworld.kernels.perception.light import eye_height
from overworld.kernels.spatial.queries import cast_ray


@kernel(entry=True)
def trace_cone(
    m: MapArrays, row: int, x: float, y: float, degrees: float, outline: FloatTable
) -> None:
    """Fill in the eye's place, and then where each of a fan of level rays from it ends."""
    floats, rays = m.floats, outline.shape[0] - 1
    face_x, face_y, reach = floats[c.FACE_X, row], floats[c.FACE_Y, row], floats[c.SIGHT, row]
    z = eye_height(floats, row)
    outline[0, 0], outline[0, 1] = x, y
    for ray in range(rays):
        cos, sin = unit_vector(degrees * (ray / max(rays - 1, 1) - 0.5))
        dx, dy = (face_x * cos - face_y * sin) * reach, (face_x * sin + face_y * cos) * reach
        clear = cast_ray(m, x, y, z, x + dx, y + dy, z, WALL, c.OPAQUE | c.VEILS, row)[0]
        if sin != 0.0:
            clear = min(clear, floats[c.SIGHT_HALF_WIDTH, row] / abs(sin * reach))
        outline[ray + 1, 0], outline[ray + 1, 1] = x + dx * clear, y + dy * clear


@kernel(inline=True)
def _farthest(along: float, across: float, half_cos: float) -> float:
    """How far a unit cone reaches in a direction, of which its facing has these two parts."""
    if along >= half_cos:
        return 1.0
    return max(along * half_cos + abs(across) * math.sqrt(max(1.0 - half_cos * half_cos, 0.0)), 0.0)


@kernel(entry=True)
def list_watchers(
    m: MapArrays, left: float, top: float, right: float, bottom: float, found: Ints
) -> int:
    """List those whose cone's upright bounds meet a rectangle. `found` has a slot to a row."""
    floats, count = m.floats, 0
    for row in range(len(found)):
        reach, cos = floats[c.SIGHT, row], floats[c.SIGHT_COS, row]
        if reach == 0.0 or m.ints[c.STATUS, row] & (c.EXISTS | c.ASLEEP) != c.EXISTS:
            continue
        x, y = floats[c.X, row], floats[c.Y, row]
        face_x, face_y = floats[c.FACE_X, row], floats[c.FACE_Y, row]
        if (
            left - x <= reach * _farthest(face_x, face_y, cos)
            and x - right <= reach * _farthest(-face_x, face_y, cos)
            and top - y <= reach * _farthest(face_y, face_x, cos)
            and y - bottom <= reach * _farthest(-face_y, face_x, cos)
        ):
            found[count], count = row, count + 1
    return count
