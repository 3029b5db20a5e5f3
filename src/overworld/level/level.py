"""Checks a draft, and gives it the units that the game works in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

import overworld.behaviors
import overworld.characters
import overworld.objects
import overworld.scripts  # noqa: F401 - importing a catalog registers its types
from overworld.characters.character import Character
from overworld.core import limits
from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, compile_script
from overworld.core.errors import OverworldError, Problem
from overworld.core.geometry.terrain import Terrain
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid, Reading, folded
from overworld.core.vocabulary.orders import Order
from overworld.level import ground
from overworld.level.copies import are_copies
from overworld.level.draft import Draft
from overworld.level.expressions import odd_flags
from overworld.level.kinds import EntityShape, Kinds
from overworld.level.names import name_wanted, unique_names
from overworld.level.recovery import Recovery
from overworld.level.references import (
    KnownNames,
    Reference,
    dangling,
    may_be_added,
    references_in,
)
from overworld.level.report import problems_in
from overworld.level.settings import Ground, Settings
from overworld.level.tiles import TileScripts

# Missing maps and functions are only warnings: the game may yet register a function, and a level is
# worth trying before its neighbors exist.
_FOUND_LATE = ("map", "function")
_OUTWARD = ("map", "var", "var?", "time?", "story", "knot")
_ENTITIES = ("entity", "on?")


@dataclass(frozen=True)
class Level:
    """A level that can run. Its definitions are in `units`; its terrain is in tiles."""

    draft: Draft
    units: Units
    written_in: Units
    terrain: Terrain
    settings: Settings
    entities: tuple[EntityDef, ...]
    scripts: Mapping[str, tuple[Order, ...]]
    tiles: TileScripts
    notes: tuple[Problem, ...]
    outward: tuple[Reference, ...]
    """Its references to what is not its own: other maps, stories, variables and the clock."""
    odd_flags: tuple[Reference, ...]
    """Where it reads or sets a flag whose name reads as code."""

    @cached_property
    def folder(self) -> Path:
        return self.draft.folder

    @property
    def kinds(self) -> Kinds:
        return self.settings.kinds


def build_level(draft: Draft, tile_size: float | None = None, y_up: bool | None = None) -> Level:
    """The level in the given units, or else in its own. Raises with every problem found."""
    recovery = Recovery()
    level = partial_level(draft, recovery, tile_size, y_up)
    if level is None or recovery.faults:
        raise OverworldError(*problems_in(draft, recovery.faults[: limits.PROBLEMS]))
    return level


def partial_level(
    draft: Draft, recovery: Recovery, tile_size: float | None = None, y_up: bool | None = None
) -> Level | None:
    """As much of the level as can be read. It is fit to run only if `salvage` has no faults."""
    with recovery.collecting():
        return _build(draft, recovery, tile_size, y_up)
    return None


def read_ground(tables: Mapping[str, Any]) -> Ground:
    """The keys that fix a level's units, read as written. Raises `Invalid`."""
    keys = {folded(field.key) for field in table_of(Ground).fields}
    given = {key: value for key, value in tables.items() if folded(key) in keys}
    result: Ground = table_of(Ground).read(given, Reading(Units(), Units()))
    return result


def level_references(
    draft: Draft, settings: Settings, entities: tuple[EntityDef, ...]
) -> list[Reference]:
    """All but the names of entities that are meant for another map."""
    own = msgspec.structs.replace(settings, entity=(), clock=None)
    found = list(references_in(own, table_of(Settings)))
    seen: set[int] = set()
    plain: EntityDef | None = None
    for index, entity in enumerate(entities):
        if plain is not None and are_copies(entity, plain):
            continue
        references, before = (
            references_in(entity, ENTITY_TYPES, ("entity", index), seen),
            len(found),
        )
        if isinstance(entity, Character) and entity.schedule:
            references = (each for each in references if not _is_abroad(each, entity))
        found += references
        plain = entity if len(found) == before else plain
    if unused := _unused(draft.shared_scripts, found):
        found = [it for it in found if it.of not in _ENTITIES or _script_at(it) not in unused]
    return found


def _is_abroad(reference: Reference, character: Character) -> bool:
    match reference.path[2:]:
        case ("schedule", int(index), "do", *_):
            return reference.of in _ENTITIES and character.schedule[index].map is not None
    return False


def _script_at(reference: Reference) -> object:
    """The script that a reference is in, if any."""
    return reference.path[1] if reference.path[0] == "scripts" else None


def _unused(scripts: frozenset[str], references: list[Reference]) -> set[str]:
    """Those of some scripts that nothing else runs, directly or not."""
    unused, calls = set(scripts), [each for each in references if each.of == "script"]
    while used := unused & {each.name for each in calls if _script_at(each) not in unused}:
        unused -= used
    return unused


