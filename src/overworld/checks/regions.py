"""The connected regions of a map: the parts that a body can move between."""

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import STEP_HEIGHT
from overworld.core.geometry.terrain import Terrain, TileRect
from overworld.core.geometry.units import XY

_BLOCKED, _OUTSIDE = 0, -1
_SLACK = 1e-9


class Regions:
    """A map's regions. A body counts as a point, so separate regions are surely separate in
    play."""

    def __init__(self, terrain: Terrain, stopped_by: int, *, climbs: bool) -> None:
        self._terrain = terrain
        is_open = terrain.cells & stopped_by == 0
        across, down = is_open[:, 1:] & is_open[:, :-1], is_open[1:] & is_open[:-1]
        if not climbs and terrain.heights.any():
            across &= np.abs(np.diff(terrain.heights, axis=1)) <= STEP_HEIGHT + _SLACK
            down &= np.abs(np.diff(terrain.heights, axis=0)) <= STEP_HEIGHT + _SLACK
        labels = self._labels = _labeled(is_open, across, down)
        if not terrain.bounded:
            rim = np.concatenate((labels[0], labels[-1], labels[:, 0], labels[:, -1]))
            labels[np.isin(labels, rim) & is_open] = _OUTSIDE

    def within(self, rect: TileRect) -> set[int]:
        """The regions that a rectangle overlaps."""
        labels = self._labels[self._terrain.window(rect)]
        if not labels.size and not self._terrain.bounded:
            return {_OUTSIDE}
        return set(labels.ravel().tolist()) - {_BLOCKED}

    def near(self, point: XY, reach: float) -> set[int]:
        """The region at a point or, if that is blocked, those within reach of it."""
        x, y = point
        return self.within((x, y, 0, 0)) or self.within(
            (x - reach, y - reach, 2 * reach, 2 * reach)
        )


def _labeled(
    is_open: NDArray[np.bool_], across: NDArray[np.bool_], down: NDArray[np.bool_]
) -> NDArray[np.int32]:
    """Numbers each row's runs of joined cells, then merges the runs that touch."""
    begins = is_open.copy()
    begins[:, 1:] &= ~across
    runs = np.cumsum(begins, dtype=np.int32).reshape(begins.shape)
    roots = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    runs[~is_open] = _BLOCKED
    links = down.copy()
    links[:, 1:] &= ~(down[:, :-1] & across[1:] & across[:-1])
    upper, lower = runs[:-1][links], runs[1:][links]
    while upper.size:
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
        upper, lower = roots[upper], roots[lower]
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    labels: NDArray[np.int32] = roots[runs]
    return labels
