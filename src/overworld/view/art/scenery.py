"""Sprites of scenery, which a prop or a map tile selects with its `look`."""

from functools import partial

from overworld.view.art.sprites import Art, Pen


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


def _house(pen: Pen, roof: tuple[str, str, str] = ("#c85c48", "#a04440", "#e8845c")) -> None:
    tiles, joints, ridge = roof
    pen.rectangle((4, 26, 61, 50), "#f4e4c4")
    pen.rectangle((4, 26, 61, 30), "#d0b898")
    pen.rectangle((4, 48, 61, 50), "#a09488")
    for x in (4, 23, 41, 60):
        pen.rectangle((x, 26, x + 1, 47), "#8c6040")
    pen.polygon([(7, 6), (58, 6), (64, 27), (1, 27)], tiles)
    for y in range(11, 28, 4):
        inset = (27 - y) * 6 // 21
        pen.line((1 + inset, y, 64 - inset, y), joints)
    pen.line((7, 6, 58, 6), ridge, 2)
    pen.rectangle((46, 1, 52, 12), "#8c90a8")
    pen.rectangle((45, 1, 53, 2), "#5c5c7c")
    pen.rounded_rectangle((28, 34, 37, 50), 2, "#7c5438")
    pen.point((35, 43), "#fccc60")
    for x in (10, 47):
        pen.rectangle((x, 34, x + 8, 42), "#fcdc88", "#8c6040")
        pen.line((x + 4, 34, x + 4, 42), "#8c6040")
        pen.rectangle((x - 1, 43, x + 9, 44), "#388450")


def _inn(pen: Pen) -> None:
    _house(pen, roof=("#8c6098", "#684878", "#b088b8"))
    pen.rounded_rectangle((25, 18, 40, 31), 2, "#5c4034", "#c09460")
    pen.rectangle((29, 23, 34, 28), "#fccc60")
    pen.rectangle((29, 21, 34, 22), "#fcf4e0")
    pen.rectangle((34, 24, 37, 27), None, "#fccc60")


def _bench(pen: Pen) -> None:
    for x in (3, 21):
        pen.rectangle((x, 1, x + 1, 14), "#7c5438")
    pen.rectangle((1, 2, 24, 4), "#c09460")
    pen.rectangle((1, 8, 24, 10), "#d8b078")
    pen.line((1, 11, 24, 11), "#a86c3c")


def _bed(pen: Pen) -> None:
    pen.rectangle((1, 1, 16, 27), "#7c5438")
    pen.rectangle((2, 4, 15, 12), "#e4dcd0")
    pen.rounded_rectangle((4, 5, 13, 9), 1, "#ffffff")
    pen.rectangle((2, 12, 15, 24), "#5878b0")
    pen.rectangle((2, 12, 15, 13), "#84a4d0")


def _oven(pen: Pen) -> None:
    pen.rectangle((13, 1, 20, 9), "#a04440")
    pen.rounded_rectangle((1, 8, 32, 28), 8, "#c85c48", corners=(True, True, False, False))
    pen.rounded_rectangle((9, 14, 24, 23), 4, "#30283c", corners=(True, True, False, False))
    pen.rectangle((1, 24, 32, 28), "#8c90a8")


def _wheat(pen: Pen) -> None:
    for x, top in ((3, 3), (8, 1), (13, 4)):
        pen.line((x, top, x, 12), "#c8a848")
        pen.ellipse((x - 1, top, x + 1, top + 5), "#fcdc88")


def _hay(pen: Pen) -> None:
    pen.pieslice((1, 1, 24, 33), 180, 360, "#d8a848")
    pen.pieslice((3, 1, 20, 25), 180, 360, "#f0cc68")
    for x, y in ((6, 9), (11, 4), (12, 11), (17, 7), (20, 12), (4, 13)):
        pen.line((x, y, x - 1, y + 3), "#b08038")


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


def _bush(pen: Pen) -> None:
    pen.ellipse((1, 4, 20, 18), "#2c6c48")
    pen.ellipse((3, 1, 17, 14), "#388450")
    pen.ellipse((5, 3, 11, 8), "#54a45c")


def _flowers(pen: Pen) -> None:
    for x, y, color in ((3, 6, "#f890b0"), (8, 2, "#fcf4e0"), (12, 7, "#fccc60")):
        pen.line((x, y, x, y + 4), "#54a45c")
        pen.ellipse((x - 1, y - 1, x + 1, y + 1), color)


def _fence(pen: Pen) -> None:
    for y in (5, 9):
        pen.rectangle((0, y, 15, y + 1), "#a86c3c")
    for x in (3, 11):
        pen.rectangle((x, 2, x + 1, 13), "#c09460")


