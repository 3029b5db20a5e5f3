"""One map's arrays, and the questions that Python asks of them. Lengths are tiles."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy as np

from overworld.core.geometry.ground import ANY_KIND, FLOOR, PIT, STEP_HEIGHT, WALL, GroundKind
from overworld.core.geometry.terrain import Terrain, TileRect
from overworld.core.geometry.units import XY
from overworld.kernels import boxes, cells, probes, sliding
from overworld.kernels import columns as c
from overworld.kernels.motion import UPRIGHT
from overworld.kernels.senses import EYE_LEVEL
from overworld.world.routing.router import Router
from overworld.world.table import Table

XYZ = tuple[float, float, float]
Edit = tuple[TileRect, GroundKind | None, float | None]

_FALL_LIMIT = 8.0
"""This far under the lowest ground, a body has left the map."""
_NUDGE = 0.125
_NUDGES = sorted(
    ((x * _NUDGE, y * _NUDGE) for x in range(-12, 13) for y in range(-12, 13)),
    key=lambda step: step[0] * step[0] + step[1] * step[1],
)
_MOST_SPOTS_TRIED = 20_000


class Ray(NamedTuple):
    clear: float
    """The share of it that nothing stops."""
    column: int
    line: int
    box: int
    """What stops it: this row's box, or else that cell."""


