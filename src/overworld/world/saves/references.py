"""Keeps the dictionaries that a game may hold in use over a restore: `memory` and `props`."""

from typing import Any

import msgspec

from overworld.core.entity import PLAYER, EntityDef
from overworld.world.state.actor import Actor
from overworld.world.state.game import Game
from overworld.world.state.records import Kept


class _Resident(msgspec.Struct, gc=False):
    holder: Any
    """Its actor, or on a map that was left its `Kept`."""
    spawned: EntityDef | None


def successors(old: Game, new: Game) -> dict[Actor, Actor | None]:
    """The restored self of each actor that may have a handle."""
    actors = [*old.map.by_name.values(), *old.travellers.roll.values()]
    return {actor: _successor(actor, old, new) for actor in actors}


def _successor(actor: Actor, old: Game, new: Game) -> Actor | None:
    """It has one if it is a traveller in the restored game, or if that is on its own map."""
    if actor.name == PLAYER:
        return new.player
    origin = old.origin_of(actor)
    if traveller := new.travellers.roll.get((origin, actor.name)):
        return traveller
    twin = new.map.by_name.get(actor.name) if new.map.key == origin else None
    if twin is None or twin.journey is not None:
        return None
    return None if actor.is_spawned and not actor.journey and twin.serial != actor.serial else twin


def pass_on(old: Game, new: Game) -> None:
    """Have a restored game keep its values in the dictionaries of the one that it replaces."""
    new.variables.memory = _refilled(old.variables.memory, new.variables.memory)
    new.player.memory = _refilled(old.player.memory, new.player.memory)
    if old.travellers.roll or new.travellers.roll:
        for actor, twin in successors(old, new).items():
            if twin and (actor.journey or twin.journey):
                twin.memory = _refilled(actor.memory, twin.memory)
    for key in old.records.keys() & new.records.keys():
        heirs, respawned = _residents(new, key), dict[str, EntityDef]()
        for name, resident in _residents(old, key).items():
            holder, spawned = resident.holder, resident.spawned
            if key == old.map.key == new.map.key and not _successor(holder, old, new):
                continue
            if new.travellers.has((key, name)):
                continue
            heir = heirs.get(name) or (None if spawned else _unchanged_resident(new, key, name))
            if heir is None:
                continue
            heir.holder.memory = _refilled(holder.memory, heir.holder.memory)
            # The level's own props are no part of a save.
            if spawned and heir.spawned:
                props = _refilled(spawned.props, heir.spawned.props)
                respawned[name] = msgspec.structs.replace(heir.spawned, props=props)
        if key == new.map.key:
            for name, definition in respawned.items():
                new.map.by_name[name].definition = definition
        record = new.records[key]
        record.spawned = [respawned.get(each.name, each) for each in record.spawned]


def _residents(game: Game, key: str) -> dict[str, _Resident]:
    if key == game.map.key:
        return {
            actor.name: _Resident(actor, actor.definition if actor.is_spawned else None)
            for actor in game.map.residents
            if actor.journey is None
        }
    record = game.records[key]
    spawned = {definition.name: definition for definition in record.spawned}
    for name in spawned:
        record.kept.setdefault(name, Kept())
    return {name: _Resident(kept, spawned.get(name)) for name, kept in record.kept.items()}


def _unchanged_resident(game: Game, key: str, name: str) -> _Resident | None:
    """One of the level's entities on a map that was left, of which the save had nothing to keep."""
    if key == game.map.key:
        return None
    return _Resident(game.records[key].kept.setdefault(name, Kept()), None)


def _refilled(held: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
    if held is not values:
        held.clear()
        held.update(values)
    return held
