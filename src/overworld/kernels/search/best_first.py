"""Best-first search from one node to another: jump points on even ground, A* where it is rough.

It can stop after any expansion and go on later, as all its state is in the caller's arrays.
"""

from overworld.kernels.arrays import Flags
from overworld.kernels.loader import kernel
from overworld.kernels.math import length, natural
from overworld.kernels.search.heap import (
    PARENT,
    QUEUED,
    SLOT,
    VISIT,
    WORK,
    Memory,
    NodeTable,
    drop_first,
    settle,
)
from overworld.kernels.search.nodes import (
    EAST,
    SOUTH,
    WEST,
    BitTable,
    Graph,
    Nodes,
    can_move,
    move_cost,
    sign,
)

XY = tuple[int, int]
Fence = tuple[float, float, float]
"""A circle that a search stays in: its middle and its radius, in nodes."""
NO_FENCE: Fence = 0.0, 0.0, -1.0

RUNNING, ARRIVED, EXHAUSTED = range(3)

EXPANSION_WORK = 8
JUMP_POINT_WORK = 2
LONGEST_DIAGONAL = 8
"""A diagonal jump is cut here, which bounds the work of one expansion."""
MOST_WORK_AT_ONCE = EXPANSION_WORK + 4 * LONGEST_DIAGONAL * (1 + 2 * JUMP_POINT_WORK)
_EVERY_MOVE = 0b111_101_111
"""A bit for each neighbor, row by row."""
_TIE_BITS = 13
_LARGEST_TOTAL = (1 << (63 - _TIE_BITS)) - 1
_DE_BRUIJN = 0x077CB531
_BIT_AT = tuple(sorted(range(32), key=lambda bit: (_DE_BRUIJN << bit) >> 27 & 31))


@kernel(inline=True)
def _lowest_bit(word: int) -> int:
    return _BIT_AT[((word & -word) * _DE_BRUIJN) >> 27 & 31]


@kernel(inline=True)
def _leap(stops: BitTable, way: int, place: int, target: int) -> int:
    """Steps to the next wall, opening to one side or rough node, or to the target."""
    index = natural((place + 1) >> 5)
    word = int(stops[natural(way), index]) & (-1 << ((place + 1) & 31))
    while word == 0:
        index += 1
        word = int(stops[natural(way), natural(index)])
    stop = (index << 5) + _lowest_bit(word)
    return (target if place < target < stop else stop) - place


@kernel(inline=True)
def _moves_cost(dx: int, dy: int, straight: int, diagonal: int) -> int:
    near = min(abs(dx), abs(dy))
    return (max(abs(dx), abs(dy)) - near) * straight + near * diagonal


@kernel(inline=True)
def _cost_to_cheap_ground(graph: Graph, x: int, y: int) -> int:
    dx = max(graph.cheap_left - x, x - graph.cheap_right, 0)
    dy = max(graph.cheap_top - y, y - graph.cheap_bottom, 0)
    return _moves_cost(dx, dy, graph.usual_straight, graph.usual_diagonal)


@kernel(inline=True)
def _least_cost(graph: Graph, x: int, y: int, to_x: int, to_y: int) -> int:
    """No way costs less. One that uses cheap ground must first get there, and can save only so
    much on it, which keeps a few cheap cells from blunting every search on the map."""
    usual = _moves_cost(to_x - x, to_y - y, graph.usual_straight, graph.usual_diagonal)
    if graph.savings == 0:
        return usual
    least = _moves_cost(to_x - x, to_y - y, graph.least_straight, graph.least_diagonal)
    approach = _cost_to_cheap_ground(graph, x, y) + _cost_to_cheap_ground(graph, to_x, to_y)
    return min(usual, max(least, usual - graph.savings, approach))


@kernel(inline=True)
def _offer(graph: Graph, m: Memory, x: int, y: int, parent: int, cost: int, aim: XY) -> None:
    """Queue a node, unless a way to it as good is known."""
    node, marks, status = natural(y * graph.width + x), m.marks, m.status
    is_new = m.visits[node] != status[VISIT]
    if not is_new and cost >= m.costs[node]:
        return
    slot = -1 if is_new else int(marks[node, SLOT])
    # Beside cheap ground, a node may be bettered after it was expanded.
    if slot < 0:
        m.visits[node] = status[VISIT]
        slot = int(status[QUEUED])
        status[QUEUED] += 1
    m.costs[node], marks[node, PARENT] = cost, parent
    total = min(cost + _least_cost(graph, x, y, aim[0], aim[1]), _LARGEST_TOTAL)
    # Of equals, the one nearest the target goes first.
    tie = min(max(abs(aim[0] - x), abs(aim[1] - y)), (1 << _TIE_BITS) - 1)
    settle(m, slot, (total << _TIE_BITS) + tie, node)


@kernel(inline=True)
def _move_bit(dx: int, dy: int) -> int:
    return 1 << (3 * dy + dx + 4)


