"""The part of `overworld show` that handles levels, in any format."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from overworld.characters.character import Character
from overworld.cli import terminal
from overworld.cli.columns import counted, say_table
from overworld.cli.show_ids import say_names
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, PLAYER, EntityDef
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.geometry.ground import BIT_OF
from overworld.core.schema.definition import Definition
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Invalid, Reading
from overworld.describe.catalog import Option, options_of
from overworld.describe.notation import inline
from overworld.describe.wiring import wires
from overworld.formats import read_draft
from overworld.level.kinds import with_kinds
from overworld.level.level import Level, build_level

if TYPE_CHECKING:
    from overworld.view.diagrams.page import Diagram

_MOST_WIRES = 1000
_LONGEST_SUMMARY = 70
_MAIN_OPTIONS = ("near", "mind", "exists_when", "battle", "talk", "interaction")
"""The options that say most about an entity, besides those of an object's own type."""


def show(path: Path, name: str | None, *, draw: bool) -> "Diagram | None":
    level = build_level(read_draft(path))
    entity = None if name is None else _find(level, name, path)
    for note in level.notes:
        terminal.note(str(note))
    file_name = level.draft.file.name if level.draft.part and level.draft.file else None
    called = f"{file_name}#{level.draft.part}" if file_name else path.name
    title = f"{called}: {_size(level)}, {counted(len(level.entities), 'entity', 'entities')}"
    if draw:
        from overworld.view.diagrams.map_diagram import map_diagram

        return map_diagram(level, title, entity)
    if entity is None:
        terminal.say(title)
        _overview(level)
    else:
        _in_full(level, entity)
    say_names(level, name)
    return None


def _find(level: Level, name: str, path: Path) -> EntityDef:
    cast = {PLAYER: level.settings.player, **{entity.name: entity for entity in level.entities}}
    if name not in cast:
        raise input_error(f"no entity is named {quoted(name)}", suggestion(name, cast), file=path)
    return cast[name]


def _size(level: Level) -> str:
    width, height = level.terrain.size
    size = f"{width:g} x {height:g} tiles" if level.terrain.bounded else "open ground"
    return size if level.units.tile_size == 1 else f"{size} at {level.units.tile_size:g} a tile"


def _overview(level: Level) -> None:
    cells, settings = level.terrain.cells, level.settings
    if level.terrain.bounded:
        shares = {kind: np.count_nonzero(cells & bit) / cells.size for kind, bit in BIT_OF.items()}
        terminal.say(f"ground: {', '.join(f'{k} {n:.1%}' for k, n in shares.items() if n)}")
    for line in level.draft.source.summary() if level.draft.source else ():
        terminal.say(f"  {line}")
    if level.draft.siblings:
        terminal.say(f"other levels: {', '.join(level.draft.siblings)}")
    if settings.player.at is not None:
        terminal.say(f"player: at {_place(settings.player.at)}")
    for noun, names in (("kinds", settings.kinds), ("scripts", settings.scripts)):
        if names:
            terminal.say(f"{noun}: {', '.join(names)}")
    rows = (
        [
            str(index),
            entity.name,
            ENTITY_TYPES.name_of(entity),
            str(table.get(key_like("kind", table) or "", "")),
            _place(entity.at),
            "" if entity.z is None else inline(round(entity.z, 2)),
            BEHAVIORS.name_of(entity.behavior) if isinstance(entity, Character) else "",
            _summary(entity, with_kinds(table, level.kinds)),
        ]
        for index, (entity, table) in enumerate(zip(level.entities, settings.entity, strict=True))
    )
    say_table(["#", "name", "type", "kind", "at", "z", "behavior", "options"], rows)
    _wiring(level)


def _wiring(level: Level, name: str | None = None) -> None:
    found = (wire for wire in wires(level) if name is None or name in wire[:2])
    rows = [[*wire[:3], wire.flag or ""] for wire in islice(found, _MOST_WIRES + 1)]
    say_table(["from", "to", "by", "through the flag"], rows[:_MOST_WIRES])
    if len(rows) > _MOST_WIRES:
        terminal.note(f"only the first {_MOST_WIRES:,} wires are listed")


def _place(point: tuple[float, float]) -> str:
    return ", ".join(inline(round(part, 2)) for part in point)


def _summary(entity: EntityDef, written: Mapping[str, Any]) -> str:
    """Summarize an entity as its author wrote it, without the defaults that reading fills in."""
    cls = type(entity)
    is_object = not isinstance(entity, Character)
    parts = [
        f"{option.key} = {inline(written[key])}"
        for option in reversed(options_of(cls))
        if option.key in _MAIN_OPTIONS or (is_object and option.owner is cls)
        if (key := key_like(option.key, written)) and getattr(entity, option.name) != option.default
    ]
    text = ", ".join(parts if not is_object else parts[::-1])
    return text if len(text) <= _LONGEST_SUMMARY else f"{text[: _LONGEST_SUMMARY - 3]}..."


def _in_full(level: Level, entity: EntityDef) -> None:
    is_player = entity is level.settings.player
    terminal.say(PLAYER if is_player else f"{entity.name}: {ENTITY_TYPES.name_of(entity)}")
    rows = list(_options(entity, "", Reading(level.units, level.units)))
    say_table(["key", "value", "unit"], (row[1:] for row in rows if row[0]))
    say_table(["left at its default", "value", "unit"], (row[1:] for row in rows if not row[0]))
    _wiring(level, entity.name)


def _options(holder: Definition, prefix: str, reading: Reading) -> Iterator[tuple[Any, ...]]:
    """Each option under its dotted key, after whether it differs from its default."""
    for option in options_of(type(holder)):
        key, value = f"{prefix}{option.key}", getattr(holder, option.name)
        is_set = option.required or value != _default(option, reading)
        if isinstance(value, Definition) and is_set:
            if option.value.family:
                yield True, f"{key}.type", inline(option.value.family.name_of(value)), ""
            yield from _options(value, f"{key}.", reading)
        elif value is None:
            yield is_set, key, "none", ""
        else:
            yield is_set, key, inline(option.shape.write(value)), _unit(option, reading)


def _default(option: Option, reading: Reading) -> Any:
    """A field's default, in the level's units."""
    try:
        return option.shape.read(option.default, reading)
    except Invalid:
        return option.default


def _unit(option: Option, reading: Reading) -> str:
    length = "tiles" if reading.target.tile_size == 1 else "units"
    units = {"speed": f"{length}/s", "duration": "s", "degrees": "degrees", "direction": "degrees"}
    units |= dict.fromkeys(("distance", "height", "point", "offset"), length)
    value = option.value.items[0] if option.value.form == "pair" else option.value
    return units.get(value.noun, "")
