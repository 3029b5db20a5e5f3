"""Logic gates, and the blocks that they move."""

from typing import ClassVar

from overworld.core.conditions import NEVER, Condition
from overworld.core.entity import MapObject, register
from overworld.core.fields import Fraction, ScriptName
from overworld.objects.parts import Shift


@register("logic_gate", "ANDGate")
class LogicGate(MapObject):
    """Gives a condition a name: it is on while the condition holds."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    on_when: Condition = NEVER
    """It is on while this holds."""
    run: ScriptName | None = None
    """When it turns on, this script runs and the gate is removed."""


@register("sliding_block", "ANDBlock")
class SlidingBlock(MapObject):
    """A block that slides aside while a condition holds, and back when it does not."""

    simulated: ClassVar[bool] = False

    on_when: Condition = NEVER
    """It is on, and slides aside, while this holds."""
    slide: Shift | None = None
    """From its home to its place while on."""
    rate: Fraction = 0.1
    """The share of the remaining way that it covers in a frame."""
