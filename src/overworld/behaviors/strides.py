"""Small moves and measures that several behaviors use."""

import math
from zlib import crc32

from overworld.core.orders import Call, MoveTo
from overworld.core.protocols import Me, Scene
from overworld.core.states import State
from overworld.core.trig import distance
from overworld.core.units import FRAME_RATE, FRAME_SECONDS, XY

LOOSE_ARRIVAL = math.sqrt(0.3)
"""In tiles. A forced walk ends this near its goal."""
WARP_AFTER = 500 / FRAME_RATE
BUMP = 2 / FRAME_RATE
"""A walk that gets nowhere for this long has met a wall."""
GLANCE = 3 / FRAME_RATE
"""How often one that stands and waits looks again."""


def forced_walk(
    world: Scene,
    to: XY,
    speed: float | None,
    warp_after: float = WARP_AFTER,
    *,
    jumps: bool = False,
    stops_at_walls: bool = False,
) -> MoveTo:
    """Straight to a point, slowing near it. If it takes too long, it ends with a teleport."""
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


def along(start: XY, end: XY, span: float) -> XY:
    """The point that is `span` from `start`, on the line to `end`."""
    whole = distance(start, end)
    share = span / whole if whole else 0.0
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def short_of(me: Me, target: Me, gap: float, within: float | None = None) -> XY:
    """The point `gap` before a target, brought in to `within` of home."""
    point = along(target.pos, me.pos, gap)
    if within is not None and distance(me.home, point) > within:
        return along(me.home, point, within)
    return point


def behind(me: Me) -> XY:
    (x, y), (ahead_x, ahead_y) = me.pos, me.facing
    return x - ahead_x, y - ahead_y


def set_state(state: State, value: bool = True) -> Call:
    return Call("state.set", {"state": state, "value": value})


def time_plan(me: Me, seconds: float, timer: str) -> None:
    """Set a timer while planning, so that the frame that is about to run counts toward it."""
    me.after(max(seconds - FRAME_SECONDS, 0.0), timer)


def own_key(noun: str, identity: object) -> str:
    """A key in `me.memory` that another behavior of the same type does not share."""
    return f"{noun} {crc32(repr(identity).encode()):08x}"
