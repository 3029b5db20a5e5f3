"""The player's boomerang, in flight."""

from typing import ClassVar

from overworld.core.entity import MapObject, register
from overworld.core.fields import Fraction
from overworld.objects.parts import Spot


@register("boomerang", "Beemerang")
class Boomerang(MapObject):
    """Flies to a point or a wall, turns on there, and comes back to the player."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    to: Spot | None = None
    """Where it turns."""
    out_rate: Fraction = 0.1
    """The share of the remaining way out that it covers in a frame."""
    back_rate: Fraction = 0.3
    """The same for the way back."""
