"""What differs between two tables of think params, and a patch that holds only that."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from overworld.compare.records import Difference, Fields, differences
from overworld.compare.reports import Item, json_number
from overworld.core.errors import OverworldError, input_error, quoted
from overworld.core.shapes import folded
from overworld.formats.thinkparam import Assumptions, Row, Table, effects, read_table
from overworld.formats.thinkparam.cells import Value, shortest, text_of
from overworld.formats.thinkparam.meaning import Effect
from overworld.formats.thinkparam.patches import (
    ADD,
    REMOVE,
    RENAME,
    action_column_of,
    check_same_game,
    is_rename,
    with_rows,
)
from overworld.formats.thinkparam.sheets import ACTION
from overworld.formats.thinkparam.table import NAME, RowKey


def read_both(first: Path, second: Path, game: str | None = None) -> tuple[Table, Table]:
    """Two tables of one game, with their columns spelled alike. A patch is laid over the first."""
    a = read_table(first, game)
    b = read_table(second, game, like=a, is_patch=True)
    if a.game is not b.game or a.original is None:
        a = read_table(first, game, like=b, is_patch=True)
    check_same_game(a, b)
    if action_column_of(b, a):
        return a, replace(with_rows(a, b)[0], file=second)
    if action_column_of(a, b):
        cause = "this is a patch, which holds only changes"
        raise input_error(cause, "Name the table that it changes first.", file=first)
    spelling = {folded(column): column for column in a.columns}
    columns = {column: spelling.get(folded(column), column) for column in b.columns}
    rows = (replace(row, cells={columns[c]: v for c, v in row.cells.items()}) for row in b.rows)
    return a, replace(b, columns=tuple(columns.values()), rows=tuple(rows))


def rows_left_out(export: Table, table: Table) -> set[RowKey]:
    """The table's rows that an export lacks, if that is most of them: nobody removes so many."""
    lacking = table.by_key().keys() - export.by_key().keys()
    return lacking if export.original is None and 2 * len(lacking) > len(table.rows) else set()


def records_of(rows: Mapping[RowKey, Row]) -> dict[RowKey, Fields]:
    return {key: {NAME: row.name, **row.cells} for key, row in rows.items()}


def row_differences(a: Table, b: Table) -> list[Difference[RowKey]]:
    """An export may leave out cells, most rows or all names. Those are not compared."""
    exports = [table for table in (a, b) if table.original is None]
    has_names = all(any(row.name for row in table.rows) for table in exports)
    left_out = rows_left_out(b, a)

    def counts(each: Difference[RowKey]) -> bool:
        if each.field is None:
            return each.key not in left_out
        if each.field != NAME:
            return None not in (each.before, each.after)
        if len(exports) == 1 and each.before and each.after:
            return is_rename(each.before, each.after)
        return has_names

    return list(filter(counts, differences(records_of(a.by_key()), records_of(b.by_key()))))


def items(a: Table, b: Table, assumed: Assumptions) -> Iterator[Item]:
    old, new = a.by_key(), b.by_key()
    for key, found in groupby(row_differences(a, b), lambda each: each.key):
        before, after = old.get(key), new.get(key)
        name = b.name_of(new[key]) if after else a.name_of(old[key])
        yield from _row_items(a, before, after, list(found), name, assumed)


def change_items(
    table: Table, before: Row | None, after: Row | None, assumed: Assumptions
) -> Iterator[Item]:
    """One edited row. Of its names, only a listed one is shown."""
    (id,) = {row.id for row in (before, after) if row}
    sides = (records_of({(id, 0): row} if row else {}) for row in (before, after))
    found = list(differences(*sides))
    return _row_items(table, before, after, found, table.listed_names.get(id, ""), assumed)


def row_subject(key: RowKey, name: str) -> str:
    id, earlier = key
    spaced = name.replace("\N{IDEOGRAPHIC SPACE}", " ")
    return f"row {id}{f'#{earlier + 1}' * bool(earlier)}{f' {quoted(spaced)}' * bool(name)}"


def cell_text(value: Value) -> str:
    return quoted(value) if isinstance(value, str) else text_of(value)


def effects_by_column(table: Table, row: Row, assumed: Assumptions) -> dict[str, Effect]:
    """A table that makes no mind, such as a list of names, has none."""
    try:
        return {column: it for it in effects(table, row, assumed) for column in it.columns}
    except OverworldError:
        return {}


def patch(a: Table, b: Table) -> Table:
    """The cells that, laid over `a`, give `b`."""
    old, new = a.by_key(), b.by_key()
    edits: dict[RowKey, Row] = {}
    for key, field, before, after in row_differences(a, b):
        id, earlier = key
        row = edits.get(key, Row(id, "", {}))
        cells = dict(row.cells)
        if field == NAME:
            row = replace(row, name=after)
            cells |= {} if is_rename(before, after) else {ACTION: RENAME}
        elif field is not None:
            cells[field] = after
        elif after is None:
            cells[ACTION] = REMOVE
        else:
            row = new[key]
            cells = {c: row.cells[c] for c in a.columns if c in row.cells}
            cells |= {ACTION: ADD} if earlier else {}
        edits[key] = replace(row, cells=cells)
    # A later row of an id is told by the lines before it.
    last = dict(sorted(edits))
    blanks = {key: Row(key[0], "", {}) for key in old if key[1] < last.get(key[0], 0)}
    rows = tuple(row for _, row in sorted((blanks | edits).items()))
    used = {column for row in rows for column in row.cells}
    return Table(b.file, a.game, (*(c for c in a.columns if c in used), ACTION), rows)


def _row_items(
    table: Table,
    before: Row | None,
    after: Row | None,
    found: list[Difference[RowKey]],
    name: str,
    assumed: Assumptions,
) -> Iterator[Item]:
    old, new = (effects_by_column(table, row, assumed) if row else {} for row in (before, after))
    for key, field, was, now in found:
        subject = row_subject(key, name)
        facts: dict[str, Any] = {"row": key[0], "occurrence": key[1] + 1, "name": name}
        if field is None:
            stored = (now or was)[NAME]
            shown = f" {quoted(stored)}" if stored and not name else ""
            text = f"{subject}: {'added' if now else 'removed'}{shown}"
            yield Item("added" if now else "removed", text, facts)
        elif field == NAME:
            subject = row_subject(key, "" if name == now else name)
            text = f"{subject}: Name {quoted(was)} -> {quoted(now)}"
            yield Item("renames", text, facts | {"before": was, "after": now})
        else:
            facts |= {"field": field, "before": _plain(was), "after": _plain(now)}
            text = f"{subject}: {field} {'none' if was is None else text_of(was)} -> {text_of(now)}"
            yield _with_effect(Item("changes", text, facts), old, new)


def _with_effect(item: Item, old: dict[str, Effect], new: dict[str, Effect]) -> Item:
    before, after = old.get(item.facts["field"]), new.get(item.facts["field"])
    if before is None or after is None:
        text = f"{item.text}  (not simulated)" if old and after is None else item.text
        return Item(item.section, text, item.facts | {"unit": "", "effective": None})
    stored = f"{item.text} {after.stored_unit}".rstrip()
    effective = {"key": after.key, "before": before.value, "after": after.value, "unit": after.unit}
    return Item(
        item.section,
        f"{stored}  ({after.key} {before.text} -> {after.text})",
        item.facts | {"unit": after.stored_unit, "effective": effective},
    )


def _plain(value: Value | None) -> Any:
    if isinstance(value, bytes):
        return list(value)
    return json_number(shortest(value)) if isinstance(value, float) else value
