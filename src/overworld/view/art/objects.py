"""Sprites of upright map objects, such as switches and rocks."""

from functools import partial

from overworld.view.art.effects import draw_mound
from overworld.view.art.items import ANY_ITEM, BOOMERANG, draw_gem
from overworld.view.art.palette import (
    BRASS,
    DARK_BRASS,
    DARK_STONE,
    DARK_WOOD,
    ICE,
    LIT,
    PALE_STONE,
    STONE,
    UNLIT,
    WATER,
    WHITE,
    WOOD,
)
from overworld.view.art.sprites import Art, Pen


def _lever(pen: Pen, knob: str, tip: int) -> None:
    pen.line((8, 13, tip, 4), PALE_STONE, 2)
    pen.ellipse((tip - 2, 1, tip + 3, 6), knob)
    pen.rounded_rectangle((2, 11, 13, 16), 2, DARK_STONE)
    pen.rectangle((5, 13, 10, 14), knob)


def _levers(off: str, on: str) -> Art:
    return Art((16, 18), partial(_lever, knob=off, tip=3), partial(_lever, knob=on, tip=11))


def _gong(pen: Pen, rings: bool = False) -> None:
    for x in (1, 19):
        pen.rectangle((x, 1, x + 1, 22), WOOD)
    pen.rectangle((1, 1, 20, 2), WOOD)
    pen.ellipse((4, 4, 17, 18), WHITE if rings else DARK_BRASS)
    pen.ellipse((6, 6, 15, 16), BRASS)
    pen.ellipse((9, 9, 12, 13), DARK_BRASS)


def _chest(pen: Pen, is_open: bool = False) -> None:
    pen.rounded_rectangle((1, 1, 14, 12), 2, WOOD)
    pen.rectangle((1, 3 if is_open else 6, 14, 6), DARK_WOOD)
    for x in (3, 12):
        pen.line((x, 7 if is_open else 1, x, 12), BRASS)
    pen.rectangle((7, 6, 8, 8), BRASS)


def _lantern(pen: Pen, left: int, is_lit: bool = False) -> None:
    pen.polygon([(left + 2, 1), (left + 3, 1), (left + 5, 3), (left, 3)], DARK_WOOD)
    pen.rectangle((left, 4, left + 5, 8), BRASS if is_lit else DARK_STONE)
    pen.rectangle((left + 2, 5, left + 3, 7), WHITE if is_lit else STONE)
    pen.line((left, 9, left + 5, 9), DARK_WOOD)


def _lamp(pen: Pen, is_lit: bool = False) -> None:
    pen.rectangle((4, 10, 5, 25), DARK_WOOD)
    pen.rectangle((2, 24, 7, 25), DARK_WOOD)
    _lantern(pen, 2, is_lit)


def _crank(pen: Pen, hub: str, spokes: tuple[tuple[int, int], ...]) -> None:
    pen.rectangle((6, 10, 10, 18), DARK_STONE)
    pen.ellipse((1, 1, 15, 15), None, WOOD, 2)
    for dx, dy in spokes:
        pen.line((8 - dx, 8 - dy, 8 + dx, 8 + dy), WOOD)
    pen.ellipse((6, 6, 10, 10), hub)


def _spring(pen: Pen) -> None:
    for y in (6, 8, 10):
        pen.line((4, y, 11, y + 1), PALE_STONE)
    pen.rectangle((2, 12, 13, 13), DARK_STONE)
    pen.ellipse((1, 1, 14, 6), UNLIT)
    pen.line((5, 3, 8, 3), WHITE)


def _rock(pen: Pen, color: str = STONE, is_cracked: bool = False) -> None:
    pen.rounded_rectangle((1, 2, 16, 16), 5, DARK_STONE)
    pen.rounded_rectangle((1, 1, 15, 12), 5, color)
    pen.line((4, 5, 6, 3, 9, 3), WHITE)
    if is_cracked:
        pen.line((10, 1, 8, 6, 11, 9, 7, 15), DARK_WOOD)


def _boulder(pen: Pen, marks: tuple[tuple[int, int], ...]) -> None:
    pen.ellipse((1, 1, 16, 16), "#a08468")
    for x, y in marks:
        pen.rectangle((x, y, x + 2, y + 1), DARK_WOOD)


