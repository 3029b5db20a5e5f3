"""What a row means for a mind. A metre is a tile."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

from overworld.core import limits, shapes
from overworld.core.errors import Problem, input_error, quoted
from overworld.core.geometry.units import Tiles, Units
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.fields import Factor
from overworld.core.shapes import Reading, folded
from overworld.formats.thinkparam.cells import shortest, text_of
from overworld.formats.thinkparam.games import GAMES, UNKNOWN_GAME
from overworld.formats.thinkparam.table import Row, Table
from overworld.minds.mind import Band, GoalAction, Mind

_APPROACH_GAP, _WATCH_RANGE = 1.5, 2.0
_WIDEST, _TALLEST = 360.0, 180.0
_CENTIMETRES = 100
NO_LIMIT = 9998
"""From here up, the games mean a distance as unlimited: 9998, 9999, 65535 or 99999."""
_STOCK_LEASHES = {("des", 211009, 50, 90), ("des", 211011, 50, 90)}
"""The games' own rows with leashes out of order. Anywhere else, that is a modder's usual slip."""
_ACTIONS: tuple[str, ...] = get_args(GoalAction)


class Assumptions(Definition):
    """Assumptions about what the table does not say."""

    eye_angle: Literal["full", "half"] = "full"
    """Whether the eye's angles span the whole view, or go to each side."""
    fps: Annotated[float, shapes.Number(1, 1000)] = 30.0
    """The frames in a second, for forget times that are stored in frames."""
    noise_radius: Factor = 5.0
    """How many metres an ordinary noise carries, such as a footstep."""


class Effect(NamedTuple):
    """One option of a mind, and the cells that set it."""

    key: str
    value: Any
    unit: str = ""
    columns: tuple[str, ...] = ()
    stored_unit: str = ""
    store: Callable[[Any], float] | None = None
    """The inverse: gives the cell value for a value of the option, if one column sets it."""

    @property
    def text(self) -> str:
        plain = str(self.value).lower() if isinstance(self.value, bool) else text_of(self.value)
        return f"{plain} {self.unit}".rstrip()


def mind_of(table: Table, row: Row, assumptions: Assumptions | None = None) -> dict[str, Any]:
    """A `mind` table, which suits a level of any tile size."""
    return {effect.key: effect.value for effect in effects(table, row, assumptions)}


def effects(table: Table, row: Row, assumptions: Assumptions | None = None) -> list[Effect]:
    return _Interpreter(table, row, assumptions or Assumptions()).effects


def oddities(table: Table, row: Row) -> list[Problem]:
    """Notes for whoever tries a row that is strange, but runs."""
    interpreter = _Interpreter(table, row, Assumptions())
    return [*interpreter.mistakes, *interpreter.quirks]


def mistakes(table: Table, row: Row) -> list[Problem]:
    """Those of the oddities that are unlikely to be meant."""
    return _Interpreter(table, row, Assumptions()).mistakes


def caveats(table: Table, assumptions: Assumptions) -> Iterator[str]:
    """The unconfirmed readings that anyone judging a row by this engine should know of."""
    yield "the game's own battle and logic scripts are not run; stand-in attacks take their place"
    span = "the whole view" if assumptions.eye_angle == "full" else "each side"
    guesses = [
        f"the eye's angles span {span}",
        f"an ordinary noise carries {assumptions.noise_radius:g} m, plus ear_dist",
        "outDist limits attacks and not the chase",
        "what sets off each alert state",
    ]
    if table.game.forget_unit == "frames":
        guesses.insert(1, f"forget times count {assumptions.fps:g} frames a second")
    yield f"unconfirmed: {'; '.join(guesses)}"


def caveat_sentences(table: Table, assumptions: Assumptions) -> list[str]:
    return [f"{text[0].upper()}{text[1:]}." for text in caveats(table, assumptions)]


