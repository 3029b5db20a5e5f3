"""Strolls to random spots round a point, with pauses between."""

from overworld.core.geometry.units import FRAME_SECONDS
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import IntTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural, random, random_in_disc
from overworld.kernels.movement.intent import MARGIN, avoids, toward
from overworld.kernels.movement.orca import collides
from overworld.kernels.movement.travel import LOOK_AHEAD_FRAMES
from overworld.kernels.spatial.neighbors import NeighborGrid, gather
from overworld.kernels.spatial.queries import can_walk

_ROAM_TRIES = 8
_CHOOSY_TRIES = 4
"""So many more are spent first on finding a stroll that nobody is in the way of."""
_ROAM_PATIENCE = 20


@kernel(entry=True)
def start_pause(ints: IntTable, row: int) -> None:
    least, most = ints[c.PAUSE_LEAST, row], ints[c.PAUSE_MOST, row]
    ints[c.COUNT, row] = least + int(random(ints, row) * (most - least + 1))
    ints[c.ROUTE, row], ints[c.STALL, row] = c.HALTED, 0


@kernel
def _crosses_someone(m: MapArrays, grid: NeighborGrid, row: int, dx: float, dy: float) -> bool:
    floats = m.floats
    x, y, radius = floats[c.X, row], floats[c.Y, row], floats[c.RADIUS, row] + MARGIN
    reach = length(dx, dy) / 2 + radius + m.params[c.WIDEST_RADIUS]
    for entry in range(gather(grid, x + dx / 2, y + dy / 2, reach)):
        other = natural(grid.found[entry])
        apart = radius + floats[c.RADIUS, other]
        is_met = collides(floats[c.X, other] - x, floats[c.Y, other] - y, dx, dy, apart, 1.0)
        if is_met and m.ints[c.STATUS, other] & c.SOLID:
            return True
    return False


@kernel
def _pick_roam_goal(m: MapArrays, grid: NeighborGrid, row: int) -> None:
    floats, ints = m.floats, m.ints
    x, y, within = floats[c.X, row], floats[c.Y, row], floats[c.WITHIN, row]
    choosy_tries = _CHOOSY_TRIES if avoids(ints, row) else 0
    for attempt in range(_ROAM_TRIES + choosy_tries):
        dx, dy = random_in_disc(ints, row)
        to_x, to_y = floats[c.GOAL_X, row] + dx * within, floats[c.GOAL_Y, row] + dy * within
        if attempt < choosy_tries and _crosses_someone(m, grid, row, to_x - x, to_y - y):
            continue
        if can_walk(m, row, x, y, to_x, to_y, False):
            floats[c.WAY_X, row], floats[c.WAY_Y, row] = to_x, to_y
            ints[c.ROUTE, row] = c.DIRECT
            return
    start_pause(ints, row)
    ints[c.COUNT, row] = max(ints[c.COUNT, row], LOOK_AHEAD_FRAMES)
    if length(floats[c.GOAL_X, row] - x, floats[c.GOAL_Y, row] - y) > within:
        ints[c.WAKE, row] |= wakes.FAILED


@kernel
def roam(m: MapArrays, grid: NeighborGrid, row: int) -> tuple[float, float]:
    floats, ints = m.floats, m.ints
    if ints[c.ROUTE, row] == c.HALTED:
        ints[c.COUNT, row] -= 1
        if ints[c.COUNT, row] < 0 and ints[c.STATUS, row] & c.THINKS:
            _pick_roam_goal(m, grid, row)
    if ints[c.ROUTE, row] != c.DIRECT:
        return 0.0, 0.0
    dx, dy = floats[c.WAY_X, row] - floats[c.X, row], floats[c.WAY_Y, row] - floats[c.Y, row]
    step = floats[c.SPEED, row] * FRAME_SECONDS
    if dx * dx + dy * dy <= step * step or ints[c.STALL, row] > _ROAM_PATIENCE:
        start_pause(ints, row)
    return toward(dx, dy, 0.0, floats[c.SPEED, row])
