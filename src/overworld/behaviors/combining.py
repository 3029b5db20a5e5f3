"""Behaviors that are made of others."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.delegation import BuiltInTimer, pass_timer
from overworld.behaviors.memory_keys import memory_key
from overworld.behaviors.planning import start_timer
from overworld.core.entity import (
    Behavior,
    Companion,
    Grant,
    Me,
    Scene,
    Wired,
    holds_for,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.units import XY
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import DurationRange, Factor
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.conditions import ALWAYS, Condition, Test
from overworld.core.vocabulary.orders import Plan, Wait
from overworld.core.vocabulary.states import Hit


class Composite(BuiltInBehavior, Companion, Wired):
    """A behavior with parts. It forwards hooks to the part that is running."""

    @property
    def parts(self) -> tuple[Behavior, ...]:
        raise NotImplementedError

    def running(self, me: Me) -> Behavior | None:
        raise NotImplementedError

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        for part in self.parts:
            part.start(me, world)

    def cancel(self, me: Me, world: Scene) -> None:
        if part := self.running(me):
            part.stop(me, world)

    def plan_part(self, part: Behavior, me: Me, world: Scene) -> Plan:
        if isinstance(part, BuiltInBehavior):
            return part.plan_in_control(me, world)
        return part.plan(me, world)

    def timer(self, me: Me, world: Scene, name: str) -> None:
        if isinstance(name, BuiltInTimer):
            super().timer(me, world, name)
        elif part := self.running(me):
            part.timer(me, world, name)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if part := self.running(me):
            pass_timer(part, me, world, name)
        super().timer_due(me, world, name)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if part := self.running(me):
            part.struck(me, world, hit)
        super().struck(me, world, hit)

    def animated(self, me: Me, world: Scene) -> None:
        if part := self.running(me):
            part.animated(me, world)
        super().animated(me, world)

    def conditions(self) -> tuple[Test, ...]:
        wired = (part for part in self.parts if isinstance(part, Wired))
        return tuple(test for part in wired for test in part.conditions())

    def rewire(self, me: Me, world: Scene) -> None:
        if isinstance(part := self.running(me), Wired):
            part.rewire(me, world)

    def leaders(self) -> tuple[str, ...]:
        companions = (part for part in self.parts if isinstance(part, Companion))
        return tuple(name for part in companions for name in part.leaders())

    def leader_now(self, notes: dict[str, Any], holds: Callable[[Test], bool]) -> str | None:
        part = self.part_due(notes, holds)
        return part.leader_now(notes, holds) if isinstance(part, Companion) else None

    def part_due(self, notes: dict[str, Any], holds: Callable[[Test], bool]) -> Behavior | None:
        """The part that would run if the character were left to itself."""
        raise NotImplementedError

    @property
    def may_emote(self) -> bool:
        parts = (part for part in self.parts if isinstance(part, BuiltInBehavior))
        return super().may_emote or any(part.may_emote for part in parts)

    def emote_of(self, me: Me) -> str | None:
        part = self.running(me)
        return (isinstance(part, BuiltInBehavior) and part.emote_of(me)) or super().emote_of(me)

    def grants(self) -> frozenset[Grant]:
        return super().grants().union(*(part.grants() for part in self.parts))

    def territory(self) -> tuple[XY, ...]:
        return tuple(point for part in self.parts for point in part.territory())


class Case(Definition):
    """One option of `first`."""

    shorthand = "do"

    do: Behavior
    """The behavior."""
    when: Condition = ALWAYS
    """The option is taken only while this holds."""


@register("first")
class First(Composite, dict=True):
    """Runs the first of some behaviors whose condition holds, and switches when that changes."""

    options: tuple[Case, ...]
    """Each a table with `when` and `do`. While none holds, the character stands still."""

    @property
    def parts(self) -> tuple[Behavior, ...]:
        return tuple(option.do for option in self.options)

    def running(self, me: Me) -> Behavior | None:
        index, is_running = notes_of(me).get(self._key, (None, False))
        return self.parts[index] if is_running and index is not None else None

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me)[self._key] = [self._choose(me), False]
        super().start(me, world)

    def act(self, me: Me, world: Scene) -> Plan:
        index = self._choose(me)
        if notes_of(me).get(self._key) != [index, True]:
            self.cancel(me, world)
            me.tether(None)
            me.replan()  # clear the outcome, as when a behavior takes control
            notes_of(me)[self._key] = [index, True]
        return [] if index is None else self.plan_part(self.parts[index], me, world)

    def cancel(self, me: Me, world: Scene) -> None:
        super().cancel(me, world)
        if chosen := notes_of(me).get(self._key):
            chosen[-1] = False

    def try_finish(self, me: Me, world: Scene) -> bool:
        part = self.running(me)
        return not isinstance(part, BuiltInBehavior) or part.try_finish(me, world)

    def conditions(self) -> tuple[Test, ...]:
        return (*(option.when for option in self.options), *super().conditions())

    def rewire(self, me: Me, world: Scene) -> None:
        if notes_of(me).get(self._key) == [self._choose(me), True]:
            super().rewire(me, world)
        else:
            me.replan()

    def part_due(self, notes: dict[str, Any], holds: Callable[[Test], bool]) -> Behavior | None:
        return next((option.do for option in self.options if holds(option.when)), None)

    @cached_property
    def _key(self) -> str:
        return memory_key("first", self.options)

    def _choose(self, me: Me) -> int | None:
        return next((at for at, it in enumerate(self.options) if holds_for(me, it.when)), None)


class Phase(Definition):
    """One step of a sequence."""

    shorthand = "do"

    do: Behavior
    """The behavior."""
    seconds: DurationRange | None = None
    """How long the step runs, or the least and the most. Left out, it runs until it finishes."""


class Chance(Phase):
    """One option of a choice."""

    weight: Factor = 1.0
    """The option's chance, relative to the others."""


