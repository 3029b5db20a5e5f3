"""Which tiles count as the end of a grid walk. An aim is a point, a range round it and a body."""

from overworld.core.geometry.ground import WALL
from overworld.kernels import layout as c
from overworld.kernels.arrays import MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.grid_ground import can_step
from overworld.kernels.movement.grid_steps import EXACT
from overworld.kernels.movement.grid_tiles import (
    CLEARANCE,
    WAYS,
    beside,
    center_of,
    is_on_grid,
    tile_at,
)
from overworld.kernels.movement.sliding import ground_support
from overworld.kernels.perception.light import EYE_LEVEL
from overworld.kernels.spatial.boxes import box_overlap
from overworld.kernels.spatial.queries import cast_ray

UNSEEN_SPOT = -2
"""In place of an aim's body: the point need not be in view."""
_CORNER = 0.7072
"""No point is farther than this from its tile's center."""
_OFF_CENTER = 0.42
"""However a free body stands, there is a center this near to those that it takes up."""


@kernel
def aim_of(m: MapArrays, row: int) -> tuple[float, float, float, int]:
    """That of its order."""
    floats, ints = m.floats, m.ints
    x, y, within = floats[c.GOAL_X, row], floats[c.GOAL_Y, row], floats[c.WITHIN, row]
    body = ints[c.GOAL_BODY, row]
    if body != c.NOBODY:
        x, y = floats[c.X, body], floats[c.Y, body]
        if is_on_grid(ints, body):
            x, y = center_of(ints[c.TILE, body])
            return x, y, max(within, 1.0), body
        if not ints[c.TRAITS, body] & c.IS_OBJECT:
            return x, y, max(within, floats[c.RADIUS, body] + CLEARANCE + _OFF_CENTER), body
        if ints[c.STATUS, body] & c.SOLID:
            return x, y, within, body
    tile = tile_at(x, y)
    if within < _CORNER:
        x, y = center_of(tile)
    if not can_step(m, row, tile, tile):
        x, y = center_of(tile)
        return x, y, max(within, 1.0), UNSEEN_SPOT
    return x, y, within, c.NOBODY


@kernel
def _is_beside_box(m: MapArrays, row: int, tile: int, box: int) -> bool:
    for way in range(WAYS):
        x, y = center_of(beside(tile, way))
        if box_overlap(m.floats, box, x, y, m.floats[c.RADIUS, row])[0] > EXACT:
            return True
    return False


@kernel
def is_there(
    m: MapArrays, row: int, tile: int, x: float, y: float, within: float, body: int
) -> bool:
    floats, ints = m.floats, m.ints
    tile_x, tile_y = center_of(tile)
    if length(x - tile_x, y - tile_y) > within + EXACT:
        is_box = body >= 0 and ints[c.TRAITS, body] & c.IS_OBJECT != 0
        if not (is_box and _is_beside_box(m, row, tile, body)):
            return False
    if body == UNSEEN_SPOT or ints[c.STATUS, row] & c.BLIND or tile == tile_at(x, y):
        return True
    # With a wall between, being near is not having arrived.
    ground = ground_support(m, 0, row, tile_x, tile_y, 0.0)[0]
    eye = max(ground, floats[c.Z, row]) + floats[c.HEIGHT, row] * EYE_LEVEL
    return cast_ray(m, tile_x, tile_y, eye, x, y, eye, WALL, c.OPAQUE, body)[0] == 1.0
