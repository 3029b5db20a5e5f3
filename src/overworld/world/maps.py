"""Entering and leaving maps. Only the current one runs; the others keep a record."""

import copy
import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

from overworld.core.entity import ENTITY_TYPES, EntityDef, MapObject
from overworld.core.errors import Problem, input_error, quoted, suggestion
from overworld.core.geometry.ground import COVERED, HAZARD, PIT
from overworld.core.geometry.terrain import Terrain
from overworld.core.geometry.units import XY
from overworld.core.shapes import Fault, Reading
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.events import Detected
from overworld.kernels import columns as c
from overworld.level.report import problems_in
from overworld.world.actor import GONE, Actor
from overworld.world.saves.editions import start_checksum
from overworld.world.space import Edit
from overworld.world.stage import Stage

if TYPE_CHECKING:
    from overworld.world.game import Game


_UNSAFE = PIT | HAZARD | COVERED


class Kept(msgspec.Struct, omit_defaults=True):
    """What lasts of one entity."""

    on: bool = False
    memory: dict[str, Any] = {}
    place: tuple[float, float, float] | None = None
    """Where a loose object was left, in tiles."""


class Edition(msgspec.Struct, omit_defaults=True):
    """The level as it was, so that what an author has changed since can be told."""

    ground: int
    """A checksum of its terrain."""
    types: dict[str, str] = {}
    """Of each entity that is on or remembers something."""
    starts: dict[str, int] = {}
    """A checksum of the start of each loose object."""
    format1_starts: dict[str, int] = {}
    """The same, from a format 1 save, of a map that has not been entered since."""

    def is_moved(self, actor: Actor) -> bool:
        if actor.name in self.format1_starts:
            from overworld.world.saves import checksums1

            return self.format1_starts[actor.name] != checksums1.start_checksum(actor.definition)
        start = start_checksum(actor.definition)
        return self.starts.get(actor.name, start) != start

    def is_retyped(self, actor: Actor) -> bool:
        return self.types.get(actor.name, actor.handle.type) != actor.handle.type


class Record(msgspec.Struct, omit_defaults=True):
    """A map's lasting changes."""

    removed: list[str] = []
    spawned: list[Any] = []
    kept: dict[str, Kept] = {}
    edits: list[Edit] = []
    edition: Edition | None = None
    """No part of the state hash."""


def edition_of_map(stage: Stage) -> Edition:
    edition = Edition(ground_checksum(stage.level.terrain))
    for actor in stage.actors[1:]:
        if actor.row != GONE and not actor.is_spawned:
            if actor.on or actor.memory:
                edition.types[actor.name] = actor.handle.type
            if is_loose(actor.definition):
                edition.starts[actor.name] = start_checksum(actor.definition)
    return edition


@lru_cache(maxsize=4)
def ground_checksum(terrain: Terrain) -> int:
    checksum = zlib.crc32(msgspec.msgpack.encode((terrain.cells.shape, terrain.origin)))
    return zlib.crc32(terrain.heights.tobytes(), zlib.crc32(terrain.cells.tobytes(), checksum))


def is_loose(definition: EntityDef) -> bool:
    return isinstance(definition, MapObject) and definition.loose


def left_out(missing: Iterable[str], displaced: Iterable[str]) -> list[Problem]:
    """Notes on saved entities that the level no longer has, or whose names it has taken."""
    causes = dict.fromkeys(missing, "it is in the save, but no longer in the level")
    causes |= dict.fromkeys(displaced, "the save has a spawned entity of this name too")
    fix = "The saved one is left out."
    return [Problem(cause, fix, entity=name) for name, cause in causes.items()]


def record_of(stage: Stage) -> Record:
    lasting = {entity.name for entity in stage.level.entities if entity.persistent}
    record = Record([name for name in stage.removed if name in lasting], edits=stage.space.edits)
    for actor in stage.actors[1:]:
        if actor.row == GONE or not actor.definition.persistent:
            continue
        if actor.is_spawned:
            record.spawned.append(actor.definition)
        kept = Kept(actor.on, copy.deepcopy(actor.memory))
        if is_loose(actor.definition) and stage.present(actor.name):
            kept.place = (*stage.space.xy(actor.row), stage.space.real[c.Z][actor.row])
        if kept != Kept():
            record.kept[actor.name] = kept
    record.edition = edition_of_map(stage)
    return record


