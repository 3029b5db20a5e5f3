"""Springs, wind and water: the objects that throw, push and lift."""

from typing import ClassVar

from overworld.core.conditions import ALWAYS, Condition
from overworld.core.entity import MapObject, register
from overworld.core.fields import Count, Distance, Duration, EntityName, Factor, Speed
from overworld.core.units import Tiles
from overworld.objects.parts import Shift, Spot


class _Force(MapObject):
    simulated: ClassVar[bool] = False

    solid: bool = False


@register("spring", "JumpSpring")
class Spring(_Force):
    """Throws the player up, or in an arc to another place."""

    launch_speed: Speed | None = None
    """How fast the player leaves the ground. Left out, it is an ordinary jump."""
    to: Spot | None = None
    """Where the arc ends."""
    arc: Distance = Tiles(3.0)
    """How high the arc is."""
    haste: Factor = 1.0
    """How many times as fast as usual the arc is flown."""
    through: EntityName | None = None
    """An entrance that the player takes on the way."""
    falling_only: bool = False
    """It works only when the player drops onto it."""


@register("wind", "WindPusher")
class Wind(_Force):
    """Pushes the player along a corridor."""

    to: Spot | None = None
    """The far end of the corridor, which starts at `at`."""
    width: Distance = Tiles(3.0)
    """How wide the corridor is."""
    speed: Speed = Tiles(6.0)
    """How fast it pushes."""
    ground_factor: Factor = 0.25
    """Multiplies the push on a player who is on the ground."""
    air_factor: Factor = 1.0
    """Multiplies the push on one who is in the air."""
    powered_when: Condition = ALWAYS
    """It blows while this holds."""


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
