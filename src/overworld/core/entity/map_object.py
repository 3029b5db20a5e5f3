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
    """Whether a player who enters the map inside the box counts as having walked in."""

    size: Size = (Tiles(1.0), Tiles(1.0))
    """The box's width and depth."""
    yaw: Direction = 0.0
    """The box's rotation, in degrees clockwise."""
    box_offset: Offset = (0.0, 0.0)
    """The offset from `at` to the middle of the box, before rotation."""
    box_z: Height = 0.0
    """The offset from `z` to the underside of the box."""
    opaque: bool = True
    """Whether the object blocks sight while it is solid."""

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        """Called when a body that touches the object enters or leaves a state."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        """The classes of body whose contacts are reported to the object."""
        return ()

    @property
    def loose(self) -> bool:
        """Whether the object falls, can be launched, and is stopped by walls."""
        return False

    @property
    def openable(self) -> bool:
        """Whether the object opens when a character walks into it, so that routes may cross it."""
        return False
