"""Brings a save of an older format up to date, as plain JSON, one format at a time."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import msgspec

from overworld.behaviors.combining import Sequence, WeightedChoice
from overworld.behaviors.pursuit import RunAway
from overworld.characters.character import Character
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, MapObject
from overworld.core.geometry.trig import unit_vector
from overworld.core.shapes import Reading
from overworld.level.editions.checksums import checksums_of
from overworld.level.editions.written import entities_written
from overworld.level.level import Level, build_level
from overworld.world.saves.format1_names import part_names
from overworld.world.saves.schema import VERSION
from overworld.world.saves.tables import ACTOR_TABLES
from overworld.world.saves.values import escaped
from overworld.world.state.atlas import Atlas

Json = dict[str, Any]

OLDEST = 1
_FLEE_MODE, _SOLID_BIT, _STRAIGHT_BIT = 5, 1 << 1, 1 << 10
"""As format 1 numbers them."""
_EDITED = -1
"""Equals no checksum."""
_OWN_VALUES = {*ACTOR_TABLES, "memory", "arguments", "spawned", "events"}
"""The keys under which a save has a game's own values."""


def migrated(text: bytes, version: int, atlas: Atlas) -> bytes:
    """A damaged save raises `ValueError`, `LookupError` or `TypeError`."""
    save = msgspec.json.decode(text)
    for step in range(version, VERSION):
        try:
            _STEPS[step](save, atlas)
        except AttributeError as error:
            raise ValueError(f"a value is of the wrong type: {error}") from error
    save["overworld_save"] = VERSION
    return msgspec.json.encode(save)


def _from_format_1(save: Json, atlas: Atlas) -> None:
    level = atlas.level(save["maps"][save["state"]["current"]])
    released = _as_released(level)
    _renew_checksums(save, level, released)
    if released is not level:
        _correct_bodies(save, level, released)
    _renew_phase_keys(save, level)
    part_names(save, atlas)
    _mark_bridges(save)
    _straighten_flights(save, level)
    # Other maps are not read until they are entered, so their checksums wait until then.
    for record in save["state"]["records"]:
        if "starts" in (edition := record.get("edition") or {}):
            edition["format1_starts"] = edition.pop("starts")
    _escape_lists(save, is_own=False)


def _escape_lists(value: Any, *, is_own: bool) -> None:
    """Format 1 had no tags, so a game's list that begins like one is only a list."""
    if isinstance(value, dict):
        for key, item in value.items():
            _escape_lists(item, is_own=is_own or key in _OWN_VALUES)
    elif isinstance(value, list):
        for item in value:
            _escape_lists(item, is_own=is_own)
        if is_own:
            value[:] = escaped(value)


def _mark_bridges(save: Json) -> None:
    """Format 1 marked no bridges for routes. What counts as moved is marked on the next frame."""
    stage = save["state"]["stage"]
    stage["resting"] = [*stage["resting"], *(actor["name"] for actor in stage["actors"])]


def _straighten_flights(save: Json, level: Level) -> None:
    """In format 1 all fled as only the `straight` do now, so no flight was marked as that."""
    stage, entities = save["state"]["stage"], {it.name: it for it in level.entities}
    for place, mode in enumerate(stage["wholes"].get("mode", ())):
        entity = entities.get(stage["actors"][place]["name"])
        if mode == _FLEE_MODE and isinstance(entity, Character):
            behaviors = entity.behavior, entity.near
            if any(isinstance(it, RunAway) and it.straight for it in behaviors):
                stage["wholes"]["status"][place] |= _STRAIGHT_BIT


def _as_released(level: Level) -> Level:
    if level.draft.released_tables is None:
        return level
    draft = replace(level.draft, tables=level.draft.released_tables())
    return build_level(draft, level.units.tile_size, level.units.y_up)


def _correct_bodies(save: Json, level: Level, released: Level) -> None:
    """Solidity and yaw are saved. Where the release misread them, they become today's."""
    stage = save["state"]["stage"]
    places = {actor["name"]: place for place, actor in enumerate(stage["actors"])}
    for now, then in zip(level.entities, released.entities, strict=True):
        place = places.get(now.name)
        if place is None or not (isinstance(now, MapObject) and isinstance(then, MapObject)):
            continue
        if now.solid and not then.solid:
            stage["wholes"]["status"][place] |= _SOLID_BIT
        if now.yaw != then.yaw:
            turned = dict.fromkeys(["yaw", "last_yaw", "from_yaw", "goal_yaw"], now.yaw)
            turned["face_x"], turned["face_y"] = unit_vector(now.yaw)
            for column, value in turned.items():
                blanks = [float(column == "face_x")] * len(stage["actors"])
                stage["reals"].setdefault(column, blanks)[place] = value


def _renew_checksums(save: Json, level: Level, released: Level) -> None:
    """One that shows no edit becomes today's. One that shows an edit goes on showing it."""
    from overworld.level.editions import format1

    editions, today = save["editions"], checksums_of(level)
    reading = Reading(level.units, level.units)
    for definition, source in entities_written(released):
        if (name := definition.name) in editions:
            start, options = editions[name]
            entity = format1.released(definition, source, reading)
            editions[name] = (
                today[name].start if start == format1.start_checksum(definition) else _EDITED,
                today[name].options if options == format1.options_checksum(entity) else _EDITED,
            )


def _renew_phase_keys(save: Json, level: Level) -> None:
    """A sequence or a choice named its memory and its timer by a checksum of all its fields."""
    from overworld.level.editions import format1

    reading = Reading(level.units, level.units)
    written = {
        definition.name: (definition, table) for definition, table in entities_written(level)
    }
    spawned = {table.get("name"): table for table in save["spawned"]}
    for actor in save["state"]["stage"]["actors"]:
        stores = [actor.get("memory", {}), actor.get("timers", {})]
        if not any(key.startswith("phases ") for store in stores for key in store):
            continue
        owners: list[tuple[Any, Any]] = []
        if table := spawned.get(actor["name"]):
            owners.append((ENTITY_TYPES.read(table, reading), table))
        elif actor["name"] in written:
            owners.append(written[actor["name"]])
        if forced := actor.get("forced"):
            owners.append((BEHAVIORS.read(forced, reading), forced))
        for old, new in _phase_keys([format1.released(*owner, reading) for owner in owners]):
            for store in stores:
                if old != new and old in store:
                    store[new] = store.pop(old)


def _phase_keys(released: Any) -> Iterator[tuple[str, str]]:
    """The key of each sequence and choice within, in format 1 and today."""
    today = getattr(released, "today", None)
    if isinstance(today, Sequence | WeightedChoice):
        phases = released["steps" if isinstance(today, Sequence) else "options"]
        yield f"phases {zlib.crc32(repr(phases).encode()):08x}", today._key
    if isinstance(released, dict | tuple | list):
        for item in released.values() if isinstance(released, dict) else released:
            yield from _phase_keys(item)


_STEPS: dict[int, Callable[[Json, Atlas], None]] = {1: _from_format_1}
"""By the format that each starts from."""
