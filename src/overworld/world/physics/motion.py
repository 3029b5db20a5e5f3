"""Runs the movement kernels, and keeps their scratch memory."""

from typing import Any

import numpy as np

from overworld.kernels.arrays import Ints
from overworld.kernels.movement import avoidance, dodging, looking, motion, orca, steering
from overworld.kernels.spatial.passages import MOST_TILES, Passages
from overworld.world.physics.neighbors import Neighbors
from overworld.world.state.map import Map

_CONTACTS_PER_BODY = 4
_SPARE_CONTACTS = 4096


class Motion:
    def __init__(self, map_: Map, neighbors: Neighbors) -> None:
        self._map, self._neighbors = map_, neighbors
        self._make_room(0)
        self._forget_passages()

    def move(self, awake: Ints, count: int) -> Ints:
        """Steer, avoid and move the awake bodies. Returns their contacts with objects."""
        m = self._map.arrays
        if count > self._room:
            self._make_room(2 * count)
        if self._surface_edits != self._map.surface_edits:
            self._forget_passages()
        grid = self._neighbors.borrow(count)
        steering.steer(m, grid, awake, count)
        avoidance.avoid(m, grid, self._passages, self._lookout, awake, count)
        # The limit follows from the state alone, so that a restored game drops the same contacts.
        contacts = self._contacts[: count * _CONTACTS_PER_BODY + _SPARE_CONTACTS]
        return contacts[: motion.move(m, awake, count, contacts)]

    def _make_room(self, bodies: int) -> None:
        self._room = bodies
        self._contacts = np.zeros(bodies * _CONTACTS_PER_BODY + _SPARE_CONTACTS, np.int64)
        most = looking.MOST_NEIGHBORS
        views: list[Any] = [
            np.zeros(most, np.int64).data,
            np.zeros(most).data,
            np.zeros((most + dodging.WALL_SIDES, orca.PLANE_SIZE)).data,
            np.zeros(bodies + 1, np.int64).data,
        ]
        self._lookout = looking.Lookout._make(views)

    def _forget_passages(self) -> None:
        terrain = self._map.terrain
        self._surface_edits = self._map.surface_edits
        largest = MOST_TILES * terrain.cells_per_tile * terrain.cells_per_tile
        views: list[Any] = [np.zeros(size, np.int32).data for size in (terrain.cells.size, largest)]
        self._passages = Passages._make(views)
