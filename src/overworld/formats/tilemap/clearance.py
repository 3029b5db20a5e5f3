"""Keeps walls from burying what stands beside them, as cells are a little off the drawn shapes."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from overworld.core.geometry.ground import FLOOR, PIT, SOLID_GROUND, WATER
from overworld.core.geometry.terrain import Terrain
from overworld.core.geometry.units import XY
from overworld.formats.tilemap.geometry import Outline
from overworld.formats.tilemap.raster import Indices, Reals, edges_of
from overworld.formats.tilemap.walls import Blocks, Figure

NUDGE = 0.75
"""The farthest that a start is moved, in tiles. A start deeper in a wall is taken as intended."""
_BODY_RADIUS = 0.35
_NO_FOOTING = SOLID_GROUND | WATER | PIT
_STEPS = 12
_NEAREST_FIRST = sorted(
    (
        (x, y)
        for y in range(-_STEPS, _STEPS + 1)
        for x in range(-_STEPS, _STEPS + 1)
        if x * x + y * y <= _STEPS * _STEPS
    ),
    key=lambda step: step[0] * step[0] + step[1] * step[1],
)


class Clearance:
    def __init__(self, terrain: Terrain, patches: Sequence[Blocks | Figure]) -> None:
        self._terrain = terrain
        self._patches = patches
        self._near_row: dict[int, Indices] = {}

    def beside_walls(self, point: XY) -> XY:
        """The nearest place where a body fits, on the same side of every wall and fence."""
        if self._fits(point, SOLID_GROUND):
            return point
        spots = (spot for spot in _around(point, NUDGE) if self._fits(spot, SOLID_GROUND))
        edges = self._edges_near(point)
        return next((spot for spot in spots if not _crosses(point, spot, edges)), point)

    def on_floor(self, point: XY, reach: float) -> XY:
        """The nearest place where a body can stand, for a start that the author did not give."""
        if self._fits(point, _NO_FOOTING):
            return point
        return next(
            (spot for spot in _around(point, reach) if self._fits(spot, _NO_FOOTING)), point
        )

    def dig_out(self, outline: Outline) -> None:
        """Clear the ground under an exit, if all of it is wall."""
        left, top, right, bottom = outline.bounds()
        cells = self._terrain.cells[self._terrain.window((left, top, right - left, bottom - top))]
        if (cells & SOLID_GROUND).all():
            cells[...] = FLOOR

    def surfaced(self, outline: Outline) -> Outline:
        """A box that is sunk in a wall, grown out to each face of the wall that is near."""
        (left, top, right, bottom), (x, y) = outline.bounds(), outline.center()
        terrain, fine = self._terrain, self._terrain.cells_per_tile
        cells = terrain.cells[terrain.window((left, top, right - left, bottom - top))]
        if not (cells.size and (cells & SOLID_GROUND).all()):
            return outline

        def face(side: float, way: int, is_across: bool) -> float:
            first = math.ceil(side * way * fine)
            for line in range(first, math.floor((side * way + NUDGE) * fine) + 1):
                beyond = way * (line + 0.5) / fine
                if terrain.at(*((beyond, y) if is_across else (x, beyond)))[0] == "floor":
                    return way * line / fine
            return side

        left, right = face(left, -1, True), face(right, 1, True)
        top, bottom = face(top, -1, False), face(bottom, 1, False)
        return Outline([(left, top), (right, top), (right, bottom), (left, bottom)], True)

    def _fits(self, point: XY, kinds: int) -> bool:
        x, y, side = point[0] - _BODY_RADIUS, point[1] - _BODY_RADIUS, 2 * _BODY_RADIUS
        (left, top), (width, height) = self._terrain.origin, self._terrain.size
        if not (left <= x <= left + width - side and top <= y <= top + height - side):
            return False
        return not (self._terrain.cells[self._terrain.window((x, y, side, side))] & kinds).any()

    def _edges_near(self, point: XY) -> Reals:
        outlines, places, boxes = self._placed
        x, row = point[0], math.floor(point[1])
        if row not in self._near_row:
            near = (boxes[:, 1] <= row + 1 + NUDGE) & (boxes[:, 3] >= row - NUDGE)
            self._near_row[row] = np.flatnonzero(near)
        found = self._near_row[row]
        found = found[(boxes[found, 0] <= x + NUDGE) & (boxes[found, 2] >= x - NUDGE)]
        edges = (
            edges_of(np.add(outlines[index].points, places[index]), outlines[index].closed)
            for index in found
        )
        return np.concatenate([np.zeros((0, 2, 2)), *edges])

    @cached_property
    def _placed(self) -> tuple[list[Outline], Reals, Reals]:
        """For each shape on the map: its outline, how far that is moved, and its bounds there."""
        outlines: list[Outline] = []
        places, boxes = [np.zeros((0, 2))], [np.zeros((0, 4))]
        for patch in self._patches:
            if isinstance(patch, Figure):
                moves = np.zeros((1, 2)) if patch.places is None else patch.places.astype(float)
                outlines += [patch.outline] * len(moves)
                places.append(moves)
                boxes.append(np.hstack((moves, moves)) + patch.outline.bounds())
        return outlines, np.concatenate(places), np.concatenate(boxes)


def _around(point: XY, reach: float) -> Iterator[XY]:
    step = reach / _STEPS
    return ((point[0] + x * step, point[1] + y * step) for x, y in _NEAREST_FIRST)


def _crosses(start: XY, end: XY, edges: Reals) -> bool:
    """Whether the way from `start`, which may itself lie on an edge, passes through one."""
    a, b, p, q = edges[:, 0], edges[:, 1], np.array(start), np.array(end)
    parted = _side(a, b, p) * _side(a, b, q) < 0
    return bool((parted & (_side(p, q, a) * _side(p, q, b) <= 0)).any())


def _side(start: Reals, end: Reals, point: Reals) -> Reals:
    along, to = end - start, point - start
    return along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0]
