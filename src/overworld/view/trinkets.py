"""The objects that stand upright, the items, and what characters turn into."""

from functools import partial

from overworld.view.sprites import Art, Pen

_GOLD, _DARK_GOLD, _WHITE = "#fccc60", "#d08c38", "#fcf4e0"
_WOOD, _DARK_WOOD = "#a86c3c", "#5c4034"
_STONE, _DARK_STONE, _PALE_STONE = "#9ca0b4", "#6c6c8c", "#c8ccd8"
_LIT, _UNLIT = "#78e488", "#f05850"
_WATER, _ICE = "#48a0e0", "#b8f0f4"


def _lever(pen: Pen, knob: str, tip: int) -> None:
    pen.line((8, 13, tip, 4), _PALE_STONE, 2)
    pen.ellipse((tip - 2, 1, tip + 3, 6), knob)
    pen.rounded_rectangle((2, 11, 13, 16), 2, _DARK_STONE)
    pen.rectangle((5, 13, 10, 14), knob)


def _levers(off: str, on: str) -> Art:
    return Art((16, 18), partial(_lever, knob=off, tip=3), partial(_lever, knob=on, tip=11))


def _gong(pen: Pen, rings: bool = False) -> None:
    for x in (1, 19):
        pen.rectangle((x, 1, x + 1, 22), _WOOD)
    pen.rectangle((1, 1, 20, 2), _WOOD)
    pen.ellipse((4, 4, 17, 18), _WHITE if rings else _DARK_GOLD)
    pen.ellipse((6, 6, 15, 16), _GOLD)
    pen.ellipse((9, 9, 12, 13), _DARK_GOLD)


def _chest(pen: Pen, is_open: bool = False) -> None:
    pen.rounded_rectangle((1, 1, 14, 12), 2, _WOOD)
    pen.rectangle((1, 3 if is_open else 6, 14, 6), _DARK_WOOD)
    for x in (3, 12):
        pen.line((x, 7 if is_open else 1, x, 12), _GOLD)
    pen.rectangle((7, 6, 8, 8), _GOLD)


def _crank(pen: Pen, hub: str, spokes: tuple[tuple[int, int], ...]) -> None:
    pen.rectangle((6, 10, 10, 18), _DARK_STONE)
    pen.ellipse((1, 1, 15, 15), None, _WOOD, 2)
    for dx, dy in spokes:
        pen.line((8 - dx, 8 - dy, 8 + dx, 8 + dy), _WOOD)
    pen.ellipse((6, 6, 10, 10), hub)


def _spring(pen: Pen) -> None:
    for y in (6, 8, 10):
        pen.line((4, y, 11, y + 1), _PALE_STONE)
    pen.rectangle((2, 12, 13, 13), _DARK_STONE)
    pen.ellipse((1, 1, 14, 6), _UNLIT)
    pen.line((5, 3, 8, 3), _WHITE)


def _rock(pen: Pen, color: str = _STONE, is_cracked: bool = False) -> None:
    pen.rounded_rectangle((1, 2, 16, 16), 5, _DARK_STONE)
    pen.rounded_rectangle((1, 1, 15, 12), 5, color)
    pen.line((4, 5, 6, 3, 9, 3), _WHITE)
    if is_cracked:
        pen.line((10, 1, 8, 6, 11, 9, 7, 15), _DARK_WOOD)


def _boulder(pen: Pen, marks: tuple[tuple[int, int], ...]) -> None:
    pen.ellipse((1, 1, 16, 16), "#a08468")
    for x, y in marks:
        pen.rectangle((x, y, x + 2, y + 1), _DARK_WOOD)


def _cube(pen: Pen) -> None:
    pen.rectangle((1, 1, 16, 16), "#78c8e8")
    pen.rectangle((1, 1, 16, 6), _ICE)
    pen.line((4, 13, 8, 9), _WHITE)


def _grass(pen: Pen) -> None:
    for x, tip, top, color in (
        (4, 1, 4, "#48a048"),
        (11, 14, 4, "#48a048"),
        (6, 5, 1, "#98d858"),
        (9, 11, 1, "#98d858"),
        (8, 8, 5, "#c4ec78"),
    ):
        pen.polygon([(x - 2, 14), (tip, top), (x + 2, 14)], color)


def _mound(pen: Pen, is_marked: bool = False) -> None:
    pen.ellipse((1, 1, 14, 8), "#8c6040")
    pen.ellipse((3, 1, 11, 5), "#b08454")
    if is_marked:
        pen.line((5, 2, 10, 6), _WHITE)
        pen.line((10, 2, 5, 6), _WHITE)


def _snare(pen: Pen, coils: int) -> None:
    for coil in range(coils):
        pen.ellipse((1, 12 - 4 * coil, 14, 17 - 4 * coil), None, "#54a45c", 2)


