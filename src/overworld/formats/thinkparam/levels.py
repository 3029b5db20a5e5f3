"""Rows as levels: an arena to try one in, and kinds in TOML."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from overworld.core.errors import Problem
from overworld.formats.thinkparam.cells import text_of
from overworld.formats.thinkparam.files import read_table
from overworld.formats.thinkparam.games import Game
from overworld.formats.thinkparam.hall import GUARD_AT, Hall, hall_for
from overworld.formats.thinkparam.meaning import (
    Assumptions,
    caveat_sentences,
    caveats,
    effects,
    mind_of,
    oddities,
)
from overworld.formats.thinkparam.table import Row, Table
from overworld.formats.toml_text import inline
from overworld.level.draft import Draft
from overworld.level.settings import FORMAT


def arena(
    source: Path | Table,
    row: int | Row | None = None,
    assumptions: Assumptions | None = None,
    game: Game | None = None,
    *,
    fitted: bool = True,
) -> Draft:
    """A hall of pillars, with a `guard` who looks down the aisle toward the player.

    The hall is `fitted` to the guard's senses and leash, or else is the smallest. Without a row, it
    takes the table's first.
    """
    table = source if isinstance(source, Table) else read_table(Path(source), game)
    if row is None:
        row = table.rows[0] if table.rows else 0
    row = row if isinstance(row, Row) else table.row(row)
    assumptions = assumptions or Assumptions()
    mind = mind_of(table, row, assumptions)
    hall = hall_for(mind) if fitted else Hall()
    guard = {
        "name": "guard",
        "type": "enemy",
        "at": GUARD_AT,
        "facing": "left",
        "mind": mind,
        "props": {"row": row.id, "row_name": row.name},
    }
    ground = {"map": hall.drawn(), "first_column": hall.first_column}
    tables = {**ground, "player": hall.player, "entity": [guard]}
    notes = [*map(Problem, caveats(table, assumptions)), *oddities(table, row)]
    return Draft(tables, table.file, notes=notes)


def toml_text(table: Table, assumptions: Assumptions, only: Row | None = None) -> str:
    """A level with a kind for each row. With `only`, it is that row's arena."""
    lines = [f"# Think params of {table.game.title}. One tile is one metre."]
    lines += [f"# {sentence}" for sentence in caveat_sentences(table, assumptions)]
    lines += [
        "# To write your edits back, convert this file with --base and the original.",
        f"format = {FORMAT}",
        f"kept = {inline({'game': table.game.key, **msgspec.structs.asdict(assumptions)})}",
    ]
    if only is not None:
        hall = hall_for(mind_of(table, only, assumptions))
        lines += [
            f'map = """\n{hall.drawn()}\n"""',
            f"first_column = {hall.first_column}",
            f"player = {inline(hall.player)}",
            f'\n[[entity]]\nname = "guard"\nkind = "row_{only.id}"',
            f'at = {inline(GUARD_AT)}\nfacing = "left"',
        ]
    for name, row in by_kind_name(table.rows if only is None else (only,)).items():
        lines += _kind(name, table, row, assumptions)
    return "\n".join(lines) + "\n"


def by_kind_name(rows: Iterable[Row]) -> dict[str, Row]:
    named: dict[str, Row] = {}
    seen: Counter[int] = Counter()
    for row in rows:
        seen[row.id] += 1
        named[f"row_{row.id}" if seen[row.id] == 1 else f"row_{row.id}_{seen[row.id]}"] = row
    return named


def _kind(name: str, table: Table, row: Row, assumptions: Assumptions) -> Iterator[str]:
    yield f'\n[kinds.{name}]\ntype = "enemy"'
    yield f"props = {inline({'row': row.id, 'row_name': row.name})}"
    yield f"\n[kinds.{name}.mind]"
    for effect in effects(table, row, assumptions):
        line = f"{effect.key} = {inline(effect.value)}"
        stored = ", ".join(
            f"{''.join(column.split())} {text_of(row.cells[column])}" for column in effect.columns
        )
        yield f"{line:<31} # {stored} {effect.stored_unit}".rstrip() if stored else line
