"""A canvas that draws on a pygame surface."""

import weakref
from collections.abc import Sequence

import pygame
from PIL import Image

from overworld.core.geometry.units import XY
from overworld.view.render.canvas import Color

_surfaces: dict[int, pygame.Surface] = {}
"""Each image's surface, by the image's id. An entry is removed when its image is freed."""


class PygameCanvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.get_size()

    def polygon(self, points: Sequence[XY], color: Color) -> None:
        self._shape(points, color, 0)

    def line(self, points: Sequence[XY], color: Color, width: int = 1) -> None:
        self._shape(points, color, width)

    def stamp(self, image: Image.Image, corner: XY) -> None:
        key = id(image)
        if key not in _surfaces:
            is_clear = image.mode == "RGBA"
            copy = pygame.image.frombytes(
                image.tobytes(), image.size, "RGBA" if is_clear else "RGB"
            )
            if pygame.display.get_surface():
                copy = copy.convert_alpha() if is_clear else copy.convert()
            _surfaces[key] = copy
            weakref.finalize(image, _surfaces.pop, key)
        self.surface.blit(_surfaces[key], (round(corner[0]), round(corner[1])))

    def stretch(self, image: Image.Image, corner: XY, size: tuple[int, int]) -> None:
        # In the order of a display's bytes, which blends several times as fast.
        small = pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
        self.surface.blit(pygame.transform.scale(small, size), (round(corner[0]), round(corner[1])))

    def _shape(self, points: Sequence[XY], color: Color, width: int) -> None:
        """Draw a line, or a filled polygon if `width` is 0."""
        if len(color) == len("rgb"):
            _draw(self.surface, points, color, width)
            return
        # pygame's shapes overwrite, and only a blit blends.
        xs, ys = zip(*points, strict=True)
        area = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
        area = area.inflate(2 * width + 4, 2 * width + 4).clip(self.surface.get_rect())
        scratch = pygame.Surface(area.size, pygame.SRCALPHA)
        _draw(scratch, [(x - area.x, y - area.y) for x, y in points], color, width)
        self.surface.blit(scratch, area)


def _draw(surface: pygame.Surface, points: Sequence[XY], color: Color, width: int) -> None:
    if width:
        pygame.draw.lines(surface, color, False, points, width)
    else:
        pygame.draw.polygon(surface, color, points)
