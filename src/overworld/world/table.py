"""The storage behind the entity table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from overworld.kernels import columns as c

_FIRST_CAPACITY = 24
_BLANK_REAL = np.array([column.blank for column in c.REAL_COLUMNS], np.float64)
_BLANK_WHOLE = np.array([column.blank for column in c.WHOLE_COLUMNS], np.int64)
LINKS = [at for at, column in enumerate(c.WHOLE_COLUMNS) if column.role == "link"]
_PER_CACHE_LINE = 8


class Table:
    """`reals` and `wholes` are for kernels. `real[X][row]` and `whole[MODE][row]` are the same
    memory as Python numbers, several times as quick to read one at a time."""

    def __init__(self, capacity: int = 0) -> None:
        self.rows = 0
        self.reals: NDArray[np.float64] = np.empty((len(_BLANK_REAL), 0))
        self.wholes: NDArray[np.int64] = np.empty((len(_BLANK_WHOLE), 0), np.int64)
        self.real: list[Any] = []
        self.whole: list[Any] = []
        self._resize(max(capacity, _FIRST_CAPACITY))

    @property
    def capacity(self) -> int:
        return int(self.reals.shape[1])

    def add(self) -> int:
        """A new, blank last row."""
        if self.rows == self.capacity:
            self._resize(self.rows + self.rows // 4 + _FIRST_CAPACITY)
        self.rows += 1
        self.blank(self.rows - 1)
        return self.rows - 1

    def blank(self, row: int) -> None:
        self.reals[:, row] = _BLANK_REAL
        self.wholes[:, row] = _BLANK_WHOLE

    def keep(self, rows: list[int]) -> NDArray[np.int64]:
        """Close up the table to these rows. Returns each old row's new number."""
        renumbered = self.renumbering(rows)
        self.rows = len(rows)
        self.reals[:, : self.rows] = self.reals[:, rows]
        self.wholes[:, : self.rows] = self.wholes[:, rows]
        for column in LINKS:
            self.wholes[column, : self.rows] = renumbered[self.wholes[column, : self.rows]]
        return renumbered

    def renumbering(self, rows: list[int]) -> NDArray[np.int64]:
        """Each row's place among `rows`. The extra last entry takes NOBODY to itself."""
        renumbered = np.full(self.rows + 1, c.NOBODY, np.int64)
        renumbered[rows] = np.arange(len(rows))
        return renumbered

    def _resize(self, capacity: int) -> None:
        # An odd number of cache lines to a column keeps the columns out of each other's cache sets.
        capacity = (capacity // _PER_CACHE_LINE + 1 | 1) * _PER_CACHE_LINE
        reals = np.zeros((len(_BLANK_REAL), capacity))
        wholes = np.zeros((len(_BLANK_WHOLE), capacity), np.int64)
        reals[:, : self.rows] = self.reals[:, : self.rows]
        wholes[:, : self.rows] = self.wholes[:, : self.rows]
        self.reals, self.wholes = reals, wholes
        # In place, so that a list taken before a spawn is still good after it.
        self.real[:] = [column.data for column in reals]
        self.whole[:] = [column.data for column in wholes]
