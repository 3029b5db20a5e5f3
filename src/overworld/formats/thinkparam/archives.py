"""The containers around a table: a binder of files (BND3, BND4), and its compression (DCX)."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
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


class Packed(NamedTuple):
    """A file as a binder holds it."""

    data: bytes
    plain_size: int
    flags: bytes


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
        self._names = self._read_names(utf16 if is_utf16 else "cp932")
        if _TABLE_NAME not in (lowered := [name.lower() for name in self._names]):
            cause = "the archive holds no NpcThinkParam.param"
            raise input_error(cause, "Use the game's GameParam archive.", file=file)
        self._index = lowered.index(_TABLE_NAME)
        own = self._members[self._index]
        if own.size != own.plain_size:
            raise input_error("the table is compressed within the archive", UNPACK_IT, file=file)
        self.table = self._packed(own).data

    def others(self) -> dict[str, Packed]:
        """The files beside the table, by name."""
        if sum(member.size for member in self._members) > len(self._data):
            raise _damaged(self._file)
        return {
            name: self._packed(member)
            for index, (name, member) in enumerate(zip(self._names, self._members, strict=True))
            if index != self._index
        }

    def rewritten(self, table: bytes, others: Mapping[str, Packed]) -> bytes:
        """The binder with its table and some other files replaced. Later files move as needed."""
        new = {self._names.index(name): packed for name, packed in others.items()}
        new[self._index] = Packed(table, len(table), self._members[self._index].flags)
        out, members = bytearray(self._data), list(self._members)
        for index, (data, plain_size, flags) in new.items():
            own = members[index]
            padded = data + bytes((own.size - len(data)) % _ALIGNMENT)
            for other, member in enumerate(members):
                is_later = (own.offset, own.size, index) < (member.offset, member.size, other)
                if is_later and member.offset <= len(out):
                    if member.offset < own.offset + own.size and len(padded) != own.size:
                        raise _damaged(self._file)
                    members[other] = member._replace(offset=member.offset + len(padded) - own.size)
            out[own.offset : own.offset + own.size] = padded
            members[index] = own._replace(flags=flags, size=len(data), plain_size=plain_size)
        for index, member in enumerate(members):
            flags, size, plain_size, *place = member
            values = member if self._is_bnd4 else (flags, size, *place, plain_size)
            with _sound(self._file):
                self._member.pack_into(out, self._members_at + index * self._member.size, *values)
        return bytes(out)

    def _packed(self, member: _Member) -> Packed:
        start, first = member.offset, self._members_at + len(self._members) * self._member.size
        if not first <= start <= len(self._data) - member.size:
            raise _damaged(self._file)
        return Packed(self._data[start : start + member.size], member.plain_size, member.flags)

    def _member_at(self, index: int) -> _Member:
        values = self._member.unpack_from(self._data, self._members_at + index * self._member.size)
        if self._is_bnd4:
            return _Member(*values)
        flags, size, *place, plain_size = values
        return _Member(flags, size, plain_size, *place)

    def _read_names(self, encoding: str) -> list[str]:
        """The last part of each file's path. A name that comes again gets a number."""
        names: list[str] = []
        seen: Counter[str] = Counter()
        for member in self._members:
            raw = self._data[member.name_at : member.name_at + _LONGEST_PATH]
            path = raw.decode(encoding, "replace").partition("\0")[0]
            name = path.replace("/", "\\").rpartition("\\")[2]
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}/{seen[name]}")
        return names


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
