"""One step, from tile to tile: beginning it, gliding along it, and getting back onto the grid."""

from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.grid_ground import can_reach, is_past_tether, nearest_free_tile
from overworld.kernels.movement.grid_tiles import (
    NO_TILE,
    NO_WAY,
    Grid,
    beside,
    body_on,
    center_of,
    heading,
    hold,
    holder_of,
    tile_at,
)
from overworld.kernels.movement.sliding import ground_support
from overworld.kernels.movement.turning import aim_toward

EXACT = 1e-6
_LEAST_OWN_PACE = 1.0
_SETTLING_RINGS = 3
_CARRIED_OFF = 2.0
_LONGEST_HOLDUP = 3 * FRAME_RATE


@kernel(inline=True)
def frames_of_a_step(speed: float) -> int:
    """A whole number, so that a walk passes every center and keeps an even pace."""
    return max(int(FRAME_RATE / max(speed, EXACT) + 0.5), 1)


@kernel(inline=True)
def own_pace(floats: FloatTable, row: int) -> float:
    """The speed of a step that it takes without an order."""
    return max(float(floats[c.USUAL_SPEED, row]), _LEAST_OWN_PACE)


@kernel
def face_way(floats: FloatTable, ints: IntTable, row: int, way: int) -> None:
    columns, lines = heading(way)
    aim_toward(floats, ints, row, float(columns), float(lines))


@kernel
def begin_step(m: MapArrays, g: Grid, row: int, tile: int, speed: float) -> None:
    ints = m.ints
    ints[c.PRIOR_TILE, row], ints[c.TILE, row] = ints[c.TILE, row], tile
    ints[c.WAITED, row], ints[c.BLOCKER, row] = 0, c.NOBODY
    m.floats[c.PACE, row] = FRAME_RATE / frames_of_a_step(speed)
    hold(ints, g, row, tile)


@kernel(inline=True)
def strain(ints: IntTable, row: int) -> None:
    if ints[c.STATUS, row] & c.LEASHED:
        ints[c.WAKE, row] |= wakes.STRAINED


@kernel
def try_step(m: MapArrays, g: Grid, row: int, way: int, speed: float) -> bool:
    """Step one way if nothing and nobody prevents it. The body does not turn."""
    floats, ints = m.floats, m.ints
    if way == NO_WAY or speed <= 0.0 or ints[c.TRAITS, row] & c.PINNED:
        return False
    tile = beside(ints[c.TILE, row], way)
    if not can_reach(m, row, tile):
        return False
    other = body_on(ints, g, row, tile)
    if other != c.NOBODY:
        ints[c.BLOCKER, row], ints[c.PRESSED, row] = other, other
        return False
    if is_past_tether(floats, row, tile):
        strain(ints, row)
        return False
    begin_step(m, g, row, tile, speed)
    return True


@kernel
def _take_nearest(m: MapArrays, g: Grid, row: int) -> None:
    floats, ints = m.floats, m.ints
    x, y, z = floats[c.X, row], floats[c.Y, row], floats[c.Z, row]
    tile = nearest_free_tile(m, g, row, x, y, z, _SETTLING_RINGS, True)
    if tile == NO_TILE and ints[c.STATUS, row] & c.GROUNDED:
        # It is wedged, or on the brink of a ledge.
        tile = nearest_free_tile(m, g, row, x, y, z, _SETTLING_RINGS, False)
        if tile != NO_TILE:
            x, y = center_of(tile)
            z = max(z, ground_support(m, 0, row, x, y, z)[0])
            floats[c.X, row], floats[c.Y, row], floats[c.Z, row] = x, y, z
            ints[c.STATUS, row] &= ~(c.GROUNDED | c.UNCARRIED)
    if tile != NO_TILE:
        begin_step(m, g, row, tile, own_pace(floats, row))
        ints[c.PRIOR_TILE, row], ints[c.STEPS, row] = tile, 0


@kernel
def _is_carried(ints: IntTable, row: int) -> bool:
    box = ints[c.SUPPORT, row]
    if box == c.NOBODY:
        return False
    return bool(ints[c.MODE, box] != c.IDLE and ints[c.MODE, box] != c.WAIT)


@kernel
def keep_to_grid(m: MapArrays, g: Grid, row: int) -> None:
    """Give a body another tile if it has lost its own, or has been moved or cut off from it."""
    floats, ints = m.floats, m.ints
    x, y, tile = floats[c.X, row], floats[c.Y, row], ints[c.TILE, row]
    to_x, to_y = center_of(tile)
    gap = length(to_x - x, to_y - y)
    if ints[c.STATUS, row] & c.SOLID and holder_of(g, tile) != row:
        if not ints[c.TRAITS, row] & c.PINNED:
            _take_nearest(m, g, row)
    elif floats[c.PACE, row] > 0.0:
        is_hindered = length(floats[c.NEXT_X, row] - x, floats[c.NEXT_Y, row] - y) > EXACT
        if not is_hindered:
            return
        # A door may yet open, but not for ever.
        ints[c.WAITED, row] += 1
        ints[c.STALL, row] += 1
        is_cut_off = ints[c.WAITED, row] >= _LONGEST_HOLDUP or not can_reach(m, row, tile)
        if is_cut_off or gap > _CARRIED_OFF:
            _take_nearest(m, g, row)
    elif gap <= EXACT:
        floats[c.X, row], floats[c.Y, row] = to_x, to_y
    elif not _is_carried(ints, row):
        _take_nearest(m, g, row)
    elif tile_at(x, y) != tile and body_on(ints, g, row, tile_at(x, y)) == c.NOBODY:
        # A rider stays where it is put, and holds the tile that it is over.
        ints[c.TILE, row], ints[c.STEPS, row] = tile_at(x, y), 0
        hold(ints, g, row, tile_at(x, y))


@kernel
def aim_glide(m: MapArrays, g: Grid, row: int) -> None:
    """Have a glide end on a free tile, which the body holds from the start."""
    floats, ints = m.floats, m.ints
    x, y, z = floats[c.GOAL_X, row], floats[c.GOAL_Y, row], floats[c.GOAL_Z, row]
    tile = ints[c.TILE, row]
    if x != floats[c.X, row] or y != floats[c.Y, row]:
        tile = nearest_free_tile(m, g, row, x, y, z, _SETTLING_RINGS, False)
    if tile != NO_TILE and tile != ints[c.TILE, row] and not ints[c.TRAITS, row] & c.PINNED:
        begin_step(m, g, row, tile, own_pace(floats, row))
    floats[c.GOAL_X, row], floats[c.GOAL_Y, row] = center_of(ints[c.TILE, row])
    ints[c.STEPS, row] = 0


@kernel
def advance(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Aim this frame's move along the step. Returns whether that ends it."""
    x, y, pace = floats[c.X, row], floats[c.Y, row], floats[c.PACE, row]
    to_x, to_y, lands = x, y, False
    if pace > 0.0:
        to_x, to_y = center_of(ints[c.TILE, row])
        gap, stride = length(to_x - x, to_y - y), pace * FRAME_SECONDS
        lands = gap <= stride + EXACT
        if lands:
            floats[c.PACE, row], ints[c.WAITED, row] = 0.0, 0
        else:
            to_x, to_y = x + (to_x - x) / gap * stride, y + (to_y - y) / gap * stride
    floats[c.NEXT_X, row], floats[c.NEXT_Y, row] = to_x, to_y
    floats[c.WANT_X, row], floats[c.WANT_Y, row] = (to_x - x) * FRAME_RATE, (to_y - y) * FRAME_RATE
    return lands
