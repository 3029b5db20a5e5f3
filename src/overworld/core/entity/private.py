"""The notes and timers of built-in types, which are kept apart from a game's own.

They are no part of `Me` and `Scene`, because games do not use them.
"""

from typing import Any

from overworld.core.entity.protocols import Me, Scene


def notes_of(owner: Me | Scene) -> dict[str, Any]:
    """What built-in types remember about an entity or the world. It lasts as `memory` does."""
    notes: dict[str, Any] = owner._notes  # type: ignore[union-attr]
    return notes


def set_timer(me: Me, seconds: float | None, name: str) -> None:
    """Like `me.after`, but for the `timer_due` hook of a type that is `Timed`."""
    me._set_timer(seconds, name)  # type: ignore[attr-defined]
