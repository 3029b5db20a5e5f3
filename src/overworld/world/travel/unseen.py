"""Builds the ground of a map that is not running, from its level and its record."""

from typing import Any

from overworld.characters.character import Character
from overworld.core.entity import EntityDef, MapObject, Passable, Portal
from overworld.core.geometry.ground import STEP_HEIGHT
from overworld.core.shapes import Reading
from overworld.core.vocabulary.conditions import (
    ALWAYS,
    NEVER,
    Fact,
    Facts,
    Test,
    facts_read,
    holds,
)
from overworld.level.level import Level
from overworld.world.navigation.obstacles import Obstacles
from overworld.world.navigation.router import Router
from overworld.world.physics.grid import GridBodies
from overworld.world.physics.neighbors import Neighbors
from overworld.world.physics.placement import Placement
from overworld.world.physics.queries import Queries
from overworld.world.physics.shapes import shape
from overworld.world.state.actor import new_actor, removed_actor
from overworld.world.state.map import Map
from overworld.world.state.overrides import overridden
from overworld.world.state.records import Kept, Record
from overworld.world.travel.grounds import Landmark, MapGround, gateways_of, slow_doors_of

_MOST_STATES = 4
_NOTHING_KEPT = Kept()
_Presence = tuple[bool, ...]


class UnseenMap:
    """Its ground is built anew only when a door or an exit is otherwise than it has been."""

    def __init__(self, key: str, level: Level, record: Record | None) -> None:
        self.key, self.level, self.record = key, level, record
        self._known = record or Record()
        removed = set(self._known.removed)
        own = (entity for entity in level.entities if entity.name not in removed)
        self._entities: dict[str, EntityDef] = {it.name: it for it in (*self._known.spawned, *own)}
        for name, kept in self._known.kept.items():
            if kept.overrides and name in self._entities:
                reading = Reading(level.units, level.units)
                self._entities[name] = overridden(self._entities[name], kept.overrides, reading)
        self._fixtures = [
            (entity, self._passable_when(entity))
            for entity in self._entities.values()
            if _shapes_routes(entity) and self._kept(entity.name).remains is None
        ]
        self.facts: set[Fact] = {
            fact
            for entity, passable in self._fixtures
            for test in (entity.exists_when, passable)
            for fact in facts_read(test)
            if fact[0] != "on"
        }
        """Those that its ground depends on. No `on` changes while a map is not running."""
        self._grounds: dict[_Presence, MapGround] = {}

    def ground(self, facts: Facts | None) -> MapGround:
        """With no facts, as open as it could ever be."""
        scale = self.level.units.tile_size
        presence = tuple(_is_present(*fixture, facts, scale) for fixture in self._fixtures)
        if presence not in self._grounds:
            if len(self._grounds) >= _MOST_STATES:
                self._grounds.clear()
            self._grounds[presence] = self._build(presence)
        return self._grounds[presence]

    def landmark(self, name: str) -> Landmark | None:
        if (entity := self._entities.get(name)) is None:
            return None
        return Landmark(self.level.units.to_tiles(entity.at), entity.inside)

    def _build(self, presence: _Presence) -> MapGround:
        map_ = Map(self.key, self.level)
        for edit in self._known.edits:
            map_.ground.edit(edit)
        queries, router = Queries(map_, Neighbors(map_)), Router(map_.terrain)
        obstacles = Obstacles(map_, queries, router)
        placement = Placement(map_, queries, GridBodies(map_), lambda _: None, obstacles.update)
        map_.add(removed_actor(""), seed=0)  # The first row is the player's.
        for (entity, _), is_present in zip(self._fixtures, presence, strict=True):
            if is_present:
                map_.add(actor := new_actor(entity), seed=0)
                shape(map_, actor)
                placement.appear(actor)
                if place := self._kept(entity.name).place:
                    placement.teleport(actor, place[:2], place[2])
        gateways, doors = gateways_of(map_.residents, queries), slow_doors_of(map_, queries)
        return MapGround(self.level, router, gateways, doors, self.landmark)

    def _kept(self, name: str) -> Any:
        return self._known.kept.get(name, _NOTHING_KEPT)

    def _passable_when(self, entity: EntityDef) -> Test:
        notes = self._kept(entity.name).notes
        return entity.passable_when(notes) if isinstance(entity, Passable) else NEVER


def _shapes_routes(entity: EntityDef) -> bool:
    if isinstance(entity, Character):
        return entity.pinned and entity.solid and not entity.schedule
    return isinstance(entity, MapObject) and (entity.solid or isinstance(entity, Portal))


def _is_present(
    entity: EntityDef, passable_when: Test, facts: Facts | None, tile_size: float
) -> bool:
    if facts is not None:
        return holds(entity.exists_when, facts) and not holds(passable_when, facts)
    if passable_when != NEVER or not isinstance(entity, MapObject):
        return False
    # An exit or a bridge that may be there helps, and an obstacle that may go does not hinder.
    if isinstance(entity, Portal) or entity.height <= STEP_HEIGHT * tile_size:
        return True
    may_go = entity.loose or entity.breakable or isinstance(entity.interaction, Passable)
    return entity.exists_when == ALWAYS and not may_go
