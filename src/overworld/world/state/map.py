"""The state of the map that is running: its terrain, its table, and its actors by row and name."""

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from overworld.core.entity import EVERYWHERE, PLAYER
from overworld.core.geometry.units import XY
from overworld.core.rng import stream_for
from overworld.core.shapes import Reading
from overworld.kernels import layout as c
from overworld.kernels.arrays import MapArrays
from overworld.kernels.movement.refuge import SCRATCH_SIZE
from overworld.kernels.spatial.boxes import INDEX_SIZE
from overworld.level.kinds import EntityShape
from overworld.level.level import Level
from overworld.world.state.actor import GONE, Actor, removed_actor
from overworld.world.state.ground import Ground
from overworld.world.state.molds import Mold, Molds
from overworld.world.state.programs import Programs
from overworld.world.state.records import XYZ
from overworld.world.state.searches import Search
from overworld.world.state.table import BLANK, Table
from overworld.world.state.timers import Timers
from overworld.world.state.wiring import Wiring

NOBODY = c.NOBODY
"""In place of a row."""
_COMPACT_FROM = 64


class Noise(NamedTuple):
    """In tiles."""

    x: float
    y: float
    z: float
    loudness: float
    """For a call, how far it carries."""
    by: str | None = None
    calls_to: XY | None = None


def room_code(name: str) -> int:
    """A number for a room, which a float holds exactly."""
    if name in ("", EVERYWHERE):
        return c.EVERY_ROOM if name else c.OUTDOORS
    return stream_for(name) + 1


