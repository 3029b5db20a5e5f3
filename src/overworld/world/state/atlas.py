"""The levels of one world. Each is read once, when it is first needed."""

import os
import sys
import warnings
from pathlib import Path

from overworld.core.errors import OverworldWarning, Problem
from overworld.formats import read_draft
from overworld.level.level import Level, build_level
from overworld.level.references import map_path

FIRST = ""
"""The key of the map on which the world began, whatever its file is called."""
_PACKAGE = str(Path(__file__).parents[2])


class Atlas:
    def __init__(self, first: Level) -> None:
        self.first = first
        self._levels = {FIRST: first}
        self._folder = first.folder.resolve()
        self._first_file = first.draft.file and first.draft.file.resolve()
        self._warned: set[Problem] = set()

    def key_for(self, name: str, seen_from: str) -> str:
        """The key of the map that another calls by this name: its path from the first map."""
        path = map_path((self._folder / seen_from).parent if seen_from else self._folder, name)
        if path.resolve() == self._first_file:
            return FIRST
        return Path(os.path.relpath(path, self._folder)).as_posix()

    def title(self, key: str) -> str:
        return key or (self._first_file.name if self._first_file else "")

    def level(self, key: str) -> Level:
        if key not in self._levels:
            units = self.first.units
            draft = read_draft(Path(os.path.normpath(self._folder / key)))
            self._levels[key] = build_level(draft, units.tile_size, units.y_up)
        return self._levels[key]

    def warn_once(self, note: Problem) -> None:
        if note not in self._warned:
            self._warned.add(note)
            warn(note)


def warn(note: Problem) -> None:
    """A warning that points at the game's own line."""
    frame, depth = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
        frame, depth = frame.f_back, depth + 1
    warnings.warn(str(note), OverworldWarning, stacklevel=depth)
