"""What several families of objects share."""

from typing import Any

from overworld.core import limits
from overworld.core.definition import Definition
from overworld.core.entity import ENTITY_TYPES, MapObject, register
from overworld.core.fields import (
    Direction,
    Duration,
    EntityName,
    FlagName,
    Fraction,
    Height,
    Offset,
    Point,
)
from overworld.core.orders import Call, Glide, Order
from overworld.core.protocols import BodyClass, Me, Scene
from overworld.core.units import FRAME_SECONDS, XY

_LED = "led"


class Spot(Definition):
    """A point with a height. A bare point is on the ground."""

    shorthand = "at"

    at: Point
    """Where it is on the ground."""
    z: Height | None = None
    """Its height. Left out, it is the ground's."""

    def level(self, world: Scene) -> float:
        return world.terrain_at(self.at)[1] if self.z is None else self.z


class Shift(Definition):
    """A step along the ground and upward. A bare pair is level."""

    shorthand = "by"

    by: Offset = (0.0, 0.0)
    """The step along the ground."""
    up: Height = 0.0
    """The step upward."""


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


class Meddler(MapObject):
    """An object whose doings would outlast it, were it edited out from under a save."""

    @classmethod
    def undo(cls, world: Scene, name: str, memory: dict[str, Any]) -> None:
        """The saved one of this name and memory is gone from the level, or starts over."""


class Triggered(Meddler):
    """An object that the player sets off, and that may be there only for a while."""

    sets: tuple[FlagName, ...] = ()
    """The flags that it sets when it is set off."""
    lifetime: Duration | None = None
    """It is removed this long after it appears."""

    def start(self, me: Me, world: Scene) -> None:
        if self.lifetime is not None:
            me.after(self.lifetime, "lifetime")

    def timer(self, me: Me, world: Scene, name: str) -> None:
        if name == "lifetime":
            world.remove(me)

    def set_flags(self, world: Scene) -> None:
        for flag in self.sets:
            world.flags[flag] = True


class Zone(Triggered):
    """A box that the player sets off by walking into it."""

    solid: bool = False

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)


class PatientZone(Zone):
    """A zone that waits, while the player is in it, until no line or script holds the player."""

    def entered(self, me: Me, world: Scene) -> None:
        """The player is in it, and free."""
        raise NotImplementedError(f"{type(self).__name__} needs an entered(self, me, world) method")

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        self.enter_when_free(me, world)

    def left(self, me: Me, world: Scene, other: Me) -> None:
        me.after(None, "enter")

    def timer(self, me: Me, world: Scene, name: str) -> None:
        if name == "enter":
            self.enter_when_free(me, world)
        else:
            super().timer(me, world, name)

    def enter_when_free(self, me: Me, world: Scene) -> None:
        if is_held(world.player):
            me.after(FRAME_SECONDS, "enter")
        else:
            self.set_flags(world)
            self.entered(me, world)


def is_held(player: Me) -> bool:
    return "interacting" in player.states


def is_boomerang(entity: Me) -> bool:
    return isinstance(entity.definition, ENTITY_TYPES.types["boomerang"])


def lead(
    world: Scene, to: XY, z: float | None = None, arc: float = 0.0, seconds: float | None = None
) -> list[Order]:
    """Orders for a walk or a leap of the player's, on which it takes no exit or entrance."""
    player = world.player
    span = player.distance_to(to)
    if seconds is None:
        seconds = span / player.speed if player.speed else 0.0
    shortest = span / (limits.SPEED * world.tile_size) + FRAME_SECONDS
    player.memory[_LED] = True
    return [Glide(max(seconds, shortest), to, z, arc=arc), Call("player.let_go")]


def is_led(player: Me) -> bool:
    # The mark outlasts a walk that was cut short.
    return _LED in player.memory and is_held(player)


@register("player.let_go")
def _let_go(player: Me, world: Scene) -> None:
    player.memory.pop(_LED, None)
