"""Springs and wind: the objects that throw and push."""

from typing import ClassVar

from overworld.core.conditions import ALWAYS, Condition
from overworld.core.entity import MapObject, register
from overworld.core.fields import Distance, EntityName, Factor, Speed
from overworld.core.units import Tiles
from overworld.objects.parts import Spot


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
