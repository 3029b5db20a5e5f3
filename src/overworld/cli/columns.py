"""Tables for the terminal. Nothing is cut or wrapped, so that a line can be searched and piped."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from overworld.cli import terminal
from overworld.core.errors import printable

_WIDEST = 44
"""A cell that is wider pushes its own row along, and not the whole column."""


def say_table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """After a blank line. A column that is empty throughout is left out, as is an empty table."""
    body = [[printable(cell) for cell in row] for row in rows]
    if not body:
        return
    columns = [column for column in zip(head, *body, strict=True) if any(column[1:])]
    widths = [max(n for n in map(cell_len, column) if n <= _WIDEST) for column in columns]
    terminal.say("")
    for row in zip(*columns, strict=True):
        cells = zip(row, widths, strict=True)
        terminal.say(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in cells).rstrip()
        )


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"
