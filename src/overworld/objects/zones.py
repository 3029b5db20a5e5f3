"""Places where something happens to the story, the camera or the music."""

from typing import Any

from msgspec.structs import force_setattr

from overworld.core.entity import (
    ENTITY_TYPES,
    BodyClass,
    MapObject,
    Me,
    Scene,
    Script,
    Timed,
    Undoable,
    register,
    set_timer,
)
from overworld.core.geometry import trig
from overworld.core.geometry.units import FRAME_SECONDS, Tiles
from overworld.core.schema.fields import Distance, Duration, Fraction
from overworld.objects.arena import change_arena
from overworld.objects.camera import CameraView, change_camera, settings_of
from overworld.objects.music import request_music
from overworld.objects.triggered import DeferredZone


@register("trigger", "EventTrigger", "DialogueTrigger")
class Trigger(DeferredZone):
    """Runs a script when the player walks in."""

    script: Script = ()
    """The steps to run."""
    once: bool = True
    """The trigger is removed after its first run."""
    automatic: bool = False
    """The script runs as soon as the trigger appears and the player is free, wherever the player
    is."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return () if self.automatic else ("player",)

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        if self.automatic:
            set_timer(me, FRAME_SECONDS, "enter")

    def entered(self, me: Me, world: Scene) -> None:
        world.run_script(self.script, me)
        if self.once and me.exists:
            world.remove(me)


@register("camera_zone", "CameraChange")
class CameraZone(DeferredZone):
    """Changes the camera when the player walks in."""

    reset: bool = False
    """First restore the map's own camera."""
    camera: CameraView | None = None
    """The new settings."""

    def entered(self, me: Me, world: Scene) -> None:
        settings = settings_of(self.camera)
        change_camera(me, world, settings, start_from={} if self.reset else None)


ENTITY_TYPES.add_preset("ResetCamera", "camera_zone", reset=True)


@register("music_zone", "MusicRange")
class MusicZone(MapObject, Timed, Undoable):
    """Plays music while the player is near, and is on meanwhile. Its box follows from `reach`."""

    solid: bool = False
    music: str | None = None
    """The game's name for the music. Left out, the music stays as it is."""
    reach: Distance = Tiles(5.0)
    """How near the player must be."""
    volume: Fraction = 1.0
    """The volume that the music fades to."""
    fade_rate: Fraction = 0.1
    """The share of the remaining change in volume that is made each frame."""
    check_every: Duration = 0.0
    """The time between checks of the player's distance."""

    def __post_init__(self) -> None:
        # The box encloses its range, so that it costs nothing while the player is elsewhere.
        side = 2.0 * self.reach
        box = {"size": (side, side), "height": side, "box_z": -side / 2, "box_offset": (0.0, 0.0)}
        for option, value in {**box, "solid": False}.items():
            force_setattr(self, option, value)

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)

    def start(self, me: Me, world: Scene) -> None:
        me.on = False

    def stop(self, me: Me, world: Scene) -> None:
        self._play(me, world, False)

    @classmethod
    def undo(cls, world: Scene, name: str, notes: dict[str, Any]) -> None:
        request_music(world.player, world, None, requester=name)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        self.timer_due(me, world, "listen")

    def left(self, me: Me, world: Scene, other: Me) -> None:
        set_timer(me, None, "listen")
        self._play(me, world, False)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        player = world.player
        self._play(me, world, trig.length(me.distance_to(player), player.z - me.z) <= self.reach)
        set_timer(me, self.check_every, "listen")

    def _play(self, me: Me, world: Scene, on: bool) -> None:
        if on != me.on:
            me.on, music = on, self.music if on else None
            request_music(me, world, music, self.volume, self.fade_rate, requester=me.name)


@register("battle_zone", "BattleMapChange")
class BattleZone(DeferredZone):
    """Chooses the scene of the battles that start after the player walks in."""

    arena: str = ""
    """The game's name for that scene."""

    def entered(self, me: Me, world: Scene) -> None:
        change_arena(me, world, self.arena)
