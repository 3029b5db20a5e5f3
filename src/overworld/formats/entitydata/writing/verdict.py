"""Errors and notes for the keys that did not survive being written as a line."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from overworld.core.shapes import Fault, KeyPath
from overworld.formats.entitydata.modifiers import MODIFIERS
from overworld.formats.entitydata.source import REGIONAL, Table
from overworld.formats.entitydata.writing.characters import TYPES
from overworld.formats.entitydata.writing.fitting import Attempt
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.meaning import is_same
from overworld.formats.toml_text import inline
from overworld.level.report import key_text

_FLAG_LISTS = ("sets", "fleeing_clears")
_LONGEST_SHOWN = 120
_MATCH_IT = "Change it to match, to run the level as the game will."


class Verdict(NamedTuple):
    errors: list[Fault]
    notes: list[Fault]


def judge(entity: Table, line: Line, attempt: Attempt) -> Verdict:
    """Reject each written key that was lost, unless the game derives it from another."""
    errors: dict[KeyPath, Fault] = {}
    notes: dict[KeyPath, Fault] = {}
    unasked: list[str] = []
    for path in dict.fromkeys([*attempt.misses, *attempt.outdated]):
        # A bare point is short for a table, in which the author has given no height.
        if not line.states(path) or (path[-1] == "z" and _at(entity, path) is None):
            unasked.append(key_text(path))
        elif path in attempt.outdated:
            key = path[:1]
            cause = f"in the game this comes out as {_shown(attempt, key)}"
            notes[key] = Fault(key, cause, _MATCH_IT)
        elif following := _following(path, entity, line, attempt):
            key, leader = following
            cause = f"the game works this out from {leader}, which gives {_shown(attempt, key)}"
            notes[key] = Fault(key, cause, _MATCH_IT)
        else:
            fix = _modifier_hint(path) or line.hints.get(str(path[0])) or _nearest(attempt, path)
            errors.setdefault(path[:1], Fault(path, "entity data cannot express this", fix))
    if unasked and not errors:
        cause = f"the game decides these for itself: {', '.join(unasked)}"
        notes[()] = Fault((), cause, "Convert the result back to see them.")
    return Verdict(list(errors.values()), [*notes.values(), *_omissions(entity, line)])


def _omissions(entity: Table, line: Line) -> Iterator[Fault]:
    """Notes on the keys that a hand-added character can omit here, but needs in the game."""
    if line.is_new and entity["type"] in TYPES and entity["appearance"]["sprite"] is None:
        fix = 'Add one by its name or number, as in appearance = { sprite = "Seedling" }.'
        yield Fault((), "it has no sprite, so the game has nothing to draw", fix)
    if line.is_new and entity["type"] == "enemy" and not entity["battle"]:
        fix = 'Add them by name or number, as in battle = ["Seedling"].'
        yield Fault((), "it has no foes for its battle", fix)


def _following(
    path: KeyPath, entity: Table, line: Line, attempt: Attempt
) -> tuple[KeyPath, str] | None:
    for length in range(1, len(path) + 1):
        if path[:length] in line.derived_keys:
            return path[:length], line.derived_keys[path[:length]]
    key = str(path[0])
    if key in _FLAG_LISTS and line.states(("exists_when",)):
        odd = set(entity[key]) ^ set(attempt.meaning[key])
        if all(name.startswith(REGIONAL) for name in odd):
            return (key,), "exists_when"
    return None


def _modifier_hint(path: KeyPath) -> str | None:
    def leaves(table: Mapping[str, Any]) -> Iterator[KeyPath]:
        for key, value in table.items():
            inner = leaves(value) if isinstance(value, Mapping) else [()]
            yield from ((key, *rest) for rest in inner)

    found = [
        text
        for text, options in MODIFIERS.items()
        if any(path[: len(leaf)] == leaf for leaf in leaves(options))
    ]
    if not found:
        return None
    return f"It goes with {' or '.join(found)} in the name: change both, or neither."


def _nearest(attempt: Attempt, path: KeyPath) -> str:
    if _at(attempt.table, path) is None and (len(path) == 1 or path[0] not in attempt.table):
        return "Remove it, or use the game's numbers for what it names."
    while _at(attempt.table, path) is None:
        path = path[:-1]
    return f"The nearest it can hold is {key_text(path)} = {_shown(attempt, path)}."


def _shown(attempt: Attempt, path: KeyPath) -> str:
    value = _at(attempt.table, path)
    if value is None:
        return "none"
    if isinstance(value, float) and is_same(value, round(value, 4)):
        value = round(value, 4)
    text = inline(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]} ..."


def _at(value: Any, path: KeyPath) -> Any:
    for key in path:
        if isinstance(value, Mapping):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int) and key < len(value):
            value = value[key]
        else:
            return None
    return value
