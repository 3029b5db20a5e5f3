"""The items that a map hands out, and those that it asks for."""

from collections.abc import Iterator

import msgspec

from overworld.core.entity.loot import Loot
from overworld.core.schema.definition import table_of
from overworld.core.shapes import KeyPath
from overworld.level.level import Level
from overworld.level.parts import NestedDefinitions
from overworld.level.references import Reference
from overworld.scripts.interactions.locks import Lock
from overworld.scripts.interactions.service import MONEY
from overworld.scripts.interactions.shops import Ware
from overworld.scripts.inventory import GiveStep, TakeStep

_Dealing = Loot | Ware | GiveStep | TakeStep | Lock


def given_and_needed(level: Level) -> tuple[set[str], list[Reference]]:
    """Money always counts as given, since enemies drop it without naming it."""
    given, needed = {MONEY, *level.settings.player.inventory}, []
    for path, part in _dealings(level):
        if isinstance(part, Lock):
            needed += [Reference((*path, "key"), "has?", part.key)] if part.count else []
        elif isinstance(part, TakeStep):
            needed.append(Reference((*path, "take"), "has?", part.take))
        elif item := part.give if isinstance(part, GiveStep) else part.item:
            given.add(item)
    return given, needed


def _dealings(level: Level) -> Iterator[tuple[KeyPath, _Dealing]]:
    parts: NestedDefinitions[_Dealing] = NestedDefinitions(Loot, Ware, GiveStep, TakeStep, Lock)
    settings = msgspec.structs.replace(level.settings, entity=())
    yield from parts.of(settings)
    seen: set[int] = set()
    for index, entity in enumerate(level.entities):
        for field in table_of(type(entity)).referring_fields:
            value = getattr(entity, field.name)
            # An item that a kind's entities share is reported once.
            if value is not field.default and id(value) not in seen:
                seen.add(id(value))
                for path, part in parts.of(value):
                    yield ("entity", index, field.key, *path), part
