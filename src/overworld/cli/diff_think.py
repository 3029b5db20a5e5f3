"""The part of `overworld diff` that handles think params."""

from dataclasses import replace
from pathlib import Path

from overworld.cli import pictures, terminal
from overworld.cli.columns import counted
from overworld.cli.think_tables import chosen_row, named
from overworld.compare import archive_files, think_diff
from overworld.compare.reports import Item
from overworld.core.files import write_atomically
from overworld.formats import thinkparam
from overworld.formats.thinkparam import Assumptions, Table
from overworld.formats.thinkparam.files import other_files
from overworld.formats.thinkparam.meaning import caveat_sentences, mind_from


def read(first: Path, second: Path, game: str | None, names: Path | None) -> tuple[Table, Table]:
    a, b = think_diff.read_both(first, second, game)
    a = named(a, names)
    for one, other in ((a, b), (b, a)):
        if own := [column for column in one.columns if column not in other.columns]:
            lacking = f"{counted(len(own), 'field')} of {one.file}, such as {own[0]}"
            terminal.note(f"{other.file} lacks {lacking}. Those are not compared.")
    if left_out := think_diff.rows_left_out(b, a):
        lacking = f"{counted(len(left_out), 'row')} of {a.file}"
        terminal.note(f"{b.file} lacks {lacking}. Those are not taken as removed.")
    return a, replace(b, listed_names=a.listed_names)


def diff(
    a: Table,
    b: Table,
    row: int | None,
    against: int | None,
    assumed: Assumptions,
    output: Path | None,
    *,
    bom: bool,
) -> list[Item]:
    """The differences. With `output`, also writes them as a patch or a picture."""
    files = _file_items(a, b) if row is None else []
    is_picture = output is not None and output.suffix.lower() in pictures.FORMATS
    if row is not None:
        a = replace(a, rows=(chosen_row(a, row),))
        b = replace(b, rows=(chosen_row(b, row if against is None else against),))
        if output is not None and is_picture:
            _draw(a, b, assumed, output)
        b = replace(b, rows=(replace(b.rows[0], id=row),))
    items = list(think_diff.items(a, b, assumed))
    if output is not None and not is_picture:
        write_atomically(output, thinkparam.encoded(think_diff.patch(a, b), output, bom=bom))
        if files:
            terminal.note("the patch holds only think params, and not the archive's other files")
    return [*items, *files]


def _file_items(a: Table, b: Table) -> list[Item]:
    old, new = other_files(a), other_files(b)
    if old is None or new is None:
        return []
    if names := archive_files.resaved(old, new):
        tables = counted(len(names), "other table differs", "other tables differ")
        terminal.note(f"{tables} only in row names, order or layout")
    return archive_files.items(old, new)


def _draw(a: Table, b: Table, assumed: Assumptions, output: Path) -> None:
    """Each table has one row."""
    from overworld.view.diagrams.fonts import is_legible
    from overworld.view.diagrams.mind_diagram import two_minds_diagram

    def caption(table: Table) -> str:
        name = table.name_of(table.rows[0])
        row = think_diff.row_subject((table.rows[0].id, 0), name if is_legible(name) else "")
        return f"{row} of {table.file.name}"

    old, new = (thinkparam.mind_of(table, table.rows[0], assumed) for table in (a, b))
    title = f"{a.game.title}. A, dashed: {caption(a)}. B, solid: {caption(b)}."
    given, notes = old.keys() & new.keys(), caveat_sentences(a, assumed)
    pictures.save(two_minds_diagram(mind_from(old), mind_from(new), given, title, notes), output)
