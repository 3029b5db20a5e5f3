"""Who runs this frame. What is far from the camera, and idle objects, cost nothing."""

from overworld.kernels import columns as c
from overworld.kernels.arrays import Reals, RealTable, Wholes, WholeTable
from overworld.kernels.borrowed import natural
from overworld.kernels.loader import kernel

MARGIN = 8.0
"""How far the camera may move before the shortlist has to be made again."""

_NEWBORN_FRAMES = 50
_ACTIVE_DEPTH = 25.0
_STRICT_DEPTH = 15.0
_THINKING_DEPTH = 20.0
_STRICT_HALF_WIDTH = 0.25
_LEAST_HOVER, _HOVER_SLACK, _HOVER_RATE = 0.1, 0.05, 0.1
_PRESSING = c.SENSES | c.RANGE | c.STRAINED | c.FELL | c.HURT
_FOR_A_MIND = c.SENSES | c.STRAINED | c.HEARD | c.CALLED | c.ALARMED
_THOUGHT = 3
"""A mind's decision takes as long as this many others."""
_GATE_BITS = c.ACTIVE | c.RUNS | c.THINKS
# With nothing holding the world, an ordinary character that ran last frame runs this one.
_ROUTINE = _GATE_BITS | c.EXISTS
_ROUTINE_BITS = _ROUTINE | c.TRAPPED | c.COOLING
_SPECIAL = c.IS_OBJECT | c.DUMMY | c.HOVERS | c.INDOORS


@kernel(inline=True)
def _has_work(whole: WholeTable, row: int) -> bool:
    status, traits = whole[c.STATUS, row], whole[c.TRAITS, row]
    if not status & c.EXISTS:
        return False
    if not traits & c.IS_OBJECT or whole[c.MODE, row] != c.IDLE or whole[c.WAKE, row] != 0:
        return True
    return bool(
        traits & c.LOOSE != 0 and (status & c.GROUNDED == 0 or whole[c.SUPPORT, row] != c.NOBODY)
    )


@kernel(inline=True)
def _is_exempt(whole: WholeTable, row: int) -> bool:
    traits, status = whole[c.TRAITS, row], whole[c.STATUS, row]
    return bool(traits & c.ALWAYS_ACTIVE != 0 or status & (c.SCRIPTED | c.DYING) != 0)


@kernel(inline=True)
def is_in_this_room(whole: WholeTable, dials: Reals, row: int) -> bool:
    return bool(whole[c.ROOM, row] == dials[c.CURRENT_ROOM] or whole[c.ROOM, row] == c.EVERY_ROOM)


@kernel(inline=True)
def _is_on_a_walk(real: RealTable, whole: WholeTable, row: int) -> bool:
    mode = whole[c.MODE, row]
    is_moving = real[c.WANT_X, row] != 0.0 or real[c.WANT_Y, row] != 0.0
    return bool(is_moving and (mode == c.TRAVEL or mode == c.ROAM))


@kernel
def _camera_gate(real: RealTable, whole: WholeTable, dials: Reals, row: int) -> int:
    across = abs(real[c.X, row] - dials[c.CAMERA_X]) / dials[c.VIEW_WIDTH]
    above = dials[c.CAMERA_Y] - real[c.Y, row]
    depth = dials[c.VIEW_DEPTH] + above * dials[c.VIEW_TILT]
    if across > 0.5 or abs(above) > dials[c.VIEW_HEIGHT] / 2 or depth < 0.0:
        return 0
    if dials[c.FRAME] - whole[c.BORN, row] >= _NEWBORN_FRAMES:
        if depth >= (_STRICT_DEPTH if dials[c.STRICT] else _ACTIVE_DEPTH):
            return 0
        if dials[c.STRICT] and across >= _STRICT_HALF_WIDTH and not _is_on_a_walk(real, whole, row):
            return 0
    if depth >= _THINKING_DEPTH and not whole[c.TRAITS, row] & (c.IS_ENEMY | c.IS_OBJECT):
        return c.ACTIVE | c.RUNS
    return _GATE_BITS


@kernel
def _is_held(whole: WholeTable, holds: int, row: int) -> bool:
    status, traits = whole[c.STATUS, row], whole[c.TRAITS, row]
    if holds & c.BATTLE or (status & c.TRAPPED and not status & c.SCRIPTED):
        return True
    if traits & c.ACTIVE_IN_PAUSE or (traits & c.ACTIVE_IN_CUTSCENES and holds & c.CUTSCENE):
        return False
    if status & (c.SCRIPTED | c.DYING) or traits & c.IS_PLAYER:
        return holds & c.PAUSE != 0
    return holds != 0


@kernel(entry=True, inline=True)
def gate(real: RealTable, whole: WholeTable, dials: Reals, row: int) -> int:
    """The ACTIVE, RUNS and THINKS bits that an existing entity has this frame."""
    bits, status, holds = _GATE_BITS, whole[c.STATUS, row], int(dials[c.HOLDS])
    if not _is_exempt(whole, row):
        if not is_in_this_room(whole, dials, row):
            return 0
        if dials[c.GATED]:
            bits = _camera_gate(real, whole, dials, row)
    if (holds or status & c.TRAPPED) and _is_held(whole, holds, row):
        return bits & c.ACTIVE
    if whole[c.TRAITS, row] & c.DUMMY and not status & (c.SCRIPTED | c.DYING):
        return bits & ~c.THINKS
    return bits


