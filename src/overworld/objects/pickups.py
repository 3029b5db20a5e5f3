"""Items, and the things that hide them."""

from typing import Any

from overworld.core.entity import (
    BodyClass,
    Clue,
    Me,
    Scene,
    Undoable,
    notes_of,
    register,
    set_timer,
)
from overworld.core.entity.loot import Loot, drop, give, is_collected
from overworld.core.geometry.units import FRAME_SECONDS, Tiles
from overworld.core.schema.fields import Distance, Duration, EntityName, Fraction, ScriptName, Size
from overworld.core.vocabulary.conditions import Condition
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import Plan, Wait
from overworld.core.vocabulary.states import ANY_ABILITY, Ability, Hit
from overworld.objects.coordinates import Shift
from overworld.objects.triggered import Triggered

_RUSTLE = 0.5


class PickedUp(Event, frozen=True):
    """The player took the entity, an item."""

    item: str | None
    """What the player got. None is a blank."""
    count: int
    """How many the player got."""


class Consumable(Triggered):
    """An object that is destroyed for good. Its `death` plays first, and no body is left."""

    def start(self, me: Me, world: Scene) -> None:
        # The player may have left the map while its death was playing.
        if "spent" in notes_of(me):
            world.remove(me)
        else:
            super().start(me, world)

    def dying(self, me: Me, world: Scene) -> None:
        notes_of(me)["spent"] = True
        self.destroyed(me, world)

    def dead(self, me: Me, world: Scene) -> None:
        world.remove(me)

    def destroyed(self, me: Me, world: Scene) -> None:
        """Called once as the object is destroyed, to give what it holds."""
        self.set_flags(world)

    def drop_loot(self, me: Me, world: Scene, loot: Loot | None, lifetime: float | None) -> None:
        """Drop loot that sets the `sets` flags when picked up. With no drop, set them now."""
        if loot is None or drop(loot, me, world, lifetime, self.sets) is None:
            self.set_flags(world)


class _Collectible(Consumable):
    solid: bool = False
    gives: Loot | None = None
    """What the player gets."""
    detected_when: Condition | None = None
    """The player's detector signals the object while this holds. Left out, it signals a unique
    item, or a lasting one whose `sets` flags are not all set."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)

    def start(self, me: Me, world: Scene) -> None:
        if self.gives is not None and is_collected(self.gives, world):
            world.remove(me)
        else:
            super().start(me, world)

    def hides_something(self, me: Me, world: Scene) -> bool:
        if self.detected_when is not None:
            return "spent" not in notes_of(me) and world.holds(self.detected_when)
        if self.gives is None or "spent" in notes_of(me):
            return False
        if self.gives.unique:
            return not is_collected(self.gives, world)
        return self.lifetime is None and not all(world.flags[flag] for flag in self.sets)


@register("item")
class Item(_Collectible, Clue):
    """An item that the player picks up by touching it."""

    size: Size = (Tiles(0.5), Tiles(0.5))
    height: Distance = Tiles(0.5)
    active_in_pause: bool = True
    """The item keeps falling during pauses and dialogue."""
    on_pickup: ScriptName | None = None
    """The script that runs after the item is picked up."""
    fetchable: bool = True
    """The boomerang can bring the item to the player."""
    falls: bool = True
    """The item falls, and rides what it lies on. Otherwise it hangs where it is put."""
    untouchable_for: Duration = 0.0
    """The item cannot be taken for this long after it appears."""

    @property
    def loose(self) -> bool:
        return self.falls

    def clue_kind(self) -> str | None:
        """A drop that fades is nothing to miss."""
        return "loot" if self.lifetime is None else None

    def is_amiss(self, me: Me) -> bool:
        return False

    def is_free(self, me: Me) -> bool:
        """Whether the item can be taken."""
        return not self._is_new(me) and not me.states & {"trapped", "dead"}

    def plan(self, me: Me, world: Scene) -> Plan:
        # Use a wait and not a timer, since an item must keep running during pauses.
        if self._is_new(me):
            if me.outcome != "done":
                return [Wait(self.untouchable_for)]
            notes_of(me)["settled"] = True
            set_timer(me, FRAME_SECONDS, "offer")
        return ()

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name != "offer":
            super().timer_due(me, world, name)
        elif me.touching:
            self.touched(me, world, world.player)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if not self.is_free(me) or other.states & {"digging", "dead"}:
            return
        if world.paused:
            set_timer(me, FRAME_SECONDS, "offer")
        elif self._give_to_player(me, world):
            self.set_flags(world)
            if self.on_pickup is not None:
                world.run_script(self.on_pickup, me)
            if self.death.effects:
                world.kill(me)
            elif me.exists:
                world.remove(me)

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        self.touched(me, world, other)

    def destroyed(self, me: Me, world: Scene) -> None:
        """Do nothing: an item sets its flags only when it is picked up."""

    def _is_new(self, me: Me) -> bool:
        return bool(self.untouchable_for) and "settled" not in notes_of(me)

    def _give_to_player(self, me: Me, world: Scene) -> bool:
        """Give the item to the player. Returns False if there is no room, but money always fits."""
        loot = self.gives or Loot()
        if is_collected(loot, world):
            return True
        limits = getattr(world.player.definition, "carry_limits", {})
        is_limited = loot.item is not None and loot.item != "money" and loot.item in limits
        room = limits[loot.item] - world.inventory[str(loot.item)] if is_limited else loot.count
        # A pile that would never fit whole is taken a part at a time.
        if room < loot.count and not (room > 0 and loot.count > limits[loot.item]):
            return False
        world.emit(PickedUp(me.name, world.frame, loot.item, min(loot.count, room)))
        give(loot, world)
        return True


@register("grass", "BeetleGrass")
class Grass(Consumable):
    """Blocks the way until it is cut, and may drop something."""

    opaque: bool = False
    cut_by: tuple[Ability, ...] = ("strike", "dash")
    """The abilities that cut the grass."""
    cut_range: Distance = Tiles(3.5)
    """How near the hit must come from."""
    drops: tuple[Loot, ...] = ()
    """One of these is dropped, at random. The `sets` flags are then set when it is picked up."""
    bonus: Loot | None = None
    """An extra drop, made with `bonus_chance`."""
    bonus_chance: Fraction = 0.0
    """The chance of the `bonus` drop."""
    drop_lifetime: Duration | None = None
    """How long a drop lies before it vanishes."""
    look: str | None = None
    """Which of the game's pictures a renderer should use."""

    @property
    def breakable(self) -> bool:
        return "dash" in self.cut_by

    def hides_something(self, me: Me, world: Scene) -> bool:
        treasures = (loot for loot in self.drops if loot.unique and world.holds(loot.when))
        return "spent" not in notes_of(me) and not all(
            is_collected(loot, world) for loot in treasures
        )

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability in self.cut_by and me.distance_to(hit.origin) <= self.cut_range:
            world.noise(me.pos, _RUSTLE, by=hit.by)
            world.kill(me)

    def destroyed(self, me: Me, world: Scene) -> None:
        loot = self.drops[int(me.random(0, len(self.drops)))] if self.drops else None
        self.drop_loot(me, world, loot, self.drop_lifetime)
        if self.bonus is not None and me.random() < self.bonus_chance:
            drop(self.bonus, me, world, self.drop_lifetime)


