"""The base class of map objects."""

from typing import ClassVar

from overworld.core.entity.entity_def import EntityDef
from overworld.core.entity.options import BodyClass
from overworld.core.entity.protocols import Me, Scene
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Direction, Height, Offset, Size


class MapObject(EntityDef):
    """A box that reacts to contacts and timers, and has an `on` state that others read."""

    notices_arrival: ClassVar[bool] = True
    """Whether a player who enters the map inside it counts as having walked in."""

    size: Size = (Tiles(1.0), Tiles(1.0))
    """Its width and depth."""
    yaw: Direction = 0.0
    """How far it is turned, in degrees clockwise."""
    box_offset: Offset = (0.0, 0.0)
    """From `at` to the middle of its box, before turning."""
    box_z: Height = 0.0
    """From `z` to the underside of its box."""
    opaque: bool = True
    """Whether it hides what is behind it while it is solid."""

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        """A body that touches it came into a state, or out of one."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        """The bodies whose contacts it is told of."""
        return ()

    @property
    def loose(self) -> bool:
        """Whether it falls, can be launched, and is stopped by walls."""
        return False

    @property
    def openable(self) -> bool:
        """Whether it gives way to a character that walks into it, so that routes may cross it."""
        return False
