"""What lasts of a map that the player has left."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import msgspec

from overworld.core.errors import Problem
from overworld.world.state.actor import Actor, Lasts, fields_lasting
from overworld.world.state.ground import Edit
from overworld.world.state.numbers import Natural
from overworld.world.state.remains import Remains

_LASTING = fields_lasting(Lasts.GAME)
XYZ = tuple[float, float, float]


def struct_fields(fields: Iterable[msgspec.structs.FieldInfo]) -> list[tuple[str, Any, Any]]:
    """Fields of one Struct, as `defstruct` takes them for another."""
    return [
        (f.name, f.type, msgspec.field(default=f.default, default_factory=f.default_factory))  # type: ignore[call-overload]
        for f in fields
    ]


Kept: Any = msgspec.defstruct(
    "Kept",
    [*struct_fields(_LASTING), ("place", XYZ | None, None), ("remains", Remains | None, None)],
    omit_defaults=True,
)
"""An actor's lasting fields and, if it is loose or dead, where it was left, in tiles."""
_lasting_values = attrgetter(*(field.name for field in _LASTING))
_DEFAULTS = _lasting_values(Kept())


def copy_lasting(source: Any, target: Any) -> None:
    """Between any two of an actor, a `Kept` and a saved actor. The values are not copied."""
    for field in _LASTING:
        setattr(target, field.name, getattr(source, field.name))


def has_lasting_state(actor: Actor) -> bool:
    return bool(_lasting_values(actor) != _DEFAULTS) or "dead" in actor.states


class Edition(msgspec.Struct, omit_defaults=True):
    """The level as it was, which shows what its author has changed since."""

    ground: int
    """A checksum of its terrain."""
    types: dict[str, str] = {}
    """Of each entity that is on, is dead or remembers something."""
    starts: dict[str, int] = {}
    """A checksum of the start of each that is loose or dead."""
    format1_starts: dict[str, int] = {}
    """The same, from a format 1 save, of a map that has not been entered since."""


class Record(msgspec.Struct, omit_defaults=True):
    """A map's lasting changes."""

    removed: list[str] = []
    spawned: list[Any] = []
    """Definitions. In a save, their tables."""
    kept: dict[str, Kept] = {}
    """Also of those with nothing to keep, as the game may hold their `memory` and write to it."""
    edits: list[Edit] = []
    streams: dict[str, Natural] = {}
    missing: dict[str, XYZ] = {}
    edition: Edition | None = None
    """No part of the state hash."""

    def changed(self) -> dict[str, Any]:
        """The part of `kept` that a save needs."""
        blank = Kept()
        return {name: kept for name, kept in self.kept.items() if kept != blank}


def left_out(missing: Iterable[str], displaced: Iterable[str]) -> list[Problem]:
    """Notes on saved entities that the level no longer has, or whose names it has taken."""
    causes = dict.fromkeys(missing, "it is in the save, but no longer in the level")
    causes |= dict.fromkeys(displaced, "the save has a spawned entity of this name too")
    fix = "The saved one is left out."
    return [Problem(cause, fix, entity=name) for name, cause in causes.items()]
