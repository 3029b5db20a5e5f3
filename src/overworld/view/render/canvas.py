"""The drawing calls that the renderer needs, and a canvas that draws into an image."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from PIL import Image, ImageDraw

from overworld.core.geometry.units import XY

Color = tuple[int, int, int] | tuple[int, int, int, int]
Shape = tuple[Sequence[XY], Color]


class Canvas(Protocol):
    """Coordinates are pixels. A color's fourth number is its opacity."""

    @property
    def size(self) -> tuple[int, int]: ...
    def polygon(self, points: Sequence[XY], color: Color) -> None: ...
    def line(self, points: Sequence[XY], color: Color, width: int = 1) -> None: ...
    def glaze(self, shapes: Iterable[Shape]) -> None:
        """Draw see-through polygons as one sheet, on which a later one replaces an earlier."""

    def stamp(self, image: Image.Image, corner: XY) -> None:
        """Draw an RGB or RGBA image. The canvas may cache it, so never change it afterwards."""

    def stretch(self, image: Image.Image, corner: XY, size: tuple[int, int]) -> None:
        """Draw a small RGBA image at another size, with square pixels."""


class ImageCanvas:
    """A canvas that draws into a Pillow image."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.image = Image.new("RGB", size)
        self._pen = ImageDraw.Draw(self.image, "RGBA")

    def polygon(self, points: Sequence[XY], color: Color) -> None:
        self._pen.polygon(list(points), color)

    def line(self, points: Sequence[XY], color: Color, width: int = 1) -> None:
        self._pen.line(list(points), color, width)

    def glaze(self, shapes: Iterable[Shape]) -> None:
        sheet = Image.new("RGBA", self.size)
        pen = ImageDraw.Draw(sheet)
        for points, color in shapes:
            pen.polygon([(x, y) for x, y in points], color)
        self.stamp(sheet, (0, 0))

    def stamp(self, image: Image.Image, corner: XY) -> None:
        mask = image if image.mode == "RGBA" else None
        self.image.paste(image, (round(corner[0]), round(corner[1])), mask)

    def stretch(self, image: Image.Image, corner: XY, size: tuple[int, int]) -> None:
        self.stamp(image.resize(size, Image.Resampling.NEAREST), corner)


def rectangle(left: float, top: float, right: float, bottom: float) -> list[XY]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
