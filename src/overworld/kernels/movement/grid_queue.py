"""A best-first search's bookkeeping, over a square of tiles round where it starts."""

from overworld.kernels.loader import kernel
from overworld.kernels.movement.grid_tiles import (
    LONGEST_PLAN,
    NO_TILE,
    QUEUED,
    SEARCH,
    SPENT,
    WAYS,
    Grid,
    beside,
    offset,
)

REACH = 63
"""A search sees this many tiles to each side."""
_SIDE = 2 * REACH + 1
NODES = _SIDE * _SIDE
MOST_VISITS = 2048
QUEUE_ROOM = WAYS * MOST_VISITS + 1
_SEEN, _VISITED, _WAY, _DEPTH = range(4)
NODE_FIELDS = 4


@kernel(inline=True)
def _node(start: int, tile: int) -> int:
    columns, lines = offset(start, tile)
    return (lines + REACH) * _SIDE + columns + REACH


@kernel(inline=True)
def is_at_edge(start: int, tile: int) -> bool:
    columns, lines = offset(start, tile)
    return max(abs(columns), abs(lines)) == REACH


@kernel(inline=True)
def is_visited(g: Grid, start: int, tile: int) -> bool:
    return bool(g.nodes[_VISITED, _node(start, tile)] == g.counters[SEARCH])


@kernel(inline=True)
def depth_of(g: Grid, start: int, tile: int) -> int:
    return int(g.nodes[_DEPTH, _node(start, tile)])


@kernel(inline=True)
def way_into(g: Grid, start: int, tile: int) -> int:
    return int(g.nodes[_WAY, _node(start, tile)])


@kernel
def _push(g: Grid, tile: int, rank: float) -> None:
    at = g.counters[QUEUED]
    g.counters[QUEUED] = at + 1
    while at > 0 and g.ranks[(at - 1) // 2] > rank:
        parent = (at - 1) // 2
        g.queue[at], g.ranks[at] = g.queue[parent], g.ranks[parent]
        at = parent
    g.queue[at], g.ranks[at] = tile, rank


@kernel
def _pop(g: Grid) -> int:
    first, size = int(g.queue[0]), g.counters[QUEUED] - 1
    g.counters[QUEUED] = size
    tile, rank, at = g.queue[size], g.ranks[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        if child + 1 < size and g.ranks[child + 1] < g.ranks[child]:
            child += 1
        if g.ranks[child] >= rank:
            break
        g.queue[at], g.ranks[at] = g.queue[child], g.ranks[child]
        at = child
    g.queue[at], g.ranks[at] = tile, rank
    return first


@kernel
def begin_search(g: Grid, start: int, way: int) -> None:
    """`way` is the one that the body faces, or last went."""
    g.counters[SEARCH] += 1
    g.counters[QUEUED] = 0
    node = _node(start, start)
    g.nodes[_SEEN, node], g.nodes[_WAY, node], g.nodes[_DEPTH, node] = g.counters[SEARCH], way, 0
    g.distances[node] = 0.0
    _push(g, start, 0.0)


@kernel
def visit_next(g: Grid, start: int) -> int:
    """The best tile that has not been visited, or NO_TILE."""
    while g.counters[QUEUED] > 0:
        tile = _pop(g)
        if not is_visited(g, start, tile):
            g.nodes[_VISITED, _node(start, tile)] = g.counters[SEARCH]
            g.counters[SPENT] += 1
            return tile
    return NO_TILE


@kernel
def offer(g: Grid, start: int, tile: int, way: int, cost: float, estimate: float) -> None:
    """Queue the step from a visited tile, unless a cheaper way to its end is known."""
    to = beside(tile, way)
    node, distance = _node(start, to), g.distances[_node(start, tile)] + cost
    if g.nodes[_SEEN, node] != g.counters[SEARCH] or distance < g.distances[node]:
        g.nodes[_SEEN, node], g.nodes[_WAY, node] = g.counters[SEARCH], way
        g.nodes[_DEPTH, node], g.distances[node] = depth_of(g, start, tile) + 1, distance
        _push(g, to, distance + estimate)


@kernel
def plan_to(g: Grid, start: int, tile: int) -> tuple[int, int]:
    """As much of the way to a visited tile as a plan holds, and how many steps that is."""
    plan, depth = 0, depth_of(g, start, tile)
    for step in range(depth - 1, -1, -1):
        way = way_into(g, start, tile)
        if step < LONGEST_PLAN:
            plan = plan << 2 | way
        tile = beside(tile, way ^ 2)
    return plan, min(depth, LONGEST_PLAN)
