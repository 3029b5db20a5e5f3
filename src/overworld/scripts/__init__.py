"""The steps that scripts are written in, and the interactions. Importing this registers them."""

from overworld.scripts import (
    changes,
    flow,
    interactions,
    inventory,
    movement,
    speech,
    steering,
    story,
)

__all__ = [
    "changes",
    "flow",
    "interactions",
    "inventory",
    "movement",
    "speech",
    "steering",
    "story",
]
