"""The battle scene that objects ask the game for. It lasts until the map is left."""

from overworld.core.entity import Me, Scene
from overworld.core.vocabulary.events import Event

ARENA = "map:arena"


class ArenaChanged(Event, frozen=True):
    """The entity chose the scene of the battles to come."""

    arena: str
    """The game's name for the scene."""


def change_arena(me: Me, world: Scene, arena: str) -> None:
    if arena != world.memory.get(ARENA):
        world.memory[ARENA] = arena
        world.emit(ArenaChanged(me.name, world.frame, arena))
