"""Fits a restored game to a level that its author has edited since the save."""

from collections.abc import Container
from typing import Any

from overworld.characters.character import Character
from overworld.core.entity import ENTITY_TYPES, EntityDef, Undoable
from overworld.core.errors import Problem, quoted
from overworld.core.vocabulary.conditions import ALWAYS, holds
from overworld.core.vocabulary.orders import If, Order, Run
from overworld.core.vocabulary.states import StateRule, states_that
from overworld.level.editions.checksums import checksums_of
from overworld.world.gameplay import contacts, lifecycle, records, signals, status
from overworld.world.gameplay.remains import remains_of, start_or_finish
from overworld.world.plans import arbitration, executor
from overworld.world.saves.columns import saved_position
from overworld.world.saves.plans import NESTING, has_any, rewritten, rewritten_plan
from overworld.world.saves.schema import Save
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Control, removed_actor
from overworld.world.state.records import Edition, Kept, left_out
from overworld.world.state.scripts import Runner

_MAY_RUN = NESTING | {Run}


class Reconciler:
    """With an unedited level it does nothing, so that the game goes on exactly as it would have."""

    def __init__(self, sim: Simulation, save: Save) -> None:
        self._sim, self._saved = sim, save.state.map
        self._checksums_then, self._checksums_now = save.editions, checksums_of(sim.map.level)
        self._places = {actor.name: place for place, actor in enumerate(self._saved.actors)}
        ground = records.ground_checksum(sim.map.level.terrain)
        self._edition = save.state.records[save.state.current].edition or Edition(ground)
        self._has_new_ground = self._edition.ground != ground
        self._fresh: list[Actor] = []
        self._lying: dict[Actor, Any] = {}
        """A `Kept` for each of those that is loose or dead."""
        self._edited: list[str] = []
        """Characters that go on with other options."""
        self._lost: dict[str, None] = {}
        """Saved entities that do not go on."""
        self.notes: list[Problem] = []

    @property
    def is_needed(self) -> bool:
        return bool(self._has_new_ground or self._fresh or self._edited or self._lost)

    def goes_on(self, definition: EntityDef) -> bool:
        """Whether one of the level's entities takes up its saved state."""
        then, now = self._checksums_then.get(definition.name), self._checksums_now[definition.name]
        if then is None or then[0] != now.start or definition.name not in self._places:
            return False
        if then != now and isinstance(definition, Character):
            self._edited.append(definition.name)
            return True
        return then == now

    def start_over(self, actor: Actor) -> None:
        """The entity keeps what would outlast a change of map, unless its type has changed."""
        self._fresh.append(actor)
        then, place = self._checksums_then.get(actor.name), self._places.get(actor.name)
        if then is None or place is None or records.is_retyped(self._edition, actor):
            return
        records.give_back(self._sim, self._saved.actors[place], actor)
        kept = Kept(remains=remains_of(self._saved.actors[place], self._saved.clock))
        if kept.remains or records.is_loose(actor.definition):
            self._lying[actor] = kept
            if then[0] == self._checksums_now[actor.name].start:
                kept.place = saved_position(self._saved, place)

    def note_losses(self, resumed: Container[str]) -> None:
        known = self._sim.map.by_name
        self._lost = {name: None for name in self._places if name not in resumed}
        missing = [name for name in self._lost if name not in known]
        displaced = (name for name in self._lost if name in known)
        self.notes += left_out(missing, (n for n in displaced if n not in self._checksums_then))

    def place_everyone(self) -> None:
        """The part that can fail, for want of room. No hook runs."""
        sim, actors = self._sim, self._sim.map.by_name.values()
        self._skip_lost_scripts()
        sim.placement.unbury_all()
        if not self.is_needed:
            return
        sim.map.wiring.pending.update(dict.fromkeys(sim.map.residents))
        resumed = [actor for actor in actors if sim.map.exists(actor)]
        self._fresh = [new for new in self._fresh if holds(new.definition.exists_when, sim.game)]
        for actor in lifecycle.objects_first(self._fresh):
            lifecycle.appear(sim, actor)
            if actor in self._lying:
                records.put_back(sim, actor, self._lying[actor])
        for actor in resumed:
            sim.placement.resettle(actor)

    def finish(self) -> None:
        """Run the hooks, now that the world shows the restored game."""
        sim = self._sim
        if not self.is_needed:
            return
        for name in self._lost:
            kind = ENTITY_TYPES.types.get(self._edition.types.get(name, ""))
            if kind is not None and issubclass(kind, Undoable):
                kind.undo(sim.world, name, self._saved.actors[self._places[name]].notes)
        for body, box in self._saved.contacts:
            if body in self._lost and box not in self._lost:
                contacts.report_ended(sim, [(removed_actor(body), sim.map.by_name[box])])
        for actor in self._fresh:
            if actor.row != GONE:
                start_or_finish(sim, actor)
        for actor in filter(None, map(sim.map.present, self._edited)):
            if "dead" not in actor.states:
                self._restart_in_place(actor)
        contacts.note_arrival(sim)
        signals.settle(sim)

    def _restart_in_place(self, actor: Actor) -> None:
        """Set a character up anew where it stands, without ending what a script has it do."""
        sim, definition = self._sim, actor.definition
        sim.placement.set_solid(actor, definition.solid)
        arbitration.replan(sim, actor)
        for state in sorted(states_that(StateRule.SET_BY_BEHAVIORS)):
            status.set_state(sim, actor, state, False)
        lifecycle.start(sim, actor)
        is_taken = sim.map.exists(actor) and actor.control > Control.DEFAULT
        if is_taken and isinstance(definition, Character):
            sim.hooks.call(actor, definition.default_behavior(sim.handles[actor]).stop)

    def _skip_lost_scripts(self) -> None:
        """Running plans keep their saved steps, but skip the scripts that the level has lost."""
        sim, lost = self._sim, dict[str, None]()
        known: Container[str] = ()

        def prune(order: Order) -> Order:
            if not isinstance(order, Run) or order.script in known or order.script.isdecimal():
                return order
            lost[order.script] = None
            return If(ALWAYS)

        runners: list[Runner] = [*sim.game.scripts, *sim.map.by_name.values()]
        for runner in runners:
            if not runner.stack or not has_any(runner, _MAY_RUN):
                continue
            known = executor.scripts_known(sim, executor.origin_of(sim, runner))
            runner.order = runner.order and rewritten(runner.order, prune)
            for cursor in runner.stack:
                cursor.plan = rewritten_plan(cursor.plan, prune)
        for name in lost:
            cause = f"the save was to run the script {quoted(name)}, which the level no longer has"
            self.notes.append(Problem(cause, "It is skipped."))
