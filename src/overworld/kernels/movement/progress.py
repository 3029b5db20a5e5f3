"""Whether a walker is getting on, and what it does when it is not."""

from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.intent import (
    avoids,
    follows_the_player,
    is_stranded,
    lead_over,
    velocity_of,
    wish_of,
)

_SQUEEZE_AFTER, _SQUEEZE_AFTER_AVOIDING = 30, 130
"""Frames of being held up by another body before a walker squeezes past it."""
SETTLE_AFTER = 40
"""Frames without progress before it stays where it is, if others have its goal."""
STUCK_AFTER = 44
"""Frames without progress before it looks for another route."""
_SWAP_AFTER = 12
"""Frames of pushing before the player squeezes past a friend."""
_SQUEEZE_FRAMES = 45
_GETTING_ON = 0.25
"""The share of its wanted step that a walker must make, not to count as stalled."""
_STRIDE = 8
"""Once stalled, it must gain so many of those, so that creeping up to a body is no progress."""
_DRIVEN_BACK = 2.0
_SETBACKS_TO_SQUEEZE, _MOST_SETBACKS = 4, 20
_SHORTER, _SAME_WAY_AGAIN = 0.5, 1.5
_LONGEST_QUEUE = 60 * FRAME_RATE
"""Beyond its patience, how long a walker stays in a queue without getting on."""


@kernel
def _note_no_gain(floats: FloatTable, ints: IntTable, row: int) -> None:
    status, stall, blocker = ints[c.STATUS, row], ints[c.STALL, row] + 1, ints[c.BLOCKER, row]
    ints[c.SINCE_GAIN, row] += 1
    if status & (c.WAITS | c.MAKING_WAY):
        stall = min(stall, _SWAP_AFTER)
    elif blocker != c.NOBODY and lead_over(floats, ints, row, blocker) < 0.0:
        # It is only as stuck as the one ahead of it.
        stall = min(stall, ints[c.STALL, blocker] + 1)
    is_driven_back = floats[c.SHORTFALL, row] > _DRIVEN_BACK
    if is_driven_back:
        floats[c.SHORTFALL, row] = 0.0
    ints[c.SETBACKS, row] += is_driven_back or ints[c.STALL, row] < stall == STUCK_AFTER
    ints[c.STALL, row] = stall


@kernel(inline=True)
def note_progress(floats: FloatTable, ints: IntTable, row: int) -> None:
    """Judge the last step. On a route, only ground that the walker has not had before counts, so
    that going to and fro is no progress."""
    x, y = wish_of(floats, ints, row)
    mode = ints[c.MODE, row]
    made = (floats[c.X, row] - floats[c.LAST_X, row]) * x
    made += (floats[c.Y, row] - floats[c.LAST_Y, row]) * y
    needed = (x * x + y * y) * (FRAME_SECONDS * _GETTING_ON)
    is_on_foot = mode == c.TRAVEL or mode == c.ROAM
    if ints[c.STATUS, row] & c.MAKING_WAY or (mode == c.TRAVEL and floats[c.SPEED, row] == 0.0):
        floats[c.SHORTFALL, row] = 0.0
        _note_no_gain(floats, ints, row)
    elif not is_on_foot or ints[c.STATUS, row] & (c.STRAIGHT | c.JUMPS):
        ints[c.STALL, row] = (
            ints[c.STALL, row] + 1 if made < needed else max(ints[c.STALL, row] - 2, 0)
        )
    elif ints[c.STALL, row] > 0 or made < needed:
        speed = length(x, y)
        if speed > 0.0:
            if ints[c.STALL, row] == 0:
                floats[c.SHORTFALL, row], ints[c.SINCE_GAIN, row] = needed * _STRIDE / speed, 0
            floats[c.SHORTFALL, row] -= made / speed
        if speed > 0.0 and floats[c.SHORTFALL, row] > 0.0:
            if made < needed:
                _note_no_gain(floats, ints, row)
        elif speed > 0.0 or not is_stranded(ints, row):
            floats[c.SHORTFALL, row], ints[c.STALL, row], ints[c.SINCE_GAIN, row] = 0.0, 0, 0
    if ints[c.STALL, row] == 0 and not ints[c.STATUS, row] & c.DODGING:
        ints[c.BLOCKER, row] = c.NOBODY


