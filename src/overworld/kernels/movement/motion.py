"""Moves every running body: carried by what it stands on, then walking, then falling."""

import math

from overworld.core.geometry.ground import (
    ANY_KIND,
    FLOOR,
    HAZARD,
    STEP_HEIGHT,
    UPRIGHT,
    WATER,
)
from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Cells, Floats, FloatTable, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural, unit_vector
from overworld.kernels.movement.making_way import carry_place, shuffles
from overworld.kernels.movement.sliding import CRUSHED, deepest_cell, ground_support, slide
from overworld.kernels.spatial.boxes import (
    LONGEST_SWEEP,
    SHADOW_REACH,
    TOTAL,
    box_overlap,
    box_span,
    gather_boxes,
    is_in_shadow,
    stirs_at,
    sweep_of,
    update_box,
)
from overworld.kernels.spatial.cells import SKIN, kind_at
from overworld.kernels.spatial.contacts import LEANING, ROW_BITS, mark_contacts
from overworld.kernels.spatial.queries import in_cells, stands_in_the_way

GRAVITY = 40.0
_PLAIN_BITS = c.GROUNDED | c.UNCARRIED | c.EXTERNAL | c.GLIDED
_CLEARED = c.GROUNDED | c.UNCARRIED | c.WAY_CLEAR
_CLEARED_BITS = _PLAIN_BITS | c.WAY_CLEAR | c.BUMPED
_FEATURES = ANY_KIND & ~FLOOR
_SWEEP_MARGIN = 0.5
"""Boxes this near are looked at too: they may be sweeping toward the body."""


