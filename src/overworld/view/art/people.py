"""Sprites of characters, drawn from an outfit."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from overworld.view.art.animals import dog
from overworld.view.art.palette import INK
from overworld.view.art.sprites import SpriteStyle, styled


class Outfit(NamedTuple):
    coat: str
    trim: str
    hair: str
    hat: str = ""
    skin: str = "#f4c8a0"
    is_dog: bool = False


OUTFITS = {
    "player": Outfit("#3c6cd8", "#fccc60", "#7c4428"),
    "npc": Outfit("#a860b8", "#f4e4c4", "#3c3040", skin="#c48c64"),
    "enemy": Outfit("#c83c44", "#503848", "#98a0b8", "helmet"),
    "baker": Outfit("#f4ecdc", "#e07c48", "#b85830", "toque"),
    "child": Outfit("#f0a030", "#fcf4e0", "#30283c", skin="#a87050"),
    "peddler": Outfit("#38a0a0", "#fccc60", "#d8d8e0", "brim", skin="#c48c64"),
    "baron": Outfit("#7040a0", "#fccc60", "#3c3040", "crown"),
    "porter": Outfit("#586070", "#fccc60", "#98a0b8", "helmet", skin="#c48c64"),
    "farmer": Outfit("#8c6040", "#d8c848", "#b85830", "brim"),
    "granny": Outfit("#a860b8", "#f4e4c4", "#d8d8e0", "bun"),
    "fisher": Outfit("#d8c848", "#305890", "#30283c", skin="#a87050"),
    "apprentice": Outfit("#e078a0", "#fcf4e0", "#e8c860"),
    "dog": Outfit("#e09848", "#f05850", "#7c4428", is_dog=True),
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
    """A villager's outfit. The same name always gets the same outfit."""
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
    elif outfit.hat == "bun":
        box((6, 2, 9, 4), outfit.hair)
    elif outfit.hat == "crown":
        box((4, 4, 11, 6), "#fccc60")
        for x in (4, 7, 10):
            box((x, 2, x + 1, 3), "#fccc60")
    return ImageOps.mirror(image) if direction == "left" else image


@lru_cache(maxsize=2048)
def person(
    outfit: Outfit, direction: str, stride: int, scale: float, style: SpriteStyle
) -> Image.Image:
    """`stride` is -1, 0 or 1, and `scale` is pixels to a tile."""
    if outfit.is_dog:
        return styled(dog(outfit.coat, outfit.trim, outfit.hair, direction, stride), scale, style)
    return styled(_person(outfit, direction, stride), scale, style)
