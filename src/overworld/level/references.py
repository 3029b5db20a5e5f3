"""The names that definitions refer to, and whether each exists."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from overworld.core import shapes
from overworld.core.entity import find_function
from overworld.core.errors import quoted, suggestion
from overworld.core.schema.walk import Found, walk
from overworld.core.shapes import Fault, KeyPath, Shape
from overworld.core.vocabulary.conditions import CONDITION, facts_read


class Reference(NamedTuple):
    path: KeyPath
    of: str
    """What is named: an `entity`, `script`, `map`, `function` or written `flag`. The names that a
    condition reads are `flag?`, `on?` and `has?`."""
    name: str


class KnownNames(NamedTuple):
    entities: Collection[str]
    scripts: Collection[str]
    folder: Path


def references_in(
    value: Any, shape: Shape, path: KeyPath = (), seen: set[int] | None = None
) -> Iterator[Reference]:
    """Yield the references in a value. Reuse `seen` to search each kind's options only once."""
    found: list[Found] = []
    walk(value, shape, path, found, set() if seen is None else seen)
    for where, inner, item in found:
        if isinstance(inner, shapes.Name):
            yield Reference(where, inner.of, item)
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
    if of == "function" and find_function(name) is None:
        fix = f"Put @overworld.register({quoted(name)}) on it before the level runs."
        return Fault(path, f"no function is registered as {quoted(name)}", fix)
    if of == "map" and not _is_file(map_path(known.folder, name)):
        fix = "Give its path from this file."
        if _is_file(map_path(known.folder, whole := f"{name}.toml")):
            fix = f"Did you mean {quoted(whole)}?"
        return Fault(path, f"there is no map {quoted(name)}", fix)
    return None


def map_path(folder: Path, name: str) -> Path:
    """The path of a map that a level in `folder` names, with either kind of slash."""
    return folder / name.replace("\\", "/")


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False
