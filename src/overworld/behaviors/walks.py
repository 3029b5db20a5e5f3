"""The straight walk that several behaviors share."""

import math

from overworld.core.entity import Scene
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.vocabulary.orders import MoveTo

LOOSE_ARRIVAL = math.sqrt(0.3)
"""A forced walk ends this near its goal, in tiles."""
WARP_AFTER = 500 / FRAME_RATE
BUMP = 2 / FRAME_RATE
"""A walk that makes no progress for this many seconds has met a wall."""


def forced_walk(
    world: Scene,
    to: XY,
    speed: float | None,
    warp_after: float = WARP_AFTER,
    *,
    jumps: bool = False,
    stops_at_walls: bool = False,
) -> MoveTo:
    """Walk straight to a point, slowing near it. A walk that takes too long ends in a teleport."""
    return MoveTo(
        to,
        speed,
        LOOSE_ARRIVAL * world.tile_size,
        straight=True,
        timeout=warp_after,
        patience=BUMP if stops_at_walls else None,
        or_else="go_on" if stops_at_walls else "warp",
        slows=True,
        jumps=jumps,
    )
