"""What a file reader hands over: a level's tables, not yet checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from overworld.core.errors import Problem
from overworld.core.geometry.terrain import Terrain
from overworld.core.shapes import KeyPath

Locator = Callable[[KeyPath], tuple[Path | None, int | None]]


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
