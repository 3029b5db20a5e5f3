"""Best-first search from one node to another: jump points on level ground, A* elsewhere.

It can stop after any expansion and go on later, as all its state is in the caller's arrays.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from overworld.kernels.arrays import Floats, Ints
from overworld.kernels.loader import kernel
from overworld.kernels.search.nodes import DIAGONAL, STRAIGHT, Flags, Nodes, can_move, sign

BitTable = Annotated[NDArray[np.uint32], "uint32[:, :]"]
NodeTable = Annotated[NDArray[np.int32], "int32[:, :]"]

RUNNING, ARRIVED, EXHAUSTED = range(3)
# The columns of `marks`. A row counts only if its visit is the present one, so none is cleared.
VISITED, PARENT, SLOT = range(3)
# The entries of `status`.
WORK, QUEUED, VISIT = range(3)
# The rows of `stops`, each with the nodes numbered in its own direction of travel.
EAST, WEST, SOUTH, NORTH = range(4)

EXPANSION_WORK = 8
JUMP_POINT_WORK = 2
LONGEST_DIAGONAL = 8
"""A diagonal jump is cut here, which bounds the work of one expansion."""
MOST_WORK_AT_ONCE = EXPANSION_WORK + 4 * LONGEST_DIAGONAL * (1 + 2 * JUMP_POINT_WORK)
_TIE_BITS = 13
_DE_BRUIJN = 0x077CB531
_BIT_AT = tuple(sorted(range(32), key=lambda bit: (_DE_BRUIJN << bit) >> 27 & 31))


@kernel(inline=True)
def _leap(stops: BitTable, way: int, place: int, target: int) -> int:
    """Steps to the next wall, the next opening to one side, or the target."""
    index = (place + 1) >> 5
    word = int(stops[way, index]) & (-1 << ((place + 1) & 31))
    while word == 0:
        index += 1
        word = int(stops[way, index])
    stop = (index << 5) + _BIT_AT[((word & -word) * _DE_BRUIJN) >> 27 & 31]
    return (target if place < target < stop else stop) - place


@kernel(inline=True)
def _settle(marks: NodeTable, keys: Ints, heap: Nodes, slot: int, key: int, node: int) -> None:
    """Put a node in the heap at a slot, or as far above it as its key belongs."""
    while slot > 0 and keys[(slot - 1) >> 1] > key:
        above = (slot - 1) >> 1
        keys[slot], heap[slot] = keys[above], heap[above]
        marks[heap[slot], SLOT] = slot
        slot = above
    keys[slot], heap[slot] = key, node
    marks[node, SLOT] = slot


@kernel(inline=True)
def _drop_first(marks: NodeTable, keys: Ints, heap: Nodes, last: int) -> None:
    slot, child = 0, 1
    while child < last:
        child += int(keys[child + 1] < keys[child])
        keys[slot], heap[slot] = keys[child], heap[child]
        marks[heap[slot], SLOT] = slot
        slot, child = child, 2 * child + 1
    if slot != last:
        _settle(marks, keys, heap, slot, int(keys[last]), int(heap[last]))


@kernel(inline=True)
def _offer(
    costs: Ints,
    marks: NodeTable,
    keys: Ints,
    heap: Nodes,
    status: Ints,
    node: int,
    parent: int,
    cost: int,
    left_x: int,
    left_y: int,
) -> None:
    """Queue a node, unless a way to it as good is known."""
    if marks[node, VISITED] != status[VISIT]:
        marks[node, VISITED] = status[VISIT]
        slot = int(status[QUEUED])
        status[QUEUED] += 1
    elif cost < costs[node] and marks[node, SLOT] >= 0:
        slot = int(marks[node, SLOT])
    else:
        return
    costs[node], marks[node, PARENT] = cost, parent
    far, near = max(abs(left_x), abs(left_y)), min(abs(left_x), abs(left_y))
    total = cost + far * STRAIGHT + near * (DIAGONAL - STRAIGHT)
    # Of equals, the one nearest the target goes first.
    _settle(marks, keys, heap, slot, (total << _TIE_BITS) + min(far, (1 << _TIE_BITS) - 1), node)


@kernel(inline=True)
def _is_worth_trying(
    free: Flags, width: int, node: int, came_x: int, came_y: int, dx: int, dy: int
) -> bool:
    """Whether no route as short, taking its diagonals earlier, makes this move needless."""
    if dx * came_x < 0 or dy * came_y < 0:
        return False
    if (came_x == 0) == (came_y == 0):
        return True
    side = dx if came_x == 0 else dy * width
    return side == 0 or not free[node + side - came_x - came_y * width]


@kernel(entry=True)
def search_best_first(
    free: Flags,
    levels: Floats,
    stops: BitTable,
    width: int,
    costs: Ints,
    marks: NodeTable,
    keys: Ints,
    heap: Nodes,
    status: Ints,
    target: int,
    until: int,
) -> int:
    """Expand queued nodes until the target is next, or the work done has reached `until`."""
    last, height = len(free) - 1, len(free) // width
    target_x, target_y = target % width, target // width
    turned_target = target_x * height + target_y
    jumps = len(levels) == 0
    while status[QUEUED] > 0:
        node = int(heap[0])
        if node == target:
            return ARRIVED
        if status[WORK] >= until:
            return RUNNING
        status[WORK] += EXPANSION_WORK
        status[QUEUED] -= 1
        _drop_first(marks, keys, heap, int(status[QUEUED]))
        marks[node, SLOT] = -1
        node_x, node_y = node % width, node // width
        parent = int(marks[node, PARENT])
        from_x, from_y = node_x - parent % width, node_y - parent // width
        # A jump runs diagonally and then straight, so it ends along its longer side.
        came_x = sign(from_x) if abs(from_x) >= abs(from_y) else 0
        came_y = sign(from_y) if abs(from_y) >= abs(from_x) else 0
        for move in range(9):
            dx, dy = move % 3 - 1, move // 3 - 1
            if dx == 0 and dy == 0:
                continue
            if jumps and not _is_worth_trying(free, width, node, came_x, came_y, dx, dy):
                continue
            diagonal = dx != 0 and dy != 0
            x, y, here, cost = node_x, node_y, node, int(costs[node])
            for taken in range(1, LONGEST_DIAGONAL + 1):
                if not can_move(free, levels, here, dx, dy * width):
                    break
                if diagonal or not jumps:
                    x, y, here = x + dx, y + dy, here + dx + dy * width
                    cost += DIAGONAL if diagonal else STRAIGHT
                    if not jumps or here == target or taken == LONGEST_DIAGONAL:
                        left_x, left_y = target_x - x, target_y - y
                        _offer(costs, marks, keys, heap, status, here, node, cost, left_x, left_y)
                        break
                    status[WORK] += 1
                for axis in range(2):
                    if axis == 0:
                        run_x, run_y, way, place, aim = dx, 0, EAST, here, target
                    else:
                        run_x, run_y, way, place, aim = 0, dy, SOUTH, x * height + y, turned_target
                    if run_x + run_y == 0:
                        continue
                    if run_x + run_y < 0:
                        way, place, aim = way + WEST - EAST, last - place, last - aim
                    steps = _leap(stops, way, place, aim)
                    end = here + steps * (run_x + run_y * width)
                    if free[end]:
                        status[WORK] += JUMP_POINT_WORK
                        total = cost + steps * STRAIGHT
                        left_x, left_y = target_x - x - steps * run_x, target_y - y - steps * run_y
                        _offer(costs, marks, keys, heap, status, end, node, total, left_x, left_y)
                if not diagonal:
                    break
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
