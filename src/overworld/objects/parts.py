"""What several families of objects share."""

from typing import Literal

from overworld.core.definition import Definition
from overworld.core.entity import MapObject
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
from overworld.core.protocols import Me, Scene

Ability = Literal["strike", "dash", "freeze", "boomerang"]
ANY_ABILITY: tuple[Ability, ...] = ("strike", "dash", "freeze", "boomerang")


class Spot(Definition):
    """A point with a height. A bare point is on the ground."""

    shorthand = "at"

    at: Point
    z: Height | None = None


class Shift(Definition):
    """A step along the ground and upward. A bare pair is level."""

    shorthand = "by"

    by: Offset = (0.0, 0.0)
    up: Height = 0.0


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


class Triggered(MapObject):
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
