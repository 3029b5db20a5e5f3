"""Takes down what lasts of a map that is left, and gives it back on return."""

import zlib
from collections.abc import Container
from functools import lru_cache
from typing import Any

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef, MapObject
from overworld.core.geometry.terrain import Terrain
from overworld.level.editions.checksums import start_checksum
from overworld.world.gameplay import lifecycle, remains
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, new_actor
from overworld.world.state.map import Map
from overworld.world.state.overrides import take_up
from overworld.world.state.records import (
    Edition,
    Kept,
    Record,
    copy_lasting,
    has_lasting_state,
    left_out,
)


def is_loose(definition: EntityDef) -> bool:
    return isinstance(definition, MapObject) and definition.loose


@lru_cache(maxsize=4)
def ground_checksum(terrain: Terrain) -> int:
    checksum = zlib.crc32(msgspec.msgpack.encode((terrain.cells.shape, terrain.origin)))
    for layer in (terrain.cells, terrain.heights, terrain.costs):
        checksum = zlib.crc32(layer.tobytes(), checksum)
    return checksum


def edition_of(map_: Map) -> Edition:
    edition = Edition(ground_checksum(map_.level.terrain))
    for actor in map_.residents:
        if actor.is_native:
            if has_lasting_state(actor):
                edition.types[actor.name] = ENTITY_TYPES.name_of(actor.definition)
            if _stays_put(actor):
                edition.starts[actor.name] = start_checksum(actor.definition)
    return edition


def is_retyped(edition: Edition, actor: Actor) -> bool:
    now = ENTITY_TYPES.name_of(actor.definition)
    return edition.types.get(actor.name, now) != now


def record_of(sim: Simulation, leaving: Container[Actor] = ()) -> Record:
    """Travellers are no part of it, nor are those `leaving`, who are about to be."""
    map_ = sim.map
    lasting = {entity.name for entity in map_.level.entities if entity.persistent}
    record = Record([name for name in map_.removed if name in lasting], edits=map_.ground.edits)
    for actor in map_.residents:
        if not actor.definition.persistent or actor.journey is not None or actor in leaving:
            continue
        if actor.is_spawned:
            record.spawned.append(actor.definition)
        kept = record.kept[actor.name] = Kept()
        copy_lasting(actor, kept)
        if _stays_put(actor) and map_.exists(actor):
            kept.place = (*sim.bodies.position(actor.row), sim.bodies.z(actor.row))
            kept.remains = remains.posed_remains_of(sim, actor)
    record.streams = map_.streams | map_.used_streams(map_.residents, sim.game.seed)
    record.missing, record.edition = map_.missing, edition_of(map_)
    return record


def recall(sim: Simulation, record: Record) -> dict[Actor, Any]:
    """Add what was spawned and give back what lasts. Returns a `Kept` for each to `put_back`."""
    map_, displaced, lying, then = sim.map, [], {}, record.edition or Edition(0)
    for spawned in record.spawned:
        if spawned.name in map_.by_name:
            displaced.append(spawned.name)
        else:
            lifecycle.attach(sim, new_actor(spawned, is_spawned=True))
    for name, kept in record.kept.items():
        actor = map_.by_name.get(name)
        if actor is None or name in displaced or is_retyped(then, actor):
            continue
        give_back(sim, kept, actor)
        if kept.place and (kept.remains or is_loose(actor.definition)):
            place = None if _is_moved(then, actor) else kept.place
            lying[actor] = Kept(place=place, remains=kept.remains)
    file = map_.level.draft.file
    missing = (name for name in record.changed() if name not in map_.by_name)
    for note in left_out((name for name in missing if name not in map_.removed), displaced):
        sim.game.atlas.warn_once(msgspec.structs.replace(note, file=file and str(file)))
    return lying


def give_back(sim: Simulation, kept: Any, actor: Actor) -> None:
    """What lasts of an entity, which has been made anew and is yet to appear."""
    copy_lasting(kept, actor)
    if actor.overrides:
        take_up(actor, actor.overrides, sim.map.reading)
        sim.map.wiring.connect(actor)
        lifecycle.reshape(sim, actor, is_new=True)


def put_back(sim: Simulation, actor: Actor, kept: Any) -> None:
    """Make an entity that has just appeared lie as it was left."""
    if kept.place:
        sim.placement.teleport(actor, kept.place[:2], kept.place[2])
    if kept.remains:
        remains.lay_out(sim, actor, kept.remains)


def _stays_put(actor: Actor) -> bool:
    return is_loose(actor.definition) or "dead" in actor.states


def _is_moved(edition: Edition, actor: Actor) -> bool:
    if actor.name in edition.format1_starts:
        from overworld.level.editions import format1

        return edition.format1_starts[actor.name] != format1.start_checksum(actor.definition)
    start = start_checksum(actor.definition)
    return edition.starts.get(actor.name, start) != start
