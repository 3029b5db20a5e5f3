"""Loot: giving items to the player, and dropping them."""

from collections.abc import Sequence

from overworld.core.entity.private import notes_of
from overworld.core.entity.protocols import Me, Scene
from overworld.core.geometry.units import FRAME_RATE
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Count, FlagName
from overworld.core.vocabulary.conditions import ALWAYS, Condition

_COLLECTED = "collected"
_UNTOUCHABLE = 30 / FRAME_RATE
_TOSS_TILES_A_SECOND = 8.0


class Loot(Definition):
    """An item and a count. A bare name is one of that item."""

    shorthand = "item"

    item: str | None = None
    """The item's name in the inventory. Left out, the loot is a blank in a list of drops."""
    count: Count = 1
    """How many."""
    unique: bool = False
    """The item never appears again once the player has had it, and as a drop it never fades."""
    when: Condition = ALWAYS
    """As a drop, the loot is a blank unless this holds."""
    sets: tuple[FlagName, ...] = ()
    """The flags that are set when the item is picked up."""


def is_collected(loot: Loot, world: Scene) -> bool:
    """Whether the loot is unique, and the player has it or has had it."""
    if not loot.unique or loot.item is None:
        return False
    return loot.item in world.inventory or loot.item in notes_of(world).get(_COLLECTED, ())


def give(loot: Loot, world: Scene) -> None:
    """Put loot into the player's inventory. What is over the carry limit falls to the ground."""
    if loot.item is not None:
        wanted = world.inventory[loot.item] + loot.count
        world.inventory[loot.item] = wanted
        if (over := wanted - world.inventory[loot.item]) > 0 and loot.item != "money":
            drop(Loot(item=loot.item, count=over), world.player, world)
        if loot.unique and loot.item not in notes_of(world).setdefault(_COLLECTED, []):
            notes_of(world)[_COLLECTED].append(loot.item)
    for flag in loot.sets:
        world.flags[flag] = True


def drop(
    loot: Loot, me: Me, world: Scene, lifetime: float | None = None, sets: Sequence[str] = ()
) -> Me | None:
    """Toss loot up from an entity, as an `item`. Returns the item, or None for a blank."""
    if loot.item is None or not loot.count or not world.holds(loot.when):
        return None
    if is_collected(loot, world):
        return None
    lifetime = None if loot.unique else lifetime
    item = world.spawn(
        f"{me.name} drop",
        type="item",
        at=me.pos,
        # On open ground this is the floor that the item falls to, even if its owner died in the
        # air.
        z=min(me.z, me.home_z),
        gives={"item": loot.item, "count": loot.count, "unique": loot.unique},
        sets=[*loot.sets, *sets],
        lifetime=lifetime,
        untouchable_for=_UNTOUCHABLE,
        always_active=True,
        inside=me.definition.inside,
        persistent=lifetime is None and me.definition.persistent,
    )
    # An item that falls into a pit reappears at its owner's home.
    item.home, item.home_z, item.z = me.home, me.home_z, me.z
    item.jump(_TOSS_TILES_A_SECOND * world.tile_size)
    return item
