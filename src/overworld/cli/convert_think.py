"""The part of `overworld convert` that handles think params."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from overworld.cli import terminal
from overworld.cli.columns import counted
from overworld.cli.row_edits import COPY_TO, ROW, SET, Batch
from overworld.cli.think_tables import chosen_row, named
from overworld.compare.think_diff import change_items, effects_by_column
from overworld.core.errors import Problem, input_error, quoted
from overworld.core.files import write_atomically
from overworld.formats import native, thinkparam
from overworld.formats.thinkparam import Assumptions, Change, Row, Table
from overworld.formats.thinkparam.cells import text_of
from overworld.formats.thinkparam.edits import with_copy, with_settings
from overworld.formats.thinkparam.files import GAME_SUFFIXES
from overworld.formats.thinkparam.selection import Selection, selected

_MOST_ODDITIES = 10


class Inputs(NamedTuple):
    source: Path
    base: Path | None
    game: str | None
    names: Path | None


def convert(
    inputs: Inputs,
    target: Path,
    batches: list[Batch],
    assumed: Assumptions,
    *,
    bom: bool,
    dry_run: bool,
) -> None:
    source, base, game, names = inputs
    suffix = target.suffix.lower()
    has_edits = any(batch.has_edits for batch in batches)
    if len(batches) > 1 and suffix == ".toml":
        cause = "an arena holds one row. Give one --row, or write a .csv or a game's file."
        raise typer.BadParameter(cause, param_hint=ROW)
    if batches and not has_edits and suffix in GAME_SUFFIXES:
        raise typer.BadParameter("say what to change, with --set FIELD=VALUE.", param_hint=ROW)
    if base is None and source.suffix.lower() == ".toml":
        cause = "a level holds only the fields that are simulated"
        raise input_error(cause, "Name the table that it came from with --base.", file=source)
    table = named(thinkparam.read_table(base or source, game), names)
    changes: list[Change] = []
    if base is not None:
        edits, assumed = _edits(source, table, assumed)
        if suffix in GAME_SUFFIXES:
            edits, notes = thinkparam.with_storable_names(edits, table)
            _note_each(notes)
        table, changes = thinkparam.with_rows(table, edits)
    _refuse_lost_settings(table, batches)
    picked: tuple[Row, ...] = ()
    for batch in batches:
        table, picked = _with_batch(table, batch, changes)
    if picked and (suffix == ".toml" or not has_edits):
        table = replace(table, rows=picked)

    if suffix == ".toml":
        only = picked[0] if len(picked) == 1 else None
        data = thinkparam.toml_text(table, assumed, only).encode()
    else:
        data = thinkparam.encoded(table, target, bom=bom)
    if not dry_run:
        write_atomically(target, data)

    for change in changes:
        for line in _described(table, change, assumed):
            terminal.say(line)
    # A row that several edits changed counts once.
    edited = {
        (row.id, row.slot, row.line): change.after
        for change in changes
        if change.before != change.after and (row := change.after or change.before)
    }
    rows = f"{counted(len(table.rows), 'row')} of {table.game.title}"
    tally = f", {len(edited) or 'none'} changed" if base or has_edits else ""
    terminal.say(f"{'Would write' if dry_run else 'Wrote'} {target}: {rows}{tally}.")
    if count := sum(len(change.unrounded) for change in changes):
        terminal.note(f"{counted(count, 'result')} rounded to a whole number, halves away from 0")
    _warn(table, table.rows if suffix == ".toml" else filter(None, edited.values()), assumed)


def _with_batch(table: Table, batch: Batch, changes: list[Change]) -> tuple[Table, tuple[Row, ...]]:
    """The edited table and the batch's rows in it. What differs is added to `changes`."""
    for id in batch.selection.ids:
        if isinstance(id, int):
            chosen_row(table, id)
    places = selected(table, batch.selection)
    if batch.copy_to is not None:
        if len(places) > 1:
            cause = f"one row can be copied to one id, but {len(places):,} rows are picked."
            raise typer.BadParameter(cause, param_hint=COPY_TO)
        table, more = with_copy(table, table.rows[places[0]], batch.copy_to)
        changes += more
        places = selected(table, Selection((batch.copy_to,)))
    table, more = with_settings(table, places, batch.settings)
    changes += more
    return table, tuple(table.rows[place] for place in places)


def _refuse_lost_settings(table: Table, batches: list[Batch]) -> None:
    """An `=` would wipe out what was done before to that field of the same rows."""
    earlier: dict[tuple[Selection, str], str] = {}
    for selection, settings, copy_to in batches:
        rows = selection if copy_to is None else Selection((copy_to,))
        for setting in settings:
            column = setting.column_in(table)
            text = setting.text if setting.sign == "=" else f"{setting.sign}{setting.text}"
            if setting.sign == "=" and earlier.get((rows, column), text) != text:
                is_one = len(rows.ids) == 1 and isinstance(rows.ids[0], int)
                which = f"row {rows.ids[0]}" if is_one else "these rows"
                both = f"{quoted(earlier[rows, column])} and {quoted(text)}"
                cause = f"{column} of {which} is set to both {both}. Set it once."
                raise typer.BadParameter(cause, param_hint=SET)
            earlier[rows, column] = text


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
    interpreted = [each for each in rows if effects_by_column(table, each, assumed)]
    odd = [problem for each in interpreted for problem in thinkparam.oddities(table, each)]
    _note_each(odd[:_MOST_ODDITIES])
    if len(odd) > _MOST_ODDITIES:
        terminal.note(f"and {len(odd) - _MOST_ODDITIES} more of the kind")
    for caveat in thinkparam.caveats(table, assumed) if interpreted else ():
        terminal.note(caveat)


def _described(table: Table, change: Change, assumed: Assumptions) -> Iterator[str]:
    """Describe each change, as it is stored and as it takes effect."""
    before, after, unrounded = change
    unsaid = dict(unrounded)
    for item in change_items(table, before, after, assumed):
        exact = unsaid.pop(item.facts.get("field", ""), None)
        yield item.text if exact is None else f"{item.text}  rounded from {text_of(exact)}"
    if after is not None:
        for column, exact in unsaid.items():
            stays = f"{column} stays {text_of(after.cells[column])}"
            yield f"row {after.id}: {stays}, rounded from {text_of(exact)}"
