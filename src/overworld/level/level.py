"""Checks a draft, and gives it the units that the game works in."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

import overworld.behaviors
import overworld.characters
import overworld.objects
import overworld.scripts  # noqa: F401 - importing a catalog registers its types
from overworld.core import limits
from overworld.core.definition import table_of
from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, compiled
from overworld.core.errors import OverworldError, Problem
from overworld.core.orders import Order
from overworld.core.shapes import Fault, Invalid, Reading, folded
from overworld.core.terrain import Terrain
from overworld.core.units import Units
from overworld.level import ground
from overworld.level.draft import Draft
from overworld.level.kinds import EntityShape, Kinds
from overworld.level.names import unique_names
from overworld.level.references import Known, Mention, dangling, mentions
from overworld.level.report import problems_in
from overworld.level.settings import Ground, Settings
from overworld.level.tiles import TileScripts

_MOST_FAULTS = 200
# The game may yet supply these, and a level is worth trying before its neighbors are made.
_FOUND_LATE = ("map", "function")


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

    @property
    def folder(self) -> Path:
        return self.draft.file.parent if self.draft.file else Path()

    @property
    def kinds(self) -> Kinds:
        return self.settings.kinds


def build_level(draft: Draft, tile_size: float | None = None, y_up: bool | None = None) -> Level:
    """The level in the given units, or else in its own. Raises with every problem found."""
    try:
        return _build(draft, tile_size, y_up)
    except Invalid as error:
        raise OverworldError(*problems_in(draft, error.faults[:_MOST_FAULTS])) from None


def read_ground(tables: Mapping[str, Any]) -> Ground:
    """The keys that fix a level's units, read as written. Raises `Invalid`."""
    keys = {folded(field.key) for field in table_of(Ground).fields}
    given = {key: value for key, value in tables.items() if folded(key) in keys}
    result: Ground = table_of(Ground).read(given, Reading(Units(), Units()))
    return result


def level_mentions(settings: Settings, entities: tuple[EntityDef, ...]) -> Iterator[Mention]:
    yield from mentions(msgspec.structs.replace(settings, entity=()), table_of(Settings))
    seen: set[int] = set()
    for index, entity in enumerate(entities):
        yield from mentions(entity, ENTITY_TYPES, ("entity", index), seen)


def _build(draft: Draft, tile_size: float | None, y_up: bool | None) -> Level:
    basis = read_ground(draft.tables)
    terrain = _base_terrain(draft, basis)
    bottom = terrain.bottom if terrain else 0.0
    written_in = Units(basis.tile_size, basis.y_up, bottom)
    units = Units(tile_size or basis.tile_size, basis.y_up if y_up is None else y_up, bottom)
    reading = Reading(written_in, units)
    settings, entities = _read_all(draft.tables, reading)

    known = Known(
        dict.fromkeys([PLAYER, *(entity.name for entity in entities)]),
        settings.scripts,
        draft.file.parent if draft.file else Path(),
    )
    faults: list[Fault] = []
    remarks = list(_unsimulated(entities))
    for mention in level_mentions(settings, entities):
        if len(faults) < _MOST_FAULTS and (fault := dangling(mention, known)):
            (remarks if mention.of in _FOUND_LATE else faults).append(fault)
    if faults:
        raise Invalid.of(faults)

    areas = _areas_in_tiles(settings, units)
    if terrain is None:
        spots = [units.to_tiles(entity.at) for entity in (settings.player, *entities) if entity.at]
        for x, y, width, height in (area.rect for area in areas):
            spots += [(x, y), (x + width, y + height)]
        terrain = ground.open_terrain(spots)
    return Level(
        draft,
        units,
        written_in,
        ground.overlaid(terrain, areas, settings.cells_per_tile),
        settings,
        entities,
        {name: compiled(script) for name, script in settings.scripts.items()},
        TileScripts(settings.tile, settings.map, units),
        (*draft.notes, *problems_in(draft, remarks)),
    )


def _base_terrain(draft: Draft, basis: Ground) -> Terrain | None:
    if draft.terrain is not None:
        if basis.map is not None or basis.size is not None:
            raise Invalid("the level has two maps", "Keep one of map, size and tiled.", "tiled")
        return draft.terrain
    if basis.map is not None:
        return ground.drawn_terrain(basis.map, basis.legend, basis.tile_size)
    if basis.size is not None:
        return ground.sized_terrain(
            (basis.size[0] / basis.tile_size, basis.size[1] / basis.tile_size)
        )
    return None


def _read_all(
    tables: Mapping[str, Any], reading: Reading
) -> tuple[Settings, tuple[EntityDef, ...]]:
    faults: list[Fault] = []
    try:
        settings: Settings = table_of(Settings).read(tables, reading)
    except Invalid as error:
        # Go on with what the entities need, so that one pass tells of their problems too.
        faults += error.faults
        needed = {key: value for key, value in tables.items() if folded(key) in ("kinds", "entity")}
        try:
            settings = table_of(Settings).read(needed, reading)
        except Invalid:
            raise error from None
    if len(settings.entity) > limits.ENTITIES:
        raise Invalid(f"more entities than the limit of {limits.ENTITIES:,}", "Split the level.")
    entities, shape = [], EntityShape(settings.kinds)
    for index, table in enumerate(settings.entity):
        try:
            entities.append(shape.read(table, reading))
        except Invalid as error:
            faults += error.under("entity", index)
            if len(faults) >= _MOST_FAULTS:
                break
    if faults:
        raise Invalid.of(faults)
    names = unique_names([entity.name for entity in entities])
    return settings, tuple(
        entity if entity.name == name else msgspec.structs.replace(entity, name=name)
        for entity, name in zip(entities, names, strict=True)
    )


def _areas_in_tiles(settings: Settings, units: Units) -> list[ground.Area]:
    to_tiles = Reading(units, Units(bottom=units.bottom))
    areas = [*(ground.Area(rect=rect, kind="wall") for rect in settings.walls), *settings.terrain]
    return [table_of(ground.Area).read(area, to_tiles) for area in areas]


def _unsimulated(entities: tuple[EntityDef, ...]) -> Iterator[Fault]:
    counts = Counter(ENTITY_TYPES.name_of(entity) for entity in entities if not entity.simulated)
    if counts:
        listed = ", ".join(f"{name} ({count})" for name, count in counts.items())
        yield Fault((), f"these types are not simulated: {listed}", "They load, and do nothing.")
