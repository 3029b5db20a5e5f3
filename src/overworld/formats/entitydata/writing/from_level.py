"""A native level as entity data."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid
from overworld.formats.entitydata import ids
from overworld.formats.entitydata.demands import missing_model, unmet_demands
from overworld.formats.entitydata.files import MOST_RECORDS
from overworld.formats.entitydata.ranges import out_of_range
from overworld.formats.entitydata.record import SEPARATOR, parse_record
from overworld.formats.entitydata.settings import SETTINGS
from overworld.formats.entitydata.source import Table, in_tiles
from overworld.formats.entitydata.writing.fitting import LevelEntities
from overworld.formats.entitydata.writing.kept import (
    EDITION,
    EDITOR_FIELDS,
    TAIL_FIELDS,
    Kept,
    KeptOfMap,
    read_kept,
    require_one_line,
)
from overworld.formats.entitydata.writing.lengthening import Inherited
from overworld.formats.entitydata.writing.line import is_written
from overworld.formats.entitydata.writing.meaning import differences, expanded
from overworld.formats.entitydata.writing.verdict import Verdict, judge
from overworld.level.draft import Draft
from overworld.level.kinds import with_kinds
from overworld.level.level import Level, build_level
from overworld.level.report import problems_in
from overworld.level.settings import Settings

_OURS = ("kinds", "entity", "kept")
_MOST_FAULTS = 100
_MOST_MOVES_LISTED = 8


class MapText(NamedTuple):
    data: str
    names: str
    notes: list[Problem]


class _Written(NamedTuple):
    text: str
    name: str
    kept: Kept
    verdict: Verdict


def map_text(draft: Draft, path: Path) -> MapText:
    """The two files for the level at `path`. The error has every key that they cannot hold."""
    entities = draft.tables.get(key_like("entity", draft.tables) or "entity")
    if isinstance(entities, list) and len(entities) > MOST_RECORDS:
        cause = f"entity data is limited to {MOST_RECORDS:,} entities"
        raise input_error(cause, "Split the map.", file=path)
    draft = replace(draft, tables=ids.with_numbers(draft.tables))
    level = build_level(draft)
    level_entities = LevelEntities.of(path, [entity.name for entity in level.entities])
    faults = list(_foreign_settings(level))
    if unknown := list(islice(ids.unknown_names(draft.tables), _MOST_FAULTS)):
        raise OverworldError(*problems_in(draft, [*faults, *unknown]))
    try:
        kept = _kept_of_map(level)
    except Invalid as error:
        kept = KeptOfMap()
        faults += error.under("kept")
    unclaimed = _inherited(kept)
    remarks: list[Fault] = []
    rows: list[_Written] = []
    for index in range(len(level.entities)):
        try:
            rows.append(row := _written(level, index, level_entities, unclaimed, kept.edition))
            remarks += (n._replace(path=("entity", index, *n.path)) for n in row.verdict.notes)
        except Invalid as error:
            faults += error.under("entity", index)
            if len(faults) >= _MOST_FAULTS:
                break
    if faults:
        raise OverworldError(*problems_in(draft, faults))
    added = {("entity", index) for index, row in enumerate(rows) if row.kept.id is None}
    remarks += (fault for fault in out_of_range(level) if fault.path[:2] in added)
    return MapText(
        "".join(f"{row.text}\n" for row in rows),
        "".join(f"{name}\n" for name in (*(row.name for row in rows), *kept.spare_names)),
        [*problems_in(draft, remarks), *_renumbering(rows, level_entities, kept.entities)],
    )


def _kept_of_map(level: Level) -> KeptOfMap:
    kept: KeptOfMap = in_tiles(table_of(KeptOfMap), level.settings.kept)
    for index, name in enumerate(kept.spare_names):
        require_one_line(name, "spare_names", index)
    return kept


def _inherited(kept: KeptOfMap) -> dict[int | None, Inherited]:
    """The arrays that were too short in the converted file, by each entity's original id."""
    if kept.short is None:
        return dict.fromkeys(range(min(kept.entities or 0, MOST_RECORDS)), Inherited(None))
    arrays = defaultdict(list)
    for array in kept.short:
        arrays[array.id].append(array)
    return {entity_id: Inherited(tuple(own)) for entity_id, own in arrays.items()}


def _foreign_settings(level: Level) -> Iterator[Fault]:
    """Faults for top-level keys that differ from what the game does. The files hold only
    entities."""
    games = expanded(in_tiles(table_of(Settings), SETTINGS))
    own = expanded(level.settings)
    for key in (key for key in own if key not in _OURS):
        for path in differences(own[key], games[key], (key,)):
            if is_written(level.draft.tables, path):
                fix = "Undo the change." if is_written(SETTINGS, path) else "Remove it."
                yield Fault(path, "entity data holds entities only, and cannot express this", fix)
                break


def _written(
    level: Level,
    index: int,
    level_entities: LevelEntities,
    unclaimed: dict[int | None, Inherited],
    edition: int,
) -> _Written:
    entity: Table = expanded(level.entities[index])
    kept = read_kept(entity.pop("kept"))
    require_one_line(entity["name"], "name")
    if entity["type"] == "exit":
        # The game knows a map by its number, whichever form of it the level leads to.
        to = PurePosixPath(entity["to"])
        if to.suffix.lower() in (".bytes", ".toml"):
            entity["to"] = str(to.with_suffix(level_entities.path.suffix))
    name = kept.game_name(entity["name"])
    written = with_kinds(level.settings.entity[index], level.kinds)
    is_new = kept.id is None
    line = level_entities.line_for(
        entity, written, kept.fields, is_new=is_new, is_released=edition < EDITION and not is_new
    )
    # A second entity with the same id is a copy, and so is new to the game.
    inherited = unclaimed.pop(kept.id, Inherited())
    attempt = level_entities.fit(entity, line, name, inherited)
    verdict = judge(entity, line, attempt)
    if verdict.errors:
        raise Invalid.of(verdict.errors)
    verdict.notes.extend(inherited.notes(attempt.fields, name))
    if is_new:
        record = parse_record(SEPARATOR.join(attempt.fields.values()), name)
        verdict.notes.extend((*unmet_demands(record), *missing_model(record)))
    if len(kept.tail) > TAIL_FIELDS:
        cause = f"the line has more than the {EDITOR_FIELDS} fields that the editor accepts"
        verdict.notes.append(Fault(("kept", "tail"), cause, "Shorten the tail."))
    return _Written(SEPARATOR.join([*attempt.fields.values(), *kept.tail]), name, kept, verdict)


def _renumbering(
    rows: list[_Written], level_entities: LevelEntities, count: int | None
) -> Iterator[Problem]:
    first_with = {row.kept.id: index for index, row in reversed(list(enumerate(rows)))}
    first_with.pop(None, None)
    changes = [
        f"{quoted(level_entities.names[new])} from {old} to {new}"
        for old, new in sorted(first_with.items(), key=lambda pair: pair[1])
        if old != new
    ]
    changes += (
        f"{old} is gone" for old in range(min(count or 0, MOST_RECORDS)) if old not in first_with
    )
    if changes:
        more = len(changes) - _MOST_MOVES_LISTED
        listed = ", ".join(changes[:_MOST_MOVES_LISTED]) + (f" and {more} more" if more > 0 else "")
        fix = (
            "References in this file were renumbered, but the game's own code may hold the old "
            "numbers. New entities are safest at the end."
        )
        yield Problem(f"entity ids changed: {listed}", fix, str(level_entities.path))
