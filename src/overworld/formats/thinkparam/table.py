"""A table of rows, whichever file it came from."""

from dataclasses import dataclass, field
from pathlib import Path

from overworld.core import limits
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.shapes import folded
from overworld.formats.thinkparam.cells import Value
from overworld.formats.thinkparam.games import Game

MOST_ROWS = limits.THINK_ROWS
_NEIGHBORS = 3


@dataclass(frozen=True)
class Row:
    id: int
    name: str
    cells: dict[str, Value]
    """By column, as stored. An export may leave some out."""
    slot: int | None = None
    """The row's index in the .param that it was read from."""
    line: int | None = None


@dataclass(frozen=True)
class Table:
    file: Path
    game: Game
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    """In file order. Ids can repeat, and need not rise."""
    original: bytes | None = field(default=None, repr=False)
    """The whole file, if it is one of the game's own."""

    def row(self, id: int) -> Row:
        """The first row with this id."""
        for row in self.rows:
            if row.id == id:
                return row
        nearest = sorted({row.id for row in self.rows}, key=lambda other: abs(other - id))
        listed = ", ".join(map(str, sorted(nearest[:_NEIGHBORS])))
        fix = f"The nearest ids are {listed}." if nearest else "The table is empty."
        raise input_error(f"there is no row {id}", fix, file=self.file)

    def column(self, name: str, file: Path | None = None) -> str:
        """The table's own spelling of a column that is named in `file`."""
        for column in self.columns:
            if folded(column) == folded(name):
                return column
        cause = f"{self.file.name} has no field {quoted(name)}"
        raise input_error(cause, suggestion(name, self.columns), file=file)