def _build(
    draft: Draft, recovery: Recovery, tile_size: float | None, y_up: bool | None
) -> Level | None:
    basis, terrain = Ground(), None
    with recovery.collecting():
        basis = read_ground(draft.tables)
        terrain = _base_terrain(draft, basis)
    if any(fault.path == ("format",) for fault in recovery.faults):
        return None  # Every key of another format would be reported as a mistake.
    has_ground = not recovery.faults
    bottom = terrain.bottom if terrain else 0.0
    written_in = Units(basis.tile_size, basis.y_up, bottom)
    units = Units(tile_size or basis.tile_size, basis.y_up if y_up is None else y_up, bottom)
    reading = Reading(written_in, units)
    settings: Settings = recovery.read(table_of(Settings), draft.tables, reading)
    entities = _read_entities(settings, reading, recovery)
    references = level_references(draft, settings, entities)
    remarks = _check_references(draft, settings, entities, references, recovery)

    areas = _areas_in_tiles(settings, units)
    if terrain is None:
        spots = [units.to_tiles(entity.at) for entity in (settings.player, *entities) if entity.at]
        for x, y, width, height in (area.rect for area in areas):
            spots += [(x, y), (x + width, y + height)]
        terrain = ground.open_terrain(spots)
    tiles = TileScripts((), None, units)
    if has_ground:
        with recovery.collecting():
            terrain = ground.overlaid(terrain, areas, settings.cells_per_tile)
        with recovery.collecting():
            tiles = TileScripts(settings.tile, settings.map, units)
    scripts = {name: compile_script(script) for name, script in settings.scripts.items()}
    notes = (*draft.notes, *problems_in(draft, remarks))
    outward = tuple(each for each in references if each.of in _OUTWARD)
    odd = tuple(odd_flags(references))
    return Level(
        draft, units, written_in, terrain, settings, entities, scripts, tiles, notes, outward, odd
    )


def _check_references(
    draft: Draft,
    settings: Settings,
    entities: tuple[EntityDef, ...],
    references: list[Reference],
    recovery: Recovery,
) -> list[Fault]:
    """Check every reference. Add the broken ones to the faults, or return them as warnings."""
    written = draft.tables.get(key_like("scripts", draft.tables) or "scripts")
    known = KnownNames(
        dict.fromkeys([PLAYER, *(entity.name for entity in entities), *settings.elsewhere]),
        written if recovery.faults and isinstance(written, Mapping) else settings.scripts,
        draft.folder,
        settings.hits,
    )
    remarks: list[Fault] = []
    for reference in references:
        if reference.of == "map" and may_be_added(reference.name, known.folder):
            continue
        found = remarks if reference.of in _FOUND_LATE else recovery.faults
        if len(found) < limits.PROBLEMS and (fault := dangling(reference, known)):
            found.append(fault)
    return remarks


def _base_terrain(draft: Draft, basis: Ground) -> Terrain | None:
    if draft.terrain is not None:
        if basis.map is not None or basis.size is not None:
            key = "ldtk" if key_like("ldtk", draft.tables) else "tiled"
            raise Invalid("the level has two maps", "Keep one of map, size, tiled and ldtk.", key)
        return draft.terrain
    if basis.map is not None:
        return ground.drawn_terrain(basis.map, basis.legend, basis.tile_size, basis.first_column)
    if basis.size is not None:
        return ground.sized_terrain(
            (basis.size[0] / basis.tile_size, basis.size[1] / basis.tile_size)
        )
    return None


def _read_entities(
    settings: Settings, reading: Reading, recovery: Recovery
) -> tuple[EntityDef, ...]:
    if len(settings.entity) > limits.ENTITIES:
        raise Invalid(f"more entities than the limit of {limits.ENTITIES:,}", "Split the level.")
    shape = EntityShape(settings.kinds)
    entities = [
        recovery.read_entity(shape, table, reading, index)
        for index, table in enumerate(settings.entity)
    ]
    names = unique_names([name_wanted(entity) for entity in entities])
    return tuple(
        entity if entity.name == name else msgspec.structs.replace(entity, name=name)
        for entity, name in zip(entities, names, strict=True)
    )


def _areas_in_tiles(settings: Settings, units: Units) -> list[ground.Area]:
    to_tiles = Reading(units, Units(bottom=units.bottom))
    areas = [*(ground.Area(rect=rect, kind="wall") for rect in settings.walls), *settings.terrain]
    return [table_of(ground.Area).read(area, to_tiles) for area in areas]
