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
    """The offset from the camera's target to the camera."""
    pitch: float | None = None
    """How far the camera looks down, in degrees."""
    yaw: Direction | None = None
    """The camera's rotation, in degrees clockwise."""
    roll: float | None = None
    """How far the camera leans, in degrees."""
    bounds: tuple[Spot, ...] | None = None
    """Opposite corners of the space that the camera stays in. An empty list restores the map's."""
    follow: EntityName | None = None
    """The entity that the camera looks at."""
    look_at: Spot | None = None
    """A fixed point that the camera looks at."""
    move_rate: Fraction | None = None
    """The share of the remaining distance that the camera moves each frame."""
    turn_rate: Fraction | None = None
    """The share of the remaining angle that the camera turns each frame."""


class CameraChanged(Event, frozen=True):
    """The entity changed the camera."""

    view: dict[str, Any]
    """Every setting that now differs from the map's own camera."""


def settings_of(view: CameraView | None) -> dict[str, Any]:
    """The settings that a view gives, as JSON values."""
    table = msgspec.json.decode(msgspec.json.encode(view)) or {}
    return {key: value for key, value in table.items() if value is not None}


def change_camera(
    me: Me, world: Scene, settings: dict[str, Any], start_from: dict[str, Any] | None = None
) -> None:
    """Merge settings over the current view, or over `start_from`."""
    old = world.memory.get(CAMERA, {})
    view = old if start_from is None else start_from
    if any(aim in settings for aim in _AIMS):
        view = {key: value for key, value in view.items() if key not in _AIMS}
    view = {key: value for key, value in (view | settings).items() if value != []}
    if view != old:
        world.memory[CAMERA] = view
        world.emit(CameraChanged(me.name, world.frame, copy.deepcopy(view)))
