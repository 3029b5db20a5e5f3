"""Pending events in a save. A game's event class may share its kind with any other."""

from collections.abc import Collection
from typing import Any

import msgspec

from overworld.core.errors import input_error, quoted
from overworld.core.origin import full_name, is_built_in
from overworld.core.vocabulary.events import EVENT_TYPES, OWN_EVENT_TYPES, Event
from overworld.world.saves.values import plain


class SavedEvent(msgspec.Struct, omit_defaults=True):
    kind: str
    fields: dict[str, Any]
    own_class: str | None = None
    """The full name of a game's class, or "" if that is not known. None for the engine's."""


def saved_event(event: Event) -> SavedEvent:
    own_class = None if is_built_in(type(event)) else full_name(type(event))
    try:
        fields = msgspec.to_builtins(event, enc_hook=plain)
        msgspec.convert(fields, type(event))  # As a restore will.
    except (TypeError, ValueError, NameError) as error:
        cause = f"a {quoted(event.kind)} event that no step has returned cannot be saved: {error}"
        raise input_error(cause, "Give its fields JSON values of their declared types.") from None
    return SavedEvent(event.kind, fields, own_class)


def restored_event(saved: SavedEvent) -> Event:
    if saved.own_class is None:
        return msgspec.convert(saved.fields, EVENT_TYPES[saved.kind])
    # The game may have moved its class to another module since, or added a field. Of equals, the
    # newest wins, as after a reload.
    cls = max(
        reversed(own_classes(saved.kind)),
        key=lambda cls: (full_name(cls) == saved.own_class, has_fields(cls, saved.fields)),
        default=None,
    )
    if cls is None:
        cause = f"the save holds a {quoted(saved.kind)} event, whose class is not defined"
        raise input_error(cause, "Import the module that defines it before restoring.")
    return msgspec.convert(saved.fields, cls)


def own_classes(kind: str) -> list[type[Event]]:
    return [cls for cls in OWN_EVENT_TYPES if cls.kind == kind]


def has_fields(cls: type[Event], names: Collection[str]) -> bool:
    return set(cls.__struct_encode_fields__) == set(names)
