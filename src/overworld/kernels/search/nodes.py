"""The graph that routes are searched on: which moves exist, and which nodes are connected.

Nodes are numbered row by row in a grid `width` wide, whose border is never free. `levels` has
the ground under each node, or is empty where no two differ by more than a step.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import STEP_HEIGHT
from overworld.kernels.arrays import Flags, Floats, Ints
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural
from overworld.kernels.spatial.cells import SKIN

Nodes = Annotated[NDArray[np.int32], "int32[:]"]
BitTable = Annotated[NDArray[np.uint32], "uint32[:, :]"]

# Whole costs make ties exact. Their ratio is the square root of two to twelve digits.
STRAIGHT = 470_832
DIAGONAL = 665_857
TALLEST_STEP = STEP_HEIGHT + SKIN
NO_NODE = -1


class Graph(NamedTuple):
    free: Flags
    levels: Floats
    weights: Floats
    """The cost of the cell at each node's middle, or empty where all ground costs 1. Where the
    middle is a corner, as when `span` is even, that is the cell below it to the right."""
    rough: Flags
    """The nodes near a cliff or a change of cost, which no jump crosses. Empty if there is none."""
    stops: BitTable
    """For each way of travel, a bit for every node at which a straight jump ends."""
    width: int
    height: int
    span: int
    least_straight: int
    least_diagonal: int
    usual_straight: int
    usual_diagonal: int
    """What a move costs on the cheapest ground, and on the usual ground."""
    savings: int
    """The most that any route can save by ground that is cheaper than usual."""
    cheap_left: int
    cheap_top: int
    cheap_right: int
    cheap_bottom: int
    """The nodes that bound all moves on such ground."""


@kernel(inline=True)
def sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@kernel(inline=True)
def can_move(free: Flags, levels: Floats, node: int, across: int, down: int) -> bool:
    """`across` is -1, 0 or 1, and `down` as many widths. A diagonal needs both ways round."""
    if not (
        free[natural(node + across + down)]
        and free[natural(node + across)]
        and free[natural(node + down)]
    ):
        return False
    if len(levels) == 0:
        return True
    here, there = levels[node], levels[node + across + down]
    beside, below = levels[node + across], levels[node + down]
    rise = max(max(here, there) - min(beside, below), max(beside, below) - min(here, there))
    return bool(max(rise, abs(here - there)) <= TALLEST_STEP)


@kernel(entry=True, inline=True)
def weighed(move: int, weight: float) -> int:
    """The cost of a STRAIGHT or DIAGONAL move on ground of a weight."""
    return int(move * weight + 0.5)


@kernel(inline=True)
def move_cost(graph: Graph, node: int, across: int, down: int) -> int:
    """Each move crosses two cells by halves, runs between two, or crosses one whole."""
    is_diagonal = across != 0 and down != 0
    move = DIAGONAL if is_diagonal else STRAIGHT
    if len(graph.weights) == 0:
        return move
    one, other = node, node + across + down
    if graph.span & 1 == 0:
        one = node + min(across, 0) + min(down, 0)
        other = one if is_diagonal else one - (graph.width if down == 0 else 1)
    return weighed(move, (graph.weights[one] + graph.weights[other]) / 2)


@kernel(entry=True)
def trail_is_open(free: Flags, levels: Floats, width: int, trail: Nodes) -> bool:
    """Whether every move from corner to corner can be made."""
    node = int(trail[0])
    for index in range(1, len(trail)):
        corner = int(trail[index])
        across = sign(corner % width - node % width)
        down = sign(corner // width - node // width) * width
        while node != corner:
            if not can_move(free, levels, node, across, down):
                return False
            node += across + down
    return True


@kernel(entry=True)
def label_runs(runs: Ints, links: Ints, width: int, labels: Ints) -> None:
    """Give connected runs one label. A run is known by its first node; a link leads down."""
    for run in range(len(runs)):
        labels[run] = run
    upper = lower = 0
    for index in range(len(links)):
        while upper + 1 < len(runs) and runs[upper + 1] <= links[index]:
            upper += 1
        while lower + 1 < len(runs) and runs[lower + 1] <= links[index] + width:
            lower += 1
        one, other = upper, lower
        while labels[one] != labels[other]:
            if labels[one] < labels[other]:
                one, other = other, one
            above = int(labels[one])
            labels[one] = labels[other]
            one = above
    for run in range(len(runs)):
        labels[run] = labels[labels[run]]


@kernel(entry=True)
def region_of(runs: Ints, labels: Ints, node: int) -> int:
    """The label of a free node."""
    low, high = 0, len(runs)
    while high - low > 1:
        middle = (low + high) >> 1
        if runs[middle] <= node:
            low = middle
        else:
            high = middle
    return int(labels[low])
