"""Draws flat map objects, such as plates and doors, to fill their box at any size and yaw."""

import math
from collections.abc import Callable, Sequence

from overworld import Entity, World
from overworld.core.geometry.units import XY
from overworld.objects.doors import Door
from overworld.objects.forces import Wind
from overworld.view.art.palette import GOLD, INK
from overworld.view.render.canvas import Canvas, Color, rectangle

_WOOD, _DARK_WOOD, _PALE_WOOD = (176, 128, 80), (124, 84, 60), (200, 156, 104)
_STONE, _DARK_STONE = (156, 160, 180), (92, 92, 124)
_LIT, _UNLIT = (120, 228, 136), (224, 124, 72)
_FLAME, _STRAW, _REEDS = (255, 236, 150), (222, 188, 96), (36, 92, 60)
_ZONE = (255, 255, 255)
_ZONE_COLORS = {
    "trigger": GOLD,
    "switch_zone": _UNLIT,
    "camera_zone": (120, 200, 255),
    "music_zone": (216, 104, 192),
    "battle_zone": (255, 80, 72),
}
_GUSTS, _FRAMES_PER_GUST = 7, 50


class _Face:
    """The top of a box. Local coordinates run from 0 to 1 along its width and its depth."""

    def __init__(self, canvas: Canvas, corners: Sequence[XY]) -> None:
        self.canvas, self.corners = canvas, corners

    def pixels(self, points: Sequence[XY]) -> list[XY]:
        (x, y), (x1, y1), _, (x2, y2) = self.corners
        return [
            (x + (x1 - x) * u + (x2 - x) * v, y + (y1 - y) * u + (y2 - y) * v) for u, v in points
        ]

    def fill(self, color: Color, left: float, top: float, right: float, bottom: float) -> None:
        self.canvas.polygon(self.pixels(rectangle(left, top, right, bottom)), color)

    def inset(self, color: Color, margin: float = 0.0) -> None:
        self.fill(color, margin, margin, 1 - margin, 1 - margin)


def _plate(face: _Face, plate: Entity, world: World) -> None:
    face.inset(INK, 0.06)
    face.inset(_DARK_STONE, 0.12)
    sunk = 0.08 if plate.on else 0.0
    face.fill(_STONE, 0.18, 0.12 + sunk, 0.82, 0.74 + sunk)
    face.fill(_LIT if plate.on else _UNLIT, 0.34, 0.28 + sunk, 0.66, 0.58 + sunk)


def _door(face: _Face, door: Entity, world: World) -> None:
    definition = door.definition
    assert isinstance(definition, Door)
    leaf = 0.5 - 0.44 * definition.openness(door, world)
    # The leaves part along the wall that the door is set in.
    (x, y), (width, depth) = door.pos, definition.size
    if width == depth and not door.yaw:
        is_upright = world.terrain_at((x, y + depth))[0] == "wall"
    else:
        is_upright = depth > width
    if is_upright:
        face = _Face(face.canvas, [face.corners[at] for at in (0, 3, 2, 1)])
    for near, far in ((0.0, leaf), (1 - leaf, 1.0)):
        face.fill(INK, near, 0.1, far, 0.9)
        face.fill(_WOOD, near + 0.03, 0.16, far - 0.03, 0.84)
        for band in (0.3, 0.62):
            face.fill(_DARK_STONE, near + 0.03, band, far - 0.03, band + 0.08)
    if door.prompt and not door.on:
        face.inset(INK, 0.28)
        face.inset(GOLD, 0.33)
        face.inset(INK, 0.45)


def _platform(face: _Face, platform: Entity, world: World) -> None:
    face.inset(INK)
    face.inset(_DARK_WOOD, 0.03)
    planks = 6
    for plank in range(planks):
        left = 0.05 + 0.92 * plank / planks
        face.fill(_WOOD if plank % 2 else _PALE_WOOD, left, 0.05, left + 0.12, 0.95)
    for rail in (0.14, 0.82):
        face.fill(_DARK_STONE, 0.03, rail, 0.97, rail + 0.04)


def _cracked_slab(face: _Face, slab: Entity, world: World) -> None:
    if not slab.solid:
        face.canvas.line([*face.corners, face.corners[0]], _DARK_STONE)
        return
    face.inset(INK)
    face.inset(_UNLIT if slab.on else _PALE_WOOD, 0.05)
    for crack in ([(0.1, 0.2), (0.45, 0.45), (0.35, 0.9)], [(0.45, 0.45), (0.7, 0.4), (0.9, 0.7)]):
        face.canvas.line(face.pixels(crack), _DARK_WOOD, 2)


