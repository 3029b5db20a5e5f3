"""Each game's fields and units."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.shapes import folded
from overworld.formats.thinkparam import layouts

_CODES = {"s32": "i", "f32": "f", "s16": "h", "u16": "H", "u8": "B", "s8": "b"}


class Field(NamedTuple):
    name: str
    code: str
    """The field's `struct` format code."""
    offset: int
    bits: int = 0
    """The field's width in bits, if it shares its byte."""
    shift: int = 0

    @property
    def size(self) -> int:
        return struct.calcsize(self.code)

    @property
    def is_padding(self) -> bool:
        return self.code.endswith("s")

    @property
    def span(self) -> range:
        """The values that a whole number can take."""
        count = 1 << (self.bits or 8 * self.size)
        return range(-count // 2, count // 2) if self.code.islower() else range(count)


def _laid_out(text: str) -> tuple[Field, ...]:
    fields, code, position = [], "", 0
    for word in text.split():
        if word in _CODES:
            code = _CODES[word]
            continue
        offset, shift = divmod(position, 8)
        name, _, length = word.rstrip("]").partition("[")
        name, _, bits = name.partition(":")
        field = Field(name, f"{length}s" if length else code, offset, int(bits or 0), shift)
        fields.append(field)
        position += field.bits or 8 * field.size
    return tuple(fields)


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    title: str
    marks: str
    """Columns that no earlier game has. Those joined by `+` count only together."""
    layout: str = ""
    byte_order: str = "<"
    ear_unit: str = "cm"
    forget_unit: str = "frames"

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return _laid_out(self.layout)

    @property
    def row_size(self) -> int:
        return self.fields[-1].offset + self.fields[-1].size if self.fields else 0

    def field(self, name: str) -> Field | None:
        return self._by_name.get(folded(name))

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {folded(field.name): field for field in self.fields}


_Metric = partial(Game, ear_unit="m", forget_unit="s")

DES = Game("des", "Demon's Souls", "bMoveOnHearSound", layouts.DEMONS_SOULS, ">", "m")
DS1 = Game("ds1", "Dark Souls", "thinkAttr_doAdmirer pad0", layouts.DARK_SOULS)
BB = Game("bb", "Bloodborne", "eyeDist_forDark goalID_ToInterest", layouts.BLOODBORNE)
DS3 = Game("ds3", "Dark Souls III", "State0 Unk1 enableNaviFlagReserve", layouts.DARK_SOULS_3)
SDT = _Metric("sdt", "Sekiro", "eye_dist_normal", layouts.SEKIRO)
ER = _Metric("er", "Elden Ring", "searchEye_dist disableParam_NT", layouts.ELDEN_RING)
NR = _Metric("nr", "Elden Ring Nightreign", "searchEye_dist+unknown_1", layouts.NIGHTREIGN)
AC6 = _Metric("ac6", "Armored Core VI", "disableParam_Product radar_dist", layouts.ARMORED_CORE_6)
GAMES = (DES, DS1, BB, DS3, SDT, ER, NR, AC6)
DS3_IN_SMITHBOX = _Metric(
    "ds3",
    "Dark Souls III (Smithbox's fields)",
    "enableNaviFlagReserve+isGuard_Act enableNaviFlg_reserve0+isGuard_Act",
    layouts.DARK_SOULS_3_IN_SMITHBOX,
)
UNKNOWN_GAME = Game("", "an unnamed game", "")
"""The stand-in game for an export whose few columns any of the games could have."""
_ALIASES = {"ds1r": "ds1", "nightreign": "nr"}


def game_named(name: str) -> Game:
    for game in GAMES:
        if _ALIASES.get(folded(name), folded(name)) in (game.key, folded(game.title)):
            return game
    raise input_error(
        f"unknown game {quoted(name)}", suggestion(name, [game.key for game in GAMES])
    )


def game_with(
    columns: Iterable[str], named: Game | None = None, likely: Game | None = None
) -> Game:
    """The game of an export. `likely` is taken if it has every column that could tell."""
    names = {folded(column) for column in columns}

    def is_marked(game: Game) -> bool:
        return any(names.issuperset(map(folded, mark.split("+"))) for mark in game.marks.split())

    found = next(filter(is_marked, (DS3_IN_SMITHBOX, *GAMES[::-1])), UNKNOWN_GAME)
    if named is not None:
        return found if found.key == named.key else named
    if likely is not None and all(likely.field(name) for name in names if found.field(name)):
        return likely
    return found
