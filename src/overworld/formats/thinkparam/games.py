"""Each game's fields and units."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.shapes import folded

_CODES = {"s32": "i", "f32": "f", "u16": "H", "u8": "B", "s8": "b"}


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
    """Parse a layout. A type applies to the names after it. `name[3]` is padding, and `name:1` a
    bit field."""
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


_DEMONS_SOULS = """
    s32 logicId battleGoalID
    s8  disablePathMove
    u8  bMoveOnHearSound TeamAttackEffectivity skipArrivalVisibleCheck pad1[4]
    f32 nearDist midDist farDist outDist eye_dist eye_angX eye_angY ear_dist ear_soundcut_dist
    u8  ear_angX ear_angY pad3[2]
    f32 nose_dist maxBackhomeDist backhomeDist backhomeBattleDist nonBattleActLife BattleStartDist
        BackHome_LookTargetTime BackHome_LookTargetDist
    u16 SightTargetForgetTime SoundTargetForgetTime
    s32 idAttackCannotMove
    f32 BackHomeLife_OnHitEneWal pad6[12]
    u8  goalAction_ToCaution pad4[3]
    s32 goalID_ToCaution
    u8  goalAction_ToFind pad5[3]
    s32 goalID_ToFind
"""
_SINCE_DARK_SOULS = """
    s32 logicId battleGoalID
    f32 nearDist midDist farDist outDist BackHomeLife_OnHitEneWal
    s32 goalID_ToCaution idAttackCannotMove goalID_ToFind
        callHelp_ActionAnimId callHelp_CallActionId
    u16 eye_dist ear_dist ear_soundcut_dist nose_dist maxBackhomeDist backhomeDist
        backhomeBattleDist nonBattleActLife BackHome_LookTargetTime BackHome_LookTargetDist
        SightTargetForgetTime SoundTargetForgetTime BattleStartDist callHelp_MyPeerId
        callHelp_CallPeerId targetSys_DmgEffectRate
    u8  TeamAttackEffectivity eye_angX eye_angY ear_angX ear_angY callHelp_CallValidMinDistTarget
        callHelp_CallValidRange callHelp_ForgetTimeByArrival callHelp_MinWaitTime
        callHelp_MaxWaitTime goalAction_ToCaution goalAction_ToFind callHelp_ReplyBehaviorType
        disablePathMove skipArrivalVisibleCheck thinkAttr_doAdmirer
        enableNaviFlg_Edge:1 enableNaviFlg_LargeSpace:1 enableNaviFlg_Ladder:1
        enableNaviFlg_Hole:1 enableNaviFlg_Door:1 enableNaviFlg_InSideWall:1
"""
_DARK_SOULS = f"{_SINCE_DARK_SOULS} enableNaviFlg_reserve0:2 enableNaviFlg_reserve1[3] pad0[12]"
_BLOODBORNE = f"""{_SINCE_DARK_SOULS}
        enableNaviFlg_Edge_Ordinary:1 enableNaviFlg_reserve0:1 enableNaviFlg_reserve1[3]
    u16 eyeDist_forDark battleStartDist_forDark eyeDist_forPitchDark battleStartDist_forPitchDark
    f32 platoonReplyTime platoonReplyAddRandomTime
    u16 eye_BackOffsetDist eye_BeginDist
    f32 target_ArriveDist point_ArriveDist
    u8  changeStateAction_ToFind changeStateAction_ToCaution changeStateAction_ToBattle
        goalAction_ToDisappear disableLocalSteering actTypeOnFailedPath interestCategory
        goalAction_ToInterest
    s32 goalID_ToInterest
    u8  changeStateAction_ToInterest changeStateAction_ToNormal pad[6]
"""


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    title: str
    marks: tuple[str, ...]
    """Columns that no earlier game has."""
    fields: tuple[Field, ...] = ()
    """Empty for a game that is read only from exported text."""
    byte_order: str = "<"
    ear_unit: str = "cm"
    forget_unit: str = "frames"

    @property
    def row_size(self) -> int:
        return self.fields[-1].offset + self.fields[-1].size if self.fields else 0

    def field(self, name: str) -> Field | None:
        return self._by_name.get(folded(name))

    @cached_property
    def _by_name(self) -> dict[str, Field]:
        return {folded(field.name): field for field in self.fields}


DES = Game("des", "Demon's Souls", ("bMoveOnHearSound",), _laid_out(_DEMONS_SOULS), ">", "m")
DS1 = Game("ds1", "Dark Souls", ("thinkAttr_doAdmirer", "pad0"), _laid_out(_DARK_SOULS))
BB = Game("bb", "Bloodborne", ("eyeDist_forDark", "goalID_ToInterest"), _laid_out(_BLOODBORNE))
DS3 = Game("ds3", "Dark Souls III", ("State0", "Unk1", "enableNaviFlagReserve"))
SDT = Game("sdt", "Sekiro", ("eye_dist_normal",), ear_unit="m", forget_unit="s")
ER = Game("er", "Elden Ring", ("searchEye_dist", "disableParam_NT"), ear_unit="m", forget_unit="s")
GAMES = (DES, DS1, BB, DS3, SDT, ER)
UNKNOWN_GAME = Game("", "an unnamed game", ())
"""The stand-in game for an export whose few columns any of the games could have."""


def game_named(name: str) -> Game:
    for game in GAMES:
        if folded(name).replace("ds1r", "ds1") in (game.key, folded(game.title)):
            return game
    raise input_error(
        f"unknown game {quoted(name)}", suggestion(name, [game.key for game in GAMES])
    )


def game_with(columns: Iterable[str]) -> Game:
    names = {folded(column) for column in columns}
    return next(
        (game for game in GAMES[::-1] if names & set(map(folded, game.marks))), UNKNOWN_GAME
    )
