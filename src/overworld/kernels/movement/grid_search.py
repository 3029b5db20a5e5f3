"""Short four-way searches that know where the bodies are: to an aim, out of the way, and away."""

from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.movement.grid_goals import is_there
from overworld.kernels.movement.grid_ground import (
    can_step,
    is_on_a_plate,
    is_past_tether,
    step_cost,
)
from overworld.kernels.movement.grid_queue import (
    MOST_VISITS,
    begin_search,
    depth_of,
    is_at_edge,
    is_visited,
    offer,
    plan_to,
    visit_next,
    way_into,
)
from overworld.kernels.movement.grid_tiles import (
    LONGEST_PLAN,
    NO_TILE,
    NO_WAY,
    WAYS,
    Grid,
    beside,
    body_on,
    center_of,
    closest_pass,
    is_on_grid,
    ways_toward,
)
from overworld.kernels.movement.intent import follows_the_player

FOUND, TOO_FAR, NO_ROUTE, HELD_BACK = range(4)
"""A search that does not find its aim plans the way to the nearest tile that it saw."""

# What a body adds to the cost of its tile, in steps. Going round one takes two more.
_PASSING_BY = 0.5
_IN_THE_WAY = 2.5
_STANDING = 8.0
_UNYIELDING = 1e7

_DIAGONAL = 1.4143
_ONWARD = 1.0001
_BEND = 1e-5
"""These two break ties: toward the aim, and then straight on."""
_MOST_VISITS_ASIDE = 256
_MOST_VISITS_AWAY = 96
_WORTH_A_STEP = 0.25
"""The distance from a threat that a step must gain, on average."""
_BERTH = 2.0
_UNABLE = c.STUNNED | c.TRAPPED | c.DYING | c.EXTERNAL


@kernel
def will_yield(m: MapArrays, row: int, walker: int) -> bool:
    """Whether a body makes way for a walker."""
    ints = m.ints
    status, traits = ints[c.STATUS, row], ints[c.TRAITS, row]
    if traits & (c.IS_PLAYER | c.PINNED) or status & _UNABLE or not status & c.RUNS:
        return False
    if ints[c.MODE, row] == c.GLIDE or ints[c.MODE, row] == c.LAUNCH:
        return False
    if ints[c.HOSTILE, row] & ints[c.TEAM, walker] or ints[c.HOSTILE, walker] & ints[c.TEAM, row]:
        return bool(ints[c.STEPS, row] > 0 and walker != c.PLAYER_ROW)
    if walker == c.PLAYER_ROW and ints[c.TEAM, row] != ints[c.TEAM, walker]:
        is_following = follows_the_player(ints, row) and status & c.KEEPS_ON != 0
        is_follower = is_following and not traits & c.IS_ENEMY
        both_walk = ints[c.STEPS, row] > 0 and ints[c.STEPS, walker] > 0
        if not (is_follower or both_walk):
            return False
    return bool(ints[c.STEPS, row] > 0 or not is_on_a_plate(m, row))


@kernel(inline=True)
def is_moving(floats: FloatTable, ints: IntTable, row: int) -> bool:
    if not ints[c.STATUS, row] & c.RUNS:
        return False
    if is_on_grid(ints, row):
        return bool(floats[c.PACE, row] > 0.0)
    return bool(
        floats[c.X, row] != floats[c.LAST_X, row] or floats[c.Y, row] != floats[c.LAST_Y, row]
    )


@kernel(inline=True)
def is_standing(floats: FloatTable, ints: IntTable, row: int) -> bool:
    """Whether it neither moves nor waits to."""
    if not ints[c.STATUS, row] & c.RUNS:
        return True
    return bool(ints[c.STEPS, row] == 0 and not is_moving(floats, ints, row))


@kernel
def _cost_of_body(m: MapArrays, row: int, other: int, is_next: bool) -> float:
    if other == c.NOBODY:
        return 0.0
    if is_moving(m.floats, m.ints, other):
        return _IN_THE_WAY if is_next else _PASSING_BY
    if not will_yield(m, other, row):
        return _UNYIELDING
    return _STANDING if m.ints[c.STEPS, other] == 0 else _IN_THE_WAY


@kernel
def _begin(m: MapArrays, g: Grid, row: int) -> int:
    start = int(m.ints[c.TILE, row])
    begin_search(g, start, ways_toward(m.floats[c.FACE_X, row], m.floats[c.FACE_Y, row])[0])
    return start


@kernel(inline=True)
def _steps_to(tile: int, x: float, y: float) -> float:
    tile_x, tile_y = center_of(tile)
    return abs(x - tile_x) + abs(y - tile_y)


