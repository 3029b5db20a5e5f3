"""The few drawing calls that the painter needs, and the camera that places the map on them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from PIL import Image, ImageDraw

from overworld.core.geometry.units import XY
from overworld.world.survey import Bounds

Color = tuple[int, int, int] | tuple[int, int, int, int]


class Canvas(Protocol):
    """Coordinates are pixels. A color's fourth number is its opacity."""

    @property
    def size(self) -> tuple[int, int]: ...
    def polygon(self, points: Sequence[XY], color: Color) -> None: ...
    def line(self, points: Sequence[XY], color: Color, width: int = 1) -> None: ...
    def stamp(self, image: Image.Image, corner: XY) -> None:
        """Lay on an RGB or RGBA image. A canvas may keep a copy, so never change it afterwards."""


class PictureCanvas:
    """Draws into `image`, for files."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.image = Image.new("RGB", size)
        self._pen = ImageDraw.Draw(self.image, "RGBA")

    def polygon(self, points: Sequence[XY], color: Color) -> None:
        self._pen.polygon(list(points), color)

    def line(self, points: Sequence[XY], color: Color, width: int = 1) -> None:
        self._pen.line(list(points), color, width)

    def stamp(self, image: Image.Image, corner: XY) -> None:
        mask = image if image.mode == "RGBA" else None
        self.image.paste(image, (round(corner[0]), round(corner[1])), mask)


class Camera(NamedTuple):
    """Which part of the map a canvas shows."""

    scale: float
    """Pixels to a tile."""
    left: int
    top: int
    """The canvas's corner, in pixels from tile (0, 0)."""

    @classmethod
    def fitting(cls, bounds: Bounds, size: tuple[int, int]) -> "Camera":
        """Shows all of a rectangle of tiles."""
        left, top, right, bottom = bounds
        scale = min(size[0] / (right - left), size[1] / (bottom - top))
        return cls.following((left, top), bounds, size, math.floor(scale) or scale)

    @classmethod
    def following(
        cls, point: XY, bounds: Bounds | None, size: tuple[int, int], scale: float
    ) -> "Camera":
        """Centers on a point, but shows no more of what is out of bounds than it must."""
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

    def tile(self, pixel: XY) -> XY:
        return (pixel[0] + self.left) / self.scale, (pixel[1] + self.top) / self.scale


def rectangle(left: float, top: float, right: float, bottom: float) -> list[XY]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
