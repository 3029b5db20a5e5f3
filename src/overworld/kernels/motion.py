"""Moves every running body: carried by what it stands on, then walking, then falling."""

import math

from overworld.core.geometry.ground import (
    ANY_KIND,
    BARRIER,
    ENEMY_BARRIER,
    FLOOR,
    HAZARD,
    STEP_HEIGHT,
    WALL,
    WATER,
)
from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import columns as c
from overworld.kernels.arrays import Cells, Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import length, natural, unit_vector
from overworld.kernels.boxes import (
    SHADOW_REACH,
    TOTAL,
    box_overlap,
    box_span,
    gather_boxes,
    is_in_shadow,
    refile_box,
)
from overworld.kernels.cells import SKIN, kind_at
from overworld.kernels.contacts import LEANING, ROW_BITS, mark_contacts
from overworld.kernels.loader import kernel
from overworld.kernels.probes import in_cells, stands_in_the_way
from overworld.kernels.sliding import CRUSHED, deepest_cell, footing, slide

GRAVITY = 40.0
UPRIGHT = WALL | BARRIER | ENEMY_BARRIER
"""These stop a body at any height. Water, pits and hazards only turn away one who walks."""
_PLAIN_BITS = c.GROUNDED | c.UNENCUMBERED | c.EXTERNAL | c.GLIDED
_CLEARED = c.GROUNDED | c.UNENCUMBERED | c.WAY_CLEAR
_CLEARED_BITS = _PLAIN_BITS | c.WAY_CLEAR | c.BUMPED
_FEATURES = ANY_KIND & ~FLOOR
_SWEEP_MARGIN = 0.5
"""Boxes this near are looked at too: they may be sweeping toward the body."""


@kernel
def _carried(real: RealTable, whole: WholeTable, row: int) -> tuple[float, float]:
    """Lift a rider with its support, and return how far that takes it along the ground."""
    box = whole[c.SUPPORT, row]
    if box == c.NOBODY or whole[c.MOVED, box] != whole[c.MOVED, row]:
        return 0.0, 0.0
    real[c.Z, row] += real[c.Z, box] - real[c.LAST_Z, box]
    dx, dy = real[c.X, box] - real[c.LAST_X, box], real[c.Y, box] - real[c.LAST_Y, box]
    if real[c.YAW, box] != real[c.LAST_YAW, box]:
        cos, sin = unit_vector(real[c.YAW, box] - real[c.LAST_YAW, box])
        arm_x, arm_y = real[c.X, row] - real[c.LAST_X, box], real[c.Y, row] - real[c.LAST_Y, box]
        dx += arm_x * cos - arm_y * sin - arm_x
        dy += arm_x * sin + arm_y * cos - arm_y
    return dx, dy


@kernel
def _tethered(real: RealTable, row: int, dx: float, dy: float) -> tuple[float, float, bool]:
    """A move, cut short so that it strays no farther past the tether, and whether it was."""
    x, y = real[c.X, row] - real[c.TETHER_X, row], real[c.Y, row] - real[c.TETHER_Y, row]
    allowed, stray = max(real[c.TETHER, row], length(x, y)), length(x + dx, y + dy)
    if stray <= allowed:
        return dx, dy, False
    share = allowed / stray * (1.0 - SKIN)
    return (x + dx) * share - x, (y + dy) * share - y, True


