"""Keeps a grid's regions up to date."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from overworld.kernels.search import regions as k
from overworld.kernels.search.regions import BLOCK, Regions


def regions_of(free: Any, levels: Any, width: int) -> Regions:
    height = len(free) // width
    across, down = -(-width // BLOCK), -(-height // BLOCK)
    blocks = across * down
    shapes = (height, width), *((blocks, it) for it in (k.MOST_RUNS, k.LINK_ROOM, k.TALLIES))
    arrays: list[Any] = [np.zeros(shape, np.uint16) for shape in shapes]
    arrays += [np.zeros(blocks, np.int32), np.zeros(0, np.int32)]
    blank = Regions._make([across, *(array.data for array in arrays)])
    return _labelled(blank, free, levels, set(range(blocks)))


def copy_of(regions: Regions) -> Regions:
    return Regions._make([regions.across, *(np.array(view).data for view in regions[1:])])


def mended(regions: Regions, free: Any, levels: Any, nodes: Iterable[int]) -> Regions:
    """After some nodes were freed or closed. The regions that are given are used up."""
    places = (divmod(node, regions.runs.shape[1]) for node in nodes)
    blocks = {y // BLOCK * regions.across + x // BLOCK for y, x in places}
    return _labelled(regions, free, levels, blocks)


def _labelled(regions: Regions, free: Any, levels: Any, blocks: set[int]) -> Regions:
    for block in blocks:
        k.label_block(free, levels, regions, block)
    for block in {block - back for block in blocks for back in (0, 1, regions.across)}:
        if block >= 0:
            k.link_block(free, levels, regions, block)
    if (parts := int(np.asarray(regions.tallies)[:, k.PARTS].sum())) > len(regions.roots):
        roots: Any = np.zeros(2 * parts, np.int32).data
        regions = regions._replace(roots=roots)
    k.join_blocks(regions)
    return regions