class Space:
    def __init__(self, terrain: Terrain, capacity: int) -> None:
        self.terrain = terrain.copy()
        self.edits: list[Edit] = []
        self.router = Router(self.terrain)
        self.table = Table(capacity)
        self.real, self.whole = self.table.real, self.table.whole
        self.index = np.zeros(boxes.INDEX_SIZE, np.int64)
        self.dials = np.zeros(c.DIAL_COUNT)
        self.dial = cast("list[float]", self.dials.data)
        self.dial[c.ORIGIN_X], self.dial[c.ORIGIN_Y] = terrain.origin
        self.dial[c.CELLS_PER_TILE] = float(terrain.cells_per_tile)
        self.dial[c.OUTSIDE] = float(WALL if terrain.bounded else FLOOR)
        self.survey()

    @property
    def arrays(self) -> tuple[Any, Any, Any, Any, Any, Any]:
        """The first arguments of most kernels."""
        table, terrain = self.table, self.terrain
        return table.reals, table.wholes, terrain.cells, terrain.heights, self.index, self.dials

    def close(self) -> None:
        self.real.clear()
        self.whole.clear()
        self.table, self.index = Table(), self.index[:0].copy()
        self.real, self.whole = self.table.real, self.table.whole
        del self.router, self.terrain

    def set_status(self, row: int, bits: int, value: bool = True) -> None:
        status = self.whole[c.STATUS]
        status[row] = status[row] | bits if value else status[row] & ~bits

    def has_status(self, row: int, bits: int) -> bool:
        return bool(self.whole[c.STATUS][row] & bits)

    def xy(self, row: int) -> XY:
        return self.real[c.X][row], self.real[c.Y][row]

    def refile(self, row: int) -> None:
        if self.whole[c.TRAITS][row] & c.IS_OBJECT:
            boxes.refile_box(self.table.reals, self.table.wholes, self.index, row)

    def reindex(self) -> None:
        """File every box anew, after rows have been renumbered or overwritten."""
        self.index[:] = 0
        self.table.wholes[[c.BUCKET, c.SHADOW]] = c.NOBODY
        traits = self.table.wholes[c.TRAITS, : self.table.rows]
        for row in np.flatnonzero(traits & c.IS_OBJECT).tolist():
            self.refile(row)

    def boxes_near(self, point: XY, reach: float) -> list[int]:
        (x, y), table = point, self.table
        count = boxes.gather_boxes(
            table.reals, table.wholes, self.index, x - reach, y - reach, x + reach, y + reach, True
        )
        return list(self.whole[c.AT_HAND][:count])

    def can_walk(self, row: int, start: XY, end: XY) -> bool:
        return bool(probes.can_walk(*self.arrays, row, *start, *end, False))

    def line_between(self, row: int, other: int, mask: int, boxes: int) -> Ray:
        """What stops a ray from one body's eyes to another's, as `cast_ray` tells it."""
        start, end = (*self.xy(row), self.eye(row)), (*self.xy(other), self.eye(other))
        return self.cast(start, end, mask, boxes, other)

    def eye(self, row: int) -> float:
        """The height from which a body sees, and at which it is seen."""
        return float(self.span(row)[0] + self.real[c.HEIGHT][row] * EYE_LEVEL)

    def cast(self, start: XYZ, end: XYZ, mask: int, boxes: int, ignored: int = c.NOBODY) -> Ray:
        arguments: Any = (*self.arrays, *start, *end, mask, boxes, ignored)
        clear, column, line, box = probes.cast_ray(*arguments)
        return Ray(float(clear), int(column), int(line), int(box))

    def blocker_of(self, ray: Ray) -> tuple[GroundKind, XY]:
        """The kind and the middle of the cell that stopped a ray."""
        (left, top), scale = self.terrain.origin, self.terrain.cells_per_tile
        x, y = left + (ray.column + 0.5) / scale, top + (ray.line + 0.5) / scale
        return self.terrain.at(x, y)[0], (x, y)

    def footing(self, row: int, point: XY, z: float) -> tuple[float, int]:
        """What a body at about height z would stand on: its height, and its box if it is one."""
        reals, wholes, grid, heights, _, dials = self.arrays
        x, y = point
        level, _ = sliding.footing(reals, wholes, grid, heights, dials, 0, row, x, y, z)
        if not self.index[boxes.TOTAL]:
            return float(level), c.NOBODY
        at_hand = len(self.boxes_near(point, self.real[c.RADIUS][row]))
        z = max(z, level)
        level, box = sliding.footing(reals, wholes, grid, heights, dials, at_hand, row, x, y, z)
        return float(level), int(box)

    def fits(self, row: int, point: XY, mask: int) -> bool:
        """Whether a body there is clear of all cells in the mask."""
        return self._is_clear(point, self.real[c.RADIUS][row], mask)

    def _is_clear(self, point: XY, radius: float, mask: int) -> bool:
        terrain, scale = self.terrain, self.terrain.cells_per_tile
        x, y = (point[0] - terrain.origin[0]) * scale, (point[1] - terrain.origin[1]) * scale
        outside, radius = int(self.dial[c.OUTSIDE]), radius * scale
        return bool(cells.sweep_is_clear(terrain.cells, outside, mask, x, y, x, y, radius))

    def rows_near(self, point: XY, within: float) -> list[int]:
        """Those that exist, and whose bodies come within a distance of a point."""
        (x, y), table = point, self.table
        reals, wholes = table.reals[:, : table.rows], table.wholes[:, : table.rows]
        reach = np.maximum(reals[c.RADIUS], reals[c.EXTENT]) + within
        dx, dy = reals[c.X] - x, reals[c.Y] - y
        rows = np.flatnonzero(
            (dx * dx + dy * dy <= reach * reach) & (wholes[c.STATUS] & c.EXISTS != 0)
        )
        return [
            row
            for row in rows.tolist()
            if not self.whole[c.TRAITS][row] & c.IS_OBJECT
            or boxes.box_overlap(table.reals, row, x, y, within)[0] >= 0
        ]

    def bounds(self, row: int) -> tuple[float, float, float, float]:
        """The middle and the half sizes of the upright rectangle round a body."""
        real, (x, y) = self.real, self.xy(row)
        half_x, half_y = real[c.HALF_X][row], real[c.HALF_Y][row]
        if not self.whole[c.TRAITS][row] & c.IS_OBJECT:
            return x, y, half_x, half_y
        return self.box_bounds(row, (x, y), (real[c.FACE_X][row], real[c.FACE_Y][row]))

    def box_bounds(self, row: int, at: XY, facing: XY) -> tuple[float, float, float, float]:
        """The same for its box, were that at a place and turned to a direction."""
        real, (x, y), (cos, sin) = self.real, at, facing
        half_x, half_y = real[c.HALF_X][row], real[c.HALF_Y][row]
        return (
            x + real[c.BOX_X][row] * cos - real[c.BOX_Y][row] * sin,
            y + real[c.BOX_X][row] * sin + real[c.BOX_Y][row] * cos,
            half_x * abs(cos) + half_y * abs(sin),
            half_x * abs(sin) + half_y * abs(cos),
        )

    def span(self, row: int) -> XY:
        """The heights of a body's underside and its top."""
        underside = self.real[c.Z][row] + self.real[c.BOX_Z][row]
        return underside, underside + self.real[c.HEIGHT][row]

    def has_room(self, point: XY, radius: float) -> bool:
        """Whether a disc is on plain floor, clear of every solid body at ground level."""
        if not self._is_clear(point, radius, ANY_KIND & ~FLOOR):
            return False
        ground = self.terrain.at(*point)[1]
        return not any(
            self.has_status(row, c.SOLID) and top > ground + STEP_HEIGHT and underside < ground + 1
            for row in self.rows_near(point, radius - cells.SKIN)
            for underside, top in [self.span(row)]
        )

    def nearest_fit(self, row: int, point: XY, z: float, shunned: int = 0) -> XY | None:
        """The point itself if a body can be there, or else the nearest where it can."""
        mask = self.whole[c.STOPPED_BY][row] & ANY_KIND | shunned
        if self.fits(row, point, mask):
            return point
        if self.fits(row, point, mask & UPRIGHT) and self.footing(row, point, z)[1] != c.NOBODY:
            return point
        return next(
            (spot for spot in self._spots_from(point, mask) if self.fits(row, spot, mask)), None
        )

    def edit(self, edit: Edit) -> None:
        rect, kind, height = edit
        window = self.terrain.window(rect)
        cover = self.terrain.cells[window] & ~np.uint16(ANY_KIND)
        self.terrain.fill(rect, kind, height)
        self.terrain.cells[window] |= cover
        self.edits = [old for old in self.edits if not _hides(edit, old)]
        self.edits.append(edit)
        if height is not None or kind == "pit" or not self.dial[c.FLAT]:
            self.survey()
        self.router.changed()

    def survey(self) -> None:
        heights = self.terrain.heights
        self.dial[c.FLAT] = float(not heights.any() and not (self.terrain.cells & PIT).any())
        self.dial[c.LOWEST_Z] = min(float(heights.min()), 0.0) - _FALL_LIMIT

    def _spots_from(self, point: XY, mask: int) -> Iterator[XY]:
        x, y = point
        yield from ((x + dx, y + dy) for dx, dy in _NUDGES)
        terrain, size = self.terrain, 1 / self.terrain.cells_per_tile
        lines, columns = np.nonzero(terrain.cells & mask == 0)
        xs, ys = (
            terrain.origin[0] + (columns + 0.5) * size,
            terrain.origin[1] + (lines + 0.5) * size,
        )
        order = np.argsort((xs - x) * (xs - x) + (ys - y) * (ys - y), kind="stable")
        for at in order[:: math.ceil(len(order) / _MOST_SPOTS_TRIED) or 1].tolist():
            yield float(xs[at]), float(ys[at])
            yield float(xs[at]) + size / 2, float(ys[at]) + size / 2


def _hides(new: Edit, old: Edit) -> bool:
    """Whether nothing of an old edit shows under a new one, so that saves need not keep it."""
    return new[0] == old[0] and all(
        a is not None or b is None for a, b in zip(new, old, strict=True)
    )
