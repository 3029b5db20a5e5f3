"""Text and gauges."""

from functools import cache

import pygame

INK, PAPER, GOLD, RED = "#1d1b26", "#f4efe1", "#ffd257", "#ff5544"


@cache
def font(size: int) -> pygame.Font:
    return pygame.font.Font(None, size)  # Put the path of your own font here.


def label(
    screen: pygame.Surface,
    text: str,
    size: int = 24,
    color: str = PAPER,
    **place: tuple[float, float],
) -> None:
    """Draw text on a dark plate. Place it like a Rect, as in `topleft=(8, 8)`."""
    if text:
        image = font(size).render(text, True, color, wraplength=screen.width - 32)
        plate = image.get_rect().inflate(14, 8)
        for anchor, point in place.items():
            setattr(plate, anchor, point)
        pygame.draw.rect(screen, INK, plate, border_radius=6)
        screen.blit(image, image.get_rect(center=plate.center))


def gauge(screen: pygame.Surface, rect: pygame.Rect, share: float, color: str) -> None:
    """Draw a bar that is filled from 0 to 1."""
    pygame.draw.rect(screen, INK, rect.inflate(4, 4))
    pygame.draw.rect(screen, color, (rect.topleft, (rect.width * share, rect.height)))
