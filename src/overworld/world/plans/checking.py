"""Checks the plans that a game's code makes, so that every plan that runs can be saved and loaded.

The rules follow from the orders' annotations. This runs for every decision, so each class's rules
are also compiled into one expression, which passes the usual order faster than a loop does.
"""

import numbers
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from msgspec.structs import FieldInfo, fields, replace

from overworld.core import limits, shapes
from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.shapes import Invalid, expected, unboxed
from overworld.core.vocabulary.conditions import Test
from overworld.core.vocabulary.orders import Option, Order, Routine, SetFlag
from overworld.world.plans.routines import misfit_in

ORDER_TYPES = frozenset(typing.get_args(Order))


class _Rule:
    """The values that one field of an order may have."""

    def __init__(self, field: FieldInfo, tile_size: float) -> None:
        self.name, self.default = field.name, field.default
        self.takes: set[type] = set()
        """Of `float`, `tuple` (a pair), `str`, `bool`, `dict` and `NoneType`."""
        self.least, self.most, self.noun = -limits.MAGNITUDE, limits.MAGNITUDE, "number"
        self.choices: tuple[str, ...] = ()
        self.read: Callable[[Any], Any] = self._simple
        """Returns a value or its plain equal, or raises `Invalid`."""
        self._declare(field.type, tile_size)

    def _declare(self, annotation: Any, tile_size: float) -> None:
        origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
        if origin in (typing.Union, types.UnionType):
            for each in arguments:
                self._declare(each, tile_size)
        elif origin is Literal:
            self.choices = arguments
        elif origin is dict:
            self.takes.add(dict)
            self.read = _keywords
        else:
            self.takes.add(arguments[0] if origin is Annotated else origin or annotation)
            number = arguments[0] if origin is tuple else annotation
            if typing.get_origin(number) is Annotated:
                self._bound(typing.get_args(number)[1], tile_size)

    def _bound(self, shape: shapes.Number, tile_size: float) -> None:
        scale = tile_size if isinstance(shape, shapes.Length) else 1.0
        self.least = max(shape.least * scale, self.least)
        self.most = min(shape.most * scale, self.most)
        self.noun = "time" if isinstance(shape, shapes.Seconds) else "number"

    def test(self) -> str:
        """An expression that is true if this field of `order` is plain and in range."""
        number = "(type({0}) is float or type({0}) is int) and "
        number += f"{self.least!r} <= {{0}} <= {self.most!r}"
        tests = {
            float: number.format("value"),
            tuple: "type(value) is tuple and len(value) == 2 and "
            + " and ".join(map(number.format, ("value[0]", "value[1]"))),
            str: "type(value) is str and value.isascii()",
            bool: "type(value) is bool",
            dict: "type(value) is dict and not value",
            type(None): "value is None",
        }
        passing = [f"(value := order.{self.name}) is {self.name}_default"]
        passing += [test for kind, test in tests.items() if kind in self.takes]
        if self.choices:
            passing.append(f"type(value) is str and value in {self.choices!r}")
        return f"({' or '.join(passing)})"

    def _simple(self, value: Any) -> Any:
        takes = self.takes
        if type(value) in takes and (value is None or type(value) is bool):
            return value
        if self.choices and not (isinstance(value, str) and value in self.choices):
            raise Invalid(f"unknown value {quoted(value)}", suggestion(value, self.choices))
        if self.choices or (str in takes and isinstance(value, str)):
            return _text(value)
        if float in takes and (tuple not in takes or isinstance(unboxed(value), numbers.Real)):
            return self._number(value)
        if tuple in takes:
            return self._pair(value)
        return _bool(value) if bool in takes else _text(value)

    def _number(self, value: Any) -> float:
        number = unboxed(value)
        if isinstance(value, bool) or not isinstance(number, int | float | numbers.Real):
            raise expected(f"a {self.noun}", value, "2.5")
        if number < self.least or not number <= self.most:
            fix = f"Use a finite {self.noun} from {self.least:g} to {self.most:g}."
            raise Invalid(f"{quoted(number)} is out of range", fix)
        return float(number)

    def _pair(self, value: Any) -> tuple[float, float]:
        try:
            x, y = [] if isinstance(value, str) else value
        except (TypeError, ValueError):
            raise expected("two numbers", value, "(3.5, 2.5)") from None
        return self._number(x), self._number(y)


