"""Brings a save's travellers back, and fits their journeys to maps that were edited since."""

import weakref
import zlib
from collections.abc import Callable
from typing import Any

from overworld.characters.character import Character
from overworld.core.entity import ENTITY_TYPES, EntityDef
from overworld.core.errors import Problem
from overworld.core.shapes import Reading, Shape
from overworld.level.editions.checksums import checksums_of
from overworld.level.level import Level
from overworld.world.gameplay import crossing, journeys, roll
from overworld.world.gameplay.records import ground_checksum
from overworld.world.plans import arbitration
from overworld.world.saves.schema import Save, SavedTravellers
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, new_actor
from overworld.world.state.atlas import AddedMap, Atlas
from overworld.world.state.game import Game
from overworld.world.state.journeys import Spot
from overworld.world.state.overrides import take_up
from overworld.world.state.records import left_out
from overworld.world.state.time import Time, start_time
from overworld.world.state.travellers import WITH_THE_PLAYER, journey_of, key_of, schedule_of
from overworld.world.travel import courses
from overworld.world.travel.survey import reachable

_editions: dict[int, int] = {}


def map_editions(game: Game) -> dict[str, int]:
    keys = {leg.map for actor in game.travellers.roll.values() for leg in journey_of(actor).legs}
    keys |= {origin for origin, _ in game.travellers.roll} | set(game.travellers.maps)
    return {key: _edition(game.atlas.level(key)) for key in sorted(keys)}


def atlas_for(atlas: Atlas, save: Save) -> Atlas:
    """With the save's added maps. One that the game has added again counts as edited.

    One that the save lacks stays only if it was added before play began.
    """
    maps = {name: AddedMap(tables, "save") for name, tables in save.added_maps.items()}
    for name, added in atlas.added.items():
        if added.source == "setup" or (added.source == "play" and name in maps):
            maps[name] = added
    return atlas.with_maps(maps) if maps or atlas.added else atlas


def time_for(atlas: Atlas, saved: Time | None) -> Time:
    """The saved time of day, in a day that may have another length now."""
    then, now = saved or Time(), start_time(atlas.first.settings.clock)
    if then.minute == now.minute:
        return then
    if then.minute and now.minute:
        now.now = then.now * now.minute // then.minute
    return now


class Reunion:
    """With unedited maps it changes nothing, so that every journey goes on exactly."""

    def __init__(self, sim: Simulation, save: Save) -> None:
        self._sim, self._save, atlas = sim, save, sim.game.atlas
        self._saved = save.state.travellers or SavedTravellers()
        self._then = save.state.time or Time()
        self._spawned = {(key, table["name"]): table for key, table in save.spawned_travellers}
        self._entities: dict[str, dict[str, EntityDef]] = {}
        self._is_edited = self._then.minute != sim.game.time.minute or any(
            not atlas.has(key) or _edition(atlas.level(key)) != edition
            for key, edition in save.map_editions.items()
        )
        self._maps: list[str] = []
        self.notes: list[Problem] = []

    def actor_for(self, saved: Any) -> Actor | None:
        """A saved traveller, with only its journey so far. None if its level has lost it."""
        atlas, origin = self._sim.game.atlas, saved.journey.origin
        if not atlas.has(origin):
            return None
        level, table = atlas.level(origin), self._spawned.get((origin, saved.name))
        if table is not None:
            definition: EntityDef | None = spawned_from(table, Reading(level.units, level.units))
        else:
            if origin not in self._entities:
                self._entities[origin] = {entity.name: entity for entity in level.entities}
            definition = self._entities[origin].get(saved.name)
        if not isinstance(definition, Character):
            return None
        actor = new_actor(definition, is_spawned=table is not None)
        actor.journey = saved.journey
        return actor

    def departed(self) -> set[tuple[str, str]]:
        """Of the level's entities that are not their maps' any more."""
        actors = [*self._save.state.map.actors, *self._saved.away]
        travellers = (actor for actor in actors if actor.journey and self.actor_for(actor))
        return {(it.journey.origin, it.name) for it in travellers} | set(self._saved.removed)

    def take_roll(self, fill: Callable[[Actor, Any], None]) -> None:
        """The part that can fail. Those on the running map are on it already."""
        sim, game, travellers = self._sim, self._sim.game, self._sim.game.travellers
        actors = [actor for actor in sim.map.residents if actor.journey is not None]
        for saved in self._saved.away:
            if (actor := self.actor_for(saved)) is None:
                self.notes += left_out([saved.name], ())
            else:
                fill(actor, saved)
                take_up(actor, saved.overrides, sim.map.reading)
                actors.append(actor)
        if game.time.minute:
            starts = [game.atlas.first_key, *self._saved.maps, *game.records, *game.atlas.added]
            self._maps = reachable(game.atlas, starts)
        known = {WITH_THE_PLAYER, *map(key_of, actors)}
        for actor in actors:
            if journey_of(actor).leader not in known:
                journey_of(actor).leader = None
            travellers.add(actor)
        travellers.removed = dict.fromkeys(self._saved.removed)
        travellers.changed_maps = set(self._saved.changed_maps)
        travellers.notices = [] if self._is_edited else self._saved.notices
        for actor in actors:
            if self._is_edited:
                self._start_over(actor)
            elif actor.row != GONE:
                actor.doing = courses.doing_of(game, actor)
        _require_no_ring(game)

    def finish(self) -> None:
        """Now that the world shows the restored game."""
        sim = self._sim
        for key in sim.game.atlas.added:
            sim.game.declare_vars(sim.game.atlas.level(key))
        roll.call_roll(sim, self._maps)
        sim.ways.seen_version = sim.router.version - self._saved.has_news
        if self._is_edited:
            for actor in filter(sim.map.exists, sim.game.travellers.roll.values()):
                arbitration.replan(sim, actor)
        journeys.prepare(sim)

    def _start_over(self, actor: Actor) -> None:
        sim, game, journey = self._sim, self._sim.game, journey_of(actor)
        if actor.row != GONE:
            spot = crossing.spot_of(sim, actor, game.time.now)
        elif not game.atlas.has((spot := journey.spot_at(self._then.now)).map):
            units = game.atlas.level(journey.origin).units
            spot = Spot(journey.origin, units.to_tiles(actor.definition.at))
        journey.review_from, journey.is_pursuing = None, False
        journey.left_at = max(game.time.played - (self._then.played - journey.left_at), 0)
        game.travellers.start_over(actor, spot)
        if schedule_of(actor) and game.time.minute:
            game.travellers.send_home(actor)


def spawned_from(table: dict[str, Any], reading: Reading, shape: Shape = ENTITY_TYPES) -> EntityDef:
    definition: EntityDef = shape.read(table, reading)
    # Reading copies them, but they may be shared with other saved values.
    definition.props.update(table.get("props", {}))
    return definition


def _require_no_ring(game: Game) -> None:
    roll = game.travellers.roll
    for actor in roll.values():
        for _ in range(len(roll) + 1):
            if (leader := journey_of(actor).leader) in (None, WITH_THE_PLAYER):
                break
            actor = roll[leader or WITH_THE_PLAYER]
        else:
            raise ValueError("travellers lead one another in a ring")


def _edition(level: Level) -> int:
    if id(level) not in _editions:
        entities = repr(sorted(checksums_of(level).items())).encode()
        _editions[id(level)] = zlib.crc32(entities, ground_checksum(level.terrain))
        weakref.finalize(level, _editions.pop, id(level))
    return _editions[id(level)]
