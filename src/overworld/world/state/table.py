"""The entity table: its storage, and the status and wake bits that every system uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.rows import fill_row

RowValues = tuple[Any, Any]
"""The floats and the ints of one row."""

_FIRST_CAPACITY = 24
_BLANK_FLOATS = np.array([column.blank for column in c.FLOAT_COLUMNS], np.float64)
_BLANK_INTS = np.array([column.blank for column in c.INT_COLUMNS], np.int64)
BLANK: RowValues = _BLANK_FLOATS.data, _BLANK_INTS.data
LINKS = [index for index, column in enumerate(c.INT_COLUMNS) if column.role == "link"]
_STATE_FLOATS, _STATE_INTS = (
    [index for index, column in enumerate(columns) if column.role != "derived"]
    for columns in (c.FLOAT_COLUMNS, c.INT_COLUMNS)
)
_OUTLASTS_A_LIFE = [c.SERIAL, c.RNG, c.MARK, c.NEARBY]
_PER_CACHE_LINE = 8


class Table:
    """`float_table` and `int_table` are for kernels and NumPy. `floats[X][row]` and
    `ints[MODE][row]` are the same memory, and several times as quick to read one at a time."""

    def __init__(self, capacity: int = 0) -> None:
        self.rows = self.capacity = 0
        self.has_new_work = True
        """An inactive row may have to run. `rouse` sets this, and the scheduler clears it."""
        self.float_table: NDArray[np.float64] = np.empty((len(_BLANK_FLOATS), 0))
        self.int_table: NDArray[np.int64] = np.empty((len(_BLANK_INTS), 0), np.int64)
        self.floats: list[Any] = []
        self.ints: list[Any] = []
        self._resize(max(capacity, _FIRST_CAPACITY))

    def make_room(self, more: int) -> None:
        if self.rows + more > self.capacity:
            self._resize(self.rows + max(more, self.rows // 4) + _FIRST_CAPACITY)

    def claim(self, row: int, serial: int, rng: int, values: RowValues) -> None:
        """Fill a row for a new owner."""
        fill_row(self._views[0], self._views[1], row, values[0], values[1])
        self.ints[c.SERIAL][row], self.ints[c.RNG][row] = serial, rng

    def values_of(self, row: int) -> RowValues:
        return self.float_table[:, row].copy().data, self.int_table[:, row].copy().data

    def stream(self, row: int) -> int:
        return int(self.ints[c.RNG][row])

    def reset(self, row: int) -> None:
        """Blank a row for its owner's next life."""
        kept = self.int_table[_OUTLASTS_A_LIFE, row]
        self.float_table[:, row], self.int_table[:, row] = _BLANK_FLOATS, _BLANK_INTS
        self.int_table[_OUTLASTS_A_LIFE, row] = kept

    @contextmanager
    def deriving_anew(self, row: int) -> Iterator[None]:
        """Blank a row, and afterwards put back all of it that is state."""
        floats, ints = self.float_table[_STATE_FLOATS, row], self.int_table[_STATE_INTS, row]
        self.reset(row)
        try:
            yield
        finally:
            self.float_table[_STATE_FLOATS, row], self.int_table[_STATE_INTS, row] = floats, ints

    def has(self, row: int, status: int) -> bool:
        return bool(self.ints[c.STATUS][row] & status)

    def set(self, row: int, status: int, value: bool = True) -> None:
        column = self.ints[c.STATUS]
        column[row] = column[row] | status if value else column[row] & ~status

    def rouse(self, row: int) -> None:
        """Call this after any change that may give an inactive row something to do."""
        if not self.ints[c.STATUS][row] & c.ACTIVE:
            self.has_new_work = True

    def disturb(self, row: int, status: int = 0) -> None:
        """Call this after any change that steering did not foresee. It ends the row's coasting,
        and clears more status bits if they are given."""
        self.ints[c.STATUS][row] &= ~(c.COASTS | c.ALONE | status)
        self.rouse(row)

    def disturb_all(self) -> None:
        """The terrain has changed, so no way is known to be clear."""
        self.int_table[c.STATUS, : self.rows] &= ~(c.COASTS | c.WAY_CLEAR)

    def wake(self, row: int, reason: int = wakes.FRESH) -> None:
        """Have an entity make a decision, as soon as the scheduler allows."""
        self.ints[c.WAKE][row] |= reason
        self.rouse(row)

    def take_wakes(self, row: int, wanted: int = -1) -> int:
        column = self.ints[c.WAKE]
        reasons: int = column[row] & wanted
        column[row] ^= reasons
        return reasons

    def rows_where(self, column: int, value: int) -> list[int]:
        rows: list[int] = np.flatnonzero(self.int_table[column, : self.rows] == value).tolist()
        return rows

    def rows_with(self, column: int, bits: int) -> list[int]:
        rows: list[int] = np.flatnonzero(self.int_table[column, : self.rows] & bits).tolist()
        return rows

    def compact(self, rows: list[int]) -> NDArray[np.int64]:
        """Keep only these rows. Returns each old row's new number."""
        renumbered = self.renumbering(rows)
        self.rows, self.has_new_work = len(rows), True
        self.float_table[:, : self.rows] = self.float_table[:, rows]
        self.int_table[:, : self.rows] = self.int_table[:, rows]
        for column in LINKS:
            self.int_table[column, : self.rows] = renumbered[self.int_table[column, : self.rows]]
        return renumbered

    def renumbering(self, rows: list[int]) -> NDArray[np.int64]:
        """Each row's place among `rows`. The extra last entry takes NOBODY to itself."""
        renumbered = np.full(self.rows + 1, c.NOBODY, np.int64)
        renumbered[rows] = np.arange(len(rows))
        return renumbered

    def _resize(self, capacity: int) -> None:
        # An odd number of cache lines to a column keeps the columns out of each other's cache sets.
        capacity = (capacity // _PER_CACHE_LINE + 1 | 1) * _PER_CACHE_LINE
        floats = np.zeros((len(_BLANK_FLOATS), capacity))
        ints = np.zeros((len(_BLANK_INTS), capacity), np.int64)
        floats[:, : self.rows] = self.float_table[:, : self.rows]
        ints[:, : self.rows] = self.int_table[:, : self.rows]
        self.float_table, self.int_table, self.capacity = floats, ints, capacity
        self._views: tuple[Any, Any] = floats.data, ints.data
        # In place, so that a list taken before a spawn is still good after it.
        self.floats[:] = [column.data for column in floats]
        self.ints[:] = [column.data for column in ints]
