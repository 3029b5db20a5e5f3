"""Entities in walls, and places that cannot be reached. Doors and other bodies count as open."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from overworld.behaviors.patrolling import Patrol
from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.checks.regions import Regions
from overworld.core.entity import ENTITY_TYPES, EntityDef, MapObject
from overworld.core.geometry import trig
from overworld.core.geometry.ground import (
    ENEMY_BARRIER,
    HAZARD,
    PIT,
    SOLID_GROUND,
    UPRIGHT,
    WALL,
    WATER,
)
from overworld.core.geometry.terrain import Terrain, TileRect
from overworld.core.geometry.units import XY
from overworld.core.shapes import Fault, KeyPath
from overworld.level.level import Level
from overworld.level.parts import NestedDefinitions
from overworld.objects.exits import Exit

_BRIDGES = ("platform", "unstable_platform", "geyser", "rock")
_MOVED_OUT = 1.0
"""How far to search for free ground around a start that is in a wall, in tiles."""
_TOUCHING = 1e-6


def in_walls(level: Level) -> Iterator[Fault]:
    terrain, is_bridged = level.terrain, _is_bridged(level)
    everyone: list[tuple[KeyPath, EntityDef]] = [(("player", "at"), level.settings.player)]
    everyone += ((("entity", index, "at"), e) for index, e in enumerate(level.entities))
    for path, entity in everyone:
        if isinstance(entity, Walker) and entity.at is not None:
            radius = entity.radius / level.units.tile_size
            stopped_by = _stopped_by(entity, is_bridged)
            if trouble := _misfit(terrain, level.units.to_tiles(entity.at), radius, stopped_by):
                fix = "Move it onto floor, or it will be moved to the nearest spot where it fits."
                yield Fault(path, f"it {trouble}", fix)
        elif isinstance(entity, MapObject) and entity.feels and _is_buried(level, entity):
            where = "inside a wall" if _box_cells(level, entity).size else "outside the map"
            yield Fault(path, f"it is wholly {where}", "Move it, or put floor under it.")


def cut_off_waypoints(level: Level) -> Iterator[Fault]:
    is_bridged, units, patrols = _is_bridged(level), level.units, NestedDefinitions(Patrol)
    regions_for = cache(lambda mask, climbs: Regions(level.terrain, mask, climbs=climbs))
    tried: set[object] = set()
    for index, entity in enumerate(level.entities):
        if not isinstance(entity, Character):
            continue
        found = [
            (key, *p) for key in ("behavior", "near") for p in patrols.of(getattr(entity, key))
        ]
        for key, path, patrol in found:
            regions = regions_for(_stopped_by(entity, is_bridged), patrol.jumps or is_bridged)
            home = regions.near(units.to_tiles(entity.at), _MOVED_OUT)
            trial = id(patrol), regions, frozenset(home)
            if patrol.warp_after is not None or not home or trial in tried:
                continue
            tried.add(trial)
            for number, stop in enumerate(patrol.route):
                if home.isdisjoint(regions.near(units.to_tiles(stop.at), 0.0)):
                    cause = f"the waypoint [{stop.at[0]:g}, {stop.at[1]:g}] cannot be reached"
                    fix = "Move it, or open a way to it. Until then it is skipped."
                    yield Fault(("entity", index, key, *path, "route", number), cause, fix)


def cut_off_exits(level: Level, arrivals: Iterable[XY | str | None]) -> Iterator[Fault]:
    """Find unreachable exits. The player may jump or fly, so only walls and unbridged water
    count."""
    exits = [(index, e) for index, e in enumerate(level.entities) if isinstance(e, Exit)]
    starts = _starts(level, arrivals) if exits else []
    if not starts:
        return
    player = level.settings.player
    regions = Regions(level.terrain, _stopped_by(player, _is_bridged(level)), climbs=True)
    reached = set().union(*(regions.near(level.units.to_tiles(at), _MOVED_OUT) for at in starts))
    for index, exit_ in exits if reached else ():
        touched = regions.within(_box(level, exit_))
        if reached.isdisjoint(touched) and not _is_buried(level, exit_):
            cause = "the player cannot reach this exit from any place of arrival"
            yield Fault(("entity", index, "at"), cause, "Move it, or open a way to it.")


def _starts(level: Level, arrivals: Iterable[XY | str | None]) -> list[XY]:
    spots = {entity.name: entity.at for entity in level.entities}
    points = (spots.get(way) if isinstance(way, str) else way for way in arrivals)
    starts = [point for point in (level.settings.player.at, *points) if point]
    if not starts:
        return []
    springs = _of_types(level, ("spring",))
    landings = (getattr(spring, "to", None) for spring in springs)
    return [*starts, *(spot.at for spot in landings if spot)]


def _of_types(level: Level, names: Iterable[str]) -> list[EntityDef]:
    types = tuple(ENTITY_TYPES.types[name] for name in names)
    return [entity for entity in level.entities if isinstance(entity, types)]


def _is_bridged(level: Level) -> bool:
    """Whether something here could carry a body over water, a pit or a cliff."""
    return bool(_of_types(level, _BRIDGES))


def _stopped_by(walker: Walker, is_bridged: bool) -> int:
    mask = SOLID_GROUND | (ENEMY_BARRIER if walker.body_class == "enemy" else 0)
    mask |= 0 if walker.swims else WATER
    if isinstance(walker, Character):
        mask |= PIT | HAZARD
        mask &= ~WATER if "floats" in walker.granted else mask
    return mask & UPRIGHT if is_bridged else mask


def _misfit(terrain: Terrain, at: XY, radius: float, stopped_by: int) -> str | None:
    (x, y), scale = at, terrain.cells_per_tile
    own = terrain.cells[terrain.window((x, y, 0, 0))]
    if not own.size:
        return "is outside the map" if terrain.bounded else None
    if own[0, 0] & stopped_by:
        return f"stands on a cell of {terrain.at(x, y)[0].replace('_', ' ')}"
    window = terrain.window((x - radius, y - radius, 2 * radius, 2 * radius))
    rows, columns = np.nonzero(terrain.cells[window] & (stopped_by & UPRIGHT))
    if not rows.size:
        return None
    dx = np.abs((columns + window[1].start + 0.5) / scale + terrain.origin[0] - x) - 0.5 / scale
    dy = np.abs((rows + window[0].start + 0.5) / scale + terrain.origin[1] - y) - 0.5 / scale
    gaps = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0))
    return "overlaps a wall" if gaps.min() < radius - _TOUCHING else None


def _is_buried(level: Level, thing: MapObject) -> bool:
    x, y, width, height = _box(level, thing)
    if level.terrain.at(x + width / 2, y + height / 2)[0] != "wall":
        return False
    return bool((_box_cells(level, thing) & WALL).all())


def _box_cells(level: Level, thing: MapObject) -> NDArray[np.uint16]:
    return level.terrain.cells[level.terrain.window(_box(level, thing))]


def _box(level: Level, thing: MapObject) -> TileRect:
    """The upright rectangle around an object's box, in tiles."""
    units, (cos, sin) = level.units, trig.unit_vector(thing.yaw)
    (x, y), (width, depth) = units.to_tiles(thing.at), (s / units.tile_size for s in thing.size)
    dx, dy = (part / units.tile_size for part in units.mirrored(*thing.box_offset))
    across, down = abs(cos) * width + abs(sin) * depth, abs(sin) * width + abs(cos) * depth
    return x + dx * cos - dy * sin - across / 2, y + dx * sin + dy * cos - down / 2, across, down
