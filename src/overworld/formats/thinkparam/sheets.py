"""CSV, as the param editors export it and as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.core.shapes import Invalid, folded
from overworld.formats.thinkparam.cells import Value, number_of, text_of, value_of
from overworld.formats.thinkparam.games import Field, Game, game_with
from overworld.formats.thinkparam.table import MOST_ROWS, Row, Table

SEPARATORS = ",;\t#|"
ACTION = "Action"
"""The column that marks a patch. It says what cells and names cannot."""
Record = tuple[int | None, Sequence[str | None]]
"""A line's number and its cells. None is a cell that was left out."""

_MOST_COLUMNS = limits.COLUMNS
_ID_NAMES, _NAME_NAMES = ("id", "rowid"), ("name", "rowname")
_ID = Field("ID", "i", 0)
_HEADER = re.compile(
    rf'(?:^|[{SEPARATORS}]) *+"?(?:row[ _]?)?id"? *+(?:[{SEPARATORS}]|$)', re.I | re.MULTILINE
)
_NO_NAME = "null"
# A spreadsheet would run these as formulas, or they would not read back as themselves.
_NEEDS_GUARD = re.compile(rf"\A[\s=+\-@']|\s\Z|\A{_NO_NAME}\Z")


class Hints(NamedTuple):
    """What is known of an export before it is read."""

    named: Game | None = None
    likely: Game | None = None
    """The game of the table that it goes with."""
    is_patch: bool = False
    """Whether it is laid over that table, or compared with it."""


def has_header(text: str) -> bool:
    return _HEADER.search(text) is not None


def read_csv(text: str, file: Path, hints: Hints) -> Table:
    header = _HEADER.search(text)
    if header is None:
        cause = "no line names the columns, beginning with ID"
        raise input_error(cause, "Export it again with the field names as a header.", file=file)
    if "\n~#" in text:
        cause = "this is Yapped's verbose export, with a line to each cell"
        raise input_error(cause, "Export it again with verbose mode off.", file=file)
    start = text.rfind("\n", 0, header.start()) + 1
    skipped, text = text.count("\n", 0, start), text[start:]
    separator = max(SEPARATORS, key=text.partition("\n")[0].count)
    # Cells take many times the room of their text, so they are counted before they are made.
    if any(row.count(separator) > _MOST_COLUMNS for row in text.split("\n")):
        raise input_error(
            f"more columns than the limit of {_MOST_COLUMNS:,}", "Drop some.", file=file
        )
    try:
        return _parsed(text, separator, True, skipped, file, hints)
    except csv.Error:
        pass
    try:
        # The editors quote nothing, so a quotation mark in a name is part of it.
        return _parsed(text, separator, False, skipped, file, hints)
    except csv.Error as error:
        raise input_error(
            f"this is not valid CSV: {error}", "Export it again.", file=file
        ) from None


def _parsed(
    text: str, separator: str, quotes: bool, skipped: int, file: Path, hints: Hints
) -> Table:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    header = [cell.strip() for cell in next(reader)]

    def records() -> Iterator[Record]:
        for cells in reader:
            is_header = [cell.strip() for cell in cells] == header
            if "".join(cells).strip() and not is_header:
                yield reader.line_num + skipped, cells

    return table_from(header, records(), file, hints)


def table_from(header: Sequence[str], records: Iterable[Record], file: Path, hints: Hints) -> Table:
    """A table from cells of text."""
    places = _places(header, file)
    id_at = next((places.pop(name) for name in _ID_NAMES if name in places), None)
    name_at = next((places.pop(name) for name in _NAME_NAMES if name in places), None)
    if id_at is None:
        raise input_error("no column is named ID", "Use one separator throughout.", file=file)
    game = game_with(places, hints.named, hints.likely)
    fields = {at: game.field(name) for name, at in places.items()}
    names = {at: field.name if field else _unguarded(header[at]) for at, field in fields.items()}
    named = {at for at, name in enumerate(header) if name}
    width = max(named) + 1
    may_be_empty = hints.is_patch and folded(ACTION) in places
    rows: list[Row] = []
    for line, cells in records:
        if len(rows) == MOST_ROWS:
            raise input_error(f"more rows than the limit of {MOST_ROWS:,}", "Split it.", file=file)
        strays = any(cell and cell.strip() for at, cell in enumerate(cells) if at not in named)
        if len(cells) < width or strays:
            cause = f"the row's {len(cells)} cells do not match the {len(named)} named columns"
            fix = "Look for a missing cell, or a separator within a name or a decimal."
            raise input_error(cause, fix, file=file, line=line)
        column, values = _ID.name, {}
        try:
            id = _id_of(cells[id_at] or "")
            for at, column in names.items():
                value = _cell(cells[at], fields[at], may_be_empty=may_be_empty)
                if value is not None:
                    values[column] = _unguarded(value) if isinstance(value, str) else value
        except Invalid as error:
            _, cause, fix = error.faults[0]
            raise input_error(cause, fix, file=file, line=line, key=column) from None
        name = "" if name_at is None else cells[name_at] or ""
        rows.append(Row(id, "" if name == _NO_NAME else _unguarded(name), values, line=line))
    return Table(file, game, tuple(names.values()), tuple(rows))


def _cell(text: str | None, field: Field | None, *, may_be_empty: bool) -> Value | None:
    if text is None or (may_be_empty and not text.strip()):
        return None
    if field and not field.is_padding and not text.strip():
        fix = (
            f"Fill it in. Only a patch may have empty cells: it has a column {ACTION}, and a base."
        )
        raise Invalid("expected a number, but the cell is empty", fix)
    return value_of(text, field)


def _places(header: Sequence[str], file: Path) -> dict[str, int]:
    if len(header) > _MOST_COLUMNS:
        raise input_error(
            f"more columns than the limit of {_MOST_COLUMNS:,}", "Drop some.", file=file
        )
    places: dict[str, int] = {}
    for at, name in enumerate(header):
        if name and places.setdefault(folded(name), at) != at:
            raise input_error(f"the column {quoted(name)} is there twice", "Remove one.", file=file)
    return places


def _id_of(text: str) -> int:
    number = number_of(text, is_int=True)
    if not _ID.span[0] <= number <= _ID.span[-1] or number != int(number):
        raise Invalid(f"{quoted(text)} is not a row's id", "Use a whole number of 32 bits.")
    return int(number)


def csv_text(table: Table) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\r\n")
    # The editors import by position, so known fields go in the game's order.
    order = {field.name: at for at, field in enumerate(table.game.fields)}
    columns = sorted(table.columns, key=lambda column: order.get(column, len(order)))
    writer.writerow(["ID", "Name", *map(_guarded, columns)])
    for row in table.rows:
        cells = [_guarded(row.cells.get(column, "")) for column in columns]
        writer.writerow([row.id, _guarded(row.name), *cells])
    return out.getvalue()


def _guarded(value: Value) -> str:
    return f"'{value}" if isinstance(value, str) and _NEEDS_GUARD.search(value) else text_of(value)


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.search(text[1:]) else text.strip()
