"""Saves as bytes: gzipped JSON, whose checksum shows any damage."""

import gzip
import hashlib
import math
import zlib
from typing import Any

import msgspec

from overworld.core import limits
from overworld.core.errors import input_error, quoted
from overworld.world.saves.migrations import OLDEST, migrated
from overworld.world.saves.schema import VERSION, Header, Save, State
from overworld.world.state.atlas import Atlas

_GZIP_WINDOW = 31
_QUICK = 3
_HASH_BYTES = 16


def encode(save: Save) -> bytes:
    return gzip.compress(_json(save), _QUICK, mtime=0)


def decode(data: bytes, atlas: Atlas, file: object) -> Save:
    """Damage raises `ValueError`, `LookupError`, `TypeError` or `zlib.error`."""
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


def hash_of(state: State) -> str:
    replace = msgspec.structs.replace
    records = [replace(record, spawned=[], edition=None) for record in state.records]
    # Read back as a restore would, so that a 2 that is restored as 2.0 hashes alike.
    canonical = msgspec.json.decode(_json(replace(state, records=records)), type=State)
    data = msgspec.msgpack.encode(canonical, order="deterministic")
    return hashlib.blake2b(data, digest_size=_HASH_BYTES).hexdigest()


def require_json(value: Any, entity: str | None, key: str, depth: int = 0) -> None:
    """Refuse what would not come back from a save as it went in."""
    if isinstance(value, dict) and depth < limits.NESTING and all(type(k) is str for k in value):
        value = list(value.values())
    if isinstance(value, list | tuple) and depth < limits.NESTING:
        for item in value:
            require_json(item, entity, key, depth + 1)
    elif not (
        isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    ):
        fix = "Keep only text, finite numbers, lists, and dictionaries with text keys there."
        raise input_error(f"{quoted(value)} cannot be saved", fix, entity=entity, key=key)


def _json(value: Any) -> bytes:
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
