"""Changes to a table. Each gives a new table, and a list of what differs."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from overworld.core.errors import input_error
from overworld.core.shapes import Invalid
from overworld.formats.thinkparam.cells import Value, number_of, text_of, value_of
from overworld.formats.thinkparam.games import UNKNOWN_GAME
from overworld.formats.thinkparam.sheets import SEPARATORS
from overworld.formats.thinkparam.table import Row, Table


class Change(NamedTuple):
    before: Row | None
    """None for a row that was added."""
    after: Row

    @property
    def columns(self) -> list[str]:
        """The columns whose values differ."""
        old = self.before.cells if self.before else {}
        new = self.after.cells
        return [name for name in new if text_of(new[name]) != text_of(old.get(name, ""))]


def with_cells(
    table: Table, id: int, settings: Iterable[tuple[str, str]]
) -> tuple[Table, list[Change]]:
    """Set fields of one row from text. `Name` renames it."""
    old = new = table.row(id)
    for name, text in settings:
        if name.lower() == "name":
            new = replace(new, name=text)
        else:
            new = _with_cell(table, new, table.column(name), text)
    rows = tuple(new if row is old else row for row in table.rows)
    return replace(table, rows=rows), [] if new == old else [Change(old, new)]


def with_rows(table: Table, edits: Table) -> tuple[Table, list[Change]]:
    """Lay another table's cells over this one's. What it leaves out stays as it is."""
    if edits.game not in (UNKNOWN_GAME, table.game):
        cause = f"these columns are from {edits.game.title}, not {table.game.title}"
        raise input_error(
            cause, "The games' units differ, so edit an export of it.", file=edits.file
        )
    columns = {name: table.column(name, edits.file) for name in edits.columns}
    rows, changes, added = list(table.rows), [], []
    # The second row of an id edits the second row of that id.
    unmatched: dict[int, deque[int]] = defaultdict(deque)
    for index, row in enumerate(rows):
        unmatched[row.id].append(index)
    for edit in edits.rows:
        if edit.id in unmatched and not unmatched[edit.id]:
            cause = f"row {edit.id} is here more often than in {table.file.name}"
            raise input_error(cause, "Give a new row its own id.", file=edits.file, line=edit.line)
        old = rows[unmatched[edit.id][0]] if unmatched[edit.id] else None
        new = old or Row(edit.id, "", {})
        if edit.name and _as_exported(edit.name) != _as_exported(new.name):
            new = replace(new, name=edit.name)
        for name, value in edit.cells.items():
            if value != new.cells.get(columns[name]):
                new = _with_cell(table, new, columns[name], text_of(value), edits, edit.line)
        if old is None:
            _check_whole(table, new, edits, edit.line)
            added.append(new)
        else:
            rows[unmatched[edit.id].popleft()] = new
        if new != old:
            changes.append(Change(old, new))
    return replace(table, rows=_interleaved(rows, added)), changes


def _with_cell(
    table: Table,
    row: Row,
    column: str,
    text: str,
    source: Table | None = None,
    line: int | None = None,
) -> Row:
    old, field = row.cells.get(column, ""), table.game.field(column)
    try:
        is_number = field is None and isinstance(old, int | float)
        value: Value | None = number_of(text) if is_number else value_of(text, field)
        if value is None or text_of(value) == text_of(old):
            return row
        if isinstance(value, float) and not math.isfinite(value):
            raise Invalid(f"{value} is not a finite number", 'Use 9999 for "no limit".')
    except Invalid as error:
        _, cause, fix = error.faults[0]
        raise input_error(cause, fix, file=source and source.file, line=line, key=column) from None
    return replace(row, cells={**row.cells, column: value})


def _as_exported(name: str) -> str:
    """The name as an editor exports it, with a dash for a separator. That is not a rename."""
    return " ".join(name.translate(dict.fromkeys(map(ord, SEPARATORS), "-")).split())


def _check_whole(table: Table, row: Row, edits: Table, line: int | None) -> None:
    for column in table.columns:
        field = table.game.field(column)
        if column not in row.cells and not (field and field.is_padding):
            cause = f"{table.file.name} has no row {row.id}, and a new row needs {column}"
            fix = "Correct the id, or give every column."
            raise input_error(cause, fix, file=edits.file, line=line)


def _interleaved(rows: list[Row], added: list[Row]) -> tuple[Row, ...]:
    """Each new row goes before the first with a higher id, so a sorted table stays sorted."""
    waiting, result = deque(sorted(added, key=lambda row: row.id)), []
    for row in rows:
        while waiting and waiting[0].id < row.id:
            result.append(waiting.popleft())
        result.append(row)
    return (*result, *waiting)
