"""A map's clock, and its actors' timers in the order in which they fall due."""

import heapq
from collections.abc import Iterator, Mapping

from overworld.world.state.actor import Actor

ENGINE_TIMER = ":"
"""Begins the names of the timers that no definition is told of."""
_TIDY_FROM = 1024
_Entry = tuple[int, int, str]
"""When it is due, its owner's serial, and its name."""


class Timers:
    def __init__(self, by_serial: Mapping[int, Actor]) -> None:
        self.clock = 0
        """Counts the frames on which the world is not held."""
        self._by_serial = by_serial
        self._queue: list[_Entry] = []
        self._tidy_at = _TIDY_FROM

    def set(self, actor: Actor, name: str, frames: int | None) -> None:
        """Set a timer for so many frames from now, or with None cancel it."""
        if frames is None:
            actor.timers.pop(name, None)
            return
        actor.timers[name] = self.clock + frames
        heapq.heappush(self._queue, (self.clock + frames, actor.serial, name))
        if len(self._queue) > self._tidy_at:
            self._queue = sorted({entry for entry in self._queue if self._owner(entry)})
            self._tidy_at = 2 * len(self._queue) + _TIDY_FROM

    def requeue(self, actor: Actor, since: int) -> None:
        """Take up the timers of an actor whose clock read `since`."""
        for name, due in actor.timers.items():
            self.set(actor, name, due - since)

    @property
    def is_any_due(self) -> bool:
        return bool(self._queue) and self._queue[0][0] <= self.clock

    def take_due(self) -> Iterator[tuple[Actor, str]]:
        while self.is_any_due:
            entry = heapq.heappop(self._queue)
            if actor := self._owner(entry):
                del actor.timers[entry[2]]
                yield actor, entry[2]

    def _owner(self, entry: _Entry) -> Actor | None:
        """None if the timer has since been cancelled or set anew."""
        due, serial, name = entry
        actor = self._by_serial.get(serial)
        return actor if actor and actor.timers.get(name) == due else None
