"""What the commands that take think params share."""

from pathlib import Path

import typer

from overworld.cli import terminal
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.shapes import Invalid, Reading
from overworld.formats.thinkparam import Assumptions, Row, Table, with_listed_names


def assumptions(**options: object) -> Assumptions:
    given = {key: value for key, value in options.items() if value is not None}
    try:
        result: Assumptions = table_of(Assumptions).read(given, Reading(Units(), Units()))
    except Invalid as error:
        path, cause, fix = error.faults[0]
        option = f"--{path[0]}".replace("_", "-")
        raise typer.BadParameter(f"{cause}. {fix}", param_hint=option) from None
    return result


def named(table: Table, names: Path | None) -> Table:
    if names is None:
        return table
    table = with_listed_names(table, names)
    known = sum(row.id in table.listed_names for row in table.rows)
    if 2 * known < len(table.rows):
        terminal.note(
            f"{names} names only {known:,} of {len(table.rows):,} rows. Is it this game's?"
        )
    return table


def chosen_row(table: Table, row_id: int) -> Row:
    row = table.row(row_id)
    if sum(other.id == row_id for other in table.rows) > 1:
        terminal.note(f"several rows have the id {row_id}, and the first is taken")
    return row
