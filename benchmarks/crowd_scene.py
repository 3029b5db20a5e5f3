"""The crowd workload as data, from which every side is built. Lengths are in tiles."""

import math
import random
from typing import NamedTuple

TILES_PER_NPC = 16
PILLAR_SHARE = 0.08
RADIUS = 0.35
SPEED, PLAYER_SPEED = 3.0, 5.0
WITHIN, PAUSE = 3.0, (0.5, 2.0)
SIGHT, SIGHT_ANGLE, FORGET = 8.0, 120.0, 4.0
_LAP_FRAMES = 420

LAP = tuple(
    (math.cos(math.tau * frame / _LAP_FRAMES), math.sin(math.tau * frame / _LAP_FRAMES))
    for frame in range(_LAP_FRAMES)
)
"""The stick on each frame of the player's walk, a circle unless something is in the way."""


class Scene(NamedTuple):
    rows: list[str]
    """The map, with '#' for wall. Its rim is all wall."""
    player: tuple[float, float]
    homes: list[tuple[float, float]]
    sticks: tuple[tuple[float, float], ...] = LAP
    """The player's input, one to a frame, over and over."""
    seed: int = 1


def crowd_scene(count, seed=1):
    """A square of pillars with everyone on a tile of their own, and the player in the middle."""
    dice = random.Random(seed)
    side = round(math.sqrt(count * TILES_PER_NPC))
    middle = side // 2 + 1
    tiles = [(x, y) for y in range(1, side + 1) for x in range(1, side + 1)]
    tiles.remove((middle, middle))
    taken = dice.sample(tiles, count + round(side * side * PILLAR_SHARE))
    rim = "#" * (side + 2)
    marks = [list(row) for row in (rim, *[f"#{'.' * side}#"] * side, rim)]
    for x, y in taken[count:]:
        marks[y][x] = "#"
    homes = [(x + 0.5, y + 0.5) for x, y in taken[:count]]
    return Scene(["".join(row) for row in marks], (middle + 0.5, middle + 0.5), homes, seed=seed)
