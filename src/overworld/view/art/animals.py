"""Sprites of animals."""

from PIL import Image, ImageDraw, ImageOps

from overworld.view.art.palette import INK, WHITE


def dog(coat: str, collar: str, ears: str, direction: str, stride: int) -> Image.Image:
    """`stride` is -1, 0 or 1. The tail wags with it."""
    image = Image.new("RGBA", (18, 15))
    box = ImageDraw.Draw(image).rectangle
    if direction in ("left", "right"):
        for x in (4 + stride, 10 - stride):
            box((x, 11, x + 1, 13), WHITE)
        box((3, 7, 12, 11), coat)
        box((5, 7, 8, 8), ears)
        box((2 - abs(stride), 4, 3 - abs(stride), 7), WHITE)
        box((10, 2, 14, 7), coat)
        box((14, 5, 16, 7), WHITE)
        box((10, 8, 13, 8), collar)
        box((9, 2, 11, 6), ears)
        box((13, 4, 13, 4), INK)
        box((16, 5, 16, 5), INK)
        return ImageOps.mirror(image) if direction == "left" else image
    for x, side in ((6, 1), (10, -1)):
        box((x, 11, x + 1, 13 - (stride == side)), WHITE)
    box((6, 8, 11, 11), coat)
    box((5, 2, 12, 7), coat)
    box((6, 8, 11, 8), collar)
    for x in (4, 12):
        box((x, 2, x + 1, 6), ears)
    if direction == "up":
        box((8 + stride, 7, 9 + stride, 10), WHITE)
    else:
        box((7, 6, 10, 7), WHITE)
        box((8, 6, 9, 6), INK)
        for x in (7, 10):
            box((x, 4, x, 4), INK)
    return image
