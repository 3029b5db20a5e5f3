"""Bug Fables entity data: one line for each entity of a map, and a file of their names."""

from pathlib import Path

from overworld.core.errors import Problem
from overworld.core.shapes import KeyPath
from overworld.formats.entitydata.entities import entity_table
from overworld.formats.entitydata.files import EntityFile, read_records
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.settings import SETTINGS
from overworld.formats.entitydata.source import MapSource, Source, Table
from overworld.level.draft import Draft
from overworld.level.names import unique_names

__all__ = ["EntityFile", "Record", "is_entity_data", "read", "read_records"]


class _EntityDraft(Draft):
    """A draft that was read from entity data."""


def is_entity_data(draft: Draft) -> bool:
    """Whether a level is entity data, or was converted from it."""
    kept = draft.tables.get("kept")
    return isinstance(draft, _EntityDraft) or (isinstance(kept, dict) and "entities" in kept)


def read(path: Path) -> Draft:
    """A map's entities as a level on open ground."""
    file = read_records(path)
    records = file.records
    names = unique_names([record.name.strip() for record in records])
    notes = list(file.notes)

    def tables(notes: list[Problem], *, as_released: bool) -> Table:
        shared = MapSource(path, names, notes)
        sources = (Source(*pair, shared) for pair in zip(records, names, strict=True))
        return SETTINGS | {"entity": [entity_table(it, as_released=as_released) for it in sources]}

    def locate(keys: KeyPath) -> tuple[Path, int | None]:
        match keys:
            case ("entity", int(index), *_) if index < len(records):
                return path, records[index].line
        return path, None

    return _EntityDraft(
        tables(notes, as_released=False),
        file=path,
        locate=locate,
        notes=notes,
        released_tables=lambda: tables([], as_released=True),
    )
