"""Who runs this frame. What is far from the camera, and objects with nothing to do, cost nothing."""

from overworld.kernels import columns as c
from overworld.kernels.jit import Reals, RealTable, Wholes, WholeTable, kernel

MARGIN = 8.0
"""How far the camera may move before the shortlist has to be made again."""

_NEWBORN_FRAMES = 50
_ACTIVE_DEPTH = 25.0
_STRICT_DEPTH = 15.0
_THINKING_DEPTH = 20.0
_STRICT_HALF_WIDTH = 0.25
_GATE_BITS = c.ACTIVE | c.RUNS | c.THINKS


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
def _is_exempt(whole: WholeTable, dials: Reals, row: int) -> bool:
    return bool(
        dials[c.GATED] == 0.0
        or whole[c.TRAITS, row] & c.ALWAYS_ACTIVE != 0
        or whole[c.STATUS, row] & c.SCRIPTED != 0
    )


@kernel(entry=True, inline=True)
def gate(real: RealTable, whole: WholeTable, dials: Reals, row: int) -> int:
    """The ACTIVE, RUNS and THINKS bits that an existing entity has this frame."""
    bits = _GATE_BITS
    if not _is_exempt(whole, dials, row):
        across = abs(real[c.X, row] - dials[c.CAMERA_X]) / dials[c.VIEW_WIDTH]
        above = dials[c.CAMERA_Y] - real[c.Y, row]
        depth = dials[c.VIEW_DEPTH] + above * dials[c.VIEW_TILT]
        if across > 0.5 or abs(above) > dials[c.VIEW_HEIGHT] / 2 or depth < 0.0:
            return 0
        if dials[c.FRAME] - whole[c.BORN, row] >= _NEWBORN_FRAMES:
            if dials[c.STRICT] == 0.0:
                if depth >= _ACTIVE_DEPTH:
                    return 0
            elif depth >= _STRICT_DEPTH or across >= _STRICT_HALF_WIDTH:
                return 0
        if depth >= _THINKING_DEPTH and not whole[c.TRAITS, row] & c.IS_ENEMY:
            bits &= ~c.THINKS
    if dials[c.PAUSED] != 0.0 and not whole[c.STATUS, row] & c.SCRIPTED:
        return c.ACTIVE
    return bits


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
            (near or _is_exempt(whole, dials, row)) and _has_work(whole, row)
        ):
            listed[count] = row
            count += 1
    return count


@kernel(entry=True)
def activate(
    real: RealTable, whole: WholeTable, dials: Reals, listed: Wholes, count: int, awake: Wholes
) -> int:
    """Pass the shortlist through the gate, and list the active. Returns how many."""
    active = 0
    for slot in range(count):
        row = listed[slot]
        bits = gate(real, whole, dials, row) if _has_work(whole, row) else 0
        whole[c.STATUS, row] = whole[c.STATUS, row] & ~_GATE_BITS | bits
        awake[active] = row
        active += bits & c.ACTIVE != 0
    return active
