"""Marks the cells under solid things that stand still, so that routes go round them."""

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.ground import COVERED, DOORWAY, STEP_HEIGHT
from overworld.core.geometry.trig import unit_vector
from overworld.kernels import layout as c
from overworld.world.navigation.router import Router
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor, Footprint
from overworld.world.state.map import Map

_HEADROOM = 1.0
_SLACK = 1e-6


class Obstacles:
    def __init__(self, map_: Map, queries: Queries, router: Router) -> None:
        self._map, self._queries, self._router = map_, queries, router
        self._floats, self._ints = map_.table.floats, map_.table.ints
        self._depths: dict[int, NDArray[np.int32]] = {}
        """For each terrain bit, how many obstacles have marked each cell with it."""

    def update(self, actor: Actor) -> None:
        """Mark an entity as it now stands."""
        footprint = self._footprint_of(actor.row)
        if footprint != actor.footprint:
            self.mark(actor, -1)
            actor.footprint = footprint
            self.mark(actor, 1)

    def update_moved(self) -> None:
        for actor in self._map.moved_objects:
            self.update(actor)
        self._map.moved_objects.clear()

    def _footprint_of(self, row: int) -> Footprint | None:
        floats, ints = self._floats, self._ints
        if not ints[c.TRAITS][row] & (c.IS_OBJECT | c.PINNED):
            return None
        if ints[c.STATUS][row] & (c.EXISTS | c.SOLID) != c.EXISTS | c.SOLID:
            return None
        if ints[c.MODE][row] not in (c.IDLE, c.WAIT) and not ints[c.TRAITS][row] & c.PINNED:
            return None
        x, y = self._queries.position(row)
        underside = self._queries.span(row)[0] - self._map.terrain.at(x, y)[1]
        if underside >= _HEADROOM or underside + floats[c.HEIGHT][row] <= STEP_HEIGHT:
            return None
        return Footprint(x, y, floats[c.YAW][row])

    def mark(self, actor: Actor, change: int) -> None:
        """Add an actor's footprint to the cells, or with -1 take it away."""
        if (footprint := actor.footprint) is None:
            return
        floats, terrain, row = self._floats, self._map.terrain, actor.row
        cos, sin = unit_vector(footprint.yaw)
        half_x, half_y = floats[c.HALF_X][row], floats[c.HALF_Y][row]
        x, y, wide, deep = self._queries.box_bounds(row, (footprint.x, footprint.y), (cos, sin))
        window = terrain.window((x - wide, y - deep, 2 * wide, 2 * deep))
        inside: NDArray[np.bool_] | bool = True
        if cos and sin:
            size = 1 / terrain.cells_per_tile
            lines, columns = np.ogrid[window]
            dx = terrain.origin[0] + (columns + 0.5) * size - x
            dy = terrain.origin[1] + (lines + 0.5) * size - y
            spread = size / 2 * (abs(cos) + abs(sin)) - _SLACK
            inside = np.abs(dx * cos + dy * sin) < half_x + spread
            inside &= np.abs(dy * cos - dx * sin) < half_y + spread
        bit = DOORWAY if self._ints[c.TRAITS][row] & c.OPENABLE else COVERED
        if bit not in self._depths:
            self._depths[bit] = np.zeros(terrain.cells.shape, np.int32)
        depth, cells = self._depths[bit][window], terrain.cells[window]
        depth += inside * change
        cells[:] = np.where(depth > 0, cells | bit, cells & ~np.uint16(bit))
        self._router.changed(only_bits=True)