class _Phased(Composite, dict=True):
    """Runs one phase at a time. An interrupted phase resumes, with its full time again."""

    @property
    def phases(self) -> tuple[Phase, ...]:
        raise NotImplementedError

    def pick(self, me: Me, finished: int) -> int | None:
        """The index of the next phase after `finished` of them, or None if there is no more."""
        raise NotImplementedError

    @property
    def round_length(self) -> int:
        return 1

    @property
    def parts(self) -> tuple[Behavior, ...]:
        return tuple(phase.do for phase in self.phases)

    def running(self, me: Me) -> Behavior | None:
        progress = notes_of(me).get(self._key)
        return self.phases[progress["phase"]].do if progress and progress["running"] else None

    def part_due(self, notes: dict[str, Any], holds: Callable[[Test], bool]) -> Behavior | None:
        phase = notes.get(self._key, {}).get("phase")
        return None if phase is None else self.phases[phase].do

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me).pop(self._key, None)
        super().start(me, world)

    def act(self, me: Me, world: Scene) -> Plan:
        fresh = {"finished": 0, "phase": None, "running": False, "late": False}
        progress = notes_of(me).setdefault(self._key, fresh)
        self._close_if_over(me, world, progress)
        if progress["phase"] is None:
            progress["phase"] = self.pick(me, progress["finished"])
            if progress["phase"] is None:
                return [Wait()]
        phase = self.phases[progress["phase"]]
        if not progress["running"]:
            progress["running"] = True
            me.replan()  # clear the outcome, as when a behavior takes control
            if phase.seconds is not None:
                start_timer(me, me.random(*phase.seconds), self._key)
        return self.plan_part(phase.do, me, world) or [Wait()]

    def try_finish(self, me: Me, world: Scene) -> bool:
        progress = notes_of(me).get(self._key)
        is_over = progress is not None and self._close_if_over(me, world, progress)
        if not is_over or notes_of(me)[self._key]["finished"] % self.round_length:
            return False
        del notes_of(me)[self._key]
        return True

    def cancel(self, me: Me, world: Scene) -> None:
        super().cancel(me, world)
        set_timer(me, None, key := self._key)
        if progress := notes_of(me).get(key):
            progress["running"] = False

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == self._key:
            notes_of(me)[name]["late"] = True
            me.run([Wait(0)])  # gives an outcome, so an outer sequence checks on this one
        else:
            super().timer_due(me, world, name)

    @cached_property
    def _key(self) -> str:
        return memory_key("phases", self.phases)

    def _close_if_over(self, me: Me, world: Scene, progress: dict[str, Any]) -> bool:
        if not progress["late"]:
            if not progress["running"] or me.outcome is None:
                return False
            phase = self.phases[progress["phase"]]
            if phase.seconds is not None:
                return False
            if isinstance(phase.do, BuiltInBehavior) and not phase.do.try_finish(me, world):
                return False
        self.cancel(me, world)
        me.tether(None)
        progress.update(finished=progress["finished"] + 1, phase=None, late=False)
        return True


@register("sequence")
class Sequence(_Phased):
    """Runs behaviors one after another."""

    steps: tuple[Phase, ...]
    """Each a behavior's name, or a table with `do` and perhaps `seconds`."""
    loop: bool = True
    """Start again after the last step. Otherwise the character then stands still."""

    def check(self) -> None:
        if not self.steps:
            raise Invalid("there are no steps", 'Add one: [{ do = "wander" }].', "steps")

    @property
    def phases(self) -> tuple[Phase, ...]:
        return self.steps

    @property
    def round_length(self) -> int:
        return len(self.steps)

    def pick(self, me: Me, finished: int) -> int | None:
        return finished % len(self.steps) if self.loop or finished < len(self.steps) else None


@register("choice")
class WeightedChoice(_Phased):
    """Runs one of some behaviors, picked at random, and then picks again."""

    options: tuple[Chance, ...]
    """Each a behavior's name, or a table with `do` and perhaps `seconds` and `weight`."""

    def check(self) -> None:
        if not any(option.weight for option in self.options):
            fix = 'Give one a weight above 0: [{ do = "wander", weight = 1 }].'
            raise Invalid("there is nothing to choose", fix, "options")

    @property
    def phases(self) -> tuple[Phase, ...]:
        return self.options

    def pick(self, me: Me, finished: int) -> int | None:
        total, picked = 0.0, None
        for index, option in enumerate(self.options):
            total += option.weight
            if option.weight and me.random(0, total) <= option.weight:
                picked = index
        return picked
