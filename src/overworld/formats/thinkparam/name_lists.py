"""Lists of row names: Paramdex's text files, and the editors' CSVs."""

import re
from dataclasses import replace
from pathlib import Path

from overworld.core.errors import input_error, quoted
from overworld.core.files import decode_text, read_bytes
from overworld.formats.thinkparam.files import is_game_file, read_table
from overworld.formats.thinkparam.sheets import SEPARATORS, has_header
from overworld.formats.thinkparam.table import MOST_ROWS, Table

_ENTRY = re.compile(rf'"?(-?[0-9]{{1,10}})"?(?:(\s*+[{SEPARATORS}]|\s)(.*))?', re.DOTALL)
_FIX = "Give each line an id and a name, as in: 250000 Hollow"


def with_listed_names(table: Table, path: Path) -> Table:
    """The table with a list's names to match and show. Its stored names stay as they are."""
    return replace(table, listed_names=read_names(path))


def read_names(path: Path) -> dict[int, str]:
    """The first name that the file gives to each id. Any table with names will do."""
    data = read_bytes(path)
    text = "" if is_game_file(data) else decode_text(data, path).rstrip()
    first = text.lstrip().partition("\n")[0]
    is_table = not text or first.startswith("<") or has_header(text)
    if is_table and not _ENTRY.fullmatch(first):
        entries = [(row.id, row.name) for row in read_table(path).rows]
    else:
        entries = _entries(text, path)
    if names := {id: name for id, name in reversed(entries) if name}:
        return names
    raise input_error("the file names no row", _FIX, file=path)


def _entries(text: str, path: Path) -> list[tuple[int, str]]:
    entries: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line.strip(SEPARATORS):
            continue
        if (entry := _ENTRY.fullmatch(line)) is None:
            cause = f"{quoted(line)} does not begin with a row's id"
            raise input_error(cause, _FIX, file=path, line=number)
        if len(entries) == MOST_ROWS:
            raise input_error(f"more names than the limit of {MOST_ROWS:,}", "Split it.", file=path)
        separator, name = (entry[2] or "").strip(), (entry[3] or "").strip()
        if separator:
            name = name.rstrip(separator)
            if name.startswith('"') and name.endswith('"'):
                name = name[1:-1].replace('""', '"')
        entries.append((int(entry[1]), name))
    return entries
