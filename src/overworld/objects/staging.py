"""The camera, music and battle scene that objects ask the game for.

Each is kept in `world.memory` until the map is left, and each change is an event.
"""

import copy
from typing import Any

import msgspec

from overworld.core.events import Event
from overworld.core.protocols import Me, Scene
from overworld.objects.parts import CameraView

CAMERA, MUSIC, ARENA = "map:camera", "map:music", "map:arena"
_MUSIC_WISHES = "map:music_wishes"
_AIMS = ("follow", "look_at")


class CameraChanged(Event, frozen=True):
    """The entity changed the camera."""

    view: dict[str, Any]
    """Every setting that now differs from the map's own camera."""


class MusicChanged(Event, frozen=True):
    """The entity changed the music."""

    music: str | None
    """None is the map's own."""
    volume: float
    """From 0 to 1."""
    fade_rate: float
    """The share of the way to that volume to cover in a frame."""


class ArenaChanged(Event, frozen=True):
    """The entity chose the scene of the battles to come."""

    arena: str
    """The game's name for the scene."""


def settings_of(view: CameraView | None) -> dict[str, Any]:
    """What a view states, as JSON values."""
    table = msgspec.json.decode(msgspec.json.encode(view)) or {}
    return {key: value for key, value in table.items() if value is not None}


def change_camera(
    me: Me, world: Scene, settings: dict[str, Any], start_from: dict[str, Any] | None = None
) -> None:
    """Lay settings over the current view, or over another."""
    old = world.memory.get(CAMERA, {})
    view = old if start_from is None else start_from
    if any(aim in settings for aim in _AIMS):
        view = {key: value for key, value in view.items() if key not in _AIMS}
    view = {key: value for key, value in (view | settings).items() if value != []}
    if view != old:
        world.memory[CAMERA] = view
        world.emit(CameraChanged(me.name, world.frame, copy.deepcopy(view)))


def ask_for_music(
    me: Me,
    world: Scene,
    music: str | None,
    volume: float = 1.0,
    fade_rate: float = 1.0,
    *,
    asker: str,
) -> None:
    """Make a wish for music, or with None take it back. The latest wish that stands is played."""
    wishes = [wish for wish in world.memory.get(_MUSIC_WISHES, ()) if wish[0] != asker]
    if music is not None:
        wishes.append([asker, music, volume])
    world.memory[_MUSIC_WISHES] = wishes
    _, music, volume = wishes[-1] if wishes else (None, None, 1.0)
    playing = None if music is None else {"music": music, "volume": volume}
    if playing != world.memory.get(MUSIC):
        world.memory[MUSIC] = playing
        world.emit(MusicChanged(me.name, world.frame, music, volume, fade_rate))


def change_arena(me: Me, world: Scene, arena: str) -> None:
    if arena != world.memory.get(ARENA):
        world.memory[ARENA] = arena
        world.emit(ArenaChanged(me.name, world.frame, arena))
