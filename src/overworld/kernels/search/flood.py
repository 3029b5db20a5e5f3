"""Dijkstra's search outward from one node, for everyone who is heading there.

On the usual ground a move has one of two costs, and a plain queue for each stays sorted. Only
the other moves need the heap. A cost of zero means not reached, so the source's is one.
"""

from overworld.kernels.arrays import Ints
from overworld.kernels.loader import kernel
from overworld.kernels.search.best_first import EXHAUSTED, RUNNING
from overworld.kernels.search.heap import (
    QUEUED,
    SLOT,
    VISIT,
    WORK,
    Memory,
    drop_first,
    settle,
)
from overworld.kernels.search.nodes import Graph, Nodes, can_move, move_cost

SOURCE_COST = 1
NODE_WORK = 2
HEAP_WORK = 2
# The entries of `status` after VISIT. Costs up to the frontier are final.
FRONTIER, STRAIGHT_HEAD, STRAIGHT_TAIL, DIAGONAL_HEAD, DIAGONAL_TAIL = range(VISIT + 1, VISIT + 6)
_NEVER = 1 << 62


@kernel(entry=True)
def flood(graph: Graph, m: Memory, straights: Nodes, diagonals: Nodes, until: int) -> int:
    """Settle nodes, nearest first, until the work done has reached `until`."""
    free, levels, width = graph.free, graph.levels, graph.width
    costs, marks, status = m.costs, m.marks, m.status
    while status[WORK] < until:
        straight = diagonal = _NEVER
        if status[STRAIGHT_HEAD] < status[STRAIGHT_TAIL]:
            straight = int(costs[straights[status[STRAIGHT_HEAD]]])
        if status[DIAGONAL_HEAD] < status[DIAGONAL_TAIL]:
            diagonal = int(costs[diagonals[status[DIAGONAL_HEAD]]])
        # A node that was bettered is in several queues. It comes up again, and then in vain.
        if status[QUEUED] > 0 and m.keys[0] < min(straight, diagonal):
            node = int(m.heap[0])
            status[WORK] += HEAP_WORK
            drop_first(m)
        elif diagonal < straight:
            node = int(diagonals[status[DIAGONAL_HEAD]])
            status[DIAGONAL_HEAD] += 1
        elif straight < _NEVER:
            node = int(straights[status[STRAIGHT_HEAD]])
            status[STRAIGHT_HEAD] += 1
        else:
            return EXHAUSTED
        cost = int(costs[node])
        status[WORK] += NODE_WORK
        if cost < status[FRONTIER]:
            continue
        status[FRONTIER] = cost
        for move in range(9):
            across, down = move % 3 - 1, (move // 3 - 1) * width
            there = node + across + down
            if 0 < costs[there] <= cost:
                continue
            step = move_cost(graph, node, across, down)
            if 0 < costs[there] <= cost + step or not can_move(free, levels, node, across, down):
                continue
            costs[there] = cost + step
            if step == graph.usual_diagonal:
                diagonals[status[DIAGONAL_TAIL]] = there
                status[DIAGONAL_TAIL] += 1
            elif step == graph.usual_straight:
                straights[status[STRAIGHT_TAIL]] = there
                status[STRAIGHT_TAIL] += 1
            else:
                if m.visits[there] != status[VISIT]:
                    m.visits[there], marks[there, SLOT] = status[VISIT], status[QUEUED]
                    status[QUEUED] += 1
                settle(m, int(marks[there, SLOT]), cost + step, there)
    return RUNNING


@kernel(entry=True)
def trace_downhill(graph: Graph, costs: Ints, node: int, trail: Nodes) -> int:
    """Write the corners from a settled node to the source, and return their number."""
    trail[0], count, move = node, 1, 0
    while costs[node] > SOURCE_COST:
        across, down = move % 3 - 1, (move // 3 - 1) * graph.width
        while (
            0 < costs[node + across + down] < costs[node]
            and can_move(graph.free, graph.levels, node, across, down)
            and costs[node + across + down] == costs[node] - move_cost(graph, node, across, down)
        ):
            node += across + down
        if node != trail[count - 1]:
            trail[count] = node
            count += 1
        move = (move + 1) % 9
    return count
