"""Tells the members that an author set from those that Tiled filled in from our own classes."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from overworld.core.entity import EntityDef
from overworld.core.geometry.units import Units
from overworld.core.schema.definition import Definition, Field, Table
from overworld.core.schema.merging import key_like
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid, Reading, folded
from overworld.formats.tilemap.model import Properties
from overworld.formats.tilemap.options import ROUTE_KEYS, fields_of, innermost, is_set

_TELLTALES = ("alwaysactive", "activeinpause", "activeincutscenes", "startsairborne", "persistent")
"""Every class that `overworld schema tiled` writes has these members, and nobody sets them all."""


def without_defaults(
    properties: Properties, cls: type[EntityDef], kind: Mapping[str, Any], tile_size: float
) -> Properties:
    """If the properties are all the members of one of our classes, only those that were changed."""
    if len(properties) < len(_TELLTALES) or not set(map(folded, properties)) >= set(_TELLTALES):
        return properties
    reading = Reading(Units(tile_size), Units(tile_size))
    changed = _changed(properties, fields_of(cls), kind, reading)
    return {key: it for key, it in changed.items() if is_set(it) or folded(key) not in ROUTE_KEYS}


def _changed(
    members: Properties, fields: Mapping[str, Field], given: Mapping[str, Any], reading: Reading
) -> Properties:
    result = {}
    for name, value in members.items():
        field = fields.get(folded(name))
        if field is None:
            if is_set(value) or not fields.get("type"):
                result[name] = value
            continue
        key = key_like(name, given)
        shown = given[key] if key else None if field.required else field.shape.write(field.default)
        if isinstance(value, dict):
            table = {"type": shown} if isinstance(shown, str) else shown
            inner = _changed(
                value, _members(field), table if isinstance(table, Mapping) else {}, reading
            )
            if inner:
                result[name] = inner
        elif is_set(value) and not _is_same(field, value, shown, reading):
            result[name] = value
    return result


def _members(field: Field) -> dict[str, Field]:
    """The class of a family has `type`, and the options of all its types with no default."""
    shape = innermost(field.shape)
    if isinstance(shape, Table):
        return fields_of(shape.cls)
    if not isinstance(shape, Registry):
        return {}
    types: list[type[Definition]] = list(shape.types.values())
    every = map(fields_of, reversed(types))
    members = {key: it for fields in every for key, it in fields.items()}
    members["type"] = field._replace(key="type")
    return {key: it._replace(required=True) for key, it in members.items()}


def _is_same(field: Field, value: Any, shown: Any, reading: Reading) -> bool:
    if shown is None:
        return False
    if str(value).lower() == str(shown).lower():
        return True
    with suppress(Invalid):
        return bool(field.shape.read(value, reading) == field.shape.read(shown, reading))
    return type(shown) in (int, float) and value == f"{shown:g}"
