"""Points to walk to or to face, relative to an entity."""

from overworld.core.entity import Me
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY


def along(start: XY, end: XY, span: float) -> XY:
    """The point that is `span` from `start`, on the line to `end`."""
    whole = distance(start, end)
    share = span / whole if whole else 0.0
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def short_of(me: Me, target: Me, gap: float, within: float | None = None) -> XY:
    """The point `gap` short of a target, clamped to `within` of home."""
    point = along(target.pos, me.pos, gap)
    if within is not None and distance(me.home, point) > within:
        return along(me.home, point, within)
    return point


def behind(me: Me) -> XY:
    (x, y), (ahead_x, ahead_y) = me.pos, me.facing
    return x - ahead_x, y - ahead_y
