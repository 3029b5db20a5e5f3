"""Think params. The games' own rows break tidy rules, so only what cannot be read is an error."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from overworld.checks.findings import Finding, errors, warnings
from overworld.core.errors import OverworldError, Problem, quoted, suggestion
from overworld.core.shapes import folded
from overworld.formats.thinkparam import Row, Table, read_table
from overworld.formats.thinkparam.meaning import NO_LIMIT, mistakes

_RISING = (("backhomeBattleDist", "backhomeDist"), ("nearDist", "midDist", "farDist"))
"""Not `outDist`: real rows have it below `farDist`, and the games' common logic never reads it."""


def findings(file: Path) -> Iterator[Finding]:
    try:
        table = read_table(file)
    except OverworldError as error:
        yield from errors(error.problems)
        return
    yield from warnings(_strange_layout(table))
    seen: set[int] = set()
    columns = {folded(column): column for column in table.columns}
    for row in table.rows:
        if row.id in seen:
            yield from warnings([_about(table, row, "an earlier row has this id", "Renumber one.")])
        seen.add(row.id)
        yield from warnings(_disorder(table, row, columns))
        try:
            yield from warnings(mistakes(table, row))
        except OverworldError as error:
            # With no line, it is the whole table that says too little, as a list of names does.
            yield from (errors if error.problems[0].line else warnings)(error.problems)


def _strange_layout(table: Table) -> Iterator[Problem]:
    if not table.rows:
        yield Problem("the table has no rows", "Export it again.", str(table.file))
    known = [field.name for field in table.game.fields]
    for column in table.columns if known else ():
        if column not in known:
            cause = f"{table.game.title} has no field {quoted(column)}, so it has no effect"
            yield Problem(cause, suggestion(column, known), str(table.file))


def _disorder(table: Table, row: Row, columns: dict[str, str]) -> Iterator[Problem]:
    for names in _RISING:
        cells = [(name, row.cells.get(columns.get(folded(name), ""))) for name in names]
        numbers = [(name, cell) for name, cell in cells if isinstance(cell, int | float)]
        # A distance of 0 is not used, and one without limit is in order with any other.
        used = [(name, cell) for name, cell in numbers if 0 < cell < NO_LIMIT]
        for (lesser, low), (greater, high) in pairwise(used):
            if low > high:
                cause = f"{lesser} ({low:g}) is more than {greater} ({high:g})"
                yield _about(table, row, cause, f"Lower {lesser}, or raise {greater}.")


def _about(table: Table, row: Row, cause: str, fix: str) -> Problem:
    return Problem(cause, fix, str(table.file), row.line, key=f"row {row.id}")
