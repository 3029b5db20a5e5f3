"""A canvas that draws on a pygame surface."""

import weakref
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
from PIL import Image

from overworld.core.geometry.units import XY
from overworld.view.render.canvas import Color, Shape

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

    def glaze(self, shapes: Iterable[Shape]) -> None:
        sheet = _sheet(self.size)
        areas = [pygame.draw.polygon(sheet, color, points) for points, color in shapes]
        if areas:
            area = areas[0].unionall(areas)
            self.surface.blit(sheet, area, area)
            sheet.fill((0, 0, 0, 0), area)

    def stamp(self, image: Image.Image, corner: XY) -> None:
        key = id(image)
        if key not in _surfaces:
            _surfaces[key] = _surface_of(image)
            weakref.finalize(image, _surfaces.pop, key)
        self.surface.blit(_surfaces[key], (round(corner[0]), round(corner[1])))

    def stretch(self, image: Image.Image, corner: XY, size: tuple[int, int]) -> None:
        small = _surface_of(image)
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


def _surface_of(image: Image.Image) -> pygame.Surface:
    """In the order of a display's bytes, which is several times as quick to draw."""
    if image.mode == "RGBA":
        return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
    surface = pygame.Surface(image.size, depth=32)
    surface.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGB"))
    return surface


@lru_cache(maxsize=1)
def _sheet(size: tuple[int, int]) -> pygame.Surface:
    """It is left clear after each use."""
    return pygame.Surface(size, pygame.SRCALPHA)


def _draw(surface: pygame.Surface, points: Sequence[XY], color: Color, width: int) -> None:
    if width:
        pygame.draw.lines(surface, color, False, points, width)
    else:
        pygame.draw.polygon(surface, color, points)
