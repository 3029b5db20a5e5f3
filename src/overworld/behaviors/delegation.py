"""Gets timers to a built-in behavior that a game's own type holds in a field and plans with.

The game's `timer` hook never hears of those timers, so it cannot pass them on itself.
"""

from overworld.behaviors.memory_keys import memory_key
from overworld.core.entity import Behavior, Me, Scene, Timed, notes_of
from overworld.core.schema.walk import definitions_in

_DELEGATE = "delegate"
"""Notes the key of the behavior that a game's type last planned with, or None once that stops."""


def begin_delegation(behavior: Behavior, me: Me) -> None:
    notes_of(me)[_DELEGATE] = _key(behavior)


def end_delegation(behavior: Behavior, me: Me) -> None:
    notes = notes_of(me)
    if notes.get(_DELEGATE) and notes[_DELEGATE] == _key(behavior):
        notes[_DELEGATE] = None


def pass_timer(owner: object, me: Me, world: Scene, name: str) -> None:
    """Give a built-in timer to a built-in type, or to the one that a game's type plans with."""
    if isinstance(owner, Timed):
        owner.timer_due(me, world, name)
        return
    notes = notes_of(me)
    parts = [part for part in definitions_in(owner, stop_at=Timed) if isinstance(part, Timed)]
    # A format 1 save does not say which part it is, so each is told.
    if _DELEGATE in notes:
        parts = [part for part in parts if _holds(part, notes[_DELEGATE])][:1]
    for part in parts:
        part.timer_due(me, world, name)


def _holds(part: Timed, key: str | None) -> bool:
    return any(_key(inner) == key for inner in definitions_in(part) if isinstance(inner, Timed))


def _key(behavior: object) -> str:
    return memory_key(_DELEGATE, behavior)
