"""What makes a search quick: where its jumps must stop, and the least that a way can cost."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from overworld.kernels.search.nodes import (
    DIAGONAL,
    STRAIGHT,
    TALLEST_STEP,
    Graph,
    mend_stops,
    weighed,
)

Flags = NDArray[np.bool_]
Values = NDArray[np.float64]

_SAMPLE = 4096
"""The usual cost is the median of about so many cells."""
_MOVES_ROUND_A_CELL = 3
"""Where nodes lie on corners, a route can take in one cell with this many moves."""


def graph_of(free: Flags, levels: Values, weights: Values, width: int, span: int) -> Graph:
    rough = _rough(free, levels, weights, width, span)
    # A compiled kernel takes a memoryview far quicker than an array.
    arrays: Any = [it.data for it in (free, levels, weights, rough, _stops(free, rough, width))]
    return Graph._make(
        [*arrays, width, len(free) // width, span, *_rates(free, weights, width, span)]
    )


def copy_of(graph: Graph, free: Any) -> Graph:
    """For a copy of its nodes."""
    views: Any = np.array(graph.rough).data, np.array(graph.stops).data
    return graph._replace(free=free, rough=views[0], stops=views[1])


def mended(graph: Graph, nodes: list[int]) -> Graph | None:
    """After some nodes were freed or closed, or None if it has to be made anew."""
    free, rough = np.asarray(graph.free), np.asarray(graph.rough)
    levels, weights = np.asarray(graph.levels), np.asarray(graph.weights)
    width, changed = graph.width, list(nodes)
    for line in {node // width for node in nodes} if len(levels) or len(weights) else ():
        # A node makes others rough up to two lines away, and those depend on two more.
        near, band = (slice(max(line - it, 0) * width, (line + it + 1) * width) for it in (2, 4))
        found = _rough(free[band], levels[band], weights[band], width, graph.span)
        found = found[near.start - band.start : near.stop - band.start]
        if len(rough):
            was, rough[near] = rough[near].copy(), found if len(found) else False
            changed += (np.flatnonzero(was != rough[near]) + near.start).tolist()
        elif found.any():
            return None
    for node in changed:
        mend_stops(graph, node)
    rates = _rates(free, weights, width, graph.span)
    return Graph._make([*graph[: -len(rates)], *rates])


def _rough(free: Flags, levels: Values, weights: Values, width: int, span: int) -> Flags:
    """The nodes whose neighbors are not all on even ground of one cost. Empty if there is none."""
    if not len(levels) and not len(weights):
        return free[:0]
    odd = np.zeros_like(free)
    for offset in (1, width - 1, width, width + 1):
        if len(weights):
            differs = weights[:-offset] != weights[offset:]
            if span % 2 == 0 and offset != width - 1:
                odd[offset:] |= differs  # The cells that meet at its middle.
        else:
            differs = np.zeros(len(free) - offset, np.bool_)
        if len(levels):
            differs |= np.abs(levels[:-offset] - levels[offset:]) > TALLEST_STEP
        differs &= free[:-offset] & free[offset:]
        odd[:-offset] |= differs
        odd[offset:] |= differs
    odd &= free
    if not odd.any():
        return free[:0]
    for offset in (1, width):
        near = odd.copy()
        near[:-offset] |= odd[offset:]
        near[offset:] |= odd[:-offset]
        odd = near
    return odd


def _stops(free: Flags, rough: Flags, width: int) -> NDArray[np.uint32]:
    size, height = len(free), len(free) // width
    ends = ~free | rough if len(rough) else ~free
    turned = [nodes.reshape(height, width).T.ravel() for nodes in (free, ends)]
    table = np.zeros((4, (size // 32 + 1) * 4), np.uint8)
    rows = iter(table)
    for (is_free, is_end), side in (((free, ends), width), (turned, height)):
        for backward in (False, True):
            opening = is_free > np.roll(is_free, -1 if backward else 1)
            stop = is_end.copy()
            stop[side:] |= opening[:-side]
            stop[:-side] |= opening[side:]
            bits = np.packbits(stop[::-1].copy() if backward else stop, bitorder="little")
            next(rows)[: len(bits)] = bits
    return table.view("<u4").astype(np.uint32, copy=False)


def _rates(free: Flags, weights: Values, width: int, span: int) -> list[int]:
    """The last fields of a `Graph`."""
    least = usual = 1.0
    savings, bounds = 0, [0, 0, 0, 0]
    if len(weights) and free.any():
        used, moves = free.copy(), 1
        if span % 2 == 0:
            moves = _MOVES_ROUND_A_CELL
            for offset in (1, width):
                used[:-offset] |= used[offset:].copy()
        costs = weights[used]
        sample = np.sort(costs[:: len(costs) // _SAMPLE + 1])
        least, usual = float(costs.min()), float(sample[len(sample) // 2])
        saved = np.ceil((usual - costs[costs < usual]) * DIAGONAL).astype(np.int64)
        savings = int(saved.sum()) * moves
        if savings:
            ys, xs = np.divmod(np.flatnonzero(used & (weights < usual)), width)
            bounds = [int(xs.min()) - 1, int(ys.min()) - 1, int(xs.max()) + 1, int(ys.max()) + 1]
    rates = [weighed(move, weight) for weight in (least, usual) for move in (STRAIGHT, DIAGONAL)]
    return [*rates, savings, *bounds]
