"""Checks what a game passes to the world's methods, by the same rules as a level's values."""

from typing import Any

from overworld.core import shapes
from overworld.core.errors import OverworldError, Problem
from overworld.core.geometry.units import XY, Units
from overworld.core.limits import MAGNITUDE
from overworld.core.shapes import Invalid, Reading, Shape
from overworld.level.report import key_text

_AS_GIVEN = Reading(Units(), Units())
POINT = shapes.Position()
NUMBER = shapes.Number()
AMOUNT = shapes.Number(0)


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
