"""Decisions: what a woken entity does next, and who says so."""

from typing import TYPE_CHECKING

from overworld.characters.cast import Character
from overworld.core.entity import Behavior
from overworld.core.events import Fell
from overworld.core.orders import Plan, Run
from overworld.kernels import columns as c
from overworld.world.actor import GONE, Actor, Control
from overworld.world.executor import checked
from overworld.world.wits import brain_of

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_FOR_THE_MIND = c.SENSES | c.ALARMED | c.STRAINED


class Controller:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._game = stage.game
        self._whole = stage.space.whole

    def wake(self, actor: Actor, reason: int = c.FRESH) -> None:
        """Have it think again at the next decisions."""
        self._whole[c.WAKE][actor.row] |= reason
        self._stage.roster.is_stale |= not self._whole[c.STATUS][actor.row] & c.ACTIVE

    def decide(self, actor: Actor) -> None:
        try:
            self._decide(actor)
        except Exception as error:
            self._game.blame(actor, error)
            if actor.row != GONE:
                self._game.executor.fail(actor)

    def hand_over(self, actor: Actor, control: Control) -> None:
        """Note who is now in control, and let the behavior that was tidy up."""
        if control == actor.control:
            return
        behavior = self._behavior(actor, actor.control)
        actor.control, actor.outcome = control, None
        self._stage.space.real[c.TETHER][actor.row] = c.FAR
        self._whole[c.STATUS][actor.row] &= ~c.LEASHED
        if behavior is not None:
            self._game.call(actor, behavior.stop)

    def _decide(self, actor: Actor) -> None:
        executor, wakes, row = self._game.executor, self._whole[c.WAKE], actor.row
        wake, wakes[row] = wakes[row], 0
        if wake & (c.FELL | c.HURT):
            self._put_back(actor, wake)
            wake = wake & ~c.DONE | (c.FAILED if actor.stack else 0)
        if wake & c.FAILED:
            executor.fail(actor)
        elif wake & c.DONE and actor.stack:
            executor.resume(actor)
        elif wake & c.DONE:
            executor.interrupt(actor)
        if wake & c.RANGE and actor.row != GONE:
            self._feel_touch(actor)
        if not self._is_here(actor):
            return
        is_free = not actor.stack and self._whole[c.MODE][row] != c.WAIT
        finished = is_free and actor.control == Control.MIND
        changed_mind = False
        if (wake & _FOR_THE_MIND or finished) and (brain := brain_of(actor)):
            changed_mind = brain.think(
                alarmed=bool(wake & c.ALARMED), strained=bool(wake & c.STRAINED), finished=finished
            )
        if not self._is_here(actor):
            return
        control = self._claimant(actor)
        if control != actor.control:
            self.hand_over(actor, control)
        elif not is_free and not (changed_mind and control == Control.MIND):
            return
        if control != Control.SCRIPT and self._is_here(actor):
            self._begin(actor, checked(self._plan(actor, control)))

    def _begin(self, actor: Actor, plan: Plan) -> None:
        if not self._is_here(actor) or actor.director is not None:
            return
        self._game.executor.start(actor, tuple(plan))
        # A plan that took no time is followed by the next one a frame later.
        if plan and not actor.stack and actor.outcome == "done" and actor.row != GONE:
            self._whole[c.WAKE][actor.row] |= c.DONE
        elif not plan:
            actor.outcome = None

    def _is_here(self, actor: Actor) -> bool:
        return actor.row != GONE and bool(self._whole[c.STATUS][actor.row] & c.EXISTS)

    def _claimant(self, actor: Actor) -> Control:
        if actor.director is not None:
            return Control.SCRIPT
        if actor.awareness is not None and actor.awareness.alert != "idle":
            return Control.MIND
        in_range = self._whole[c.SENSED][actor.row] & c.IN_RANGE
        return Control.NEAR if in_range and self._behavior(actor, Control.NEAR) else Control.DEFAULT

    def _behavior(self, actor: Actor, control: Control) -> Behavior | None:
        definition = actor.definition
        if not isinstance(definition, Character):
            return None
        if control == Control.DEFAULT:
            return definition.behavior
        return definition.near if control == Control.NEAR else None

    def _plan(self, actor: Actor, control: Control) -> Plan:
        if control == Control.MIND and (brain := brain_of(actor)):
            return brain.plan()
        planner = self._behavior(actor, control) or actor.definition
        return planner.plan(actor.handle, self._game.world)

    def _feel_touch(self, actor: Actor) -> None:
        in_touch = bool(self._whole[c.SENSED][actor.row] & c.TOUCHING)
        began, actor.in_touch = in_touch and not actor.in_touch, in_touch
        if began and actor.definition.on_touch is not None:
            self._game.scripts.start((Run(actor.definition.on_touch),), actor)

    def _put_back(self, actor: Actor, wake: int) -> None:
        stage = self._stage
        stage.bodies.place(
            actor, stage.units.to_tiles(actor.home), actor.home_z / stage.units.tile_size
        )
        self._game.emit(Fell(actor.name, self._game.frame, "pit" if wake & c.FELL else "hazard"))
