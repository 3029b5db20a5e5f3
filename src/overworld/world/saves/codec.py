"""Saves as bytes: gzipped JSON, whose checksum shows any damage."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from overworld.core import limits
from overworld.core.errors import input_error
from overworld.world.saves.migrations import OLDEST, migrated
from overworld.world.saves.schema import VERSION, Header, Save, State
from overworld.world.saves.tables import Tables
from overworld.world.saves.values import Packer, Unpacker, plain
from overworld.world.state.atlas import Atlas

_GZIP_WINDOW = 31
_QUICK = 1
_USUAL_START = b'{"overworld_save":%d,' % VERSION
_HASH_BYTES = 16


def encode(save: Save, atlas: Atlas) -> bytes:
    packer = Packer()
    with _refusing_odd_values():
        packed = Tables(packer.table).in_save(save)
        if packer.repeated:
            packed = Tables(Packer(packer.repeated).table).in_save(save)
        text = _json(packed)
    for note in packer.notes:
        atlas.warn_once(note)
    return gzip.compress(text, _QUICK, mtime=0)


def decode(data: bytes, atlas: Atlas, file: object) -> Save:
    """Damage raises `ValueError`, `LookupError`, `TypeError` or `zlib.error`."""
    unpacker = zlib.decompressobj(_GZIP_WINDOW)
    text = unpacker.decompress(data, limits.UNPACKED_BYTES)
    if unpacker.unconsumed_tail:
        raise ValueError(f"it unpacks past the limit of {limits.UNPACKED_BYTES >> 20} MiB")
    if not unpacker.eof:
        raise ValueError("it is cut short")
    is_usual = text.startswith(_USUAL_START)
    version = VERSION if is_usual else msgspec.json.decode(text, type=Header).overworld_save
    if not OLDEST <= version <= VERSION:
        fix = f"This version reads formats {OLDEST} to {VERSION}. Upgrade overworld."
        raise input_error(f"the save is in format {version}", fix, file=file)
    if version != VERSION:
        text = migrated(text, version, atlas)
    return Tables(Unpacker().table).in_save(msgspec.json.decode(text, type=Save))


def hash_of(state: State) -> str:
    """It tells values of different types apart. Like `==`, it ignores sharing and key order."""
    replace = msgspec.structs.replace
    records = [replace(record, spawned=[], edition=None) for record in state.records]
    with _refusing_odd_values():
        text = _json(Tables(Packer().table).in_state(replace(state, records=records)))
    # Read back as a restore would, so that a speed of 2 that is restored as 2.0 hashes alike.
    data = msgspec.msgpack.encode(msgspec.json.decode(text, type=State), order="deterministic")
    return hashlib.blake2b(data, digest_size=_HASH_BYTES).hexdigest()


@contextmanager
def _refusing_odd_values() -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, RecursionError) as error:
        raise input_error(
            f"a plan cannot be saved: {error}", "Give orders JSON values only."
        ) from None


def _json(value: Any) -> bytes:
    return msgspec.json.encode(value, enc_hook=plain)
