"""`mind = { from = FILE, row = ID }`: a mind that takes its options from a row."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec

from overworld.core.errors import OverworldError, Problem
from overworld.core.files import note_use
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import merged
from overworld.core.shapes import Invalid, Reading, folded
from overworld.formats.thinkparam.files import read_table
from overworld.formats.thinkparam.meaning import Assumptions, mind_of, oddities
from overworld.formats.thinkparam.table import Table
from overworld.level.references import map_path

_TABLES_KEPT = 4
_ROWS_KEPT = 1024


class Source(Assumptions):
    """The keys of a mind that pick a row, and say how to read it."""

    from_: str
    """A file of think params, from the level's folder."""
    row: int
    """The row's id."""
    game: str | None = None
    """The game, where an export's columns do not tell."""


_SOURCE_KEYS = {folded(field.name) for field in msgspec.structs.fields(Source)}


def borrowed(
    mind: Mapping[str, Any], inherited: Mapping[str, Any], folder: Path
) -> tuple[dict[str, Any], tuple[Problem, ...]]:
    """The mind's own keys merged over its row's, and warnings about that row. Raises `Invalid`.

    The file and the assumptions may come from `inherited`, the mind of the entity's kind.
    """
    given = {key: value for key, value in mind.items() if folded(str(key)) in _SOURCE_KEYS}
    own = {key: value for key, value in mind.items() if key not in given}
    under = {key: value for key, value in inherited.items() if folded(str(key)) in _SOURCE_KEYS}
    keys = {k: str(v) if isinstance(v, Path) else v for k, v in merged(under, given).items()}
    source = table_of(Source).read(keys, Reading(Units(), Units()))
    path = map_path(folder, source.from_)
    try:
        note_use(path)
        options, notes = _options(path, _version(path), source)
    except OverworldError as error:
        problem = error.problems[0]
        raise Invalid(str(msgspec.structs.replace(problem, fix="")), problem.fix) from None
    return merged(options, own), notes


def _version(path: Path) -> object:
    """A cache key that changes with the file, so that a reload reads the file again."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=_ROWS_KEPT)
def _options(
    path: Path, version: object, source: Source
) -> tuple[dict[str, Any], tuple[Problem, ...]]:
    table = _table(path, version, source.game)
    row = table.row(source.row)
    return mind_of(table, row, source), tuple(oddities(table, row))


@lru_cache(maxsize=_TABLES_KEPT)
def _table(path: Path, version: object, game: str | None) -> Table:
    return read_table(path, game)
