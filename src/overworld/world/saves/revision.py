"""Fits a restored game to a level that its author has edited since the save."""

from collections.abc import Container

import msgspec

from overworld.characters.character import Character
from overworld.core.entity import ENTITY_TYPES, EntityDef, Undoable
from overworld.core.errors import Problem, quoted
from overworld.core.vocabulary.conditions import ALWAYS, holds
from overworld.core.vocabulary.orders import Choice, Direct, If, Order, Run
from overworld.core.vocabulary.states import State
from overworld.kernels import columns as c
from overworld.world import maps
from overworld.world.actor import GONE, Actor, Control
from overworld.world.saves.editions import checksums_of
from overworld.world.saves.format import Save
from overworld.world.stage import Stage

_WORN_BY_BEHAVIORS: tuple[State, ...] = ("attacking", "digging", "disguised")


class Revision:
    """With an unedited level it does nothing, so that the game goes on exactly as it would have."""

    def __init__(self, stage: Stage, save: Save) -> None:
        self._stage, self._editions, self._saved = stage, save.editions, save.state.stage
        self._checksums = checksums_of(stage.level)
        self._rows = {actor.name: row for row, actor in enumerate(self._saved.actors)}
        ground = maps.ground_checksum(stage.level.terrain)
        self._then = save.state.records[save.state.current].edition or maps.Edition(ground)
        self._has_new_ground = self._then.ground != ground
        self._fresh: list[Actor] = []
        self._left_at: dict[Actor, int] = {}
        """Loose objects that start over where they lay, and their rows in the save."""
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
        then, now = self._editions.get(definition.name), self._checksums[definition.name]
        if then is None or then[0] != now[0] or definition.name not in self._rows:
            return False
        if then != now and isinstance(definition, Character):
            self._edited.append(definition.name)
            return True
        return then == now

    def start_over(self, actor: Actor) -> None:
        """It keeps what it would keep over a change of map, unless it is now something else."""
        self._fresh.append(actor)
        then, row = self._editions.get(actor.name), self._rows.get(actor.name)
        if then is None or row is None or self._then.is_retyped(actor):
            return
        was = self._saved.actors[row]
        actor.on, actor.memory = was.on, dict(was.memory)
        if maps.is_loose(actor.definition) and then[0] == self._checksums[actor.name].start:
            self._left_at[actor] = row

    def note_losses(self, revived: list[Actor]) -> None:
        names, known = {actor.name for actor in revived}, self._stage.by_name
        self._lost = {name: None for name in self._rows if name not in names}
        missing = [name for name in self._lost if name not in known]
        displaced = [name for name in self._lost if name in known and name not in self._editions]
        self.notes += maps.left_out(missing, displaced)

    def place_everyone(self) -> None:
        """The part that can fail, for want of room. No hook runs."""
        stage = self._stage
        self._forget_lost_scripts()
        for actor in stage.actors:
            stage.bodies.unbury(actor)
        if not self.is_needed:
            return
        stage.wiring.pending.update(dict.fromkeys(stage.actors[1:]))
        bodies = [actor for actor in stage.actors if stage.present(actor.name)]
        self._fresh = [a for a in self._fresh if holds(a.definition.exists_when, stage.game)]
        # Boxes first, as others may stand on them.
        for actor in sorted(self._fresh, key=lambda a: a.definition.body_class != "object"):
            stage.appear(actor)
            if (row := self._left_at.get(actor)) is not None:
                x, y, z = (self._saved_real(axis, row) for axis in "xyz")
                stage.bodies.place(actor, (x, y), z)
        for actor in bodies:
            self._find_footing(actor)

    def finish(self) -> None:
        """Run the hooks, now that the world shows the restored game."""
        stage, world = self._stage, self._stage.game.world
        if not self.is_needed:
            return
        for name in self._lost:
            kind = ENTITY_TYPES.types.get(self._then.types.get(name, ""))
            if kind is not None and issubclass(kind, Undoable):
                kind.undo(world, name, self._saved.actors[self._rows[name]].memory)
        for body, name in self._saved.contacts:
            if body in self._lost and name not in self._lost:
                stage.touches.tell_left([(stage.ghost(body), stage.by_name[name])])
        for actor in self._fresh:
            if actor.row != GONE:
                stage.begin(actor)
        for actor in filter(None, map(stage.present, self._edited)):
            if "dead" not in actor.states:
                self._retrain(actor)
        stage.touches.note_arrival()
        stage.wiring.settle()

    def _saved_real(self, column: str, row: int) -> float:
        values = self._saved.reals.get(column)
        return values[row] if values else 0.0

    def _find_footing(self, actor: Actor) -> None:
        """What it stood on, and the way that it had found clear, may be there no longer."""
        stage, row = self._stage, actor.row
        space = stage.space
        if actor.definition.body_class == "object" and not maps.is_loose(actor.definition):
            stage.bodies.restamp(actor)
            return
        rise = space.real[c.RISE][row]
        stage.bodies.place(actor, space.xy(row), space.real[c.Z][row])
        space.real[c.RISE][row] = rise
        space.set_status(row, c.WAY_CLEAR, False)

    def _retrain(self, actor: Actor) -> None:
        """Set a character up anew where it stands, without ending what a script has it do."""
        stage, me, definition = self._stage, actor.handle, actor.definition
        me.solid = definition.solid
        me.replan()
        for state in _WORN_BY_BEHAVIORS:
            me.set_state(state, False)
        stage.begin(actor)
        if isinstance(definition, Character) and me.exists and actor.control > Control.DEFAULT:
            stage.game.call(actor, definition.default_behavior(me).stop)

    def _forget_lost_scripts(self) -> None:
        """Running plans keep their saved steps, but skip the scripts that the level has lost."""
        game, pruner = self._stage.game, _Pruner(self._stage.level.scripts)
        for runner in (*game.scripts.running, *self._stage.actors):
            runner.order = runner.order and pruner.order(runner.order)
            for cursor in runner.stack:
                cursor.plan = pruner.plan(cursor.plan)
        for name in pruner.lost:
            cause = f"the save was to run the script {quoted(name)}, which the level no longer has"
            self.notes.append(Problem(cause, "It is skipped."))


class _Pruner:
    def __init__(self, scripts: Container[str]) -> None:
        self._scripts = scripts
        self.lost: dict[str, None] = {}

    def plan(self, plan: tuple[Order, ...]) -> tuple[Order, ...]:
        return tuple(map(self.order, plan))

    def order(self, order: Order) -> Order:
        replace = msgspec.structs.replace
        match order:
            case Run(script=name) if name not in self._scripts and not name.isdecimal():
                self.lost[name] = None
                return If(ALWAYS)
            case If():
                then, otherwise = self.plan(order.then), self.plan(order.otherwise)
                return replace(order, then=then, otherwise=otherwise)
            case Choice():
                options = (replace(each, then=self.plan(each.then)) for each in order.options)
                return replace(order, options=tuple(options))
            case Direct():
                return replace(order, orders=self.plan(order.orders))
        return order
