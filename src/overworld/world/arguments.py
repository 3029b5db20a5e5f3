"""Checks what a game passes to the world's methods, by the same rules as a level's values."""

import math
import numbers
import os
from pathlib import Path
from typing import Any

from overworld.core import shapes
from overworld.core.errors import OverworldError, Problem, input_error, quoted
from overworld.core.geometry.units import XY, Units
from overworld.core.limits import MAGNITUDE, NESTING
from overworld.core.shapes import Invalid, Reading, Shape
from overworld.level.report import key_text

_AS_GIVEN = Reading(Units(), Units())
POINT = shapes.Position()
NUMBER = shapes.Number()
AMOUNT = shapes.Number(0)
_TEXT = shapes.Text()


def argument(
    name: str, shape: Shape, value: Any, reading: Reading = _AS_GIVEN, entity: str | None = None
) -> Any:
    try:
        return shape.read(value, reading)
    except Invalid as error:
        faults = error.under(name) if name else error.faults
        problems = [
            Problem(cause, fix, entity=entity, key=key_text(path)) for path, cause, fix in faults
        ]
        raise OverworldError(*problems) from None


def point(name: str, value: Any) -> XY:
    if type(value) is tuple and len(value) == 2:
        x, y = value
        if type(x) is type(y) is float and -MAGNITUDE <= x <= MAGNITUDE >= y >= -MAGNITUDE:
            return value
    result: XY = argument(name, POINT, value)
    return result


def number(name: str, value: Any, shape: Shape = NUMBER) -> float:
    result: float = argument(name, shape, value)
    return result


def real(name: str, value: Any) -> float:
    """A number of any size, for a call that only calculates with it."""
    if type(value) is float:
        return value
    value = shapes.unboxed(value)
    try:
        if isinstance(value, (int, numbers.Real)):
            return float(value)
    except OverflowError:
        pass
    raise input_error(f"expected a number, not {quoted(value)}", "Write it like 2.5.", key=name)


def spot(name: str, value: Any) -> XY:
    """Likewise a point. Of a longer vector or a rectangle, the first two numbers count."""
    try:
        x, y = value[0], value[1]
    except (TypeError, LookupError, OverworldError):
        return point(name, value)
    return (x, y) if type(x) is type(y) is float else (real(name, x), real(name, y))


def truth(name: str, value: Any) -> bool:
    """As in an `if`. Only such things as arrays are neither true nor false."""
    try:
        return bool(value)
    except (TypeError, ValueError):
        cause = f"{quoted(value)} is neither true nor false"
        raise input_error(cause, "Give True or False.", key=name) from None


def label(name: str, value: Any) -> str:
    """A name that only the game reads, for which any value's text will do."""
    result: str = argument(name, _TEXT, str(value))
    return result


def path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike) or not isinstance(text := os.fspath(value), str):
        raise input_error(f"{quoted(value)} is not a path", "Give the name of a file.", key=name)
    try:
        is_valid = b"\0" not in os.fsencode(text)
    except UnicodeError:
        is_valid = False
    if not is_valid:
        raise input_error(f"no file can be named {quoted(text)}", "Check the path.", key=name)
    return Path(text)


def require_json(value: Any, entity: str | None, key: str, depth: int = 0) -> None:
    """Refuse what does not belong in `memory` or `props`."""
    value = shapes.unboxed(value)
    if isinstance(value, dict) and depth < NESTING and all(type(k) is str for k in value):
        value = list(value.values())
    if isinstance(value, list | tuple) and depth < NESTING:
        for item in value:
            require_json(item, entity, key, depth + 1)
    elif not (
        isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    ):
        fix = "Keep only text, finite numbers, lists, tuples and dictionaries with text keys there."
        raise input_error(f"{quoted(value)} cannot be saved", fix, entity=entity, key=key)