@kernel
def _fall(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    dials: Reals,
    at_hand: int,
    row: int,
) -> None:
    x, y, z, rise = real[c.X, row], real[c.Y, row], real[c.Z, row], real[c.RISE, row]
    status = whole[c.STATUS, row]
    level, support = footing(real, whole, cells, heights, dials, at_hand, row, x, y, z)
    stays_down = status & c.GROUNDED != 0 and rise <= 0.0 and z - level <= STEP_HEIGHT + SKIN
    lift, real[c.NUDGE_Z, row] = real[c.NUDGE_Z, row], 0.0
    stays_down &= lift <= 0.0 and not status & c.FLYING
    if not stays_down:
        head = z + real[c.HEIGHT, row]
        if status & c.FLYING or (lift > 0.0 and rise <= 0.0):
            z, rise = z + lift, 0.0
        else:
            z += lift + (rise - GRAVITY * FRAME_SECONDS / 2) * FRAME_SECONDS
            rise -= GRAVITY * FRAME_SECONDS
        for slot in range(at_hand):
            box = whole[c.AT_HAND, slot]
            underside = box_span(real, box)[0]
            is_overhead = head - SKIN <= underside < z + real[c.HEIGHT, row]
            if is_overhead and box != row and whole[c.STATUS, box] & c.SOLID:  # noqa: SIM102
                if box_overlap(real, box, x, y, real[c.RADIUS, row])[0] > CRUSHED:
                    z, rise = underside - real[c.HEIGHT, row], 0.0
    if stays_down or (z <= level and rise <= 0.0):
        z, rise, status = level, 0.0, status | c.GROUNDED
        if whole[c.MODE, row] == c.LAUNCH:
            whole[c.WAKE, row] |= c.DONE
            whole[c.MODE, row] = c.WAIT
        cell_x, cell_y = in_cells(dials, x, y)
        kind = kind_at(cells, FLOOR, math.floor(cell_x), math.floor(cell_y))
        harmful = HAZARD | whole[c.STOPPED_BY, row] & WATER
        if support == c.NOBODY and kind & harmful and not status & (c.EXTERNAL | c.SHIELDED):
            whole[c.WAKE, row] |= c.HURT
    else:
        z, support, status = max(z, level), c.NOBODY, status & ~c.GROUNDED
        if z < dials[c.LOWEST_Z] + real[c.GROUND_Z, row]:
            whole[c.WAKE, row] |= c.FELL
            rise = 0.0
    real[c.Z, row], real[c.RISE, row] = z, rise
    whole[c.SUPPORT, row], whole[c.STATUS, row] = support, status


@kernel
def _walk(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    dials: Reals,
    at_hand: int,
    row: int,
    dx: float,
    dy: float,
) -> None:
    x, y, z, radius = real[c.X, row], real[c.Y, row], real[c.Z, row], real[c.RADIUS, row]
    on_foot = whole[c.STATUS, row] & c.GROUNDED != 0 and real[c.RISE, row] <= 0.0
    mask = whole[c.STOPPED_BY, row] & ANY_KIND
    hard = mask & UPRIGHT
    bridged = False
    for slot in range(at_hand):
        box = whole[c.AT_HAND, slot]
        if box == row or not whole[c.STATUS, box] & c.SOLID:
            continue
        depth, out_x, out_y = box_overlap(real, box, real[c.X, row], real[c.Y, row], radius)
        if stands_in_the_way(real, whole, box, row, z):
            if depth > CRUSHED:
                # A box has moved into it. Walls still hold, so a crushed body stays in the box.
                out_x, out_y = out_x * min(depth, 1.0), out_y * min(depth, 1.0)
                slide(real, whole, cells, heights, dials, at_hand, row, out_x, out_y, hard, False)
        elif depth > -LEANING and abs(box_span(real, box)[1] - z) <= STEP_HEIGHT + SKIN:
            bridged = True
    if mask != hard and (
        bridged
        or not on_foot
        or deepest_cell(cells, heights, dials, mask, x, y, radius, c.FAR)[0] > CRUSHED
    ):
        mask = hard
    x, y, z = real[c.X, row], real[c.Y, row], real[c.Z, row]
    if real[c.TETHER, row] == c.FAR:
        slide(real, whole, cells, heights, dials, at_hand, row, dx, dy, mask, on_foot)
        return
    dx, dy, strained = _tethered(real, row, dx, dy)
    slide(real, whole, cells, heights, dials, at_hand, row, dx, dy, mask, on_foot)
    dx, dy = real[c.X, row] - x, real[c.Y, row] - y
    to_x, to_y, to_z = real[c.X, row], real[c.Y, row], real[c.Z, row]
    real[c.X, row], real[c.Y, row], real[c.Z, row] = x, y, z
    # A wall may have turned the step outward.
    if _tethered(real, row, dx, dy)[2]:
        strained = True
    else:
        real[c.X, row], real[c.Y, row], real[c.Z, row] = to_x, to_y, to_z
    if strained and whole[c.STATUS, row] & c.LEASHED:
        whole[c.WAKE, row] |= c.STRAINED


