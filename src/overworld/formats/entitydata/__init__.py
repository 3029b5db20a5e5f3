"""Bug Fables entity data: one line for each entity of a map, and a file of their names."""

from pathlib import Path

from overworld.core.shapes import KeyPath
from overworld.formats.entitydata.entities import entity_table
from overworld.formats.entitydata.files import EntityFile, read_records
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.settings import SETTINGS
from overworld.formats.entitydata.source import MapSource, Source
from overworld.level.draft import Draft
from overworld.level.names import unique_names

__all__ = ["EntityFile", "Record", "read", "read_records"]


def read(path: Path) -> Draft:
    """A map's entities as a level on open ground."""
    file = read_records(path)
    records = file.records
    names = unique_names([record.name.strip() for record in records])
    shared = MapSource(path, names, list(file.notes))
    entities = [
        entity_table(Source(record, name, shared))
        for record, name in zip(records, names, strict=True)
    ]

    def locate(keys: KeyPath) -> tuple[Path, int | None]:
        match keys:
            case ("entity", int(index), *_) if index < len(records):
                return path, records[index].line
        return path, None

    return Draft(SETTINGS | {"entity": entities}, file=path, locate=locate, notes=shared.notes)