@kernel
def plan_route(
    m: MapArrays, g: Grid, row: int, x: float, y: float, within: float, body: int
) -> int:
    """Give a body the first steps of the cheapest way to an aim. Returns how the search ended."""
    floats, ints = m.floats, m.ints
    start = _begin(m, g, row)
    slack = within * _DIAGONAL if within >= 1.0 or body >= 0 else within
    if body >= 0:
        slack += floats[c.EXTENT, body] * _DIAGONAL
    best, outcome, is_tethered, barred_at = start, TOO_FAR, False, c.FAR
    for _ in range(MOST_VISITS):
        tile = visit_next(g, start)
        if tile == NO_TILE:
            outcome = HELD_BACK if is_tethered else NO_ROUTE
            break
        if is_there(m, row, tile, x, y, within, body):
            best, outcome = tile, FOUND
            break
        if _steps_to(tile, x, y) < _steps_to(best, x, y):
            best = tile
        if is_at_edge(start, tile):
            break
        for way in range(WAYS):
            to = beside(tile, way)
            if is_visited(g, start, to) or not can_step(m, row, tile, to):
                continue
            if is_past_tether(floats, row, to):
                is_tethered = True
                continue
            other = body_on(ints, g, row, to)
            cost = _cost_of_body(m, row, other, tile == start)
            if cost == _UNYIELDING and is_there(m, row, to, x, y, within, body):
                cost = _STANDING
            elif cost == _UNYIELDING and _steps_to(to, x, y) < barred_at:
                ints[c.BLOCKER, row], barred_at = other, _steps_to(to, x, y)
            estimate = max(_steps_to(to, x, y) - slack, 0.0) * g.least_cost * _ONWARD
            estimate += 0.0 if way == way_into(g, start, tile) else _BEND
            offer(g, start, tile, way, (1.0 + cost) * step_cost(m, g, tile, to), estimate)
    ints[c.PLAN, row], ints[c.STEPS, row] = plan_to(g, start, best)
    ints[c.TO_GO, row] = depth_of(g, start, best) + int(_steps_to(best, x, y))
    return outcome


@kernel
def find_way_aside(m: MapArrays, g: Grid, row: int, asker: int, walker: int) -> tuple[int, int]:
    """A plan to the nearest free tile that is off the plans of both, or no steps at all."""
    floats, ints = m.floats, m.ints
    start = _begin(m, g, row)
    for _ in range(_MOST_VISITS_ASIDE):
        tile = visit_next(g, start)
        if tile == NO_TILE:
            break
        is_free = tile != start and body_on(ints, g, row, tile) == c.NOBODY
        if is_free and min(closest_pass(ints, asker, tile), closest_pass(ints, walker, tile)) > 0:
            return plan_to(g, start, tile)
        for way in range(WAYS if depth_of(g, start, tile) < LONGEST_PLAN else 0):
            to = beside(tile, way)
            other = body_on(ints, g, row, to)
            if other in (asker, walker) or is_visited(g, start, to):
                continue
            cost = _cost_of_body(m, row, other, True)
            is_barred = cost == _UNYIELDING or is_past_tether(floats, row, to)
            if not is_barred and can_step(m, row, tile, to):
                offer(g, start, tile, way, 1.0 + cost, 0.0)
    return 0, 0


@kernel
def find_way_from(m: MapArrays, g: Grid, row: int, x: float, y: float) -> int:
    """The first step to the nearby tile that is best for getting away from a point, or NO_WAY."""
    floats, ints = m.floats, m.ints
    start = _begin(m, g, row)
    best, most = start, length(floats[c.X, row] - x, floats[c.Y, row] - y)
    berth = min(most, _BERTH)
    for _ in range(_MOST_VISITS_AWAY):
        tile = visit_next(g, start)
        if tile == NO_TILE or is_at_edge(start, tile):
            break
        tile_x, tile_y = center_of(tile)
        worth = length(tile_x - x, tile_y - y) - _WORTH_A_STEP * depth_of(g, start, tile)
        if worth > most:
            best, most = tile, worth
        for way in range(WAYS):
            to = beside(tile, way)
            to_x, to_y = center_of(to)
            if is_visited(g, start, to) or length(to_x - x, to_y - y) < berth:
                continue
            is_barred = body_on(ints, g, row, to) != c.NOBODY or is_past_tether(floats, row, to)
            if not is_barred and can_step(m, row, tile, to):
                offer(g, start, tile, way, 1.0, 0.0)
    return NO_WAY if best == start else plan_to(g, start, best)[0] & 3
