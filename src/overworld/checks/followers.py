"""`follow_player` is a natural guess, but it is Bug Fables' name for a behavior that stands."""

from collections.abc import Iterator, Mapping
from typing import Any

from overworld.core.errors import quoted
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, KeyPath, folded
from overworld.level.level import Level


def standing_still(level: Level) -> Iterator[Fault]:
    for name, kind in level.kinds.items():
        yield from _in_table(("kinds", name), kind)
    for index, table in enumerate(level.settings.entity):
        yield from _in_table(("entity", index), table)


def _in_table(path: KeyPath, table: Any) -> Iterator[Fault]:
    for slot in ("behavior", "near"):
        name = _under(slot, table)
        name = _under("type", name) or name
        if isinstance(name, str) and folded(name) == folded("FollowPlayer"):
            cause = f"{quoted(name)} only stands, as it does in Bug Fables"
            yield Fault((*path, slot), cause, 'To follow the player, write "follow".')


def _under(key: str, table: Any) -> Any:
    return table.get(key_like(key, table)) if isinstance(table, Mapping) else None
