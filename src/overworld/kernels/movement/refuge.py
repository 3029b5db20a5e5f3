"""Where to run when the way straight from a threat is blocked.

A breadth-first search on a small lattice round the body finds the nearest spot that is far enough
from the threat, by a way that keeps clear of it.
"""

import math

from overworld.kernels import layout as c
from overworld.kernels.arrays import MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.spatial.cells import SKIN, segment_gap_squared
from overworld.kernels.spatial.queries import can_walk

_REACH = 16
_SIDE = 2 * _REACH + 2
_NODES = _SIDE * _SIDE
# The parts of `m.scratch`. A depth of zero means not reached.
_DEPTHS, _PARENTS, _QUEUE = 0, _NODES, 2 * _NODES
SCRATCH_SIZE = 3 * _NODES

CLOSE = 8.0
"""Only a threat that is nearer than this is worth running past."""
_ELBOW_ROOM = 0.25
_WORTH_A_TILE = 0.1
"""With nowhere far enough, each tile of running must gain this much distance."""
_LEAST_GAIN = 0.01

Lattice = tuple[float, float, float]
"""The place of its first node, and the distance between nodes."""


@kernel
def _lattice_round(m: MapArrays, row: int) -> Lattice:
    """Fixed to the map, so that it leads through doorways and one search agrees with the last."""
    step = 1.0 if m.params[c.CELLS_PER_TILE] == 1.0 else 0.5
    shift = math.ceil(2 * m.floats[c.RADIUS, row] - SKIN) % 2 / 2
    left, top = m.params[c.ORIGIN_X] + shift, m.params[c.ORIGIN_Y] + shift
    left += (math.floor((m.floats[c.X, row] - left) / step) - _REACH) * step
    top += (math.floor((m.floats[c.Y, row] - top) / step) - _REACH) * step
    return left, top, step


@kernel(inline=True)
def _place(lattice: Lattice, node: int) -> tuple[float, float]:
    left, top, step = lattice
    return left + node % _SIDE * step, top + node // _SIDE * step


@kernel
def _seed(m: MapArrays, row: int, lattice: Lattice) -> int:
    """Queue those of the four nodes round the body that it can walk to. Returns how many."""
    scratch, count = m.scratch, 0
    for node in range(_NODES):
        scratch[_DEPTHS + node] = 0
    for corner in range(4):
        node = (_REACH + corner // 2) * _SIDE + _REACH + corner % 2
        x, y = _place(lattice, node)
        if can_walk(m, row, m.floats[c.X, row], m.floats[c.Y, row], x, y, True):
            scratch[_DEPTHS + node], scratch[_QUEUE + count] = 1, node
            count += 1
    return count


@kernel
def _search(
    m: MapArrays,
    row: int,
    lattice: Lattice,
    count: int,
    threat: tuple[float, float],
    berth: float,
    enough: float,
) -> int:
    """The nearest node that is far enough, or else the best. NOBODY if none beats staying."""
    scratch, head = m.scratch, 0
    threat_x, threat_y = threat
    best = c.NOBODY
    most = length(m.floats[c.X, row] - threat_x, m.floats[c.Y, row] - threat_y) + _LEAST_GAIN
    while head < count:
        node = int(scratch[_QUEUE + head])
        head += 1
        x, y = _place(lattice, node)
        gap, depth = length(x - threat_x, y - threat_y), int(scratch[_DEPTHS + node])
        if gap >= enough:
            return node
        if gap - _WORTH_A_TILE * lattice[2] * depth > most:
            best, most = node, gap - _WORTH_A_TILE * lattice[2] * depth
        if not (0 < node % _SIDE < _SIDE - 1 and _SIDE <= node < _NODES - _SIDE):
            continue
        for way in range(4):
            to = node + (1 if way & 1 else -1) * (_SIDE if way & 2 else 1)
            to_x, to_y = _place(lattice, to)
            if scratch[_DEPTHS + to] != 0 or length(to_x - threat_x, to_y - threat_y) < berth:
                continue
            if can_walk(m, row, x, y, to_x, to_y, True):
                scratch[_DEPTHS + to], scratch[_PARENTS + to] = depth + 1, node
                scratch[_QUEUE + count] = to
                count += 1
    return best


@kernel
def way_out(
    m: MapArrays, row: int, threat_x: float, threat_y: float, enough: float
) -> tuple[bool, float, float]:
    """Whether the search could begin, and the spot to run to: its own, if the body is cornered."""
    floats = m.floats
    lattice = _lattice_round(m, row)
    x, y, threat = floats[c.X, row], floats[c.Y, row], m.ints[c.GOAL_BODY, row]
    gap, touching = length(x - threat_x, y - threat_y), floats[c.RADIUS, row]
    touching += 0.0 if threat == c.NOBODY else floats[c.RADIUS, threat]
    berth, count = gap - SKIN, _seed(m, row, lattice)
    node = _search(m, row, lattice, count, (threat_x, threat_y), berth, enough)
    to_x, to_y = _place(lattice, node)
    if gap < CLOSE and (node == c.NOBODY or length(to_x - threat_x, to_y - threat_y) < enough):
        # To get past the threat it gives up half of its distance, but keeps out of touch.
        berth = min(max(gap / 2, touching + _ELBOW_ROOM), berth)
        count = _seed(m, row, lattice)
        node = _search(m, row, lattice, count, (threat_x, threat_y), berth, enough)
    if node == c.NOBODY:
        return count > 0, x, y
    while m.scratch[_DEPTHS + node] > 1:
        to_x, to_y = _place(lattice, node)
        passes_at = segment_gap_squared(
            x - threat_x, y - threat_y, to_x - threat_x, to_y - threat_y, 0.0, 0.0
        )
        is_safe = passes_at >= berth * berth or m.scratch[_DEPTHS + node] == 2
        if is_safe and can_walk(m, row, x, y, to_x, to_y, True):
            break
        node = int(m.scratch[_PARENTS + node])
    to_x, to_y = _place(lattice, node)
    return True, to_x, to_y
