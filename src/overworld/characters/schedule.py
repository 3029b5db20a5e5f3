"""A character's day: where it is to be from which time."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from overworld.behaviors.standing import Stand
from overworld.core.entity import Behavior
from overworld.core.schema.definition import Definition, Table
from overworld.core.schema.fields import Arrival, Direction, MapName
from overworld.core.shapes import Invalid, Reading, Shape
from overworld.core.vocabulary.calendar import DAY, TimeOfDay
from overworld.core.vocabulary.conditions import (
    ALWAYS,
    Condition,
    Fact,
    Facts,
    facts_read,
    holds,
    time_fact,
)

UNDER_WAY = Stand()
"""The behavior of a character who is between stops."""


class ScheduleEntry(Definition):
    """One stop of a schedule."""

    from_: TimeOfDay
    """The time at which the character sets out."""
    when: Condition = ALWAYS
    """The entry counts only while this holds."""
    map: MapName | None = None
    """The map to go to, relative to this level's file. Left out, it is the character's own."""
    go: Arrival | None = None
    """An entity on that map, or a point in its units. Left out, the character stays where it is."""
    face: Direction | None = None
    """The direction to face on arriving."""
    do: Behavior | None = None
    """What to do there, with that spot as home. Left out, it is the character's `behavior`."""

    @classmethod
    def shape(cls) -> Shape:
        return _entry_shape()

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        hints = {"time": "from", "to": "go", "at": "go, or from for a time", "behavior": "do"}
        return f"Write {hints[key]}." if key in hints else None

    def check(self) -> None:
        if self.map is not None and self.go is None:
            raise Invalid("the entry names a map, but no place on it", "Add go = ...", "map")


class _EntryShape(Table):
    """A point on the character's own map is converted at once, as any other of its options is."""

    def read(self, value: Any, reading: Reading) -> Any:
        entry = super().read(value, reading)
        if entry.map is None and isinstance(entry.go, tuple):
            return msgspec.structs.replace(entry, go=reading.point(entry.go))
        return entry


@cache
def _entry_shape() -> Shape:
    return _EntryShape(ScheduleEntry)


Schedule = tuple[ScheduleEntry, ...]


def entry_in_force(schedule: Schedule, minutes: int, facts: Facts) -> int | None:
    """The index of the latest entry that has begun and holds, counting back through midnight.

    Of those that begin together, one with a condition wins, and then the last.
    """
    best, least = None, (DAY, True)
    for index, entry in enumerate(schedule):
        rank = (minutes - entry.from_) % DAY, entry.when == ALWAYS
        if rank <= least and (entry.when is ALWAYS or holds(entry.when, facts)):
            best, least = index, rank
    return best


def facts_deciding(schedule: Schedule) -> Iterator[Fact]:
    """All that can change which entry is in force."""
    for entry in schedule:
        yield time_fact(entry.from_)
        yield from facts_read(entry.when)
