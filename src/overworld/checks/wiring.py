"""Entities that refer to each other: the wrong type at the other end, and loops."""

from collections.abc import Iterable, Iterator

from overworld.core.entity import ENTITY_TYPES, PLAYER, EntityDef, MapObject
from overworld.core.errors import quoted
from overworld.core.schema.definition import table_of
from overworld.core.shapes import Fault
from overworld.core.vocabulary.conditions import CONDITION, AllOf, AnyOf, Not, Test, facts_read
from overworld.level.level import Level
from overworld.level.recovery import InvalidEntity
from overworld.level.references import Reference

_WANTED = {"spawner": ("enemy", "enemy"), "spring": ("through", "entrance")}
"""For each type, a key and the type of the entity that the key must name."""
_NEVER_ON = ("prop", "exit", "entrance")
_DRIVING_KEYS = ("open_when", "on_when", "powered_when", "held_when", "exists_when")
_MOST_SHOWN = 8


def wrong_types(level: Level) -> Iterator[Fault]:
    by_name = _by_name(level)
    for index, entity in enumerate(level.entities):
        if wanted := _WANTED.get(_type_of(entity)):
            key, type_name = wanted
            other = by_name.get(name := getattr(entity, key))
            if other and not isinstance(other, ENTITY_TYPES.types[type_name]):
                cause = f"{quoted(name)} is of type {_type_of(other) or PLAYER}, not {type_name}"
                yield Fault(("entity", index, key), cause, f"Name an entity of type {type_name}.")


def never_on(level: Level, references_in: Iterable[Reference]) -> Iterator[Fault]:
    by_name = _by_name(level)
    switched = {getattr(e, "target", None) for e in level.entities if _type_of(e) == "switch_zone"}
    for path, of, name in references_in:
        other = by_name.get(name) if of == "on?" and name not in switched else None
        if other and (not isinstance(other, MapObject) or _type_of(other) in _NEVER_ON):
            cause = f"{quoted(name)} is of type {_type_of(other) or PLAYER}, which never turns on"
            fix = "Name a plate, switch, gate, door or platform, unless the game's code sets `on`."
            yield Fault(path, cause, fix)


def loops(level: Level) -> Iterator[Fault]:
    """Each way in which an entity's `on` comes to depend on itself."""
    numbers = {entity.name: index for index, entity in enumerate(level.entities)}
    done: set[str] = set()
    for first in level.entities:
        if first.name in done:
            continue
        trail, depths, branches = [first.name], {first.name: 0}, [_inputs(first)]
        while trail:
            key, name = next(branches[-1], ("", ""))
            if not key:
                branches.pop()
                done.add(trail.pop())
            elif name in done or name not in numbers:
                continue
            elif name in depths:
                shown = [*map(quoted, trail[depths[name] : depths[name] + _MOST_SHOWN])]
                shown += ["..."] * (len(trail) - depths[name] > _MOST_SHOWN)
                cause = f"the wiring is a loop: {' reads '.join([*shown, quoted(name)])}"
                fix = "Take out one link. A loop may stick or flicker."
                yield Fault(("entity", numbers[trail[-1]], key), cause, fix)
            else:
                depths[name] = len(trail)
                trail.append(name)
                branches.append(_inputs(level.entities[numbers[name]]))


def _inputs(entity: EntityDef) -> Iterator[tuple[str, str]]:
    for field in table_of(type(entity)).referring_fields:
        if field.key in _DRIVING_KEYS and field.shape is CONDITION:
            test = getattr(entity, field.name)
            facts = dict.fromkeys(facts_read(test))
            # An entity may read itself beside another input. That is how a door or a plate latches.
            if (len(facts) > 1 or field.key == "held_when") and not _negates(test, entity.name):
                facts.pop(("on", entity.name), None)
            yield from ((field.key, name) for source, name in facts if source == "on")


def _negates(test: Test, name: str) -> bool:
    if isinstance(test, Not):
        return ("on", name) in facts_read(test)
    return isinstance(test, AllOf | AnyOf) and any(_negates(part, name) for part in test.parts)


def _by_name(level: Level) -> dict[str, EntityDef]:
    readable = {
        entity.name: entity for entity in level.entities if type(entity) is not InvalidEntity
    }
    return {PLAYER: level.settings.player, **readable}


def _type_of(entity: EntityDef) -> str:
    if type(entity) is InvalidEntity or entity.body_class == "player":
        return ""
    return ENTITY_TYPES.name_of(entity)
