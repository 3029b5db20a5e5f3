"""Steps on variables, the clock and Ink stories."""

from typing import Annotated

from overworld.core import shapes
from overworld.core.entity import Me, Scene, Step, built_in_function, register
from overworld.core.errors import input_error, quoted
from overworld.core.schema.fields import Value, VarName
from overworld.core.shapes import Invalid, Scalar
from overworld.core.vocabulary.calendar import TimeOfDay, time_text
from overworld.core.vocabulary.orders import BuiltInCall, Narrate, Plan


@register("add")
class AddStep(Step):
    """Adds to a variable."""

    add: VarName
    """The variable."""
    amount: Annotated[float, shapes.Amount()] = 1
    """How much to add. It may be negative."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.add", {"var": self.add, "amount": self.amount})]


@built_in_function("step.add")
def _add(owner: Me | None, world: Scene, var: str, amount: float) -> None:
    value = world.vars[var]
    if isinstance(value, str | bool):
        cause = f"cannot add to the variable {quoted(var)}, which is {quoted(value)}"
        raise input_error(cause, "Declare it as a number, or use assign.")
    world.vars[var] = value + amount


@register("assign")
class AssignStep(Step):
    """Sets variables."""

    assign: dict[VarName, Value]
    """Each variable's new value."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.assign", {"values": self.assign})]


@built_in_function("step.assign")
def _assign(owner: Me | None, world: Scene, values: dict[str, Scalar]) -> None:
    world.vars.update(values)


@register("skip_to")
class SkipStep(Step):
    """Puts the clock forward, as for sleeping. Everyone is then where they would be."""

    skip_to: TimeOfDay
    """The clock goes to the next such time."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.skip_to", {"time": time_text(self.skip_to)})]


@built_in_function("step.skip_to")
def _skip_to(owner: Me | None, world: Scene, time: str) -> None:
    if world.clock is None:
        raise input_error("the game has no clock to put forward", "Give the first map a clock.")
    world.clock.skip_to(time)


@register("ink")
class InkStep(Step):
    """Plays an Ink story until it has no more to say. It needs the `ink` extra."""

    ink: Annotated[str, shapes.Name("story")]
    """The compiled story's file, relative to this level's."""
    knot: Annotated[str, shapes.Name("knot")] | None = None
    """The knot, or `knot.stitch`, to begin at. Left out, the story goes on from where it is."""

    def check(self) -> None:
        if self.ink.lower().endswith(".ink"):
            fix = (
                f"Export it as JSON from Inky or inklecate, and name {quoted(self.ink + '.json')}."
            )
            raise Invalid("this story is not compiled", fix, "ink")

    def orders(self) -> Plan:
        return [Narrate(self.ink, self.knot)]
