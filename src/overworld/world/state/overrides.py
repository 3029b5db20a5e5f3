"""The options that a game has changed in play, laid over those that an entity was made with."""

from collections.abc import Mapping
from typing import Any

import msgspec

from overworld.core.entity import EntityDef
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import merged
from overworld.core.shapes import Reading, folded
from overworld.world.state.actor import Actor


def changed(definition: EntityDef, options: Mapping[str, Any], reading: Reading) -> EntityDef:
    """With options merged over its own, as over a kind's. Raises `Invalid`.

    What is not named stays the very same object, so `props` and running behaviors are left alone.
    """
    table, named = table_of(type(definition)), {folded(key) for key in options}
    own = table.write(definition)
    if reading.source != reading.target:
        own = table.write(table.read(own, Reading(reading.target, reading.source)))
    whole = table.read(merged(own, options), reading)
    fields = [field.name for field in table.fields if folded(field.key) in named]
    return msgspec.structs.replace(definition, **{name: getattr(whole, name) for name in fields})


def written(definition: EntityDef, keys: Mapping[str, Any]) -> dict[str, Any]:
    """Some of its options, whole, as a save holds them."""
    named = {folded(key) for key in keys}
    return {
        field.key: field.shape.write(getattr(definition, field.name))
        for field in table_of(type(definition)).fields
        if folded(field.key) in named
    }


def take_up(actor: Actor, overrides: Mapping[str, Any] | None, reading: Reading) -> None:
    """For an actor that has been made anew from its level. A spawned one is saved whole."""
    if overrides and not actor.is_spawned:
        actor.definition = overridden(actor.definition, overrides, reading)


def overridden(definition: EntityDef, overrides: Mapping[str, Any], reading: Reading) -> EntityDef:
    """With what `written` gave in place of its own. One that its type has lost is passed over."""
    values = {
        field.name: field.shape.read(overrides[field.key], reading)
        for field in table_of(type(definition)).fields
        if field.key in overrides
    }
    return msgspec.structs.replace(definition, **values)
