"""Which entities run this frame. Idle objects and entities far from the camera cost nothing."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Floats, FloatTable, Ints, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural

MARGIN = 8.0
"""How far the camera may move before the shortlist has to be made again."""

_LEAST_HOVER, _HOVER_SLACK, _HOVER_RATE = 0.1, 0.05, 0.1
_GATE_BITS = c.ACTIVE | c.RUNS | c.THINKS
# With nothing holding the world, an ordinary character that ran last frame runs this one.
_ROUTINE = _GATE_BITS | c.EXISTS
_ROUTINE_BITS = _ROUTINE | c.TRAPPED | c.COOLING
_SPECIAL = c.IS_OBJECT | c.DUMMY | c.HOVERS | c.INDOORS


@kernel(inline=True)
def _has_work(ints: IntTable, row: int) -> bool:
    status, traits = ints[c.STATUS, row], ints[c.TRAITS, row]
    if not status & c.EXISTS:
        return False
    if not traits & c.IS_OBJECT or ints[c.MODE, row] != c.IDLE or ints[c.WAKE, row] != 0:
        return True
    return bool(
        traits & c.LOOSE != 0 and (status & c.GROUNDED == 0 or ints[c.SUPPORT, row] != c.NOBODY)
    )


@kernel(inline=True)
def _is_exempt(ints: IntTable, row: int) -> bool:
    traits, status = ints[c.TRAITS, row], ints[c.STATUS, row]
    return bool(traits & c.ALWAYS_ACTIVE != 0 or status & (c.SCRIPTED | c.DYING) != 0)


@kernel(inline=True)
def is_in_current_room(ints: IntTable, params: Floats, row: int) -> bool:
    return bool(ints[c.ROOM, row] == params[c.CURRENT_ROOM] or ints[c.ROOM, row] == c.EVERY_ROOM)


@kernel(inline=True)
def _is_on_a_walk(floats: FloatTable, ints: IntTable, row: int) -> bool:
    mode = ints[c.MODE, row]
    is_moving = floats[c.WANT_X, row] != 0.0 or floats[c.WANT_Y, row] != 0.0
    return bool(is_moving and (mode == c.TRAVEL or mode == c.ROAM))


@kernel
def _camera_gate(floats: FloatTable, ints: IntTable, params: Floats, row: int) -> int:
    across = abs(floats[c.X, row] - params[c.CAMERA_X]) / params[c.VIEW_WIDTH]
    above = params[c.CAMERA_Y] - floats[c.Y, row]
    depth = params[c.VIEW_DEPTH] + above * params[c.VIEW_TILT]
    if across > 0.5 or abs(above) > params[c.VIEW_HEIGHT] / 2 or depth < 0.0:
        return 0
    if params[c.FRAME] - ints[c.BORN, row] >= params[c.NEWBORN_FRAMES]:
        if depth >= params[c.ACTIVE_DEPTH]:
            return 0
        if across >= params[c.IDLE_HALF_WIDTH] and not _is_on_a_walk(floats, ints, row):
            return 0
    if depth >= params[c.THINKING_DEPTH] and not ints[c.TRAITS, row] & c.THINKS_AFAR:
        return c.ACTIVE | c.RUNS
    return _GATE_BITS


@kernel
def _is_held(ints: IntTable, holds: int, row: int) -> bool:
    status, traits = ints[c.STATUS, row], ints[c.TRAITS, row]
    if holds & c.BATTLE or (status & c.TRAPPED and not status & c.SCRIPTED):
        return True
    if traits & c.ACTIVE_IN_PAUSE or (traits & c.ACTIVE_IN_CUTSCENES and holds & c.CUTSCENE):
        return False
    if status & (c.SCRIPTED | c.DYING) or traits & c.IS_PLAYER:
        return holds & c.PAUSE != 0
    return holds != 0


@kernel(entry=True, inline=True)
def gate(floats: FloatTable, ints: IntTable, params: Floats, row: int) -> int:
    """The ACTIVE, RUNS and THINKS bits that an existing entity has this frame."""
    bits, status, holds = _GATE_BITS, ints[c.STATUS, row], int(params[c.HOLDS])
    if not _is_exempt(ints, row):
        if not is_in_current_room(ints, params, row):
            return 0
        if params[c.GATED]:
            bits = _camera_gate(floats, ints, params, row)
    if (holds or status & c.TRAPPED) and _is_held(ints, holds, row):
        return bits & c.ACTIVE
    if ints[c.TRAITS, row] & c.DUMMY and not status & (c.SCRIPTED | c.DYING):
        return bits & ~c.THINKS
    return bits


@kernel
def _deactivate(ints: IntTable, row: int) -> None:
    """An entity that goes inactive gives up its walk."""
    ints[c.STATUS, row] &= ~(c.COASTS | c.ALONE)
    if ints[c.MODE, row] == c.TRAVEL:
        ints[c.MODE, row], ints[c.TIMER, row], ints[c.COAST, row] = c.WAIT, c.ENDLESS, 0
        ints[c.WAKE, row] |= wakes.DEACTIVATED
    elif ints[c.MODE, row] == c.ROAM and ints[c.ROUTE, row] == c.DIRECT:
        ints[c.ROUTE, row], ints[c.COUNT, row] = c.HALTED, ints[c.PAUSE_LEAST, row]


@kernel
def _recover(floats: FloatTable, ints: IntTable, row: int, bits: int) -> None:
    if ints[c.TRAITS, row] & c.DUMMY:
        return
    ints[c.COOLDOWN, row] = max(ints[c.COOLDOWN, row] - 1, 0)
    if ints[c.COOLDOWN, row] == 0:
        ints[c.STATUS, row] &= ~c.COOLING
    if bits & c.RUNS and ints[c.TRAITS, row] & c.HOVERS and not ints[c.STATUS, row] & c.STUNNED:
        short = floats[c.FULL_HOVER, row] - floats[c.HOVER, row]
        if floats[c.FULL_HOVER, row] > _LEAST_HOVER and short > _HOVER_SLACK:
            floats[c.HOVER, row] += short * _HOVER_RATE


@kernel(entry=True)
def shortlist(floats: FloatTable, ints: IntTable, params: Floats, rows: int, listed: Ints) -> int:
    """List all that could be active until the camera has moved by MARGIN. Returns how many."""
    reach_x, reach_y = params[c.VIEW_WIDTH] / 2 + MARGIN, params[c.VIEW_HEIGHT] / 2 + MARGIN
    count = 0
    for row in range(rows):
        near = abs(floats[c.X, row] - params[c.CAMERA_X]) <= reach_x
        near &= abs(floats[c.Y, row] - params[c.CAMERA_Y]) <= reach_y
        # An entity that was active is listed once more, so that it is put to sleep.
        if ints[c.STATUS, row] & c.ACTIVE or (
            (near or not params[c.GATED] or _is_exempt(ints, row)) and _has_work(ints, row)
        ):
            listed[count] = row
            count += 1
    return count


@kernel(entry=True)
def activate(
    floats: FloatTable, ints: IntTable, params: Floats, listed: Ints, count: int, awake: Ints
) -> tuple[int, int]:
    """Pass the shortlist through the gate, and list the active. Those with no work leave the
    shortlist. Returns the lengths of both lists."""
    active, kept = 0, 0
    is_calm = (
        params[c.GATED] == 0.0 and params[c.HOLDS] == 0.0 and params[c.CURRENT_ROOM] == c.OUTDOORS
    )
    for slot in range(count):
        row = natural(listed[slot])
        status = ints[c.STATUS, row]
        if is_calm and status & _ROUTINE_BITS == _ROUTINE and not ints[c.TRAITS, row] & _SPECIAL:
            awake[natural(active)], listed[natural(kept)] = row, row
            active, kept = active + 1, kept + 1
            continue
        has_work = _has_work(ints, row)
        bits = gate(floats, ints, params, row) if has_work else 0
        listed[kept] = row
        kept += has_work
        if status & _GATE_BITS != bits:
            ints[c.STATUS, row] = status & ~_GATE_BITS | bits
            if not bits:
                _deactivate(ints, row)
        if bits and (status & c.COOLING or ints[c.TRAITS, row] & c.HOVERS):
            _recover(floats, ints, row, bits)
        awake[active] = row
        active += bits & c.ACTIVE != 0
    return active, kept
