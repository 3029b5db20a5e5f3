"""Pairs each `--set` of `overworld convert` with its `--row`."""

import typer

from overworld.core.errors import quoted

ROW, SET = "--row", "--set"

RowEdits = dict[int, list[tuple[str, str]]]
"""For each row's id, the fields to set and their text."""

_FIX = "Put each --row before its own edits, as in --row 1 --set A=2 --row 3 --set B=4."


def row_edits(rows: list[int], settings: list[str], order: list[str]) -> RowEdits:
    """A lone row takes every `--set`. Of several, each takes those that follow it."""
    cells = [_setting(text) for text in settings]
    if cells and not rows:
        raise typer.BadParameter("say which row to edit, with --row ID.", param_hint=SET)
    if len(set(rows)) <= 1:
        return dict.fromkeys(rows, cells)
    if not cells:
        cause = "only one row can be written alone. Give one --row, or a --set after each."
        raise typer.BadParameter(cause, param_hint=ROW)
    if order[0] == SET:
        cause = f"it is not clear which row {quoted(settings[0])} is for. {_FIX}"
        raise typer.BadParameter(cause, param_hint=SET)
    edits: RowEdits = {row: [] for row in rows}
    row, next_row, next_cell = rows[0], iter(rows), iter(cells)
    for option, following in zip(order, [*order[1:], None], strict=True):
        if option == SET:
            edits[row].append(next(next_cell))
            continue
        row = next(next_row)
        if following != SET:
            raise typer.BadParameter(f"no --set follows row {row}. {_FIX}", param_hint=ROW)
    return edits


def _setting(text: str) -> tuple[str, str]:
    name, mark, value = text.partition("=")
    if not mark or not name.strip():
        cause = f"{quoted(text)} is not FIELD=VALUE, as in eye_dist=12."
        raise typer.BadParameter(cause, param_hint=SET)
    return name.strip(), value
