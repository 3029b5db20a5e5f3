"""Characters: upright cylinders that a behavior or a mind moves about."""

from typing import ClassVar

from overworld.behaviors.standing import Stand
from overworld.core.definition import table_of
from overworld.core.entity import Behavior, EntityDef, register
from overworld.core.fields import Direction, Distance, Point, Radius, Speed
from overworld.core.protocols import BodyClass
from overworld.core.shapes import Shape
from overworld.core.units import Tiles
from overworld.minds.mind import Mind


class Walker(EntityDef):
    """The options that the player shares with other characters."""

    radius: Radius = Tiles(0.35)
    """Half its width."""
    speed: Speed = Tiles(3.0)
    """Its usual pace."""
    facing: Direction = 90.0
    """Which way it looks at first."""
    swims: bool = False
    """Whether water lets it through."""
    external: bool = False
    """The game moves it with `moved_to`. The engine only offers `wanted_velocity`."""


class Player(Walker):
    """The one whom the input moves."""

    body_class: ClassVar[BodyClass] = "player"

    at: Point | None = None  # type: ignore[assignment]
    """Where the game begins. Left out, a free spot is found."""
    speed: Speed = Tiles(5.0)
    """The pace at full input."""
    reach: Distance = Tiles(0.5)
    """How far past its body the interact key works."""

    @classmethod
    def shape(cls) -> Shape:
        return table_of(cls)


class Character(Walker):
    """The options of everyone but the player."""

    behavior: Behavior = Stand()
    """What it does when left alone."""
    near: Behavior | None = None
    """What it does while the player is within `near_range`."""
    near_range: Distance = Tiles(2.0)
    """Center to center."""
    mind: Mind | None = None
    """Its senses, and what it does about what it notices."""
    pinned: bool = False
    """Nothing moves it, not even gravity, and routes go round it."""
    opens_doors: bool = True
    """Whether it uses doors that open to a push."""


@register("npc")
class Npc(Character):
    """A villager, a shopkeeper, a sentry: anyone who is not out to fight."""

    body_class: ClassVar[BodyClass] = "npc"


@register("semi_npc")
class SemiNpc(Character):
    """Something to talk to that takes up no room, such as a sign or goods on a shelf."""

    body_class: ClassVar[BodyClass] = "npc"

    solid: bool = False
    """Whether it stops other bodies."""


@register("enemy")
class Enemy(Character):
    """A monster or a guard. With a mind, it chases and attacks."""

    body_class: ClassVar[BodyClass] = "enemy"
