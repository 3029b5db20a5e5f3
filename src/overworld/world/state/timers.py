"""A map's clock, and its actors' timers in the order in which they fall due."""

import heapq
from collections.abc import Iterator, Mapping

from overworld.world.state.actor import Actor

RUNTIME_TIMER = ":"
"""Among the engine's timers, begins the names of those that no definition is told of."""
_TIDY_FROM = 1024
_Entry = tuple[int, int, str, bool]
"""When it is due, its owner's serial, its name, and whether it is the game's."""


class Timers:
    def __init__(self, by_serial: Mapping[int, Actor]) -> None:
        self.clock = 0
        """Counts the frames on which the world is not held."""
        self._by_serial = by_serial
        self._queue: list[_Entry] = []
        self._tidy_at = _TIDY_FROM

    def set(self, actor: Actor, name: str, frames: int | None, *, is_games: bool = False) -> None:
        """Set a timer for so many frames from now, or with None cancel it."""
        timers = actor.timers if is_games else actor.engine_timers
        if frames is None:
            timers.pop(name, None)
            return
        timers[name] = self.clock + frames
        heapq.heappush(self._queue, (self.clock + frames, actor.serial, name, is_games))
        if len(self._queue) > self._tidy_at:
            self._queue = sorted({entry for entry in self._queue if self._owner(entry)})
            self._tidy_at = 2 * len(self._queue) + _TIDY_FROM

    def clear(self, actor: Actor) -> None:
        actor.timers.clear()
        actor.engine_timers.clear()

    def suspend(self, actor: Actor) -> None:
        """For an actor that leaves the map, turn the times due into frames left."""
        for timers in (actor.timers, actor.engine_timers):
            for name in timers:
                timers[name] -= self.clock

    def requeue(self, actor: Actor, since: int) -> None:
        """Take up the timers of an actor whose clock read `since`."""
        for name, due in actor.timers.items():
            self.set(actor, name, due - since, is_games=True)
        for name, due in actor.engine_timers.items():
            self.set(actor, name, due - since)

    @property
    def is_any_due(self) -> bool:
        return bool(self._queue) and self._queue[0][0] <= self.clock

    def take_due(self) -> Iterator[tuple[Actor, str, bool]]:
        """Each timer's owner, its name, and whether it is the game's."""
        while self.is_any_due:
            entry = heapq.heappop(self._queue)
            if actor := self._owner(entry):
                _, _, name, is_games = entry
                del (actor.timers if is_games else actor.engine_timers)[name]
                yield actor, name, is_games

    def _owner(self, entry: _Entry) -> Actor | None:
        """None if the timer has since been cancelled or set anew."""
        due, serial, name, is_games = entry
        if (actor := self._by_serial.get(serial)) is None:
            return None
        return (
            actor if (actor.timers if is_games else actor.engine_timers).get(name) == due else None
        )
