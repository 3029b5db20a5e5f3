"""Keeps track of contacts, and tells objects when one begins or ends."""

from bisect import insort
from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from overworld.core.entity import MapObject
from overworld.core.vocabulary.orders import Run
from overworld.kernels import columns as c
from overworld.kernels import contacts
from overworld.kernels.contacts import ROW_BITS
from overworld.world.actor import GONE, Actor

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_BOX_MASK = (1 << ROW_BITS) - 1
_ROOM_PER_BODY = 4
_FEW = 500
_SPARE_ROOM = 4096


class Touches:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._keys: NDArray[np.int64] = np.zeros(0, np.int64)
        self._found: NDArray[np.int64] = np.zeros(0, np.int64)
        self._changes: NDArray[np.int64] = np.zeros(0, np.int64)
        self._sifted: tuple[object, object, NDArray[np.int64]] | None = None
        self.on_box: dict[Actor, list[Actor]] = {}

    def room(self) -> NDArray[np.int64]:
        """The array in which the motion kernel lists this frame's contacts."""
        size = self._stage.roster.count * _ROOM_PER_BODY + _SPARE_ROOM
        if len(self._found) < size:
            self._found = np.zeros(2 * size, np.int64)
        return self._found[:size]

    def update(self, found: int) -> None:
        stage, old = self._stage, self._keys
        if len(old) > _FEW:
            old = self._of_the_awake()
        if not found and not len(old):
            return
        if len(self._changes) < found + len(self._keys):
            self._changes = np.zeros(2 * (found + len(self._keys)), np.int64)
        count = contacts.compare_contacts(
            stage.space.table.wholes,
            stage.game.frame,
            old,
            self._found,
            found,
            self._changes,
        )
        if not count:
            return
        changes = self._changes[:count].tolist()
        ended = [self._pair(~key) for key in changes if key < 0]
        began = [self._pair(key) for key in changes if key >= 0]
        # All is recorded before anyone is told, so that `touching` is whole in every hook.
        self._record(began, ended)
        self.tell_left(ended)
        for body, box in began:
            if body in self.on_box.get(box, ()):
                self.tell_touched(body, box)

    def pairs(self) -> list[tuple[Actor, Actor]]:
        """Each contact as (body, box), in order."""
        return [self._pair(key) for key in self._keys.tolist()]

    def add(self, pairs: Iterable[tuple[Actor, Actor]]) -> None:
        """Record contacts without telling anyone."""
        self._record(list(pairs), [])

    def sever(self, actor: Actor) -> list[tuple[Actor, Actor]]:
        """Forget the contacts of one that is leaving, and return those of which to tell others."""
        keys = self._keys
        if not len(keys):
            return []
        own = keys[(keys >> ROW_BITS == actor.row) | (keys & _BOX_MASK == actor.row)]
        ended = [self._pair(key) for key in own.tolist()]
        self._record([], ended)
        return [(body, box) for body, box in ended if box is not actor]

    def renumber(self, rows: NDArray[np.int64]) -> None:
        self._keys = rows[self._keys >> ROW_BITS] << ROW_BITS | rows[self._keys & _BOX_MASK]

    def note_arrival(self) -> None:
        """The player has entered the map. An exit underfoot waits until it is stepped on anew."""
        stage, space = self._stage, self._stage.space
        x, y = space.xy(c.PLAYER_ROW)
        for row in space.boxes_near((x, y), space.real[c.RADIUS][c.PLAYER_ROW]):
            box = stage.actor_at(row)
            if box and isinstance(box.definition, MapObject) and not box.definition.notices_arrival:  # noqa: SIM102
                if contacts.meets(space.table.reals, row, c.PLAYER_ROW, x, y, x, y, 0.0):
                    self.add([(stage.player, box)])

    def reconsider(self, body: Actor) -> None:
        """Tell the objects that a body touches of a change in its states."""
        keys = self._keys
        for _, box in [self._pair(key) for key in keys[keys >> ROW_BITS == body.row].tolist()]:
            if box.row != GONE and isinstance(box.definition, MapObject):
                self._stage.game.call(box, box.definition.occupant_changed, body.handle)

    def tell_left(self, ended: list[tuple[Actor, Actor]]) -> None:
        for body, box in ended:
            if box.row != GONE and self._stage.space.has_status(box.row, c.EXISTS):
                self._stage.game.call(box, box.definition.left, body.handle)

    def tell_touched(self, body: Actor, box: Actor) -> None:
        game, definition = self._stage.game, box.definition
        if definition.on_touch is not None and body.row == c.PLAYER_ROW:
            game.scripts.start((Run(definition.on_touch),), box)
        is_felt = (
            isinstance(definition, MapObject) and body.definition.body_class in definition.feels
        )
        if is_felt and GONE not in (body.row, box.row):
            game.call(box, definition.touched, body.handle)

    def _of_the_awake(self) -> NDArray[np.int64]:
        """Without the contacts of things at rest, such as rocks on plates, which cannot change."""
        keys, roster = self._keys, self._stage.roster
        if self._sifted is None or self._sifted[0] is not keys or self._sifted[1] != roster.edition:
            self._sifted = keys, roster.edition, keys[roster.shortlisted(keys >> ROW_BITS)]
        return self._sifted[2]

    def _pair(self, key: int) -> tuple[Actor, Actor]:
        actors = self._stage.actors
        return actors[key >> ROW_BITS], actors[key & _BOX_MASK]

    def _record(self, began: list[tuple[Actor, Actor]], ended: list[tuple[Actor, Actor]]) -> None:
        for body, box in ended:
            self.on_box[box].remove(body)
            if not self.on_box[box]:
                del self.on_box[box]
        for body, box in began:
            insort(self.on_box.setdefault(box, []), body, key=attrgetter("row"))
        keys = self._keys
        if ended:
            keys = np.delete(keys, keys.searchsorted(_keys_of(ended)))
        self._keys = np.sort(np.concatenate((keys, _keys_of(began))))


def _keys_of(pairs: list[tuple[Actor, Actor]]) -> NDArray[np.int64]:
    return np.array([body.row << ROW_BITS | box.row for body, box in pairs], np.int64)
