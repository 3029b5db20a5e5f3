"""Puts bodies where they fit, and keeps all that depends on their places up to date."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from overworld.core.entity import MapObject
from overworld.core.errors import input_error
from overworld.core.geometry.ground import UPRIGHT
from overworld.core.geometry.units import XY
from overworld.kernels import layout as c
from overworld.kernels.movement import placing
from overworld.kernels.spatial.boxes import update_box
from overworld.world.physics.grid import GridBodies
from overworld.world.physics.queries import Queries
from overworld.world.physics.shapes import unit_vector
from overworld.world.state.actor import Actor
from overworld.world.state.ground import Edit
from overworld.world.state.map import Map

Listener = Callable[[Actor], None]
_HALF_A_TILE = 0.5


class Placement:
    def __init__(
        self,
        map_: Map,
        queries: Queries,
        grid: GridBodies,
        on_teleport: Listener,
        on_change: Listener,
    ) -> None:
        """`on_change` hears of each change to a body's place, solidity or existence."""
        self._map, self._table, self._queries = map_, map_.table, queries
        self._floats, self._ints = map_.table.floats, map_.table.ints
        self._grid, self._on_teleport, self._on_change = grid, on_teleport, on_change

    def appear(self, actor: Actor, at: XY | None = None) -> bool:
        """Bring a body into the world, at its start or on the ground elsewhere. Returns False if
        that was in a wall."""
        definition, row, map_ = actor.definition, actor.row, self._map
        units, floats = map_.units, self._floats
        start = units.to_tiles(definition.at)
        is_plain = definition.z is None and not definition.drop_to_ground
        is_plain = is_plain and at is None and not definition.starts_airborne
        if is_plain and placing.appear_on_floor(map_.arrays, row, start[0], start[1]):
            actor.home, actor.home_z = definition.at, floats[c.Z][row] * units.tile_size
            map_.has_stirred = self._table.has_new_work = True
            return True
        wanted = start if at is None else at
        z = None if definition.z is None or wanted != start else definition.z / units.tile_size
        if self._ints[c.TRAITS][row] & c.FLOATS and not map_.terrain.bounded:
            z = floats[c.GROUND_Z][row] = map_.water_level / units.tile_size
        if definition.drop_to_ground:
            level = self._queries.support(row, wanted, z or 0.0)[0]
            z = level if level > map_.params[c.LOWEST_Z] else z
        spot = self.teleport(actor, wanted, z)
        if definition.starts_airborne:
            self._table.set(row, c.GROUNDED, False)
        actor.home = definition.at if spot == start else units.from_tiles(*spot)
        actor.home_z = floats[c.Z][row] * units.tile_size
        self._ints[c.STATUS][row] |= c.EXISTS
        self._ints[c.BORN][row] = int(map_.params[c.FRAME])
        self._changed(actor)
        # On the grid, anywhere in a tile stands for its center.
        leeway = _HALF_A_TILE if self._grid.has(row) else 0.0
        return max(abs(spot[0] - wanted[0]), abs(spot[1] - wanted[1])) <= leeway

    def disappear(self, actor: Actor) -> None:
        """Take a body out of the world, and drop whatever stood on it."""
        self._table.set(actor.row, c.EXISTS | c.RUNS | c.THINKS, False)
        self._changed(actor)
        for walker in self._table.rows_where(c.BLOCKER, actor.row):
            self._ints[c.BLOCKER][walker] = c.NOBODY
        if isinstance(actor.definition, MapObject):
            for rider in self._table.rows_where(c.SUPPORT, actor.row):
                self._ints[c.SUPPORT][rider] = c.NOBODY
                self._table.set(rider, c.GROUNDED, False)
                self._table.rouse(rider)

    def teleport(self, actor: Actor, point: XY, z: float | None = None) -> XY:
        """To a point, or to the nearest at which the body fits. Returns where it went."""
        row, status = actor.row, self._ints[c.STATUS][actor.row]
        exists, height = status & c.EXISTS, self._floats[c.Z][row] if z is None else z
        if self._is_fixture(row):
            if z is None and not exists:
                height = self._map.terrain.at(*point)[1]
        elif not status & c.EXTERNAL:
            point = self._fitting(actor, point, height)
        placing.set_down(self._map.arrays, row, *point, height, z is not None)
        self._table.rouse(row)
        if self._grid.has(row):
            self._grid.put(row, point)
        self._on_teleport(actor)
        if exists:
            self._changed(actor)
        return point

    def turn(self, actor: Actor, degrees: float) -> None:
        floats, row = self._floats, actor.row
        floats[c.FACE_X][row], floats[c.FACE_Y][row] = unit_vector(degrees)
        floats[c.AIM_X][row] = floats[c.AIM_Y][row] = 0.0
        if isinstance(actor.definition, MapObject):
            floats[c.YAW][row] = floats[c.LAST_YAW][row] = degrees
            self._changed(actor)

    def set_solid(self, actor: Actor, value: bool) -> None:
        if self._table.has(actor.row, c.SOLID) != value:
            self._table.set(actor.row, c.SOLID, value)
            self._table.disturb(actor.row)
            self._changed(actor)

    @contextmanager
    def reshaping(self, actor: Actor) -> Iterator[None]:
        """For a change to a body's size or traits. It keeps its place and its motion."""
        table, row = self._table, actor.row
        exists = table.has(row, c.EXISTS)
        table.set(row, c.EXISTS, False)
        self._changed(actor)
        with table.deriving_anew(row):
            yield
        table.set(row, c.EXISTS, exists)
        table.disturb(row, c.WAY_CLEAR)
        self._changed(actor)

    def require_room(self, actor: Actor, radius: float, stopped_by: int) -> None:
        """Raise if a body would fit nowhere, were it so wide and stopped by such ground."""
        row, radii, masks = actor.row, self._floats[c.RADIUS], self._ints[c.STOPPED_BY]
        was, radii[row], masks[row] = (radii[row], masks[row]), radius, stopped_by
        try:
            if self._is_free(row):
                self._fitting(actor, self._queries.position(row), self._floats[c.Z][row])
        finally:
            radii[row], masks[row] = was

    def unbury(self, actor: Actor) -> None:
        """Move a body that is in a wall to the nearest floor."""
        if self._is_buried(actor.row):
            self.teleport(actor, self._queries.position(actor.row))

    def unbury_all(self) -> None:
        found = np.empty(self._table.rows, np.int64)
        for row in found[: placing.list_in_walls(self._map.arrays, found)].tolist():
            self.unbury(self._map.actors[row])

    def resettle(self, actor: Actor) -> None:
        """Place a body anew where it is: what it stood on, or had found clear, may have changed."""
        row = actor.row
        if self._is_fixture(row):
            self._on_change(actor)
            return
        rise = self._floats[c.RISE][row]
        self.teleport(actor, self._queries.position(row), self._floats[c.Z][row])
        self._floats[c.RISE][row] = rise
        self._table.disturb(row, c.WAY_CLEAR)

    def edit_terrain(self, edit: Edit) -> None:
        """Change the ground, and move whoever it buries. With no room for one, change nothing."""
        queries, table = self._queries, self._table
        rows = queries.rows_around(edit.rect, table.float_table[c.RADIUS, : table.rows] + 1)
        actors = [actor for actor in map(self._map.actor_at, rows) if actor]
        with self._map.ground.editing(edit):
            buried = [actor for actor in actors if self._is_buried(actor.row)]
            for actor in buried:
                if self._nearest_place(actor.row, queries.position(actor.row), 0.0) is None:
                    cause = "it would have no room left"
                    raise input_error(cause, "Leave some floor.", entity=actor.name)
        table.disturb_all()
        for actor in buried:
            self.teleport(actor, queries.position(actor.row))
        for actor in actors:
            self._follow_ground(actor.row)

    def follow_water(self) -> None:
        """On open ground, put those that float at the water level."""
        map_, floats = self._map, self._floats
        for row in self._table.rows_with(c.TRAITS, c.FLOATS):
            if (actor := map_.actor_at(row)) and not map_.terrain.bounded:
                actor.home_z, level = map_.water_level, map_.water_level / map_.units.tile_size
                floats[c.Z][row] += level - floats[c.GROUND_Z][row]
                floats[c.GROUND_Z][row] = level

    def reindex(self) -> None:
        """Index every body anew, after rows have been renumbered or overwritten."""
        map_, table = self._map, self._table
        map_.boxes[:], table.float_table[c.SLEEP_X] = 0, c.FAR
        table.int_table[[c.BUCKET, c.SHADOW]] = c.NOBODY
        for row in table.rows_with(c.TRAITS, c.IS_OBJECT):
            self._index(row)
        is_walker = table.int_table[c.TRAITS, : table.rows] & c.IS_OBJECT == 0
        widest = table.float_table[c.RADIUS, : table.rows].max(initial=0.0, where=is_walker)
        map_.params[c.WIDEST_RADIUS] = max(map_.params[c.WIDEST_RADIUS], float(widest))
        map_.has_stirred = True

    def _changed(self, actor: Actor) -> None:
        self._index(actor.row)
        self._table.rouse(actor.row)
        self._on_change(actor)

    def _index(self, row: int) -> None:
        params, self._map.has_stirred = self._map.params, True
        if self._ints[c.TRAITS][row] & c.IS_OBJECT:
            update_box(self._map.arrays, row)
        elif self._floats[c.RADIUS][row] > params[c.WIDEST_RADIUS]:
            params[c.WIDEST_RADIUS] = self._floats[c.RADIUS][row]

    def _nearest_place(self, row: int, point: XY, z: float) -> XY | None:
        if self._grid.has(row):
            return self._grid.free_center(row, point, z)
        return self._queries.nearest_fit(row, point, z)

    def _fitting(self, actor: Actor, point: XY, z: float) -> XY:
        spot = self._nearest_place(actor.row, point, z)
        if spot is None:
            fix = "Give the map more floor, or make the entity smaller."
            raise input_error("there is no room for it anywhere", fix, entity=actor.name)
        return spot

    def _follow_ground(self, row: int) -> None:
        """Rise with the ground, or begin to fall."""
        if self._is_free(row):
            z = self._floats[c.Z][row]
            level = self._queries.support(row, self._queries.position(row), z)[0]
            self._floats[c.Z][row] = max(z, level)
            # A loose object is only looked at again once it is off the ground.
            is_adrift = level < z or self._ints[c.TRAITS][row] & c.IS_OBJECT
            self._table.disturb(row, c.UNCARRIED | (c.GROUNDED if is_adrift else 0))

    def _is_fixture(self, row: int) -> bool:
        return bool(self._ints[c.TRAITS][row] & (c.IS_OBJECT | c.LOOSE) == c.IS_OBJECT)

    def _is_free(self, row: int) -> bool:
        """Whether the terrain decides where it can be."""
        status = self._ints[c.STATUS][row]
        return status & (c.EXISTS | c.EXTERNAL) == c.EXISTS and not self._is_fixture(row)

    def _is_buried(self, row: int) -> bool:
        mask, queries = self._ints[c.STOPPED_BY][row] & UPRIGHT, self._queries
        return self._is_free(row) and not queries.fits(row, queries.position(row), mask)
