"""Decisions: what a woken entity does next, and who says so."""

from typing import TYPE_CHECKING, Literal

from overworld.characters.character import Character
from overworld.core.entity import Behavior
from overworld.core.vocabulary.events import Fell
from overworld.core.vocabulary.orders import MoveTo, Order, Plan, Run
from overworld.kernels import columns as c
from overworld.minds.perception import Stimulus
from overworld.world.actor import GONE, Actor, Control
from overworld.world.executor import checked
from overworld.world.states import OUT_OF_REACH
from overworld.world.wits import brain_of, idle_behavior, keep_leashed

if TYPE_CHECKING:
    from overworld.world.stage import Stage

_FOR_THE_MIND = c.SENSES | c.ALARMED | c.STRAINED | c.HEARD | c.CALLED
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
        is_first = actor.control == Control.NOBODY and control > Control.DEFAULT
        if is_first and isinstance(actor.definition, Character):
            # Its usual behavior has set it up, as in a disguise, without ever being in control.
            behavior = idle_behavior(actor, actor.definition)
        if actor.control == Control.MIND:
            self._leave_mind(actor, for_good=control != Control.MIND)
        actor.control, actor.outcome, actor.is_committed = control, None, False
        self._stage.space.real[c.TETHER][actor.row] = c.FAR
        self._whole[c.STATUS][actor.row] &= ~(c.LEASHED | c.TETHERED)
        if behavior is not None:
            self._game.call(actor, behavior.stop)

    def run(self, actor: Actor, plan: tuple[Order, ...]) -> None:
        """Put a plan in place of the current one, unless a script or its death has the entity."""
        self.review(actor)
        if self._is_here(actor) and actor.control not in _COMMANDED:
            self._begin(actor, plan)
            self._stage.after_orders(actor)

    def send_home(self, actor: Actor, cause: Literal["pit", "hazard", "sent"]) -> None:
        units = self._stage.units
        self._stage.bodies.place(actor, units.to_tiles(actor.home), actor.home_z / units.tile_size)
        self._game.emit(Fell(actor.name, self._game.frame, cause))

    def touch(self, actor: Actor, *, began: bool) -> None:
        """The player is against a character."""
        definition = actor.definition
        if began and definition.on_touch is not None and self._is_here(actor):
            self._game.scripts.start((Run(definition.on_touch),), actor)
        if isinstance(definition, Character) and self._is_here(actor):
            self._game.call(actor, definition.pressed_against)

    def note_hit(self, actor: Actor, by: Actor) -> None:
        """A mind notices whoever hits it, unless that is one of its own team."""
        whole = self._whole
        if whole[c.HOSTILE][actor.row] & whole[c.TEAM][by.row] and (brain := brain_of(actor)):
            if not whole[c.SENSED][actor.row] & (c.SEES | c.SMELLS):
                whole[c.PREY][actor.row] = by.row
            if brain.think(Stimulus(hit_by=by.handle)) and self._is_here(actor):
                self._change_mind(actor)
                self.review(actor)
                self.wake(actor)

    def behavior_of(self, actor: Actor) -> Behavior | None:
        """The behavior that is in control, if one is."""
        definition, control = actor.definition, actor.control
        if not isinstance(definition, Character):
            return None
        if control == Control.DEFAULT:
            return idle_behavior(actor, definition)
        if control == Control.MIND and actor.awareness and (brain := brain_of(actor)):
            return brain.behavior(actor.awareness.planned_in)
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
        finished = is_free and actor.control == Control.MIND and actor.outcome is not None
        if (wake & _FOR_THE_MIND or finished) and self._think(actor, wake, finished):
            is_free |= actor.control == Control.MIND
        if not self._is_here(actor):
            return
        control = self._claimant(actor)
        if control != actor.control:
            self.hand_over(actor, control)
        elif not is_free:
            return
        # A hook may meanwhile have removed it, or given it other orders or another master.
        if control not in _COMMANDED and self._is_ready(actor, control):
            plan = checked(self._plan(actor))
            if self._is_ready(actor, control):
                if control in _BY_RANGE:
                    keep_leashed(actor)
                self._begin(actor, plan)

    def _is_ready(self, actor: Actor, control: Control) -> bool:
        return self._is_here(actor) and actor.control == control and not actor.stack

    def _think(self, actor: Actor, wake: int, finished: bool) -> bool:
        """Returns whether its mind has dropped its plan."""
        brain = None if "dead" in actor.states else brain_of(actor)
        if brain is None:
            return False
        real, row = self._stage.space.real, actor.row
        hint = self._stage.units.from_tiles(real[c.HINT_X][row], real[c.HINT_Y][row])
        heard, called_to = hint if wake & c.HEARD else None, hint if wake & c.CALLED else None
        if not brain.think(Stimulus(finished, bool(wake & c.STRAINED), heard, called_to)):
            return False
        if self._is_here(actor):
            self._change_mind(actor)
        return True

    def _change_mind(self, actor: Actor) -> None:
        if actor.control == Control.MIND:
            self.hand_over(actor, Control.MIND)

    def _leave_mind(self, actor: Actor, *, for_good: bool) -> None:
        if actor.awareness is not None:
            actor.awareness.planned_in = None
            if for_good or actor.awareness.cooldown is not None:
                self._stage.turns.end(actor)
        if "shielded" in actor.states:
            self._stage.states.mark(actor, "shielded", False)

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
        if in_touch:
            self.touch(actor, began=began_touch)

    def _put_back(self, actor: Actor, wake: int) -> int:
        """Return one that fell or was hurt to its home, and say how that ends its order."""
        if "dead" in actor.states:
            return wake
        self.send_home(actor, "pit" if wake & c.FELL else "hazard")
        return wake & ~c.DONE | (c.FAILED if actor.stack else 0)
