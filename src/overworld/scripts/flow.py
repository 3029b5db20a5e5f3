"""Steps that set flags, branch, wait, and run other scripts or functions."""

from typing import Any

import msgspec

from overworld.core.entity import Script, Step, compile_script, register
from overworld.core.schema.fields import Duration, FlagName, FunctionName, ScriptName
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.conditions import Condition
from overworld.core.vocabulary.orders import (
    Call,
    If,
    KeepRunning,
    Option,
    Order,
    Pick,
    Plan,
    Run,
    SetFlag,
    Wait,
)

_MOST_ALTERNATIVES = 64
"""Each alternative is a branch inside the previous one, and saves limit the depth of nesting."""


@register("set")
class SetStep(Step):
    """Sets flags."""

    set: tuple[FlagName, ...]
    """A flag, or several."""

    def orders(self) -> Plan:
        return [SetFlag(flag) for flag in self.set]


@register("clear")
class ClearStep(Step):
    """Clears flags."""

    clear: tuple[FlagName, ...]
    """A flag, or several."""

    def orders(self) -> Plan:
        return [SetFlag(flag, False) for flag in self.clear]


@register("if")
class IfStep(Step):
    """Takes one of two branches."""

    if_: Condition
    """The condition to test."""
    then: Script = ()
    """The steps to run if the condition holds."""
    else_: Script = ()
    """The steps to run otherwise."""

    def orders(self) -> Plan:
        return [If(self.if_, compile_script(self.then), compile_script(self.else_))]


@register("first")
class FirstStep(Step):
    """Runs the first of several steps whose `when` holds, for example to choose a line by flags."""

    first: Script
    """The steps to choose from."""

    def check(self) -> None:
        if len(self.first) > _MOST_ALTERNATIVES:
            cause = f"more steps than the limit of {_MOST_ALTERNATIVES}"
            raise Invalid(cause, "Group them by their flags, in several `first` steps.", "first")

    def orders(self) -> Plan:
        rest: tuple[Order, ...] = ()
        for step in reversed(self.first):
            rest = (If(step.when, tuple(step.orders()), rest),)
        return rest


@register("pick")
class PickStep(Step):
    """Runs one of several steps, at random among those whose `when` holds."""

    pick: Script
    """The steps to pick from."""

    def orders(self) -> Plan:
        return [Pick(tuple(Option("", tuple(step.orders()), step.when) for step in self.pick))]


@register("keep_running")
class KeepRunningStep(Step):
    """Lets the rest of the script run on across changes of map."""

    keep_running: bool
    """With `false`, a change of map ends the script again."""

    def orders(self) -> Plan:
        return [KeepRunning(self.keep_running)]


@register("do")
class DoStep(Step):
    """Several steps as one, to share a `when`."""

    do: Script
    """The steps to run."""

    def orders(self) -> Plan:
        return compile_script(self.do)


@register("run")
class RunStep(Step):
    """Runs another script, and then goes on."""

    run: ScriptName
    """The script."""

    def orders(self) -> Plan:
        return [Run(self.run)]


@register("wait")
class WaitStep(Step):
    """Lets time pass."""

    wait: Duration
    """How long to wait."""

    def orders(self) -> Plan:
        return [Wait(self.wait)]


@register("call")
class CallStep(Step):
    """Calls a function that the game registered, as `function(owner, world, **with)`."""

    call: FunctionName
    """The function."""
    with_: dict[str, Any] = msgspec.field(default_factory=dict)
    """The function's keyword arguments."""

    def orders(self) -> Plan:
        return [Call(self.call, self.with_)]
