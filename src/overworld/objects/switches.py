"""Switches, whose `on` other entities read."""

from typing import ClassVar, Literal

from overworld.core.conditions import NEVER, Condition
from overworld.core.entity import MapObject, register
from overworld.core.fields import (
    Distance,
    Duration,
    EntityName,
    Factor,
    FlagName,
    Fraction,
    Height,
    ScriptName,
)
from overworld.core.states import ANY_ABILITY, Ability
from overworld.core.units import Tiles
from overworld.objects.parts import Shift, Zone


class _Struck(MapObject):
    simulated: ClassVar[bool] = False

    hit_by: tuple[Ability, ...] = ANY_ABILITY
    """The player's abilities that work it."""
    starts_on_when: Condition = NEVER
    """It is on from the start if this holds then."""
    sets: tuple[FlagName, ...] = ()
    """The flags that it sets on turning on."""
    mirror: FlagName | None = None
    """A flag that is kept equal to its `on`. Switches that share the flag move together."""


@register("switch")
class Switch(_Struck):
    """Turns on when it is hit."""

    mode: Literal["on", "toggle", "once"] = "on"
    """Whether a hit turns it on, flips it, or works only the first time."""
    off_after: Duration | None = None
    """It turns off again after this long, unless `starts_on_when` holds."""
    lockout: Duration = 0.0
    """How long it ignores hits after one."""
    on_hit: ScriptName | None = None
    """The script that runs when it turns on."""
    vanishes: bool = False
    """It is removed once it has turned on."""


@register("ice_switch", "StencilSwitch")
class IceSwitch(_Struck):
    """A hit toggles a field of ice around it, and turns off the map's other ice switches."""

    reach: Distance = Tiles(5.0)
    """The radius of the field."""
    growth: Fraction = 0.1
    """The share of the way to that radius that the field grows in a frame."""
    rides: EntityName | None = None
    """The entity that carries it."""
    ride_offset: Shift | None = None
    """Where it sits on that entity."""


@register("water_switch")
class WaterSwitch(_Struck):
    """A hit toggles the height of a body of water."""

    water: str = ""
    """The game's name for that water."""
    level_on: Height = Tiles(1.0)
    """The water's height while the switch is on."""
    level_off: Height = 0.0
    """The water's height while it is off."""
    change_time: Duration = 2.0
    """How long the water takes from one to the other."""


@register("crank", "ScrewSwitch")
class Crank(MapObject):
    """Winds up while the boomerang hovers at it, and is on until it has run down."""

    simulated: ClassVar[bool] = False

    reach: Distance = Tiles(1.75)
    """How near the boomerang must be."""
    capacity: Factor = 300.0
    """The most charge that it holds."""
    wind_rate: Factor = 60.0
    """The charge gained in a second of winding."""
    unwind_rate: Factor = 30.0
    """The charge lost in a second otherwise."""
    strike_charge: Factor = 10.0
    """The charge gained from one strike."""
    starts_on_when: Condition = NEVER
    """It is on from the start if this holds then."""


@register("switch_zone", "TriggerSwitch")
class SwitchZone(Zone):
    """Turns an entity on or off when the player walks in."""

    simulated: ClassVar[bool] = False

    target: EntityName | None = None
    """The entity to switch. Left out, it switches itself, and back as the player leaves."""
    turn: Literal["on", "off", "toggle"] = "on"
    """What it does to the target."""
    stops_boomerang: bool = False
    """It also takes the boomerang out of the air."""
