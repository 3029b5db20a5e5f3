"""Searches that can be paused. Each spreads from the goal, so trails lead toward it."""

from typing import Any

import numpy as np

from overworld.kernels.search import best_first as best
from overworld.kernels.search import flood, heap
from overworld.kernels.search.nodes import Nodes
from overworld.world.navigation.grid import NodeGrid

_LAST_VISIT = np.iinfo(np.uint8).max


class Scratch:
    """The memory of one search at a time. Pages that no search reaches are never touched.

    It is held as memoryviews, which Python and compiled kernels both read quicker than arrays.
    """

    def __init__(self, nodes: int) -> None:
        self.visits: Any = np.zeros(nodes, np.uint8).data
        self.costs: Any = np.empty(nodes, np.int64).data
        self.marks: Any = np.empty((nodes, heap.SLOT + 1), np.int32).data
        self.keys: Any = np.empty(nodes, np.int64).data
        self.heap: Any = np.empty(nodes, np.int32).data
        self.straights: Any = np.empty(nodes, np.int32).data
        self.diagonals: Any = np.empty(nodes, np.int32).data
        self.trail: Any = np.empty(nodes, np.int32).data
        self._visit = 0

    def next_visit(self) -> int:
        if self._visit == _LAST_VISIT:
            np.asarray(self.visits).fill(0)
            self._visit = 0
        self._visit += 1
        return self._visit


class Search:
    """The cheapest way to `source` from one `target`."""

    def __init__(
        self,
        grid: NodeGrid,
        scratch: Scratch,
        source: int,
        target: int,
        fence: best.Fence = best.NO_FENCE,
    ) -> None:
        self.grid, self.scratch, self.source, self.target = grid, scratch, source, target
        self.fence, self.outcome = fence, best.RUNNING
        self._status: Any = np.zeros(flood.DIAGONAL_TAIL + 1, np.int64).data
        self._status[heap.VISIT] = scratch.next_visit()
        arrays = scratch.visits, scratch.costs, scratch.marks, scratch.keys, scratch.heap
        self._memory = heap.Memory._make((*arrays, self._status))
        self._begin()

    @property
    def work(self) -> int:
        return int(self._status[heap.WORK])

    def run(self, until: int) -> None:
        """Go on until so much work is done in all. It may overshoot by one expansion."""
        graph, memory = self.grid.graph, self._memory
        self.outcome = best.search_best_first(graph, memory, self.target, self.fence, until)

    def reached(self, nodes: list[int]) -> list[int]:
        """The indices of those nodes whose way is known."""
        return list(range(len(nodes))) if self.outcome == best.ARRIVED else []

    def steps_from(self, node: int) -> int:
        """About how many moves the way has."""
        return int(self.scratch.costs[node]) // self.grid.graph.usual_straight

    def trail_from(self, node: int) -> Nodes:
        """The corners on the way from a reached node. The next call overwrites them."""
        scratch = self.scratch
        count = best.trace_parents(scratch.marks, self.grid.width, node, scratch.trail)
        trail: Nodes = scratch.trail[:count]
        return trail

    def _begin(self) -> None:
        scratch, source = self.scratch, self.source
        scratch.visits[source] = self._status[heap.VISIT]
        self._status[heap.QUEUED] = 1
        scratch.marks[source, heap.PARENT] = scratch.heap[0] = source
        scratch.costs[source] = scratch.keys[0] = 0


class Flood(Search):
    """The cheapest ways to `source` from everywhere."""

    def run(self, until: int) -> None:
        queues = self.scratch.straights, self.scratch.diagonals
        self.outcome = flood.flood(self.grid.graph, self._memory, *queues, until)

    def reached(self, nodes: list[int]) -> list[int]:
        costs, frontier = self.scratch.costs, self._status[flood.FRONTIER]
        return [index for index, node in enumerate(nodes) if 0 < costs[node] <= frontier]

    def trail_from(self, node: int) -> Nodes:
        scratch = self.scratch
        count = flood.trace_downhill(self.grid.graph, scratch.costs, node, scratch.trail)
        trail: Nodes = scratch.trail[:count]
        return trail

    def _begin(self) -> None:
        np.asarray(self.scratch.costs).fill(0)
        self.scratch.costs[self.source] = flood.SOURCE_COST
        self.scratch.straights[0] = self.source
        self._status[flood.STRAIGHT_TAIL] = 1
