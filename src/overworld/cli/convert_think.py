"""The part of `overworld convert` that handles think params."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import typer

from overworld.cli import terminal
from overworld.cli.columns import counted
from overworld.cli.row_edits import RowEdits
from overworld.cli.think_tables import chosen_row
from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.files import write_atomically
from overworld.formats import native, thinkparam
from overworld.formats.thinkparam import Assumptions, Change, Row, Table
from overworld.formats.thinkparam.cells import text_of
from overworld.formats.thinkparam.files import GAME_SUFFIXES
from overworld.formats.thinkparam.meaning import Effect

_MOST_ODDITIES = 10


def convert(
    source: Path,
    target: Path,
    *,
    base: Path | None,
    cells: RowEdits,
    game: str | None,
    assumed: Assumptions,
    bom: bool,
) -> None:
    suffix = target.suffix.lower()
    has_cells = any(cells.values())
    if len(cells) > 1 and suffix == ".toml":
        cause = "an arena holds one row. Give one --row, or write a .csv or a game's file."
        raise typer.BadParameter(cause, param_hint="--row")
    if cells and not has_cells and suffix in GAME_SUFFIXES:
        raise typer.BadParameter("say what to change, with --set FIELD=VALUE.", param_hint="--row")
    if base is None and source.suffix.lower() == ".toml":
        cause = "a level holds only the fields that are simulated"
        raise input_error(cause, "Name the table that it came from with --base.", file=source)
    table = thinkparam.read_table(base or source, game)
    changes: list[Change] = []
    if base is not None:
        edits, assumed = _edits(source, table, assumed)
        if suffix in GAME_SUFFIXES:
            edits, notes = thinkparam.with_storable_names(edits, table)
            _note_each(notes)
        table, changes = thinkparam.with_rows(table, edits)
    only = None
    for row, settings in cells.items():
        _refuse_two_values(table, row, settings)
        table, more = thinkparam.with_cells(table, row, settings)
        changes += more
        only = chosen_row(table, row)
    if only is not None and (suffix == ".toml" or not has_cells):
        table = replace(table, rows=(only,))

    if suffix == ".toml":
        data = thinkparam.toml_text(table, assumed, only).encode()
    else:
        data = thinkparam.encoded(table, target, bom=bom)
    write_atomically(target, data)

    for change in changes:
        for line in _described(table, change, assumed):
            terminal.say(line)
    rows = f"{counted(len(table.rows), 'row')} of {table.game.title}"
    edited = f", {len(changes) or 'none'} changed" if base or has_cells else ""
    terminal.say(f"Wrote {target}: {rows}{edited}.")
    _warn(table, table.rows if suffix == ".toml" else [each.after for each in changes], assumed)


def _refuse_two_values(table: Table, row: int, settings: list[tuple[str, str]]) -> None:
    texts: dict[str, str] = {}
    for name, text in settings:
        column = "Name" if name.lower() == "name" else table.column(name)
        if texts.setdefault(column, text) != text:
            both = f"{quoted(texts[column])} and {quoted(text)}"
            cause = f"{column} of row {row} is set to both {both}. Set it once."
            raise typer.BadParameter(cause, param_hint="--set")


def _edits(source: Path, table: Table, assumed: Assumptions) -> tuple[Table, Assumptions]:
    """The edits in the source. A level states its own assumptions."""
    if source.suffix.lower() != ".toml":
        return thinkparam.read_table(source, like=table, is_patch=True), assumed
    edits, own, notes = thinkparam.read_edits(source, native.read(source), table)
    for name in Assumptions.__struct_fields__:
        if getattr(assumed, name) not in (getattr(Assumptions(), name), getattr(own, name)):
            option = f"--{name}".replace("_", "-")
            raise typer.BadParameter("the level was made with another value.", param_hint=option)
    _note_each(notes)
    return edits, own


def _note_each(notes: Iterable[Problem]) -> None:
    for note in notes:
        terminal.note(str(note))


def _warn(table: Table, rows: Iterable[Row], assumed: Assumptions) -> None:
    """Warn of what is odd in these rows, and of what is unconfirmed in their meaning."""
    interpreted = [each for each in rows if _effects(table, each, assumed)]
    odd = [problem for each in interpreted for problem in thinkparam.oddities(table, each)]
    _note_each(odd[:_MOST_ODDITIES])
    if len(odd) > _MOST_ODDITIES:
        terminal.note(f"and {len(odd) - _MOST_ODDITIES} more of the kind")
    for caveat in thinkparam.caveats(table, assumed) if interpreted else ():
        terminal.note(caveat)


def _described(table: Table, change: Change, assumed: Assumptions) -> Iterator[str]:
    """Describe each change, as it is stored and as it takes effect."""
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
    """A row's effects by column. A table that makes no mind, such as a list of names, has none."""
    try:
        effects = thinkparam.effects(table, row, assumed)
    except OverworldError:
        return {}
    return {column: effect for effect in effects for column in effect.columns}
