"""Spawners."""

from typing import ClassVar

from overworld.core.entity import MapObject, register
from overworld.core.fields import Duration, EntityName, Size
from overworld.objects.parts import Spot


@register("spawner", "EnemySpawner")
class Spawner(MapObject):
    """Brings an enemy back some time after each death."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    enemy: EntityName | None = None
    """The enemy to bring back."""
    delay: Duration = 5.0
    """How long it stays dead."""
    skip_first_delay: bool = False
    """It comes back at once the first time."""
    around: Spot | None = None
    """Where it comes back. Left out, that is at the spawner."""
    spread: Size = (0.0, 0.0)
    """How far from there it may be, along each axis."""
