"""Places where something happens to the player, the camera or the music."""

from typing import ClassVar

from overworld.core.entity import ENTITY_TYPES, MapObject, Script, register
from overworld.core.fields import Distance, Duration, Fraction
from overworld.core.units import Tiles
from overworld.objects.parts import CameraView, Spot, Zone


@register("trigger", "EventTrigger", "DialogueTrigger")
class Trigger(Zone):
    """Runs a script when the player walks in."""

    simulated: ClassVar[bool] = False

    script: Script = ()
    """The steps to run."""
    once: bool = True
    """It is removed after its first run."""
    automatic: bool = False
    """It runs as soon as no other script does, wherever the player is."""


@register("camera_zone", "CameraChange")
class CameraZone(Zone):
    """Changes the camera when the player walks in."""

    simulated: ClassVar[bool] = False

    reset: bool = False
    """First restore the map's own camera."""
    camera: CameraView | None = None
    """The new settings."""


ENTITY_TYPES.add_preset("ResetCamera", "camera_zone", reset=True)


@register("music_zone", "MusicRange")
class MusicZone(MapObject):
    """Plays music while the player is near, and is on meanwhile."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    music: str | None = None
    """The game's name for the music. Left out, nothing plays."""
    reach: Distance = Tiles(5.0)
    """How near the player must be."""
    volume: Fraction = 1.0
    """The volume that it fades to."""
    fade_rate: Fraction = 0.1
    """The share of the way to that volume that it covers in a frame."""
    check_every: Duration = 0.0
    """The time between looks at the player's distance."""


@register("checkpoint", "SetPlayerRespawn")
class Checkpoint(Zone):
    """Sets where the player comes back after a fall."""

    simulated: ClassVar[bool] = False

    respawn_at: Spot | None = None
    """That place. Left out, it is where the player walked in."""


@register("battle_zone", "BattleMapChange")
class BattleZone(Zone):
    """Chooses the scene of the battles that start after the player walks in."""

    simulated: ClassVar[bool] = False

    arena: str = ""
    """The game's name for that scene."""


@register("save_point")
class SavePoint(MapObject):
    """Offers to save the game when it is hit."""

    simulated: ClassVar[bool] = False

    heals: bool = False
    """A hit also heals the player."""
    reach: Distance = Tiles(5.0)
    """How near the player must be for the offer."""
    resume_at: Spot | None = None
    """Where a game saved here goes on."""
    lures: str | None = None
    """In place of saving, the first hit draws this watcher's eye to `resume_at`."""
    glows: bool = False
    """A renderer should light it."""
