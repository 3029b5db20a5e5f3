"""One side at a time has a doorway or a corridor, while the others wait a little way off."""

import math

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, Int32s, Ints, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.movement.intent import (
    aim_gap,
    is_stranded,
    lead_over,
    share_an_entry,
    strains_at_leash,
    velocity_of,
    wish_of,
)
from overworld.kernels.movement.looking import Lookout
from overworld.kernels.spatial.passages import CLOSED, SPRAWLING, TWO_WIDE, Passages, label_at
from overworld.kernels.spatial.queries import in_cells

_WAITING_DISTANCE = 3.0
_WAITING_GAP = 1.1
_SIGHT = 24.0
"""How far along its route a walker looks for a passage."""
_TURN = 10 * FRAME_RATE
"""Once anyone has waited so long, no more are admitted from the side that has the passage."""
_LONGEST_WAIT = 30 * FRAME_RATE
"""After this a walker goes in all the same, and squeezes past those whom it meets."""
_FORFEIT = FRAME_RATE
"""A walker that has been stuck for so long no longer holds a passage."""
_LIGHT_TRAFFIC = 4
"""So many share a passage that is two wide."""
_HEADWAY = 0.9
"""Of their two radii, how far behind the last walker the next sets off."""
_NOTICE = 0.3
"""Seconds before it would have to stop, a walker may be admitted."""
_CLAIM = c.WAITS | c.ADMITTED | c.IN_PASSAGE
_TINY = 1e-9


@kernel
def _enter(m: MapArrays, row: int, label: int, column: int, line: int, way: int) -> None:
    floats, ints, scale = m.floats, m.ints, m.params[c.CELLS_PER_TILE]
    if ints[c.PASSAGE, row] != label or ints[c.ENTRY_WAY, row] ^ way == 1:
        _leave_queue(ints, row)
    ints[c.PASSAGE, row], ints[c.ENTRY_WAY, row] = label, way
    floats[c.ENTRY_X, row] = m.params[c.ORIGIN_X] + (column + 0.5) / scale
    floats[c.ENTRY_Y, row] = m.params[c.ORIGIN_Y] + (line + 0.5) / scale


@kernel(inline=True)
def _leave_queue(ints: IntTable, row: int) -> None:
    ints[c.PASSAGE, row], ints[c.QUEUED, row] = c.NOBODY, 0
    ints[c.STATUS, row] &= ~_CLAIM


@kernel
def _meets_passage(
    m: MapArrays, passages: Passages, row: int, x: float, y: float, dx: float, dy: float
) -> bool:
    """Follow a stretch of a route cell by cell, and join the first passage that it goes into."""
    x, y = in_cells(m.params, x, y)
    column, line, scale = math.floor(x), math.floor(y), m.params[c.CELLS_PER_TILE]
    per_column, per_line = 1.0 / max(abs(dx) * scale, _TINY), 1.0 / max(abs(dy) * scale, _TINY)
    next_column = max(column + 1.0 - x if dx > 0.0 else x - column, _TINY) * per_column
    next_line = max(line + 1.0 - y if dy > 0.0 else y - line, _TINY) * per_line
    label = label_at(m, passages, column, line)
    while min(next_column, next_line) < 1.0 - _TINY:
        if next_column < next_line:
            way, next_column = (c.EAST if dx > 0.0 else c.WEST), next_column + per_column
            column += 1 if dx > 0.0 else -1
        else:
            way, next_line = (c.SOUTH if dy > 0.0 else c.NORTH), next_line + per_line
            line += 1 if dy > 0.0 else -1
        before, label = label, label_at(m, passages, column, line)
        if label > 0 and before != CLOSED:
            _enter(m, row, label, column, line, way)
            return True
        # Pushed off its route, it looks across a corner.
        if label > 0 and label == m.ints[c.PASSAGE, row]:
            return True
    return False


@kernel
def _needs_a_turn(floats: FloatTable, ints: IntTable, row: int) -> bool:
    if ints[c.MODE, row] != c.TRAVEL or is_stranded(ints, row):
        return False
    if strains_at_leash(floats, ints, row):
        return False
    if ints[c.STATUS, row] & c.MAKING_WAY:
        return bool(ints[c.STATUS, row] & c.WAITS)
    x, y = wish_of(floats, ints, row)
    is_walking = (
        ints[c.TRAITS, row] & c.AVOIDS != 0
        and ints[c.STATUS, row] & (c.SOLID | c.STRAIGHT) == c.SOLID
    )
    return bool(is_walking and (x != 0.0 or y != 0.0))


