"""The one grammar of conditions: on flags, entities, items, variables and the clock."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Protocol, TypeAlias, Union

import msgspec

from overworld.core import shapes
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.geometry.units import Units
from overworld.core.shapes import Invalid, Reading, Shape, folded
from overworld.core.vocabulary.calendar import DAY, TIME, WeekdayShape, time_text, weekday_at

Fact = tuple[Literal["flag", "on", "has", "var", "time"], str]
"""One thing that a condition reads. A `time` is named for the moment at which it matters."""

_EXAMPLE = (
    '"flag", ["a", "b"], { any = [...] }, { not = ... }, { on = "plate" } or { has = "coin" }'
)
_FORMS = ("any", "all", "not", "on", "has", "var", "between", "weekday")
_COMPARISONS = {folded(key): key for key in ("at_least", "at_most", "is")}


class Facts(Protocol):
    def fact(self, fact: Fact) -> Any:
        """1 or 0 for a flag or an entity's `on`, an item's count, a variable's value, or the
        minutes since day 1 began. None for an unknown variable, or with no clock."""


class _Node(msgspec.Struct, frozen=True, tag=True):
    pass


class Is(_Node, frozen=True):
    fact: Fact
    at_least: int = 1


class Compare(_Node, frozen=True, omit_defaults=True):
    var: str
    at_least: int | float | None = None
    at_most: int | float | None = None
    equals: shapes.Scalar | None = None

    def admits(self, value: shapes.Scalar | None) -> bool:
        """With nothing to compare with, any value but 0, "" and false."""
        if self.equals is not None:
            return value == self.equals
        if self.at_least is None and self.at_most is None:
            return bool(value)
        return (
            isinstance(value, int | float)
            and (self.at_least is None or value >= self.at_least)
            and (self.at_most is None or value <= self.at_most)
        )


class Between(_Node, frozen=True):
    """From a time of day, up to but without another. Equal times mean all day."""

    start: int
    end: int


class OnWeekday(_Node, frozen=True):
    days: tuple[str, ...]


class Not(_Node, frozen=True):
    part: "Test"


class AllOf(_Node, frozen=True):
    parts: "tuple[Test, ...]"


class AnyOf(_Node, frozen=True):
    parts: "tuple[Test, ...]"


Test: TypeAlias = Union[Is, Compare, Between, OnWeekday, Not, AllOf, AnyOf]  # noqa: UP007 - for msgspec
ALWAYS = AllOf(())
NEVER = AnyOf(())


def time_fact(minutes: int) -> Fact:
    return "time", time_text(minutes)


MIDNIGHT = time_fact(0)


def holds(test: Test, facts: Facts) -> bool:
    if test is ALWAYS or test is NEVER:
        return test is ALWAYS
    if isinstance(test, Is):
        return bool(facts.fact(test.fact) >= test.at_least)
    if isinstance(test, AllOf | AnyOf):
        results = (holds(part, facts) for part in test.parts)
        return all(results) if isinstance(test, AllOf) else any(results)
    if isinstance(test, Not):
        return not holds(test.part, facts)
    if isinstance(test, Compare):
        return test.admits(facts.fact(("var", test.var)))
    if (now := facts.fact(MIDNIGHT)) is None:
        return False
    if isinstance(test, OnWeekday):
        return weekday_at(now) in test.days
    return bool((now - test.start) % DAY < ((test.end - test.start) % DAY or DAY))


def facts_read(test: Test) -> Iterator[Fact]:
    if isinstance(test, Is):
        yield test.fact
    elif isinstance(test, AllOf | AnyOf | Not):
        for part in (test.part,) if isinstance(test, Not) else test.parts:
            yield from facts_read(part)
    elif isinstance(test, Compare):
        yield "var", test.var
    elif isinstance(test, Between):
        yield from map(time_fact, (test.start, test.end))
    else:
        yield MIDNIGHT


class ConditionShape(Shape):
    def read(self, value: Any, reading: Reading) -> Any:
        if isinstance(value, _Node):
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
        match value:
            case Is((source, name), at_least):
                count = {} if at_least == 1 else {"count": at_least}
                return name if source == "flag" else {source: name, **count}
            case Compare(var, at_least, at_most, equals):
                table = {"var": var, "at_least": at_least, "at_most": at_most, "is": equals}
                return {key: item for key, item in table.items() if item is not None}
            case Between(start, end):
                return {"between": [time_text(start), time_text(end)]}
            case OnWeekday(days):
                return {"weekday": list(days)}
            case Not(part):
                return {"not": self.write(part)}
            case AllOf(parts):
                return [self.write(part) for part in parts]
            case AnyOf(parts):
                return {"any": [self.write(part) for part in parts]}
        return value

    def _read_table(self, value: Mapping[str, Any], reading: Reading) -> Test:
        table = {folded(str(key)): item for key, item in value.items()}
        if "var" in table:
            return _read_comparison(table, reading)
        count = shapes.Int(1).read(table.pop("count", 1), reading) if "has" in table else 1
        for key in table:
            if key in _COMPARISONS:
                fix = 'Add var = "name". For an item, write { has = "coin", count = 3 }.'
                raise Invalid(f"{_COMPARISONS[key]} tests a variable", fix, key)
            if key not in _FORMS:
                raise Invalid(f"unknown condition {quoted(key)}", suggestion(key, _FORMS), key)
        if len(table) > 1:
            raise Invalid("a condition has one key", "Put several in a list: [{ ... }, { ... }].")
        ((form, item),) = table.items()
        try:
            return self._read_form(form, item, count, reading)
        except Invalid as error:
            raise Invalid.of(error.under(form)) from None

    def _read_form(self, form: str, item: Any, count: int, reading: Reading) -> Test:
        if form == "not":
            return Not(self.read(item, reading))
        if form in ("any", "all"):
            parts = shapes.ListOf(self).read(item, reading)
            return AnyOf(parts) if form == "any" else AllOf(parts)
        if form == "weekday":
            return OnWeekday(shapes.ListOf(WeekdayShape()).read(item, reading))
        if form == "between":
            if not isinstance(item, list | tuple) or len(item) != len(Between.__struct_fields__):
                raise shapes.expected("two times of day", item, '["20:00", "06:00"]')
            return Between(*shapes.ListOf(TIME).read(item, reading))
        return Is(("on" if form == "on" else "has", shapes.Text().read(item, reading)), count)


def _read_comparison(table: Mapping[str, Any], reading: Reading) -> Compare:
    known: dict[str, Shape] = {
        "var": shapes.Text(),
        "atleast": shapes.Amount(),
        "atmost": shapes.Amount(),
        "is": shapes.Value(),
    }
    given = {}
    for key, item in table.items():
        if key not in known:
            fix = suggestion(key, _COMPARISONS.values())
            raise Invalid(f"unknown test of a variable {quoted(key)}", fix, key)
        try:
            given[key] = known[key].read(item, reading)
        except Invalid as error:
            raise Invalid.of(error.under(_COMPARISONS.get(key, key))) from None
    if "is" in given and given.keys() - {"var", "is"}:
        raise Invalid("`is` leaves nothing else to test", "Remove at_least and at_most.", "is")
    return Compare(given["var"], given.get("atleast"), given.get("atmost"), given.get("is"))


CONDITION = ConditionShape()
Condition = Annotated[Test, CONDITION]
"""The annotation of a field that holds a condition. Name such a field `..._when`."""


def as_test(condition: Any) -> Test:
    """Parse a condition that Python code has written in a level's notation."""
    try:
        test: Test = CONDITION.read(condition, Reading(Units(), Units()))
    except Invalid as error:
        raise input_error(error.faults[0].cause, error.faults[0].fix, key="condition") from None
    return test
