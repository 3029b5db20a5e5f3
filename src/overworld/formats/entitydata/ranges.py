"""Numbers past the end of the game's arrays and enumerations."""

import re
from collections.abc import Iterator
from typing import Any

from overworld.core.shapes import Fault, KeyPath
from overworld.formats.entitydata.ids import mentions
from overworld.level.level import Level, level_references

# How many the unmodded game has, by the Internal Docs.
_FLAGS, _REGIONAL_FLAGS, _EVENTS, _CRYSTAL_BERRIES = 750, 100, 229, 50
_BY_KEY = {"music": ("music", 75), "arena": ("battle map", 72)}
_NUMBERED = re.compile(r"(regional:|crystal_berry:|)(-?\d{1,10})", re.ASCII)


def out_of_range(level: Level) -> Iterator[Fault]:
    """For a level that is entity data, or is to become it."""
    seen = set()
    for path, noun, number, count in _numbers(level):
        # Several keys may show one field.
        if not 0 <= number < count and (key := (path[:2], noun, number)) not in seen:
            seen.add(key)
            fix = f"Use a number from 0 to {count - 1}, unless a mod adds more."
            yield Fault(path, f"the game has no {noun} {number}", fix)


def _numbers(level: Level) -> Iterator[tuple[KeyPath, str, int, int]]:
    tables = level.draft.tables
    for mention in mentions(tables):
        catalog, number = mention.catalog, mention.number
        if number is not None and (catalog.noun, number) != ("sprite", -1):
            yield mention.path, catalog.noun, number, len(catalog.names)
    for path, of, name in level_references(level.draft, level.settings, level.entities):
        if not (match := _NUMBERED.fullmatch(name)):
            continue
        if of in ("flag", "flag?"):
            noun, count = ("regional flag", _REGIONAL_FLAGS) if match[1] else ("flag", _FLAGS)
            yield path, noun, int(match[2]), count
        elif of == "script" and name not in level.scripts:
            yield path, "event", int(match[2]), _EVENTS
    for path, text in _texts(tables, ()):
        if match := _NUMBERED.fullmatch(text):
            if match[1] == "crystal_berry:":
                yield path, "crystal berry", int(match[2]), _CRYSTAL_BERRIES
            elif path[-1] in _BY_KEY:
                noun, count = _BY_KEY[str(path[-1])]
                yield path, noun, int(match[2]), count


def _texts(value: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in ("name", "props", "kept"):
                yield from _texts(item, (*path, key))
