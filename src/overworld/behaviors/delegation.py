"""Gets timers to a built-in behavior that a game's own type plans with.

One that the type holds in a field is told directly. Only the type can find any other, so its
`timer` hook is given the timer to pass on.
"""

from collections.abc import Sequence

from overworld.behaviors.memory_keys import memory_key
from overworld.core.entity import Behavior, Me, Scene, Timed, notes_of
from overworld.core.entity.protocols import ActiveBehavior, DeclaredEntity
from overworld.core.schema.walk import definitions_in

DELEGATES = "delegates"
"""Notes the keys of the behaviors that a game's type has planned with, until they stop."""
UNKNOWN = ""
"""A key that no behavior has."""
_PLANNED_AT = "delegated_at"
_PREFIX = "overworld:"


class BuiltInTimer(str):
    """A built-in's timer on its way through a game's hook, where it must not look like its own."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return self.removeprefix(_PREFIX)


def begin_delegation(behavior: Behavior, me: Me) -> None:
    """The behaviors that are planned with on one frame replace those of earlier frames."""
    notes, key = notes_of(me), _key(behavior)
    others = notes.get(DELEGATES, []) if notes.get(_PLANNED_AT) == me.age else []
    notes[DELEGATES] = others if key in others else [*others, key]
    notes[_PLANNED_AT] = me.age


def end_delegation(behavior: Behavior, me: Me) -> None:
    if keys := notes_of(me).get(DELEGATES):
        ended = _key(behavior)
        keys[:] = [key for key in keys if key != ended]


def pass_timer(owner: ActiveBehavior | DeclaredEntity, me: Me, world: Scene, name: str) -> None:
    """Give a built-in timer to a built-in type, or to those that a game's type plans with."""
    if isinstance(owner, Timed):
        owner.timer_due(me, world, name)
        return
    parts = [part for part in definitions_in(owner, stop_at=Timed) if isinstance(part, Timed)]
    holders = {_holder(parts, key) for key in notes_of(me).get(DELEGATES, ())}
    if None in holders:
        owner.timer(me, world, BuiltInTimer(_PREFIX + name))
        return
    for index, part in enumerate(parts):
        if index in holders:
            part.timer_due(me, world, name)


def _holder(parts: Sequence[Timed], key: str) -> int | None:
    """The index of the first part that is, or holds, the behavior with this key."""
    for index, part in enumerate(parts):
        if any(isinstance(inner, Timed) and _key(inner) == key for inner in definitions_in(part)):
            return index
    return None


def _key(behavior: object) -> str:
    return memory_key(DELEGATES, behavior)
