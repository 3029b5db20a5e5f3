"""Points and outlines, in pixels."""

import math

from overworld.core.geometry.units import XY

_BOW, _BOW_STEPS = 0.16, 24


def polar(center: XY, radius: float, degrees: float) -> XY:
    angle = math.radians(degrees)
    return center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)


def lerp(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def shallow_arc(start: XY, end: XY) -> list[XY]:
    """An arc between two points, which misses anything on the straight line between them."""
    (x, y), dx, dy = lerp(start, end, 0.5), end[0] - start[0], end[1] - start[1]
    pull = x + dy * _BOW, y - dx * _BOW
    shares = (n / _BOW_STEPS for n in range(_BOW_STEPS + 1))
    return [lerp(lerp(start, pull, t), lerp(pull, end, t), t) for t in shares]


def box(left: float, top: float, width: float, height: float) -> list[XY]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