@kernel(inline=True)
def _moves_worth_trying(free: Flags, width: int, node: int, came_x: int, came_y: int) -> int:
    """A bit for each move that no route as short, taking its diagonals earlier, makes needless."""
    if came_x == 0 and came_y == 0:
        return _EVERY_MOVE
    moves = _move_bit(came_x, came_y)
    if came_x != 0 and came_y != 0:
        return moves | _move_bit(came_x, 0) | _move_bit(0, came_y)
    behind = node - came_x - came_y * width
    for turn in range(-1, 2, 2):
        side_x, side_y = came_y * turn, came_x * turn
        sideways = _move_bit(side_x, side_y) | _move_bit(side_x + came_x, side_y + came_y)
        moves |= sideways * int(not free[natural(behind + side_x + side_y * width)])
    return moves


@kernel(inline=True)
def _run_straight(
    graph: Graph, m: Memory, x: int, y: int, dx: int, dy: int, parent: int, cost: int, aim: XY
) -> None:
    """Offer the jump point that lies straight ahead, if there is one before a wall."""
    width, last = graph.width, len(graph.free) - 1
    way, place, target = EAST, y * width + x, aim[1] * width + aim[0]
    step = move_cost(graph, place, dx, dy * width)
    if dx == 0:
        way, place, target = SOUTH, x * graph.height + y, aim[0] * graph.height + aim[1]
    if dx + dy < 0:
        way, place, target = way + WEST - EAST, last - place, last - target
    steps = _leap(graph.stops, way, place, target)
    x, y = x + steps * dx, y + steps * dy
    if graph.free[natural(y * width + x)]:
        m.status[WORK] += JUMP_POINT_WORK
        _offer(graph, m, x, y, parent, cost + steps * step, aim)


@kernel(inline=True)
def _is_rough(graph: Graph, node: int) -> bool:
    return len(graph.rough) > 0 and bool(graph.rough[natural(node)])


@kernel(entry=True)
def search_best_first(graph: Graph, m: Memory, target: int, fence: Fence, until: int) -> int:
    """Expand queued nodes until the target is next, or the work done has reached `until`."""
    free, levels, width, status = graph.free, graph.levels, natural(graph.width), m.status
    aim = target % width, target // width
    fence_x, fence_y, fence_radius = fence
    is_fenced = fence_radius >= 0.0
    while status[QUEUED] > 0:
        node = natural(m.heap[0])
        if node == target:
            return ARRIVED
        if status[WORK] >= until:
            return RUNNING
        status[WORK] += EXPANSION_WORK
        drop_first(m)
        m.marks[node, SLOT] = -1
        parent, jumps = natural(m.marks[node, PARENT]), not (is_fenced or _is_rough(graph, node))
        node_x, node_y = node % width, node // width
        from_x, from_y = node_x - parent % width, node_y - parent // width
        # A jump runs diagonally and then straight, so it ends along its longer side.
        came_x = sign(from_x) if abs(from_x) >= abs(from_y) else 0
        came_y = sign(from_y) if abs(from_y) >= abs(from_x) else 0
        moves = _moves_worth_trying(free, width, node, came_x, came_y) if jumps else _EVERY_MOVE
        while moves != 0:
            move = natural(_lowest_bit(moves))
            moves &= moves - 1
            dx, dy = move % 3 - 1, move // 3 - 1
            x, y, here, cost = node_x, node_y, node, int(m.costs[node])
            if jumps and (dx == 0 or dy == 0):
                _run_straight(graph, m, x, y, dx, dy, node, cost, aim)
                continue
            for taken in range(1, LONGEST_DIAGONAL + 1):
                if not can_move(free, levels, here, dx, dy * width):
                    break
                cost += move_cost(graph, here, dx, dy * width)
                x, y, here = x + dx, y + dy, here + dx + dy * width
                if is_fenced and length(x - fence_x, y - fence_y) > fence_radius:
                    break
                is_last = here == target or taken == LONGEST_DIAGONAL
                if not jumps or is_last or _is_rough(graph, here):
                    _offer(graph, m, x, y, node, cost, aim)
                    break
                status[WORK] += 1
                _run_straight(graph, m, x, y, dx, 0, node, cost, aim)
                _run_straight(graph, m, x, y, 0, dy, node, cost, aim)
    return EXHAUSTED


@kernel(entry=True)
def trace_parents(marks: NodeTable, width: int, node: int, trail: Nodes) -> int:
    """Write the corners from a node back to the search's source, and return their number."""
    trail[0], count, heading = node, 1, 0
    parent = int(marks[node, PARENT])
    while parent != node:
        dx, dy = parent % width - node % width, parent // width - node // width
        across = sign(dx) if abs(dx) >= abs(dy) else 0
        down = sign(dy) * width if abs(dy) >= abs(dx) else 0
        node += (across + down) * (abs(dx) if abs(dx) == abs(dy) else abs(abs(dx) - abs(dy)))
        if across + down != heading:
            count += 1
        trail[count - 1], heading = node, across + down
        if node == parent:
            parent = int(marks[node, PARENT])
    return count
