"""Option tables for a point or an offset that has a height."""

from overworld.core.entity import Scene
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Height, Offset, Point


class Spot(Definition):
    """A point with a height. A bare point is on the ground."""

    shorthand = "at"

    at: Point
    """The position on the ground."""
    z: Height | None = None
    """The height. Left out, it is the ground's."""

    def level(self, world: Scene) -> float:
        return world.terrain_at(self.at)[1] if self.z is None else self.z


class Shift(Definition):
    """An offset along the ground and upward. A bare pair has no upward part."""

    shorthand = "by"

    by: Offset = (0.0, 0.0)
    """The offset along the ground."""
    up: Height = 0.0
    """The offset upward."""
