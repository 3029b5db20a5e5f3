"""Images, windows and diagrams. Only `draw_overlay` is public."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pygame

    from overworld import World
    from overworld.core.geometry.units import XY

__all__ = ["draw_overlay"]


def draw_overlay(
    surface: "pygame.Surface", world: "World", offset: "XY" = (0, 0), *, scale: float = 1.0
) -> None:
    """Draw sight cones, noises, leashes, paths, alert states and wiring over a game's picture.

    `offset` is the camera: how many pixels the surface's top left corner is right of and below the
    map's. `scale` is the pixels to one of the world's units, for a game that is not in pixels.
    """
    from overworld.view.debug import overlay
    from overworld.view.render.pygame_canvas import PygameCanvas

    overlay.draw(PygameCanvas(surface), world, offset, scale)
