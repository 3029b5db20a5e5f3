"""Pairs the edits of `overworld convert` with the options that pick their rows."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import typer

from overworld.core.errors import quoted
from overworld.core.shapes import Invalid
from overworld.formats.thinkparam.cells import number_of
from overworld.formats.thinkparam.edits import Setting
from overworld.formats.thinkparam.selection import COMPARISONS, Comparison, Selection

ROW, MATCH, WHERE, SET, COPY_TO = "--row", "--match", "--where", "--set", "--copy-to"
Use = tuple[str, str]
"""An option and its value."""

_SETTING = re.compile(r"([^=]+?)([*+-]?=)(.*)", re.DOTALL)
_COMPARISON = re.compile(rf"([^=!<>]+)({'|'.join(COMPARISONS)})(.*)", re.DOTALL)
_RANGE = re.compile(r"(-?\d{1,10})\s*(?:-|\.\.)\s*(-?\d{1,10})")
_IDS = range(-(1 << 31), 1 << 31)
_FIX = "Put each --row before its own edits, as in --row 1 --set A=2 --row 3 --set B=4."


class Batch(NamedTuple):
    """Some rows, and what to do with them."""

    selection: Selection
    settings: tuple[Setting, ...]
    copy_to: int | None
    """The id of a copy, which takes the settings in place of the row."""

    @property
    def has_edits(self) -> bool:
        return bool(self.settings) or self.copy_to is not None


def batches(uses: Sequence[Use]) -> list[Batch]:
    """A lone selection takes every edit. Of several, each takes those that follow it."""
    if not uses:
        return []
    runs = [
        list(dict.fromkeys(run)) if picks else list(run) for picks, run in groupby(uses, _picks)
    ]
    selections = [run for run in runs if _picks(run[0])]
    edits = [use for use in uses if not _picks(use)]
    if not selections:
        cause = "say which rows to edit, with --row ID, --row all, --match TEXT or --where TEST."
        raise typer.BadParameter(cause, param_hint=edits[0][0])
    copies = any(option == COPY_TO for option, _ in edits)
    if len(selections) == 1 or (not copies and all(run == selections[0] for run in selections)):
        return [_batch(selections[0], edits)]
    if not _picks(uses[0]):
        cause = f"it is not clear which row {quoted(uses[0][1])} is for. {_FIX}"
        raise typer.BadParameter(cause, param_hint=uses[0][0])
    if _picks(uses[-1]):
        raise _no_edit_follows(uses[-1])
    return [_batch(picks, own) for picks, own in zip(runs[::2], runs[1::2], strict=True)]


def _picks(use: Use) -> bool:
    return use[0] in (ROW, MATCH, WHERE)


def _batch(picks: list[Use], edits: list[Use]) -> Batch:
    rows, texts, copies = _values(picks, ROW), _values(picks, MATCH), _values(edits, COPY_TO)
    for option, values in ((ROW, rows), (MATCH, texts)):
        if len(values) > 1 and edits:
            raise _no_edit_follows((option, values[0]))
        if len(values) > 1:
            cause = f"only one {option[2:]} can be given. List several rows as --row 1,2,10-19."
            raise typer.BadParameter(cause, param_hint=option)
    if len(copies) > 1:
        cause = "give each copy its own --row, as in --row 1 --copy-to 2 --row 1 --copy-to 3."
        raise typer.BadParameter(cause, param_hint=COPY_TO)
    if texts and not texts[0].strip():
        raise typer.BadParameter("the text is empty. For every row, --row all.", param_hint=MATCH)
    selection = Selection(
        _ids(rows[0]) if rows else (),
        texts[0] if texts else None,
        tuple(map(_comparison, _values(picks, WHERE))),
    )
    settings = tuple(map(_setting, _values(edits, SET)))
    return Batch(selection, settings, _id(copies[0], COPY_TO) if copies else None)


def _values(uses: Iterable[Use], wanted: str) -> list[str]:
    return [value for option, value in uses if option == wanted]


def _no_edit_follows(use: Use) -> typer.BadParameter:
    option, value = use
    picked = f"row {value}" if option == ROW else f"{option} {quoted(value)}"
    return typer.BadParameter(f"no --set follows {picked}. {_FIX}", param_hint=option)


def _ids(text: str) -> tuple[int | range, ...]:
    if text.strip().lower() == "all":
        return ()
    return tuple(map(_id_or_range, text.split(",")))


def _id_or_range(text: str) -> int | range:
    if (ends := _RANGE.fullmatch(text.strip())) is None:
        return _id(text, ROW)
    if not (span := range(int(ends[1]), int(ends[2]) + 1)):
        raise typer.BadParameter(f"{quoted(text)} must begin with the lower id.", param_hint=ROW)
    return span


def _id(text: str, option: str) -> int:
    try:
        if (id := int(text)) in _IDS:
            return id
    except ValueError:
        pass
    example = "250000, or 1,2,10-19, or all" if option == ROW else "250099"
    cause = f"{quoted(text)} is not a row's id. Write it like {example}."
    raise typer.BadParameter(cause, param_hint=option)


def _comparison(text: str) -> Comparison:
    if (parts := _COMPARISON.fullmatch(text.strip())) is None:
        cause = f"{quoted(text)} is not a test. Write it in quotes, like 'eye_dist>=20'."
        raise typer.BadParameter(cause, param_hint=WHERE)
    try:
        return Comparison(parts[1].strip(), parts[2], number_of(parts[3]))
    except Invalid as error:
        _, cause, fix = error.faults[0]
        raise typer.BadParameter(f"{cause}. {fix}", param_hint=WHERE) from None


def _setting(text: str) -> Setting:
    parts = _SETTING.fullmatch(text)
    if parts is None or not parts[1].strip():
        cause = f"{quoted(text)} is not FIELD=VALUE, as in eye_dist=12 or 'eye_dist*=1.5'."
        raise typer.BadParameter(cause, param_hint=SET)
    return Setting(parts[1].strip(), parts[3], parts[2])
