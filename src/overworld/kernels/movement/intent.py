"""What one walker can tell of another: where it wants to go, and who has the right of way."""

from overworld.core.geometry.units import FRAME_RATE
from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable
from overworld.kernels.loader import kernel
from overworld.kernels.math import length

MARGIN = 0.05
"""The room that walkers leave between them."""
_EXACT = 1e-6
_SAME_GOAL = 0.5
_SAME_ENTRY = 2.1
_SAME_WAY = 0.3
"""The cosine of the widest angle between two walkers who count as going the same way."""
_UNYIELDING = c.EXTERNAL | c.STUNNED | c.TRAPPED | c.DYING | c.STRIKES
_LONGEST_FILE = 32


@kernel(inline=True)
def goal_gap(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    """From an entity to its goal body, or else to its goal."""
    body = ints[c.GOAL_BODY, row]
    if body == c.NOBODY:
        return floats[c.GOAL_X, row] - floats[c.X, row], floats[c.GOAL_Y, row] - floats[c.Y, row]
    return floats[c.X, body] - floats[c.X, row], floats[c.Y, body] - floats[c.Y, row]


@kernel
def aim_gap(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    """From a walker to the end of the straight stretch that it is on."""
    if ints[c.MODE, row] == c.TRAVEL and ints[c.ROUTE, row] != c.WAYPOINTS:
        return goal_gap(floats, ints, row)
    return floats[c.WAY_X, row] - floats[c.X, row], floats[c.WAY_Y, row] - floats[c.Y, row]


@kernel(inline=True)
def toward(dx: float, dy: float, short_by: float, speed: float) -> tuple[float, float]:
    """The velocity toward a spot, slowed so as to stop exactly `short_by` before it."""
    distance = length(dx, dy)
    if distance - short_by < _EXACT:
        return 0.0, 0.0
    scale = min(speed, (distance - short_by) * FRAME_RATE) / distance
    return dx * scale, dy * scale


@kernel(inline=True)
def wish_of(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    """The velocity that its order asks for."""
    if ints[c.STATUS, row] & c.DODGING:
        return floats[c.WISH_X, row], floats[c.WISH_Y, row]
    return floats[c.WANT_X, row], floats[c.WANT_Y, row]


@kernel(inline=True)
def velocity_of(floats: FloatTable, ints: IntTable, row: int) -> tuple[float, float]:
    """The velocity that others should expect of it."""
    status = ints[c.STATUS, row]
    if not status & (c.RUNS | c.MAKING_WAY) or ints[c.TRAITS, row] & c.PINNED:
        return 0.0, 0.0
    if status & c.DODGING:
        return floats[c.DODGE_X, row], floats[c.DODGE_Y, row]
    if status & c.EXTERNAL:
        dx = floats[c.X, row] - floats[c.LAST_X, row]
        return dx * FRAME_RATE, (floats[c.Y, row] - floats[c.LAST_Y, row]) * FRAME_RATE
    is_stalled = ints[c.STALL, row] > 0 and not status & c.MAKING_WAY
    if is_stalled and (ints[c.ROUTE, row] == c.PRESSING or not avoids(ints, row)):
        return 0.0, 0.0
    return floats[c.WANT_X, row], floats[c.WANT_Y, row]


@kernel(inline=True)
def avoids(ints: IntTable, row: int) -> bool:
    """Whether it is on a walk in which it steers round others."""
    mode, status = ints[c.MODE, row], ints[c.STATUS, row]
    return bool(
        (mode == c.TRAVEL or mode == c.ROAM or mode == c.FLEE)
        and ints[c.TRAITS, row] & c.AVOIDS
        and status & (c.RUNS | c.SOLID | c.STRAIGHT | c.MAKING_WAY) == c.RUNS | c.SOLID
    )


@kernel(inline=True)
def is_yielding(ints: IntTable, row: int) -> bool:
    """Whether it makes way when it is asked to."""
    is_free = ints[c.TRAITS, row] & (c.AVOIDS | c.DUMMY) == c.AVOIDS
    return bool(is_free and not ints[c.STATUS, row] & _UNYIELDING)


@kernel(inline=True)
def is_stranded(ints: IntTable, row: int) -> bool:
    """Whether it has a goal, and no way there."""
    route = ints[c.ROUTE, row]
    return bool(ints[c.MODE, row] == c.TRAVEL and route != c.DIRECT and route != c.WAYPOINTS)


@kernel(inline=True)
def strains_at_leash(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Whether its leash holds it back. It is then in no queue, since it will not get on."""
    if not ints[c.STATUS, row] & c.TETHERED or ints[c.STALL, row] == 0:
        return False
    dx, dy = floats[c.X, row] - floats[c.TETHER_X, row], floats[c.Y, row] - floats[c.TETHER_Y, row]
    return bool(length(dx, dy) + MARGIN > floats[c.TETHER, row])


@kernel(inline=True)
def stands_about(floats: FloatTable, ints: IntTable, row: int) -> bool:
    if ints[c.STATUS, row] & (c.MAKING_WAY | c.WAITS) or is_stranded(ints, row):
        return True
    x, y = wish_of(floats, ints, row) if avoids(ints, row) else velocity_of(floats, ints, row)
    return x == 0.0 and y == 0.0


@kernel(inline=True)
def share_an_entry(floats: FloatTable, ints: IntTable, row: int, other: int) -> bool:
    """Whether two walkers at one passage go into it from the same side."""
    dx = floats[c.ENTRY_X, row] - floats[c.ENTRY_X, other]
    dy = floats[c.ENTRY_Y, row] - floats[c.ENTRY_Y, other]
    are_opposed = ints[c.ENTRY_WAY, row] ^ ints[c.ENTRY_WAY, other] == 1
    return bool(not are_opposed and dx * dx + dy * dy < _SAME_ENTRY * _SAME_ENTRY)


@kernel
def holds_the_spot(floats: FloatTable, ints: IntTable, other: int, row: int) -> bool:
    """Whether another stands where a walker is going, or is one of a group that does."""
    if ints[c.MODE, row] != c.TRAVEL or ints[c.STATUS, other] & c.MAKING_WAY:
        return False
    if ints[c.STATUS, other] & c.SETTLED and has_same_goal(floats, ints, row, other):
        return True
    x, y = wish_of(floats, ints, other)
    if x != 0.0 or y != 0.0:
        return False
    dx, dy = goal_gap(floats, ints, row)
    dx += floats[c.X, row] - floats[c.X, other]
    dy += floats[c.Y, row] - floats[c.Y, other]
    apart = floats[c.RADIUS, row] + floats[c.RADIUS, other] + MARGIN
    return bool(
        ints[c.GOAL_BODY, row] == c.NOBODY and length(dx, dy) + floats[c.WITHIN, row] < apart
    )


@kernel(inline=True)
def are_level(floats: FloatTable, row: int, other: int) -> bool:
    """Whether two bodies share any height."""
    z, other_z = floats[c.Z, row], floats[c.Z, other]
    return bool(z < other_z + floats[c.HEIGHT, other] and other_z < z + floats[c.HEIGHT, row])


@kernel
def has_same_goal(floats: FloatTable, ints: IntTable, row: int, other: int) -> bool:
    """Whether another is walking to a walker's own goal, or has settled there."""
    if ints[c.MODE, row] != c.TRAVEL:
        return False
    dx, dy = goal_gap(floats, ints, row)
    if ints[c.MODE, other] == c.TRAVEL:
        other_x, other_y = goal_gap(floats, ints, other)
    elif ints[c.STATUS, other] & c.SETTLED:
        other_x = floats[c.GOAL_X, other] - floats[c.X, other]
        other_y = floats[c.GOAL_Y, other] - floats[c.Y, other]
    else:
        return False
    dx += floats[c.X, row] - floats[c.X, other] - other_x
    dy += floats[c.Y, row] - floats[c.Y, other] - other_y
    return length(dx, dy) < _SAME_GOAL


@kernel(inline=True)
def _untied(lead: float, row: int, other: int) -> float:
    return lead if lead != 0.0 else float(other - row)


@kernel
def _lead_to(floats: FloatTable, row: int, other: int, x: float, y: float) -> float:
    own = length(floats[c.X, row] - x, floats[c.Y, row] - y)
    return _untied(length(floats[c.X, other] - x, floats[c.Y, other] - y) - own, row, other)


@kernel
def _lead_at_entry(floats: FloatTable, ints: IntTable, row: int, other: int) -> float:
    if not share_an_entry(floats, ints, row, other):
        return 0.0
    rank = ints[c.STATUS, row] & (c.ADMITTED | c.IN_PASSAGE)
    other_rank = ints[c.STATUS, other] & (c.ADMITTED | c.IN_PASSAGE)
    if rank != other_rank:
        return 1.0 if rank > other_rank else -1.0
    x = (floats[c.ENTRY_X, row] + floats[c.ENTRY_X, other]) / 2
    y = (floats[c.ENTRY_Y, row] + floats[c.ENTRY_Y, other]) / 2
    return _lead_to(floats, row, other, x, y)


@kernel
def _lead_in_file(floats: FloatTable, ints: IntTable, row: int, other: int) -> float:
    x, y = wish_of(floats, ints, row)
    other_x, other_y = wish_of(floats, ints, other)
    speed, other_speed = length(x, y), length(other_x, other_y)
    if x * other_x + y * other_y <= _SAME_WAY * speed * other_speed:
        return 0.0
    lead = (floats[c.X, row] - floats[c.X, other]) * (x / speed + other_x / other_speed)
    lead += (floats[c.Y, row] - floats[c.Y, other]) * (y / speed + other_y / other_speed)
    return _untied(lead, row, other)


@kernel
def _lead_to_aim(floats: FloatTable, ints: IntTable, row: int, other: int) -> float:
    if ints[c.MODE, row] != c.TRAVEL or ints[c.MODE, other] != c.TRAVEL:
        return 0.0
    x, y = aim_gap(floats, ints, row)
    other_x, other_y = aim_gap(floats, ints, other)
    x, y = x + floats[c.X, row], y + floats[c.Y, row]
    other_x, other_y = other_x + floats[c.X, other], other_y + floats[c.Y, other]
    if length(x - other_x, y - other_y) >= _SAME_GOAL:
        return 0.0
    has_waypoint = ints[c.ROUTE, row] == c.WAYPOINTS or ints[c.ROUTE, other] == c.WAYPOINTS
    if has_waypoint and _lead_in_file(floats, ints, row, other) == 0.0:
        return 0.0
    return _lead_to(floats, row, other, (x + other_x) / 2, (y + other_y) / 2)


@kernel
def lead_over(floats: FloatTable, ints: IntTable, row: int, other: int) -> float:
    """For two walkers in one queue, how far the first is ahead. It is zero if they are in none."""
    if not avoids(ints, other) or strains_at_leash(floats, ints, other):
        return 0.0
    if is_stranded(ints, row) != is_stranded(ints, other):
        return -1.0 if is_stranded(ints, row) else 0.0
    passage, shared = ints[c.PASSAGE, row], ints[c.STATUS, row] & ints[c.STATUS, other]
    either = ints[c.STATUS, row] | ints[c.STATUS, other]
    if passage != c.NOBODY and passage == ints[c.PASSAGE, other]:
        if shared & c.IN_PASSAGE:
            lead = _lead_in_file(floats, ints, row, other)
        else:
            lead = _lead_at_entry(floats, ints, row, other)
    elif either & c.IN_PASSAGE:
        # One who waits for the next passage must let those behind it out, or the two may lock.
        lead = 0.0 if either & c.WAITS else _lead_in_file(floats, ints, row, other)
    else:
        lead = _lead_to_aim(floats, ints, row, other)
    return lead


@kernel
def follows_the_player(ints: IntTable, row: int) -> bool:
    """Whether it walks to the player, or in file behind others who do."""
    for _ in range(_LONGEST_FILE):
        ahead = ints[c.GOAL_BODY, row]
        if ints[c.MODE, row] != c.TRAVEL or ahead == c.NOBODY:
            return False
        if ahead == c.PLAYER_ROW:
            return True
        if not ints[c.STATUS, row] & ints[c.STATUS, ahead] & c.KEEPS_ON:
            return False
        row = ahead
    return False
