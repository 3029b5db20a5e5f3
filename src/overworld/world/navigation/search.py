"""Searches that can be paused. Each spreads from the goal, so trails lead toward it."""

from typing import Any

import numpy as np

from overworld.kernels.search import best_first as best
from overworld.kernels.search import flood
from overworld.kernels.search.nodes import STRAIGHT, Nodes
from overworld.world.navigation.grid import NodeGrid

_LAST_VISIT = np.iinfo(np.int32).max


class Scratch:
    """The memory of one search at a time. Pages that no search reaches are never touched."""

    def __init__(self, nodes: int) -> None:
        self.costs = np.empty(nodes, np.int64)
        self.marks = np.zeros((nodes, best.SLOT + 1), np.int32)
        self.keys = np.empty(nodes, np.int64)
        self.queue = np.empty(nodes, np.int32)
        self.second_queue = np.empty(nodes, np.int32)
        self.trail = np.empty(nodes, np.int32)
        self._visits = 0

    def next_visit(self) -> int:
        if self._visits == _LAST_VISIT:
            self.marks.fill(0)
            self._visits = 0
        self._visits += 1
        return self._visits


class Search:
    """The shortest way to `source` from one `target`."""

    def __init__(self, grid: NodeGrid, scratch: Scratch, source: int, target: int) -> None:
        self.grid, self.scratch, self.source, self.target = grid, scratch, source, target
        self.outcome = best.RUNNING
        self._status = np.zeros(flood.DIAGONAL_TAIL + 1, np.int64)
        self._begin()

    @property
    def work(self) -> int:
        return int(self._status[best.WORK])

    def run(self, until: int) -> None:
        """Go on until so much work is done in all. It may overshoot by one expansion."""
        grid, scratch = self.grid, self.scratch
        nodes = grid.free, grid.levels, grid.stops, grid.width
        memory = scratch.costs, scratch.marks, scratch.keys, scratch.queue, self._status
        arguments: Any = (*nodes, *memory, self.target, until)
        self.outcome = best.search_best_first(*arguments)

    def reached(self, nodes: list[int]) -> list[int]:
        """The indices of those nodes whose way is known."""
        return list(range(len(nodes))) if self.outcome == best.ARRIVED else []

    def steps_from(self, node: int) -> int:
        return int(self.scratch.costs[node]) // STRAIGHT

    def trail_from(self, node: int) -> Nodes:
        """The corners on the way from a reached node. The next call overwrites them."""
        scratch = self.scratch
        count = best.trace_parents(scratch.marks, self.grid.width, node, scratch.trail)
        return scratch.trail[:count]

    def _begin(self) -> None:
        scratch, source = self.scratch, self.source
        self._status[best.VISIT] = scratch.marks[source, best.VISITED] = scratch.next_visit()
        self._status[best.QUEUED] = 1
        scratch.marks[source, best.PARENT] = scratch.queue[0] = source
        scratch.costs[source] = scratch.keys[0] = 0


class Flood(Search):
    """The shortest ways to `source` from everywhere."""

    def run(self, until: int) -> None:
        grid, scratch = self.grid, self.scratch
        memory = scratch.costs, scratch.queue, scratch.second_queue, self._status
        self.outcome = flood.flood(grid.free, grid.levels, grid.width, *memory, until)

    def reached(self, nodes: list[int]) -> list[int]:
        costs = self.scratch.costs[np.array(nodes, np.int64)]
        settled = (costs > 0) & (costs <= self._status[flood.FRONTIER])
        return list(np.flatnonzero(settled).tolist())

    def trail_from(self, node: int) -> Nodes:
        grid, costs, trail = self.grid, self.scratch.costs, self.scratch.trail
        return trail[: flood.trace_downhill(grid.free, grid.levels, grid.width, costs, node, trail)]

    def _begin(self) -> None:
        self.scratch.costs.fill(0)
        self.scratch.costs[self.source] = flood.SOURCE_COST
        self.scratch.queue[0] = self.source
        self._status[flood.STRAIGHT_TAIL] = 1
