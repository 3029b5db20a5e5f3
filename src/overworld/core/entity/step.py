"""The base class and the registry of script steps."""

from collections.abc import Mapping
from typing import Any

from overworld.core import released, shapes
from overworld.core.errors import quoted, suggestion
from overworld.core.schema.definition import Definition, table_of
from overworld.core.schema.merging import key_like
from overworld.core.schema.registry import Registry, keys_in
from overworld.core.shapes import Invalid, Reading, Shape, folded
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.orders import If, Order, Plan


class Step(Definition):
    """One step of a script. It is registered under the key that marks it, such as `say`."""

    when: Condition = ALWAYS
    """Skip the step unless this holds."""

    @classmethod
    def shape(cls) -> Shape:
        return STEPS

    def orders(self) -> Plan:
        raise NotImplementedError(f"{type(self).__name__} needs an orders(self) method")


Script = tuple[Step, ...]


def compile_script(script: Script) -> tuple[Order, ...]:
    """Turn a script's steps into one plan."""
    plan: list[Order] = []
    for step in script:
        orders = tuple(step.orders())
        plan += orders if step.when == ALWAYS else [If(step.when, orders)]
    return tuple(plan)


def is_remark_flag(wait: object) -> bool:
    """Beside `say`, `wait = false` is an option of the line, while `wait = 2` is another step."""
    return isinstance(shapes.unboxed(wait), bool)


class _Steps(Registry[Step]):
    """The registry of steps. A table's verb key tells its type, and bare text is a `say`."""

    def write(self, value: Any) -> Any:
        return table_of(type(value)).write(value) if isinstance(value, Step) else value

    def read(self, value: Any, reading: Reading) -> Step:
        table = {"say": value} if isinstance(value, str) else self.write(value)
        if not isinstance(table, Mapping):
            raise shapes.expected("a script step", value, '"Hello" or { set = "flag" }')
        verbs = self._verbs_in(table)
        if not verbs:
            key = next((str(key) for key in table if shapes.folded(str(key)) != "when"), "")
            raise Invalid(f"unknown step {quoted(key)}", suggestion(key, self.types))
        if len(verbs) > 1:
            raise Invalid(f"one step has both {verbs[0]} and {verbs[1]}", "Make it two steps.")
        with reading.nested():
            step: Step = table_of(self.types[verbs[0]]).read(table, reading)
        return step

    def steps_that_keep(self, verb: str) -> list[str]:
        """The games' steps and older ones that have a field named like this later built-in verb."""
        if not self.is_later_built_in(verb):
            return []
        return [
            other
            for other, cls in self.types.items()
            if not self.is_later_built_in(other) and folded(verb) in keys_in(table_of(cls))
        ]

    def _verbs_in(self, table: Mapping[str, Any]) -> list[str]:
        """The verbs among a table's keys."""
        verbs = [verb for verb in self.types if key_like(verb, table)]
        if len(verbs) < 2:
            return verbs
        if "say" in verbs and is_remark_flag(table.get(key_like("wait", table) or "")):
            verbs.remove("wait")
        return [verb for verb in verbs if set(verbs).isdisjoint(self.steps_that_keep(verb))]

    def _set_aside(self, name: str, cls: type[Step]) -> None:
        """Do nothing. A step's verb is one of its fields, so the step cannot take another name."""


STEPS = _Steps("script step", released=released.STEPS)