class _Checker(NamedTuple):
    is_plain: Callable[[Any], bool]
    rules: list[_Rule]


_Rules = dict[type, _Checker]


def checked(plan: Any, tile_size: float) -> tuple[Order, ...]:
    """A plan as a tuple of orders that hold only plain values. Raises `OverworldError`."""
    try:
        return _plain(plan, _rules(tile_size))
    except Invalid as error:
        path, cause, fix = error.faults[0]
        raise input_error(cause, fix, key=".".join(map(str, path))) from None
    except RecursionError:
        raise input_error("the plan is nested too deeply to be saved", "Flatten it.") from None


def _plain(orders: Any, rules: _Rules) -> tuple[Any, ...]:
    """`rules` has the classes that may be among them: all orders, or else `Option`."""
    result = []
    for order in orders if type(orders) is list else _listed(orders):
        if (checker := rules.get(type(order))) is None:
            raise _no_order(order, rules)
        if not checker.is_plain(order):
            for rule in checker.rules:
                if (value := getattr(order, rule.name)) is not rule.default:
                    try:
                        order = replace(order, **{rule.name: rule.read(value)})
                    except Invalid as error:
                        path, cause, fix = error.faults[0]
                        path = path or (type(order).__name__, rule.name)
                        raise Invalid(cause, fix, *path) from None
        if type(order) is Routine:
            _require_simple(order)
        result.append(order)
    return tuple(result)


def _require_simple(routine: Routine) -> None:
    if (order := misfit_in(routine)) is not None:
        cause = f"a routine cannot hold this {type(order).__name__}"
        fix = "It takes Wait, and MoveTo and Face that name no entity."
        raise Invalid(cause, fix, "Routine", "orders")


def _listed(value: Any) -> Iterable[Any]:
    """One order alone needs no brackets."""
    if type(value) is tuple:
        return value
    if value is None:
        return ()
    is_many = isinstance(value, Iterable) and not isinstance(unboxed(value), str | numbers.Number)
    return value if is_many else [value]


def _no_order(value: Any, rules: _Rules) -> Invalid:
    if Option in rules:
        return expected("an Option", value, 'Option("Yes", then=[...])')
    cause = f"a plan is a list of orders, not of {quoted(value)}"
    return Invalid(cause, "Write it like [MoveTo((3, 2)), Wait(1)].")


@lru_cache(maxsize=8)
def _rules(tile_size: float) -> _Rules:
    orders: _Rules = {}
    options: _Rules = {}
    readers: dict[object, Callable[[Any], Any]] = {
        tuple[Order, ...]: lambda value: _plain(value, orders),
        tuple[Option, ...]: lambda value: _plain(value, options),
        tuple[str, ...]: lambda value: tuple(map(_text, value)),
        # These take what `world.flags` takes.
        (SetFlag, "flag"): _flag,
        (SetFlag, "value"): _flag_value,
    }
    for cls in (*ORDER_TYPES, Option):
        rules = []
        for field in fields(cls):
            if field.type in (Test, Test | None):
                continue  # A condition was parsed when its order was made.
            rules.append(rule := _Rule(field, tile_size))
            if read := readers.get((cls, field.name)) or readers.get(field.type):
                rule.read = read
                rule.takes -= {tuple}
        defaults = {f"{rule.name}_default": rule.default for rule in rules}
        is_plain = eval("lambda order: " + " and ".join(rule.test() for rule in rules), defaults)
        (options if cls is Option else orders)[cls] = _Checker(is_plain, rules)
    return orders


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise expected("text", value, '"this"')
    # Unlike `str`, this gives the text itself for a member of an enum.
    return shapes.writable(value if type(value) is str else str.__str__(value))


def _bool(value: Any) -> bool:
    if type(plain := unboxed(value)) is not bool:
        raise expected("True or False", value, "True")
    return plain


def _flag(value: Any) -> str:
    return _text(str(value) if isinstance(unboxed(value), str | int) else value)


def _flag_value(value: Any) -> bool:
    plain = unboxed(value)
    return _bool(bool(plain) if isinstance(plain, int | float) and plain in (0, 1) else value)


def _keywords(value: Any) -> dict[str, Any]:
    """Their values are the game's own, as those in `memory` are: saving checks them."""
    if not isinstance(value, Mapping):
        raise expected("a dictionary", value, '{"name": 1}')
    return {_text(key): item for key, item in value.items()}
