"""Questions about the map: is this line clear, and does this body fit here?"""

import math

from overworld.core.geometry.ground import ANY_KIND, STEP_HEIGHT
from overworld.kernels import layout as c
from overworld.kernels.arrays import Floats, FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.spatial.boxes import box_span, gather_boxes, in_box_frame
from overworld.kernels.spatial.cells import (
    SKIN,
    ground_under,
    height_at,
    kind_at,
    segment_gap_squared,
    slope_is_walkable,
    sweep_is_clear,
)


@kernel(inline=True)
def in_cells(params: Floats, x: float, y: float) -> tuple[float, float]:
    scale = params[c.CELLS_PER_TILE]
    return (x - params[c.ORIGIN_X]) * scale, (y - params[c.ORIGIN_Y]) * scale


@kernel(inline=True)
def stands_in_the_way(floats: FloatTable, ints: IntTable, box: int, row: int, z: float) -> bool:
    """Whether a box is solid to a body at a height: too high to step on, too low to pass under."""
    underside, top = box_span(floats, box)
    return bool(
        box != row
        and ints[c.STATUS, box] & c.SOLID != 0
        and top > z + STEP_HEIGHT + SKIN
        and underside < z + floats[c.HEIGHT, row] - SKIN
    )


@kernel(inline=True)
def opens_for(ints: IntTable, box: int, row: int) -> bool:
    """Whether a body may count on a box to open as it walks up."""
    admitted = ints[c.TRAITS, box] & c.OPENABLE | ints[c.ADMITS, box] & ints[c.TEAM, row]
    return bool(admitted != 0 and ints[c.TRAITS, row] & c.OPENS_DOORS != 0)


@kernel(entry=True)
def can_walk(
    m: MapArrays, row: int, x0: float, y0: float, x1: float, y1: float, through_doors: bool
) -> bool:
    """Whether a body can walk a straight line, by a bridge if need be. With no length, whether
    it fits there."""
    floats, ints = m.floats, m.ints
    radius = floats[c.RADIUS, row]
    from_x, from_y = in_cells(m.params, x0, y0)
    to_x, to_y = in_cells(m.params, x1, y1)
    reach = radius * m.params[c.CELLS_PER_TILE]
    mask = ints[c.STOPPED_BY, row] & ANY_KIND
    outside, flat, z = int(m.params[c.OUTSIDE]), m.params[c.FLAT] != 0.0, floats[c.Z, row]
    if sweep_is_clear(m.cells, outside, mask, from_x, from_y, to_x, to_y, reach) and (
        flat or slope_is_walkable(m.cells, m.heights, from_x, from_y, to_x, to_y, reach)
    ):
        if not flat:
            level = ground_under(m.cells, m.heights, to_x, to_y, reach)
            z = max(z, level + floats[c.GROUND_Z, row])
    elif (
        m.params[c.DECKED] != 0.0
        and sweep_is_clear(m.surface, outside, mask, from_x, from_y, to_x, to_y, reach)
        and slope_is_walkable(m.surface, m.surface_heights, from_x, from_y, to_x, to_y, reach)
    ):
        z = max(z, ground_under(m.surface, m.surface_heights, to_x, to_y, reach))
    else:
        return False
    left, right = min(x0, x1) - radius, max(x0, x1) + radius
    top, bottom = min(y0, y1) - radius, max(y0, y1) + radius
    for slot in range(gather_boxes(floats, ints, m.boxes, left, top, right, bottom, False)):
        box = ints[c.NEARBY, slot]
        if through_doors and opens_for(ints, box, row):
            continue
        if stands_in_the_way(floats, ints, box, row, z) or stands_in_the_way(
            floats, ints, box, row, floats[c.Z, row]
        ):
            from_x, from_y = in_box_frame(floats, box, x0, y0)
            to_x, to_y = in_box_frame(floats, box, x1, y1)
            half_x, half_y = floats[c.HALF_X, box], floats[c.HALF_Y, box]
            gap = segment_gap_squared(from_x, from_y, to_x, to_y, half_x, half_y)
            if gap < (radius - SKIN) * (radius - SKIN):
                return False
    return True


