"""The one grammar of conditions: a flag, a list, `any`, `not`, `on` and `has`."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Protocol, TypeAlias, Union

import msgspec

from overworld.core import shapes
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.geometry.units import Units
from overworld.core.shapes import Invalid, Reading, Shape, folded

Fact = tuple[Literal["flag", "on", "has"], str]
"""One thing that a condition reads."""

_EXAMPLE = (
    '"flag", ["a", "b"], { any = [...] }, { not = ... }, { on = "plate" } or { has = "coin" }'
)
_FORMS = ("any", "all", "not", "on", "has")


class Facts(Protocol):
    def fact(self, fact: Fact) -> int:
        """How many of an item the player has; 1 or 0 for a flag or an entity's `on`."""


class _Node(msgspec.Struct, frozen=True, tag=True):
    pass


class Is(_Node, frozen=True):
    fact: Fact
    at_least: int = 1


class Not(_Node, frozen=True):
    part: "Test"


class AllOf(_Node, frozen=True):
    parts: "tuple[Test, ...]"


class AnyOf(_Node, frozen=True):
    parts: "tuple[Test, ...]"


Test: TypeAlias = Union[Is, Not, AllOf, AnyOf]  # noqa: UP007 - msgspec resolves it by name
ALWAYS = AllOf(())
NEVER = AnyOf(())


def holds(test: Test, facts: Facts) -> bool:
    if isinstance(test, Is):
        return facts.fact(test.fact) >= test.at_least
    if isinstance(test, Not):
        return not holds(test.part, facts)
    results = (holds(part, facts) for part in test.parts)
    return all(results) if isinstance(test, AllOf) else any(results)


def facts_read(test: Test) -> Iterator[Fact]:
    if isinstance(test, Is):
        yield test.fact
    else:
        for part in (test.part,) if isinstance(test, Not) else test.parts:
            yield from facts_read(part)


class ConditionShape(Shape):
    def read(self, value: Any, reading: Reading) -> Test:
        if isinstance(value, Is | Not | AllOf | AnyOf):
            return value
        value = shapes.unboxed(value)
        if isinstance(value, bool):
            return ALWAYS if value else NEVER
        if isinstance(value, str | int):
            return Is(("flag", shapes.writable(str(value))))
        with reading.nested():
            if isinstance(value, list | tuple):
                return AllOf(shapes.ListOf(self).read(value, reading))
            if not isinstance(value, Mapping) or not value:
                raise shapes.expected("a condition", value, _EXAMPLE)
            return self._read_table(value, reading)

    def write(self, value: Any) -> Any:
        if isinstance(value, Is):
            source, name = value.fact
            count = {} if value.at_least == 1 else {"count": value.at_least}
            return name if source == "flag" else {source: name, **count}
        if isinstance(value, Not):
            return {"not": self.write(value.part)}
        if isinstance(value, AllOf | AnyOf):
            parts = [self.write(part) for part in value.parts]
            return parts if isinstance(value, AllOf) else {"any": parts}
        return value

    def _read_table(self, value: Mapping[str, Any], reading: Reading) -> Test:
        table = {folded(str(key)): item for key, item in value.items()}
        count = shapes.Int(1).read(table.pop("count", 1), reading) if "has" in table else 1
        for key in table:
            if key not in _FORMS:
                raise Invalid(f"unknown condition {quoted(key)}", suggestion(key, _FORMS), key)
        if len(table) > 1:
            raise Invalid("a condition has one key", "Put several in a list: [{ ... }, { ... }].")
        ((form, item),) = table.items()
        try:
            if form == "not":
                return Not(self.read(item, reading))
            if form in ("any", "all"):
                parts = shapes.ListOf(self).read(item, reading)
                return AnyOf(parts) if form == "any" else AllOf(parts)
            return Is(("on" if form == "on" else "has", shapes.Text().read(item, reading)), count)
        except Invalid as error:
            raise Invalid.of(error.under(form)) from None


CONDITION = ConditionShape()
Condition = Annotated[Test, CONDITION]
"""The annotation of a field that holds a condition. Name such a field `..._when`."""


def as_test(condition: Any) -> Test:
    """Parse a condition that Python code has written in a level's notation."""
    try:
        return CONDITION.read(condition, Reading(Units(), Units()))
    except Invalid as error:
        raise input_error(error.faults[0].cause, error.faults[0].fix, key="condition") from None
