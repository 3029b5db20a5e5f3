"""Turns pixel art into sprites: outlined, tinted, scaled and cached.

A sprite's anchor is the middle of its lower edge.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from overworld.view.art.palette import INK
from overworld.view.art.textures import DOTS

Pen = ImageDraw.ImageDraw

_TINT_SHARE = 0.65


class Art(NamedTuple):
    """How to draw a sprite, at `DOTS` pixels to a tile."""

    size: tuple[int, int]
    draw: Callable[[Pen], None]
    draw_on: Callable[[Pen], None] | None = None
    """Draws the sprite while its object is on."""
    flickers: bool = False
    """Alternate between `draw` and `draw_on`, whether the object is on or off."""


class SpriteStyle(NamedTuple):
    """The tint, opacity and rotation to apply to a sprite."""

    tint: str = ""
    opacity: int = 255
    quarter_turns: int = 0


@lru_cache(maxsize=512)
def sprite(art: Art, on: bool, scale: float, style: SpriteStyle) -> Image.Image:
    image = Image.new("RGBA", art.size)
    (art.draw_on if on and art.draw_on else art.draw)(ImageDraw.Draw(image))
    return styled(image, scale, style)


@lru_cache(maxsize=64)
def shadow(width: int, scale: float) -> Image.Image:
    """A drop shadow. `width` is in art pixels."""
    image = Image.new("RGBA", (width, max(width // 3, 1)))
    ImageDraw.Draw(image).ellipse((0, 0, width - 1, image.height - 1), (0, 0, 0, 64))
    return _scaled(image, scale)


def styled(art: Image.Image, scale: float, style: SpriteStyle) -> Image.Image:
    outlined, shape = Image.new("RGBA", art.size), art.getchannel("A")
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        outlined.paste((*INK, 255), mask=ImageChops.offset(shape, dx, dy))
    if style.tint:
        art = Image.blend(art, Image.new("RGBA", art.size, style.tint), _TINT_SHARE)
        art.putalpha(shape)
    outlined.alpha_composite(art)
    outlined.putalpha(outlined.getchannel("A").point(lambda alpha: min(alpha, style.opacity)))
    return _scaled(outlined.rotate(90 * style.quarter_turns, expand=True), scale)


def _scaled(art: Image.Image, scale: float) -> Image.Image:
    width, height = (max(round(side * scale / DOTS), 1) for side in art.size)
    return art.resize((width, height), Image.Resampling.NEAREST)
