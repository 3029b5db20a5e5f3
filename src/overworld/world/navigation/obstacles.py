"""Marks the cells under solid things that stand still, so that routes go round or over them."""

import numpy as np
from numpy.typing import NDArray

from overworld.core.entity import Gate, Waymark
from overworld.core.geometry.ground import COVERED, DOORWAY, GATED, STANDER, STEP_HEIGHT
from overworld.core.geometry.terrain import TileRect, Window
from overworld.core.geometry.trig import distance, unit_vector
from overworld.kernels import layout as c
from overworld.world.navigation.decks import HEADROOM, Decks, Laid, Mask, is_of_use, is_plain_around
from overworld.world.navigation.ground import Doorway
from overworld.world.navigation.router import Router
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor, Deck, Footprint
from overworld.world.state.map import Map

_SLACK = 1e-6
_STANDER_SLACK = 0.5
_PRESENT = c.EXISTS | c.SOLID


class Obstacles:
    def __init__(self, map_: Map, queries: Queries, router: Router) -> None:
        self._map, self._queries, self._router = map_, queries, router
        self._floats, self._ints = map_.table.floats, map_.table.ints
        self._depths: dict[int, NDArray[np.int32]] = {}
        """For each terrain bit, how many obstacles have marked each cell with it."""
        self._decks = Decks(map_.terrain)
        self.standers: dict[Actor, None] = {}
        """The characters that are marked because they held a walker up."""

    def add_stander(self, actor: Actor) -> None:
        if actor.footprint is None:
            actor.footprint = Footprint(*self._queries.position(actor.row), 0.0)
            self.mark(actor, 1)

    def drop_moved_standers(self) -> None:
        for actor in list(self.standers):
            place = actor.footprint
            if place and distance(place[:2], self._queries.position(actor.row)) > _STANDER_SLACK:
                self.update(actor)

    def update(self, actor: Actor) -> None:
        """Mark an entity as it now stands."""
        if isinstance(actor.definition, Waymark):
            self._router.version += 1
        if not (self._ints[c.TRAITS][actor.row] & (c.IS_OBJECT | c.PINNED) or actor.footprint):
            return
        footprint = self._footprint_of(actor.row)
        deck = self._deck_of(actor.row, is_obstacle=footprint is not None)
        if footprint != actor.footprint or deck != actor.deck:
            self.mark(actor, -1)
            actor.footprint, actor.deck = footprint, deck
            self.mark(actor, 1)

    def update_moved(self) -> None:
        for actor in self._map.moved_objects:
            self.update(actor)
        self._map.moved_objects.clear()

    def terrain_changed(self, rect: TileRect) -> None:
        """Take note of an edit, which may also give a use to the things that stand there."""
        map_, table = self._map, self._map.table
        self._repaint(map_.terrain.window(rect))
        self._show_surface()
        for row in self._queries.rows_around(rect, table.float_table[c.EXTENT, : table.rows] + 1):
            if self._ints[c.TRAITS][row] & c.IS_OBJECT and (actor := map_.actor_at(row)):
                self.update(actor)

    def mark(self, actor: Actor, change: int) -> None:
        """Add an actor's footprint and deck to the cells, or with -1 take them away."""
        if actor.footprint is not None:
            bit, (window, inside) = COVERED, self._cells_under(actor.row, actor.footprint)
            if self._ints[c.TRAITS][actor.row] & c.OPENABLE:
                bit = DOORWAY
            elif isinstance(gate := actor.definition, Gate) and (teams := gate.teams_admitted()):
                bit, doorway = GATED, Doorway(window, inside, teams)
                self._router.set_doorway(actor.serial, doorway if change > 0 else None)
            elif not self._ints[c.TRAITS][actor.row] & (c.IS_OBJECT | c.PINNED):
                bit, self.standers[actor] = STANDER, None
                if change < 0:
                    del self.standers[actor]
            self._count(bit, window, inside, change)
        if actor.deck is None:
            return
        if change > 0:
            laid = self._laid(actor.row, actor.deck, is_obstacle=actor.footprint is not None)
            self._map.split_surface()
            self._decks.add(actor, laid)
            self._repaint(laid.window)
        else:
            self._repaint(self._decks.remove(actor))
        self._show_surface()

    def _count(self, bit: int, window: Window, inside: Mask | bool, change: int) -> None:
        """Add to the number of obstacles that mark some cells with a bit."""
        terrain = self._map.terrain
        if bit not in self._depths:
            self._depths[bit] = np.zeros(terrain.cells.shape, np.int32)
        depth, cells = self._depths[bit][window], terrain.cells[window]
        depth += inside * change
        cells[:] = np.where(depth > 0, cells | bit, cells & ~np.uint16(bit))
        self._repaint(window)
        self._router.bits_changed(window, bit)

    def _repaint(self, window: Window) -> None:
        if self._map.surface is not self._map.terrain:
            self._decks.paint(self._map.surface, window, self._depths.get(COVERED))

    def _show_surface(self) -> None:
        self._map.surface_edits += 1
        self._map.params[c.DECKED] = float(bool(self._decks))
        decks = self._decks
        self._router.use_surface(self._map.surface, lambda: decks.has_overpass)

    def _footprint_of(self, row: int) -> Footprint | None:
        floats, ints = self._floats, self._ints
        if not ints[c.TRAITS][row] & (c.IS_OBJECT | c.PINNED):
            return None
        if ints[c.STATUS][row] & _PRESENT != _PRESENT:
            return None
        if ints[c.MODE][row] not in (c.IDLE, c.WAIT) and not ints[c.TRAITS][row] & c.PINNED:
            return None
        x, y = self._queries.position(row)
        underside = self._queries.span(row)[0] - self._map.terrain.at(x, y)[1]
        if underside >= HEADROOM or underside + floats[c.HEIGHT][row] <= STEP_HEIGHT:
            return None
        return Footprint(x, y, floats[c.YAW][row])

    def _deck_of(self, row: int, *, is_obstacle: bool) -> Deck | None:
        """A platform that only pauses at a stop is none: it would leave with the walker."""
        ints = self._ints
        if ints[c.TRAITS][row] & (c.IS_OBJECT | c.OPENABLE) != c.IS_OBJECT or ints[c.ADMITS][row]:
            return None
        stays = ints[c.MODE][row] in (c.IDLE, c.WAIT) and ints[c.TIMER][row] == c.ENDLESS
        if ints[c.STATUS][row] & _PRESENT != _PRESENT or not stays:
            return None
        place = Footprint(*self._queries.position(row), self._floats[c.YAW][row])
        if is_plain_around(self._map.terrain, self._window_of(row, place)):
            return None
        deck = Deck(place, *self._queries.span(row))
        laid = self._laid(row, deck, is_obstacle=is_obstacle)
        return deck if is_of_use(self._map.terrain, laid) else None

    def _laid(self, row: int, deck: Deck, *, is_obstacle: bool) -> Laid:
        window = self._window_of(row, deck.place)
        return Laid(deck, window, self._inside(row, deck.place, window, _SLACK), is_obstacle)

    def _cells_under(self, row: int, place: Footprint) -> tuple[Window, Mask | bool]:
        """All that a box overlaps."""
        window, (cos, sin) = self._window_of(row, place), unit_vector(place.yaw)
        if not (cos and sin):
            return window, True
        spread = (abs(cos) + abs(sin)) / 2 / self._map.terrain.cells_per_tile - _SLACK
        return window, self._inside(row, place, window, spread)

    def _window_of(self, row: int, place: Footprint) -> Window:
        x, y, wide, deep = self._queries.box_bounds(row, place[:2], unit_vector(place.yaw))
        return self._map.terrain.window((x - wide, y - deep, 2 * wide, 2 * deep))

    def _inside(self, row: int, place: Footprint, window: Window, spread: float) -> Mask:
        """The cells of a window whose middles are in a box that is grown by `spread`."""
        terrain, (cos, sin) = self._map.terrain, unit_vector(place.yaw)
        x, y, _, _ = self._queries.box_bounds(row, place[:2], (cos, sin))
        size, (lines, columns) = 1 / terrain.cells_per_tile, np.ogrid[window]
        dx = terrain.origin[0] + (columns + 0.5) * size - x
        dy = terrain.origin[1] + (lines + 0.5) * size - y
        inside: Mask = np.abs(dx * cos + dy * sin) < self._floats[c.HALF_X][row] + spread
        inside &= np.abs(dy * cos - dx * sin) < self._floats[c.HALF_Y][row] + spread
        return inside
