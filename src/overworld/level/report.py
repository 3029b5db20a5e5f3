"""Turns faults into problems, by adding the file, the line and the entity to each."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from overworld.core.entity import ENTITY_TYPES
from overworld.core.errors import Problem
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid, KeyPath, folded
from overworld.level.draft import Draft
from overworld.level.kinds import ancestry


def key_text(path: KeyPath) -> str:
    """Format a key path, as in `behavior.route[1]`."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")


def problems_in(draft: Draft, faults: Iterable[Fault]) -> list[Problem]:
    """One problem for each fault. A kind's mistake is reported once, not once for each entity."""
    problems: dict[object, Problem] = {}
    for path, cause, fix in faults:
        entity, key, source = None, path, path
        if len(path) > 1 and folded(str(path[0])) == "entity" and isinstance(path[1], int):
            entity, source = _entity_and_source(draft.tables, path)
            key = path[2:] if source == path else source
        elif path and folded(str(path[0])) == "map":
            key = path[:1]
        option = tuple(key if isinstance(key, int) else folded(key) for key in source)
        advice = draft.advice.get(option[:3]) or draft.advice.get(option[:2])
        fix = f"{fix} {advice}".strip() if advice else fix
        file, line = draft.place_of(source)
        name = None if file is None else str(file)
        problems.setdefault((source, cause), Problem(cause, fix, name, line, entity, key_text(key)))
    return list(problems.values())


def _entity_and_source(tables: Mapping[str, Any], path: KeyPath) -> tuple[str, KeyPath]:
    """An entity's name, and where the key at fault was written: in the entity, or in a kind."""
    index, keys = int(path[1]), path[2:]
    table = value_at(tables, path[:2])
    with suppress(Invalid):
        table = ENTITY_TYPES.write(table)
    name = str(value_at(table, ("name",)) or f"number {index + 1}")
    kinds = value_at(tables, ("kinds",))
    if (
        keys
        and isinstance(table, Mapping)
        and isinstance(kinds, Mapping)
        and value_at(table, keys) is None
    ):
        with suppress(Invalid):
            for kind in ancestry(table, kinds):
                if value_at(kinds[kind], keys) is not None:
                    return name, ("kinds", kind, *keys)
    return name, path


def value_at(value: Any, path: KeyPath) -> Any:
    """What was written under a path of keys, or None."""
    for key in path:
        if isinstance(key, str) and isinstance(value, Mapping):
            value = value.get(key_like(key, value))
        elif isinstance(key, int) and isinstance(value, Sequence) and not isinstance(value, str):
            value = value[key] if key < len(value) else None
        elif key != 0:
            return None
    return value
