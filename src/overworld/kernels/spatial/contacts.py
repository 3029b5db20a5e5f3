"""Which bodies touch which boxes. A contact is one number, so that a frame's are a sorted list."""

from overworld.kernels import layout as c
from overworld.kernels.activation import is_in_current_room
from overworld.kernels.arrays import Floats, FloatTable, Ints, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.spatial.boxes import box_span, in_box_frame
from overworld.kernels.spatial.cells import SKIN, segment_gap_squared

ROW_BITS = 32
"""A contact is `body << ROW_BITS | box`."""
LEANING = 0.02
"""A body this near a solid box touches it."""
_ROUGHLY_LEANING = 0.2
"""The same for a body that the game moves, whose own collision stops it a little short."""


@kernel(entry=True)
def meets(
    floats: FloatTable, box: int, row: int, x0: float, y0: float, x1: float, y1: float, slack: float
) -> bool:
    """Whether a body, on a straight move at the heights that it passed, comes into a box."""
    underside, top = box_span(floats, box)
    z, last_z = floats[c.Z, row], floats[c.LAST_Z, row]
    if min(z, last_z) > top + slack or max(z, last_z) + floats[c.HEIGHT, row] < underside - slack:
        return False
    from_x, from_y = in_box_frame(floats, box, x0, y0)
    to_x, to_y = in_box_frame(floats, box, x1, y1)
    reach = floats[c.RADIUS, row] + slack - SKIN
    gap = segment_gap_squared(
        from_x, from_y, to_x, to_y, floats[c.HALF_X, box], floats[c.HALF_Y, box]
    )
    return bool(gap < reach * reach)


@kernel
def mark_contacts(
    floats: FloatTable,
    ints: IntTable,
    params: Floats,
    nearby: int,
    row: int,
    x0: float,
    y0: float,
    x1: float,
    y1: float,
) -> None:
    """Set MARK for each box at hand that feels this body on a straight move."""
    for slot in range(nearby):
        box = ints[c.NEARBY, slot]
        if box == row or not ints[c.FEELS, box] & ints[c.TRAITS, row]:
            continue
        if ints[c.STATUS, box] & (c.TRAPPED | c.DYING) or not is_in_current_room(ints, params, box):
            continue
        from_x, from_y, to_x, to_y = x0, y0, x1, y1
        slack = _ROUGHLY_LEANING if ints[c.STATUS, row] & c.EXTERNAL else LEANING
        if not ints[c.STATUS, box] & c.SOLID:
            slack = 0.0
            if ints[c.MOVED, box] == ints[c.MOVED, row]:
                # To a moving trigger, it is the body that sweeps past.
                from_x += floats[c.X, box] - floats[c.LAST_X, box]
                from_y += floats[c.Y, box] - floats[c.LAST_Y, box]
        elif ints[c.TRAITS, row] & c.ON_GRID:
            to_x, to_y = x1 + floats[c.LEAN_X, row], y1 + floats[c.LEAN_Y, row]
        if meets(floats, box, row, from_x, from_y, to_x, to_y, slack):
            ints[c.MARK, slot] = 1


@kernel(entry=True)
def compare_contacts(
    ints: IntTable, frame: int, old: Ints, new: Ints, found: int, changes: Ints
) -> int:
    """List the contacts that began, and as `~contact` those that ended. Returns how many.

    A body that did not run this frame keeps the contacts that it had.
    """
    changed, kept, fresh = 0, 0, 0
    while kept < old.shape[0] or fresh < found:
        if kept == old.shape[0] or (fresh < found and new[fresh] < old[kept]):
            changes[changed] = new[fresh]
            changed, fresh = changed + 1, fresh + 1
        elif fresh < found and new[fresh] == old[kept]:
            kept, fresh = kept + 1, fresh + 1
        else:
            if ints[c.MOVED, old[kept] >> ROW_BITS] == frame:
                changes[changed] = ~old[kept]
                changed += 1
            kept += 1
    return changed


@kernel(entry=True)
def merge_contacts(old: Ints, began: Ints, ended: Ints, merged: Ints) -> int:
    """All are in order. Returns how many there are now."""
    count, kept, fresh, gone = 0, 0, 0, 0
    while kept < len(old) or fresh < len(began):
        if kept == len(old) or (fresh < len(began) and began[fresh] < old[kept]):
            merged[count], count, fresh = began[fresh], count + 1, fresh + 1
        elif gone < len(ended) and ended[gone] == old[kept]:
            kept, gone = kept + 1, gone + 1
        else:
            merged[count], count, kept = old[kept], count + 1, kept + 1
    return count
