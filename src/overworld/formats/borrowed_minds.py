"""Fills in the minds that name a row of think params. Other levels never load that reader."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from overworld.core.errors import OverworldError, OverworldWarning, Problem
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid, folded
from overworld.level.draft import Draft
from overworld.level.kinds import with_kinds
from overworld.level.report import key_text

_MOST_FAULTS = 20


def with_borrowed_minds(draft: Draft) -> Draft:
    """Fill in each mind that names a row. Raises `Invalid`, but leaves other mistakes to the
    level."""
    tables, folder = dict(draft.tables), draft.folder
    kinds_key, entity_key = key_like("kinds", tables) or "", key_like("entity", tables) or ""
    kinds, entities = tables.get(kinds_key), tables.get(entity_key)
    if not isinstance(kinds, Mapping) or not all(isinstance(k, Mapping) for k in kinds.values()):
        kinds = {}
    notes: dict[Problem, None] = {}
    faults: list[Fault] = []

    def filled(table: Any, *place: str | int) -> Any:
        try:
            return table if len(faults) > _MOST_FAULTS else _filled(table, kinds, folder, notes)
        except Invalid as error:
            faults.extend(error.under(*place))
            return table

    if kinds:
        tables[kinds_key] = {name: filled(kind, kinds_key, name) for name, kind in kinds.items()}
    if isinstance(entities, Mapping):
        entities = [entities]
    if isinstance(entities, list | tuple):
        tables[entity_key] = [filled(table, entity_key, at) for at, table in enumerate(entities)]
    if faults:
        raise Invalid.of(faults)
    return replace(draft, tables=tables, notes=[*draft.notes, *notes])


def with_borrowed_mind(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Fill in the mind of one entity that is spawned during play."""
    notes: dict[Problem, None] = {}
    try:
        filled: dict[str, Any] = _filled(table, {}, folder, notes)
    except Invalid as error:
        name = str(table.get("name", ""))
        problems = (
            Problem(f.cause, f.fix, entity=name, key=key_text(f.path)) for f in error.faults
        )
        raise OverworldError(*problems) from None
    for note in notes:
        warnings.warn(str(note), OverworldWarning, stacklevel=3)
    return filled


def _filled(table: Any, kinds: Mapping[str, Any], folder: Path, notes: dict[Problem, None]) -> Any:
    key, mind = _mind_in(table)
    if not mind or not any(folded(str(name)) in ("from", "row") for name in mind):
        return table

    from overworld.formats.thinkparam.borrowing import borrowed

    inherited: Mapping[str, Any] = {}
    with suppress(Invalid):
        inherited = _mind_in(with_kinds(table, kinds))[1]
    try:
        options, remarks = borrowed(mind, inherited, folder)
    except Invalid as error:
        raise Invalid.of(error.under(key)) from None
    notes.update(dict.fromkeys(remarks))
    return {**table, key: options}


def _mind_in(table: Any) -> tuple[str, Mapping[str, Any]]:
    key = key_like("mind", table) if isinstance(table, Mapping) else None
    return (key, table[key]) if key and isinstance(table[key], Mapping) else ("", {})
