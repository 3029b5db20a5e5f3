"""Decisions: what a woken entity does next, and who says so."""

from typing import TYPE_CHECKING

from overworld.characters.cast import Character
from overworld.core.entity import Behavior
from overworld.core.events import Fell
from overworld.core.orders import MoveTo, Order, Plan, Run
from overworld.kernels import columns as c
from overworld.world.actor import GONE, Actor, Control
from overworld.world.executor import checked
from overworld.world.states import OUT_OF_REACH
from overworld.world.wits import brain_of

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_FOR_THE_MIND = c.SENSES | c.ALARMED | c.STRAINED
_BY_RANGE = (Control.DEFAULT, Control.NEAR)
# Under these, an entity is given its orders, and is not asked for any.
_COMMANDED = (Control.SCRIPT, Control.DYING)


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

    def review(self, actor: Actor) -> None:
        """If another now has the first claim on it, stop it at once."""
        if self._is_here(actor) and (control := self._claimant(actor)) != actor.control:
            self.hand_over(actor, control)
            if self._is_here(actor):
                self.wake(actor)

    def hand_over(self, actor: Actor, control: Control) -> None:
        """Drop its plan, note who is now in control, and let the behavior that was tidy up."""
        if actor.stack or self._whole[c.MODE][actor.row] != c.IDLE:
            self._game.executor.interrupt(actor)
        behavior = self.behavior_of(actor)
        actor.control, actor.outcome, actor.is_committed = control, None, False
        self._stage.space.real[c.TETHER][actor.row] = c.FAR
        self._whole[c.STATUS][actor.row] &= ~c.LEASHED
        if behavior is not None:
            self._game.call(actor, behavior.stop)

    def run(self, actor: Actor, plan: tuple[Order, ...]) -> None:
        """Put a plan in place of the current one, unless a script or its death has the entity."""
        self.review(actor)
        if self._is_here(actor) and actor.control not in _COMMANDED:
            self._begin(actor, plan)
            self._stage.after_orders(actor)

    def note_hit(self, actor: Actor, by: Actor) -> None:
        """A mind notices whoever hits it."""

    def behavior_of(self, actor: Actor) -> Behavior | None:
        """The behavior that is in control, if one is."""
        definition, control = actor.definition, actor.control
        if not isinstance(definition, Character):
            return None
        if control == Control.DEFAULT:
            return definition.usual_behavior(actor.handle)
        if control == Control.FORCED:
            return actor.forced
        return definition.near if control == Control.NEAR else None

    def _decide(self, actor: Actor) -> None:
        wakes, row = self._whole[c.WAKE], actor.row
        wake, wakes[row] = wakes[row], 0
        if wake & (c.FELL | c.HURT):
            wake = self._put_back(actor, wake)
        self._go_on(actor, wake)
        if wake & c.RANGE and self._is_here(actor):
            self._feel_player(actor)
        if not self._is_here(actor):
            return
        is_free = not actor.stack and self._whole[c.MODE][row] != c.WAIT
        actor.is_committed &= bool(actor.stack)
        finished = is_free and actor.control == Control.MIND and bool(wake & c.DONE)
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
        if control not in _COMMANDED and self._is_here(actor) and not self._is_busy(actor, control):
            plan = checked(self._plan(actor))
            if self._is_here(actor) and actor.control == control:
                self._begin(actor, plan)

    def _is_busy(self, actor: Actor, control: Control) -> bool:
        """A hook has meanwhile given it other orders, or another master."""
        return actor.control != control or (bool(actor.stack) and control != Control.MIND)

    def _go_on(self, actor: Actor, wake: int) -> None:
        """Carry the plan past an order that has ended."""
        executor, order = self._game.executor, actor.order
        if wake & c.FAILED and isinstance(order, MoveTo) and order.or_else != "fail":
            if order.or_else == "warp":
                self._stage.bodies.place(actor, self._stage.routes.goal_of(actor.row))
            executor.resume(actor)
        elif wake & c.FAILED:
            executor.fail(actor)
        elif wake & c.DONE and actor.stack:
            executor.resume(actor)
        elif wake & (c.DONE | c.DOZED):
            actor.outcome = None if wake & c.DOZED else actor.outcome
            executor.interrupt(actor)

    def _begin(self, actor: Actor, plan: Plan) -> None:
        self._game.executor.start(actor, tuple(plan))
        if not plan:
            actor.outcome = None
        elif not actor.stack and actor.outcome == "done" and actor.row != GONE:
            # A plan that took no time is followed by the next one a frame later.
            self._whole[c.WAKE][actor.row] |= c.DONE

    def _is_here(self, actor: Actor) -> bool:
        return actor.row != GONE and bool(self._whole[c.STATUS][actor.row] & c.EXISTS)

    def _claimant(self, actor: Actor) -> Control:
        states = actor.states
        if "dead" in states:
            return Control.DYING
        if actor.director is not None:
            return Control.SCRIPT
        if states and ("dizzy" in states or "frozen" in states):
            return Control.STUNNED
        if states and ("overridden" in states or "trapped" in states):
            return Control.NOBODY
        if actor.forced is not None:
            return Control.FORCED
        if actor.awareness is not None and actor.awareness.alert != "idle":
            return Control.MIND
        if actor.is_committed and actor.stack and actor.control in _BY_RANGE:
            return actor.control
        is_near = actor.in_range and OUT_OF_REACH.isdisjoint(self._stage.player.states)
        return Control.NEAR if is_near else Control.DEFAULT

    def _plan(self, actor: Actor) -> Plan:
        if actor.control == Control.MIND and (brain := brain_of(actor)):
            return brain.plan()
        if actor.control in (Control.NOBODY, Control.STUNNED):
            return ()
        planner = self.behavior_of(actor) or actor.definition
        return planner.plan(actor.handle, self._game.world)

    def _feel_player(self, actor: Actor) -> None:
        game, definition, sensed = self._game, actor.definition, self._whole[c.SENSED][actor.row]
        in_range, in_touch = bool(sensed & c.IN_RANGE), bool(sensed & c.TOUCHING)
        gained_or_lost, actor.in_range = in_range != actor.in_range, in_range
        began_touch, actor.in_touch = in_touch and not actor.in_touch, in_touch
        if "dead" in actor.states or not isinstance(definition, Character):
            return
        if gained_or_lost:
            game.call(actor, definition.range_changed, in_range)
        if began_touch and definition.on_touch is not None:
            game.scripts.start((Run(definition.on_touch),), actor)
        if in_touch and self._is_here(actor):
            game.call(actor, definition.pressed_against)

    def _put_back(self, actor: Actor, wake: int) -> int:
        """Return one that fell or was hurt to its home, and say how that ends its order."""
        stage = self._stage
        if "dead" in actor.states:
            return wake
        home = stage.units.to_tiles(actor.home)
        stage.bodies.place(actor, home, actor.home_z / stage.units.tile_size)
        self._game.emit(Fell(actor.name, self._game.frame, "pit" if wake & c.FELL else "hazard"))
        return wake & ~c.DONE | (c.FAILED if actor.stack else 0)
