"""Saves as bytes: gzipped JSON, whose checksum shows any damage."""

import gzip
import hashlib
import math
import zlib
from pathlib import Path
from typing import Any

import msgspec

from overworld.core import limits
from overworld.core.entity import ENTITY_TYPES
from overworld.core.errors import input_error, quoted
from overworld.core.shapes import Invalid
from overworld.world.actor import GONE
from overworld.world.atlas import Atlas, warn
from overworld.world.game import Game
from overworld.world.maps import Record, edition_of_map
from overworld.world.saves.capture import state_of
from overworld.world.saves.editions import checksums_of
from overworld.world.saves.format import VERSION, Header, Save, State
from overworld.world.saves.migrations import OLDEST, migrated
from overworld.world.saves.revival import Revival

_GZIP_WINDOW = 31
_QUICK = 3


def state_hash(game: Game) -> str:
    state = _plain_state(game)
    state.records = [
        msgspec.structs.replace(record, spawned=[], edition=None) for record in state.records
    ]
    # Read back as a restore would, so that a 2 that is restored as 2.0 hashes alike.
    canonical = msgspec.json.decode(_encode(state), type=State)
    data = msgspec.msgpack.encode(canonical, order="deterministic")
    return hashlib.blake2b(data, digest_size=16).hexdigest()


def snapshot(game: Game) -> bytes:
    stage, state = game.stage, _plain_state(game)
    state.records = [
        msgspec.structs.replace(record, spawned=[_table(entity) for entity in record.spawned])
        for record in state.records
    ]
    state.records[state.current] = Record(edition=edition_of_map(stage))
    actors = [actor for actor in stage.actors[1:] if actor.row != GONE]
    checksums = checksums_of(stage.level)
    save = Save(
        VERSION,
        stage.units.tile_size,
        stage.units.y_up,
        list(game.records),
        [_table(actor.definition) for actor in actors if actor.is_spawned],
        {actor.name: checksums[actor.name] for actor in actors if not actor.is_spawned},
        game.trip,
        [event.as_dict() for event in game.events],
        state,
    )
    return gzip.compress(_encode(save), _QUICK, mtime=0)


def restored(old: Game, data: bytes, file: Path | None) -> Game:
    """The saved game, which takes over the old one's handles. On failure, the old is untouched."""
    try:
        save = _decode(data, file, old.atlas)
        units = old.stage.units
        if (save.tile_size, save.y_up) != (units.tile_size, units.y_up):
            fix = f"Restore it in a world with tile_size={save.tile_size:g}, y_up={save.y_up}."
            raise input_error("the save is in other units than this world", fix, file=file)
        revival = Revival(old, save)
        revival.build()
    except Invalid as error:
        fault = error.faults[0]
        raise input_error(
            f"a spawned entity in the save: {fault.cause}", fault.fix, file=file
        ) from None
    except (ValueError, LookupError, OverflowError, TypeError, RecursionError, zlib.error) as error:
        cause = f"this is not a whole overworld save ({error})"
        raise input_error(cause, "Use another copy of it.", file=file) from None
    game = old.world._game = revival.game
    game.flags = old.flags.taken_over_by(game.flags)
    game.inventory = old.inventory.taken_over_by(game.inventory)
    for actor in old.stage.actors:
        twin = game.stage.by_name.get(actor.name) if game.stage.key == old.stage.key else None
        if actor is old.stage.player:
            twin = game.stage.player
        elif twin and actor.is_spawned and actor.row != GONE:
            twin = twin if game.stage.serial_of(twin) == old.stage.serial_of(actor) else None
        if twin and actor.row != GONE:
            twin.handle, actor.handle._actor = actor.handle, twin
    old.stage.close()
    revival.revision.finish()
    for note in revival.revision.notes:
        warn(msgspec.structs.replace(note, file=file and str(file)))
    return game


def _decode(data: bytes, file: Path | None, atlas: Atlas) -> Save:
    unpacker = zlib.decompressobj(_GZIP_WINDOW)
    text = unpacker.decompress(data, limits.UNPACKED_BYTES)
    if unpacker.unconsumed_tail:
        raise ValueError(f"it unpacks past the limit of {limits.UNPACKED_BYTES >> 20} MiB")
    if not unpacker.eof:
        raise ValueError("it is cut short")
    version = msgspec.json.decode(text, type=Header).overworld_save
    if not OLDEST <= version <= VERSION:
        fix = f"This version reads formats {OLDEST} to {VERSION}. Upgrade overworld."
        raise input_error(f"the save is in format {version}", fix, file=file)
    if version != VERSION:
        text = migrated(text, version, atlas)
    return msgspec.json.decode(text, type=Save)


def _plain_state(game: Game) -> State:
    state = state_of(game)
    _require_json(state.memory, None, "world.memory")
    for actor in state.stage.actors:
        if actor.memory:
            _require_json(actor.memory, actor.name, "memory")
    return state


def _table(definition: Any) -> dict[str, Any]:
    table: dict[str, Any] = ENTITY_TYPES.write(definition)
    _require_json(table.get("props", {}), table.get("name", ""), "props")
    return table


def _require_json(value: Any, entity: str | None, key: str, depth: int = 0) -> None:
    """Refuse what would not come back from a save as it went in."""
    if isinstance(value, dict) and depth < limits.NESTING and all(type(k) is str for k in value):
        value = list(value.values())
    if isinstance(value, list | tuple) and depth < limits.NESTING:
        for item in value:
            _require_json(item, entity, key, depth + 1)
    elif not (
        isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    ):
        fix = "Keep only text, finite numbers, lists, and dictionaries with text keys there."
        raise input_error(f"{quoted(value)} cannot be saved", fix, entity=entity, key=key)


def _encode(value: Any) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_plain)
    except (TypeError, ValueError) as error:
        raise input_error(
            f"a plan cannot be saved: {error}", "Give orders JSON values only."
        ) from None


def _plain(value: Any) -> Any:
    """Orders may hold NumPy numbers, or a game library's vectors."""
    if isinstance(value, float):
        return float(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)