def _block(face: _Face, block: Entity, world: World) -> None:
    face.inset(INK)
    face.inset(_DARK_STONE, 0.05)
    face.fill(_STONE, 0.05, 0.05, 0.95, 0.72)
    face.fill(_LIT if block.on else _UNLIT, 0.38, 0.26, 0.62, 0.5)


def _lamp(face: _Face, gate: Entity, world: World) -> None:
    for color, reach in ((INK, 0.3), (_LIT if gate.on else _DARK_STONE, 0.2)):
        corners = [(0.5, 0.5 - reach), (0.5 + reach, 0.5), (0.5, 0.5 + reach), (0.5 - reach, 0.5)]
        face.canvas.polygon(face.pixels(corners), color)


def _wind(face: _Face, wind: Entity, world: World) -> None:
    definition = wind.definition
    assert isinstance(definition, Wind)
    face.inset((*_ZONE, 24))
    if not wind.on:
        return
    dx, dy = 1.0, 0.0
    if definition.to is not None:
        dx, dy = (end - start for end, start in zip(definition.to.at, definition.at, strict=True))
        span = math.hypot(dx, dy)
        dx, dy = (dx / span, (-dy if world.y_up else dy) / span) if span else (0.0, -1.0)
    for gust in range(_GUSTS):
        along = (world.frame / _FRAMES_PER_GUST + gust * 3 / _GUSTS) % 1 * 0.8 - 0.45
        across = (gust + 0.5) / _GUSTS * 0.8 - 0.4
        u, v = 0.5 + dx * along - dy * across, 0.5 + dy * along + dx * across
        face.canvas.line(face.pixels([(u, v), (u + dx * 0.12, v + dy * 0.12)]), _ZONE, 2)


def _mat(face: _Face, entrance: Entity, world: World) -> None:
    face.inset(_DARK_WOOD, 0.05)
    face.inset(GOLD, 0.16)
    face.inset(INK, 0.26)


def _stairs(face: _Face, way_out: Entity, world: World) -> None:
    face.inset(INK)
    for step, color in enumerate([(188, 180, 168), _STONE, _DARK_STONE, (64, 64, 92)]):
        face.fill(color, 0.06 + 0.21 * step, 0.06 + 0.05 * step, 0.22 + 0.21 * step, 0.94)


def _spot(face: _Face, marker: Entity, world: World) -> None:
    diamond = [(0.5, 0.3), (0.7, 0.5), (0.5, 0.7), (0.3, 0.5)]
    face.canvas.polygon(face.pixels(diamond), (*_ZONE, 64))


def _light(face: _Face, lamp: Entity, world: World) -> None:
    face.inset(INK, 0.1)
    face.inset(_FLAME if lamp.on else _DARK_STONE, 0.22)


def _hideout(face: _Face, spot: Entity, world: World) -> None:
    face.inset(INK, 0.02)
    face.inset(_STRAW, 0.08)
    for stalk in (0.22, 0.42, 0.62, 0.8):
        face.canvas.line(face.pixels([(stalk, 0.18), (stalk - 0.06, 0.82)]), _DARK_WOOD, 2)


def _cover(face: _Face, cover: Entity, world: World) -> None:
    face.inset((*_REEDS, 200))


def _unmarked(face: _Face, obj: Entity, world: World) -> None:
    """The ground runs on."""


def _plain(face: _Face, obj: Entity, world: World) -> None:
    if obj.solid:
        face.inset(INK)
        face.inset(GOLD if obj.on else _DARK_WOOD, 0.06)
        face.inset(_WOOD, 0.18)
    else:
        color = _ZONE_COLORS.get(obj.type, _ZONE)
        face.inset((*color, 64 if obj.on else 28))
        face.canvas.line([*face.corners, face.corners[0]], color)


_BY_TYPE: dict[str, Callable[[_Face, Entity, World], None]] = {
    "pressure_plate": _plate,
    "door": _door,
    "platform": _platform,
    "unstable_platform": _cracked_slab,
    "sliding_block": _block,
    "logic_gate": _lamp,
    "wind": _wind,
    "exit": _stairs,
    "edge": _unmarked,
    "entrance": _mat,
    "marker": _spot,
    "evidence": _spot,
    "light": _light,
    "hiding_spot": _hideout,
    "cover": _cover,
}


def draw_flat_object(canvas: Canvas, corners: Sequence[XY], obj: Entity, world: World) -> None:
    """`corners` are the corners of the object's box, in pixels."""
    _BY_TYPE.get(obj.type, _plain)(_Face(canvas, corners), obj, world)
