"""Bridges and other fixed things that can be walked on, laid over the terrain as its surface."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import (
    ANY_KIND,
    COVERED,
    FLOOR,
    HAZARD,
    PIT,
    UPRIGHT,
    WATER,
)
from overworld.core.geometry.terrain import Terrain, Window
from overworld.kernels.search.nodes import TALLEST_STEP
from overworld.world.state.actor import Actor, Deck

HEADROOM = 1.0
"""Routes lead under what is at least this far above the ground."""
_GAPS = WATER | PIT | HAZARD
_BLOCK = 16
"""The side, in cells, of the squares by which decks are indexed."""

Mask = NDArray[np.bool_]


class Laid(NamedTuple):
    deck: Deck
    window: Window
    inside: Mask
    """The cells of the window whose middles it covers."""
    is_obstacle: bool
    """Whether it has also marked them as COVERED, for those who come from below."""


def is_plain_around(terrain: Terrain, window: Window) -> bool:
    """Whether a deck there could be of no use. This is quick, and settles most things."""
    heights = terrain.heights[_with_rim(window)]
    return not heights.size or not (
        np.count_nonzero(heights != heights[0, 0])
        or np.count_nonzero(terrain.cells[window] & _GAPS)
    )


def is_of_use(terrain: Terrain, laid: Laid) -> bool:
    """Whether walking on it can lead anywhere new: over a gap, or from one height to another."""
    rim = _with_rim(laid.window)
    heights = terrain.heights[rim][terrain.cells[rim] & (UPRIGHT | PIT) == 0]
    is_level = np.abs(heights - laid.deck.top) <= TALLEST_STEP
    if is_level.any() and np.ptp(heights) > TALLEST_STEP:
        return True
    is_over_gap = (terrain.cells[laid.window][laid.inside] & _GAPS).any()
    return bool(is_over_gap and (is_level.any() or not laid.is_obstacle))


class Decks:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._laid: dict[Actor, Laid] = {}
        self._by_block: dict[tuple[int, int], dict[Actor, None]] = {}

    def __bool__(self) -> bool:
        return bool(self._laid)

    @property
    def has_overpass(self) -> bool:
        """Whether swimmers can pass under any."""
        cells, heights = self._terrain.cells, self._terrain.heights
        return any(
            ((cells[window] & WATER != 0) & (heights[window] + HEADROOM <= deck.underside)).any()
            for deck, window, _, is_obstacle in self._laid.values()
            if not is_obstacle and deck.underside >= heights[window].min() + HEADROOM
        )

    def add(self, actor: Actor, laid: Laid) -> None:
        self._laid[actor] = laid
        for block in _blocks(laid.window):
            self._by_block.setdefault(block, {})[actor] = None

    def remove(self, actor: Actor) -> Window:
        window = self._laid.pop(actor).window
        for block in _blocks(window):
            del self._by_block[block][actor]
        return window

    def paint(self, surface: Terrain, window: Window, obstacles: NDArray[np.int32] | None) -> None:
        """Redraw a part of the surface. `obstacles` counts those that cover each cell."""
        surface.cells[window] = self._terrain.cells[window]
        surface.heights[window] = self._terrain.heights[window]
        near = {actor: None for block in _blocks(window) for actor in self._by_block.get(block, ())}
        if not near:
            return
        is_decked = np.zeros(surface.cells[window].shape, np.bool_)
        underfoot = np.zeros(is_decked.shape, np.int32)
        for laid in sorted(map(self._laid.__getitem__, near), key=lambda laid: laid.deck.top):
            shared = _overlap(window, laid.window)
            inside, part = laid.inside[_within(shared, laid.window)], _within(shared, window)
            is_decked[part] |= _lay(surface, shared, inside, laid.deck)
            underfoot[part] += inside * laid.is_obstacle
        if obstacles is not None:
            surface.cells[window][is_decked & (obstacles[window] == underfoot)] &= ~np.uint16(
                COVERED
            )


def _lay(surface: Terrain, window: Window, inside: Mask, deck: Deck) -> Mask:
    """Turn cells into floor at a deck's height, but for ground that can be walked under it."""
    cells, heights = surface.cells[window], surface.heights[window]
    is_on_top = (deck.top >= heights) | (cells & PIT != 0)
    is_needed = (cells & _GAPS != 0) | (deck.underside < heights + HEADROOM)
    decked: Mask = inside & is_on_top & is_needed & (cells & UPRIGHT == 0)
    cells[decked] = cells[decked] & ~np.uint16(ANY_KIND) | FLOOR
    heights[decked] = deck.top
    return decked


def _with_rim(window: Window) -> Window:
    rows, columns = window
    return np.s_[
        max(rows.start - 1, 0) : rows.stop + 1, max(columns.start - 1, 0) : columns.stop + 1
    ]


def _blocks(window: Window) -> Iterator[tuple[int, int]]:
    rows, columns = (range(span.start // _BLOCK, -(-span.stop // _BLOCK)) for span in window)
    return product(rows, columns)


def _overlap(one: Window, other: Window) -> Window:
    rows, columns = (
        slice(start := max(a.start, b.start), max(min(a.stop, b.stop), start))
        for a, b in zip(one, other, strict=True)
    )
    return rows, columns


def _within(part: Window, whole: Window) -> Window:
    """A part of a window, counted from that window's corner."""
    rows, columns = (
        slice(a.start - b.start, a.stop - b.start) for a, b in zip(part, whole, strict=True)
    )
    return rows, columns
