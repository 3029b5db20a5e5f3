"""Row names that a game's file can store. The older games have only Shift JIS."""

import unicodedata
from dataclasses import replace

from overworld.core.errors import Problem, quoted
from overworld.formats.thinkparam.files import name_encoding
from overworld.formats.thinkparam.table import Table


def with_storable_names(edits: Table, table: Table) -> tuple[Table, list[Problem]]:
    """Each new name that `table` cannot store loses its accents, or else is left out."""
    encoding = name_encoding(table)
    unchanged = {(row.id, row.name) for row in table.rows}
    rows, notes = [], []
    for row in edits.rows:
        lacking = next((letter for letter in row.name if not _fits(letter, encoding)), None)
        if lacking is None or (row.id, row.name) in unchanged:
            rows.append(row)
            continue
        plain = _without_accents(row.name, encoding)
        name = plain if _fits(plain, encoding) else ""
        cause = f"{table.game.title} cannot store {quoted(lacking)} in a name"
        outcome = f"It is written as {quoted(name)}." if name else "The row is not renamed."
        notes.append(Problem(cause, outcome, str(edits.file), row.line, key=f"row {row.id}"))
        rows.append(replace(row, name=name))
    return replace(edits, rows=tuple(rows)), notes


def _without_accents(name: str, encoding: str) -> str:
    """Strip accents from the letters that cannot be stored. The others stay whole, since a Japanese
    letter without its marks is another letter."""
    letters = unicodedata.normalize("NFC", name)
    parts = "".join(c if _fits(c, encoding) else unicodedata.normalize("NFKD", c) for c in letters)
    return "".join(part for part in parts if not unicodedata.combining(part))


def _fits(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True
