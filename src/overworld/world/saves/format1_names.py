"""Parts the engine's names from the game's in a format 1 save, which kept them together."""

import inspect
import re
from collections.abc import Container, Iterable, Iterator
from typing import Any

from overworld.behaviors import delegation
from overworld.behaviors.base import BuiltInBehavior
from overworld.characters.player import Player
from overworld.core import released
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, FUNCTIONS, PLAYER, EntityDef
from overworld.core.errors import OverworldError
from overworld.core.origin import is_built_in
from overworld.core.schema.walk import definitions_in
from overworld.core.shapes import Reading, folded
from overworld.core.vocabulary.events import EVENT_TYPES
from overworld.minds.mind import Mind, resolve_goal
from overworld.world.saves import spellings
from overworld.world.saves.events import has_fields, own_classes
from overworld.world.saves.spellings import Names
from overworld.world.state.atlas import Atlas

Json = dict[str, Any]

_OF_ANY_PART = [
    names for owner, names in spellings.FORMAT1_NAMES.items() if not issubclass(owner, EntityDef)
]
"""The names of behaviors and interactions, which an entity's type alone does not rule out."""


def part_names(save: Json, atlas: Atlas) -> None:
    state = save["state"]
    level = atlas.level(save["maps"][state["current"]])
    reading = Reading(level.units, level.units)
    definitions = _definitions(level.entities, save["spawned"], reading) | {PLAYER: Player()}
    types = _types(state["records"][state["current"]])
    for actor in state["stage"]["actors"]:
        name, forced = actor["name"], actor.get("forced")
        owners = [definitions.get(name), forced and BEHAVIORS.read(forced, reading)]
        _part_actor(actor, _names_of(types.get(name), owners, reading))
        if _may_delegate(actor, owners, reading):
            actor.setdefault("notes", {})[delegation.DELEGATES] = [delegation.UNKNOWN]
        if awareness := actor.get("awareness"):
            renamed = spellings.FORMAT1_AWARENESS
            actor["awareness"] = {renamed.get(key, key): item for key, item in awareness.items()}
    for key, record in zip(save["maps"], state["records"], strict=True):
        _part_record(record, key, atlas, reading)
    state["notes"] = _take(state["memory"], spellings.FORMAT1_WORLD_MEMORY.split())
    for runner in (*state["stage"]["actors"], *state["threads"]):
        _part_calls([runner.get("stack"), runner.get("order")])
    _part_calls(save["trip"])
    save["events"] = [_event(event) for event in save["events"]]


def _part_record(record: Json, key: str, atlas: Atlas, reading: Reading) -> None:
    kept = {name: each for name, each in record.get("kept", {}).items() if each.get("memory")}
    if not kept:
        return
    try:
        entities = atlas.level(key).entities
    except OverworldError:
        # The save still opens. The fault is reported if the player goes there.
        entities = ()
    definitions, types = _definitions(entities, record.get("spawned", ()), reading), _types(record)
    for name, each in kept.items():
        names = _names_of(types.get(name), [definitions.get(name)], reading)
        _part_actor(each, names if name in definitions else names + _OF_ANY_PART)


def _definitions(
    entities: Iterable[EntityDef], spawned: Iterable[Json], reading: Reading
) -> dict[str, EntityDef]:
    read = [ENTITY_TYPES.read(table, reading) for table in spawned]
    return {definition.name: definition for definition in (*entities, *read)}


def _types(record: Json) -> dict[str, type | None]:
    """The types at the time of the save. The level may since have lost or changed an entity."""
    types = (record.get("edition") or {}).get("types", {})
    return {name: ENTITY_TYPES.find(type_name) for name, type_name in types.items()}


def _names_of(saved_type: type | None, owners: list[Any], reading: Reading) -> list[Names]:
    """The names that were the engine's, on an entity with these definitions."""
    parts = list(_parts(owners, reading))
    classes = {type(part) for part in parts} | ({saved_type} if saved_type else set())
    found = [
        names
        for owner, names in spellings.FORMAT1_NAMES.items()
        if any(issubclass(cls, owner) for cls in classes)
    ]
    if any(isinstance(part, BuiltInBehavior) and part.burrows for part in parts):
        found.append(spellings.FORMAT1_BURROWER)
    return [*found, Names(timers=spellings.FORMAT1_RUNTIME_TIMERS)]


def _parts(owners: list[Any], reading: Reading) -> Iterator[object]:
    for part in definitions_in(owners):
        yield part
        if isinstance(part, Mind):
            goals = (part.caution_goal, part.found_goal, part.battle_goal)
            numbered = [resolve_goal(goal, "goal", reading) for goal in goals]
            yield from definitions_in([*numbered, resolve_goal(part.logic, "logic", reading)])


def _may_delegate(actor: Json, owners: list[Any], reading: Reading) -> bool:
    """Whether a game's type may have to pass on a pending timer. The save does not say to whom."""
    pending = actor.get("engine_timers", {}).keys() - spellings.FORMAT1_RUNTIME_TIMERS.split()
    hooks = (part.timer for part in _parts(owners, reading) if hasattr(part, "timer"))
    return bool(pending) and any(callable(hook) and not is_built_in(hook) for hook in hooks)


def _part_actor(actor: Json, engines: list[Names]) -> None:
    memory = [key for names in engines for key in names.memory.split()]
    timers = [key for names in engines for key in names.timers.split()]
    for old, new, keys in (("memory", "notes", memory), ("timers", "engine_timers", timers)):
        store = actor.get(old, {})
        checksummed = [key for key in store if re.fullmatch(spellings.FORMAT1_CHECKSUMMED, key)]
        if taken := _take(store, keys + checksummed):
            actor[new] = taken


def _take(store: Json, keys: Container[str]) -> Json:
    return {key: store.pop(key) for key in list(store) if key in keys}


def _part_calls(value: Any) -> None:
    """Retag each `Call` of an engine's function, in orders at any depth."""
    if isinstance(value, dict) and value.get("type") == "Call":
        name = value["function"]
        if folded(name) in released.FUNCTIONS and not _is_games(name, value.get("arguments", {})):
            value["type"] = "BuiltInCall"
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _part_calls(item)


def _is_games(name: str, arguments: Json) -> bool:
    """Whether the game has a function of this name that takes these arguments."""
    try:
        inspect.signature(FUNCTIONS[name]).bind(None, None, **arguments)
    except (KeyError, TypeError, ValueError):
        return False
    return True


def _event(fields: Json) -> Json:
    """One of a built-in kind is the game's only if its fields show that."""
    kind = fields.pop("kind")
    is_games = kind not in spellings.FORMAT1_EVENTS.split() or (
        not has_fields(EVENT_TYPES[kind], fields)
        and any(has_fields(cls, fields) for cls in own_classes(kind))
    )
    return {"kind": kind, "fields": fields, "own_class": "" if is_games else None}
