"""Picks rows by id, name or a field's value."""

import operator
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from overworld.core.errors import input_error, quoted
from overworld.formats.thinkparam.cells import shortest, text_of
from overworld.formats.thinkparam.table import Row, Table

COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


class Comparison(NamedTuple):
    field: str
    sign: str
    number: float


class Selection(NamedTuple):
    """The rows that pass all of its parts."""

    ids: tuple[int | range, ...] = ()
    """Empty for every row. A lone id must exist, and takes the first row that has it."""
    text: str | None = None
    """Part of the stored name or the listed one, in any letter case."""
    comparisons: tuple[Comparison, ...] = ()


def selected(table: Table, selection: Selection) -> list[int]:
    """The places of the selected rows. Raises if there are none."""
    firsts = {id(table.row(each)) for each in selection.ids if isinstance(each, int)}
    ranges = [each for each in selection.ids if isinstance(each, range)]
    comparisons = [each._replace(field=table.column(each.field)) for each in selection.comparisons]
    places = [
        place
        for place, row in enumerate(table.rows)
        if not selection.ids or id(row) in firsts or any(row.id in span for span in ranges)
        if selection.text is None or _is_called(table, row, selection.text)
        if all(_passes(row, each) for each in comparisons)
    ]
    if places:
        return places
    fix = "See the rows with overworld show."
    if selection.text is not None and not table.listed_names:
        fix = "The games' own names are Japanese or empty. Give a list of names with --names."
    raise input_error(f"no row has {_in_words(selection)}", fix, file=table.file)


def _is_called(table: Table, row: Row, text: str) -> bool:
    return any(_plain(text) in _plain(name) for name in (row.name, table.name_of(row)))


def _plain(name: str) -> str:
    """Japanese names have wide spaces and digits, and pasted ones no-break spaces."""
    return unicodedata.normalize("NFKC", name).casefold()


def _passes(row: Row, comparison: Comparison) -> bool:
    cell = row.cells.get(comparison.field)
    compare = COMPARISONS[comparison.sign]
    if isinstance(cell, float):
        return compare(shortest(cell), shortest(comparison.number))
    return isinstance(cell, int) and compare(cell, comparison.number)


def _in_words(selection: Selection) -> str:
    ids = [str(it) if isinstance(it, int) else f"{it[0]} to {it[-1]}" for it in selection.ids]
    parts = [f"an id of {' or '.join(ids)}"] if ids else []
    if selection.text is not None:
        parts.append(f"{quoted(selection.text)} in its name")
    parts += (f"{field} {sign} {text_of(number)}" for field, sign, number in selection.comparisons)
    return " and ".join(parts) or "any id"
