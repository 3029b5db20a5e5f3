"""The part of `overworld convert` that handles think params."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import typer

from overworld.cli import terminal
from overworld.core.definition import table_of
from overworld.core.errors import OverworldError, quoted
from overworld.core.files import write_atomically
from overworld.core.shapes import Invalid, Reading
from overworld.core.units import Units
from overworld.formats import thinkparam
from overworld.formats.thinkparam import Assumptions, Change, Row, Table
from overworld.formats.thinkparam.cells import text_of
from overworld.formats.thinkparam.files import GAME_SUFFIXES
from overworld.formats.thinkparam.games import game_named
from overworld.formats.thinkparam.meaning import Effect

_MOST_ODDITIES = 10


def assumptions(**options: object) -> Assumptions:
    given = {key: value for key, value in options.items() if value is not None}
    try:
        result: Assumptions = table_of(Assumptions).read(given, Reading(Units(), Units()))
    except Invalid as error:
        path, cause, fix = error.faults[0]
        option = f"--{path[0]}".replace("_", "-")
        raise typer.BadParameter(f"{cause}. {fix}", param_hint=option) from None
    return result


def convert(
    source: Path,
    target: Path,
    *,
    base: Path | None,
    row: int | None,
    cells: list[tuple[str, str]],
    game: str | None,
    assumed: Assumptions,
    bom: bool,
) -> None:
    suffix = target.suffix.lower()
    if row is not None and not cells and suffix in GAME_SUFFIXES:
        raise typer.BadParameter("say what to change, with --set FIELD=VALUE.", param_hint="--row")
    table = thinkparam.read_table(base or source, None if game is None else game_named(game))
    changes: list[Change] = []
    if base is not None:
        table, changes = thinkparam.with_rows(table, thinkparam.read_table(source))
    if row is not None and cells:
        table, more = thinkparam.with_cells(table, row, cells)
        changes += more
    only = None if row is None else table.row(row)
    if sum(other.id == row for other in table.rows) > 1:
        terminal.note(f"several rows have the id {row}, and the first is taken")
    if only is not None and (suffix == ".toml" or not cells):
        table = replace(table, rows=(only,))

    if suffix == ".toml":
        data = thinkparam.toml_text(table, assumed, only).encode()
    else:
        data = thinkparam.encoded(table, target, bom=bom)
    write_atomically(target, data)

    for change in changes:
        for line in _told(table, change, assumed):
            terminal.say(line)
    rows = f"{len(table.rows)} row{'' if len(table.rows) == 1 else 's'} of {table.game.title}"
    edited = f", {len(changes) or 'none'} changed" if base or cells else ""
    terminal.say(f"Wrote {target}: {rows}{edited}.")
    interpreted = table.rows if suffix == ".toml" else [change.after for change in changes]
    interpreted = [each for each in interpreted if _effects(table, each, assumed)]
    odd = [problem for each in interpreted for problem in thinkparam.oddities(table, each)]
    for problem in odd[:_MOST_ODDITIES]:
        terminal.note(str(problem))
    if len(odd) > _MOST_ODDITIES:
        terminal.note(f"and {len(odd) - _MOST_ODDITIES} more of the kind")
    for caveat in thinkparam.caveats(table, assumed) if interpreted else ():
        terminal.note(caveat)


def _told(table: Table, change: Change, assumed: Assumptions) -> Iterator[str]:
    """Each change as it is stored, and as it takes effect."""
    before, after = change
    if before is None:
        yield f"row {after.id}: added {quoted(after.name)}"
        return
    if before.name != after.name:
        yield f"row {after.id}: Name {quoted(before.name)} -> {quoted(after.name)}"
    old, new = _effects(table, before, assumed), _effects(table, after, assumed)
    for column in change.columns:
        stored = f"{text_of(before.cells.get(column, ''))} -> {text_of(after.cells[column])}"
        line = f"row {after.id}: {column} {stored}"
        if column in old and column in new:
            effect = new[column]
            line = f"{line} {effect.stored_unit}".rstrip()
            yield f"{line}  ({effect.key} {old[column].text} -> {effect.text})"
        else:
            yield f"{line}  (not simulated)" if old and column not in new else line


def _effects(table: Table, row: Row, assumed: Assumptions) -> dict[str, Effect]:
    """By column. A table that makes no mind, such as one of names, can still be edited."""
    try:
        effects = thinkparam.effects(table, row, assumed)
    except OverworldError:
        return {}
    return {column: effect for effect in effects for column in effect.columns}
