"""Entity data as the text of a native level."""

from collections import defaultdict
from pathlib import Path

from overworld.core.errors import Problem
from overworld.formats.entitydata import ids
from overworld.formats.entitydata.entities import entity_table
from overworld.formats.entitydata.files import EntityFile
from overworld.formats.entitydata.record import Record
from overworld.formats.entitydata.settings import SETTINGS
from overworld.formats.entitydata.source import MapSource, Source, Table, without_empty
from overworld.formats.entitydata.writing.characters import TYPES
from overworld.formats.entitydata.writing.fitting import LevelEntities
from overworld.formats.entitydata.writing.kept import EDITION, kept_table, spellings
from overworld.formats.entitydata.writing.lengthening import short_arrays
from overworld.formats.entitydata.writing.line import USUAL, Fields
from overworld.formats.entitydata.writing.meaning import definition_of, expanded
from overworld.formats.entitydata.writing.tidying import in_order, shared_by, tidied
from overworld.formats.toml_text import section
from overworld.level.names import unique_names

_HEADER = """\
# Bug Fables entity data. Try it with `overworld run`, and write it back with `overworld convert`.
# `kept` holds the fields that no other key shows. Leave it out of an entity that you add.
# In place of a sprite's, enemy's, item's or map's number, you can write its name."""


def level_text(file: EntityFile, target: Path) -> tuple[str, list[Problem]]:
    """The text of the level to be saved at `target`, and notes for its author."""
    level_entities = LevelEntities.of(
        target, unique_names([record.name.strip() for record in file.records])
    )
    # Exits take their extension from this path, so that they lead to the converted maps.
    shared = MapSource(file.path.with_name(target.name), level_entities.names, [])
    tables = [
        tidied(entity_table(Source(record, name, shared)))
        for record, name in zip(file.records, level_entities.names, strict=True)
    ]
    kinds = _kinds(tables, level_entities)
    top = without_empty(
        {"entities": len(tables), "edition": EDITION, "spare_names": list(file.spare_names)}
    )
    top["short"] = [one for pair in enumerate(file.records) for one in short_arrays(*pair)]
    sections = [section(_header(file.path), SETTINGS | {"kept": top})]
    sections += (_named(f"[kinds.{name}]", kind) for name, kind in kinds.items())
    for index, (record, table) in enumerate(zip(file.records, tables, strict=True)):
        kind = _kind_name(table)
        own = {key: value for key, value in table.items() if key not in kinds[kind]}
        kept = kept_table(index, table["name"], record, _lost_fields(record, table, level_entities))
        sections.append(_named("[[entity]]", in_order(own | {"kind": kind, "kept": kept})))
    notes = [Problem(n.cause, n.fix, str(file.path), n.line, n.entity, n.key) for n in shared.notes]
    return "\n".join(sections), [*file.notes, *notes]


def _header(path: Path) -> str:
    title = ids.map_title(path)
    return f"{_HEADER}\n# This is the map {title}." if title else _HEADER


def _named(header: str, table: Table) -> str:
    """A section with the game's names beside its numbers."""
    return section(header, table, [(it.path, it.title) for it in ids.mentions(table) if it.title])


def _kind_name(table: Table) -> str:
    return table["type"] if table["type"] in TYPES else "object"


def _kinds(tables: list[Table], level_entities: LevelEntities) -> dict[str, Table]:
    members = defaultdict(list)
    for table in tables:
        members[_kind_name(table)].append(table)
    kinds = {}
    for name, alike in members.items():
        usual = level_entities.table_for(
            USUAL | {"entity_type": TYPES.get(name, "Object")}, name, name
        )
        kinds[name] = ({"type": name} if name in TYPES else {}) | shared_by(alike, tidied(usual))
    return kinds


def _lost_fields(record: Record, table: Table, level_entities: LevelEntities) -> Fields:
    """The fields that cannot be rebuilt from the keys alone."""
    original, entity = spellings(record), expanded(definition_of(table))
    kept: Fields = {}
    while True:
        line = level_entities.line_for(entity, table, kept)
        made = USUAL | line.fields | kept
        unkept = {label: text for label, text in original.items() if label not in kept}
        # Shared fields come first, as other fields may follow from them.
        more = {k: v for k, v in unkept.items() if k in line.shared_fields and v != USUAL[k]}
        more = more or {label: text for label, text in unkept.items() if text != made[label]}
        if not more:
            return {label: text for label, text in original.items() if label in kept}
        kept |= more
