"""The part of `overworld show` that handles think params."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from overworld.cli import terminal
from overworld.cli.columns import counted, say_table
from overworld.cli.think_tables import chosen_row, named
from overworld.core.shapes import folded
from overworld.describe.notation import inline
from overworld.formats import thinkparam
from overworld.formats.thinkparam import Assumptions, Row, Table
from overworld.formats.thinkparam.cells import text_of
from overworld.formats.thinkparam.meaning import Effect, caveat_sentences, mind_from

if TYPE_CHECKING:
    from overworld.view.diagrams.page import Diagram

_LISTED = (
    *("eye_dist", "eye_dist_normal", "eye_angY", "ear_dist", "nose_dist"),
    *("BattleStartDist", "backhomeDist", "maxBackhomeDist"),
)
_UNCONFIRMED = "(?)"


def show(
    path: Path,
    row_id: int | None,
    game: str | None,
    names: Path | None,
    assumed: Assumptions,
    *,
    draw: bool,
) -> "Diagram | None":
    table = named(thinkparam.read_table(path, game), names)
    if row_id is None:
        _overview(table)
        return None
    row = chosen_row(table, row_id)
    for oddity in thinkparam.oddities(table, row):
        terminal.note(str(oddity))
    if draw:
        return _diagram(table, row, assumed)
    terminal.say(_title(table, row, _spaced(table.name_of(row))))
    say_table(["field", "stored", "option", "effective", ""], _cells(table, row, assumed))
    terminal.say("")
    for caveat in caveat_sentences(table, assumed):
        terminal.say(caveat.replace("Unconfirmed", f"{_UNCONFIRMED} Unconfirmed"))
    return None


def _title(table: Table, row: Row, name: str) -> str:
    return f"{table.game.title}, row {row.id}{f': {name}' if name else ''}"


def _spaced(name: str) -> str:
    """Replace the wide spaces in Japanese names, which would be shown as escapes."""
    return name.replace("\N{IDEOGRAPHIC SPACE}", " ")


def _overview(table: Table) -> None:
    spelling = {folded(column): column for column in table.columns}
    columns = [spelling[folded(name)] for name in _LISTED if folded(name) in spelling]
    columns = columns or list(table.columns[: len(_LISTED)])
    size = f"{counted(len(table.rows), 'row')} of {counted(len(table.columns), 'field')}"
    terminal.say(f"{table.file.name}: {table.game.title}, {size}, as stored")
    rows = (
        [
            str(row.id),
            *(text_of(row.cells.get(column, "")) for column in columns),
            _spaced(table.name_of(row)),
        ]
        for row in table.rows
    )
    say_table(["id", *columns, "name"], rows)


def _cells(table: Table, row: Row, assumed: Assumptions) -> Iterator[list[str]]:
    """A row's cells: those that take effect, then what the engine adds, then the rest."""
    effects = thinkparam.effects(table, row, assumed)
    for effect in sorted(effects, key=lambda effect: not effect.columns):
        text = effect.text
        if isinstance(effect.value, list):
            text = inline([attack["name"] for attack in effect.value])
        mark = _UNCONFIRMED if _is_unconfirmed(effect) else ""
        for column in effect.columns:
            stored = f"{text_of(row.cells[column])} {effect.stored_unit}".rstrip()
            yield [column, stored, effect.key, text, mark]
        if not effect.columns:
            yield ["-", "-", effect.key, text, mark]
    used = {column for effect in effects for column in effect.columns}
    for column, value in row.cells.items():
        if column not in used:
            fate = "padding" if isinstance(value, bytes) else "not simulated"
            yield [column, text_of(value), "-", fate, ""]


def _is_unconfirmed(effect: Effect) -> bool:
    """Whether an effect rests on one of the readings that `caveats` lists."""
    is_eye_angle = any(folded(column) in ("eyeangx", "eyeangy") for column in effect.columns)
    return (
        is_eye_angle
        or effect.stored_unit == "frames"
        or effect.key in ("hearing", "hearing_bonus", "out")
    )


def _diagram(table: Table, row: Row, assumed: Assumptions) -> "Diagram":
    from overworld.view.diagrams.fonts import is_legible
    from overworld.view.diagrams.mind_diagram import mind_diagram

    options = thinkparam.mind_of(table, row, assumed)
    mind = mind_from(options)
    name = _spaced(table.name_of(row))
    title = _title(table, row, name if is_legible(name) else "")
    return mind_diagram(mind, options, title, caveat_sentences(table, assumed))
