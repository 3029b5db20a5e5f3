"""The annotations that give a declared field its unit and its bounds."""

from typing import Annotated

from overworld.core import limits, shapes
from overworld.core.geometry.units import XY

Distance = Annotated[float, shapes.Length(0)]
Height = Annotated[float, shapes.Length()]
"""A length that may be negative."""
Radius = Annotated[float, shapes.Length(limits.SMALLEST_RADIUS, limits.LARGEST_RADIUS)]
Speed = Annotated[float, shapes.Length(0, limits.SPEED)]
Point = Annotated[XY, shapes.Position()]
Offset = Annotated[XY, shapes.Displacement()]
Size = Annotated[XY, shapes.Pair(shapes.Length(0))]
Rect = Annotated[tuple[float, float, float, float], shapes.Rectangle()]
Place = Annotated[XY | str, shapes.NameOr(shapes.Name("entity"), shapes.Position())]
"""A point, or the name of the entity that stands there."""
Arrival = Annotated[XY | str, shapes.NameOr(shapes.Text(), shapes.UnconvertedPosition())]
"""A name or a point on another map, in the units of that map's file."""

Duration = Annotated[float, shapes.Seconds(0)]
DurationRange = Annotated[XY, shapes.Pair(shapes.Seconds(0), rising=True)]

Direction = Annotated[float, shapes.Heading()]
Cone = Annotated[float, shapes.Number(0, 360)]
Factor = Annotated[float, shapes.Number(0)]
Fraction = Annotated[float, shapes.Number(0, 1)]
Cost = Annotated[float, shapes.Number(limits.LEAST_COST, limits.GREATEST_COST)]
Count = Annotated[int, shapes.Int(0)]

EntityName = Annotated[str, shapes.Name("entity")]
ScriptName = Annotated[str, shapes.Name("script")]
MapName = Annotated[str, shapes.Name("map")]
FlagName = Annotated[str, shapes.Name("flag")]
"""A flag that this field sets or clears. Fields that read flags are conditions."""
FunctionName = Annotated[str, shapes.Name("function")]
VarName = Annotated[str, shapes.Name("var")]
ItemName = Annotated[str, shapes.Name("item")]
"""An item whose name is filled into text."""

Shown = Annotated[str, shapes.Shown()]
Value = Annotated[shapes.Scalar, shapes.Value()]
