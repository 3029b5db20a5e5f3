"""The entity table, to a save and back."""

from typing import Any

import numpy as np

from overworld.core import limits
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.world.saves import spellings
from overworld.world.saves.schema import SavedMap
from overworld.world.state.records import XYZ
from overworld.world.state.table import LINKS, Table


def saved_columns(table: Table, rows: list[int]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The floats and the ints of some rows."""
    is_whole = len(rows) == table.rows
    chosen = slice(len(rows)) if is_whole else np.array(rows)
    ints = table.int_table[:, chosen].copy()
    ints[LINKS] = table.renumbering(rows)[ints[LINKS]]
    return _saved(c.FLOAT_COLUMNS, table.float_table[:, chosen]), _saved(c.INT_COLUMNS, ints)


def restore_columns(table: Table, saved: SavedMap, rows: list[int], places: list[int]) -> None:
    """Fill some rows from the actors at those places in the save."""
    row_of = np.full(len(saved.actors) + 1, c.NOBODY, np.int64)
    targets, sources = np.array(rows, np.intp), np.array(places, np.intp)
    row_of[sources] = targets
    for columns, arrays in ((c.FLOAT_COLUMNS, table.float_table), (c.INT_COLUMNS, table.int_table)):
        for column, array in zip(columns, arrays, strict=True):
            if column.role != "derived":
                values = _read(saved, column, array.dtype)[sources]
                array[targets] = row_of[values] if column.role == "link" else values
    # An order about someone who is no longer in the level cannot go on.
    for column in (c.INT_COLUMNS[c.GOAL_BODY], c.INT_COLUMNS[c.LOOK]):
        links = _read(saved, column, np.int64)[sources]
        for row in targets[(links != c.NOBODY) & (row_of[links] == c.NOBODY)].tolist():
            table.wake(row, wakes.FAILED)


def saved_serials(saved: SavedMap) -> list[int]:
    serials: list[int] = _read(saved, c.INT_COLUMNS[c.SERIAL], np.int64).tolist()
    return serials


def saved_position(saved: SavedMap, place: int) -> XYZ:
    x, y, z = (_read(saved, c.FLOAT_COLUMNS[axis], np.float64)[place] for axis in (c.X, c.Y, c.Z))
    return float(x), float(y), float(z)


def _spelled(column: c.Column) -> str:
    return spellings.COLUMNS.get(column.name, column.name)


def _saved(columns: list[c.Column], table: Any) -> dict[str, Any]:
    # Adding zero turns -0.0 into 0.0, so that equal states have equal bytes.
    return {
        _spelled(column): (values + 0).tolist()
        for column, values in zip(columns, table, strict=True)
        if column.role != "derived" and np.any(values != column.blank)
    }


def _read(saved: SavedMap, column: c.Column, dtype: Any) -> Any:
    stored, count = saved.floats if dtype == np.float64 else saved.ints, len(saved.actors)
    if _spelled(column) not in stored:
        return np.full(count, column.blank, dtype)
    values = np.array(stored[_spelled(column)], dtype)
    if len(values) != count or not (np.abs(values) <= limits.MAGNITUDE * limits.MAGNITUDE).all():
        raise ValueError(f"the column {_spelled(column)} is out of range")
    return values
