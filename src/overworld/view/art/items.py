"""Sprites of items, on the ground and in the inventory."""

from functools import partial

from overworld.view.art.palette import (
    BRASS,
    DARK_BRASS,
    DARK_STONE,
    UNLIT,
    WHITE,
)
from overworld.view.art.sprites import Art, Pen


def draw_gem(pen: Pen, color: str, foot: bool = False) -> None:
    pen.polygon([(6, 1), (11, 7), (6, 13), (1, 7)], color)
    pen.line((6, 3, 3, 7), WHITE)
    if foot:
        pen.rectangle((2, 15, 10, 18), DARK_STONE)


def _boomerang(pen: Pen) -> None:
    pen.line((2, 10, 3, 3, 10, 2), "#f0a030", 3)
    pen.rectangle((2, 2, 4, 4), WHITE)


def _coin(pen: Pen) -> None:
    pen.ellipse((1, 1, 9, 10), BRASS)
    pen.line((5, 3, 5, 8), DARK_BRASS)


def _key(pen: Pen) -> None:
    pen.ellipse((1, 1, 7, 7), None, BRASS, 2)
    pen.rectangle((7, 4, 13, 5), BRASS)
    for x in (10, 13):
        pen.line((x, 6, x, 7), BRASS)


def _jar(pen: Pen, color: str) -> None:
    pen.rounded_rectangle((1, 3, 10, 12), 2, color)
    pen.rectangle((2, 1, 9, 3), UNLIT)
    pen.line((3, 6, 3, 9), "#ffffff")


BOOMERANG = Art((13, 13), _boomerang)
ANY_ITEM = Art((13, 15), partial(draw_gem, color="#d868c0"))

ITEMS = {
    "money": Art((11, 12), _coin),
    "coin": Art((11, 12), _coin),
    "key": Art((15, 9), _key),
    "boomerang": BOOMERANG,
    "honey": Art((12, 14), partial(_jar, color="#f0a030")),
    "sourdough": Art((12, 14), partial(_jar, color="#f4e4c4")),
}
