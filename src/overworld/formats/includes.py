"""A level's `include`: the kinds, scripts and variables that it shares with other maps."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from overworld.core import limits, shapes
from overworld.core.errors import OverworldError, quoted
from overworld.core.geometry.units import Units
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid, KeyPath, Reading, folded
from overworld.level.draft import Draft
from overworld.level.references import is_map, map_path
from overworld.level.report import problems_in, value_at

_BY_NAME = ("kinds", "scripts", "vars", "item_names", "legend", "clock")
"""Tables whose entries are shared one by one. The level's own entry of a name wins."""
_SHARED = (*_BY_NAME, "elsewhere", "states", "hits")
_ALLOWED = {folded(key) for key in (*_SHARED, "include", "format")}
_FILE_KEYS = ("to", "go", "map", "ink", "from")
_GAMES_OWN = ("props", "with", "kept", "assign")
_NAMES = shapes.ListOf(shapes.Text())
_AS_WRITTEN = Reading(Units(), Units())


def with_shared(draft: Draft, read: Callable[[Path], Draft]) -> Draft:
    """`read` gives a file's tables as they are written."""
    if key_like("include", draft.tables) is None:
        return draft
    parts: dict[str, Draft] = {}
    _gather(draft, read, parts, [os.path.realpath(draft.file)] if draft.file else [])
    layers, tables = [*parts.values(), draft], dict(draft.tables)
    for name in _SHARED:
        key, own = key_like(name, tables) or name, value_at(draft.tables, (name,))
        given = [
            _seen_from(draft.folder, part.folder, value)
            for part in parts.values()
            if (value := value_at(part.tables, (name,))) is not None
        ]
        if given and name in _BY_NAME and isinstance(own, Mapping | None):
            tables[key] = {entry: it for each in (*given, own or {}) for entry, it in each.items()}
        elif given and name not in _BY_NAME:
            tables[key] = [it for each in (own or (), *given) for it in _listed(each)]

    def locate(keys: KeyPath) -> tuple[Path | None, int | None]:
        writers = (it for it in reversed(layers) if value_at(it.tables, keys[:2]) is not None)
        source = next(writers, draft)
        return source.place_of(keys)

    scripts, own_scripts = (value_at(each, ("scripts",)) for each in (tables, draft.tables))
    shared = set(scripts) - set(own_scripts or ()) if isinstance(scripts, Mapping) else ()
    files = tuple(part.file for part in parts.values() if part.file)
    return replace(
        draft, tables=tables, locate=locate, shared_scripts=frozenset(shared), includes=files
    )


def _gather(
    draft: Draft, read: Callable[[Path], Draft], parts: dict[str, Draft], trail: list[str]
) -> None:
    """Add what a file includes to `parts`, each once, and after all that it includes itself."""
    try:
        names = _NAMES.read(value_at(draft.tables, ("include",)) or (), _AS_WRITTEN)
    except Invalid as error:
        raise OverworldError(*problems_in(draft, error.under("include"))) from None
    for index, name in enumerate(names):
        path = Path(os.path.normpath(map_path(draft.folder, name)))
        if trouble := _trouble(name, path, trail, len(parts)):
            raise OverworldError(*problems_in(draft, [Fault(("include", index), *trouble)]))
        if (identity := os.path.realpath(path)) not in parts:
            part = read(path)
            if faults := _misplaced(part.tables):
                raise OverworldError(*problems_in(part, faults))
            _gather(part, read, parts, [*trail, identity])
            parts[identity] = part


def _trouble(name: str, path: Path, trail: list[str], count: int) -> tuple[str, str] | None:
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a bad name
        return f"there is no file {quoted(name)}", "Give its path from this file."
    if os.path.realpath(path) in trail:
        return f"{quoted(name)} includes itself", "Break the loop."
    if count + len(trail) > limits.INCLUDES:
        return f"more files are included than the limit of {limits.INCLUDES}", "Join some."
    return None


def _misplaced(tables: Mapping[str, Any]) -> list[Fault]:
    fix = f"An included file has only {', '.join(_SHARED)} and include."
    faults = [
        Fault((key,), f"{quoted(key)} cannot be shared", fix)
        for key in tables
        if folded(key) not in _ALLOWED
    ]
    for key in _BY_NAME:
        if not isinstance(value := value_at(tables, (key,)), Mapping | None):
            faults += shapes.expected("a table", value, "{ name = ... }").under(key)
    return faults


def _seen_from(folder: Path, source: Path, value: Any) -> Any:
    """A value, with the files that it names from `source` named from `folder` instead."""
    if folder == source or not isinstance(value, dict | list):
        return value
    if isinstance(value, list):
        return [_seen_from(folder, source, item) for item in value]
    table = {}
    for key, item in value.items():
        is_named = folded(key) in _FILE_KEYS and isinstance(item, str)
        if is_named and is_map(path := map_path(source, item)):
            table[key] = Path(os.path.relpath(path, folder)).as_posix()
        else:
            table[key] = item if folded(key) in _GAMES_OWN else _seen_from(folder, source, item)
    return table


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]
