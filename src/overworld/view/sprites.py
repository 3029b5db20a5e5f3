"""People as pixel art, and the finish of all sprites. Each stands on its lower edge."""

import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from overworld.view.lettering import INK
from overworld.view.textures import DOTS

Pen = ImageDraw.ImageDraw

_TINT_SHARE = 0.65


class Art(NamedTuple):
    """How to draw a thing, at `DOTS` pixels to a tile."""

    size: tuple[int, int]
    draw: Callable[[Pen], None]
    draw_on: Callable[[Pen], None] | None = None
    """The same while it is on."""
    flickers: bool = False
    """It alternates between the two, whether it is on or not."""


class Finish(NamedTuple):
    """What has become of a sprite."""

    tint: str = ""
    opacity: int = 255
    quarter_turns: int = 0


class Outfit(NamedTuple):
    coat: str
    trim: str
    hair: str
    hat: str = ""
    skin: str = "#f4c8a0"


OUTFITS = {
    "player": Outfit("#3c6cd8", "#fccc60", "#7c4428"),
    "npc": Outfit("#a860b8", "#f4e4c4", "#3c3040", skin="#c48c64"),
    "enemy": Outfit("#c83c44", "#503848", "#98a0b8", "helmet"),
    "baker": Outfit("#f4ecdc", "#e07c48", "#b85830", "toque"),
    "child": Outfit("#f0a030", "#fcf4e0", "#30283c", skin="#a87050"),
    "peddler": Outfit("#38a0a0", "#fccc60", "#d8d8e0", "brim", skin="#c48c64"),
    "baron": Outfit("#7040a0", "#fccc60", "#3c3040", "crown"),
}
_COATS = ("#a860b8", "#38a0a0", "#e08838", "#e078a0", "#8c6040", "#d8c848", "#e8e0d0", "#586070")
_HAIRS = ("#3c3040", "#b85830", "#e8c860", "#d8d8e0")
_SKINS = ("#f4c8a0", "#c48c64", "#a87050")
_VILLAGERS = tuple(
    Outfit(coat, "#f4e4c4", hair, skin=skin)
    for skin in _SKINS
    for hair in _HAIRS
    for coat in _COATS
)


def villager(name: str) -> Outfit:
    """Always the same for one name."""
    return _VILLAGERS[zlib.crc32(name.encode(errors="replace")) % len(_VILLAGERS)]


def _person(outfit: Outfit, direction: str, stride: int) -> Image.Image:
    image = Image.new("RGBA", (16, 24))
    box = ImageDraw.Draw(image).rectangle
    is_sideways = direction in ("left", "right")
    for side, x in ((1, 5), (-1, 9)):
        swing = stride * side
        x, lift = (x + swing - (side < 0), 0) if is_sideways else (x, swing > 0)
        box((x, 19, x + 1, 22 - lift), "#483c50")
    box((4, 14, 11, 19), outfit.coat)
    box((4, 18, 11, 18), outfit.trim)
    for x, swing in [(7 + 2 * stride, 0)] if is_sideways else [(2, stride), (12, -stride)]:
        box((x, 15, x + 1, 16 + swing), outfit.coat)
        box((x, 17 + swing, x + 1, 18 + swing), outfit.skin)
    ImageDraw.Draw(image).rounded_rectangle((3, 5, 12, 13), 2, outfit.hair)
    if direction != "up":
        box((7, 9, 12, 13) if is_sideways else (4, 9, 11, 13), outfit.skin)
        for x in (10,) if is_sideways else (5, 10):
            box((x, 10, x, 11), INK)
    if outfit.hat == "toque":
        box((4, 4, 11, 7), "#e4dcd0")
        ImageDraw.Draw(image).rounded_rectangle((2, 1, 13, 5), 2, "#ffffff")
    elif outfit.hat == "helmet":
        box((3, 8, 12, 8), "#687088")
        box((5, 6, 6, 6), "#e0e8f4")
        box((7, 2, 8, 5), "#f05850")
        box((14, 6, 14, 22), "#8c6040")
        box((14, 2, 14, 5), "#e0e8f4")
    elif outfit.hat == "brim":
        box((5, 3, 10, 7), "#c09460")
        box((1, 7, 14, 8), "#a86c3c")
    elif outfit.hat == "crown":
        box((4, 4, 11, 6), "#fccc60")
        for x in (4, 7, 10):
            box((x, 2, x + 1, 3), "#fccc60")
    return ImageOps.mirror(image) if direction == "left" else image


@lru_cache(maxsize=2048)
def person(
    outfit: Outfit, direction: str, stride: int, scale: float, finish: Finish
) -> Image.Image:
    """`stride` is -1, 0 or 1, and `scale` is pixels to a tile."""
    return _finished(_person(outfit, direction, stride), scale, finish)


@lru_cache(maxsize=512)
def thing(art: Art, on: bool, scale: float, finish: Finish) -> Image.Image:
    image = Image.new("RGBA", art.size)
    (art.draw_on if on and art.draw_on else art.draw)(ImageDraw.Draw(image))
    return _finished(image, scale, finish)


@lru_cache(maxsize=64)
def shadow(width: int, scale: float) -> Image.Image:
    """So many pixels of art wide."""
    image = Image.new("RGBA", (width, max(width // 3, 1)))
    ImageDraw.Draw(image).ellipse((0, 0, width - 1, image.height - 1), (0, 0, 0, 64))
    return _scaled(image, scale)


def _finished(art: Image.Image, scale: float, finish: Finish) -> Image.Image:
    outlined, shape = Image.new("RGBA", art.size), art.getchannel("A")
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        outlined.paste((*INK, 255), mask=ImageChops.offset(shape, dx, dy))
    if finish.tint:
        art = Image.blend(art, Image.new("RGBA", art.size, finish.tint), _TINT_SHARE)
        art.putalpha(shape)
    outlined.alpha_composite(art)
    outlined.putalpha(outlined.getchannel("A").point(lambda alpha: min(alpha, finish.opacity)))
    return _scaled(outlined.rotate(90 * finish.quarter_turns, expand=True), scale)


def _scaled(art: Image.Image, scale: float) -> Image.Image:
    width, height = (max(round(side * scale / DOTS), 1) for side in art.size)
    return art.resize((width, height), Image.Resampling.NEAREST)
