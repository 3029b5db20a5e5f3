"""Builds a running game from a save, beside the one that it may replace."""

from typing import Any

import msgspec
import numpy as np

from overworld.core import limits
from overworld.core.entity import BEHAVIORS, ENTITY_TYPES, PLAYER
from overworld.core.vocabulary.events import EVENT_TYPES
from overworld.kernels import columns as c
from overworld.world.actor import NO_STATES, Actor, Control, Thread
from overworld.world.game import Game
from overworld.world.maps import Record
from overworld.world.saves.format import Save, SavedActor, SavedStage, SavedThread
from overworld.world.saves.revision import Revision
from overworld.world.stage import Stage


class Revival:
    def __init__(self, old: Game, save: Save) -> None:
        self._save, self._state = save, save.state
        self.game = Game(old.world, old.atlas, save.state.seed)
        self.revision: Revision

    def build(self) -> None:
        """All that can fail. No hook runs, so the world need not be showing the new game yet."""
        game, save, state = self.game, self._save, self._state
        game.frame, game.camera, game.paused = state.frame, state.camera, state.paused
        game.keys, game.memory, game.trip = state.keys, state.memory, save.trip
        game.inventory.load(state.inventory)
        game.cutscene, game.battle = state.cutscene, state.battle
        game.flags.load(state.flags)
        game.records = dict(zip(save.maps, state.records, strict=True))
        game.events = [_event(event) for event in save.events]
        key = save.maps[state.current]
        game.stage = stage = Stage(game, key, game.atlas.level(key))
        stage.space.dial[c.FRAME] = float(game.frame)
        self.revision = Revision(stage, save)
        game.records[key] = Record()
        for record in game.records.values():
            for table in record.spawned:
                ENTITY_TYPES.read(table, stage.reading)
        self._populate(stage, state.stage)
        game.scripts.running = [self._thread(stage, thread) for thread in state.threads]
        if talk := state.talk:
            runner = talk.runner
            game.talk.runner = (
                stage.by_name.get(runner)
                if isinstance(runner, str)
                else game.scripts.running[runner]
            )
            if game.talk.runner and game.talk.runner.order:
                game.talk.line, game.talk.offered = talk.line, talk.offered
            else:
                game.talk.runner = None
        self.revision.place_everyone()
        game.aim_camera()

    def _populate(self, stage: Stage, saved: SavedStage) -> None:
        for edit in saved.edits:
            stage.space.edit(edit)
        stage.enter_room(saved.inside)
        stage.water_level = saved.water_level
        stage.noises.waiting, stage.noises.stride = saved.noises, saved.stride
        stage.removed = dict.fromkeys(saved.removed)
        stage.timers.clock, stage.roster.next_turn = saved.clock, saved.next_turn
        stage.next_serial, stage.suffixes = saved.next_serial, saved.suffixes
        places = {actor.name: at for at, actor in enumerate(saved.actors)}
        serials = saved.wholes.get("serial") or [0]
        stage.add_player(serials[places[PLAYER]])
        revived = [stage.player]
        for definition in stage.level.entities:
            if definition.name in stage.removed:
                continue
            if self.revision.goes_on(definition):
                revived.append(stage.add(definition, serial=serials[places[definition.name]]))
            else:
                self.revision.start_over(stage.add(definition))
        for table in self._save.spawned:
            definition = ENTITY_TYPES.read(table, stage.reading)
            if definition.name not in stage.by_name:
                serial = serials[places[definition.name]]
                revived.append(stage.add(definition, is_spawned=True, serial=serial))
        self.revision.note_losses(revived)
        order = [places[actor.name] for actor in revived]
        self._fill_table(stage, saved, [actor.row for actor in revived], order)
        for actor, at in zip(revived, order, strict=True):
            _fill_actor(actor, saved.actors[at])
        named = {actor.name: actor for actor in revived}
        pairs = [(named[a], named[b]) for a, b in saved.contacts if a in named and b in named]
        stage.touches.add(dict.fromkeys(pairs))
        stage.wiring.pending = {named[name]: None for name in saved.unsettled if name in named}
        stage.resting = {named[name]: None for name in saved.resting if name in named}
        if not self.revision.is_needed:
            stage.space.router.load(saved.router)

    def _fill_table(
        self, stage: Stage, saved: SavedStage, rows: list[int], order: list[int]
    ) -> None:
        table, count = stage.space.table, len(saved.actors)
        row_of = np.full(count + 1, c.NOBODY, np.int64)
        row_of[order] = rows
        for columns, stored, arrays in (
            (c.REAL_COLUMNS, saved.reals, table.reals),
            (c.WHOLE_COLUMNS, saved.wholes, table.wholes),
        ):
            for column, array in zip(columns, arrays, strict=True):
                if column.role == "derived":
                    continue
                values = np.array(stored.get(column.name, [column.blank] * count), array.dtype)
                is_sane = (np.abs(values) <= limits.MAGNITUDE * limits.MAGNITUDE).all()
                if len(values) != count or not is_sane:
                    raise ValueError(f"the column {column.name} is out of range")
                array[rows] = row_of[values[order]] if column.role == "link" else values[order]
        # An order about someone who is no longer in the level cannot go on.
        for name in ("target", "look"):
            links = np.array(saved.wholes.get(name, [c.NOBODY] * count))[order]
            for row in np.array(rows)[(links != c.NOBODY) & (row_of[links] == c.NOBODY)].tolist():
                table.wholes[c.WAKE, row] |= c.FAILED
        stage.space.reindex()

    def _thread(self, stage: Stage, saved: SavedThread) -> Thread:
        is_gone = saved.owner_is_gone and saved.owner is not None
        owner = stage.ghost(str(saved.owner)) if is_gone else _found_or_gone(stage, saved.owner)
        thread = Thread(owner, holds_player=saved.holds_player)
        thread.stack, thread.order = saved.stack, saved.order
        thread.frames_left, thread.spoke = saved.frames_left, saved.spoke
        thread.awaited = _found_or_gone(stage, saved.awaited)
        for actor in map(stage.by_name.get, saved.cast):
            if actor and actor.control == Control.SCRIPT:
                actor.director = thread
                thread.cast.append(actor)
        return thread


def _found_or_gone(stage: Stage, name: str | None) -> Actor | None:
    """A script may outlive its owner, whose name it still speaks in."""
    if name is None or name in stage.by_name:
        return stage.by_name.get(name or "")
    return stage.ghost(name)


def _fill_actor(actor: Actor, saved: SavedActor) -> None:
    actor.home, actor.home_z = saved.home, saved.home_z
    actor.control, actor.outcome = saved.control, saved.outcome
    actor.stack, actor.order = saved.stack, saved.order
    actor.on, actor.memory = saved.on, saved.memory
    actor.in_touch, actor.legs = saved.in_touch, saved.legs
    actor.in_range, actor.is_committed = saved.in_range, saved.is_committed
    actor.states = frozenset(saved.states) or NO_STATES
    actor.anim, actor.emote = saved.anim, saved.emote
    actor.forced = saved.forced and BEHAVIORS.read(saved.forced, actor.stage.reading)
    actor.awareness = saved.awareness if getattr(actor.definition, "mind", None) else None
    if actor.awareness and actor.awareness.slot != "none":
        actor.stage.turns.join(actor, actor.awareness)
    for name, due in saved.timers.items():
        actor.stage.timers.set(actor, name, due)
    actor.stage.bodies.stamp(actor, saved.stamp)


def _event(table: dict[str, Any]) -> Any:
    return msgspec.convert(table, EVENT_TYPES[table["kind"]])
