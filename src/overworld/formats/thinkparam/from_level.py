"""The kinds of a converted level, as edits to the table that they came from."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from overworld.core.errors import OverworldError, Problem, quoted, suggestion
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import merged
from overworld.core.shapes import Fault, Invalid, Reading, expected
from overworld.formats.thinkparam.cells import Value
from overworld.formats.thinkparam.levels import by_kind_name
from overworld.formats.thinkparam.meaning import Assumptions, Effect, effects, mind_from, mind_of
from overworld.formats.thinkparam.table import Row, Table
from overworld.level.draft import Draft
from overworld.level.report import problems_in
from overworld.minds.mind import Mind

_KIND_KEYS = ("type", "props", "mind")
_DIGITS = 6
"""0.07 m is a hair over 7 cm in floating point."""
_MOST_FAULTS = 20
_ONCE_KNOWN_AS = {"nr": "er", "ac6": "er"}
"""Levels that version 0.1 converted name these games so."""


class Origin(Assumptions):
    """The level's `kept` table: how its rows were read."""

    game: str
    """The game that the table came from."""


class LevelEdits(NamedTuple):
    edits: Table
    """For `with_rows`: only the cells whose keys differ from the table's."""
    assumptions: Assumptions
    notes: list[Problem]


def read_edits(path: Path, draft: Draft, table: Table) -> LevelEdits:
    rows = by_kind_name(table.rows)
    edits = {name: Row(row.id, "", {}) for name, row in rows.items()}
    try:
        origin, kinds = _origin(draft.tables, table), _table_at(draft.tables, "kinds")
    except Invalid as error:
        raise OverworldError(*problems_in(draft, error.faults)) from None
    faults: list[Fault] = []
    for name, kind in kinds.items():
        try:
            if name not in rows:
                cause = f"{table.file.name} has no row for the kind {quoted(name)}"
                raise Invalid(cause, f"{suggestion(name, rows)} To add a row, use a CSV.")
            edit = _edit(table, rows[name], kind, origin)
            _, line = draft.locate(("kinds", name)) if draft.locate and edit.cells else (path, None)
            edits[name] = replace(edit, line=line)
        except Invalid as error:
            faults += error.under("kinds", name)
            if len(faults) >= _MOST_FAULTS:
                break
    if faults:
        raise OverworldError(*problems_in(draft, faults))
    edited = Table(path, table.game, table.columns, tuple(edits.values()))
    return LevelEdits(edited, origin, problems_in(draft, _passed_over(draft)))


def _origin(tables: Mapping[str, Any], table: Table) -> Origin:
    if "game" not in _table_at(tables, "kept"):
        fix = "Convert the table to .toml, and edit that."
        raise Invalid("this level was not converted from think params", fix)
    try:
        origin: Origin = table_of(Origin).read(tables["kept"], Reading(Units(), Units()))
    except Invalid as error:
        raise Invalid.of(error.under("kept")) from None
    if origin.game not in (table.game.key, _ONCE_KNOWN_AS.get(table.game.key)):
        cause = f"these rows are not from {table.game.title}"
        raise Invalid(cause, "Name the table that they came from.", "kept", "game")
    if tables.get("tile_size", 1) != 1:
        raise Invalid("a tile must stay a metre", "Remove it.", "tile_size")
    return origin


def _table_at(holder: Any, key: str) -> Mapping[str, Any]:
    if not isinstance(holder, Mapping):
        raise expected("a table", holder, "{ mind = { sight = 8 } }")
    if not isinstance(value := holder.get(key, {}), Mapping):
        raise Invalid("this must be a table", "Undo the change.", key)
    return value


def _edit(table: Table, row: Row, kind: Any, assumptions: Assumptions) -> Row:
    name, written = _table_at(kind, "props").get("row_name", ""), _table_at(kind, "mind")
    try:
        return Row(row.id, str(name), _cells(table, row, written, assumptions))
    except Invalid as error:
        raise Invalid.of(error.under("mind")) from None


def _cells(
    table: Table, row: Row, written: Mapping[str, Any], assumptions: Assumptions
) -> dict[str, Value]:
    """The cells to edit. An unedited key changes nothing, even if its cell was clamped on
    reading."""
    by_key = {effect.key: effect for effect in effects(table, row, assumptions)}
    options = {key: effect.value for key, effect in by_key.items()}
    if written == options:
        return {}
    old, new = mind_from(options), mind_from(merged(options, written))
    cells: dict[str, Value] = {}
    unstored = []
    for field in table_of(Mind).fields:
        value, effect = getattr(new, field.name), by_key.get(field.key)
        if value == getattr(old, field.name):
            continue
        if effect and effect.columns:
            cells[effect.columns[0]] = _stored(effect, value)
        else:
            unstored.append(field)
    # The attacks follow from the bands.
    result = mind_from(mind_of(table, replace(row, cells=row.cells | cells), assumptions))
    for field in unstored:
        if getattr(new, field.name) != getattr(result, field.name):
            raise Invalid("no field of the table holds this", "Undo the change.", field.key)
    return cells


def _stored(effect: Effect, value: Any) -> float:
    fields = " and ".join(effect.columns)
    if effect.store is None:
        raise Invalid(f"this is the sum of {fields}", "Edit them in a CSV.", effect.key)
    try:
        return round(effect.store(value), _DIGITS)
    except (TypeError, ValueError):
        raise Invalid(f"{fields} holds only a number", "Give one.", effect.key) from None


def _passed_over(draft: Draft) -> Iterator[Fault]:
    """Notes on the keys that affect the level here, but cannot be written to the game."""
    cause, fix = "this is not written to the table", "Only the mind of a kind is."
    for name, kind in draft.tables.get("kinds", {}).items():
        yield from (Fault(("kinds", name, k), cause, fix) for k in kind if k not in _KIND_KEYS)
    entities = draft.tables.get("entity")
    for index, entity in enumerate(entities if isinstance(entities, list) else ()):
        if isinstance(entity, Mapping) and "mind" in entity:
            yield Fault(("entity", index, "mind"), cause, fix)
