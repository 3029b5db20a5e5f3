"""People and scenery as pixel art. A sprite stands on the middle of its lower edge."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from overworld.view.lettering import INK
from overworld.view.textures import DOTS

Pen = ImageDraw.ImageDraw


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
}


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
    return ImageOps.mirror(image) if direction == "left" else image


def _tree(pen: Pen) -> None:
    pen.rectangle((13, 24, 18, 34), "#7c5438")
    pen.rectangle((17, 24, 18, 34), "#5c4034")
    for left, top, size, color in (
        (1, 11, 16, "#2c6c48"),
        (14, 11, 16, "#2c6c48"),
        (5, 1, 21, "#388450"),
        (2, 11, 11, "#388450"),
        (8, 3, 11, "#54a45c"),
        (4, 12, 5, "#54a45c"),
    ):
        pen.ellipse((left, top, left + size, top + size), color)
    for x, y in ((21, 10), (10, 19), (24, 20)):
        pen.rectangle((x, y, x + 1, y + 1), "#f05850")


def _house(pen: Pen) -> None:
    pen.rectangle((4, 26, 61, 50), "#f4e4c4")
    pen.rectangle((4, 26, 61, 30), "#d0b898")
    pen.rectangle((4, 48, 61, 50), "#a09488")
    for x in (4, 23, 41, 60):
        pen.rectangle((x, 26, x + 1, 47), "#8c6040")
    pen.polygon([(7, 6), (58, 6), (64, 27), (1, 27)], "#c85c48")
    for y in range(11, 28, 4):
        inset = (27 - y) * 6 // 21
        pen.line((1 + inset, y, 64 - inset, y), "#a04440")
    pen.line((7, 6, 58, 6), "#e8845c", 2)
    pen.rectangle((46, 1, 52, 12), "#8c90a8")
    pen.rectangle((45, 1, 53, 2), "#5c5c7c")
    pen.rounded_rectangle((28, 34, 37, 50), 2, "#7c5438")
    pen.point((35, 43), "#fccc60")
    for x in (10, 47):
        pen.rectangle((x, 34, x + 8, 42), "#fcdc88", "#8c6040")
        pen.line((x + 4, 34, x + 4, 42), "#8c6040")
        pen.rectangle((x - 1, 43, x + 9, 44), "#388450")


def _chest(pen: Pen) -> None:
    pen.rounded_rectangle((1, 1, 14, 12), 2, "#a86c3c")
    pen.line((1, 6, 14, 6), "#5c4034")
    for x in (3, 12):
        pen.line((x, 1, x, 12), "#fccc60")
    pen.rectangle((7, 5, 8, 8), "#fccc60")


def _sign(pen: Pen) -> None:
    pen.rectangle((7, 8, 8, 14), "#7c5438")
    pen.rectangle((1, 1, 14, 9), "#c09460")
    pen.line((3, 4, 12, 4), "#7c5438")
    pen.line((3, 6, 9, 6), "#7c5438")


def _crystal(pen: Pen) -> None:
    for x, top in ((3, 8), (12, 6), (7, 1)):
        pen.polygon(
            [(x, top), (x + 2, top + 3), (x + 2, 16), (x - 2, 16), (x - 2, top + 3)], "#48b0d0"
        )
        pen.rectangle((x - 1, top + 2, x - 1, 14), "#b8f0f4")


SCENERY: dict[str, tuple[tuple[int, int], Callable[[Pen], None]]] = {
    "tree": ((32, 36), _tree),
    "house": ((66, 52), _house),
    "chest": ((16, 14), _chest),
    "sign": ((16, 16), _sign),
    "crystal": ((16, 18), _crystal),
}


@lru_cache(maxsize=512)
def person(outfit: str, direction: str, stride: int, scale: float) -> Image.Image:
    """`stride` is -1, 0 or 1, and `scale` is pixels to a tile."""
    return _finished(_person(OUTFITS[outfit], direction, stride), scale)


@lru_cache(maxsize=64)
def scenery(name: str, scale: float) -> Image.Image:
    size, draw = SCENERY[name]
    image = Image.new("RGBA", size)
    draw(ImageDraw.Draw(image))
    return _finished(image, scale)


@lru_cache(maxsize=64)
def shadow(width: int, scale: float) -> Image.Image:
    """So many pixels of art wide."""
    image = Image.new("RGBA", (width, max(width // 3, 1)))
    ImageDraw.Draw(image).ellipse((0, 0, width - 1, image.height - 1), (0, 0, 0, 51))
    return _scaled(image, scale)


def _finished(art: Image.Image, scale: float) -> Image.Image:
    outlined, shape = Image.new("RGBA", art.size), art.getchannel("A")
    for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        outlined.paste((*INK, 255), mask=ImageChops.offset(shape, dx, dy))
    outlined.alpha_composite(art)
    return _scaled(outlined, scale)


def _scaled(art: Image.Image, scale: float) -> Image.Image:
    width, height = (max(round(side * scale / DOTS), 1) for side in art.size)
    return art.resize((width, height), Image.Resampling.NEAREST)
