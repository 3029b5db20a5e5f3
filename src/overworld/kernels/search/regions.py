"""Which nodes have a route between them, in a form that a small change can mend.

The grid is cut into square blocks. Each block knows its own connected parts, and which of them
meet those of the next block to the east and to the south. A region is a set of parts.
"""

from typing import NamedTuple

from overworld.kernels.arrays import Cells, Flags, Floats, Int32s
from overworld.kernels.loader import kernel
from overworld.kernels.math import natural
from overworld.kernels.search.nodes import TALLEST_STEP

BLOCK = 64
MOST_RUNS = BLOCK * BLOCK
PARTS, EAST_LINKS, SOUTH_LINKS, TALLIES = range(4)
"""What is counted for each block."""
LINK_ROOM = 4 * BLOCK
"""For two sides, of a pair of parts to a node."""


class Regions(NamedTuple):
    across: int
    """Blocks in a row."""
    runs: Cells
    """For each free node, its unbroken run along a row of its block."""
    parts: Cells
    """By block and run."""
    links: Cells
    tallies: Cells
    firsts: Int32s
    """By block, where its parts begin in `roots`."""
    roots: Int32s


@kernel(inline=True)
def _is_joined(free: Flags, levels: Floats, node: int, other: int) -> bool:
    """Whether a free node has a move to the one beside it."""
    is_level = len(levels) == 0 or abs(levels[node] - levels[other]) <= TALLEST_STEP
    return bool(free[natural(other)] and is_level)


@kernel(inline=True)
def _unite(parts: Cells, block: int, one: int, other: int) -> None:
    """Each run points to an earlier one of its part."""
    while parts[block, one] != parts[block, other]:
        if parts[block, one] < parts[block, other]:
            one, other = other, one
        above = int(parts[block, one])
        parts[block, one] = parts[block, other]
        one = above


@kernel(entry=True)
def label_block(free: Flags, levels: Floats, regions: Regions, block: int) -> None:
    runs, parts, block = regions.runs, regions.parts, natural(block)
    height, width = runs.shape[0], runs.shape[1]
    left, top, count = block % regions.across * BLOCK, block // regions.across * BLOCK, 0
    for y in range(natural(top), min(top + BLOCK, height)):
        met = -1
        for x in range(natural(left), min(left + BLOCK, width)):
            node = natural(y * width + x)
            if not free[node]:
                continue
            if x == left or not _is_joined(free, levels, node, node - 1):
                parts[block, count], count, met = count, count + 1, -1
            runs[y, x] = count - 1
            if y > top and runs[y - 1, x] != met and _is_joined(free, levels, node, node - width):
                met = int(runs[y - 1, x])
                _unite(parts, block, count - 1, met)
    found = 0
    for run in range(count):
        if parts[block, run] == run:
            parts[block, run], found = found, found + 1
        else:
            parts[block, run] = parts[block, parts[block, run]]
    regions.tallies[block, PARTS] = found


@kernel(inline=True)
def _part_at(regions: Regions, x: int, y: int) -> int:
    return int(regions.parts[y // BLOCK * regions.across + x // BLOCK, regions.runs[y, x]])


@kernel(entry=True)
def link_block(free: Flags, levels: Floats, regions: Regions, block: int) -> None:
    """List the pairs of parts that meet on its east side, and after those on its south side."""
    height, width, links = regions.runs.shape[0], regions.runs.shape[1], regions.links
    left, top, end = block % regions.across * BLOCK, block // regions.across * BLOCK, 0
    for down in range(2):
        start = end
        for step in range(BLOCK):
            x, y = (left + step, top + BLOCK - 1) if down else (left + BLOCK - 1, top + step)
            node = y * width + x
            if x >= width or y >= height or not free[node]:
                continue
            if _is_joined(free, levels, node, node + (width if down else 1)):
                own, other = _part_at(regions, x, y), _part_at(regions, x + 1 - down, y + down)
                if end == start or links[block, end - 2] != own or links[block, end - 1] != other:
                    links[block, end], links[block, end + 1], end = own, other, end + 2
        regions.tallies[block, EAST_LINKS + down] = end


@kernel(entry=True)
def join_blocks(regions: Regions) -> None:
    """Give every part the number of the first part of its region."""
    firsts, roots, tallies, total = regions.firsts, regions.roots, regions.tallies, 0
    for block in range(len(firsts)):
        firsts[block], total = total, total + int(tallies[block, PARTS])
    for part in range(total):
        roots[part] = part
    for block in range(len(firsts)):
        for link in range(0, int(tallies[block, SOUTH_LINKS]), 2):
            beyond = block + (1 if link < tallies[block, EAST_LINKS] else regions.across)
            one = int(firsts[block]) + int(regions.links[block, link])
            other = int(firsts[beyond]) + int(regions.links[block, link + 1])
            while roots[one] != roots[other]:
                if roots[one] < roots[other]:
                    one, other = other, one
                above = int(roots[one])
                roots[one] = roots[other]
                one = above
    for part in range(total):
        roots[part] = roots[roots[part]]


@kernel(entry=True)
def region_of(regions: Regions, node: int) -> int:
    """That of a free node."""
    x, y = node % regions.runs.shape[1], node // regions.runs.shape[1]
    first = int(regions.firsts[y // BLOCK * regions.across + x // BLOCK])
    return int(regions.roots[first + _part_at(regions, x, y)])
