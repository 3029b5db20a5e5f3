"""Choosing a velocity among half-planes, as in ORCA (van den Berg, Guy, Lin and Manocha, 2011).

A half-plane is a line of `planes`. It allows the velocities v for which v · normal >= least.
"""

import math

from overworld.kernels.arrays import FloatTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length

NORMAL_X, NORMAL_Y, LEAST, PLANE_SIZE = range(4)
_TINY = 1e-9


@kernel(inline=True)
def add_plane(
    planes: FloatTable, count: int, normal_x: float, normal_y: float, least: float
) -> int:
    planes[count, NORMAL_X], planes[count, NORMAL_Y] = normal_x, normal_y
    planes[count, LEAST] = least
    return count + 1


@kernel(inline=True)
def collides(x: float, y: float, vx: float, vy: float, apart: float, horizon: float) -> bool:
    """Whether a body at (x, y) from a mover, approached at (vx, vy), comes within `apart`."""
    closing = x * vx + y * vy
    if closing <= _TINY:
        return False
    seconds = min(closing / (vx * vx + vy * vy), horizon)
    miss_x, miss_y = x - vx * seconds, y - vy * seconds
    return miss_x * miss_x + miss_y * miss_y < apart * apart - _TINY


@kernel
def way_past(
    x: float, y: float, vx: float, vy: float, apart: float, horizon: float
) -> tuple[float, float, float]:
    """The half-plane of relative velocities that miss that body, nearest to (vx, vy)."""
    squared = x * x + y * y
    if squared <= apart * apart:
        distance = math.sqrt(squared)
        return (-x / distance, -y / distance, 0.0) if distance > _TINY else (0.0, 0.0, 0.0)
    # The velocities that collide form a cone, cut off by a disc where they take too long.
    out_x, out_y = vx - x / horizon, vy - y / horizon
    inward = out_x * x + out_y * y
    if inward < 0.0 and inward * inward > apart * apart * (out_x * out_x + out_y * out_y):
        span = length(out_x, out_y)
        out_x, out_y = out_x / span, out_y / span
        return out_x, out_y, (x * out_x + y * out_y + apart) / horizon
    # Met dead on, each keeps to its right.
    side, leg = (1.0 if x * vy - y * vx >= -_TINY else -1.0), math.sqrt(squared - apart * apart)
    return -(side * y * leg + x * apart) / squared, (side * x * leg - y * apart) / squared, 0.0


@kernel
def nearest_allowed(
    planes: FloatTable, count: int, wish_x: float, wish_y: float, top_speed: float
) -> tuple[float, float]:
    """The velocity nearest to a wish that the half-planes allow. Of two that conflict, the earlier
    holds, and the later is eased until it allows standing still."""
    x, y, index = wish_x, wish_y, 0
    while index < count:
        normal_x, normal_y = planes[index, NORMAL_X], planes[index, NORMAL_Y]
        least = planes[index, LEAST]
        if x * normal_x + y * normal_y < least - _TINY:
            low, high = _room_along(planes, index, top_speed)
            if low <= high:
                along = min(max(wish_y * normal_x - wish_x * normal_y, low), high)
                x, y = normal_x * least - normal_y * along, normal_y * least + normal_x * along
            elif least > 0.0:
                planes[index, LEAST] = 0.0
                continue
            else:
                planes[index, LEAST] = x * normal_x + y * normal_y
        index += 1
    return x, y


@kernel
def _room_along(planes: FloatTable, index: int, top_speed: float) -> tuple[float, float]:
    """The stretch of a half-plane's edge that the earlier ones and the top speed allow."""
    normal_x, normal_y = planes[index, NORMAL_X], planes[index, NORMAL_Y]
    least = planes[index, LEAST]
    if abs(least) > top_speed:
        return 1.0, 0.0
    high = math.sqrt(top_speed * top_speed - least * least)
    low = -high
    for other in range(index):
        other_x, other_y = planes[other, NORMAL_X], planes[other, NORMAL_Y]
        slope = other_y * normal_x - other_x * normal_y
        lack = planes[other, LEAST] - least * (other_x * normal_x + other_y * normal_y)
        if slope > _TINY:
            low = max(low, lack / slope)
        elif slope < -_TINY:
            high = min(high, lack / slope)
        elif lack > _TINY:
            return 1.0, 0.0
    return low, high
