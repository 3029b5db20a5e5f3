"""Every entity on a map has a name of its own."""

from collections.abc import Container

from overworld.characters.character import Character
from overworld.core.entity import PLAYER, EntityDef


def name_wanted(entity: EntityDef) -> str:
    """An unnamed traveller cannot be `#1`, as the first unnamed thing on every map is."""
    may_travel = not entity.name and isinstance(entity, Character) and entity.may_travel
    return "traveller" if may_travel else entity.name


def unique_names(names: list[str]) -> list[str]:
    """Keep the first of each name. The others, and empty ones, get a suffix: `twin#2`, `#1`."""
    written = {PLAYER, *names}
    given = {PLAYER, ""}
    counts: dict[str, int] = {}
    result = []
    for name in names:
        unique = name
        if name in given:
            unique, counts[name] = suffixed(name, written, counts.get(name, 0))
        given.add(unique)
        result.append(unique)
    return result


def suffixed(name: str, taken: Container[str], last: int = 0) -> tuple[str, int]:
    """The name with the first free number past `last`, and that number."""
    number = max(last + 1, 2 if name else 1)
    while f"{name}#{number}" in taken:
        number += 1
    return f"{name}#{number}", number
