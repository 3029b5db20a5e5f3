"""Runs the movement kernels, and keeps their scratch memory."""

import numpy as np

from overworld.kernels.arrays import Ints
from overworld.kernels.movement import motion, separation, steering
from overworld.world.state.map import Map

_CONTACTS_PER_BODY = 4
_SPARE_CONTACTS = 4096


class Motion:
    def __init__(self, map_: Map) -> None:
        self._map = map_
        self._room = -1
        self._buckets = np.zeros(0, np.int32)
        self._contacts = np.zeros(0, np.int64)

    def move(self, awake: Ints, count: int) -> Ints:
        """Steer, separate and move the awake bodies. Returns their contacts with objects."""
        m = self._map.arrays
        if count > self._room:
            self._room = 2 * count
            size = self._room * separation.ROOM_PER_BODY + separation.SPARE_ROOM
            self._buckets = np.zeros(size, np.int32)
            self._contacts = np.zeros(self._room * _CONTACTS_PER_BODY + _SPARE_CONTACTS, np.int64)
        steering.steer(m, awake, count)
        separation.separate(m.floats, m.ints, m.params, awake, count, self._buckets)
        # The limit follows from the state alone, so that a restored game drops the same contacts.
        contacts = self._contacts[: count * _CONTACTS_PER_BODY + _SPARE_CONTACTS]
        return contacts[: motion.move(m, awake, count, contacts)]
