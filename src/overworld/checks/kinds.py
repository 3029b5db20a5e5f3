"""Checks kinds that no entity uses. Loading never reads them, so only `spawn` would fail."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from overworld.core.entity import ENTITY_TYPES
from overworld.core.schema.definition import table_of
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid, Reading, folded
from overworld.level.kinds import ancestry, with_kinds
from overworld.level.level import Level


def unused_kind_mistakes(level: Level) -> Iterator[Fault]:
    used: set[str] = set()
    for table in level.settings.entity:
        if isinstance(table, Mapping):
            with suppress(Invalid):
                used.update(ancestry(table, level.kinds))
    reading = Reading(level.written_in, level.units)
    for name, own in level.kinds.items():
        if name in used:
            continue
        try:
            ENTITY_TYPES.read(_completed(with_kinds(own, level.kinds)), reading)
        except Invalid as error:
            for path, cause, fix in error.faults:
                # An entity can add a missing key, and an inherited mistake is reported at its
                # source.
                if path and not cause.endswith(" is missing") and key_like(str(path[0]), own):
                    yield Fault(("kinds", name, *path), f"{cause}, in a kind that is not used", fix)


def _completed(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """The kind with a position added, and if it has no type, the type that knows most of its
    keys."""
    keys = {folded(key) for key in table}

    def known(type_name: str) -> int:
        return sum(folded(f.key) in keys for f in table_of(ENTITY_TYPES.types[type_name]).fields)

    lacking: dict[str, Any] = {} if "at" in keys else {"at": (0, 0)}
    if "type" not in keys:
        lacking["type"] = max(["enemy", *ENTITY_TYPES.types], key=known)
    return {**table, **lacking}
