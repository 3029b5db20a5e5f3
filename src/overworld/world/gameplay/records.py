"""Takes down what lasts of a map that is left, and gives it back on return."""

import zlib
from functools import lru_cache

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef, MapObject
from overworld.core.geometry.terrain import Terrain
from overworld.level.editions.checksums import start_checksum
from overworld.world.gameplay import lifecycle
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, new_actor
from overworld.world.state.map import Map
from overworld.world.state.records import (
    XYZ,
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
    return zlib.crc32(terrain.heights.tobytes(), zlib.crc32(terrain.cells.tobytes(), checksum))


def edition_of(map_: Map) -> Edition:
    edition = Edition(ground_checksum(map_.level.terrain))
    for actor in map_.residents:
        if not actor.is_spawned:
            if has_lasting_state(actor):
                edition.types[actor.name] = ENTITY_TYPES.name_of(actor.definition)
            if is_loose(actor.definition):
                edition.starts[actor.name] = start_checksum(actor.definition)
    return edition


def is_retyped(edition: Edition, actor: Actor) -> bool:
    now = ENTITY_TYPES.name_of(actor.definition)
    return edition.types.get(actor.name, now) != now


def record_of(sim: Simulation) -> Record:
    map_ = sim.map
    lasting = {entity.name for entity in map_.level.entities if entity.persistent}
    record = Record([name for name in map_.removed if name in lasting], edits=map_.ground.edits)
    for actor in map_.residents:
        if not actor.definition.persistent:
            continue
        if actor.is_spawned:
            record.spawned.append(actor.definition)
        is_lying = is_loose(actor.definition) and map_.exists(actor)
        if is_lying or has_lasting_state(actor):
            kept = record.kept[actor.name] = Kept()
            copy_lasting(actor, kept)
            if is_lying:
                kept.place = (*sim.bodies.position(actor.row), sim.bodies.z(actor.row))
    record.streams = map_.streams | map_.used_streams(map_.residents, sim.game.seed)
    record.edition = edition_of(map_)
    return record


def recall(sim: Simulation, record: Record) -> dict[Actor, XYZ]:
    """Add what was spawned and give back what was kept. Returns where loose objects were left."""
    map_, displaced, places, then = sim.map, [], {}, record.edition or Edition(0)
    for table in record.spawned:
        spawned: EntityDef = ENTITY_TYPES.read(table, map_.reading)
        if spawned.name in map_.by_name:
            displaced.append(spawned.name)
        else:
            lifecycle.attach(sim, new_actor(spawned, is_spawned=True))
    for name, kept in record.kept.items():
        actor = map_.by_name.get(name)
        if actor is None or name in displaced or is_retyped(then, actor):
            continue
        copy_lasting(kept, actor)
        if kept.place and is_loose(actor.definition) and not _is_moved(then, actor):
            places[actor] = kept.place
    file = map_.level.draft.file
    for note in left_out((name for name in record.kept if name not in map_.by_name), displaced):
        sim.game.atlas.warn_once(msgspec.structs.replace(note, file=file and str(file)))
    return places


def _is_moved(edition: Edition, actor: Actor) -> bool:
    if actor.name in edition.format1_starts:
        from overworld.level.editions import format1

        return edition.format1_starts[actor.name] != format1.start_checksum(actor.definition)
    start = start_checksum(actor.definition)
    return edition.starts.get(actor.name, start) != start