@kernel
def find_passage(m: MapArrays, passages: Passages, row: int) -> None:
    """Note which passage a walker is in or coming to, if any."""
    floats, ints = m.floats, m.ints
    wish_x, wish_y = wish_of(floats, ints, row)
    if not _needs_a_turn(floats, ints, row):
        _leave_queue(ints, row)
        return
    if ints[c.STATUS, row] & c.MAKING_WAY:
        return
    x, y = floats[c.X, row], floats[c.Y, row]
    cell_x, cell_y = in_cells(m.params, x, y)
    column, line = math.floor(cell_x), math.floor(cell_y)
    label = label_at(m, passages, column, line)
    if label > 0:
        if ints[c.PASSAGE, row] != label:
            way = (
                (c.EAST if wish_x > 0.0 else c.WEST)
                if abs(wish_x) > abs(wish_y)
                else (c.SOUTH if wish_y > 0.0 else c.NORTH)
            )
            _enter(m, row, label, column, line, way)
        ints[c.STATUS, row] = ints[c.STATUS, row] & ~c.WAITS | c.ADMITTED | c.IN_PASSAGE
        return
    if label == SPRAWLING:
        _leave_queue(ints, row)
        ints[c.STATUS, row] |= c.IN_PASSAGE
        return
    ints[c.STATUS, row] &= ~c.IN_PASSAGE
    dx, dy = aim_gap(floats, ints, row)
    span = length(dx, dy)
    share = min(_SIGHT / max(span, _TINY), 1.0)
    if _meets_passage(m, passages, row, x, y, dx * share, dy * share):
        return
    if share == 1.0 and ints[c.ROUTE, row] == c.WAYPOINTS:
        x, y = x + dx, y + dy
        dx, dy = floats[c.AFTER_X, row] - x, floats[c.AFTER_Y, row] - y
        share = min((_SIGHT - span) / max(length(dx, dy), _TINY), 1.0)
        if _meets_passage(m, passages, row, x, y, dx * share, dy * share):
            return
    # Jostled at the entry, it may be heading at the wall beside it.
    toward = wish_x * (floats[c.ENTRY_X, row] - floats[c.X, row]) + wish_y * (
        floats[c.ENTRY_Y, row] - floats[c.Y, row]
    )
    if toward <= 0.0 or _distance_to_entry(floats, row) > _WAITING_DISTANCE:
        _leave_queue(ints, row)


@kernel(inline=True)
def _distance_to_entry(floats: FloatTable, row: int) -> float:
    return length(
        floats[c.ENTRY_X, row] - floats[c.X, row], floats[c.ENTRY_Y, row] - floats[c.Y, row]
    )


@kernel
def has_to_stand(floats: FloatTable, ints: IntTable, near: Lookout, count: int, row: int) -> bool:
    """Whether a walker that waits its turn has come as near as it may. Those who wait leave room
    between them for those who come out."""
    wish_x, wish_y = wish_of(floats, ints, row)
    for slot in range(count):
        other = natural(near.rows[slot])
        if near.gaps[slot] > _WAITING_GAP:
            break
        dx, dy = floats[c.X, other] - floats[c.X, row], floats[c.Y, other] - floats[c.Y, row]
        vx, vy = velocity_of(floats, ints, other)
        is_close = ints[c.QUEUED, row] > 0 or (
            vx == 0.0 and vy == 0.0 and dx * wish_x + dy * wish_y > 0.0
        )
        if is_close and lead_over(floats, ints, row, other) < 0.0:
            ints[c.BLOCKER, row] = other
            return True
    return _distance_to_entry(floats, row) < _WAITING_DISTANCE


@kernel(inline=True)
def _is_holder(ints: IntTable, row: int) -> bool:
    return bool(ints[c.STATUS, row] & c.ADMITTED and ints[c.STALL, row] < _FORFEIT)


