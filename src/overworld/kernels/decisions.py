"""Shares out a frame's decisions, when more are wanted than it has room for."""

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Floats, Ints, IntTable
from overworld.kernels.loader import kernel

STARTING_FRAMES = 16
"""A newcomer has made its first plan within so many."""

_LEAST_BUDGET = 48
_ENTITIES_PER_DECISION = 200
"""A frame has one more decision for so many awake, so that deciding keeps its share of the time."""
_LEAST_NEWCOMERS = 128
_MOST_LISTENERS = 134
_URGENT = wakes.SENSES | wakes.RANGE | wakes.STRAINED | wakes.FELL | wakes.HURT
_NO_LISTENER = wakes.FRESH | wakes.REACTED | wakes.FELL | wakes.HURT
_MIND_COST, _PLAN_COST = 3, 2
"""A mind's decision takes as long as this many others, and its plan alone as that many."""


@kernel(inline=True)
def _cost_of(wake: int) -> int:
    if wake & wakes.FOR_A_MIND:
        return _MIND_COST
    return _PLAN_COST if wake & wakes.REACTED else 1


@kernel(inline=True)
def _has_to_listen(wake: int) -> bool:
    return wake & wakes.NOISES != 0 and wake & _NO_LISTENER == 0


@kernel(entry=True)
def share_decisions(
    ints: IntTable, params: Floats, woken: Ints, awake: int, from_serial: int, served: Ints
) -> tuple[int, int]:
    """Choose who decides this frame. Returns how many, and the serial that is next in line.

    Objects never wait, as they keep time. Newcomers, and what the player can see happen, each have
    a line of their own, so that neither is held up behind a busy crowd. In an uproar, those who
    have heard a noise are listed as `~row`: they take notice first, and plan in the time that this
    leaves. One who hears another noise meanwhile joins the common line, as the uproar may not end.
    """
    budget = _LEAST_BUDGET + awake // _ENTITIES_PER_DECISION
    urgent, listeners = budget, _MOST_LISTENERS
    newcomers = max(_LEAST_NEWCOMERS, awake // STARTING_FRAMES)
    count, start, waiting, noisy = 0, 0, len(woken), 0
    for place in range(waiting):
        noisy += _has_to_listen(ints[c.WAKE, woken[place]])
    is_uproar = noisy > budget
    spare = budget - budget * noisy // _MOST_LISTENERS if is_uproar else budget
    while start < waiting and ints[c.SERIAL, woken[start]] < from_serial:
        start += 1
    for place in range(start, start + waiting):
        row = woken[place if place < waiting else place - waiting]
        wake = ints[c.WAKE, row]
        is_object, cost = ints[c.TRAITS, row] & c.IS_OBJECT != 0, _cost_of(wake)
        is_new = int(params[c.FRAME]) - ints[c.BORN, row] < STARTING_FRAMES
        has_noticed = wake & (wakes.REACTED | wakes.NOISES) == wakes.REACTED
        if row == c.PLAYER_ROW or is_object or (wake & wakes.FRESH and not is_new):
            pass
        elif wake & _URGENT and urgent > 0:
            urgent -= cost
        elif wake & wakes.FRESH:
            if newcomers == 0:
                continue
            newcomers -= 1
        elif is_uproar and _has_to_listen(wake):
            if listeners == 0:
                continue
            row, listeners = ~row, listeners - 1
        elif budget > 0 and (spare > 0 or not has_noticed):
            spare -= cost if has_noticed else 0
            budget, from_serial = budget - cost, ints[c.SERIAL, row] + 1
        else:
            continue
        served[count] = row
        count += 1
    return count, from_serial
