"""Which of a level's entities act on which."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, Script
from overworld.core.schema.definition import shape_of
from overworld.level.level import Level
from overworld.level.references import Reference, references_in


class Wire(NamedTuple):
    source: str
    target: str
    key: str
    """The option that makes the wire."""
    flag: str | None = None
    """The flag that the source sets and the target reads, if they are not wired directly."""


def wires(level: Level) -> Iterator[Wire]:
    """Yield a level's wires, direct ones first. Those through flags can number setters x
    readers."""
    direct: dict[Wire, None] = {}
    setters: dict[str, dict[str, None]] = defaultdict(dict)
    readers: dict[tuple[str, str], str] = {}
    for entity in level.entities:
        for key, (_, of, name) in _reach(entity, level):
            if of == "flag":
                setters[name][entity.name] = None
            elif of == "flag?":
                readers.setdefault((entity.name, name), key)
            elif of in ("entity", "on?") and name not in (PLAYER, entity.name):
                ends = (name, entity.name) if of == "on?" else (entity.name, name)
                direct[Wire(*ends, key)] = None
    yield from direct
    for (reader, flag), key in readers.items():
        yield from (Wire(setter, reader, key, flag) for setter in setters[flag] if setter != reader)


def _reach(entity: EntityDef, level: Level) -> Iterator[tuple[str, Reference]]:
    """An entity's references, including those in the scripts that it runs, each with its option."""
    pending = [
        (str(reference.path[0]), reference) for reference in references_in(entity, ENTITY_TYPES)
    ]
    scripts = level.settings.scripts
    read: set[str] = set()
    for key, reference in pending:
        yield key, reference
        if reference.of == "script" and reference.name in scripts and reference.name not in read:
            read.add(reference.name)
            pending += [
                (key, each) for each in references_in(scripts[reference.name], shape_of(Script))
            ]