class Map:
    def __init__(self, key: str, level: Level) -> None:
        """An empty map: not even the player is on it."""
        self.key, self.level, self.units = key, level, level.units
        self.reading = Reading(level.units, level.units)
        self.entity_shape = EntityShape(level.kinds, level.written_in)

        self.params = cast("list[float]", np.zeros(c.PARAM_COUNT).data)
        self.ground = Ground(level.terrain, self.params)
        self.terrain = self.surface = self.ground.terrain
        """The surface is the terrain with bridges laid over it. It is kept by `Obstacles`."""
        self.surface_edits = 0
        self.table = Table(len(level.entities) + 1)
        self.programs, self.molds = Programs(), Molds()
        self.boxes = np.zeros(INDEX_SIZE, np.int64)
        self._scratch = np.empty(SCRATCH_SIZE, np.int32)
        self.arrays = self._gather_arrays()

        self.actors: list[Actor] = []
        """By row. A vacant row stays until the table is next compacted."""
        self.by_name: dict[str, Actor] = {}
        self.by_serial: dict[int, Actor] = {}
        self.timers = Timers(self.by_serial)
        self.wiring = Wiring(self.by_name)
        self.next_serial = 0
        self.next_decision = 0
        """The serial from which waiting wakes are served."""
        self.lap_end = 0
        """`next_serial` when that last began its round, or 0 if nobody had to wait."""
        self.suffixes: dict[str, int] = {}
        """The last number that was added to each repeated name."""
        self.removed: dict[str, None] = {}
        """The level's own entities that have been removed."""
        self.streams: dict[str, int] = {}
        """Where each name's last life left its random stream. The next goes on from there."""
        self.moved_objects: dict[Actor, None] = {}
        """Objects that began or ended an order this frame, and may block other routes now."""
        self.has_stirred = True
        """A body may have moved, come or gone since the neighbor grid last held them all."""
        self.noises: list[Noise] = []
        """Those that minds will hear on the next frame."""
        self.searches: list[Search] = []
        self.missing: dict[str, XYZ] = {}
        """Where each piece of loot was that has gone, on a map where a mind looks out for that."""
        self.stride = 0.0
        """How far the player has walked since the last footstep."""
        self.has_grid_bodies = False
        """Whether any has come onto the map. Until then, the grid costs nothing."""
        self.water_level = level.settings.water_level
        self.inside = ""

    def make_room(self, more: int) -> None:
        """For so many more actors."""
        capacity = self.table.capacity
        self.table.make_room(more)
        if self.table.capacity != capacity:
            self.arrays = self._gather_arrays()

    def add(
        self, actor: Actor, seed: int, serial: int | None = None, mold: Mold | None = None
    ) -> None:
        """Give an actor a row, which with no mold is blank. The player's is always the first."""
        name, table = actor.name, self.table
        # First, as it runs a game's own code, which may raise.
        self.wiring.connect(actor, mold.reads if mold else None)
        if serial is None:
            serial, self.next_serial = self.next_serial, self.next_serial + 1
        if name == PLAYER and self.actors:
            row, self.actors[c.PLAYER_ROW] = c.PLAYER_ROW, actor
        else:
            if (row := table.rows) == table.capacity:
                self.make_room(1)
            table.rows += 1
            self.actors.append(actor)
        stream = self.streams.get(name) if actor.stream is None else actor.stream
        stream = stream_for(seed, name) if stream is None else stream
        actor.row, actor.serial, actor.stream = row, serial, None
        table.claim(row, serial, stream, mold.values if mold else BLANK)
        if mold:
            table.floats[c.X][row], table.floats[c.Y][row] = self.units.to_tiles(
                actor.definition.at
            )
        self.by_name[name] = self.by_serial[serial] = actor

    def remove(self, actor: Actor) -> None:
        self.wiring.disconnect(actor)
        del self.by_name[actor.name], self.by_serial[actor.serial]
        self.moved_objects.pop(actor, None)
        if actor.is_native and actor.name != PLAYER:
            self.removed[actor.name] = None
        # The actor may go on to another map, where it has a row again.
        self.actors[actor.row], actor.row = _VACANT, GONE

    def used_streams(self, actors: Iterable[Actor], seed: int) -> dict[str, int]:
        """For `streams`. Those that never drew a number, such as most shots, need no entry."""
        streams = ((actor.name, self.table.stream(actor.row)) for actor in actors)
        return {name: state for name, state in streams if state != stream_for(seed, name)}

    @property
    def residents(self) -> list[Actor]:
        """All but the player, in file order and then as spawned."""
        return [actor for actor in self.actors[1:] if actor is not _VACANT]

    def actor_at(self, row: int) -> Actor | None:
        actor = _VACANT if row == c.NOBODY else self.actors[row]
        return None if actor is _VACANT else actor

    def exists(self, actor: Actor) -> bool:
        return actor.row != GONE and self.table.ints[c.STATUS][actor.row] & c.EXISTS != 0

    def present(self, name: str) -> Actor | None:
        """The entity of that name, if it exists just now."""
        actor = self.by_name.get(name)
        return actor if actor and self.table.ints[c.STATUS][actor.row] & c.EXISTS else None

    def is_at_hand(self, actor: Actor) -> bool:
        """Whether an entity exists, and belongs to the room that the player is in."""
        return self.exists(actor) and (
            actor.name == PLAYER or actor.inside in (self.inside, EVERYWHERE)
        )

    def enter_room(self, name: str) -> None:
        self.inside = name
        self.params[c.CURRENT_ROOM] = float(room_code(name))

    @property
    def is_sparse(self) -> bool:
        """Whether enough rows are vacant for compacting to be worth it."""
        living = len(self.by_name)
        return len(self.actors) - living > max(_COMPACT_FROM, living // 4)

    def compact(self) -> NDArray[np.int64]:
        """Close up the vacant rows. Returns each old row's new number."""
        self.actors = [actor for actor in self.actors if actor is not _VACANT]
        renumbered = self.table.compact([actor.row for actor in self.actors])
        for row, actor in enumerate(self.actors):
            actor.row = row
        return renumbered

    def split_surface(self) -> None:
        """Give the surface cells of its own, which most maps never need."""
        if self.surface is self.terrain:
            surface = self.surface = copy(self.terrain)
            surface.cells, surface.heights = surface.cells.copy(), surface.heights.copy()
            self.arrays = self._gather_arrays()

    def _gather_arrays(self) -> MapArrays:
        # A compiled kernel takes a memoryview far quicker than an array.
        table, terrain, surface = self.table, self.terrain, self.surface
        ground = terrain.cells, terrain.heights, surface.cells, surface.heights
        arrays = table.float_table, table.int_table, *ground, self.boxes, self._scratch
        views: list[Any] = [array.data for array in arrays]
        return MapArrays._make([*views, self.params])


_VACANT = removed_actor("")
