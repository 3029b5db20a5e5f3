"""Things to own, and dropping them."""

from collections.abc import Sequence

from overworld.core.conditions import ALWAYS, Condition
from overworld.core.definition import Definition
from overworld.core.fields import Count, FlagName
from overworld.core.protocols import Me, Scene


class Loot(Definition):
    """Something to own. A bare name is one of that item."""

    shorthand = "item"

    item: str | None = None
    """Its name in the inventory. Left out, it is nothing: a blank in a list of drops."""
    count: Count = 1
    """How many."""
    unique: bool = False
    """It never appears again once the player owns it."""
    when: Condition = ALWAYS
    """As a drop, it is a blank unless this holds."""
    sets: tuple[FlagName, ...] = ()
    """As a drop, the flags that picking it up sets."""


def drop(
    loot: Loot, me: Me, world: Scene, lifetime: float | None = None, sets: Sequence[str] = ()
) -> Me | None:
    """Leave loot where an entity is, as an `item`. Returns that, unless the loot is a blank."""
    if loot.item is None or not loot.count or not world.holds(loot.when):
        return None
    if loot.unique and world.holds({"has": loot.item}):
        return None
    return world.spawn(
        f"{me.name} drop",
        type="item",
        at=me.pos,
        z=me.z,
        gives={"item": loot.item, "count": loot.count, "unique": loot.unique},
        sets=[*loot.sets, *sets],
        lifetime=lifetime,
        inside=me.definition.inside,
        persistent=lifetime is None and me.definition.persistent,
    )
