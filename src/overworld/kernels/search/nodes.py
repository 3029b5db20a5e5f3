"""The graph that routes are searched on: which moves exist, and which nodes are connected.

Nodes are numbered row by row in a grid `width` wide, whose border is never free. `levels` has
the ground under each node, or is empty where no two differ by more than a step.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import STEP_HEIGHT
from overworld.kernels.arrays import Floats, Ints
from overworld.kernels.loader import kernel
from overworld.kernels.spatial.cells import SKIN

Flags = Annotated[NDArray[np.bool_], "bool[:]"]
Nodes = Annotated[NDArray[np.int32], "int32[:]"]

# Whole costs make ties exact. Their ratio is the square root of two to twelve digits.
STRAIGHT = 470_832
DIAGONAL = 665_857
TALLEST_STEP = STEP_HEIGHT + SKIN
NO_NODE = -1


@kernel(inline=True)
def sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@kernel(inline=True)
def can_move(free: Flags, levels: Floats, node: int, across: int, down: int) -> bool:
    """`across` is -1, 0 or 1, and `down` as many widths. A diagonal needs both ways round."""
    if not (free[node + across + down] and free[node + across] and free[node + down]):
        return False
    if len(levels) == 0:
        return True
    here, there = levels[node], levels[node + across + down]
    beside, below = levels[node + across], levels[node + down]
    rise = max(max(here, there) - min(beside, below), max(beside, below) - min(here, there))
    return bool(max(rise, abs(here - there)) <= TALLEST_STEP)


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
