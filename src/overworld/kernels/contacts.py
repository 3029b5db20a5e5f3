"""Which bodies touch which boxes. A contact is one number, so that a frame's are a sorted list."""

from overworld.kernels import columns as c
from overworld.kernels.activation import is_in_this_room
from overworld.kernels.arrays import Reals, RealTable, Wholes, WholeTable
from overworld.kernels.boxes import box_span, in_box_frame
from overworld.kernels.cells import SKIN, segment_gap_squared
from overworld.kernels.loader import kernel

ROW_BITS = 32
"""A contact is `body << ROW_BITS | box`."""
LEANING = 0.02
"""A body this near a solid box touches it."""
_ROUGHLY_LEANING = 0.2
"""The same for a body that the game moves, whose own collision stops it a little short."""


@kernel(entry=True)
def meets(
    real: RealTable, box: int, row: int, x0: float, y0: float, x1: float, y1: float, slack: float
) -> bool:
    """Whether a body, on a straight move at the heights that it passed, comes into a box."""
    underside, top = box_span(real, box)
    z, last_z = real[c.Z, row], real[c.LAST_Z, row]
    if min(z, last_z) > top + slack or max(z, last_z) + real[c.HEIGHT, row] < underside - slack:
        return False
    from_x, from_y = in_box_frame(real, box, x0, y0)
    to_x, to_y = in_box_frame(real, box, x1, y1)
    reach = real[c.RADIUS, row] + slack - SKIN
    gap = segment_gap_squared(from_x, from_y, to_x, to_y, real[c.HALF_X, box], real[c.HALF_Y, box])
    return bool(gap < reach * reach)


@kernel
def mark_contacts(
    real: RealTable,
    whole: WholeTable,
    dials: Reals,
    at_hand: int,
    row: int,
    x0: float,
    y0: float,
    x1: float,
    y1: float,
) -> None:
    """Set MARK for each box at hand that feels this body on a straight move."""
    for slot in range(at_hand):
        box = whole[c.AT_HAND, slot]
        if box == row or not whole[c.FEELS, box] & whole[c.TRAITS, row]:
            continue
        if whole[c.STATUS, box] & (c.TRAPPED | c.DYING) or not is_in_this_room(whole, dials, box):
            continue
        from_x, from_y = x0, y0
        slack = _ROUGHLY_LEANING if whole[c.STATUS, row] & c.EXTERNAL else LEANING
        if not whole[c.STATUS, box] & c.SOLID:
            slack = 0.0
            if whole[c.MOVED, box] == whole[c.MOVED, row]:
                # To a moving trigger, it is the body that sweeps past.
                from_x += real[c.X, box] - real[c.LAST_X, box]
                from_y += real[c.Y, box] - real[c.LAST_Y, box]
        if meets(real, box, row, from_x, from_y, x1, y1, slack):
            whole[c.MARK, slot] = 1


@kernel(entry=True)
def compare_contacts(
    whole: WholeTable, frame: int, old: Wholes, new: Wholes, found: int, changes: Wholes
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
            if whole[c.MOVED, old[kept] >> ROW_BITS] == frame:
                changes[changed] = ~old[kept]
                changed += 1
            kept += 1
    return changed
