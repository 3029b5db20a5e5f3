"""Questions about space: rays, overlaps, and where a body fits. Nothing here changes state."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from overworld.core.geometry.ground import ANY_KIND, FLOOR, STEP_HEIGHT, UPRIGHT, GroundKind
from overworld.core.geometry.terrain import TileRect
from overworld.core.geometry.units import XY
from overworld.kernels import layout as c
from overworld.kernels.movement.placing import support_at
from overworld.kernels.perception import sight
from overworld.kernels.perception.light import EYE_LEVEL
from overworld.kernels.spatial import boxes, cells, contacts, queries
from overworld.world.physics.neighbors import Neighbors
from overworld.world.state.map import Map
from overworld.world.state.records import XYZ

Bounds = tuple[float, float, float, float]
"""The middle and the half sizes of an upright rectangle."""
_NUDGE = 0.125
_NUDGES = sorted(
    ((x * _NUDGE, y * _NUDGE) for x in range(-12, 13) for y in range(-12, 13)),
    key=lambda step: step[0] * step[0] + step[1] * step[1],
)
_MOST_SPOTS_TRIED = 20_000
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Ray(NamedTuple):
    clear: float
    """The share of the ray that nothing stops."""
    column: int
    line: int
    box: int
    """What stops it: this row's box, or else that cell."""


