"""Where the terrain and solid objects let a grid body go."""

from overworld.core.geometry.ground import ANY_KIND, HAZARD, PIT, STEP_HEIGHT, UPRIGHT
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.grid_tiles import (
    NO_TILE,
    Grid,
    body_on,
    center_of,
    shifted,
    tile_at,
)
from overworld.kernels.movement.sliding import ground_support
from overworld.kernels.spatial.boxes import box_overlap, gather_boxes, in_box_frame
from overworld.kernels.spatial.cells import SKIN, segment_gap_squared, sweep_is_clear
from overworld.kernels.spatial.costs import line_cost
from overworld.kernels.spatial.queries import can_walk, in_cells, stands_in_the_way


@kernel
def _boxes_round(m: MapArrays, row: int, x0: float, y0: float, x1: float, y1: float) -> int:
    radius = m.floats[c.RADIUS, row]
    left, right = min(x0, x1) - radius, max(x0, x1) + radius
    top, bottom = min(y0, y1) - radius, max(y0, y1) + radius
    return gather_boxes(m.floats, m.ints, m.boxes, left, top, right, bottom, False)


@kernel
def _is_clear(
    m: MapArrays, row: int, mask: int, x0: float, y0: float, x1: float, y1: float
) -> bool:
    from_x, from_y = in_cells(m.params, x0, y0)
    to_x, to_y = in_cells(m.params, x1, y1)
    reach, outside = m.floats[c.RADIUS, row] * m.params[c.CELLS_PER_TILE], int(m.params[c.OUTSIDE])
    return sweep_is_clear(m.cells, outside, mask, from_x, from_y, to_x, to_y, reach)


@kernel
def _meets_a_box(
    m: MapArrays, nearby: int, row: int, x0: float, y0: float, x1: float, y1: float, z: float
) -> bool:
    floats, reach = m.floats, m.floats[c.RADIUS, row] - SKIN
    for slot in range(nearby):
        box = m.ints[c.NEARBY, slot]
        if stands_in_the_way(floats, m.ints, box, row, z):
            from_x, from_y = in_box_frame(floats, box, x0, y0)
            to_x, to_y = in_box_frame(floats, box, x1, y1)
            half_x, half_y = floats[c.HALF_X, box], floats[c.HALF_Y, box]
            if segment_gap_squared(from_x, from_y, to_x, to_y, half_x, half_y) < reach * reach:
                return True
    return False


@kernel
def can_step(m: MapArrays, row: int, tile: int, to: int) -> bool:
    """Whether a route can lead from one tile to the next."""
    x, y = center_of(tile)
    to_x, to_y = center_of(to)
    return can_walk(m, row, x, y, to_x, to_y, True)


@kernel
def can_reach(m: MapArrays, row: int, tile: int) -> bool:
    """Whether nothing stops a body on the line to a tile. Unlike a route, that line may lead off a
    ledge, onto a platform or through the air."""
    floats, ints = m.floats, m.ints
    x, y, z = floats[c.X, row], floats[c.Y, row], floats[c.Z, row]
    to_x, to_y = center_of(tile)
    if can_walk(m, row, x, y, to_x, to_y, True):
        return True
    mask = ints[c.STOPPED_BY, row] & ANY_KIND
    if not _is_clear(m, row, mask & UPRIGHT, x, y, to_x, to_y):
        return False
    nearby = _boxes_round(m, row, x, y, to_x, to_y)
    level, support = ground_support(m, nearby, row, to_x, to_y, z)
    if level > z + STEP_HEIGHT + SKIN or _meets_a_box(m, nearby, row, x, y, to_x, to_y, z):
        return False
    status = ints[c.STATUS, row]
    if not status & c.GROUNDED:
        return True
    is_careful = ints[c.TRAITS, row] & c.AVOIDS_LEDGES != 0 and not status & c.JUMPS
    if is_careful and level < z - STEP_HEIGHT - SKIN:
        return False
    if support != c.NOBODY:
        return True
    if not _is_clear(m, row, mask, x, y, x, y):
        # It is over water or the like already, and may leave it.
        x, y = to_x, to_y
    return _is_clear(m, row, mask, x, y, to_x, to_y)