def _stall(pen: Pen) -> None:
    for x in (3, 43):
        pen.rectangle((x, 10, x + 1, 36), "#7c5438")
    pen.rectangle((3, 27, 44, 36), "#a86c3c")
    pen.rectangle((2, 25, 45, 28), "#d8b078")
    for stripe, x in enumerate(range(1, 46, 6)):
        color = "#fcf4e0" if stripe % 2 else "#38a0a0"
        pen.rounded_rectangle((x, 1, min(x + 5, 46), 12), 1, color)
    for x, color in ((8, "#f05850"), (14, "#fccc60"), (29, "#54a45c"), (35, "#f0a030")):
        pen.ellipse((x, 22, x + 4, 26), color)


def _well(pen: Pen) -> None:
    pen.rounded_rectangle((2, 15, 19, 26), 3, "#8c90a8")
    pen.ellipse((4, 16, 17, 21), "#386ca8")
    for x in (3, 17):
        pen.rectangle((x, 6, x + 1, 18), "#7c5438")
    pen.polygon([(4, 1), (17, 1), (20, 7), (1, 7)], "#c85c48")
    pen.line((10, 8, 10, 15), "#d8b078")


def _barrel(pen: Pen) -> None:
    pen.rounded_rectangle((1, 2, 12, 16), 3, "#a86c3c")
    pen.ellipse((2, 1, 11, 5), "#d8b078")
    for y in (8, 13):
        pen.line((1, y, 12, y), "#5c5c7c")


def _table(pen: Pen) -> None:
    for x in (4, 58):
        pen.rectangle((x, 16, x + 2, 24), "#7c5438")
    pen.rectangle((1, 4, 63, 19), "#fcf4e0")
    pen.rectangle((1, 17, 63, 19), "#c85c48")
    for x in (5, 27, 49):
        pen.ellipse((x, 5, x + 11, 13), "#c88440")
        pen.line((x + 3, 9, x + 5, 7), "#f4d8a0")
        pen.line((x + 6, 10, x + 8, 8), "#f4d8a0")
    for x in (20, 42):
        pen.rectangle((x, 8, x + 3, 13), "#48b0d0")


def _brazier(pen: Pen, flicker: int) -> None:
    pen.rectangle((6, 14, 7, 20), "#5c5c7c")
    pen.rectangle((4, 20, 9, 21), "#5c5c7c")
    pen.polygon([(3, 10), (6 + flicker, 1), (8, 6), (10 - flicker, 4), (10, 10)], "#f07838")
    pen.polygon([(5, 10), (7 - flicker, 5), (8, 10)], "#fce878")
    pen.polygon([(1, 11), (12, 11), (9, 14), (4, 14)], "#8c90a8")


def _banner(pen: Pen) -> None:
    pen.polygon([(3, 2), (12, 2), (12, 15), (8, 12), (7, 12), (3, 15)], "#a83048")
    pen.line((1, 1, 14, 1), "#fccc60")
    pen.ellipse((6, 5, 9, 8), "#fccc60")


def _mushrooms(pen: Pen) -> None:
    for x, y, size in ((1, 2, 7), (9, 5, 5)):
        pen.rectangle((x + size // 2, y + 2, x + size // 2 + 1, 10), "#e4dcd0")
        pen.chord((x, y - 1, x + size, y + size), 180, 360, "#d868c0")


SCENERY = {
    "tree": Art((32, 36), _tree),
    "bush": Art((22, 20), _bush),
    "flowers": Art((16, 13), _flowers),
    "fence": Art((16, 15), _fence),
    "house": Art((66, 52), _house),
    "cottage": Art((66, 52), partial(_house, roof=("#5878b0", "#405890", "#84a4d0"))),
    "inn": Art((66, 52), _inn),
    "bench": Art((26, 16), _bench),
    "bed": Art((18, 29), _bed),
    "oven": Art((34, 30), _oven),
    "wheat": Art((17, 14), _wheat),
    "hay": Art((26, 19), _hay),
    "stall": Art((48, 38), _stall),
    "well": Art((22, 28), _well),
    "sign": Art((16, 16), _sign),
    "barrel": Art((14, 18), _barrel),
    "table": Art((65, 26), _table),
    "brazier": Art((14, 23), partial(_brazier, flicker=0), partial(_brazier, flicker=1), True),
    "banner": Art((16, 17), _banner),
    "crystal": Art((16, 18), _crystal),
    "mushrooms": Art((16, 12), _mushrooms),
}
ON_WALLS = {"banner"}
"""The scenery that hangs on a wall tile. Other scenery is drawn in place of the wall."""
