"""The steps of the routines that are running on a map, in one table for the kernels."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from overworld.kernels.movement.routines import COLUMNS

_FIRST_CAPACITY = 64
Steps = Sequence[Sequence[float]]


class Programs:
    """Those who run the same routine share its lines. It holds no state of its own."""

    def __init__(self) -> None:
        self._table = np.zeros((_FIRST_CAPACITY, COLUMNS))
        self.steps: Any = self._table.data
        self._spans: dict[Hashable, range] = {}
        self._used = 0

    def start_of(self, key: Hashable) -> int | None:
        span = self._spans.get(key)
        return None if span is None else span.start

    def has_room(self, steps: Steps) -> bool:
        return self._used + len(steps) <= len(self._table)

    def add(self, key: Hashable, steps: Steps) -> int:
        span = self._spans[key] = range(self._used, self._used + len(steps))
        self._table[span.start : span.stop], self._used = steps, span.stop
        return span.start

    def make_room(
        self, steps: Steps, is_running: Callable[[int], bool], least: int
    ) -> dict[int, int]:
        """Drop the routines that nobody runs. Returns where each of the others has moved to."""
        kept = {key: span for key, span in self._spans.items() if is_running(span.start)}
        needed = sum(map(len, kept.values())) + len(steps)
        old, self._table = self._table, np.zeros((max(2 * needed, least), COLUMNS))
        self.steps, self._spans, self._used = self._table.data, {}, 0
        return {
            it.start: self.add(key, old[it.start : it.stop].tolist()) for key, it in kept.items()
        }
