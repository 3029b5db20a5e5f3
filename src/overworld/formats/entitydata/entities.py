"""Any record as a native entity table that is sure to load."""

from typing import Any

import overworld.level.level  # noqa: F401 - it registers every type that a table can name
from overworld.core.entity import ENTITY_TYPES, EVERYWHERE
from overworld.core.shapes import Invalid
from overworld.formats.entitydata.characters import character_table
from overworld.formats.entitydata.codecs import Slots
from overworld.formats.entitydata.looks import appearance_table
from overworld.formats.entitydata.modifiers import modified
from overworld.formats.entitydata.objects import object_table
from overworld.formats.entitydata.record import LAYOUT
from overworld.formats.entitydata.released import released_keys
from overworld.formats.entitydata.source import (
    Source,
    Table,
    in_tiles,
    line_text,
    point,
    without_empty,
)
from overworld.formats.entitydata.talk import talk_table
from overworld.formats.entitydata.vocabulary import DEATH_TYPES

_NO_TATTLE = -1
IN_EVERY_ROOM = -2
_INSIDES = {-1: None, IN_EVERY_ROOM: EVERYWHERE}


def entity_table(source: Source, *, as_released: bool = False) -> Table:
    """With `as_released`, the table has the values that release 0.1.0 gave it."""
    record = source.record
    _note_bad_counts(source)
    table = {
        "name": source.name,
        "at": point(record.position),
        "z": record.position.y,
        "persistent": False,
        "exists_when": _existence(source),
        "inside": _INSIDES.get(record.inside_id, str(record.inside_id)),
        **talk_table(source),
        "tattle": None if record.tattle_id == _NO_TATTLE else line_text(record.tattle_id),
        "death": _death(source),
        "appearance": appearance_table(record),
        **(object_table if record.entity_type == "Object" else character_table)(source),
    }
    if as_released:
        table |= released_keys(source, table)
    return _without_odd_values(source, modified(source, without_empty(table)))


def _death(source: Source) -> str | None:
    """The record's death. The presets accept the game's spellings."""
    if source.record.death_type in DEATH_TYPES:
        return source.record.death_type
    source.note("death_type", f"there is no death type {source.record.death_type}: it vanishes")
    return None


def _existence(source: Source) -> list[Any]:
    """The record's `exists_when`.

    A list of flags counts only if its first entry is a flag. A limit below -1 counts by itself.
    """
    requires, limit = source.record.requires.used, source.record.limit.used
    parts: list[Any] = [{"not": str(-flag)} for flag in limit if flag < -1]
    if requires and requires[0] >= 0:
        parts += [str(flag) for flag in requires if flag >= 0]
    if limit and limit[0] >= 0:
        parts.append({"not": [str(flag) for flag in limit if flag >= 0]})
    if source.regional_flag:
        parts.append({"not": source.regional_flag})
    return parts


def _note_bad_counts(source: Source) -> None:
    for name in LAYOUT:
        array = getattr(source.record, name)
        if isinstance(array, Slots) and array.count != len(array.used):
            cause = f"the count is {array.count}, so {len(array.used)} slots are read"
            source.note(f"{name}.count", cause, f"Use a count from 0 to {len(array.slots)}.")


def _without_odd_values(source: Source, table: Table) -> Table:
    """Drop invalid values, so that the defaults apply. The game itself checks nothing."""
    while True:
        try:
            in_tiles(ENTITY_TYPES, table)
        except Invalid as error:
            odd = {str(fault.path[0]): fault.cause for fault in error.faults if fault.path}
            if not odd:
                return table
            for key, cause in odd.items():
                source.note(key, f"{cause}, so {key} is left at its default")
            table = {key: value for key, value in table.items() if key not in odd}
            table.setdefault("at", [0.0, 0.0])
        else:
            return table
