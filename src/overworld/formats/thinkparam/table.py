"""A table of rows, whichever file it came from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from overworld.core import limits
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.shapes import folded
from overworld.formats.thinkparam.cells import Value
from overworld.formats.thinkparam.games import Game

MOST_ROWS = limits.THINK_ROWS
NAME = "Name"
"""A row's name, where it is treated as one of its fields."""
_NEIGHBORS = 3

RowKey = tuple[int, int]
"""A row's id, and how many rows before it have that id."""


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
    listed_names: Mapping[int, str] = field(default_factory=dict, repr=False)
    """Names from a list, by id. They are matched and shown, and never written."""

    def name_of(self, row: Row) -> str:
        """The name to show."""
        return self.listed_names.get(row.id, row.name)

    def by_key(self) -> dict[RowKey, Row]:
        seen: Counter[int] = Counter()
        rows = {}
        for row in self.rows:
            rows[row.id, seen[row.id]] = row
            seen[row.id] += 1
        return rows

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
        # Sekiro has three eye_dist_*, and its ear_dist is nearer by the letters.
        longer = [it for it in self.columns if it.lower().startswith(f"{name.lower()}_")]
        fix = f"Use one of: {', '.join(longer)}." if longer else suggestion(name, self.columns)
        raise input_error(cause, fix, file=file)
