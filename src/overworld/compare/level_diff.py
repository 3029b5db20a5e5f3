"""What differs between two levels, of any formats, as they would run."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from overworld.compare.ground_diff import ground_items
from overworld.compare.records import Fields, differences, paired
from overworld.compare.reports import Item, json_number
from overworld.core.errors import quoted
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Reading
from overworld.describe.notation import inline
from overworld.level.level import Level

_COMPARED_ELSEWHERE = ("entity", "player", "map", "size", "walls", "terrain")
_DIGITS = 12
"""Converting units leaves noise in the digits after these."""
_NAME = "name"

Key = tuple[str, int]
"""A part of a level, and which of its kind."""


@dataclass(frozen=True)
class _Option:
    value: Any
    is_default: bool = field(default=False, compare=False)


def items(a: Level, b: Level) -> Iterator[Item]:
    """Both levels must be in the same units."""
    # Only a converted level has `kept`. Beside its source, all of that would count as new.
    skipped = ("kept",) if bool(a.settings.kept) != bool(b.settings.kept) else ()
    old, new = ([_fields(it, level, skipped) for it in level.entities] for level in (a, b))
    pairs = _same_entities(old, new)
    before = _parts(a, skipped) | {("entity", place): it for place, it in enumerate(old)}
    after = _parts(b, skipped) | {
        ("entity", pairs.get(n, len(old) + n)): it for n, it in enumerate(new)
    }
    for key, option, was, now in differences(before, after):
        part, record = key[0], after.get(key) or before[key]
        name = record[_NAME].value if part == "entity" else None
        subject = part if name is None else f"entity {quoted(name)}"
        facts: dict[str, Any] = {"part": part, "entity": name}
        if option is None:
            kind, at = record["type"].value, record["at"].value
            text = f"{subject}: {'added' if now else 'removed'}, of type {kind} at {inline(at)}"
            yield Item("added" if now else "removed", text, facts | {"type": kind, "at": at})
        elif name is not None and option == _NAME:
            if _given_name(before[key]) != _given_name(record):
                text = f"entity {quoted(was.value)}: renamed to {quoted(name)}"
                yield Item("renames", text, facts | {"before": was.value, "after": name})
        # Another type brings many options, of which only those that are set are news.
        elif (was and now) or not (was or now).is_default:
            values = [None if it is None else it.value for it in (was, now)]
            if _says_nothing(option, values, before[key], record):
                continue
            shown = " -> ".join("none" if it is None else inline(it) for it in values)
            facts |= {"field": option, "before": values[0], "after": values[1]}
            yield Item("changes", f"{subject}: {option} {shown}", facts)
    yield from ground_items(a, b)


def _says_nothing(option: str, values: Sequence[Any], *sides: Fields) -> bool:
    """Null is as good as absent, and a new table is told by the options that are set in it."""
    if any(value not in (None, {}) for value in values):
        return False
    inner = (it for side in sides for key, it in side.items() if key.startswith(f"{option}."))
    return {} not in values or not all(it.is_default for it in inner)


def _parts(level: Level, skipped: tuple[str, ...]) -> dict[Key, Fields]:
    settings = _fields(level.settings, level, (*_COMPARED_ELSEWHERE, *skipped))
    return {("level", 0): settings, ("player", 0): _fields(level.settings.player, level)}


def _given_name(fields: Fields) -> str:
    """Without the number that tells it from its namesakes, which shifts as they come and go."""
    name, mark, number = fields[_NAME].value.rpartition("#")
    return str(name if mark and number.isdecimal() else fields[_NAME].value)


def _same_entities(old: Sequence[Fields], new: Sequence[Fields]) -> dict[int, int]:
    def values(it: Fields, *keys: str) -> str:
        return repr([it[key].value for key in keys or it if key != _NAME])

    return paired(
        old,
        new,
        lambda _, it: (_given_name(it), values(it)),
        lambda _, it: (_given_name(it), values(it, "type", "at")),
        lambda _, it: (_given_name(it), values(it, "type")),
        lambda _, it: _given_name(it) or None,
        lambda _, it: values(it, "type", "at"),
    )


def _fields(holder: Definition, level: Level, skipped: tuple[str, ...] = ()) -> dict[str, _Option]:
    """Every option under its dotted key, with kinds and defaults filled in."""
    family = holder.shape()
    fields = {"type": _Option(family.name_of(holder))} if isinstance(family, Registry) else {}
    for name, key, shape, default, required in table_of(type(holder)).fields:
        value = getattr(holder, name)
        if key in skipped:
            continue
        if isinstance(value, Definition):
            inner = _fields(value, level)
            fields[key] = inner.pop("type", _Option({}))
            fields |= {f"{key}.{own}": option for own, option in inner.items()}
            continue
        if not required and default is not None:
            with suppress(Invalid):
                default = shape.read(default, Reading(level.units, level.units))
        written = None if value is None else _plain(shape.write(value))
        if isinstance(value, Mapping):
            fields |= _entries(key, written)
        else:
            fields[key] = _Option(written, not required and value == default)
    return fields


def _entries(key: str, value: Any) -> dict[str, _Option]:
    if not isinstance(value, Mapping):
        return {key: _Option(value)}
    nested = (_entries(f"{key}.{own}", item) for own, item in value.items())
    return {dotted: option for entries in nested for dotted, option in entries.items()}


def _plain(value: Any) -> Any:
    """As JSON can hold it."""
    match value:
        case None | int() | str():
            return value
        case float():
            return json_number(float(f"{value:z.{_DIGITS}g}"))
        case Mapping():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return list(map(_plain, value))
    return str(value)
