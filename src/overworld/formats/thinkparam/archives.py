"""The containers around a table: a binder of files (BND3, BND4), and its compression (DCX)."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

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

_TABLE_NAME = "npcthinkparam.param"
_USUAL_FORMATS = (0x74, 0x2E)
"""One format, with its bits in either order."""
_MOST_FILES = 0xFFFF
_LONGEST_PATH = 1024


def is_compressed(data: bytes) -> bool:
    return data.startswith((b"DCX\0", b"DCP\0"))


def is_binder(data: bytes) -> bool:
    return data.startswith((b"BND3", b"BND4"))


def decompressed(data: bytes, file: Path) -> bytes:
    method = data[_METHOD_AT : _METHOD_AT + 4] if data.startswith(b"DCX") else b"DCP"
    with _sound(file):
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


class _Member(NamedTuple):
    flags: bytes
    size: int
    plain_size: int
    offset: int
    id: int
    name_at: int


class Binder:
    def __init__(self, data: bytes, file: Path) -> None:
        self._data, self._file, self._is_bnd4 = data, file, data.startswith(b"BND4")
        with _sound(file):
            if self._is_bnd4:
                order = ">" if data[0x09] else "<"
                count, is_utf16, form = struct.unpack_from(f"{order}12xI32xBB", data)
                self._members_at, self._member = 0x40, struct.Struct(f"{order}8sQQIiI")
            else:
                order, is_utf16 = ">" if data[0x0D] else "<", False
                form, count = struct.unpack_from(f"{order}12xB3xI", data)
                self._members_at, self._member = 0x20, struct.Struct(f"{order}4sIIiII")
            if form not in _USUAL_FORMATS or count > _MOST_FILES:
                raise input_error("we cannot read this variety of archive", UNPACK_IT, file=file)
            self._members = [self._member_at(index) for index in range(count)]
        utf16 = "utf-16-be" if order == ">" else "utf-16-le"
        self._index = self._find(utf16 if is_utf16 else "cp932")
        own = self._members[self._index]
        if own.size != own.plain_size:
            raise input_error("the table is compressed within the archive", UNPACK_IT, file=file)
        if not self._members_at + count * self._member.size <= own.offset <= len(data) - own.size:
            raise _damaged(file)
        self.table = data[own.offset : own.offset + own.size]

    def with_table(self, table: bytes) -> bytes:
        """The binder with its table replaced. If the new table is longer, later files are moved."""
        own, data = self._members[self._index], self._data
        growth = len(table) - own.size
        padding = bytes(-growth % _ALIGNMENT)
        out = bytearray(data[: own.offset] + table + padding + data[own.offset + own.size :])
        for index, member in enumerate(self._members):
            if index == self._index:
                member = member._replace(size=len(table), plain_size=len(table))
            elif own.offset < member.offset <= len(data):
                member = member._replace(offset=member.offset + growth + len(padding))
            flags, size, plain_size, *place = member
            values = member if self._is_bnd4 else (flags, size, *place, plain_size)
            self._member.pack_into(out, self._members_at + index * self._member.size, *values)
        return bytes(out)

    def _member_at(self, index: int) -> _Member:
        values = self._member.unpack_from(self._data, self._members_at + index * self._member.size)
        if self._is_bnd4:
            return _Member(*values)
        flags, size, *place, plain_size = values
        return _Member(flags, size, plain_size, *place)

    def _find(self, encoding: str) -> int:
        for index, member in enumerate(self._members):
            raw = self._data[member.name_at : member.name_at + _LONGEST_PATH]
            path = raw.decode(encoding, "replace").partition("\0")[0]
            if path.replace("/", "\\").rpartition("\\")[2].lower() == _TABLE_NAME:
                return index
        cause = "the archive holds no NpcThinkParam.param"
        raise input_error(cause, "Use the game's GameParam archive.", file=self._file)


@contextmanager
def _sound(file: Path) -> Iterator[None]:
    try:
        yield
    except (struct.error, zlib.error, EOFError, IndexError):
        raise _damaged(file) from None


def _damaged(file: Path) -> OverworldError:
    return input_error(
        "the archive is damaged or cut short", "Copy it from the game again.", file=file
    )
