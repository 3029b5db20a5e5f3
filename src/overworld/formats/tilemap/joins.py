"""Joins a level to those that it touches, wherever the ground is open on both sides."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overworld.core.errors import OverworldError
from overworld.core.geometry.ground import SOLID_GROUND
from overworld.core.geometry.units import XY
from overworld.formats.tilemap.project import Placement, Site
from overworld.formats.tilemap.raster import Reals
from overworld.formats.tilemap.survey import Survey
from overworld.objects.edges import OUTWARD, Side

_TOUCHING_PIXELS = 0.5
_MIDDLE = 0.5
"""Of the row of tiles along a border, where those who cross it arrive."""


class Join(NamedTuple):
    level: str
    side: Side
    tables: list[dict[str, Any]]
    """An `edge` for each opening."""


class _Border:
    """One side of a level. Places along it are in the project's pixels."""

    def __init__(self, survey: Survey, place: Placement, axis: int, sign: float) -> None:
        self._survey, self._place, self._axis, self._sign = survey, place, axis, sign
        terrain, self._along = survey.terrain, 1 - axis
        self._line = terrain.origin[axis] + terrain.size[axis] * (sign > 0)
        placed = place.size[axis] * (sign > 0) / survey.map.tile_size[axis]
        self.is_reached = abs(self._line - placed) < 1 and not survey.map.isometric
        """An infinite map's ground ends with its contents, which may be short of its place."""

    def cell_edges(self) -> Reals:
        terrain, along = self._survey.terrain, self._along
        count = terrain.cells.shape[self._axis]
        tiles = terrain.origin[along] + np.arange(count + 1) / terrain.cells_per_tile
        return np.asarray(tiles * self._survey.map.tile_size[along] + self._place.corner[along])

    def ground(self, pixels: Reals) -> NDArray[np.uint16]:
        """At each place, all kinds of ground from the border to the middle of its tiles."""
        terrain = self._survey.terrain
        cells = terrain.cells if self._axis else terrain.cells.T
        depth = terrain.cells_per_tile // 2 + 1
        strip = np.bitwise_or.reduce(cells[-depth:] if self._sign > 0 else cells[:depth], axis=0)
        beyond = np.array([SOLID_GROUND], strip.dtype)
        return np.concatenate((beyond, strip, beyond))[np.searchsorted(self.cell_edges(), pixels)]

    def point(self, pixel: float) -> XY:
        """In the level's units."""
        along = (pixel - self._place.corner[self._along]) / self._survey.map.tile_size[self._along]
        across = self._line - self._sign * _MIDDLE
        return self._survey.units.from_tiles(*((along, across) if self._axis else (across, along)))


def joins_of(survey: Survey, site: Site, survey_of: Callable[[str], Survey]) -> Iterator[Join]:
    here = site.project.places[site.name]
    for level, there in site.project.places.items() if here and site.file_name else ():
        if not (here and there and level != site.name and there.plane == here.plane):
            continue
        for side, outward in OUTWARD.items():
            axis = 1 if outward[1] else 0
            if not _touches(here, there, axis, outward[axis]):
                continue
            near = far = _Border(survey, here, axis, outward[axis])
            # A neighbor that does not load is joined all the same, so that `check` reports it.
            with suppress(OverworldError):
                far = _Border(survey_of(level), there, axis, -outward[axis])
            spans = _openings(near, far) if near.is_reached and far.is_reached else ()
            way = {"name": f"edge to {level}", "to": site.address(level), "side": side}
            size = survey.terms.tile_size
            yield Join(level, side, [way | _edge(near, far, span, size) for span in spans])


def _touches(here: Placement, there: Placement, axis: int, sign: float) -> bool:
    first, second = (here, there) if sign > 0 else (there, here)
    gap, along = second.corner[axis] - first.corner[axis] - first.size[axis], 1 - axis
    start = max(here.corner[along], there.corner[along])
    end = min(it.corner[along] + it.size[along] for it in (here, there))
    return abs(gap) < _TOUCHING_PIXELS and start < end


def _openings(near: _Border, far: _Border) -> list[tuple[float, float]]:
    edges = np.union1d(near.cell_edges(), far.cell_edges())
    own, other = (it.ground((edges[:-1] + edges[1:]) / 2) for it in (near, far))
    # Each kind of ground beyond gets an edge of its own, as a traveller judges one by its middle.
    kinds = np.where((own | other) & SOLID_GROUND, 0, other)
    ends = np.flatnonzero(np.diff(kinds, prepend=0, append=0)).tolist()
    return [(float(edges[at]), float(edges[end])) for at, end in pairwise(ends) if kinds[at]]


def _edge(near: _Border, far: _Border, span: tuple[float, float], depth: float) -> dict[str, Any]:
    (x0, y0), (x1, y1) = map(near.point, span)
    first, last = map(far.point, span)
    return {
        "type": "overworld.edge",
        "at": [(x0 + x1) / 2, (y0 + y1) / 2],
        "size": [abs(x1 - x0) or depth, abs(y1 - y0) or depth],
        "first": list(first),
        "last": list(last),
    }
