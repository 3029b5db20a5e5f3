"""Lights, places to hide, and evidence."""

from overworld.core.entity import (
    Clue,
    Hideout,
    LightSource,
    MapObject,
    Me,
    Scene,
    Veil,
    notes_of,
    register,
)
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Distance, EntityName, Fraction, Size
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.states import Ability, Hit
from overworld.objects.triggered import Transient


@register("light")
class Light(MapObject, LightSource, Clue):
    """Shines while it is on: fully at its middle, and less and less out to its `reach`."""

    solid: bool = False
    opaque: bool = False
    size: Size = (Tiles(0.5), Tiles(0.5))
    reach: Distance = Tiles(4.0)
    """How far the light carries."""
    brightness: Fraction = 1.0
    """The light at its middle."""
    powered_when: Condition = ALWAYS
    """The light comes on and goes out with this. In between, it can be switched."""
    switchable: bool = False
    """The interact key switches the light."""
    doused_by: tuple[Ability, ...] = ()
    """The hits that put the light out."""
    rides: EntityName | None = None
    """The entity that carries the light. It is dark while that is not on the map."""

    @property
    def usable(self) -> bool:
        return self.switchable or super().usable

    @property
    def watches(self) -> tuple[str, ...]:
        return () if self.rides is None else (self.rides,)

    def glow(self) -> tuple[float, float, str | None]:
        return self.brightness, self.reach, self.rides

    def is_fragile(self) -> bool:
        return bool(self.doused_by)

    def clue_kind(self) -> str | None:
        return "lights"

    def is_amiss(self, me: Me) -> bool:
        return not me.on

    def start(self, me: Me, world: Scene) -> None:
        self.rewire(me, world)

    def rewire(self, me: Me, world: Scene) -> None:
        is_powered = world.holds(self.powered_when)
        if is_powered != notes_of(me).get("powered"):
            me.on = notes_of(me)["powered"] = is_powered

    def interact(self, me: Me, world: Scene) -> None:
        if self.switchable:
            me.on = not me.on and notes_of(me)["powered"]
        if super().usable:
            super().interact(me, world)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability in self.doused_by:
            me.on = False


@register("hiding_spot")
class HidingSpot(MapObject, Hideout):
    """Whoever is inside is unseen, except by one who saw them go in, or who searches it."""

    solid: bool = False
    opaque: bool = False


@register("cover")
class Cover(Transient, Veil):
    """Tall grass or smoke. It blocks sight, except from close by, and stops nothing else."""

    solid: bool = False
    height: Distance = Tiles(2.0)


@register("evidence")
class Evidence(Transient, Clue):
    """Something that a mind notices if its `notices` has the `clue`, such as a footprint."""

    solid: bool = False
    opaque: bool = False
    size: Size = (Tiles(0.5), Tiles(0.5))
    clue: str
    """The kind of evidence, in the game's own word."""

    def clue_kind(self) -> str | None:
        return self.clue

    def is_amiss(self, me: Me) -> bool:
        return True