@kernel
def _doze(whole: WholeTable, row: int) -> None:
    """One that goes inactive gives up the walk that it was on."""
    whole[c.STATUS, row] &= ~c.COASTS
    if whole[c.MODE, row] == c.TRAVEL:
        whole[c.MODE, row], whole[c.TIMER, row], whole[c.COAST, row] = c.WAIT, c.ENDLESS, 0
        whole[c.WAKE, row] |= c.DOZED
    elif whole[c.MODE, row] == c.ROAM and whole[c.ROUTE, row] == c.DIRECT:
        whole[c.ROUTE, row], whole[c.COUNT, row] = c.HALTED, whole[c.PAUSE_LEAST, row]


@kernel
def _recover(real: RealTable, whole: WholeTable, row: int, bits: int) -> None:
    if whole[c.TRAITS, row] & c.DUMMY:
        return
    whole[c.COOLDOWN, row] = max(whole[c.COOLDOWN, row] - 1, 0)
    if whole[c.COOLDOWN, row] == 0:
        whole[c.STATUS, row] &= ~c.COOLING
    if bits & c.RUNS and whole[c.TRAITS, row] & c.HOVERS and not whole[c.STATUS, row] & c.STUNNED:
        short = real[c.FULL_HOVER, row] - real[c.HOVER, row]
        if real[c.FULL_HOVER, row] > _LEAST_HOVER and short > _HOVER_SLACK:
            real[c.HOVER, row] += short * _HOVER_RATE


@kernel(entry=True)
def shortlist(real: RealTable, whole: WholeTable, dials: Reals, rows: int, listed: Wholes) -> int:
    """List all that could be active until the camera has moved by MARGIN. Returns how many."""
    reach_x, reach_y = dials[c.VIEW_WIDTH] / 2 + MARGIN, dials[c.VIEW_HEIGHT] / 2 + MARGIN
    count = 0
    for row in range(rows):
        near = abs(real[c.X, row] - dials[c.CAMERA_X]) <= reach_x
        near &= abs(real[c.Y, row] - dials[c.CAMERA_Y]) <= reach_y
        # One that was active is listed once more, so that it is put to sleep.
        if whole[c.STATUS, row] & c.ACTIVE or (
            (near or not dials[c.GATED] or _is_exempt(whole, row)) and _has_work(whole, row)
        ):
            listed[count] = row
            count += 1
    return count


@kernel(entry=True)
def activate(
    real: RealTable, whole: WholeTable, dials: Reals, listed: Wholes, count: int, awake: Wholes
) -> tuple[int, int]:
    """Pass the shortlist through the gate, and list the active. Those with no work leave the
    shortlist. Returns the lengths of both lists."""
    active, kept = 0, 0
    is_calm = (
        dials[c.GATED] == 0.0 and dials[c.HOLDS] == 0.0 and dials[c.CURRENT_ROOM] == c.OUTDOORS
    )
    for slot in range(count):
        row = natural(listed[slot])
        status = whole[c.STATUS, row]
        if is_calm and status & _ROUTINE_BITS == _ROUTINE and not whole[c.TRAITS, row] & _SPECIAL:
            awake[natural(active)], listed[natural(kept)] = row, row
            active, kept = active + 1, kept + 1
            continue
        has_work = _has_work(whole, row)
        bits = gate(real, whole, dials, row) if has_work else 0
        listed[kept] = row
        kept += has_work
        if status & _GATE_BITS != bits:
            whole[c.STATUS, row] = status & ~_GATE_BITS | bits
            if not bits:
                _doze(whole, row)
        if bits and (status & c.COOLING or whole[c.TRAITS, row] & c.HOVERS):
            _recover(real, whole, row, bits)
        awake[active] = row
        active += bits & c.ACTIVE != 0
    return active, kept


@kernel(entry=True)
def share_turns(
    whole: WholeTable, woken: Wholes, waiting: int, turns: int, from_serial: int, served: Wholes
) -> tuple[int, int]:
    """Choose who decides this frame. Returns how many, and the serial that is next in line.

    Newcomers and the player never wait. What the player can see happen has a line of its own, so
    that it is not held up behind a whole crowd that has heard a noise.
    """
    count, pressing_turns, start = 0, turns, 0
    while start < waiting and whole[c.SERIAL, woken[start]] < from_serial:
        start += 1
    for place in range(start, start + waiting):
        row = woken[place if place < waiting else place - waiting]
        wake = whole[c.WAKE, row]
        cost = _THOUGHT if wake & _FOR_A_MIND else 1
        if not (wake & c.FRESH or row == c.PLAYER_ROW):
            if wake & _PRESSING and pressing_turns > 0:
                pressing_turns -= cost
            elif turns > 0:
                turns -= cost
                from_serial = whole[c.SERIAL, row] + 1
            else:
                continue
        served[count] = row
        count += 1
    return count, from_serial
