"""Steps that change what the player owns."""

from overworld.core.entity import Me, Scene, Step, built_in_function, register
from overworld.core.entity.loot import Loot, give, is_collected
from overworld.core.schema.fields import Count
from overworld.core.vocabulary.orders import BuiltInCall, Plan


@register("give")
class GiveStep(Step):
    """Gives the player an item. What is over the carry limit falls to the ground."""

    give: str
    """The item."""
    count: Count = 1
    """How many."""
    unique: bool = False
    """The item is not given if the player has had it, and never appears anywhere again."""

    def orders(self) -> Plan:
        return [give_order(self.give, self.count, unique=self.unique)]


@register("take")
class TakeStep(Step):
    """Takes an item from the player, up to as many as the player has."""

    take: str
    """The item."""
    count: Count = 1
    """How many."""

    def orders(self) -> Plan:
        return [gain_order(self.take, -self.count)]


def gain_order(item: str, count: int) -> BuiltInCall:
    """The order that adds to the inventory, or with a negative count takes from it."""
    return BuiltInCall("step.gain", {"item": item, "count": count})


def give_order(item: str, count: int, *, unique: bool) -> BuiltInCall:
    """The order that gives the player an item. A unique item stays collected once it is spent."""
    return (
        BuiltInCall("step.collect", {"item": item, "count": count})
        if unique
        else gain_order(item, count)
    )


def carry_limit(world: Scene, item: str) -> int | None:
    limits: dict[str, int] = getattr(world.player.definition, "carry_limits", {})
    return limits.get(item)


@built_in_function("step.collect")
def _collect(owner: Me | None, world: Scene, item: str, count: int) -> None:
    loot = Loot(item=item, count=count, unique=True)
    if not is_collected(loot, world):
        give(loot, world)


@built_in_function("step.gain")
def _gain(owner: Me | None, world: Scene, item: str, count: int) -> None:
    if count > 0:
        give(Loot(item=item, count=count), world)
    else:
        world.inventory[item] = max(world.inventory[item] + count, 0)
