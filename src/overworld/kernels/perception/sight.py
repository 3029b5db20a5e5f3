"""The one test of whether a body can be seen: by a mind, a lookout or a game's own code."""

from overworld.core.geometry.ground import WALL
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.perception.light import eye_height, light_on
from overworld.kernels.spatial.boxes import box_overlap, gather_boxes
from overworld.kernels.spatial.queries import cast_ray

IN_VIEW, TOO_FAR, OFF_TO_THE_SIDE, TOO_STEEP, CONCEALED, HIDDEN, TOO_DARK, IN_HIDING, SLEEPS = (
    range(9)
)
THROUGH_COVER = 1.5
"""Grass and smoke hide nobody who is this near, center to center."""
_ROUNDING = 1e-9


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


@kernel
def field_test(floats: FloatTable, row: int, x: float, y: float, z: float) -> int:
    """IN_VIEW, or why a place is outside an entity's field of view in full light."""
    dx, dy, dz = x - floats[c.X, row], y - floats[c.Y, row], z - floats[c.Z, row]
    if floats[c.SIGHT, row] == 0.0 or length(length(dx, dy), dz) > floats[c.SIGHT, row]:
        return TOO_FAR
    aside = abs(dx * floats[c.FACE_Y, row] - dy * floats[c.FACE_X, row])
    if aside > floats[c.SIGHT_HALF_WIDTH, row] + _ROUNDING:
        return OFF_TO_THE_SIDE
    return cone_test(floats, row, dx, dy, dz, floats[c.SIGHT_COS, row], floats[c.SIGHT_SIN_UP, row])


@kernel(entry=True)
def sight_ray(
    m: MapArrays, row: int, x: float, y: float, z: float, ignored: int
) -> tuple[float, int, int, int]:
    """From an entity's eyes to a point. See `cast_ray`."""
    floats = m.floats
    from_x, from_y = floats[c.X, row], floats[c.Y, row]
    stops = c.OPAQUE | (c.VEILS if length(x - from_x, y - from_y) > THROUGH_COVER else 0)
    return cast_ray(m, from_x, from_y, eye_height(floats, row), x, y, z, WALL, stops, ignored)


@kernel(entry=True)
def hiding_spot_of(m: MapArrays, row: int) -> int:
    """The spot that holds a character's center, or NOBODY."""
    floats, ints = m.floats, m.ints
    if m.params[c.HAS_SPOTS] == 0.0 or ints[c.TRAITS, row] & c.IS_OBJECT:
        return c.NOBODY
    x, y = floats[c.X, row], floats[c.Y, row]
    for slot in range(gather_boxes(floats, ints, m.boxes, x, y, x, y, True)):
        box = ints[c.NEARBY, slot]
        if ints[c.TRAITS, box] & c.HIDES and box_overlap(floats, box, x, y, 0.0)[0] >= 0.0:
            return int(box)
    return c.NOBODY


@kernel(entry=True)
def line_test(m: MapArrays, row: int, other: int) -> int:
    """IN_VIEW, or what is between two entities, whatever the range, the facing and the light."""
    floats = m.floats
    spot = hiding_spot_of(m, other)
    if spot != c.NOBODY and spot != m.ints[c.OPEN_SPOT, row]:
        return IN_HIDING
    x, y, z = floats[c.X, other], floats[c.Y, other], eye_height(floats, other)
    return IN_VIEW if sight_ray(m, row, x, y, z, other)[0] == 1.0 else HIDDEN


@kernel(entry=True, inline=True)
def light_for(m: MapArrays, row: int, other: int) -> float:
    """The light on a body, as one entity's eyes have it."""
    return 1.0 if m.ints[c.TRAITS, row] & c.SEES_IN_DARK else light_on(m, other)


@kernel
def view_test(m: MapArrays, row: int, other: int, ignored_states: int) -> int:
    floats, ints = m.floats, m.ints
    fault = field_test(floats, row, floats[c.X, other], floats[c.Y, other], floats[c.Z, other])
    if fault != IN_VIEW:
        return fault
    if ints[c.STATUS, row] & c.ASLEEP:
        return SLEEPS
    if ints[c.STATUS, other] & (c.UNSEEN | c.DYING) & ~ignored_states:
        return CONCEALED
    light = light_for(m, row, other)
    reach = floats[c.SIGHT, row] * light
    if light < 1.0 and distance_squared(floats, row, other) > reach * reach + _ROUNDING:
        return TOO_DARK
    return line_test(m, row, other)


@kernel(entry=True, inline=True)
def sight_test(m: MapArrays, row: int, other: int) -> int:
    """IN_VIEW, or the first reason why one entity does not see another."""
    return view_test(m, row, other, 0)
