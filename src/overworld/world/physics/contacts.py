"""Keeps track of which bodies touch which objects."""

from bisect import insort
from collections.abc import Iterable
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from overworld.kernels.spatial.contacts import ROW_BITS, compare_contacts, merge_contacts
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map

Contact = tuple[Actor, Actor]
"""A body, and the object that it touches."""
Rows = NDArray[np.int64]
_BOX_MASK = (1 << ROW_BITS) - 1
_FEW = 500


class Contacts:
    def __init__(self, map_: Map) -> None:
        self._map = map_
        self._keys: Rows = np.zeros(0, np.int64)
        self._changes: Rows = np.zeros(0, np.int64)
        self._sifted: tuple[Rows, Rows, Rows] | None = None
        self.on_box: dict[Actor, list[Actor]] = {}

    def update(self, found: Rows, frame: int, candidates: Rows) -> tuple[list[Contact], ...]:
        """Record a frame's contacts, and return those that began and those that ended.

        Only bodies among `candidates` can have moved.
        """
        old = self._keys if len(self._keys) <= _FEW else self._keys_of(candidates)
        if not len(found) and not len(old):
            return [], []
        if len(self._changes) < len(found) + len(old):
            self._changes = np.zeros(2 * (len(found) + len(old)), np.int64)
        ints = self._map.arrays.ints
        count = compare_contacts(ints, frame, old, found, len(found), self._changes)
        if not count:
            return [], []
        changes = self._changes[:count].tolist()
        began = [self._pair(key) for key in changes if key >= 0]
        ended = [self._pair(~key) for key in changes if key < 0]
        self._record(began, ended)
        return began, ended

    def all(self) -> list[Contact]:
        return [self._pair(key) for key in self._keys.tolist()]

    def boxes_touched_by(self, body: Actor) -> list[Actor]:
        keys = self._keys
        return [self._pair(key)[1] for key in keys[keys >> ROW_BITS == body.row].tolist()]

    def add(self, contacts: Iterable[Contact]) -> None:
        self._record(list(contacts), [])

    def sever(self, actor: Actor) -> list[Contact]:
        """Forget an entity's contacts, and return those that it had with other objects."""
        keys = self._keys
        if not len(keys):
            return []
        own = keys[(keys >> ROW_BITS == actor.row) | (keys & _BOX_MASK == actor.row)]
        ended = [self._pair(key) for key in own.tolist()]
        self._record([], ended)
        return [(body, box) for body, box in ended if box is not actor]

    def renumber(self, rows: Rows) -> None:
        self._keys = rows[self._keys >> ROW_BITS] << ROW_BITS | rows[self._keys & _BOX_MASK]

    def _keys_of(self, bodies: Rows) -> Rows:
        """This leaves out the contacts of things at rest, such as rocks on plates."""
        keys = self._keys
        if self._sifted is None or self._sifted[0] is not keys or self._sifted[1] is not bodies:
            self._sifted = keys, bodies, keys[np.isin(keys >> ROW_BITS, bodies)]
        return self._sifted[2]

    def _pair(self, key: int) -> Contact:
        actors = self._map.actors
        return actors[key >> ROW_BITS], actors[key & _BOX_MASK]

    def _record(self, began: list[Contact], ended: list[Contact]) -> None:
        for body, box in ended:
            self.on_box[box].remove(body)
            if not self.on_box[box]:
                del self.on_box[box]
        for body, box in began:
            insort(self.on_box.setdefault(box, []), body, key=attrgetter("row"))
        merged = np.empty(len(self._keys) + len(began), np.int64)
        self._keys = merged[: merge_contacts(self._keys, _packed(began), _packed(ended), merged)]


def _packed(contacts: list[Contact]) -> Rows:
    return np.array(sorted([body.row << ROW_BITS | box.row for body, box in contacts]), np.int64)
