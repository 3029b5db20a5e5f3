"""Which of an object's properties set options, once the level's rules have had their say."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from overworld.core import shapes
from overworld.core.entity import BEHAVIORS
from overworld.core.schema.definition import Definition, Field, shape_of, table_of
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Shape, folded, read_number
from overworld.formats.tilemap.labels import selected
from overworld.formats.tilemap.model import Properties, Reference
from overworld.formats.tilemap.roles import Role
from overworld.formats.tilemap.rules import PIXELS, Rules
from overworld.level.editions.format1 import later_keys
from overworld.minds.mind import Goal

ROUTE_KEYS = ("route", "path", "patrol")
CONVENTIONS = (*ROUTE_KEYS, "movement")
"""Properties that shape a character's behavior, without being options."""
RANDOM_MOVEMENT = ("random", "wander")


def rewrite(role: Role, rules: Rules, pixel: float) -> None:
    """Rename, scale and set aside an object's properties. `pixel` is in the level's units."""
    kept: Properties = {}
    ruled: Properties = {}
    for name, value in role.properties.items():
        if selected((*rules.set_aside, *rules.reverse), name, role.labels):
            role.aside[name] = value
            continue
        renamer = selected(rules.rename, name, role.labels)
        scaler = selected(rules.scale, name, role.labels)
        target = rules.rename[renamer] if renamer else name
        if not (renamer or scaler):
            kept[name] = value
        elif not _is_taken(role, target):
            role.aside[name] = value
        elif is_set(value):
            factor = rules.scale[scaler] if scaler else None
            if factor is not None:
                value = _scaled(value, pixel if factor == PIXELS else float(factor))
            settings = _settings(role, target, value)
            ruled |= settings
            role.spelled |= dict.fromkeys(settings, name)
    replaced = set(map(folded, ruled))
    role.properties = {
        name: it for name, it in kept.items() if folded(name) not in replaced
    } | ruled


def option_keys(role: Role, rules: Rules) -> dict[str, str]:
    """The options that an object's properties can set, by their folded spelling."""
    fields, keys = fields_of(role.cls), _released_keys(role.cls)
    ruled = {name.partition(".")[0] for name in role.spelled}
    heeded = [folded(it) for it in later_options(role) if it in ruled or rules.heeds(it)]
    return keys | {name: fields[name].key for name in heeded} if heeded else keys


def later_options(role: Role) -> Iterator[str]:
    """The properties of an object that are named like an option which the first release lacked."""
    for name, value in role.properties.items():
        head = name.partition(".")[0]
        wanders = folded(head) == "movement" and folded(str(value)) in RANDOM_MOVEMENT
        if folded(head) in later_keys(role.cls) and is_set(value) and not wanders:
            yield head


def is_set(value: object) -> bool:
    """Whether a value is set. Tiled cannot leave a value out, only leave it empty."""
    return value not in ("", Reference(0), None)


@cache
def fields_of(cls: type[Definition]) -> dict[str, Field]:
    """By their folded keys."""
    return {folded(field.key): field for field in table_of(cls).fields}


def innermost(shape: Shape) -> Shape:
    """The shape of one value of an option that may be a list, or nothing."""
    if shape is shape_of(Goal):
        return BEHAVIORS
    return innermost(shape.item) if isinstance(shape, shapes.Nullable | shapes.ListOf) else shape


@cache
def _released_keys(cls: type[Definition]) -> dict[str, str]:
    """A map may already have a property of its own with the name of a later option."""
    return {name: it.key for name, it in fields_of(cls).items() if name not in later_keys(cls)}


def _is_taken(role: Role, target: str) -> bool:
    head = folded(target.partition(".")[0])
    return head in fields_of(role.cls) or (head in CONVENTIONS and not role.is_box)


def _settings(role: Role, target: str, value: Any) -> Properties:
    """`interaction.lock.key` chooses a type of interaction, and sets an option of that."""
    head, *rest = target.split(".")
    field = fields_of(role.cls).get(folded(head))
    family = innermost(field.shape) if field else None
    if isinstance(family, Registry) and len(rest) > 1 and family.find(rest[0]):
        return {f"{head}.type": rest[0], ".".join([head, *rest[1:]]): value}
    return {target: value}


def _scaled(value: Any, factor: float) -> Any:
    """What is no number is left for the option to refuse."""
    if type(value) is list:
        return [_scaled(item, factor) for item in value]
    with suppress(Invalid):
        return read_number(value) * factor
    return value