def mind_from(options: Mapping[str, Any]) -> Mind:
    """The mind's options, in metres. Raises `Invalid`."""
    mind: Mind = table_of(Mind).read(options, Reading(Units(), Units()))
    return mind


class _Interpreter:
    def __init__(self, table: Table, row: Row, assumptions: Assumptions) -> None:
        self._table, self._row, self._assumptions = table, row, assumptions
        self._columns = {folded(column): column for column in row.cells}
        self.effects: list[Effect] = []
        self.mistakes: list[Problem] = []
        self.quirks: list[Problem] = []
        self._senses()
        self._conduct()
        self._combat()
        self._leash()
        if not any(effect.columns for effect in self.effects):
            cause = "the table has none of the think params' columns"
            raise input_error(cause, "Export NpcThinkParam with all its fields.", file=table.file)

    def _senses(self) -> None:
        game, assumed = self._table.game, self._assumptions
        eye_scale = 1.0 if assumed.eye_angle == "full" else 2.0
        self._length("sight", "eye_dist" if self._has("eye_dist") else "eye_dist_normal")
        # An angle is named for the axis that it turns about, so X is up and down.
        self._angle("sight_angle", _WIDEST, eye_scale, "eye_angY")
        self._angle("sight_angle_vertical", _TALLEST, eye_scale, "eye_angX")
        self._angle("sight_angle", _WIDEST, 1.0, "eye_ang_left_normal", "eye_ang_right_normal")
        self._angle(
            "sight_angle_vertical", _TALLEST, 1.0, "eye_ang_upper_normal", "eye_ang_bottom_normal"
        )
        self.effects.append(Effect("hearing", Tiles(assumed.noise_radius), "m"))
        self._need_game("ear_dist", "SightTargetForgetTime", "SoundTargetForgetTime")
        self._length("hearing_bonus", "ear_dist", game.ear_unit)
        self._length("sound_cut", "ear_soundcut_dist")
        self._angle("hearing_angle", _WIDEST, 2.0, "ear_angY")
        self._angle("hearing_angle_vertical", _TALLEST, 2.0, "ear_angX")
        self._length("smell", "nose_dist")
        self._time("forget", "SightTargetForgetTime", game.forget_unit)
        self._time("forget_sound", "SoundTargetForgetTime", game.forget_unit)

    def _conduct(self) -> None:
        self._coded("caution_action", "goalAction_ToCaution", self._action, _ACTIONS.index)
        self._coded("found_action", "goalAction_ToFind", self._action, _ACTIONS.index)
        self._coded("caution_goal", "goalID_ToCaution", int)
        self._coded("found_goal", "goalID_ToFind", int)
        self._coded("battle_goal", "battleGoalID", int)
        self._coded("logic", "logicId", int)
        self._coded("moves_on_sound", "bMoveOnHearSound", bool)
        self._coded("straight", "disablePathMove", bool)
        self._coded("arrives_unseen", "skipArrivalVisibleCheck", bool)
        self._length("call_range", "callHelp_CallValidRange")
        self.effects.append(Effect("approach_gap", Tiles(_APPROACH_GAP), "m"))
        self.effects.append(Effect("watch_range", Tiles(_WATCH_RANGE), "m"))

    def _combat(self) -> None:
        self._length("battle_range", "BattleStartDist")
        bands = {band: self._length(band, f"{band}Dist") for band in get_args(Band)}
        if any(limit is not None for limit in bands.values()):
            attacks = [{"name": band, "band": band} for band, limit in bands.items() if limit]
            self.effects.append(Effect("attacks", attacks))
        self._coded("attack_cost", "TeamAttackEffectivity", lambda cost: max(cost, 0))
        self._coded(
            "break_attack",
            "idAttackCannotMove",
            lambda id: id >= 0 and str(id),
            lambda name: -1 if name is None else int(name),
        )

    def _leash(self) -> None:
        hard = self._length("leash", "maxBackhomeDist")
        soft = self._length("soft_leash", "backhomeDist")
        self._length("reengage_range", "backhomeBattleDist")
        self._time("give_up_time", "nonBattleActLife")
        self._time("look_back_time", "BackHome_LookTargetTime")
        self._length("look_back_range", "BackHome_LookTargetDist")
        self._time("enemy_wall_time", "BackHomeLife_OnHitEneWal")
        if soft == 0:
            self._remark("backhomeDist is 0", "The guard goes for nobody.", is_meant=hard == 0)
        elif hard is not None and soft is not None and hard < soft < NO_LIMIT:
            cause = f"maxBackhomeDist ({hard:g}) is less than backhomeDist ({soft:g})"
            is_stock = (self._table.game.key, self._row.id, hard, soft) in _STOCK_LEASHES
            self._remark(cause, "The guard turns back at the shorter.", is_meant=is_stock)

    def _length(self, key: str, name: str, unit: str = "m") -> float | None:
        if not self._has(name):
            return None
        scale = _CENTIMETRES if unit == "cm" else 1
        metres = Tiles(self._amount(name) / scale)
        self._add(Effect(key, metres, "m", (name,), unit, lambda length: length * scale))
        return metres

    def _time(self, key: str, name: str, unit: str = "s") -> None:
        if self._has(name):
            scale = self._assumptions.fps if unit == "frames" else 1
            seconds = self._amount(name) / scale
            self._add(Effect(key, seconds, "s", (name,), unit, lambda time: time * scale))

    def _angle(self, key: str, most: float, scale: float, *names: str) -> None:
        if all(map(self._has, names)):
            degrees = min(math.fsum(map(self._amount, names)) * scale, most)
            store = (lambda angle: angle / scale) if len(names) == 1 else None
            self._add(Effect(key, degrees, "degrees", names, "degrees", store))

    def _coded(
        self, key: str, name: str, meaning: Callable[[int], Any], store: Callable[[Any], int] = int
    ) -> None:
        if self._has(name):
            code = int(self._clamped(name, -(2**31), 2**31 - 1))
            self._add(Effect(key, meaning(code), columns=(name,), store=store))

    def _action(self, code: int) -> str:
        if 0 <= code < len(_ACTIONS):
            return _ACTIONS[code]
        self._remark(f"goal action {code} is not known", "The guard does nothing for it.")
        return "nothing"

    def _add(self, effect: Effect) -> None:
        """Add an effect, with its columns spelled as in the table."""
        columns = tuple(self._columns[folded(name)] for name in effect.columns)
        self.effects.append(effect._replace(columns=columns))

    def _has(self, name: str) -> bool:
        return folded(name) in self._columns

    def _amount(self, name: str) -> float:
        return self._clamped(name, 0.0, limits.MAGNITUDE)

    def _clamped(self, name: str, least: float, most: float) -> float:
        column = self._columns[folded(name)]
        stored = self._row.cells[column]
        if not isinstance(stored, int | float):
            cause, file = f"expected a number, not {quoted(stored)}", self._table.file
            raise input_error(
                cause, "Write it like 12.", file=file, line=self._row.line, key=column
            )
        if least <= stored <= most:
            return shortest(stored) if isinstance(stored, float) else float(stored)
        used = 0.0 if math.isnan(stored) else min(max(stored, least), most)
        self._remark(f"{column} is {text_of(stored)}", f"It is taken as {used:g}.")
        return used

    def _need_game(self, *names: str) -> None:
        name = next(filter(self._has, names), None)
        if name and self._table.game is UNKNOWN_GAME:
            cause = f"the columns do not tell the game, on which the unit of {name} depends"
            fix = f"Name the game as one of: {', '.join(game.key for game in GAMES)}."
            raise input_error(cause, fix, file=self._table.file)

    def _remark(self, cause: str, fix: str, *, is_meant: bool = False) -> None:
        row = self._row
        (self.quirks if is_meant else self.mistakes).append(
            Problem(cause, fix, str(self._table.file), row.line, key=f"row {row.id}")
        )