@register("dig_spot")
class DigSpot(_Collectible):
    """Drops what it `gives` when the player surfaces on it. Picking that up sets the `sets`
    flags."""

    drop_lifetime: Duration | None = None
    """How long the drop lies before it vanishes."""
    on_dig: ScriptName | None = None
    """The script that runs when the spot is dug up."""

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        notes_of(me).pop("undermined", None)
        self.occupant_changed(me, world, other)

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        if "digging" in other.states:
            notes_of(me)["undermined"] = True
        elif notes_of(me).pop("undermined", False):
            world.kill(me)

    def destroyed(self, me: Me, world: Scene) -> None:
        self.drop_loot(me, world, self.gives, self.drop_lifetime)
        if self.on_dig is not None:
            world.run_script(self.on_dig, me)


@register("snare", "CoiledObject")
class Snare(Triggered, Undoable):
    """Holds another entity still until the player hits the snare, which then turns on."""

    solid: bool = False
    holds: EntityName | None = None
    """The entity that is caught."""
    hold_offset: Shift = Shift()
    """The offset from the snare to where that entity hangs."""
    hit_by: tuple[Ability, ...] = ANY_ABILITY
    """The abilities that free the entity."""

    @property
    def watches(self) -> tuple[str, ...]:
        return () if self.holds is None else (self.holds,)

    def rewire(self, me: Me, world: Scene) -> None:
        captive = self._captive(world)
        if captive and not me.on and not captive.states & {"trapped", "dead"}:
            (x, y), (dx, dy) = me.pos, self.hold_offset.by
            notes_of(me)["captive"] = captive.name
            captive.set_state("trapped")
            captive.pos, captive.z = (x + dx, y + dy), me.z + self.hold_offset.up

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability in self.hit_by and not me.on:
            self.dying(me, world)

    def dying(self, me: Me, world: Scene) -> None:
        self.stop(me, world)
        me.on = True
        self.set_flags(world)

    def stop(self, me: Me, world: Scene) -> None:
        if not me.on and (captive := self._captive(world)):
            captive.set_state("trapped", False)
        notes_of(me).pop("captive", None)

    @classmethod
    def undo(cls, world: Scene, name: str, notes: dict[str, Any]) -> None:
        if "captive" in notes and notes["captive"] in world:
            world[notes["captive"]].set_state("trapped", False)

    def _captive(self, world: Scene) -> Me | None:
        return world[self.holds] if self.holds is not None and self.holds in world else None