def _portal(pen: Pen) -> None:
    for inset, color in enumerate(("#7040a0", "#d868c0", "#30283c")):
        pen.ellipse((1 + 2 * inset, 1 + inset, 16 - 2 * inset, 10 - inset), color)


def _drop(pen: Pen) -> None:
    pen.polygon([(4, 1), (1, 6), (7, 6)], _WATER)
    pen.ellipse((1, 4, 7, 10), _WATER)
    pen.point((3, 6), _WHITE)


def _jet(pen: Pen, top: int) -> None:
    pen.rectangle((4, top + 4, 13, 46), _WATER)
    for x in (6, 11):
        pen.line((x, top + x, x, 46 - x // 2), _ICE)
    pen.ellipse((1, top, 16, top + 8), _WHITE)


def _gem(pen: Pen, color: str, foot: bool = False) -> None:
    pen.polygon([(6, 1), (11, 7), (6, 13), (1, 7)], color)
    pen.line((6, 3, 3, 7), _WHITE)
    if foot:
        pen.rectangle((2, 15, 10, 18), _DARK_STONE)


def _flag(pen: Pen) -> None:
    pen.rectangle((2, 1, 3, 18), _PALE_STONE)
    pen.polygon([(4, 1), (12, 4), (4, 8)], _LIT)


def _boomerang(pen: Pen) -> None:
    pen.line((2, 10, 3, 3, 10, 2), "#f0a030", 3)
    pen.rectangle((2, 2, 4, 4), _WHITE)


def _shot(pen: Pen) -> None:
    pen.ellipse((1, 1, 7, 7), _UNLIT)
    pen.ellipse((3, 3, 5, 5), _GOLD)


def _coin(pen: Pen) -> None:
    pen.ellipse((1, 1, 9, 10), _GOLD)
    pen.line((5, 3, 5, 8), _DARK_GOLD)


def _key(pen: Pen) -> None:
    pen.ellipse((1, 1, 7, 7), None, _GOLD, 2)
    pen.rectangle((7, 4, 13, 5), _GOLD)
    for x in (10, 13):
        pen.line((x, 6, x, 7), _GOLD)


def _jar(pen: Pen, color: str) -> None:
    pen.rounded_rectangle((1, 3, 10, 12), 2, color)
    pen.rectangle((2, 1, 9, 3), _UNLIT)
    pen.line((3, 6, 3, 9), "#ffffff")


def _smoke(pen: Pen) -> None:
    for x, y in ((1, 6), (8, 7), (4, 1)):
        pen.ellipse((x, y, x + 8, y + 8), _PALE_STONE)


def _star(pen: Pen) -> None:
    pen.line((1, 3, 5, 3), _GOLD)
    pen.line((3, 1, 3, 5), _GOLD)


BOOMERANG = Art((13, 13), _boomerang)
MOUND, SMOKE, STAR = Art((16, 10), _mound), Art((18, 17), _smoke), Art((7, 7), _star)
CRACKED_ROCK = Art((18, 18), partial(_rock, color="#c0a484", is_cracked=True))
ICE_CUBE = Art((18, 18), _cube)
ANY_ITEM = Art((13, 15), partial(_gem, color="#d868c0"))

ITEMS = {
    "money": Art((11, 12), _coin),
    "coin": Art((11, 12), _coin),
    "key": Art((15, 9), _key),
    "boomerang": BOOMERANG,
    "honey": Art((12, 14), partial(_jar, color="#f0a030")),
    "sourdough": Art((12, 14), partial(_jar, color="#f4e4c4")),
}
LOOKS = {
    "gong": Art((22, 24), _gong, partial(_gong, rings=True)),
    "chest": Art((16, 14), _chest, partial(_chest, is_open=True)),
}
BY_TYPE = {
    "switch": _levers(_UNLIT, _LIT),
    "ice_switch": _levers("#8888c8", _ICE),
    "water_switch": _levers("#305890", _WATER),
    "crank": Art(
        (17, 20),
        partial(_crank, hub=_UNLIT, spokes=((6, 0), (0, 6))),
        partial(_crank, hub=_LIT, spokes=((4, 4), (4, -4))),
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
    "dig_spot": Art((16, 10), partial(_mound, is_marked=True)),
    "snare": Art((16, 19), partial(_snare, coils=3), partial(_snare, coils=1)),
    "spawner": Art((18, 12), _portal),
    "drip": Art((9, 12), _drop),
    "geyser": Art((18, 48), partial(_jet, top=38), partial(_jet, top=1)),
    "save_point": Art((13, 20), partial(_gem, color="#48b0d0", foot=True)),
    "checkpoint": Art((14, 20), _flag),
    "boomerang": BOOMERANG,
    "projectile": Art((9, 9), _shot),
    "item": ANY_ITEM,
}
FILL_THEIR_BOX = {"rock", "rolling_rock", "ice_cube", "grass"}
"""The types whose picture grows with their size."""
