"""Builds one entity's line, and reads it back to check what it means."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from overworld.core.shapes import KeyPath
from overworld.formats.entitydata.entities import entity_table
from overworld.formats.entitydata.record import SEPARATOR, parse_record
from overworld.formats.entitydata.source import MapSource, Source, Table
from overworld.formats.entitydata.writing.entities import put_entity
from overworld.formats.entitydata.writing.lengthening import Inherited, lengthening
from overworld.formats.entitydata.writing.line import USUAL, Fields, Line, group_of
from overworld.formats.entitydata.writing.meaning import definition_of, differences, expanded


class Attempt(NamedTuple):
    fields: Fields
    """All the fields of the line, in order."""
    table: Table
    """The table that the reader makes of the fields."""
    meaning: Table
    """That table with its defaults filled in."""
    misses: list[KeyPath]
    """The keys that did not come out as wanted."""
    lengthened: set[str]
    """The fields that were filled in only because the game reads them."""
    outdated: list[KeyPath]
    """The keys that did not come out as wanted, but did in release 0.1.0. For an entity that it
    converted, they are no `misses`."""


@dataclass(frozen=True)
class LevelEntities:
    """The entities of the level at `path`, by name."""

    path: Path
    names: list[str]
    ids: Mapping[str, int]

    @classmethod
    def of(cls, path: Path, names: list[str]) -> "LevelEntities":
        return cls(path, names, {name: index for index, name in enumerate(names)})

    def line_for(
        self,
        entity: Table,
        written: Mapping[str, Any],
        kept: Fields,
        *,
        is_new: bool = False,
        is_released: bool = False,
    ) -> Line:
        line = Line(self.ids, written, kept, is_new, is_released)
        put_entity(line, entity)
        return line

    def table_for(
        self, fields: Fields, name: str, game_name: str, *, as_released: bool = False
    ) -> Table:
        record = parse_record(SEPARATOR.join(fields.values()), game_name)
        return entity_table(
            Source(record, name, MapSource(self.path, self.names, [])), as_released=as_released
        )

    def fit(self, entity: Table, line: Line, game_name: str, inherited: Inherited) -> Attempt:
        """Build an entity's line. Its keys override `kept` only where the two conflict, or where
        the game needs it."""

        def attempt(fields: Fields) -> Attempt:
            added = lengthening(fields, line, game_name, inherited)
            table = self.table_for(fields | added, entity["name"], game_name)
            meaning = expanded(definition_of(table))
            misses = list(differences(entity, meaning))
            outdated = []
            if misses:
                old = self.table_for(fields | added, entity["name"], game_name, as_released=True)
                missed = set(differences(entity, expanded(definition_of(old))))
                outdated = [path for path in misses if not _overlaps(path, missed)]
            if line.is_released:
                misses = [path for path in misses if path not in outdated]
            return Attempt(fields | added, table, meaning, misses, set(added), outdated)

        as_kept = attempt(USUAL | line.fields | line.kept)
        if not as_kept.misses and not as_kept.lengthened:
            return as_kept
        best = attempt(fields := USUAL | line.kept | line.fields)
        for trial in _conflict_sets(line):
            if any(fields[label] != text for label, text in trial.items()):
                other = attempt(fields | trial)
                if set(other.misses) <= set(best.misses) and other.lengthened <= best.lengthened:
                    best, fields = other, fields | trial
        return as_kept if best.misses and not as_kept.misses else best


def _overlaps(path: KeyPath, others: set[KeyPath]) -> bool:
    return any(path[: len(other)] == other[: len(path)] for other in others)


def _conflict_sets(line: Line) -> Iterator[Fields]:
    """Yield sets of the kept fields that conflict with keys: all, then each array, then each alone.
    Some fields only make sense together."""
    contested = {label: line.kept[label] for label in USUAL if label in line.kept}
    yield contested
    for _, labels in groupby(contested, group_of):
        yield {label: contested[label] for label in labels}
    for label, text in contested.items():
        yield {label: text}
