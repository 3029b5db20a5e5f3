"""Reads many bodies at once, for drawing. It changes no state."""

import numpy as np
from numpy.typing import NDArray

from overworld.core.geometry.terrain import TileRect
from overworld.core.geometry.units import FRAME_RATE, Units
from overworld.core.vocabulary.arrays import Arrays
from overworld.core.vocabulary.states import StateRule, states_that
from overworld.kernels import layout as c
from overworld.kernels import poses
from overworld.kernels.arrays import Ints
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.map import Map

_INVISIBLE = states_that(StateRule.INVISIBLE)
_DIRECTIONS = np.array(["right", "left", "down", "up"], object)
_PAIRS, _NUMBERS, _FLAGS = 4, 4, 4
"""How many arrays of each kind `poses.Poses` has, in that order."""


class Poses:
    def __init__(self, map_: Map) -> None:
        self._map, self._table = map_, map_.table
        self._labelled: list[Actor] = []
        self._names = self._types = np.zeros(0, object)
        """By row, for as many of that list as have been read."""

    def of_all(self, draw_lag: float) -> Arrays:
        table = self._table
        rows = np.flatnonzero(table.int_table[c.STATUS, : table.rows] & c.EXISTS != 0)
        return self.of_rows(rows.astype(np.int64, copy=False), self._map.units, draw_lag)

    def of_rows(self, rows: Ints, units: Units, draw_lag: float) -> Arrays:
        count = len(rows)
        out = poses.Poses._make(
            [
                *np.empty((_PAIRS, count, 2)),
                *np.empty((_NUMBERS, count)),
                *np.empty((_FLAGS, count), np.bool_),
            ]
        )
        lens = poses.Lens(float(units.tile_size), units.y_up, units.bottom, draw_lag / FRAME_RATE)
        directions = np.empty_like(rows)
        poses.read_poses(self._map.arrays, lens, rows, out, directions)
        out.visible[self._invisible_among(rows)] = False
        self._label_new_rows()
        return Arrays(self._names[rows], self._types[rows], _DIRECTIONS[directions], *out)

    def rows_in_view(self, rect: TileRect) -> Ints:
        """The visible bodies that reach into a rectangle, from the top of the screen down."""
        (x, y, width, height), found = rect, np.empty(self._table.rows, np.int64)
        rows = found[: poses.list_in_view(self._map.arrays, x, y, x + width, y + height, found)]
        rows = np.delete(rows, self._invisible_among(rows))
        floats = self._table.float_table
        return rows[np.lexsort((floats[c.Z, rows], floats[c.Y, rows]))]

    def _invisible_among(self, rows: Ints) -> list[int]:
        """Their places in the list. Every state that is not drawn also conceals."""
        unseen: NDArray[np.intp] = np.flatnonzero(self._table.int_table[c.STATUS][rows] & c.UNSEEN)
        actors = self._map.actors
        return [place for place in unseen.tolist() if actors[rows[place]].states & _INVISIBLE]

    def _label_new_rows(self) -> None:
        """A row keeps its owner until the map makes a new list of actors."""
        actors = self._map.actors
        if actors is not self._labelled:
            self._labelled, self._names, self._types = actors, self._names[:0], self._types[:0]
        if new := actors[len(self._names) :]:
            self._names = np.append(self._names, np.array([it.name for it in new], object))
            types = [it.type if it.row != GONE else "" for it in new]
            self._types = np.append(self._types, np.array(types, object))