def _cube(pen: Pen) -> None:
    pen.rectangle((1, 1, 16, 16), "#78c8e8")
    pen.rectangle((1, 1, 16, 6), ICE)
    pen.line((4, 13, 8, 9), WHITE)


def _grass(pen: Pen) -> None:
    for x, tip, top, color in (
        (4, 1, 4, "#48a048"),
        (11, 14, 4, "#48a048"),
        (6, 5, 1, "#98d858"),
        (9, 11, 1, "#98d858"),
        (8, 8, 5, "#c4ec78"),
    ):
        pen.polygon([(x - 2, 14), (tip, top), (x + 2, 14)], color)


def _snare(pen: Pen, coils: int) -> None:
    for coil in range(coils):
        pen.ellipse((1, 12 - 4 * coil, 14, 17 - 4 * coil), None, "#54a45c", 2)


def _portal(pen: Pen) -> None:
    for inset, color in enumerate(("#7040a0", "#d868c0", "#30283c")):
        pen.ellipse((1 + 2 * inset, 1 + inset, 16 - 2 * inset, 10 - inset), color)


def _drop(pen: Pen) -> None:
    pen.polygon([(4, 1), (1, 6), (7, 6)], WATER)
    pen.ellipse((1, 4, 7, 10), WATER)
    pen.point((3, 6), WHITE)


def _jet(pen: Pen, top: int) -> None:
    pen.rectangle((4, top + 4, 13, 46), WATER)
    for x in (6, 11):
        pen.line((x, top + x, x, 46 - x // 2), ICE)
    pen.ellipse((1, top, 16, top + 8), WHITE)


def _flag(pen: Pen) -> None:
    pen.rectangle((2, 1, 3, 18), PALE_STONE)
    pen.polygon([(4, 1), (12, 4), (4, 8)], LIT)


def _shot(pen: Pen) -> None:
    pen.ellipse((1, 1, 7, 7), UNLIT)
    pen.ellipse((3, 3, 5, 5), BRASS)


CRACKED_ROCK = Art((18, 18), partial(_rock, color="#c0a484", is_cracked=True))
ICE_CUBE = Art((18, 18), _cube)
LOOKS = {
    "gong": Art((22, 24), _gong, partial(_gong, rings=True)),
    "lamp": Art((10, 27), _lamp, partial(_lamp, is_lit=True)),
    # Off center, so that it hangs at the hand of whoever carries it.
    "lantern": Art((24, 12), partial(_lantern, left=1), partial(_lantern, left=1, is_lit=True)),
    "chest": Art((16, 14), _chest, partial(_chest, is_open=True)),
}
BY_TYPE = {
    "switch": _levers(UNLIT, LIT),
    "ice_switch": _levers("#8888c8", ICE),
    "water_switch": _levers("#305890", WATER),
    "crank": Art(
        (17, 20),
        partial(_crank, hub=UNLIT, spokes=((6, 0), (0, 6))),
        partial(_crank, hub=LIT, spokes=((4, 4), (4, -4))),
    ),
    "spring": Art((16, 15), _spring),
    "rock": Art((18, 18), _rock),
    "rolling_rock": Art(
        (18, 18),
        partial(_boulder, marks=((4, 4), (11, 7), (6, 12))),
        partial(_boulder, marks=((9, 3), (3, 9), (10, 12))),
        flickers=True,
    ),
    "ice_cube": ICE_CUBE,
    "grass": Art((16, 16), _grass),
    "dig_spot": Art((16, 10), partial(draw_mound, is_marked=True)),
    "snare": Art((16, 19), partial(_snare, coils=3), partial(_snare, coils=1)),
    "spawner": Art((18, 12), _portal),
    "drip": Art((9, 12), _drop),
    "geyser": Art((18, 48), partial(_jet, top=38), partial(_jet, top=1)),
    "save_point": Art((13, 20), partial(draw_gem, color="#48b0d0", foot=True)),
    "checkpoint": Art((14, 20), _flag),
    "boomerang": BOOMERANG,
    "projectile": Art((9, 9), _shot),
    "item": ANY_ITEM,
}
FILL_THEIR_BOX = {"rock", "rolling_rock", "ice_cube", "grass"}
"""The object types whose sprite is scaled to their size."""