@kernel
def _move_body(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    row: int,
    dx: float,
    dy: float,
) -> int:
    """The whole of one body's move. Returns how many boxes are at hand, with contacts marked."""
    status, traits, mode = whole[c.STATUS, row], whole[c.TRAITS, row], whole[c.MODE, row]
    is_gliding = status & c.GLIDED != 0
    is_on_rails = traits & c.IS_OBJECT != 0 and (is_gliding or not traits & c.LOOSE)
    is_placed = is_on_rails or status & c.EXTERNAL != 0 or traits & c.PINNED != 0
    dx, dy = dx + real[c.NUDGE_X, row], dy + real[c.NUDGE_Y, row]
    real[c.NUDGE_X, row], real[c.NUDGE_Y, row] = 0.0, 0.0
    carry_x, carry_y = (0.0, 0.0) if is_placed or is_gliding else _carried(real, whole, row)
    x, y = real[c.X, row], real[c.Y, row]
    last_x, last_y = real[c.LAST_X, row], real[c.LAST_Y, row]
    reach = real[c.RADIUS, row] + _SWEEP_MARGIN + abs(x - last_x) + abs(y - last_y)
    reach += abs(dx) + abs(dy) + abs(carry_x) + abs(carry_y)
    at_hand = gather_boxes(
        real, whole, index, x - reach, y - reach, x + reach, y + reach, row == c.PLAYER_ROW
    )
    for slot in range(at_hand):
        whole[c.MARK, slot] = 0
    if is_placed:
        if status & c.EXTERNAL:
            level, support = footing(
                real, whole, cells, heights, dials, at_hand, row, x, y, real[c.Z, row]
            )
            if level > dials[c.LOWEST_Z]:
                real[c.Z, row], whole[c.SUPPORT, row] = level, support
            whole[c.STATUS, row] |= c.GROUNDED
        if mode == c.LAUNCH:
            whole[c.WAKE, row] |= c.DONE
        mark_contacts(real, whole, dials, at_hand, row, last_x, last_y, x, y)
        return at_hand
    if carry_x != 0.0 or carry_y != 0.0:
        hard = whole[c.STOPPED_BY, row] & UPRIGHT
        slide(real, whole, cells, heights, dials, at_hand, row, carry_x, carry_y, hard, False)
    _walk(real, whole, cells, heights, dials, at_hand, row, dx, dy)
    if is_gliding:
        real[c.RISE, row], whole[c.SUPPORT, row] = 0.0, c.NOBODY
    else:
        _fall(real, whole, cells, heights, dials, at_hand, row)
    x, y = real[c.X, row], real[c.Y, row]
    mark_contacts(real, whole, dials, at_hand, row, x, y, x, y)
    if traits & c.IS_OBJECT:
        refile_box(real, whole, index, row)
    return at_hand


@kernel
def _is_open_floor(
    real: RealTable,
    cells: Cells,
    heights: RealTable,
    dials: Reals,
    row: int,
    to_x: float,
    to_y: float,
) -> bool:
    """Whether all the ground round a step is plain floor at the body's own level."""
    x, y, radius = real[c.X, row], real[c.Y, row], real[c.RADIUS, row]
    left, top = in_cells(dials, min(x, to_x) - radius, min(y, to_y) - radius)
    right, bottom = in_cells(dials, max(x, to_x) + radius, max(y, to_y) + radius)
    if left < 0.0 or top < 0.0 or right >= cells.shape[1] or bottom >= cells.shape[0]:
        return False
    flat, level = dials[c.FLAT] != 0.0, real[c.Z, row] - real[c.GROUND_Z, row]
    for line in range(natural(int(top)), int(bottom) + 1):
        for column in range(natural(int(left)), int(right) + 1):
            if cells[line, column] & _FEATURES or not (flat or heights[line, column] == level):
                return False
    return True