class Queries:
    def __init__(self, map_: Map, neighbors: Neighbors) -> None:
        self.rows_near = neighbors.rows_near
        self._map, self._table, self._terrain = map_, map_.table, map_.terrain
        self._floats, self._ints = map_.table.floats, map_.table.ints

    def position(self, row: int) -> XY:
        return self._floats[c.X][row], self._floats[c.Y][row]

    def span(self, row: int) -> XY:
        """The heights of a body's underside and its top."""
        underside = self._floats[c.Z][row] + self._floats[c.BOX_Z][row]
        return underside, underside + self._floats[c.HEIGHT][row]

    def eye(self, row: int) -> XYZ:
        """The point from which a body sees, and at which it is seen."""
        return *self.position(row), self.span(row)[0] + self._floats[c.HEIGHT][row] * EYE_LEVEL

    def bounds(self, row: int) -> Bounds:
        floats, (x, y) = self._floats, self.position(row)
        if not self._ints[c.TRAITS][row] & c.IS_OBJECT:
            return x, y, floats[c.HALF_X][row], floats[c.HALF_Y][row]
        return self.box_bounds(row, (x, y), (floats[c.FACE_X][row], floats[c.FACE_Y][row]))

    def box_bounds(self, row: int, at: XY, facing: XY) -> Bounds:
        """The bounds that an object's box would have at a place, turned to a direction."""
        floats, (x, y), (cos, sin) = self._floats, at, facing
        half_x, half_y = floats[c.HALF_X][row], floats[c.HALF_Y][row]
        return (
            x + floats[c.BOX_X][row] * cos - floats[c.BOX_Y][row] * sin,
            y + floats[c.BOX_X][row] * sin + floats[c.BOX_Y][row] * cos,
            half_x * abs(cos) + half_y * abs(sin),
            half_x * abs(sin) + half_y * abs(cos),
        )

    def box_corners(self, row: int, at: XY) -> list[XY]:
        """Clockwise from the unturned top left."""
        floats, corners = self._floats, []
        cos, sin = floats[c.FACE_X][row], floats[c.FACE_Y][row]
        for side_x, side_y in _CORNERS:
            along = floats[c.BOX_X][row] + side_x * floats[c.HALF_X][row]
            across = floats[c.BOX_Y][row] + side_y * floats[c.HALF_Y][row]
            corners.append((at[0] + along * cos - across * sin, at[1] + along * sin + across * cos))
        return corners

    def box_overlap(self, box: int, point: XY, radius: float = 0.0) -> XYZ:
        """How deep a disc is in a box (negative if apart), and the direction of the way out."""
        return boxes.box_overlap(self._map.arrays.floats, box, *point, radius)

    def is_in_box(self, row: int, box: int, slack: float) -> bool:
        x, y = self.position(row)
        return contacts.meets(self._map.arrays.floats, box, row, x, y, x, y, slack)

    def boxes_near(self, point: XY, reach: float) -> list[int]:
        (x, y), m = point, self._map.arrays
        count = boxes.gather_boxes(
            m.floats, m.ints, m.boxes, x - reach, y - reach, x + reach, y + reach, True
        )
        return list(self._ints[c.NEARBY][:count])

    def rows_in_use_range(self, point: XY, reach: float) -> list[int]:
        """At least those whose body is within reach of a point, or whose `use_range` covers it."""
        floats = self._table.float_table[:, : self._table.rows]
        reaches = np.maximum(floats[c.RADIUS], floats[c.EXTENT]) + reach
        return self.rows_around((*point, 0.0, 0.0), np.maximum(reaches, floats[c.USE_RANGE]))

    def rows_around(self, rect: TileRect, margins: ArrayLike) -> list[int]:
        """Those whose position is within a margin of a rectangle. Each row may have its own."""
        (x, y, width, height), floats = rect, self._table.float_table[:, : self._table.rows]
        is_near = np.abs(floats[c.X] - (x + width / 2)) <= np.add(width / 2, margins)
        is_near &= np.abs(floats[c.Y] - (y + height / 2)) <= np.add(height / 2, margins)
        rows: list[int] = np.flatnonzero(is_near).tolist()
        return rows

    def can_walk(self, row: int, start: XY, end: XY) -> bool:
        return queries.can_walk(self._map.arrays, row, *start, *end, False)

    def cast(self, start: XYZ, end: XYZ, mask: int, ignored: int = c.NOBODY) -> Ray:
        """A ray that solid objects and the terrain in `mask` stop."""
        return Ray(*queries.cast_ray(self._map.arrays, *start, *end, mask, c.IS_OBJECT, ignored))

    def line_of_sight(self, row: int, other: int) -> Ray:
        """Cover hides nobody from close by."""
        return Ray(*sight.sight_ray(self._map.arrays, row, *self.eye(other), other))

    def hiding_spot_of(self, row: int) -> int:
        return sight.hiding_spot_of(self._map.arrays, row)

    def is_exposed(self, row: int, other: int) -> bool:
        """Whether nothing hides one body from another, whatever the range, facing and light."""
        spot = self.hiding_spot_of(other)
        is_open = spot in (c.NOBODY, self._ints[c.OPEN_SPOT][row])
        return is_open and self.line_of_sight(row, other).clear == 1.0

    def blocker_of(self, ray: Ray) -> tuple[GroundKind, XY]:
        """The kind and the middle of the cell that stopped a ray."""
        (left, top), scale = self._terrain.origin, self._terrain.cells_per_tile
        x, y = left + (ray.column + 0.5) / scale, top + (ray.line + 0.5) / scale
        return self._terrain.at(x, y)[0], (x, y)

    def support(self, row: int, point: XY, z: float) -> tuple[float, int]:
        """What a body at about height z would stand on: its height, and its box if it is one."""
        return support_at(self._map.arrays, row, *point, z)

    def fits(self, row: int, point: XY, mask: int) -> bool:
        """Whether a body there is clear of all cells in the mask."""
        return self._is_clear(point, self._floats[c.RADIUS][row], mask)

    def has_room(self, point: XY, radius: float) -> bool:
        """Whether a disc is on plain floor, clear of every solid body at ground level."""
        if not self._is_clear(point, radius, ANY_KIND & ~FLOOR):
            return False
        ground = self._terrain.at(*point)[1]
        return not any(
            self._table.has(row, c.SOLID) and top > ground + STEP_HEIGHT and underside < ground + 1
            for row in self.rows_near(point, radius - cells.SKIN)
            for underside, top in [self.span(row)]
        )

    def nearest_fit(self, row: int, point: XY, z: float, shunned: int = 0) -> XY | None:
        """The point itself if a body can be there, or else the nearest where it can."""
        mask = self._ints[c.STOPPED_BY][row] & ANY_KIND | shunned
        if self.fits(row, point, mask):
            return point
        if self.fits(row, point, mask & UPRIGHT) and self.support(row, point, z)[1] != c.NOBODY:
            return point
        spots = self._spots_from(point, mask)
        return next((spot for spot in spots if self.fits(row, spot, mask)), None)

    def _is_clear(self, point: XY, radius: float, mask: int) -> bool:
        (left, top), scale = self._terrain.origin, self._terrain.cells_per_tile
        x, y = (point[0] - left) * scale, (point[1] - top) * scale
        grid, outside = self._map.arrays.cells, int(self._map.params[c.OUTSIDE])
        return cells.sweep_is_clear(grid, outside, mask, x, y, x, y, radius * scale)

    def _spots_from(self, point: XY, mask: int) -> Iterator[XY]:
        x, y = point
        yield from ((x + dx, y + dy) for dx, dy in _NUDGES)
        (left, top), size = self._terrain.origin, 1 / self._terrain.cells_per_tile
        lines, columns = np.nonzero(self._terrain.cells & mask == 0)
        xs, ys = left + (columns + 0.5) * size, top + (lines + 0.5) * size
        order = np.argsort((xs - x) * (xs - x) + (ys - y) * (ys - y), kind="stable")
        for index in order[:: math.ceil(len(order) / _MOST_SPOTS_TRIED) or 1].tolist():
            yield float(xs[index]), float(ys[index])
            yield float(xs[index]) + size / 2, float(ys[index]) + size / 2
