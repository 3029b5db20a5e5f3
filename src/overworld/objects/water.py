"""Water that can be frozen."""

from typing import ClassVar

from overworld.core.conditions import ALWAYS, Condition
from overworld.core.entity import MapObject, register
from overworld.core.fields import Count, Distance, Duration, Speed
from overworld.core.units import Tiles
from overworld.objects.parts import Shift


class _Force(MapObject):
    simulated: ClassVar[bool] = False

    solid: bool = False


@register("geyser", "Geizer")
class Geyser(_Force):
    """A jet that lifts ice cubes, and that can be frozen to stand on."""

    powered_when: Condition = ALWAYS
    """It spouts while this holds."""
    sink: Distance = Tiles(10.0)
    """How far it sinks without power."""
    starts_sunk: bool = False
    """It rises from there at the start."""
    bob_height: Distance = 0.0
    """How far its top swings up and down."""
    bob_period: Duration = 4.0
    """The time of one whole swing."""
    frozen_for: Duration = 5.0
    """How long it stays frozen."""
    freezes_in_ice_field: bool = True
    """An ice switch's field freezes it too."""
    on_water: bool = False
    """Its base follows the water's height."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""


@register("drip", "Dropplet")
class Drip(_Force):
    """Drops of water, one of which can be frozen into a cube to push about."""

    interval: Duration = 0.5
    """From one drop landing to the next falling."""
    fall_speed: Speed = Tiles(10.0)
    """How fast a drop falls."""
    push_speed: Speed = Tiles(5.0)
    """How fast a strike sends the cube away."""
    hop_speed: Speed = Tiles(10.0)
    """How fast a strike sends it up."""
    directions: Count | None = None
    """The cube moves only in so many evenly spaced directions."""
    cube_range: Distance | None = None
    """The cube breaks when it gets farther than this."""
    range_offset: Shift | None = None
    """From the drip to the point that this is measured from."""
    cube_lifetime: Duration | None = None
    """The cube breaks after this long."""