@kernel
def _nears_a_box(
    real: RealTable, whole: WholeTable, index: Wholes, row: int, x: float, y: float, reach: float
) -> bool:
    """Whether a box that would stop or feel the body is within reach of a point."""
    at_hand = gather_boxes(real, whole, index, x - reach, y - reach, x + reach, y + reach, False)
    for slot in range(at_hand):
        box = whole[c.AT_HAND, slot]
        if whole[c.STATUS, box] & c.SOLID or whole[c.FEELS, box] & whole[c.TRAITS, row]:
            # Only a box that is on the move needs the whole margin.
            is_moving = whole[c.MOVED, box] == whole[c.MOVED, row]
            spare = 0.0 if is_moving else _SWEEP_MARGIN - 2 * LEANING
            if box_overlap(real, box, x, y, reach - spare)[0] >= 0.0:
                return True
    return False


@kernel(entry=True)
def move(
    real: RealTable,
    whole: WholeTable,
    cells: Cells,
    heights: RealTable,
    index: Wholes,
    dials: Reals,
    awake: Wholes,
    count: int,
    contacts: Wholes,
) -> int:
    """Move all that run, and list their contacts with boxes in order. Returns how many."""
    found = 0
    any_boxes = index[TOTAL] != 0
    for slot in range(count):
        row = natural(awake[slot])
        status = whole[c.STATUS, row]
        if not status & c.RUNS:
            continue
        to_x, to_y = real[c.NEXT_X, row], real[c.NEXT_Y, row]
        if status & c.BUMPED:
            to_x, to_y = to_x + real[c.PUSH_X, row], to_y + real[c.PUSH_Y, row]
        # Most of a crowd is walking on open floor, where there is nothing to work out.
        is_open = status & _CLEARED_BITS == _CLEARED
        if not is_open and status & _PLAIN_BITS == c.GROUNDED | c.UNENCUMBERED:
            is_open = _is_open_floor(real, cells, heights, dials, row, to_x, to_y)
        if is_open and status & c.TETHERED:
            out_x, out_y = to_x - real[c.TETHER_X, row], to_y - real[c.TETHER_Y, row]
            is_open = length(out_x, out_y) < real[c.TETHER, row]
        if is_open and any_boxes:
            step = max(abs(to_x - real[c.X, row]), abs(to_y - real[c.Y, row]))
            reach = real[c.RADIUS, row] + 2 * step + _SWEEP_MARGIN
            if reach > SHADOW_REACH or is_in_shadow(index, to_x, to_y):
                is_open = not _nears_a_box(real, whole, index, row, to_x, to_y, reach)
        if is_open:
            real[c.X, row], real[c.Y, row] = to_x, to_y
            continue
        x, y = real[c.X, row], real[c.Y, row]
        at_hand = _move_body(real, whole, cells, heights, index, dials, row, to_x - x, to_y - y)
        whole[c.STATUS, row] &= ~(c.GLIDED | c.COASTS | c.UNENCUMBERED)
        is_walker = not whole[c.TRAITS, row] & (c.IS_PLAYER | c.IS_OBJECT | c.PINNED)
        if is_walker and whole[c.SUPPORT, row] == c.NOBODY:
            whole[c.STATUS, row] |= c.UNENCUMBERED
        for mark in range(at_hand):
            if whole[c.MARK, mark] and found < contacts.shape[0]:
                contacts[found] = row << ROW_BITS | whole[c.AT_HAND, mark]
                found += 1
    return found
