"""The .param file. It is patched and never rebuilt, so all that we do not change stays as it is."""

import struct
from collections.abc import Hashable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from overworld.core.errors import OverworldError, input_error, quoted
from overworld.formats.thinkparam.cells import Value, text_of
from overworld.formats.thinkparam.games import BB, DES, DS1, SDT, Field, Game
from overworld.formats.thinkparam.table import MOST_ROWS, Row

EXPORT_A_CSV = "Export NpcThinkParam as a CSV from a param editor, and use that."

_TYPE = "NPC_THINK_PARAM_ST"
_STRINGS_AT, _DATA_START_AT, _COUNT_AT, _TYPE_AT, _TYPE_OFFSET_AT = 0x00, 0x04, 0x0A, 0x0C, 0x10
_VERSION_AT, _FORMAT_AT, _SHORT_HEADER, _LONG_HEADER = 0x08, 0x2C, 0x30, 0x40
_BYTE_ORDERS = {0x00: "<", 0xFF: ">"}
_LONG_WITH_32_BITS, _WITH_64_BITS, _TYPE_ELSEWHERE = 0x03, 0x04, 0x80
_UTF16_NAMES = 0x01
_LONGEST_NAME = 2048
"""Bytes."""
_BANDS, _LEAST_BAND = struct.Struct("<8x4f"), 1e-3
"""Dark Souls III has four distances, or zeros, where Sekiro has the small numbers of a cone."""


class _Entry(NamedTuple):
    id: int
    spare: bytes
    data_at: int
    name_at: int


def is_param(data: bytes) -> bool:
    if len(data) < _SHORT_HEADER or data[_FORMAT_AT] not in _BYTE_ORDERS:
        return False
    is_typed = data[_TYPE_AT:_FORMAT_AT].partition(b"\0")[0].replace(b"_", b"").isalnum()
    return is_typed or bool(data[_FORMAT_AT + 1] & _TYPE_ELSEWHERE)


def content_of(data: bytes) -> Hashable:
    """What a game takes from any .param: its type, and each id's bytes.

    Editors lay a table out in their own ways, and may sort its rows, name them or drop their names.
    A file that cannot be understood is its own content.
    """
    try:
        return _AnyParam(data, Path()).content()
    except OverworldError:
        return data


class _AnyParam:
    """The header and the list of rows, which all tables have."""

    def __init__(self, data: bytes, file: Path) -> None:
        self._data, self._file = data, file
        if not is_param(data):
            raise self._damaged("it has no .param header")
        mark, flags, text_flags = data[_FORMAT_AT : _FORMAT_AT + 3]
        self._order, self._flags = _BYTE_ORDERS[mark], flags
        utf16 = "utf-16-be" if self._order == ">" else "utf-16-le"
        self.name_encoding = utf16 if text_flags & _UTF16_NAMES else "cp932"
        self._is_wide = bool(flags & _WITH_64_BITS)
        is_long = self._is_wide or flags & _LONG_WITH_32_BITS == _LONG_WITH_32_BITS
        self._entries_at = _LONG_HEADER if is_long else _SHORT_HEADER
        self._entry = struct.Struct(self._order + ("i4sQQ" if self._is_wide else "i0sII"))
        self._type_at = self._number("Q", _TYPE_OFFSET_AT) if flags & _TYPE_ELSEWHERE else _TYPE_AT
        self._type = data[self._type_at :][: _FORMAT_AT - _TYPE_AT].partition(b"\0")[0].strip()
        self._entries_end = self._entries_at + self._number("H", _COUNT_AT) * self._entry.size
        if self._entries_end > len(data):
            raise self._damaged("it ends within its list of rows")
        listed = data[self._entries_at : self._entries_end]
        self._entries = [_Entry(*entry) for entry in self._entry.iter_unpack(listed)]

    def content(self) -> Hashable:
        places = sorted(entry.data_at for entry in self._entries)
        sizes = {after - before for before, after in pairwise(places)}
        if len(places) == 1:
            # Nothing gives a lone row's size, so it runs up to the first text.
            texts = (at for at in (self._type_at, self._entries[0].name_at) if at > places[0])
            sizes = {min(texts, default=len(self._data)) - places[0]}
        size = sizes.pop() if sizes else 0
        if sizes or (places and not 0 < size <= len(self._data) - places[-1]):
            return self._data
        rows = tuple(
            (entry.id, self._data[entry.data_at : entry.data_at + size].rstrip(b"\0"))
            for entry in sorted(self._entries, key=lambda entry: entry.id)
        )
        version = self._data[_VERSION_AT:_COUNT_AT]
        return self._type, version, self._order, size if len(rows) > 1 else None, rows

    def _number(self, code: str, at: int) -> int:
        return int(struct.unpack_from(self._order + code, self._data, at)[0])

    def _damaged(self, cause: str) -> OverworldError:
        return input_error(f"the table is damaged: {cause}", "Extract it again.", file=self._file)


