"""The names that definitions refer to, and whether each exists."""

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from overworld.characters.player import Player
from overworld.core import shapes
from overworld.core.entity import ENTITY_TYPES, find_function
from overworld.core.errors import quoted, suggestion
from overworld.core.geometry.units import WRITTEN_IN
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.walk import Found, walk
from overworld.core.shapes import Fault, KeyPath, Shape, folded
from overworld.core.vocabulary.calendar import TIME
from overworld.core.vocabulary.conditions import CONDITION, facts_read
from overworld.core.vocabulary.states import ANY_ABILITY

_OF_SEVERAL_LEVELS = (".toml", ".ldtk", ".world")


class Reference(NamedTuple):
    path: KeyPath
    of: str
    """What is named, such as an `entity`, `script`, `map`, `function`, or a `flag` or `var` that is
    written. What a condition reads is `flag?`, `on?`, `has?`, `var?` or `time?`."""
    name: str


class KnownNames(NamedTuple):
    entities: Collection[str]
    scripts: Collection[str]
    folder: Path
    hits: Collection[str] = ()
    maps: Collection[str] = ()
    """The other levels of the project, as an exit names them."""


def references_in(
    value: Any, shape: Shape, path: KeyPath = (), seen: set[int] | None = None
) -> Iterator[Reference]:
    """Yield the references in a value. Reuse `seen` to search each kind's options only once."""
    found: list[Found] = []
    walk(value, shape, path, found, set() if seen is None else seen)
    for where, inner, item in found:
        if isinstance(inner, shapes.Name):
            yield Reference(where, inner.of, item)
        elif inner is TIME:
            yield Reference(where, "time?", TIME.write(item))
        elif inner is CONDITION:
            for source, name in facts_read(item):
                yield Reference(where, f"{source}?", name)


def dangling(reference: Reference, known: KnownNames) -> Fault | None:
    """A fault if the name that is referred to does not exist, and otherwise None."""
    path, of, name = reference
    if of in ("entity", "on?") and name not in known.entities:
        return Fault(path, f"no entity is named {quoted(name)}", suggestion(name, known.entities))
    # A numbered event belongs to the game. It is reported whether or not a script answers it.
    if of == "script" and name not in known.scripts and not name.isdecimal():
        return Fault(path, f"no script is named {quoted(name)}", suggestion(name, known.scripts))
    if of == "hit" and name not in ANY_ABILITY and name not in known.hits:
        return Fault(path, *undeclared(name, "hits", (*ANY_ABILITY, *known.hits)))
    if of == "option" and name != WRITTEN_IN and folded(name) not in map(folded, _option_keys()):
        return Fault(path, f"unknown key {quoted(name)}", suggestion(name, _option_keys()))
    if of == "function" and find_function(name) is None:
        fix = f"Put @overworld.register({quoted(name)}) on it before the level runs."
        return Fault(path, f"no function is registered as {quoted(name)}", fix)
    if of == "map" and not is_map(map_path(known.folder, name)):
        fix = "Give its path from this file."
        levels = (it for it in known.maps if folded(it).endswith(f"#{folded(name).lstrip('#')}"))
        if is_map(map_path(known.folder, whole := next(levels, f"{name}.toml"))):
            fix = f"Did you mean {quoted(whole)}?"
        return Fault(path, f"there is no map {quoted(name)}", fix)
    return None


def _option_keys() -> dict[str, None]:
    """Those of the player and of every entity type."""
    types: list[type[Definition]] = [Player, *ENTITY_TYPES.types.values()]
    return {field.key: None for cls in types for field in table_of(cls).fields}


def undeclared(name: object, key: str, known: Iterable[str]) -> tuple[str, str]:
    """The cause and the fix, for a state or a hit."""
    fix = f"{suggestion(name, known)} A level declares its own with {key} = [...]."
    return f"unknown value {quoted(name)}", fix


def unknown_vars(references: Iterable[Reference], declared: Collection[str]) -> Iterator[Fault]:
    """Any map of a game may declare a variable, so no level can test this by itself."""
    for path, of, name in references:
        if of in ("var", "var?") and name not in declared:
            yield Fault(path, *unknown_var(name, declared))


def unknown_var(name: object, declared: Iterable[str]) -> tuple[str, str]:
    """The cause and the fix."""
    if not (fix := suggestion(name, declared)).endswith("?"):
        fix = "Declare it in the first map, with vars = { name = value }."
    return f"no variable is named {quoted(name)}", fix


def needing_a_clock(references: Iterable[Reference]) -> Iterator[Fault]:
    """For a game that has none. The first is enough."""
    for path, _, _ in islice((each for each in references if each.of == "time?"), 1):
        fix = 'Give the first map clock = { start = "06:00", day = "24min" }.'
        yield Fault(path, "this reads the time, but the game has no clock", fix)


def may_be_added(name: str, folder: Path) -> bool:
    """Whether a missing map looks like one for `add_map`, and not like a mistaken file."""
    return not Path(name).suffix and not is_map(map_path(folder, f"{name}.toml"))


def map_path(folder: Path, name: str) -> Path:
    """The path of a map that a level in `folder` names, with either kind of slash."""
    return folder / name.replace("\\", "/")


def split_part(path: Path) -> tuple[Path, str | None]:
    """A map's file, and the level in it if the path ends in `#` and a level's name."""
    if "#" in path.name and not os.path.isfile(path):  # noqa: PTH113 - never raises
        for at in (at for at, letter in enumerate(path.name) if letter == "#"):
            if path.name[:at].lower().endswith(_OF_SEVERAL_LEVELS):
                return path.parent / path.name[:at], path.name[at + 1 :]
    return path, None


def is_map(path: Path) -> bool:
    """Whether a map's file exists."""
    return os.path.isfile(split_part(path)[0])  # noqa: PTH113 - never raises
