"""Logic gates, and the blocks that they move."""

from typing import Any

from overworld.core.entity import MapObject, Me, Passable, Scene, register
from overworld.core.geometry import trig
from overworld.core.geometry.units import FRAME_SECONDS, XY
from overworld.core.schema.fields import FlagName, Fraction, ScriptName
from overworld.core.vocabulary.conditions import NEVER, Condition, Test
from overworld.core.vocabulary.orders import Glide, Plan
from overworld.objects.coordinates import Shift

_ARRIVED_TILES = 0.01


@register("logic_gate", "ANDGate")
class LogicGate(MapObject):
    """Gives a condition a name: it is on while the condition holds."""

    solid: bool = False
    on_when: Condition = NEVER
    """The gate is on while this holds."""
    run: ScriptName | None = None
    """When the gate turns on, this script runs and the gate is removed."""
    mirror: FlagName | None = None
    """A flag that is kept equal to the gate's `on`, for other maps to read."""

    def rewire(self, me: Me, world: Scene) -> None:
        me.on = world.holds(self.on_when)
        if self.mirror is not None:
            world.flags[self.mirror] = me.on
        if me.on and self.run is not None:
            world.run_script(self.run, me)
            if me.exists:
                world.remove(me)


@register("sliding_block", "ANDBlock")
class SlidingBlock(MapObject, Passable):
    """A block that slides aside while a condition holds, and back when it does not."""

    on_when: Condition = NEVER
    """The block is on, and slides aside, while this holds."""
    slide: Shift = Shift()
    """The offset from the block's home to its place while on."""
    rate: Fraction = 0.1
    """The share of the remaining way that the block covers each frame."""

    def passable_when(self, notes: dict[str, Any]) -> Test:
        return NEVER if self.slide == Shift() else self.on_when

    def rewire(self, me: Me, world: Scene) -> None:
        was_on, me.on = me.on, world.holds(self.on_when)
        if me.age == 0 and (me.on or was_on):
            me.pos, me.z = self._goal(me)
        elif me.on != was_on:
            me.replan()

    def plan(self, me: Me, world: Scene) -> Plan:
        (x, y), z = self._goal(me)
        dx, dy, dz = me.pos[0] - x, me.pos[1] - y, me.z - z
        arrived = _ARRIVED_TILES * world.tile_size
        way = trig.length(trig.length(dx, dy), dz)
        if way < arrived / 2 or not self.rate:
            return ()
        rest = 1.0 - self.rate if way * (1.0 - self.rate) > arrived else 0.0
        return [Glide(FRAME_SECONDS, (x + dx * rest, y + dy * rest), z + dz * rest)]

    def _goal(self, me: Me) -> tuple[XY, float]:
        (x, y), slide = me.home, self.slide if me.on else Shift()
        return (x + slide.by[0], y + slide.by[1]), me.home_z + slide.up
