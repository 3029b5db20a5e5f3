"""A search's memory, and the binary heap of nodes in it."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.kernels.arrays import Ints
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural
from overworld.kernels.search.nodes import Nodes

NodeTable = Annotated[NDArray[np.int32], "int32[:, :]"]
Visits = Annotated[NDArray[np.uint8], "uint8[:]"]

# The columns of `marks`.
PARENT, SLOT = range(2)
# The first entries of a search's `status`.
WORK, QUEUED, VISIT = range(3)


class Memory(NamedTuple):
    visits: Visits
    """A node's cost and marks count only if its visit is the present one, so none is cleared.
    Every step of a search reads this, and a byte each keeps it in the processor's cache."""
    costs: Ints
    marks: NodeTable
    keys: Ints
    heap: Nodes
    """By slot."""
    status: Ints


@kernel(inline=True)
def _put(m: Memory, slot: int, key: int, node: int) -> None:
    m.keys[natural(slot)], m.heap[natural(slot)] = key, node
    m.marks[natural(node), SLOT] = slot


@kernel(inline=True)
def settle(m: Memory, slot: int, key: int, node: int) -> None:
    """Put a node in the heap at a slot, or as far above it as its key belongs."""
    while slot > 0 and m.keys[natural((slot - 1) >> 1)] > key:
        above = natural((slot - 1) >> 1)
        _put(m, slot, int(m.keys[above]), int(m.heap[above]))
        slot = above
    _put(m, slot, key, node)


@kernel(inline=True)
def drop_first(m: Memory) -> None:
    m.status[QUEUED] -= 1
    slot, child, last = 0, 1, natural(m.status[QUEUED])
    while child < last:
        child = natural(child + int(m.keys[natural(child + 1)] < m.keys[natural(child)]))
        _put(m, slot, int(m.keys[child]), int(m.heap[child]))
        slot, child = child, 2 * child + 1
    if slot != last:
        settle(m, slot, int(m.keys[last]), int(m.heap[last]))
