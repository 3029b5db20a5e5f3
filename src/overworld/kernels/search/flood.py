"""Dijkstra's search outward from one node, for everyone who is heading there.

With only two lengths of move, a plain queue for each stays sorted, and no heap is needed.
A cost of zero means not reached, so the source's is one.
"""

from overworld.kernels.arrays import Floats, Ints
from overworld.kernels.loader import kernel
from overworld.kernels.search.best_first import EXHAUSTED, RUNNING, WORK
from overworld.kernels.search.nodes import DIAGONAL, STRAIGHT, Flags, Nodes, can_move

SOURCE_COST = 1
NODE_WORK = 2
# The entries of `status` after WORK. Costs up to the frontier are final.
FRONTIER, STRAIGHT_HEAD, STRAIGHT_TAIL, DIAGONAL_HEAD, DIAGONAL_TAIL = range(WORK + 1, WORK + 6)
_NEVER = 1 << 62


@kernel(entry=True)
def flood(
    free: Flags,
    levels: Floats,
    width: int,
    costs: Ints,
    straights: Nodes,
    diagonals: Nodes,
    status: Ints,
    until: int,
) -> int:
    """Settle nodes, nearest first, until the work done has reached `until`."""
    while status[WORK] < until:
        straight = diagonal = _NEVER
        if status[STRAIGHT_HEAD] < status[STRAIGHT_TAIL]:
            straight = int(costs[straights[status[STRAIGHT_HEAD]]])
        if status[DIAGONAL_HEAD] < status[DIAGONAL_TAIL]:
            diagonal = int(costs[diagonals[status[DIAGONAL_HEAD]]])
        # A node that was bettered is in both queues. It comes up twice, the second time in vain.
        if diagonal < straight:
            node = int(diagonals[status[DIAGONAL_HEAD]])
            status[DIAGONAL_HEAD] += 1
        elif straight < _NEVER:
            node = int(straights[status[STRAIGHT_HEAD]])
            status[STRAIGHT_HEAD] += 1
        else:
            return EXHAUSTED
        cost = min(straight, diagonal)
        status[WORK] += NODE_WORK
        if cost < status[FRONTIER]:
            continue
        status[FRONTIER] = cost
        for move in range(9):
            across, down = move % 3 - 1, (move // 3 - 1) * width
            slanted = move % 2 == 0
            there, total = node + across + down, cost + (DIAGONAL if slanted else STRAIGHT)
            if 0 < costs[there] <= total or not can_move(free, levels, node, across, down):
                continue
            costs[there] = total
            if slanted:
                diagonals[status[DIAGONAL_TAIL]] = there
                status[DIAGONAL_TAIL] += 1
            else:
                straights[status[STRAIGHT_TAIL]] = there
                status[STRAIGHT_TAIL] += 1
    return RUNNING


@kernel(entry=True)
def trace_downhill(
    free: Flags, levels: Floats, width: int, costs: Ints, node: int, trail: Nodes
) -> int:
    """Write the corners from a settled node to the source, and return their number."""
    trail[0], count, move = node, 1, 0
    while costs[node] > SOURCE_COST:
        across, down = move % 3 - 1, (move // 3 - 1) * width
        step = DIAGONAL if move % 2 == 0 else STRAIGHT
        while costs[node + across + down] == costs[node] - step and can_move(
            free, levels, node, across, down
        ):
            node += across + down
        if node != trail[count - 1]:
            trail[count] = node
            count += 1
        move = (move + 1) % 9
    return count
