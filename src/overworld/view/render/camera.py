"""The camera, which converts between map tiles and canvas pixels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.units import XY
from overworld.world.inspect import Bounds


class Camera(NamedTuple):
    """Which part of the map a canvas shows."""

    scale: float
    """Pixels per tile."""
    left: int
    top: int
    """The canvas's corner, in pixels from tile (0, 0)."""

    @classmethod
    def fitting(cls, bounds: Bounds, size: tuple[int, int]) -> "Camera":
        """A camera that shows a whole rectangle of tiles."""
        left, top, right, bottom = bounds
        scale = min(size[0] / (right - left), size[1] / (bottom - top))
        return cls.following((left, top), bounds, size, math.floor(scale) or scale)

    @classmethod
    def following(
        cls, point: XY, bounds: Bounds | None, size: tuple[int, int], scale: float
    ) -> "Camera":
        """A camera centered on a point, and clamped to `bounds`."""
        corner = []
        for axis in (0, 1):
            middle, half = point[axis], size[axis] / scale / 2
            if bounds:
                least, most = bounds[axis] + half, bounds[axis + 2] - half
                middle = min(max(middle, least), most) if least < most else (least + most) / 2
            corner.append(round((middle - half) * scale))
        return cls(scale, *corner)

    def pixel(self, point: XY) -> XY:
        return point[0] * self.scale - self.left, point[1] * self.scale - self.top

    def pixels(self, points: Iterable[XY]) -> list[XY]:
        return [self.pixel(point) for point in points]

    def pixel_array(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(points * self.scale - np.array((self.left, self.top)))

    def tile(self, pixel: XY) -> XY:
        return (pixel[0] + self.left) / self.scale, (pixel[1] + self.top) / self.scale
