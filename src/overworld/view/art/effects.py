"""Sprites of status effects: a digger's mound, smoke and dizzy stars."""

from overworld.view.art.palette import (
    BRASS,
    PALE_STONE,
    WHITE,
)
from overworld.view.art.sprites import Art, Pen


def draw_mound(pen: Pen, is_marked: bool = False) -> None:
    pen.ellipse((1, 1, 14, 8), "#8c6040")
    pen.ellipse((3, 1, 11, 5), "#b08454")
    if is_marked:
        pen.line((5, 2, 10, 6), WHITE)
        pen.line((10, 2, 5, 6), WHITE)


def _smoke(pen: Pen) -> None:
    for x, y in ((1, 6), (8, 7), (4, 1)):
        pen.ellipse((x, y, x + 8, y + 8), PALE_STONE)


def _star(pen: Pen) -> None:
    pen.line((1, 3, 5, 3), BRASS)
    pen.line((3, 1, 3, 5), BRASS)


MOUND, SMOKE, STAR = Art((16, 10), draw_mound), Art((18, 17), _smoke), Art((7, 7), _star)
