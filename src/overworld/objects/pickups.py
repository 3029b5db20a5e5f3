"""Items, and the things that hide them."""

from typing import ClassVar

from overworld.core.definition import Definition
from overworld.core.entity import register
from overworld.core.fields import Count, Distance, Duration, EntityName, Fraction, ScriptName
from overworld.core.units import Tiles
from overworld.objects.parts import ANY_ABILITY, Ability, Shift, Triggered


class Loot(Definition):
    """Something to own. A bare name is one of that item."""

    shorthand = "item"

    item: str | None = None
    """Its name in the inventory. Left out, it is nothing: a blank in a list of drops."""
    count: Count = 1
    unique: bool = False
    """It never appears again once the player owns it."""


@register("item")
class Item(Triggered):
    """The player picks it up by touching it."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    gives: Loot | None = None
    """What the player gets."""
    on_pickup: ScriptName | None = None
    """The script that runs afterwards."""
    fetchable: bool = True
    """The boomerang can bring it to the player."""


@register("grass", "BeetleGrass")
class Grass(Triggered):
    """Blocks the way until it is cut, and may drop something."""

    simulated: ClassVar[bool] = False

    opaque: bool = False
    cut_by: tuple[Ability, ...] = ("strike", "dash")
    """The abilities that cut it."""
    cut_range: Distance = Tiles(3.5)
    """How near the player must be."""
    drops: tuple[Loot, ...] = ()
    """One of these is dropped, at random. It takes over `sets` until it is picked up."""
    bonus: Loot | None = None
    """A further drop, by chance."""
    bonus_chance: Fraction = 0.0
    """That chance."""
    drop_lifetime: Duration | None = None
    """How long a drop lies before it vanishes."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""


@register("dig_spot")
class DigSpot(Triggered):
    """Used up when the player digs there."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    gives: Loot | None = None
    """What comes out. It takes over `sets` until it is picked up."""
    drop_lifetime: Duration | None = None
    """How long that lies before it vanishes."""
    on_dig: ScriptName | None = None
    """The script that runs."""


@register("snare", "CoiledObject")
class Snare(Triggered):
    """Holds another entity still until the player hits it."""

    simulated: ClassVar[bool] = False

    solid: bool = False
    holds: EntityName | None = None
    """The entity that is caught."""
    hold_offset: Shift | None = None
    """Where that entity hangs."""
    hit_by: tuple[Ability, ...] = ANY_ABILITY
    """The abilities that free it."""
