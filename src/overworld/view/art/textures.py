"""The ground's materials, as tiling pixel art."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

DOTS = 16
"""Art pixels per tile."""
SIDE = 8 * DOTS

Rgb = tuple[int, int, int]
Texture = NDArray[np.uint8]


def _flecked(base: Rgb, *flecks: tuple[Rgb, int, list[tuple[int, int]]]) -> Texture:
    """A base color with scattered flecks, each given as a color, a count and a shape."""
    texture = np.full((SIDE, SIDE, 3), base, np.uint8)
    spots = np.random.default_rng(sum(base))
    for color, count, shape in flecks:
        ys, xs = spots.integers(0, SIDE, (2, count))
        for dx, dy in shape:
            texture[(ys + dy) % SIDE, (xs + dx) % SIDE] = color
    return texture


def _bricks(base: Rgb, joint: Rgb, shine: Rgb, width: int, height: int) -> Texture:
    """Staggered courses of bricks or slabs."""
    ys, xs = np.indices((SIDE, SIDE))
    xs += ys // height % 2 * width // 2
    texture = np.full((SIDE, SIDE, 3), base, np.uint8)
    texture[ys % height == 0] = shine
    texture[(ys % height == height - 1) | (xs % width == width - 1)] = joint
    return texture


def _striped(first: Rgb, second: Rgb) -> Texture:
    ys, xs = np.indices((SIDE, SIDE, 1))[:2]
    return np.where((xs + ys) % 8 < 3, first, second).astype(np.uint8)


_DOT = [(0, 0)]
_DASH = [(0, 0), (1, 0)]
_TUFT = [(0, 0), (1, 1), (2, 0), (2, -1)]
_WAVE = [(0, 0), (1, 0), (2, -1), (3, -1), (4, 0)]
_BLOOM = [(0, -1), (-1, 0), (1, 0), (0, 1)]
_SPIKE = [(0, -1), (0, 0), (-1, 1), (0, 1), (1, 1)]

_MATERIALS: dict[str, Callable[[], Texture]] = {
    "floor": lambda: _flecked(
        (104, 170, 92),
        ((88, 152, 84), 70, _TUFT),
        ((128, 188, 100), 70, _DASH),
        ((244, 236, 200), 4, _BLOOM),
    ),
    "wall": lambda: _bricks((140, 144, 168), (120, 124, 152), (156, 160, 180), 16, 8),
    "wall_face": lambda: _bricks((92, 92, 124), (64, 64, 92), (104, 104, 136), 8, 4),
    "water": lambda: _flecked(
        (68, 136, 200), ((120, 180, 228), 50, _WAVE), ((56, 120, 188), 90, _DASH)
    ),
    "foam": lambda: _flecked((188, 224, 240)),
    "pit": lambda: _flecked((16, 12, 28), ((36, 32, 56), 40, _DOT)),
    "bank": lambda: _flecked((84, 64, 64), ((60, 48, 56), 900, [(0, 0), (0, 1)])),
    "hazard": lambda: _flecked((164, 56, 48), ((252, 176, 72), 260, _SPIKE)),
    "barrier": lambda: _striped((108, 72, 52), (176, 128, 80)),
    "enemy_barrier": lambda: _striped((156, 148, 196), (120, 116, 160)),
    "counter": lambda: _bricks((150, 92, 56), (104, 60, 40), (196, 136, 84), SIDE, DOTS),
    "path": lambda: _flecked(
        (216, 188, 136), ((192, 160, 112), 110, _DASH), ((232, 208, 160), 110, _DOT)
    ),
    "planks": lambda: _bricks((176, 128, 80), (124, 84, 60), (192, 148, 96), 32, 4).swapaxes(0, 1),
    "slabs": lambda: _bricks((188, 180, 168), (164, 156, 148), (200, 192, 180), 16, 16),
    "flagstones": lambda: _bricks((112, 104, 124), (96, 88, 112), (120, 112, 132), 16, 16),
    "carpet": lambda: _flecked((148, 52, 72), ((168, 68, 80), 160, _BLOOM)),
    "crag": lambda: _flecked((52, 44, 68), ((64, 56, 84), 120, _WAVE), ((40, 36, 56), 90, _DASH)),
    "crag_face": lambda: _flecked((80, 68, 92), ((56, 48, 72), 700, [(0, 0), (0, 1), (0, 2)])),
    "rock": lambda: _flecked(
        (116, 100, 112), ((96, 84, 100), 90, _WAVE), ((136, 120, 128), 120, _DASH)
    ),
}
MATERIAL = {name: number for number, name in enumerate(_MATERIALS)}


@cache
def textures() -> Texture:
    """All textures, indexed [material, y, x]."""
    return np.stack([make() for make in _MATERIALS.values()])