@kernel
def _clip(start: float, end: float, half: float, enter: float, leave: float) -> tuple[float, float]:
    """Narrow the part of a ray, from `enter` to `leave`, to that between -half and half."""
    if abs(end - start) < SKIN:
        return (enter, leave) if abs(start) <= half else (1.0, 0.0)
    first, second = (-half - start) / (end - start), (half - start) / (end - start)
    return max(enter, min(first, second)), min(leave, max(first, second))


@kernel(entry=True)
def cast_ray(
    m: MapArrays,
    x0: float,
    y0: float,
    z0: float,
    x1: float,
    y1: float,
    z1: float,
    mask: int,
    box_traits: int,
    ignored: int,
) -> tuple[float, int, int, int]:
    """What first stops a ray: cells in `mask`, ground above it, or boxes with those traits.

    Such a box must be solid, unless the trait is VEILS.
    Returns the share of the ray that is clear (1 if all), the cell's column and row, and the box.
    """
    floats, ints = m.floats, m.ints
    from_x, from_y = in_cells(m.params, x0, y0)
    to_x, to_y = in_cells(m.params, x1, y1)
    column, line = math.floor(from_x), math.floor(from_y)
    span_x, span_y = abs(to_x - from_x), abs(to_y - from_y)
    step_x, step_y = (1 if to_x > from_x else -1), (1 if to_y > from_y else -1)
    per_column, per_line = 1.0 / max(span_x, SKIN), 1.0 / max(span_y, SKIN)
    next_column = (column + 1.0 - from_x if step_x > 0 else from_x - column) * per_column
    next_line = (line + 1.0 - from_y if step_y > 0 else from_y - line) * per_line
    next_column = next_column if span_x > SKIN else c.FAR
    next_line = next_line if span_y > SKIN else c.FAR
    outside, flat = int(m.params[c.OUTSIDE]), m.params[c.FLAT] != 0.0
    clear = 1.0
    # Twice round the grid is as far as any ray need go that could meet it.
    for _ in range(4 * (m.cells.shape[0] + m.cells.shape[1])):
        entered = min(next_column, next_line)
        if entered >= 1.0:
            break
        # One axis at a time, so that a ray never slips between two walls that meet at a corner.
        if next_column < next_line:
            column, next_column = column + step_x, next_column + per_column
        else:
            line, next_line = line + step_y, next_line + per_line
        if kind_at(m.cells, outside, column, line) & mask:
            clear = entered
            break
        if not flat:
            lowest = z0 + (z1 - z0) * (entered if z1 > z0 else min(next_column, next_line, 1.0))
            if height_at(m.cells, m.heights, column, line) > lowest:
                clear = entered
                break
    blocker = c.NOBODY
    left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    for slot in range(gather_boxes(floats, ints, m.boxes, left, top, right, bottom, False)):
        box = ints[c.NEARBY, slot]
        traits = ints[c.TRAITS, box] & box_traits
        if box == ignored or not (traits & c.VEILS or (traits and ints[c.STATUS, box] & c.SOLID)):
            continue
        from_x, from_y = in_box_frame(floats, box, x0, y0)
        to_x, to_y = in_box_frame(floats, box, x1, y1)
        underside, lid = box_span(floats, box)
        middle = (underside + lid) / 2
        enter, leave = _clip(from_x, to_x, floats[c.HALF_X, box], 0.0, 1.0)
        enter, leave = _clip(from_y, to_y, floats[c.HALF_Y, box], enter, leave)
        enter, leave = _clip(z0 - middle, z1 - middle, lid - middle, enter, leave)
        if enter <= leave and enter < clear:
            clear, blocker = enter, box
    return clear, column, line, blocker
