"""The map that is running: its entities, and one frame's way through the kernels."""

from collections import ChainMap
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from overworld.core.entity import EVERYWHERE, PLAYER, EntityDef, MapObject
from overworld.core.errors import OverworldError
from overworld.core.shapes import Reading
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.events import Removed, Spawned, Switched
from overworld.kernels import columns as c
from overworld.kernels import crowding, motion, senses, steering
from overworld.level.kinds import EntityShape
from overworld.level.level import Level
from overworld.level.names import suffixed
from overworld.world.actor import GONE, NO_STATES, Actor, Control, Runner
from overworld.world.bodies import Bodies, room_code
from overworld.world.control import Controller
from overworld.world.entity import Entity
from overworld.world.noises import Noises
from overworld.world.roster import Roster
from overworld.world.routes import Routes
from overworld.world.space import Space
from overworld.world.states import States
from overworld.world.table import LINKS
from overworld.world.teams import Teams
from overworld.world.timers import Timers
from overworld.world.touches import Touches
from overworld.world.turns import Turns
from overworld.world.wiring import Wiring

if TYPE_CHECKING:
    from overworld.world.game import Game

_TIDY_FROM = 64


class Stage:
    def __init__(self, game: "Game", key: str, level: Level) -> None:
        """An empty stage: not even the player is on it."""
        self.game = game
        self.key = key
        self.level = level
        self.units = level.units
        self.reading = Reading(level.units, level.units)
        self.entity_shape = EntityShape(level.kinds, level.written_in)
        self.space = Space(level.terrain, len(level.entities) + 1)
        self.actors: list[Actor] = []
        """By row. A removed one stays until the table is next closed up."""
        self.by_name: dict[str, Actor] = {}
        self.by_serial: dict[int, Actor] = {}
        self.next_serial = 0
        self.suffixes: dict[str, int] = {}
        self.removed: dict[str, None] = {}
        """The level's own entities that have been removed."""
        self.resting: dict[Actor, None] = {}
        """Objects that began or ended an order this frame, and may cover other cells now."""
        self.roster = Roster(self.space)
        self.bodies = Bodies(self)
        self.routes = Routes(self)
        self.control = Controller(self)
        self.wiring = Wiring(self)
        self.touches = Touches(self)
        self.timers = Timers(self)
        self.states = States(self)
        self.teams = Teams(self.space)
        self.turns = Turns(self)
        self.noises = Noises(self)
        self.inside = ""
        self.water_level = level.settings.water_level
        self._leaving: list[Actor] = []
        self._buckets = np.zeros(0, np.int32)
        self._set_lens()

    @property
    def player(self) -> Actor:
        return self.actors[c.PLAYER_ROW]

    def actor_at(self, row: int) -> Actor | None:
        actor = None if row == c.NOBODY else self.actors[row]
        return actor if actor is not None and actor.row != GONE else None

    def present(self, name: str) -> Actor | None:
        """The entity of that name, if it exists just now."""
        actor = self.by_name.get(name)
        return actor if actor and self.space.has_status(actor.row, c.EXISTS) else None

    def is_at_hand(self, actor: Actor) -> bool:
        """Whether it exists, and belongs where the player is."""
        exists = actor.row != GONE and self.space.has_status(actor.row, c.EXISTS)
        return exists and (
            actor.name == PLAYER or actor.definition.inside in (self.inside, EVERYWHERE)
        )

    def enter_room(self, name: str) -> None:
        self.inside = name
        self.space.dial[c.CURRENT_ROOM] = float(room_code(name))

    def serial_of(self, actor: Actor) -> int:
        return int(self.space.whole[c.SERIAL][actor.row])

    def add(
        self, definition: EntityDef, *, is_spawned: bool = False, serial: int | None = None
    ) -> Actor:
        """Give a definition its row. It does not exist until it appears."""
        actor = Actor(self, definition, self.space.table.add(), is_spawned)
        actor.handle = Entity(actor)
        if serial is None:
            serial, self.next_serial = self.next_serial, self.next_serial + 1
        self.actors.append(actor)
        self.by_name[actor.name] = self.by_serial[serial] = actor
        self.space.whole[c.SERIAL][actor.row] = serial
        self.bodies.shape(actor)
        self.wiring.connect(actor)
        return actor

    def ghost(self, name: str) -> Actor:
        """A stand-in for one that has been removed."""
        actor = Actor(self, EntityDef(name=name, at=(0.0, 0.0)), GONE, is_spawned=True)
        actor.handle = Entity(actor)
        return actor

    def add_player(self, serial: int | None = None) -> Actor:
        at = self.game.player.at or (0.0, 0.0)
        return self.add(
            msgspec.structs.replace(self.game.player, name=PLAYER, at=at), serial=serial
        )

    def appear(self, actor: Actor) -> bool:
        """Bring an entity into the world at its start. Returns False if that was in a wall."""
        fitted = self.bodies.settle_in(actor)
        self.space.set_status(actor.row, c.EXISTS)
        self.space.whole[c.BORN][actor.row] = self.game.frame
        self.bodies.changed(actor)
        self.control.wake(actor)
        self.wiring.changed(("on", actor.name))
        return fitted

    def begin(self, actor: Actor) -> None:
        """Let the type of one that has appeared set it up."""
        if actor.definition.vanish_beyond is not None:
            self.states.watch_distance(actor)
        self.game.call(actor, actor.definition.start)
        if actor.row != GONE and actor.definition.interaction is not None:
            self.game.call(actor, actor.definition.interaction.start)
        if actor.row != GONE and isinstance(actor.definition, MapObject):
            self.wiring.pending[actor] = None

    def spawn(self, definition: EntityDef) -> Actor:
        """Add an entity during play. If there is no room for it, nothing is changed."""
        name, widest = definition.name, self.space.dial[c.WIDEST_RADIUS]
        number = None
        if not name or name in self.by_name:
            # A number that was given is not given again.
            taken = ChainMap[str, Any](self.by_name, self.removed)
            unique, number = suffixed(name, taken, self.suffixes.get(name, 0))
            definition = msgspec.structs.replace(definition, name=unique)
        actor = self.add(definition, is_spawned=True)
        exists = holds(definition.exists_when, self.game)
        try:
            if exists:
                self.appear(actor)
        except OverworldError:
            self.forget(actor)
            self.next_serial -= 1
            self.space.dial[c.WIDEST_RADIUS] = widest
            raise
        if number is not None:
            self.suffixes[name] = number
        if exists:
            self.game.emit(Spawned(actor.name, self.game.frame))
            self.begin(actor)
        return actor

    def vanish(self, actor: Actor, *, for_good: bool = False) -> None:
        if actor in self._leaving:
            return
        if self.space.has_status(actor.row, c.EXISTS):
            self._leaving.append(actor)
            self.game.call(actor, actor.definition.stop)
            self._leaving.pop()
        ended = []
        if self.space.has_status(actor.row, c.EXISTS):
            ended = self._take_out(actor)
            self.game.emit(Removed(actor.name, self.game.frame))
        if for_good:
            self.forget(actor)
        self.touches.tell_left(ended)

    def restart(self, actor: Actor) -> None:
        """Begin again at its start."""
        ended = self._take_out(actor)
        self.switch(actor, False)
        self.appear(actor)
        self.begin(actor)
        self.touches.tell_left(ended)

    def forget(self, actor: Actor) -> None:
        self.wiring.disconnect(actor)
        del self.by_name[actor.name], self.by_serial[self.serial_of(actor)]
        self.resting.pop(actor, None)
        if not actor.is_spawned:
            self.removed[actor.name] = None
        actor.row = GONE

    def switch(self, actor: Actor, on: bool) -> None:
        if on != actor.on:
            actor.on = on
            self.wiring.changed(("on", actor.name))
            self.game.emit(Switched(actor.name, self.game.frame, on))

    def rewire(self, actor: Actor) -> None:
        exists = self.space.has_status(actor.row, c.EXISTS)
        is_live = self.level.settings.existence == "live"
        if not is_live or holds(actor.definition.exists_when, self.game) == exists:
            if exists:
                self.game.call(actor, actor.definition.rewire)
        elif exists:
            self.vanish(actor)
        else:
            self.game.call(actor, lambda *_: self._return(actor))

    def after_orders(self, runner: Runner) -> None:
        """An entity's plan was run on from outside its own decision, and may have ended."""
        if isinstance(runner, Actor) and runner.row != GONE and not runner.stack:
            self.control.wake(runner)

    def run_frame(self) -> None:
        space, roster = self.space, self.roster
        if len(self.actors) - len(self.by_name) > max(_TIDY_FROM, len(self.by_name) // 4):
            self._close_up()
        roster.activate()
        self.teams.pick_prey(roster)
        senses.sense(*space.arrays, roster.awake, roster.count)
        if self.noises.waiting and not space.dial[c.HOLDS]:
            self.noises.spread()
        for row in roster.take_turns():
            if actor := self.actor_at(row):
                self.control.decide(actor)
        self.routes.update()
        arrays, awake, count = space.arrays, roster.awake, roster.count
        steering.steer(*arrays, awake, count)
        if len(self._buckets) < (room := count * crowding.ROOM_PER_BODY + crowding.SPARE_ROOM):
            self._buckets = np.zeros(2 * room, np.int32)
        crowding.keep_apart(arrays[0], arrays[1], space.dials, awake, count, self._buckets)
        self.touches.update(motion.move(*arrays, awake, count, self.touches.room()))
        self.noises.note_footsteps()

    def close(self) -> None:
        """Its map is left, or replaced by a restored one. Every handle still on it goes stale."""
        for actor in self.actors:
            actor.row = GONE
        # It is full of cycles, and its arrays should not wait for the collector.
        self._buckets = np.zeros(0, np.int32)
        self.space.close()
        del self.roster, self.touches, self.bodies

    def restamp_objects(self) -> None:
        for actor in self.resting:
            self.bodies.restamp(actor)
        self.resting.clear()

    def _take_out(self, actor: Actor) -> list[tuple[Actor, Actor]]:
        """End its existence, and return the contacts that this breaks."""
        self.space.set_status(actor.row, c.EXISTS | c.RUNS | c.THINKS, False)
        self.bodies.changed(actor)
        self.turns.end(actor)
        self.game.scripts.discharge(actor)
        self.game.executor.interrupt(actor)
        if actor.row != c.PLAYER_ROW:
            self._unlink(actor.row)
        ended = self.touches.sever(actor)
        self.wiring.changed(("on", actor.name))
        self._reset(actor)
        return ended

    def _return(self, actor: Actor) -> None:
        self.appear(actor)
        self.game.emit(Spawned(actor.name, self.game.frame))
        self.begin(actor)

    def _reset(self, actor: Actor) -> None:
        """One that comes back starts afresh, but for its `on`, its memory and its luck."""
        whole, row = self.space.whole, actor.row
        kept = {column: whole[column][row] for column in (c.SERIAL, c.RANDOM, c.MARK, c.AT_HAND)}
        self.space.table.blank(row)
        self.bodies.shape(actor)
        for column, value in kept.items():
            whole[column][row] = value
        actor.timers.clear()
        actor.control, actor.outcome, actor.awareness = Control.NOBODY, None, None
        actor.in_range = actor.in_touch = actor.is_committed = False
        actor.states, actor.forced, actor.anim, actor.emote = NO_STATES, None, None, None

    def _unlink(self, row: int) -> None:
        """Fail the orders that are about an entity, and drop whatever stood on it."""
        table = self.space.table
        wholes = table.wholes[:, : table.rows]
        for column in LINKS:
            for other in np.flatnonzero(wholes[column] == row).tolist():
                wholes[column, other] = c.NOBODY
                if column == c.SUPPORT:
                    wholes[c.STATUS, other] &= ~c.GROUNDED
                elif column == c.PREY:
                    wholes[c.WAKE, other] |= c.SENSES
                    wholes[c.SENSED, other] &= ~(c.SEES | c.SMELLS)
                    wholes[c.PREY, other] = self.teams.default_prey(other)
                else:
                    wholes[c.WAKE, other] |= c.FAILED
                    wholes[c.MODE, other], wholes[c.COAST, other] = c.WAIT, 0

    def _close_up(self) -> None:
        self.actors = [actor for actor in self.actors if actor.row != GONE]
        self.touches.renumber(self.space.table.keep([actor.row for actor in self.actors]))
        for row, actor in enumerate(self.actors):
            actor.row = row
        self.space.reindex()
        self.roster.is_stale = True

    def _set_lens(self) -> None:
        dial, lens, scale = self.space.dial, self.level.settings.camera, self.units.tile_size
        dial[c.GATED] = float(self.level.settings.activation == "camera")
        dial[c.VIEW_WIDTH], dial[c.VIEW_HEIGHT] = (max(side / scale, 1e-9) for side in lens.size)
        dial[c.VIEW_DEPTH], dial[c.VIEW_TILT] = lens.depth / scale, lens.tilt
        dial[c.STRICT] = float(lens.strict)
