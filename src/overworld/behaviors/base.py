"""The base class of the built-in behaviors, with the options that they all share."""

from overworld.behaviors.anim_gate import AnimGate
from overworld.behaviors.delegation import BuiltInTimer, begin_delegation, end_delegation
from overworld.behaviors.lookout import LOOK_TIMER, Lookout
from overworld.core.entity import Behavior, Grant, Me, Scene, Timed, notes_of
from overworld.core.vocabulary.orders import Plan
from overworld.core.vocabulary.states import Hit, State


class BuiltInBehavior(Behavior, Timed):
    """A behavior with the shared options. A subclass writes `act` in place of `plan`."""

    burrows: bool = False
    """The character is `digging` during the behavior: unseen, and safe from hits."""
    disguised: bool = False
    """The character is `disguised` during the behavior."""
    asleep: bool = False
    """The character is `asleep` during the behavior, so its mind does not see."""
    floats: bool = False
    """The character floats on water."""
    unshakable: bool = False
    """A hit dazes the character, but does not throw it."""
    always_active: bool = False
    """The character runs even when camera activation would put it to sleep."""
    active_in_pause: bool = False
    """The character keeps running during pauses, cutscenes and dialogue."""
    shows_emote: str | None = None
    """The bubble over the character during the behavior, unless another is being shown."""
    needs_anim: AnimGate | None = None
    """The behavior runs only in certain animations."""
    lookout: Lookout | None = None
    """The character keeps watch for the player during the behavior."""

    def act(self, me: Me, world: Scene) -> Plan:
        raise NotImplementedError

    def try_finish(self, me: Me, world: Scene) -> bool:
        """Whether the behavior has finished, as a step of a sequence. If so, it resets itself."""
        return me.outcome == "failed"

    def plan(self, me: Me, world: Scene) -> Plan:
        if me.behavior is not self:
            begin_delegation(self, me)
        return self.plan_in_control(me, world)

    def plan_in_control(self, me: Me, world: Scene) -> Plan:
        """Plan as the behavior in control, or as a part of a built-in one."""
        self._apply_states(me)
        if self.lookout is not None and me.outcome is None:
            self.lookout.keep_watch(me)
        if self.needs_anim is not None:
            if not self.needs_anim.is_open(me):
                self.cancel(me, world)
                return self.needs_anim.hold(me)
            if notes_of(me).pop("awaits_anim", False):
                me.replan()  # `act` did not plan that wait, so clear its outcome
        return self.act(me, world)

    def cancel(self, me: Me, world: Scene) -> None:
        """Cancel the timers and states that `act` started."""

    def start(self, me: Me, world: Scene) -> None:
        if self.needs_anim is not None:
            notes_of(me).pop("anim_cooldown", None)
        if self.is_default(me):
            self._apply_states(me)

    def stop(self, me: Me, world: Scene) -> None:
        self.cancel(me, world)
        end_delegation(self, me)
        # A character that goes from one burrowing behavior to another does not surface in between.
        successor = me.behavior
        kept = (
            successor.applied_states()
            if isinstance(successor, BuiltInBehavior) and successor is not self
            else ()
        )
        for state in self.applied_states():
            if state not in kept:
                me.set_state(state, False)
        if self.lookout is not None and me.in_range:
            self.lookout.look(me, world)

    def timer(self, me: Me, world: Scene, name: str) -> None:
        if isinstance(name, BuiltInTimer):
            self.timer_due(me, world, name.name)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == LOOK_TIMER and self.lookout is not None:
            self.lookout.keep_watch(me)
            self.lookout.look(me, world)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if self.lookout is not None and hit.ability == "boomerang":
            self.lookout.look_round(me, world)

    def animated(self, me: Me, world: Scene) -> None:
        gate = self.needs_anim
        if gate is not None and ("awaits_anim" in notes_of(me) or not gate.is_open(me)):
            me.replan()

    def grants(self) -> frozenset[Grant]:
        options: dict[Grant, bool] = {
            "floats": self.floats,
            "unshakable": self.unshakable,
            "always_active": self.always_active,
            "active_in_pause": self.active_in_pause,
        }
        return frozenset(grant for grant, is_set in options.items() if is_set)

    @property
    def may_emote(self) -> bool:
        return self.shows_emote is not None

    def emote_of(self, me: Me) -> str | None:
        if self.shows_emote is None or me.states & {"dead", "dizzy", "frozen"}:
            return None
        return self.shows_emote if self.needs_anim is None or self.needs_anim.is_open(me) else None

    def is_default(self, me: Me) -> bool:
        """Whether this is the entity's `behavior` itself, and not its `near` or a part of one."""
        return getattr(me.definition, "behavior", None) is self

    def applied_states(self) -> tuple[State, ...]:
        if not (self.burrows or self.disguised or self.asleep):
            return ()
        options: dict[State, bool] = {
            "digging": self.burrows,
            "disguised": self.disguised,
            "asleep": self.asleep,
        }
        return tuple(state for state, is_set in options.items() if is_set)

    def _apply_states(self, me: Me) -> None:
        for state in self.applied_states():
            if state not in me.states:
                if state == "digging":
                    notes_of(me)["dug_at"] = me.age
                me.set_state(state)
