"""The notes and timers of built-in types, which are kept apart from a game's own.

They are no part of `Me` and `Scene`, because games do not use them.
"""

from typing import Any

from overworld.core.entity.protocols import Me, Scene
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.conditions import Test


def notes_of(owner: Me | Scene) -> dict[str, Any]:
    """What built-in types remember about an entity or the world. It lasts as `memory` does."""
    notes: dict[str, Any] = owner._notes  # type: ignore[union-attr]
    return notes


def holds_for(me: Me, test: Test) -> bool:
    """Whether a condition from an entity's own file holds, on whichever map the entity is."""
    return bool(me._holds(test))  # type: ignore[attr-defined]


def is_open_at(world: Scene, to: str, point: XY) -> bool:
    """Whether the player could stand at a point of another map, which is in that file's units."""
    return bool(world._is_open_at(to, point))  # type: ignore[attr-defined]


def is_away(entity: Me) -> bool:
    """Whether an entity is a traveller on another map."""
    return bool(entity._is_away)  # type: ignore[attr-defined]


def displace(entity: Me) -> None:
    """Call this before moving an entity against its will, so that it goes back to its stop."""
    entity._displace()  # type: ignore[attr-defined]


def request_slot(me: Me, target: str, cost: int) -> bool:
    """Queue a behavior for an attack slot. Returns whether it holds one."""
    return bool(me._request_slot(target, cost))  # type: ignore[attr-defined]


def release_slot(me: Me) -> None:
    me._release_slot()  # type: ignore[attr-defined]


def set_timer(me: Me, seconds: float | None, name: str) -> None:
    """Like `me.after`, but for the `timer_due` hook of a type that is `Timed`."""
    me._set_timer(seconds, name)  # type: ignore[attr-defined]