@kernel
def _carried(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    """Lift a rider with its support, and return how far that takes it along the ground."""
    box = ints[c.SUPPORT, row]
    if box == c.NOBODY or ints[c.MOVED, box] != ints[c.MOVED, row]:
        return 0.0, 0.0
    floats[c.Z, row] += floats[c.Z, box] - floats[c.LAST_Z, box]
    dx, dy = floats[c.X, box] - floats[c.LAST_X, box], floats[c.Y, box] - floats[c.LAST_Y, box]
    if floats[c.YAW, box] != floats[c.LAST_YAW, box]:
        cos, sin = unit_vector(floats[c.YAW, box] - floats[c.LAST_YAW, box])
        arm_x, arm_y = (
            floats[c.X, row] - floats[c.LAST_X, box],
            floats[c.Y, row] - floats[c.LAST_Y, box],
        )
        dx += arm_x * cos - arm_y * sin - arm_x
        dy += arm_x * sin + arm_y * cos - arm_y
    return dx, dy


@kernel
def _tethered(floats: FloatTable, row: int, dx: float, dy: float) -> tuple[float, float, bool]:
    """A move, cut short so that it strays no farther past the tether, and whether it was."""
    x, y = floats[c.X, row] - floats[c.TETHER_X, row], floats[c.Y, row] - floats[c.TETHER_Y, row]
    allowed, stray = max(floats[c.TETHER, row], length(x, y)), length(x + dx, y + dy)
    if stray <= allowed:
        return dx, dy, False
    share = allowed / stray * (1.0 - SKIN)
    return (x + dx) * share - x, (y + dy) * share - y, True


@kernel
def _fall(m: MapArrays, nearby: int, row: int) -> None:
    floats, ints = m.floats, m.ints
    x, y, z, rise = floats[c.X, row], floats[c.Y, row], floats[c.Z, row], floats[c.RISE, row]
    status = ints[c.STATUS, row]
    level, support = ground_support(m, nearby, row, x, y, z)
    stays_down = status & c.GROUNDED != 0 and rise <= 0.0 and z - level <= STEP_HEIGHT + SKIN
    lift, floats[c.NUDGE_Z, row] = floats[c.NUDGE_Z, row], 0.0
    stays_down &= lift <= 0.0 and not status & c.FLYING
    if not stays_down:
        head = z + floats[c.HEIGHT, row]
        if status & c.FLYING or (lift > 0.0 and rise <= 0.0):
            z, rise = z + lift, 0.0
        else:
            z += lift + (rise - GRAVITY * FRAME_SECONDS / 2) * FRAME_SECONDS
            rise -= GRAVITY * FRAME_SECONDS
        for slot in range(nearby):
            box = ints[c.NEARBY, slot]
            underside = box_span(floats, box)[0]
            is_overhead = head - SKIN <= underside < z + floats[c.HEIGHT, row]
            if is_overhead and box != row and ints[c.STATUS, box] & c.SOLID:  # noqa: SIM102
                if box_overlap(floats, box, x, y, floats[c.RADIUS, row])[0] > CRUSHED:
                    z, rise = underside - floats[c.HEIGHT, row], 0.0
    if stays_down or (z <= level and rise <= 0.0):
        z, rise, status = level, 0.0, status | c.GROUNDED
        if ints[c.MODE, row] == c.LAUNCH:
            ints[c.WAKE, row] |= wakes.DONE
            ints[c.MODE, row] = c.WAIT
        cell_x, cell_y = in_cells(m.params, x, y)
        kind = kind_at(m.cells, FLOOR, math.floor(cell_x), math.floor(cell_y))
        harmful = HAZARD | ints[c.STOPPED_BY, row] & WATER
        if support == c.NOBODY and kind & harmful and not status & (c.EXTERNAL | c.SHIELDED):
            ints[c.WAKE, row] |= wakes.HURT
    else:
        z, support, status = max(z, level), c.NOBODY, status & ~c.GROUNDED
        if z < m.params[c.LOWEST_Z] + floats[c.GROUND_Z, row]:
            ints[c.WAKE, row] |= wakes.FELL
            rise = 0.0
    floats[c.Z, row], floats[c.RISE, row] = z, rise
    ints[c.SUPPORT, row], ints[c.STATUS, row] = support, status


@kernel
def _walk(m: MapArrays, nearby: int, row: int, dx: float, dy: float) -> None:
    floats, ints = m.floats, m.ints
    x, y, z, radius = floats[c.X, row], floats[c.Y, row], floats[c.Z, row], floats[c.RADIUS, row]
    on_foot = ints[c.STATUS, row] & c.GROUNDED != 0 and floats[c.RISE, row] <= 0.0
    mask = ints[c.STOPPED_BY, row] & ANY_KIND
    hard = mask & UPRIGHT
    bridged = False
    for slot in range(nearby):
        box = ints[c.NEARBY, slot]
        if box == row or not ints[c.STATUS, box] & c.SOLID:
            continue
        depth, out_x, out_y = box_overlap(floats, box, floats[c.X, row], floats[c.Y, row], radius)
        if stands_in_the_way(floats, ints, box, row, z):
            if depth > CRUSHED:
                # A box has moved into it. Walls still hold, so a crushed body stays in the box.
                out_x, out_y = out_x * min(depth, 1.0), out_y * min(depth, 1.0)
                slide(m, nearby, row, out_x, out_y, hard, False)
        elif depth > -LEANING and abs(box_span(floats, box)[1] - z) <= STEP_HEIGHT + SKIN:
            bridged = True
    if mask != hard and (
        bridged
        or not on_foot
        or deepest_cell(m.cells, m.heights, m.params, mask, x, y, radius, c.FAR)[0] > CRUSHED
    ):
        mask = hard
    x, y, z = floats[c.X, row], floats[c.Y, row], floats[c.Z, row]
    if floats[c.TETHER, row] == c.FAR or ints[c.TRAITS, row] & c.ON_GRID:
        slide(m, nearby, row, dx, dy, mask, on_foot)
        return
    dx, dy, strained = _tethered(floats, row, dx, dy)
    slide(m, nearby, row, dx, dy, mask, on_foot)
    dx, dy = floats[c.X, row] - x, floats[c.Y, row] - y
    to_x, to_y, to_z = floats[c.X, row], floats[c.Y, row], floats[c.Z, row]
    floats[c.X, row], floats[c.Y, row], floats[c.Z, row] = x, y, z
    # A wall may have turned the step outward.
    if _tethered(floats, row, dx, dy)[2]:
        strained = True
    else:
        floats[c.X, row], floats[c.Y, row], floats[c.Z, row] = to_x, to_y, to_z
    if strained and ints[c.STATUS, row] & c.LEASHED:
        ints[c.WAKE, row] |= wakes.STRAINED


@kernel
def _move_body(m: MapArrays, row: int, dx: float, dy: float) -> int:
    """The whole of one body's move. Returns how many boxes are at hand, with contacts marked."""
    floats, ints = m.floats, m.ints
    status, traits, mode = ints[c.STATUS, row], ints[c.TRAITS, row], ints[c.MODE, row]
    is_gliding = status & c.GLIDED != 0
    is_on_rails = traits & c.IS_OBJECT != 0 and (is_gliding or not traits & c.LOOSE)
    is_placed = is_on_rails or status & c.EXTERNAL != 0 or traits & c.PINNED != 0
    dx, dy = dx + floats[c.NUDGE_X, row], dy + floats[c.NUDGE_Y, row]
    floats[c.NUDGE_X, row], floats[c.NUDGE_Y, row] = 0.0, 0.0
    carry_x, carry_y = (0.0, 0.0) if is_placed or is_gliding else _carried(floats, ints, row)
    x, y = floats[c.X, row], floats[c.Y, row]
    last_x, last_y = floats[c.LAST_X, row], floats[c.LAST_Y, row]
    reach = floats[c.RADIUS, row] + _SWEEP_MARGIN + abs(x - last_x) + abs(y - last_y)
    reach += abs(dx) + abs(dy) + abs(carry_x) + abs(carry_y)
    nearby = gather_boxes(
        floats, ints, m.boxes, x - reach, y - reach, x + reach, y + reach, row == c.PLAYER_ROW
    )
    for slot in range(nearby):
        ints[c.MARK, slot] = 0
    if is_placed:
        if status & c.EXTERNAL:
            level, support = ground_support(m, nearby, row, x, y, floats[c.Z, row])
            if level > m.params[c.LOWEST_Z]:
                floats[c.Z, row], ints[c.SUPPORT, row] = level, support
            ints[c.STATUS, row] |= c.GROUNDED
        if mode == c.LAUNCH:
            ints[c.WAKE, row] |= wakes.DONE
        mark_contacts(floats, ints, m.params, nearby, row, last_x, last_y, x, y)
        return nearby
    if carry_x != 0.0 or carry_y != 0.0:
        hard = ints[c.STOPPED_BY, row] & UPRIGHT
        slide(m, nearby, row, carry_x, carry_y, hard, False)
        if status & c.MAKING_WAY:
            carry_place(floats, row, floats[c.X, row] - x, floats[c.Y, row] - y)
    _walk(m, nearby, row, dx, dy)
    if is_gliding:
        floats[c.RISE, row], ints[c.SUPPORT, row] = 0.0, c.NOBODY
    else:
        _fall(m, nearby, row)
    x, y = floats[c.X, row], floats[c.Y, row]
    mark_contacts(floats, ints, m.params, nearby, row, x, y, x, y)
    if traits & c.IS_OBJECT:
        update_box(m, row)
    return nearby


@kernel
def _is_open_floor(
    floats: FloatTable,
    cells: Cells,
    heights: FloatTable,
    params: Floats,
    row: int,
    to_x: float,
    to_y: float,
) -> bool:
    """Whether all the ground round a step is plain floor at the body's own level."""
    x, y, radius = floats[c.X, row], floats[c.Y, row], floats[c.RADIUS, row]
    left, top = in_cells(params, min(x, to_x) - radius, min(y, to_y) - radius)
    right, bottom = in_cells(params, max(x, to_x) + radius, max(y, to_y) + radius)
    if left < 0.0 or top < 0.0 or right >= cells.shape[1] or bottom >= cells.shape[0]:
        return False
    flat, level = params[c.FLAT] != 0.0, floats[c.Z, row] - floats[c.GROUND_Z, row]
    for line in range(natural(int(top)), int(bottom) + 1):
        for column in range(natural(int(left)), int(right) + 1):
            if cells[line, column] & _FEATURES or not (flat or heights[line, column] == level):
                return False
    return True


@kernel
def _finds_a_box(m: MapArrays, row: int, x: float, y: float, reach: float) -> bool:
    floats, ints, wide = m.floats, m.ints, reach + LONGEST_SWEEP
    nearby = gather_boxes(floats, ints, m.boxes, x - wide, y - wide, x + wide, y + wide, False)
    stops = 0 if ints[c.TRAITS, row] & c.IS_OBJECT else c.SOLID
    for slot in range(nearby):
        box = ints[c.NEARBY, slot]
        if box != row and (ints[c.STATUS, box] & stops or ints[c.FEELS, box] & ints[c.TRAITS, row]):
            sweep = sweep_of(floats, box) if ints[c.MOVED, box] == ints[c.MOVED, row] else 0.0
            if box_overlap(floats, box, x, y, reach + sweep)[0] >= 0.0:
                return True
    return False


@kernel(inline=True)
def _nears_a_box(m: MapArrays, row: int, x: float, y: float, step: float) -> bool:
    """Whether a box would stop or feel a body that ends a step at a point. A body at rest sleeps:
    it is not asked about again until a box near it changes."""
    floats, reach = m.floats, m.floats[c.RADIUS, row] + 2 * step + 2 * LEANING
    if reach <= SHADOW_REACH and not is_in_shadow(m.boxes, x, y):
        return False
    if reach > SHADOW_REACH or step > 0.0:
        return _finds_a_box(m, row, x, y, reach)
    stirs = stirs_at(m.boxes, x, y)
    is_in_place = floats[c.SLEEP_X, row] == x and floats[c.SLEEP_Y, row] == y
    if not is_in_place or m.ints[c.SLEEP_STIRS, row] != stirs:
        if _finds_a_box(m, row, x, y, reach):
            return True
        floats[c.SLEEP_X, row], floats[c.SLEEP_Y, row], m.ints[c.SLEEP_STIRS, row] = x, y, stirs
    return False


@kernel
def _glides_freely(m: MapArrays, row: int) -> bool:
    """Whether an object that a glide has placed has nothing more to do this frame."""
    floats, ints = m.floats, m.ints
    if ints[c.TRAITS, row] & (c.IS_OBJECT | c.LOOSE) != c.IS_OBJECT:
        return False
    x, y = floats[c.X, row], floats[c.Y, row]
    step = max(abs(x - floats[c.LAST_X, row]), abs(y - floats[c.LAST_Y, row]))
    is_nudged = floats[c.NUDGE_X, row] != 0.0 or floats[c.NUDGE_Y, row] != 0.0
    return not is_nudged and not _nears_a_box(m, row, x, y, step)


@kernel(entry=True)
def move(m: MapArrays, awake: Ints, count: int, contacts: Ints) -> int:
    """Move all that run, and list their contacts with boxes in order. Returns how many."""
    floats, ints = m.floats, m.ints
    found = 0
    any_boxes = m.boxes[TOTAL] != 0
    for slot in range(count):
        row = natural(awake[slot])
        status = ints[c.STATUS, row]
        if not status & c.RUNS and not shuffles(m.params, status):
            continue
        to_x, to_y = floats[c.NEXT_X, row], floats[c.NEXT_Y, row]
        if status & c.BUMPED:
            to_x, to_y = to_x + floats[c.PUSH_X, row], to_y + floats[c.PUSH_Y, row]
        # Most of a crowd is walking on open floor, where there is nothing to work out.
        is_open = status & _CLEARED_BITS == _CLEARED
        if not is_open and status & _PLAIN_BITS == c.GROUNDED | c.UNCARRIED:
            is_open = _is_open_floor(floats, m.cells, m.heights, m.params, row, to_x, to_y)
        if is_open and status & c.TETHERED:
            out_x, out_y = to_x - floats[c.TETHER_X, row], to_y - floats[c.TETHER_Y, row]
            is_open = length(out_x, out_y) < floats[c.TETHER, row]
        if is_open and any_boxes:
            step = max(abs(to_x - floats[c.X, row]), abs(to_y - floats[c.Y, row]))
            is_open = not _nears_a_box(m, row, to_x, to_y, step)
        if is_open:
            floats[c.X, row], floats[c.Y, row] = to_x, to_y
            continue
        if status & c.GLIDED and _glides_freely(m, row):
            ints[c.STATUS, row] = status & ~(c.GLIDED | c.COASTS | c.UNCARRIED)
            continue
        x, y = floats[c.X, row], floats[c.Y, row]
        nearby = _move_body(m, row, to_x - x, to_y - y)
        ints[c.STATUS, row] &= ~(c.GLIDED | c.COASTS | c.UNCARRIED)
        is_walker = not ints[c.TRAITS, row] & (c.IS_PLAYER | c.IS_OBJECT | c.PINNED)
        if is_walker and ints[c.SUPPORT, row] == c.NOBODY:
            ints[c.STATUS, row] |= c.UNCARRIED
        for mark in range(nearby):
            if ints[c.MARK, mark] and found < contacts.shape[0]:
                contacts[found] = row << ROW_BITS | ints[c.NEARBY, mark]
                found += 1
    return found
