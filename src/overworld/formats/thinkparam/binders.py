"""The binder (BND3, BND4) that holds the table among other files."""

import struct
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from overworld.core.errors import input_error
from overworld.formats.thinkparam.archives import UNPACK_IT, damaged, reading

_TABLE_NAME = "npcthinkparam.param"
_USUAL_FORMATS = (0x74, 0x2E)
"""One format, with its bits in either order."""
_MOST_FILES = 0xFFFF
_LONGEST_PATH = 1024
_ALIGNMENT = 16
_BND3_COUNT_AT, _BND3_HEAD_END_AT = 0x10, 0x14
_BND4_COUNT_AT, _BND4_HEAD_END_AT, _BND4_INDEX_AT = 0x0C, 0x28, 0x38
_INDEX_ALIGNMENT, _FILES_TO_A_BUCKET, _HASH_FACTOR = 8, 7, 37
_INDEX_HEAD, _INDEX_PAIR = 16, 8


def is_binder(data: bytes) -> bool:
    return data.startswith((b"BND3", b"BND4"))


class _Member(NamedTuple):
    flags: bytes
    size: int
    plain_size: int
    offset: int
    id: int
    name_at: int


@dataclass(frozen=True)
class Packed:
    """A file as a binder holds it. Two are equal if they have the same content."""

    data: bytes
    plain_size: int
    flags: bytes
    id: int = field(compare=False)
    path: str = field(compare=False)


