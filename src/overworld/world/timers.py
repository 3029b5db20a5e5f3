"""Named timers. They count the frames on which the world is not held."""

import heapq
from typing import TYPE_CHECKING

from overworld.world.actor import Actor
from overworld.world.states import ENGINE_TIMER

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_TIDY_FROM = 1024


class Timers:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self.clock = 0
        self._queue: list[tuple[int, int, str]] = []
        self._tidy_at = _TIDY_FROM

    def set(self, actor: Actor, name: str, due: int) -> None:
        actor.timers[name] = due
        heapq.heappush(self._queue, (due, self._stage.serial_of(actor), name))
        if len(self._queue) > self._tidy_at:
            self._queue = sorted({entry for entry in self._queue if self._owner(entry)})
            self._tidy_at = 2 * len(self._queue) + _TIDY_FROM

    def tick(self) -> None:
        while self._queue and self._queue[0][0] <= self.clock:
            entry = heapq.heappop(self._queue)
            if actor := self._owner(entry):
                del actor.timers[entry[2]]
                if entry[2].startswith(ENGINE_TIMER):
                    self._stage.states.expire(actor, entry[2])
                else:
                    self._stage.game.call(actor, actor.definition.timer, entry[2])

    def _owner(self, entry: tuple[int, int, str]) -> Actor | None:
        """Whose timer an entry is, unless it has since been cancelled or set anew."""
        due, serial, name = entry
        actor = self._stage.by_serial.get(serial)
        return actor if actor and actor.timers.get(name) == due else None
