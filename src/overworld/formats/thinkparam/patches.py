"""One table laid over another. What the upper one leaves out stays as it is."""

from collections import defaultdict, deque
from dataclasses import replace

from overworld.core.errors import OverworldError, input_error, quoted, suggestion
from overworld.core.shapes import Invalid, folded
from overworld.formats.thinkparam.cells import text_of
from overworld.formats.thinkparam.edits import Change, interleaved, with_cell
from overworld.formats.thinkparam.games import UNKNOWN_GAME
from overworld.formats.thinkparam.sheets import ACTION, SEPARATORS
from overworld.formats.thinkparam.table import Row, Table

ADD, REMOVE, RENAME = _ACTIONS = "add", "remove", "rename"


def with_rows(table: Table, edits: Table) -> tuple[Table, list[Change]]:
    check_same_game(table, edits)
    action_column = action_column_of(edits, table)
    columns = {c: table.column(c, edits.file) for c in edits.columns if c != action_column}
    rows: list[Row | None] = list(table.rows)
    changes: list[Change] = []
    added: list[Row] = []
    # The second row of an id edits the second row of that id.
    unmatched: dict[int, deque[int]] = defaultdict(deque)
    for index, row in enumerate(table.rows):
        unmatched[row.id].append(index)
    known = set(unmatched)
    for edit in edits.rows:
        action = _action(edits, edit, action_column)
        place = unmatched[edit.id].popleft() if unmatched[edit.id] and action != ADD else None
        if place is None and action != ADD and edit.id in known:
            cause = f"row {edit.id} is here more often than in {table.file.name}"
            raise _error(cause, "Give a new row its own id.", edits, edit)
        if place is None and action == REMOVE:
            cause = f"{table.file.name} has no row {edit.id} to remove"
            raise _error(cause, "Correct the id.", edits, edit)
        known.add(edit.id)
        old = None if place is None else table.rows[place]
        new = old or Row(edit.id, edit.name, {})
        if action == RENAME or is_rename(new.name, edit.name):
            new = replace(new, name=edit.name)
        new = _with_cells(table, new, edits, edit, columns)
        if place is None:
            _check_whole(table, new, edits, edit)
            added.append(new)
        else:
            rows[place] = None if action == REMOVE else new
        if action == REMOVE or new != old:
            changes.append(Change(old, None if action == REMOVE else new))
    return replace(table, rows=interleaved([row for row in rows if row], added)), changes


def action_column_of(edits: Table, table: Table) -> str:
    """The column that marks `edits` as a patch for the table, or an empty text."""
    own = set(map(folded, table.columns))
    return next((c for c in edits.columns if folded(c) == folded(ACTION) not in own), "")


def check_same_game(table: Table, other: Table) -> None:
    if other.game not in (UNKNOWN_GAME, table.game):
        cause = f"these columns are from {other.game.title}, not {table.game.title}"
        fix = "The games' fields and units differ, so use tables of one game."
        raise input_error(cause, fix, file=other.file)


def is_rename(stored: str, exported: str) -> bool:
    """An editor exports a separator as a dash, and may leave names out. Neither is a rename."""

    def plain(name: str) -> str:
        return " ".join(name.translate(dict.fromkeys(map(ord, SEPARATORS), "-")).split())

    return bool(exported) and plain(exported) != plain(stored)


def _action(edits: Table, edit: Row, column: str) -> str:
    action = text_of(edit.cells.get(column, "")).lower()
    if action not in ("", *_ACTIONS):
        raise _error(f"unknown action {quoted(action)}", suggestion(action, _ACTIONS), edits, edit)
    return action


def _with_cells(table: Table, row: Row, edits: Table, edit: Row, columns: dict[str, str]) -> Row:
    for name, value in edit.cells.items():
        if name in columns and value != row.cells.get(columns[name]):
            try:
                row = with_cell(table, row, columns[name], text_of(value))
            except Invalid as error:
                _, cause, fix = error.faults[0]
                raise _error(cause, fix, edits, edit, columns[name]) from None
    return row


def _check_whole(table: Table, row: Row, edits: Table, edit: Row) -> None:
    for column in table.columns:
        field = table.game.field(column)
        if column not in row.cells and not (field and field.is_padding):
            cause = f"{table.file.name} has no row {row.id}, and a new row needs {column}"
            raise _error(cause, "Correct the id, or give every column.", edits, edit)


def _error(cause: str, fix: str, edits: Table, edit: Row, key: str | None = None) -> OverworldError:
    return input_error(cause, fix, file=edits.file, line=edit.line, key=key)
