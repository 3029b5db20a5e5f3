"""The compression of an archive (DCX)."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from overworld.core import limits
from overworld.core.errors import OverworldError, input_error, quoted

UNPACK_IT = (
    "Unpack it with WitchyBND and use its NpcThinkParam.param, "
    "or export that table as a CSV from a param editor."
)

_ALIGNMENT = 16
_U32 = struct.Struct(">I")
_HEADER_END_AT, _PLAIN_SIZE_AT, _PACKED_SIZE_AT, _METHOD_AT = 0x14, 0x1C, 0x20, 0x28
_STREAM_AT = 0x4C
_SECTION_AT, _SECTION_SIZE_AT = 0x44, 0x48
_LAST_CHUNK_AT, _LIST_SIZE_AT, _CHUNK_COUNT_AT, _CHUNKS_AT = 0x60, 0x64, 0x68, 0x70
_CHUNK = struct.Struct(">4xIII")
_CHUNK_BYTES = 0x10000
_RAW_DEFLATE = -zlib.MAX_WBITS


def is_compressed(data: bytes) -> bool:
    return data.startswith((b"DCX\0", b"DCP\0"))


def decompressed(data: bytes, file: Path) -> bytes:
    method = data[_METHOD_AT : _METHOD_AT + 4] if data.startswith(b"DCX") else b"DCP"
    with reading(file):
        size = _U32.unpack_from(data, _PLAIN_SIZE_AT)[0]
        if method not in (b"DFLT", b"EDGE"):
            cause = f"it is packed with {quoted(method.decode('latin-1'))}, which we cannot read"
            raise input_error(cause, UNPACK_IT, file=file)
        if size > limits.UNPACKED_BYTES:
            cause = f"it unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MiB"
            raise input_error(cause, UNPACK_IT, file=file)
        if method == b"DFLT":
            return _inflated(data[_STREAM_AT:], size, zlib.MAX_WBITS)
        return b"".join(_chunks(data, size))


def compressed_like(model: bytes, plain: bytes) -> bytes:
    """Compress data with the method and the header of another file."""
    if model[_METHOD_AT:].startswith(b"DFLT"):
        header, body = bytearray(model[:_STREAM_AT]), zlib.compress(plain, 9)
        numbers = {_PACKED_SIZE_AT: len(body)}
    else:
        header, body, total = bytearray(model[:_CHUNKS_AT]), b"", 0
        starts = range(0, len(plain), _CHUNK_BYTES)
        for start in starts:
            chunk = plain[start : start + _CHUNK_BYTES]
            packed = min(chunk, zlib.compress(chunk, 9, _RAW_DEFLATE), key=len)
            header += _CHUNK.pack(len(body), len(packed), packed is not chunk)
            body += packed + bytes(-len(packed) % _ALIGNMENT)
            total += len(packed)
        growth = (len(starts) - _U32.unpack_from(model, _CHUNK_COUNT_AT)[0]) * _CHUNK.size
        numbers = {
            _PACKED_SIZE_AT: total,
            _LAST_CHUNK_AT: len(plain) - starts[-1],
            _CHUNK_COUNT_AT: len(starts),
            _SECTION_SIZE_AT: len(header) - _SECTION_AT,
            _LIST_SIZE_AT: len(header) - _STREAM_AT,
            _HEADER_END_AT: (_U32.unpack_from(model, _HEADER_END_AT)[0] + growth) % (1 << 32),
        }
    for at, number in {**numbers, _PLAIN_SIZE_AT: len(plain)}.items():
        _U32.pack_into(header, at, number)
    return bytes(header) + body


def _chunks(data: bytes, size: int) -> Iterator[bytes]:
    base = _SECTION_AT + _U32.unpack_from(data, _SECTION_SIZE_AT)[0]
    for index, start in enumerate(range(0, size, _CHUNK_BYTES)):
        offset, length, is_packed = _CHUNK.unpack_from(data, _CHUNKS_AT + index * _CHUNK.size)
        chunk = data[base + offset : base + offset + min(length, 2 * _CHUNK_BYTES)]
        wanted = min(size - start, _CHUNK_BYTES)
        if not is_packed and len(chunk) != wanted:
            raise EOFError
        yield _inflated(chunk, wanted, _RAW_DEFLATE) if is_packed else chunk


def _inflated(packed: bytes, size: int, window: int) -> bytes:
    stream = zlib.decompressobj(window)
    plain = stream.decompress(packed, size + 1)
    if len(plain) != size or not stream.eof:
        raise EOFError
    return plain


@contextmanager
def reading(file: Path) -> Iterator[None]:
    """Report a read past the end, or a bad stream, as damage."""
    try:
        yield
    except (struct.error, zlib.error, EOFError, IndexError):
        raise damaged(file) from None


def damaged(file: Path) -> OverworldError:
    return input_error(
        "the archive is damaged or cut short", "Copy it from the game again.", file=file
    )
