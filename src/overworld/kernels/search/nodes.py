"""The graph that routes are searched on: which moves exist, and which nodes are connected.

Nodes are numbered row by row in a grid `width` wide, whose border is never free. `levels` has
the ground under each node, or is empty where no two differ by more than a step.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import STEP_HEIGHT
from overworld.kernels.arrays import Flags, Floats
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
# The rows of `stops`, each with the nodes numbered in its own direction of travel.
EAST, WEST, SOUTH, NORTH = range(4)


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


@kernel(inline=True)
def _is_stop(graph: Graph, node: int, ahead: int, aside: int) -> bool:
    """Whether a straight jump ends at a node: it is closed or rough, or a way opens to one side."""
    free, is_rough = graph.free, len(graph.rough) > 0 and graph.rough[node]
    opens_left = free[node - aside] and not free[node - aside - ahead]
    opens_right = free[node + aside] and not free[node + aside - ahead]
    return bool(not free[node] or is_rough or opens_left or opens_right)


@kernel(inline=True)
def _set_bit(stops: BitTable, way: int, place: int, value: bool) -> None:
    word, bit = int(stops[way, place >> 5]), 1 << (place & 31)
    stops[way, place >> 5] = word | bit if value else word & ~bit


@kernel(entry=True)
def mend_stops(graph: Graph, changed: int) -> None:
    """After a node was freed or closed, or has become rough or even."""
    stops, width, height = graph.stops, graph.width, graph.height
    last, column, line = width * height - 1, changed % width, changed // width
    for y in range(max(line - 1, 1), min(line + 2, height - 1)):
        for x in range(max(column - 1, 1), min(column + 2, width - 1)):
            node, turned = y * width + x, x * height + y
            _set_bit(stops, EAST, node, _is_stop(graph, node, 1, width))
            _set_bit(stops, WEST, last - node, _is_stop(graph, node, -1, width))
            _set_bit(stops, SOUTH, turned, _is_stop(graph, node, width, 1))
            _set_bit(stops, NORTH, last - turned, _is_stop(graph, node, -width, 1))
