"""Changes to a table's rows. Each gives a new table, and a list of what differs."""

import math
import operator
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from types import MappingProxyType
from typing import NamedTuple

from overworld.core.errors import input_error, quoted
from overworld.core.shapes import Invalid
from overworld.formats.thinkparam.cells import Value, number_of, text_of, value_of
from overworld.formats.thinkparam.games import Field
from overworld.formats.thinkparam.selection import Selection, selected
from overworld.formats.thinkparam.table import NAME, Row, Table

ARITHMETIC = {"*=": operator.mul, "+=": operator.add, "-=": operator.sub}


class Change(NamedTuple):
    before: Row | None
    """None for a row that was added."""
    after: Row | None
    """None for a row that was removed."""
    unrounded: Mapping[str, float] = MappingProxyType({})
    """The exact results that were rounded to fit their fields."""


class Setting(NamedTuple):
    field: str
    text: str
    sign: str = "="

    def column_in(self, table: Table) -> str:
        return NAME if self.field.lower() == NAME.lower() else table.column(self.field)


def with_cells(
    table: Table, id: int, settings: Iterable[tuple[str, str]]
) -> tuple[Table, list[Change]]:
    """Set fields of one row from text. `Name` renames it."""
    places = selected(table, Selection((id,)))
    return with_settings(table, places, [Setting(*each) for each in settings])


def with_settings(
    table: Table, places: Iterable[int], settings: Sequence[Setting]
) -> tuple[Table, list[Change]]:
    """Apply each setting in turn to the rows at these places."""
    columns = [setting.column_in(table) for setting in settings]
    rows, changes = list(table.rows), []
    for place in places:
        old = new = rows[place]
        unrounded = {}
        for column, (_, text, sign) in zip(columns, settings, strict=True):
            try:
                if sign in ARITHMETIC:
                    exact = _calculated(new.cells.get(column), sign, text)
                    fitting = _rounded(exact, table.game.field(column))
                    if fitting != exact:
                        unrounded[column] = float(exact)
                    text = text_of(float(fitting))
                new = (
                    replace(new, name=text)
                    if column == NAME
                    else with_cell(table, new, column, text)
                )
            except Invalid as error:
                _, cause, fix = error.faults[0]
                raise input_error(cause, fix, key=f"row {old.id}: {column}") from None
        rows[place] = new
        if new != old or unrounded:
            changes.append(Change(old, new, unrounded))
    return replace(table, rows=tuple(rows)), changes


def with_copy(table: Table, row: Row, id: int) -> tuple[Table, list[Change]]:
    """Add a copy of a row under an id that is free."""
    if any(other.id == id for other in table.rows):
        raise input_error(f"there is a row {id} already", "Copy to a free id.", file=table.file)
    copy, names = Row(id, row.name, row.cells), dict(table.listed_names)
    if row.id in names:
        names.setdefault(id, names[row.id])
    rows = interleaved(table.rows, [copy])
    return replace(table, rows=rows, listed_names=names), [Change(None, copy)]


def with_cell(table: Table, row: Row, column: str, text: str) -> Row:
    """Raises `Invalid` if the field cannot hold the value."""
    old, field = row.cells.get(column, ""), table.game.field(column)
    is_number = field is None and isinstance(old, int | float)
    value: Value | None = number_of(text) if is_number else value_of(text, field)
    if value is None or text_of(value) == text_of(old):
        return row
    if isinstance(value, float) and not math.isfinite(value):
        raise Invalid(f"{value} is not a finite number", 'Use 9999 for "no limit".')
    return replace(row, cells={**row.cells, column: value})


def interleaved(rows: Sequence[Row], added: Iterable[Row]) -> tuple[Row, ...]:
    """Each new row goes before the first with a higher id, so a sorted table stays sorted.

    It never goes before a row with its own id, as the first of an id is the one that counts.
    """
    last = {row.id: place for place, row in enumerate(rows)}
    waiting, result = deque(sorted(added, key=lambda row: row.id)), []
    for place, row in enumerate(rows):
        while waiting and waiting[0].id < row.id and last.get(waiting[0].id, -1) < place:
            result.append(waiting.popleft())
        result.append(row)
    return (*result, *waiting)


def _calculated(cell: Value | None, sign: str, text: str) -> Decimal:
    """In decimals, so that 25 times 1.1 is 27.5 and no more."""
    if not isinstance(cell, int | float):
        raise Invalid(f"{sign} works only on a number", "Set it with =.")
    operand = number_of(text)
    if not math.isfinite(cell) or not math.isfinite(operand):
        both = f"{text_of(cell)} {sign[0]} {quoted(text)}"
        raise Invalid(f"{both} is not a finite number", "Set it with =.")
    result: Decimal = ARITHMETIC[sign](Decimal(text_of(cell)), Decimal(str(operand)))
    return result + 0  # Adding turns -0 into 0.


def _rounded(exact: Decimal, field: Field | None) -> Decimal:
    return exact.to_integral_value(ROUND_HALF_UP) if field and field.code != "f" else exact
