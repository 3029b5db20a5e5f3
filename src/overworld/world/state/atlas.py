"""The levels and stories of one world. Each is read once, when it is first needed."""

import os
import sys
import warnings
from collections.abc import Mapping
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from overworld.core.errors import OverworldError, OverworldWarning, Problem
from overworld.formats import ink, read_draft, usual_path
from overworld.formats.native import with_includes
from overworld.level.draft import Draft
from overworld.level.level import Level, build_level
from overworld.level.references import is_map, map_path, split_part
from overworld.level.report import problems_in
from overworld.world.state.stories import Story

_PACKAGE = str(Path(__file__).parents[2])


class AddedMap(NamedTuple):
    tables: dict[str, Any]
    source: Literal["setup", "play", "save"]
    """Whether the game added it before the first frame or later, or a save brought it."""


class Atlas:
    def __init__(self, first: Level, name: str | None = None) -> None:
        self.first, self.name = first, name
        self.added: dict[str, AddedMap] = {}
        """The maps that are built in code. The key of each is its name."""
        self.first_key = f"#{first.draft.part}" if first.draft.part else ""
        """A map's key is its path from the first map. The first's own file is left out, so that a
        save opens whatever that file is called, and on whichever of its levels a game begins."""
        self._levels = {self.first_key: first}
        self._folder = first.folder.resolve()
        self._first_file = first.draft.file and first.draft.file.resolve()
        self._members = first.draft.source.members if first.draft.source else {}
        self._keys: dict[tuple[str, str], str] = {}
        self._stories: dict[str, Story] = {}
        self._warned: set[Problem] = set()
        self.odd_flags: set[str] | None = None
        """The game's own flags whose names read as code, once a condition has had to ask."""
        self.odd_flags_met: set[str] = set()
        """All such names that have been judged, whether the game's own or mistakes."""

    def key_for(self, name: str, seen_from: str) -> str:
        """The key of the file that a map calls by this name: its path from the first map."""
        if name == self.name or name in self.added:
            return self.first_key if name == self.name else name
        if (name, seen_from) not in self._keys:
            is_beside = seen_from == self.first_key or seen_from in self.added
            path = map_path(self._folder if is_beside else (self._folder / seen_from).parent, name)
            self._keys[name, seen_from] = self._key_of(usual_path(path))
        return self._keys[name, seen_from]

    def title(self, key: str) -> str:
        if not self._is_of_first_file(key):
            return key
        return f"{self._first_file.name}{key}" if self._first_file else self.name or ""

    def has(self, key: str) -> bool:
        return key in self._levels or is_map(self._path(key))

    def level(self, key: str) -> Level:
        if key not in self._levels:
            self._levels[key] = self._built(read_draft(self._path(key)))
        return self._levels[key]

    def neighbors(self, key: str, *, by_exit: bool = False) -> list[str]:
        """The existing maps that one names: in its exits, or also in scripts and schedules."""
        names = dict.fromkeys(
            name
            for path, of, name in self.level(key).outward
            if of == "map" and (not by_exit or path[-1] == "to")
        )
        return list(filter(self.has, dict.fromkeys(self.key_for(name, key) for name in names)))

    def with_maps(self, added: Mapping[str, AddedMap]) -> "Atlas":
        """A copy that has just these added maps, so that a failure harms nothing."""
        twin = copy(self)
        twin.added = dict(added)
        twin._levels = {key: it for key, it in self._levels.items() if key not in self.added}
        for name, (tables, _) in added.items():
            if name in self.added and self.added[name].tables == tables:
                twin._levels[name] = self._levels[name]
            else:
                # Files that it names count from the first map's folder, and errors name it.
                file = self._folder / name
                draft = Draft(tables, file, locate=partial(_at_top, Path(name)))
                twin._levels[name] = self._built(with_includes(draft))
        return twin

    def story(self, key: str) -> Story:
        if key not in self._stories:
            self._stories[key] = Story(ink.read(self._path(key)))
        return self._stories[key]

    def read_stories(self, key: str) -> None:
        """Read those that a map names, so that a mistake shows as it loads."""
        level = self.level(key)
        faults = list(ink.faults_in(level, lambda name: self.story(self.key_for(name, key)).file))
        if faults:
            raise OverworldError(*problems_in(level.draft, faults))

    def warn_once(self, note: Problem) -> None:
        if note not in self._warned:
            self._warned.add(note)
            warn(note)

    def _key_of(self, path: Path) -> str:
        file, part = split_part(path)
        if self._first_file and os.path.realpath(file) == str(self._first_file):
            return "" if part is None else f"#{part}"
        # A map of the game's Tiled world is that level, also where another file names it.
        if self._first_file and (part := self._members.get(os.path.realpath(path))):
            return f"#{part}"
        return Path(os.path.relpath(path, self._folder)).as_posix()

    def _is_of_first_file(self, key: str) -> bool:
        return key == self.first_key or (bool(self.first_key) and key.startswith("#"))

    def _path(self, key: str) -> Path:
        if self.first.draft.file and self._is_of_first_file(key):
            key = f"{self.first.draft.file.name}{key}"
        return Path(os.path.normpath(self._folder / key))

    def _built(self, draft: Draft) -> Level:
        return build_level(draft, self.first.units.tile_size, self.first.units.y_up)


def _at_top(file: Path, keys: object) -> tuple[Path, None]:
    return file, None


def warn(note: Problem) -> None:
    """A warning that points at the game's own line."""
    frame, depth = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(str(note), OverworldWarning, stacklevel=depth)
