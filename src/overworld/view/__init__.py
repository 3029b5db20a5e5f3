"""Pictures and the window. One painter draws a world on any canvas."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pygame

    from overworld.core.geometry.units import XY
    from overworld.world.world import World

__all__ = ["draw_overlay"]


def draw_overlay(
    surface: "pygame.Surface", world: "World", offset: "XY" = (0, 0), *, scale: float = 1.0
) -> None:
    """Draw sight cones, noises, leashes, paths, alert states and wiring over a game's picture.

    `offset` is the camera: how many pixels the surface's top left corner is right of and below the
    map's. `scale` is the pixels to one of the world's units, for a game that is not in pixels.
    """
    from overworld.view import overlay, screen

    overlay.draw(screen.SurfaceCanvas(surface), world, offset, scale)
