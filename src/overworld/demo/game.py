"""All the code that the demo game needs."""

from collections.abc import Sequence
from pathlib import Path

from overworld.core.events import Event
from overworld.world.world import World, load

FIRST_MAP = Path(__file__).with_name("village.toml")
_BAKERY_DOOR = (4.5, 6.5)


def begin() -> World:
    return load(FIRST_MAP, seed=1)


def rules(world: World, events: Sequence[Event]) -> None:
    """The engine says when a guard strikes. What that does is up to the game."""
    for event in events:
        if event.kind == "attacked" and event.entity in world:
            world.player.pos = _BAKERY_DOOR
            world.run_script("caught", event.entity)
