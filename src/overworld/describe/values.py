"""The kinds of value that a field takes, reduced to the few forms that descriptions need."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from overworld.core import shapes
from overworld.core.entity import BEHAVIORS
from overworld.core.schema.definition import Definition, Table, shape_of
from overworld.core.schema.fields import Arrival, Cone, Speed
from overworld.core.schema.registry import Registry
from overworld.core.vocabulary.calendar import TimeShape
from overworld.core.vocabulary.conditions import ConditionShape
from overworld.level.light import MapLight
from overworld.minds.mind import Goal
from overworld.scripts.steering import Options

Form = Literal[
    "anything",
    "bool",
    "int",
    "number",
    "duration",
    "direction",
    "text",
    "choice",
    "point",
    "offset",
    "rectangle",
    "condition",
    "table",
    "family",
    "pair",
    "list",
    "mapping",
    "either",
]


@dataclass(frozen=True)
class Value:
    form: Form
    noun: str = ""
    """What a reader calls a plain value. For a measure, that tells its unit."""
    least: float = -math.inf
    most: float = math.inf
    choices: tuple[str, ...] = ()
    items: tuple["Value", ...] = ()
    """What a pair, a list or a mapping holds, or the alternatives of `either`."""
    table: type[Definition] | None = None
    family: Registry[Any] | None = None
    optional: bool = False
    """Whether it may be nothing, which a level writes as `false`."""


ENTITY_NAME = Value("text", "entity name")
_POINT = Value("point", "point")
_BOOL, _TEXT = Value("bool", "true or false"), Value("text", "text")
_SHARE = Value("number", "number", least=0, most=1)
_PLAIN: dict[type[shapes.Shape], Value] = {
    shapes.Bool: _BOOL,
    shapes.Text: _TEXT,
    shapes.Shown: _TEXT,
    shapes.Value: Value("either", items=(Value("number", "number"), _TEXT, _BOOL)),
    TimeShape: Value("text", "time of day"),
    shapes.Heading: Value("direction", "direction", choices=tuple(shapes.DIRECTIONS)),
    shapes.Position: _POINT,
    shapes.UnconvertedPosition: _POINT,
    shapes.Displacement: Value("offset", "offset"),
    shapes.Rectangle: Value("rectangle", "rectangle"),
    ConditionShape: Value("condition", "condition"),
}
_HOLDERS: dict[type[shapes.Shape], Form] = {
    shapes.Pair: "pair",
    shapes.ListOf: "list",
    shapes.TableOf: "mapping",
}
_BY_ANNOTATION = {
    shape_of(Speed): Value("number", "speed", least=0),
    shape_of(Cone): Value("number", "degrees", least=0, most=360),
    shape_of(Arrival): Value("either", items=(_TEXT, _POINT)),
    shape_of(MapLight): Value("either", items=(_SHARE, Value("mapping", items=(_SHARE,)))),
    shape_of(Options): Value("mapping", items=(Value("anything", "option"),)),
    shape_of(Goal): Value(
        "either", items=(Value("family", family=BEHAVIORS), Value("int", "whole number"))
    ),
}


def value_of(shape: shapes.Shape) -> Value:
    """A shape of the game's own is described as taking anything."""
    if known := _BY_ANNOTATION.get(shape) or _PLAIN.get(type(shape)):
        return known
    match shape:
        case shapes.Nullable():
            return replace(value_of(shape.item), optional=True)
        case shapes.Length():
            # A length's other bounds are in tiles, and a level may use other units.
            if shape.least < 0:
                return Value("number", "height")
            return Value("number", "distance", least=0)
        case shapes.Seconds():
            return Value("duration", "duration", shape.least, shape.most)
        case shapes.Int():
            return Value("int", "whole number", shape.least, shape.most)
        case shapes.Number():
            return Value("number", "number", shape.least, shape.most)
        case shapes.BuiltInOrDeclared():
            built_in = Value("choice", choices=tuple(shape.choices.values()))
            return Value("either", items=(built_in, Value("text", f"declared {shape.of}")))
        case shapes.Name():
            return Value("text", f"{shape.of} name")
        case shapes.OneOf():
            return Value("choice", choices=tuple(shape.choices.values()))
        case shapes.NameOr():
            return Value("either", items=(value_of(shape.name), value_of(shape.other)))
        case shapes.Pair() | shapes.ListOf() | shapes.TableOf():
            form = next(form for cls, form in _HOLDERS.items() if isinstance(shape, cls))
            return Value(form, items=(value_of(shape.item),))
        case Table():
            return Value("table", table=shape.cls)
        case Registry():
            return Value("family", family=shape)
    return Value("anything", "anything")
