"""Rocks to push, to break and to dodge."""

from typing import ClassVar, Literal

from overworld.core.conditions import ALWAYS, Condition
from overworld.core.entity import ENTITY_TYPES, MapObject, register
from overworld.core.fields import Duration, Height, Offset, ScriptName, Speed
from overworld.core.states import Ability
from overworld.core.units import Tiles
from overworld.objects.parts import Triggered


@register("rock", "PushRock")
class Rock(Triggered):
    """A block that the player can push with a strike, or break. Breaking sets it off."""

    simulated: ClassVar[bool] = False

    push: Literal["hop", "slide", "none"] = "hop"
    """Whether a strike throws it in an arc, sends it along one axis until blocked, or fails."""
    push_speed: Speed = Tiles(5.0)
    """How fast it moves away."""
    hop_speed: Speed = Tiles(10.0)
    """How fast a hop leaves the ground."""
    push_in_air: bool = False
    """It can be pushed while it is off the ground."""
    melts_after: Duration | None = None
    """It returns home after this long outside a field of ice."""
    broken_by: tuple[Ability, ...] = ()
    """The abilities that break it. With any, a rolling rock breaks it too."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""

    @property
    def loose(self) -> bool:
        return self.push != "none"


ENTITY_TYPES.add_preset("BreakableRock", "rock", push="none", broken_by=["dash"])


@register("rolling_rock")
class RollingRock(MapObject):
    """Rolls in a straight line again and again, and runs over the player."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    velocity: Offset = (Tiles(5.0), Tiles(0.0))
    """How far it rolls in a second."""
    lands_first: bool = False
    """It rolls only once it has touched the ground."""
    reset_below: Height = Tiles(-10.0)
    """It starts over when it falls below this height."""
    delay: Duration = 2.0
    """The time before each new run."""
    cannon: bool = False
    """It is fired from a cannon, and not dropped."""
    powered_when: Condition = ALWAYS
    """A new run starts only while this holds."""
    on_crush: ScriptName | None = None
    """The script that runs when it hits a player who is not digging."""