class Binder:
    def __init__(self, data: bytes, file: Path) -> None:
        self._data, self._file, self._is_bnd4 = data, file, data.startswith(b"BND4")
        with reading(file):
            if self._is_bnd4:
                order = ">" if data[0x09] else "<"
                files, is_utf16, form = struct.unpack_from(f"{order}12xI32xBB", data)
                self._members_at, self._member = 0x40, struct.Struct(f"{order}8sQQIiI")
            else:
                order, is_utf16 = ">" if data[0x0D] else "<", False
                form, files = struct.unpack_from(f"{order}12xB3xI", data)
                self._members_at, self._member = 0x20, struct.Struct(f"{order}4sIIiII")
            if form not in _USUAL_FORMATS or files > _MOST_FILES:
                raise input_error("we cannot read this variety of archive", UNPACK_IT, file=file)
            self._members = [self._member_at(index) for index in range(files)]
        utf16 = "utf-16-be" if order == ">" else "utf-16-le"
        self._order, self._encoding = order, utf16 if is_utf16 else "cp932"
        self._names = self._read_names()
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
            raise damaged(self._file)
        return {
            name: self._packed(member)
            for index, (name, member) in enumerate(zip(self._names, self._members, strict=True))
            if index != self._index
        }

    def with_table(self, table: bytes) -> bytes:
        """The binder with its table replaced. Later files move as needed, and no more changes."""
        own = self._members[self._index]
        padded = table + bytes((own.size - len(table)) % _ALIGNMENT)
        out, growth = bytearray(self._data), len(padded) - own.size
        out[own.offset : own.offset + own.size] = padded
        for index, member in enumerate(self._members):
            if index == self._index:
                self._put(out, index, own._replace(size=len(table), plain_size=len(table)))
            elif growth and own.offset < member.offset <= len(self._data):
                if member.offset < own.offset + own.size:
                    raise damaged(self._file)
                self._put(out, index, member._replace(offset=member.offset + growth))
        return bytes(out)

    def with_files(self, table: bytes, others: Mapping[str, Packed]) -> bytes:
        """A binder of this variety, laid out anew with the table and these other files."""
        if others == self.others():
            return self.with_table(table)
        own = replace(self._packed(self._members[self._index]), data=table, plain_size=len(table))
        given = {self._names[self._index]: own, **others}
        files = [given.pop(name) for name in self._names if name in given]
        for name, new in given.items():
            if any(file.id == new.id for file in files):
                cause = f"the new file {name} has the id {new.id}, as another in the archive does"
                raise input_error(cause, "Give one a free id with WitchyBND.", file=self._file)
            files.insert(sum(file.id < new.id for file in files), new)
        with reading(self._file):
            return self._laid_out(files)

    def _laid_out(self, files: Sequence[Packed]) -> bytes:
        out = bytearray(self._data[: self._members_at]) + bytes(len(files) * self._member.size)
        names_at = []
        for file in files:
            names_at.append(len(out))
            out += f"{file.path}\0".encode(self._encoding, "replace")
        if not self._is_bnd4:
            struct.pack_into(f"{self._order}I", out, _BND3_COUNT_AT, len(files))
            struct.pack_into(f"{self._order}I", out, _BND3_HEAD_END_AT, len(out))
        else:
            if any(out[_BND4_INDEX_AT : self._members_at]):
                out += bytes(-len(out) % _INDEX_ALIGNMENT)
                struct.pack_into(f"{self._order}Q", out, _BND4_INDEX_AT, len(out))
                out += _path_index([file.path for file in files], len(out), self._order)
            struct.pack_into(f"{self._order}I", out, _BND4_COUNT_AT, len(files))
            struct.pack_into(f"{self._order}Q", out, _BND4_HEAD_END_AT, len(out))
        for index, (file, name_at) in enumerate(zip(files, names_at, strict=True)):
            out += bytes(-len(out) % _ALIGNMENT)
            sizes = len(file.data), file.plain_size
            self._put(out, index, _Member(file.flags, *sizes, len(out), file.id, name_at))
            out += file.data
        return bytes(out)

    def _packed(self, member: _Member) -> Packed:
        start, first = member.offset, self._members_at + len(self._members) * self._member.size
        if not first <= start <= len(self._data) - member.size:
            raise damaged(self._file)
        data = self._data[start : start + member.size]
        return Packed(data, member.plain_size, member.flags, member.id, self._path(member))

    def _member_at(self, index: int) -> _Member:
        values = self._member.unpack_from(self._data, self._members_at + index * self._member.size)
        if self._is_bnd4:
            return _Member(*values)
        flags, size, *place, plain_size = values
        return _Member(flags, size, plain_size, *place)

    def _put(self, out: bytearray, index: int, member: _Member) -> None:
        flags, size, plain_size, *place = member
        values = member if self._is_bnd4 else (flags, size, *place, plain_size)
        with reading(self._file):
            self._member.pack_into(out, self._members_at + index * self._member.size, *values)

    def _path(self, member: _Member) -> str:
        raw = self._data[member.name_at : member.name_at + _LONGEST_PATH]
        return raw.decode(self._encoding, "replace").partition("\0")[0]

    def _read_names(self) -> list[str]:
        """The last part of each file's path. A name that comes again gets a number."""
        names: list[str] = []
        seen: Counter[str] = Counter()
        for member in self._members:
            name = self._path(member).replace("/", "\\").rpartition("\\")[2]
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}/{seen[name]}")
        return names


def _path_index(paths: Sequence[str], at: int, order: str) -> bytes:
    """The hash table in which a game looks a path up. It has a prime number of buckets."""
    least = max(2, len(paths) // _FILES_TO_A_BUCKET)
    size = next(n for n in count(least) if all(n % factor for factor in range(2, n)))
    buckets: list[list[tuple[int, int]]] = [[] for _ in range(size)]
    for index, hashed in enumerate(map(_path_hash, paths)):
        buckets[hashed % size].append((hashed, index))
    spans: list[tuple[int, int]] = []
    entries: list[tuple[int, int]] = []
    for bucket in buckets:
        spans.append((len(bucket), len(entries)))
        entries += sorted(bucket)
    entries_at = at + _INDEX_HEAD + size * _INDEX_PAIR
    head = struct.pack(f"{order}QI3Bx", entries_at, size, _INDEX_HEAD, _INDEX_PAIR, _INDEX_PAIR)
    return head + b"".join(struct.pack(f"{order}II", *pair) for pair in (*spans, *entries))


def _path_hash(path: str) -> int:
    hashed = 0
    for letter in "/" + path.lower().replace("\\", "/").removeprefix("/"):
        hashed = (hashed * _HASH_FACTOR + ord(letter)) % (1 << 32)
    return hashed
