"""What a file reader hands over: a level's tables, not yet checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from overworld.core.errors import Problem
from overworld.core.geometry.terrain import Terrain
from overworld.core.shapes import KeyPath

Locator = Callable[[KeyPath], tuple[Path | None, int | None]]


class MapSource(Protocol):
    """The editor's map that a level was read from."""

    @property
    def file(self) -> Path:
        """The map, or its project."""

    @property
    def members(self) -> Mapping[str, str]:
        """If the project's levels are maps' files, each one's name by the real path of that."""

    def summary(self) -> list[str]:
        """A few lines on what became of the map's parts, and by which convention."""

    def warnings(self, *, has_walls: bool = True) -> list[Problem]:
        """What was passed over, for `check`. `has_walls` is of the whole level."""


@dataclass
class Draft:
    tables: dict[str, Any]
    """The keys of a native level: `player`, `kinds`, `entity`, `scripts` and the settings."""
    file: Path | None = None
    terrain: Terrain | None = None
    """The terrain, if the reader builds its own. With neither this nor `map`, the ground is
    open."""
    locate: Locator | None = None
    """The file and line of a key such as `("entity", 3, "at")`. Called only for problems."""
    notes: list[Problem] = field(default_factory=list)
    """Warnings to show once on loading."""
    shared_scripts: frozenset[str] = frozenset()
    """Those that come from included files. Some may be meant for other maps."""
    includes: tuple[Path, ...] = ()
    source: MapSource | None = None
    part: str | None = None
    """Its name among the levels of its file, if the file has a project's."""
    siblings: tuple[str, ...] = ()
    """The file's other levels, as an exit would name them."""
    advice: dict[KeyPath, str] = field(default_factory=dict)
    """More to say of a mistake in an entity's option. The option's key is folded."""
    released_tables: Callable[[], dict[str, Any]] | None = None
    """The tables as release 0.1.0 read them, if the reader has been corrected since. Its saves
    must not take a correction for an author's edit."""

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file else Path()

    def place_of(self, keys: KeyPath) -> tuple[Path | None, int | None]:
        """The file and the line of a key, as far as they are known."""
        return self.locate(keys) if self.locate else (self.file, None)
