"""Space and time. Python code works in the game's units; only the kernels work in tiles."""

import msgspec

FRAME_RATE = 60
FRAME_SECONDS = 1.0 / FRAME_RATE
WRITTEN_IN = "written in"
"""A key among options that are yet to be read, for the fields of their `Units`."""

XY = tuple[float, float]


class Tiles(float):
    """A length, or a speed, that is in tiles whatever the world's units are.

    Defaults are written so, which lets one declaration serve every `tile_size`.
    """

    __slots__ = ()


class Units(msgspec.Struct, frozen=True):
    """A coordinate system, and the way between it and tiles with y down."""

    tile_size: float = 1.0
    y_up: bool = False
    bottom: float = 0.0
    """The map's lower edge in tiles, from which y counts when it points up."""

    def to_tiles(self, point: XY) -> XY:
        x, y = point[0] / self.tile_size, point[1] / self.tile_size
        return (x, self.bottom - y) if self.y_up else (x, y)

    def from_tiles(self, x: float, y: float) -> XY:
        return x * self.tile_size, (self.bottom - y if self.y_up else y) * self.tile_size

    def mirrored(self, x: float, y: float) -> XY:
        """A direction, taken from either system to the other."""
        return (x, 0.0 - y) if self.y_up else (x, y)


def frames_in(seconds: float) -> int:
    """The nearest whole number of frames."""
    return int(seconds * FRAME_RATE + 0.5)