@kernel(entry=True)
def note_route(floats: FloatTable, ints: IntTable, row: int, left: float) -> None:
    """A walker that flits between two ways gains on each in turn. Only their lengths show it."""
    if left < floats[c.LEAST_LEFT, row] - _SHORTER:
        floats[c.LEAST_LEFT, row], ints[c.SETBACKS, row] = left, 0
    elif ints[c.STALL, row] < STUCK_AFTER and not ints[c.TRAITS, row] & c.ON_GRID:
        ints[c.SETBACKS, row] += 1
    elif left < floats[c.LEAST_LEFT, row] + _SAME_WAY_AGAIN:
        # Stepping back to the start of the way that it was stuck on is no progress.
        floats[c.SHORTFALL, row] = _SAME_WAY_AGAIN


@kernel(inline=True)
def has_given_up(ints: IntTable, row: int) -> bool:
    patience = ints[c.PATIENCE, row]
    return bool(
        patience > 0
        and (
            ints[c.STALL, row] >= patience
            or ints[c.SINCE_GAIN, row] >= patience + _LONGEST_QUEUE
            or ints[c.SETBACKS, row] >= _MOST_SETBACKS
        )
    )


@kernel(inline=True)
def squeeze_if_held_up(ints: IntTable, row: int, frame: int) -> None:
    if ints[c.BLOCKER, row] == c.NOBODY:
        return
    has_room = avoids(ints, row) and not ints[c.STATUS, row] & c.IN_PASSAGE
    frames = _SQUEEZE_AFTER_AVOIDING if has_room else _SQUEEZE_AFTER
    if ints[c.SETBACKS, row] >= _SETBACKS_TO_SQUEEZE and ints[c.MODE, row] == c.TRAVEL:
        frames = 1
    if ints[c.STALL, row] >= (_SWAP_AFTER if row == c.PLAYER_ROW else frames):
        ints[c.SQUEEZE, row] = frame + _SQUEEZE_FRAMES


@kernel(inline=True)
def _is_friend(ints: IntTable, row: int) -> bool:
    """Whether it is on the player's team, or is an NPC that keeps the player company."""
    if ints[c.TEAM, row] & ints[c.TEAM, c.PLAYER_ROW]:
        return True
    follows = follows_the_player(ints, row)
    is_hostile = (
        ints[c.HOSTILE, row] & ints[c.TEAM, c.PLAYER_ROW] | ints[c.TRAITS, row] & c.IS_ENEMY
    )
    is_rushing = ints[c.STATUS, row] & c.STRAIGHT != 0 and not ints[c.TRAITS, row] & c.AVOIDS
    return bool(follows and not is_hostile and not is_rushing)


@kernel(inline=True)
def is_immovable(ints: IntTable, row: int) -> bool:
    """Whether it can neither be pushed nor squeezed past."""
    return bool(ints[c.STATUS, row] & c.EXTERNAL or ints[c.TRAITS, row] & c.PINNED)


@kernel(entry=True)
def stands_firm(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Whether it stands still, and a walker that it holds up has to find another way."""
    x, y = velocity_of(floats, ints, row)
    return x == 0.0 and y == 0.0 and (row == c.PLAYER_ROW or is_immovable(ints, row))


@kernel
def squeezes_past(floats: FloatTable, ints: IntTable, frame: int, row: int, other: int) -> bool:
    """Whether a body that was held up is now pushing past another."""
    if ints[c.SQUEEZE, row] <= frame or other == c.PLAYER_ROW or is_immovable(ints, other):
        return False
    if row == c.PLAYER_ROW:
        # A script's walk must get through, or the game would stand still.
        is_led = ints[c.STATUS, row] & c.SCRIPTED != 0 and ints[c.MODE, row] == c.TRAVEL
        return bool((is_led and other != ints[c.GOAL_BODY, row]) or _is_friend(ints, other))
    if other == ints[c.GOAL_BODY, row] or ints[c.ROUTE, row] == c.PRESSING:
        return False
    if is_stranded(ints, other) or (ints[c.STATUS, row] | ints[c.STATUS, other]) & c.MAKING_WAY:
        return True
    if avoids(ints, row):
        return lead_over(floats, ints, row, other) == 0.0
    x, y = wish_of(floats, ints, row)
    other_x, other_y = wish_of(floats, ints, other)
    are_chasers = ints[c.STATUS, row] & ints[c.STATUS, other] & c.KEEPS_ON
    return bool(x * other_x + y * other_y <= 0.0 and not are_chasers)
