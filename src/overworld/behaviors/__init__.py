"""The built-in behaviors, one family to a file. Importing this registers them."""

from overworld.behaviors import (
    combining,
    fighting,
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
    "hiding",
    "patrolling",
    "presets",
    "pursuit",
    "standing",
    "wandering",
]
