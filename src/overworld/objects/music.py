"""The music that objects ask the game for. It lasts until the map is left."""

from overworld.core.entity import Me, Scene, notes_of
from overworld.core.vocabulary.events import Event

MUSIC = "map:music"

_MUSIC_REQUESTS = "map:music_wishes"


class MusicChanged(Event, frozen=True):
    """The entity changed the music."""

    music: str | None
    """The game's name for the music. None is the map's own music."""
    volume: float
    """From 0 to 1."""
    fade_rate: float
    """The share of the remaining change in volume to make each frame."""


def request_music(
    me: Me,
    world: Scene,
    music: str | None,
    volume: float = 1.0,
    fade_rate: float = 1.0,
    *,
    requester: str,
) -> None:
    """Request music, or withdraw the asker's request with None. The latest request is played."""
    requests = [
        request for request in notes_of(world).get(_MUSIC_REQUESTS, ()) if request[0] != requester
    ]
    if music is not None:
        requests.append([requester, music, volume])
    notes_of(world)[_MUSIC_REQUESTS] = requests
    _, music, volume = requests[-1] if requests else (None, None, 1.0)
    playing = None if music is None else {"music": music, "volume": volume}
    if playing != world.memory.get(MUSIC):
        world.memory[MUSIC] = playing
        world.emit(MusicChanged(me.name, world.frame, music, volume, fade_rate))
