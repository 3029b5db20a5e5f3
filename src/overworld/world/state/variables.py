"""The story's values, which belong to no map."""

from dataclasses import dataclass, field
from typing import Any

from overworld.core.shapes import Scalar

MAP_MEMORY = "map:"
"""Begins the keys of `memory` and `notes` that are dropped on leaving a map."""
REGIONAL_FLAG = "regional:"
"""Begins the flags that are cleared on leaving an area."""


@dataclass(slots=True)
class Variables:
    flags: set[str] = field(default_factory=set)
    inventory: dict[str, int] = field(default_factory=dict)
    """No count is zero."""
    memory: dict[str, Any] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    """What built-in types remember. `memory` is the game's."""
    vars: dict[str, Scalar] = field(default_factory=dict)
    stories: dict[str, str] = field(default_factory=dict)
    """The state of each Ink story that has begun, by its file."""