@kernel(inline=True)
def _is_ready(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Whether it has had to stop, or is about to."""
    near = _WAITING_DISTANCE + floats[c.SPEED, row] * _NOTICE
    return bool(ints[c.STALL, row] > 0 or _distance_to_entry(floats, row) < near)


@kernel
def _owner(floats: FloatTable, ints: IntTable, first: int) -> int:
    """One who holds the passage; or else who has waited longest; or else who is nearest."""
    best, best_claim, row = c.NOBODY, -c.FAR, first
    while row != c.NOBODY:
        if _is_holder(ints, row):
            return row
        claim = ints[c.QUEUED, row] - _distance_to_entry(floats, row)
        if claim > best_claim and not ints[c.STATUS, row] & c.ADMITTED:
            best, best_claim = row, claim
        row = ints[c.MARK, row]
    return best


@kernel(inline=True)
def _admit(ints: IntTable, row: int) -> None:
    ints[c.STATUS, row] = ints[c.STATUS, row] & ~c.WAITS | c.ADMITTED | c.TURNED
    # Only real progress clears the rest, so that no round of admissions goes on for ever.
    ints[c.STALL, row] = min(ints[c.STALL, row], 1)


@kernel
def _admit_next(floats: FloatTable, ints: IntTable, first: int, owner: int) -> bool:
    """Let the nearest on the owner's side go, if that puts it in file behind those before it."""
    nearest, nearest_distance, tail, row = c.NOBODY, c.FAR, -c.FAR, first
    headway = _HEADWAY / (2.0 if ints[c.PASSAGE, first] & TWO_WIDE else 1.0)
    while row != c.NOBODY:
        status, distance = ints[c.STATUS, row], _distance_to_entry(floats, row)
        if share_an_entry(floats, ints, row, owner):
            if status & c.WAITS and distance < nearest_distance:
                nearest, nearest_distance = row, distance
            elif _is_holder(ints, row) and not status & c.IN_PASSAGE:
                tail = max(tail, distance + floats[c.RADIUS, row] * headway)
                if ints[c.BLOCKER, row] != c.NOBODY:
                    # More would only jam the entry.
                    return False
        row = ints[c.MARK, row]
    if nearest == c.NOBODY or nearest_distance - floats[c.RADIUS, nearest] * headway < tail:
        return False
    ints[c.STATUS, nearest] &= ~c.WAITS
    if _is_ready(floats, ints, nearest):
        _admit(ints, nearest)
    return bool(ints[c.STATUS, nearest] & c.ADMITTED)


@kernel
def _has_lost_its_turn(floats: FloatTable, ints: IntTable, first: int, row: int) -> bool:
    """Whether it was admitted and got stuck outside, and now another side is coming through."""
    if ints[c.STATUS, row] & _CLAIM != c.ADMITTED or _is_holder(ints, row):
        return False
    other = first
    while other != c.NOBODY:
        is_coming = ints[c.STATUS, other] & c.IN_PASSAGE != 0 and ints[c.STALL, other] == 0
        if is_coming and not share_an_entry(floats, ints, row, other):
            return True
        other = ints[c.MARK, other]
    return False


@kernel
def _share_out(floats: FloatTable, ints: IntTable, first: int, frames: int) -> None:
    """Decide who goes and who waits, among the walkers that MARK chains from `first`."""
    owner, members, longest, row = _owner(floats, ints, first), 0, 0, first
    while row != c.NOBODY:
        if _has_lost_its_turn(floats, ints, first, row):
            ints[c.STATUS, row] &= ~c.ADMITTED
        if ints[c.QUEUED, row] >= _LONGEST_WAIT:
            ints[c.QUEUED, row] = 0
            _admit(ints, row)
        if not ints[c.STATUS, row] & c.ADMITTED:
            ints[c.STATUS, row] |= c.WAITS
            if share_an_entry(floats, ints, row, owner):
                ints[c.QUEUED, row] = 0
            elif _is_holder(ints, owner):
                ints[c.QUEUED, row] += frames if _is_ready(floats, ints, row) else 1
                longest = max(longest, ints[c.QUEUED, row])
        members, row = members + 1, ints[c.MARK, row]
    if ints[c.PASSAGE, first] & TWO_WIDE and members <= _LIGHT_TRAFFIC:
        row = first
        while row != c.NOBODY:
            ints[c.STATUS, row], row = ints[c.STATUS, row] & ~c.WAITS, ints[c.MARK, row]
    elif owner != c.NOBODY and (longest < _TURN or not _is_holder(ints, owner)):
        is_admitting = True
        while is_admitting:
            is_admitting = _admit_next(floats, ints, first, owner)


@kernel
def take_turns(m: MapArrays, awake: Ints, count: int, heads: Int32s, frames: int) -> None:
    """Run once in so many frames. `heads` is scratch, with room for twice the count."""
    floats, ints = m.floats, m.ints
    queuing = 0
    for slot in range(count):
        row = natural(awake[slot])
        if ints[c.PASSAGE, row] == c.NOBODY:
            continue
        if not _needs_a_turn(floats, ints, row):
            _leave_queue(ints, row)
        elif ints[c.STATUS, row] & c.RUNS:
            ints[c.NEARBY, queuing], queuing = row, queuing + 1
    size = 2 * queuing
    for bucket in range(size):
        heads[bucket] = c.NOBODY
    for slot in range(queuing):
        row = ints[c.NEARBY, slot]
        label = ints[c.PASSAGE, row]
        bucket = (label >> 1) % size
        while heads[bucket] != c.NOBODY and ints[c.PASSAGE, heads[bucket]] != label:
            bucket = (bucket + 1) % size
        ints[c.MARK, row], heads[bucket] = heads[bucket], row
    for bucket in range(size):
        if heads[bucket] != c.NOBODY:
            _share_out(floats, ints, int(heads[bucket]), frames)
