"""The built-in behaviors, one family to a file. Importing this registers them."""

from overworld.behaviors import (
    combining,
    fighting,
    following,
    hiding,
    patrolling,
    presets,
    pursuit,
    standing,
    wandering,
)

__all__ = [
    "combining",
    "fighting",
    "following",
    "hiding",
    "patrolling",
    "presets",
    "pursuit",
    "standing",
    "wandering",
]
