"""The game's numbered enemies, sprites, items and maps, and where a level's tables name them.

A running level knows them by number alone. Names are for people: they are turned into numbers as a
level is read, and shown beside the numbers.
"""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from overworld.core.errors import quoted, suggestion
from overworld.core.shapes import Fault, KeyPath, folded
from overworld.formats.entitydata import id_names

_NUMBER = re.compile(r"-?\d{1,10}", re.ASCII)
_PREFIXED = re.compile(r"(item:|key_item:|medal:|outranks:)([^*:]+)()")
_MAP_FILE = re.compile(r"()([^./\\]+)(\.toml|\.bytes|\.txt|)", re.IGNORECASE)
_FREE_TEXT = frozenset(["name", "kind", "kept", "props", "say", "tattle"])


class Catalog:
    """One of the game's enumerations."""

    def __init__(self, noun: str, listing: str) -> None:
        self.noun = noun
        entries = [word.partition("=") for word in listing.split()]
        self.names = [name for name, _, _ in entries]
        self._english = [english.replace("_", " ") for _, _, english in entries]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """An English name counts only if nothing else has it."""
        uses = Counter(map(folded, self._english))
        english = {folded(it): n for n, it in enumerate(self._english) if uses[folded(it)] == 1}
        return english | {folded(name): n for n, name in enumerate(self.names)}

    def number_of(self, text: str) -> int | None:
        """The number that a text is, or names."""
        return int(text) if _NUMBER.fullmatch(text) else self._numbers.get(folded(text))

    def title_of(self, number: int | None) -> str | None:
        """As in `CordycepsAnt (Zombiant)`. None if the game has no such number."""
        if number is None or not 0 <= number < len(self.names):
            return None
        name, english = self.names[number], self._english[number]
        return f"{name} ({english})" if english else name

    def fix_for(self, text: str) -> str:
        fix = suggestion(text, [*self.names, *filter(None, self._english)])
        return fix if fix.endswith("?") else "Use one of the game's names, or a number."


SPRITES = Catalog("sprite", id_names.SPRITES)
ENEMIES = Catalog("enemy", id_names.ENEMIES)
ITEMS = Catalog("item", id_names.ITEMS)
MEDALS = Catalog("medal", id_names.MEDALS)
MAPS = Catalog("map", id_names.MAPS)

_BY_KEY = {"sprite": SPRITES, "battle": ENEMIES}
_BY_PREFIX = {"item:": ITEMS, "key_item:": ITEMS, "medal:": MEDALS, "outranks:": ENEMIES}


class Mention(NamedTuple):
    """A value that stands for one of a catalog, such as `medal:3`."""

    path: KeyPath
    catalog: Catalog
    prefix: str
    text: str
    """The number or the name."""
    suffix: str

    @property
    def number(self) -> int | None:
        return self.catalog.number_of(self.text)

    @property
    def title(self) -> str | None:
        return self.catalog.title_of(self.number)


def map_title(path: Path) -> str | None:
    """The name of the map that a numbered file holds."""
    return MAPS.title_of(int(path.stem)) if _NUMBER.fullmatch(path.stem) else None


def mentions(tables: Any) -> list[Mention]:
    found: list[Mention] = []
    _rewritten(tables, (), found.append)
    return found


def with_numbers(tables: dict[str, Any], folder: Path | None = None) -> dict[str, Any]:
    """The tables with each known name as its number. An exit to a file in `folder` is left."""

    def respelled(mention: Mention) -> str | None:
        _, catalog, prefix, text, suffix = mention
        if _NUMBER.fullmatch(text) or mention.number is None:
            return None
        if catalog is MAPS:
            is_file = folder is not None and os.path.isfile(folder / (text + suffix))  # noqa: PTH113
            return None if is_file else f"{mention.number}{suffix or '.toml'}"
        return f"{prefix}{mention.number}"

    result: dict[str, Any] = _rewritten(tables, (), respelled)
    return result


def unknown_names(tables: Any) -> Iterator[Fault]:
    for mention in mentions(tables):
        if mention.number is None:
            cause = f"the game has no {mention.catalog.noun} named {quoted(mention.text)}"
            yield Fault(mention.path, cause, mention.catalog.fix_for(mention.text))


def _rewritten(value: Any, path: KeyPath, respell: Callable[[Mention], str | None]) -> Any:
    if isinstance(value, Mapping):
        return {
            key: item if _is_free(key, path) else _rewritten(item, (*path, key), respell)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_rewritten(item, (*path, index), respell) for index, item in enumerate(value)]
    mention = _mention(value, path) if type(value) in (str, int) else None
    return (mention and respell(mention)) or value


def _is_free(key: str, path: KeyPath) -> bool:
    """Whether a key holds the author's own words. Under `kinds`, it is only a kind's name."""
    return path != ("kinds",) and key.lower() in _FREE_TEXT


def _mention(value: str | int, path: KeyPath) -> Mention | None:
    key = next((key.lower() for key in reversed(path) if isinstance(key, str)), "")
    if key in _BY_KEY:
        return Mention(path, _BY_KEY[key], "", str(value), "")
    if match := _PREFIXED.fullmatch(str(value)):
        return Mention(path, _BY_PREFIX[match[1]], *match.groups())
    if key == "to" and isinstance(value, str) and (match := _MAP_FILE.fullmatch(value)):
        return Mention(path, MAPS, *match.groups())
    return None
