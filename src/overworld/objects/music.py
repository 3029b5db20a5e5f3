"""The music that objects ask the game for. It lasts until the map is left."""

from overworld.core.entity import Me, Scene
from overworld.core.vocabulary.events import Event

MUSIC = "map:music"

_MUSIC_WISHES = "map:music_wishes"


class MusicChanged(Event, frozen=True):
    """The entity changed the music."""

    music: str | None
    """The game's name for the music. None is the map's own music."""
    volume: float
    """From 0 to 1."""
    fade_rate: float
    """The share of the remaining change in volume to make each frame."""


def ask_for_music(
    me: Me,
    world: Scene,
    music: str | None,
    volume: float = 1.0,
    fade_rate: float = 1.0,
    *,
    asker: str,
) -> None:
    """Request music, or withdraw the asker's request with None. The latest request is played."""
    wishes = [wish for wish in world.memory.get(_MUSIC_WISHES, ()) if wish[0] != asker]
    if music is not None:
        wishes.append([asker, music, volume])
    world.memory[_MUSIC_WISHES] = wishes
    _, music, volume = wishes[-1] if wishes else (None, None, 1.0)
    playing = None if music is None else {"music": music, "volume": volume}
    if playing != world.memory.get(MUSIC):
        world.memory[MUSIC] = playing
        world.emit(MusicChanged(me.name, world.frame, music, volume, fade_rate))
