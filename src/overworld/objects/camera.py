"""The camera settings that objects ask the game for. They last until the map is left."""

import copy
from typing import Any

import msgspec

from overworld.core.entity import Me, Scene
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import (
    Direction,
    EntityName,
    Fraction,
)
from overworld.core.vocabulary.events import Event
from overworld.objects.coordinates import Shift, Spot

CAMERA = "map:camera"
_AIMS = ("follow", "look_at")


class CameraView(Definition):
    """Settings for the game's camera. What is left out stays as it is."""

    offset: Shift | None = None
    """From what it looks at to the camera."""
    pitch: float | None = None
    """Degrees that it looks down."""
    yaw: Direction | None = None
    """Degrees that it is turned clockwise."""
    roll: float | None = None
    """Degrees that it leans."""
    bounds: tuple[Spot, ...] | None = None
    """Opposite corners of the space that it stays in. An empty list restores the map's own."""
    follow: EntityName | None = None
    """The entity that it looks at."""
    look_at: Spot | None = None
    """A fixed point that it looks at."""
    move_rate: Fraction | None = None
    """The share of the way to its place that it covers in a frame."""
    turn_rate: Fraction | None = None
    """The same for its angles."""


class CameraChanged(Event, frozen=True):
    """The entity changed the camera."""

    view: dict[str, Any]
    """Every setting that now differs from the map's own camera."""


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