@kernel(inline=True)
def is_past_tether(floats: FloatTable, row: int, tile: int) -> bool:
    """Whether a tile is beyond its tether, and farther out than the body is."""
    if floats[c.TETHER, row] == c.FAR:
        return False
    x, y = center_of(tile)
    anchor_x, anchor_y = floats[c.TETHER_X, row], floats[c.TETHER_Y, row]
    stray = length(floats[c.X, row] - anchor_x, floats[c.Y, row] - anchor_y)
    return bool(length(x - anchor_x, y - anchor_y) > max(floats[c.TETHER, row], stray) + SKIN)


@kernel(inline=True)
def step_cost(m: MapArrays, g: Grid, tile: int, to: int) -> float:
    if g.costs.shape[0] == 0:
        return 1.0
    x, y = center_of(tile)
    x, y = in_cells(m.params, x, y)
    to_x, to_y = center_of(to)
    to_x, to_y = in_cells(m.params, to_x, to_y)
    return float(line_cost(g.costs, x, y, to_x, to_y) / m.params[c.CELLS_PER_TILE])


@kernel
def is_on_a_plate(m: MapArrays, row: int) -> bool:
    """Whether it stands in something flat that feels it."""
    floats, ints = m.floats, m.ints
    x, y = floats[c.X, row], floats[c.Y, row]
    for slot in range(_boxes_round(m, row, x, y, x, y)):
        box = ints[c.NEARBY, slot]
        is_flat = floats[c.HEIGHT, box] <= STEP_HEIGHT and not ints[c.STATUS, box] & c.SOLID
        feels_it = is_flat and ints[c.FEELS, box] & ints[c.TRAITS, row] != 0
        if feels_it and box_overlap(floats, box, x, y, floats[c.RADIUS, row])[0] > 0.0:
            return True
    return False


@kernel
def _can_stand(m: MapArrays, row: int, tile: int, z: float, shunned: int) -> bool:
    x, y = center_of(tile)
    mask = m.ints[c.STOPPED_BY, row] & ANY_KIND | shunned
    if not _is_clear(m, row, mask & UPRIGHT, x, y, x, y):
        return False
    z = max(z, ground_support(m, 0, row, x, y, z)[0])
    nearby = _boxes_round(m, row, x, y, x, y)
    if _meets_a_box(m, nearby, row, x, y, x, y, z):
        return False
    is_held_up = ground_support(m, nearby, row, x, y, z)[1] != c.NOBODY
    return is_held_up or _is_clear(m, row, mask, x, y, x, y)


@kernel(entry=True)
def nearest_free_tile(
    m: MapArrays, g: Grid, row: int, x: float, y: float, z: float, rings: int, on_foot: bool
) -> int:
    """The tile nearest to a point that a body can have, or NO_TILE if there is none so many rings
    round. `on_foot`, it must be able to go straight there."""
    middle, best, least = tile_at(x, y), NO_TILE, c.FAR
    for ring in range(rings + 1):
        if ring - 0.5 >= least:
            break
        # Nobody is put in harm's way but on purpose.
        shunned = PIT | HAZARD if ring > 0 else 0
        for line in range(-ring, ring + 1):
            column = -ring
            while column <= ring:
                tile = shifted(middle, column, line)
                column += 1 if abs(line) == ring else 2 * ring
                tile_x, tile_y = center_of(tile)
                gap = length(tile_x - x, tile_y - y)
                if gap >= least or body_on(m.ints, g, row, tile) != c.NOBODY:
                    continue
                is_open = _can_stand(m, row, tile, z, shunned)
                if is_open and (not on_foot or can_reach(m, row, tile)):
                    best, least = tile, gap
    return best