def build_stage(game: "Game", key: str, arrive: str | XY | None) -> Stage:
    """A map with everyone in place, but not yet started. Nothing outside it is touched."""
    level, record = game.atlas.level(key), game.records.get(key) or Record()
    for note in level.notes:
        game.atlas.tell(note)
    stage = Stage(game, key, level)
    for edit in record.edits:
        stage.space.edit(edit)
    stage.removed = dict.fromkeys(record.removed)
    stage.add_player()
    for definition in level.entities:
        if definition.name not in stage.removed:
            stage.add(definition)
    places = _recall(stage, record)
    present = [a for a in stage.actors[1:] if holds(a.definition.exists_when, StageFacts(stage))]
    # Boxes first, as others may stand on them.
    for actor in sorted(present, key=lambda actor: actor.definition.body_class != "object"):
        if not stage.appear(actor):
            game.atlas.tell(_moved_note(stage, actor))
        if place := places.get(actor):
            stage.bodies.place(actor, place[:2], place[2])
    _bring_player(stage, arrive)
    return stage


def _recall(stage: Stage, record: Record) -> dict[Actor, tuple[float, float, float]]:
    """Add what was spawned and give back what was kept. Returns where loose objects were left."""
    displaced, places, then = [], {}, record.edition or Edition(0)
    for table in record.spawned:
        spawned: EntityDef = ENTITY_TYPES.read(table, stage.reading)
        if spawned.name in stage.by_name:
            displaced.append(spawned.name)
        else:
            stage.add(spawned, is_spawned=True)
    for name, kept in record.kept.items():
        actor = stage.by_name.get(name)
        if actor is None or name in displaced or then.is_retyped(actor):
            continue
        actor.on, actor.memory = kept.on, copy.deepcopy(kept.memory)
        if kept.place and is_loose(actor.definition) and not then.is_moved(actor):
            places[actor] = kept.place
    for note in left_out((name for name in record.kept if name not in stage.by_name), displaced):
        file = stage.level.draft.file
        stage.game.atlas.tell(msgspec.structs.replace(note, file=file and str(file)))
    return places


def start_stage(stage: Stage) -> None:
    """Let every type set its entities up. How a map starts is no news, so it sends no switches."""
    game, told = stage.game, len(stage.game.events)
    for actor in stage.actors[1:]:
        if actor.row != GONE and stage.present(actor.name):
            stage.begin(actor)
    stage.touches.note_arrival()
    stage.wiring.settle()
    stage.restamp_objects()
    quiet = ("switched", "spawned", "removed")
    game.events[told:] = [event for event in game.events[told:] if event.kind not in quiet]
    game.aim_camera()
    game.events += [Detected(entity.name, game.frame) for entity in game.world.detected[:1]]


class StageFacts:
    """What conditions read, on a stage that is not the current one yet."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def fact(self, fact: tuple[Any, str]) -> int:
        if fact[0] != "on":
            return self._stage.game.fact(fact)
        actor = self._stage.by_name.get(fact[1])
        return int(actor is not None and actor.on)


def _bring_player(stage: Stage, arrive: str | XY | None) -> None:
    level, player, terrain = stage.level, stage.player, stage.space.terrain
    at, z = level.settings.player.at, level.settings.player.z
    if isinstance(arrive, str):
        door = stage.by_name.get(arrive)
        if door is None:
            cause = f"no entity is named {quoted(arrive)}, at which the player should arrive"
            raise input_error(cause, suggestion(arrive, stage.by_name), file=level.draft.file)
        at, z = door.definition.at, door.definition.z
    elif arrive is not None:
        at, z = Reading(level.written_in, level.units).point(arrive), None
    is_chosen = at is not None
    if at is None:
        middle = [
            start + side / 2 for start, side in zip(terrain.origin, terrain.size, strict=True)
        ]
        spot = (middle[0] // 1 + 0.5, middle[1] // 1 + 0.5) if terrain.bounded else (0.0, 0.0)
        at = stage.units.from_tiles(
            *(stage.space.nearest_fit(player.row, spot, 0.0, _UNSAFE) or spot)
        )
    player.definition = msgspec.structs.replace(player.definition, at=at, z=z)
    stage.bodies.shape(player)
    if not stage.appear(player) and is_chosen and arrive is None:
        stage.game.atlas.tell(_moved_note(stage, player))


def _moved_note(stage: Stage, actor: Actor) -> Problem:
    x, y = Reading(stage.units, stage.level.written_in).point(actor.home)
    cause, fix = f"it does not fit there, so it starts at [{x:g}, {y:g}]", "Move it onto floor."
    if actor.is_spawned:
        return Problem(cause, fix, entity=actor.name)
    names = (entity.name for entity in stage.level.entities)
    index = next((at for at, name in enumerate(names) if name == actor.name), None)
    path = ("player", "at") if index is None else ("entity", index, "at")
    return problems_in(stage.level.draft, [Fault(path, cause, fix)])[0]