class Param(_AnyParam):
    def __init__(self, data: bytes, file: Path, named: Game | None = None) -> None:
        super().__init__(data, file)
        if (name := self._type.decode("latin-1")) != _TYPE:
            cause = f"this table is {quoted(name)}, not think params"
            raise input_error(cause, "Use NpcThinkParam.param.", file=file)
        self.game = self._game()
        for entry in self._entries:
            if not self._entries_end <= entry.data_at <= len(data) - self.game.row_size:
                raise self._damaged(f"row {entry.id} lies outside it")
        if self.game is SDT and named is not SDT and self._may_be_dark_souls_3():
            cause = "its rows of 172 bytes look like those of Dark Souls III, which are not read"
            fix = f"{EXPORT_A_CSV} If it is from Sekiro, name the game as sdt."
            raise input_error(cause, fix, file=file)

    def rows(self) -> tuple[Row, ...]:
        return tuple(
            Row(entry.id, self._name(entry), self._cells(entry), slot)
            for slot, entry in enumerate(self._entries)
        )

    def rewritten(self, rows: Sequence[Row]) -> bytes:
        """The file's bytes with these rows: any of its own, perhaps edited, and new ones."""
        if len(rows) > MOST_ROWS:
            raise input_error(f"a .param holds at most {MOST_ROWS:,} rows", "Add fewer.")
        size, added = self.game.row_size, len(rows) - len(self._entries)
        stay = [row.slot for row in rows] == list(range(len(self._entries)))
        out = bytearray(self._data) if stay else self._with_room(len(rows))
        start = self._data_span()[0] + added * self._entry.size
        for place, row in enumerate(rows):
            old = None if row.slot is None else self._entries[row.slot]
            data_at = old.data_at if old and stay else start + place * size
            out[data_at : data_at + size] = self._packed(row, old)
            name_at = old.name_at + added * (size + self._entry.size) if old and old.name_at else 0
            if row.name != (self._name(old) if old else ""):
                # Rows may share a name, so a new one never takes the old one's place.
                out += bytes(len(out) % 2)
                name_at = len(out)
                out += self._encoded_name(row)
            entry = row.id, old.spare if old else b"", data_at, name_at
            self._entry.pack_into(out, self._entries_at + place * self._entry.size, *entry)
        return bytes(out)

    def _with_room(self, count: int) -> bytearray:
        """A copy with blank space for so many rows, and a header that counts them."""
        (start, end), data, size = self._data_span(), self._data, self.game.row_size
        if end - start != len(self._entries) * size or any(
            0 < entry.name_at < end for entry in self._entries
        ):
            cause = "rows cannot be added or removed: the table is not laid out as the games do it"
            raise input_error(cause, "Save it from a param editor first.", file=self._file)
        added = count - len(self._entries)
        listed, stored = added * self._entry.size, added * size
        head = data[: self._entries_at] + bytes(count * self._entry.size)
        out = bytearray(head + data[self._entries_end : start] + bytes(count * size) + data[end:])
        shifts = [("H", _COUNT_AT, added), ("I", _STRINGS_AT, listed + stored)]
        if self._entries_at == _SHORT_HEADER:
            shifts.append(("H", _DATA_START_AT, listed))
        else:
            shifts.append(("Q" if self._is_wide else "I", _SHORT_HEADER, listed))
        if self._flags & _TYPE_ELSEWHERE:
            shifts.append(("Q", _TYPE_OFFSET_AT, listed + stored))
        for code, at, shift in shifts:
            number = (self._number(code, at) + shift) % (1 << 8 * struct.calcsize(code))
            struct.pack_into(self._order + code, out, at, number)
        return out

    def _data_span(self) -> tuple[int, int]:
        places = [entry.data_at for entry in self._entries]
        if not places:
            return self._entries_end, self._entries_end
        return min(places), max(places) + self.game.row_size

    def _game(self) -> Game:
        """The game, detected by the size of a row. The header does not name it."""
        places = sorted(entry.data_at for entry in self._entries)
        size = min((after - before for before, after in pairwise(places)), default=None)
        if size is None and not self._flags & _TYPE_ELSEWHERE:
            return DES if self._order == ">" else BB if self._is_wide else DS1
        if size is None and places:
            size = self._number("I", _STRINGS_AT) - places[0]
        for game in (DES, DS1, BB, SDT):
            if (game.row_size, game.byte_order) == (size, self._order):
                return game
        rows = "its rows" if size is None else f"its rows of {size} bytes"
        cause = f"{rows} are not those of Demon's Souls, Dark Souls, Bloodborne or Sekiro"
        raise input_error(cause, EXPORT_A_CSV, file=self._file)

    def _may_be_dark_souls_3(self) -> bool:
        rows = (_BANDS.unpack_from(self._data, entry.data_at) for entry in self._entries)
        alike = sum(all(not band or band >= _LEAST_BAND for band in row) for row in rows)
        return 2 * alike > len(self._entries)

    def _cells(self, entry: _Entry) -> dict[str, Value]:
        return {field.name: self._cell(entry, field) for field in self.game.fields}

    def _cell(self, entry: _Entry, field: Field) -> Value:
        at = entry.data_at + field.offset
        if field.bits:
            return self._data[at] >> field.shift & field.span[-1]
        value: Value = struct.unpack_from(self._order + field.code, self._data, at)[0]
        return value

    def _packed(self, row: Row, old: _Entry | None) -> bytearray:
        size = self.game.row_size
        out = bytearray(self._data[old.data_at : old.data_at + size] if old else bytes(size))
        for field in self.game.fields:
            value = row.cells.get(field.name)
            if value is None or (old and _is_same(value, self._cell(old, field))):
                continue
            if field.bits:
                others = out[field.offset] & ~(field.span[-1] << field.shift)
                value = others | int(value) << field.shift
            struct.pack_into(self._order + field.code, out, field.offset, value)
        return out

    def _name(self, entry: _Entry) -> str:
        if not entry.name_at:
            return ""
        raw = self._data[entry.name_at : entry.name_at + _LONGEST_NAME]
        nul = "\0".encode(self.name_encoding)
        end = raw.find(nul)
        while end > 0 and end % len(nul):
            end = raw.find(nul, end + 1)
        if end < 0:
            raise self._damaged(f"the name of row {entry.id} has no end")
        return raw[:end].decode(self.name_encoding, "replace")

    def _encoded_name(self, row: Row) -> bytes:
        try:
            raw = f"{row.name}\0".encode(self.name_encoding)
        except UnicodeEncodeError as error:
            cause = f"{self.game.title} cannot store {quoted(row.name[error.start])} in a name"
            fix = "Use ASCII or Japanese letters."
            raise input_error(cause, fix, file=self._file, key=f"row {row.id}") from None
        if len(raw) > _LONGEST_NAME or "\0" in row.name:
            cause = f"the name is over the limit of {_LONGEST_NAME} bytes, or holds a NUL"
            raise input_error(cause, "Shorten it.", file=self._file, key=f"row {row.id}")
        return raw


def _is_same(one: Value, other: Value) -> bool:
    # Packing a NaN again could change its bits.
    return one == other or text_of(one) == text_of(other)
