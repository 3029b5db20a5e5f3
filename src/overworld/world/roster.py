"""Who is awake, and whose turn it is to decide."""

import numpy as np
from numpy.typing import NDArray

from overworld.kernels import activation, travel
from overworld.kernels import columns as c
from overworld.world.space import Space

_LEAST_TURNS = 48
_ALWAYS_SERVED = 16
_ENTITIES_PER_TURN = 200
"""A frame has one more turn for so many awake, so that deciding keeps its share of the time."""


class Roster:
    def __init__(self, space: Space) -> None:
        self._space = space
        self.is_stale = True
        """Someone who is not on the shortlist may have work."""
        self.count = 0
        self.next_turn = 0
        """The serial from which waiting wakes are served."""
        self.awake: NDArray[np.int64] = np.zeros(0, np.int64)
        self.scratch: NDArray[np.int64] = np.zeros(0, np.int64)
        self._shortlist: NDArray[np.int64] = np.zeros(0, np.int64)
        self._served: NDArray[np.int64] = np.zeros(0, np.int64)
        self._listed = 0
        self._makings = 0
        self._listed_around = (0.0, 0.0)

    @property
    def edition(self) -> tuple[int, int]:
        return self._makings, self._listed

    def activate(self) -> None:
        table, dials, dial = self._space.table, self._space.dials, self._space.dial
        x, y = dial[c.CAMERA_X], dial[c.CAMERA_Y]
        drift = max(abs(x - self._listed_around[0]), abs(y - self._listed_around[1]))
        if self.is_stale or (dial[c.GATED] and drift > activation.MARGIN):
            if len(self.awake) < table.capacity:
                lists = np.zeros((4, table.capacity), np.int64)
                self.awake, self.scratch, self._shortlist, self._served = lists
            self._listed = activation.shortlist(
                table.reals, table.wholes, dials, table.rows, self._shortlist
            )
            self._listed_around, self.is_stale = (x, y), False
            self._makings += 1
        self.count, self._listed = activation.activate(
            table.reals, table.wholes, dials, self._shortlist, self._listed, self.awake
        )

    def take_turns(self) -> list[int]:
        """The rows that decide this frame. The rest stay woken, and are first in a later one."""
        table = self._space.table
        waiting = travel.collect_wakes(*self._space.arrays, self.awake, self.count, self.scratch)
        if not waiting:
            return []
        rows = self.scratch
        turns = _LEAST_TURNS + self.count // _ENTITIES_PER_TURN
        if waiting > _ALWAYS_SERVED:
            rows = self._served
            waiting, next_turn = activation.share_turns(
                table.wholes, self.scratch, waiting, turns, self.next_turn, rows
            )
            self.next_turn = int(next_turn)
        served: list[int] = rows[:waiting].tolist()
        return served

    def shortlisted(self, rows: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which of these rows could be awake before `edition` changes."""
        return np.isin(rows, self._shortlist[: self._listed])
