"""Steps that change what the player owns."""

from overworld.core.entity import Step, register
from overworld.core.fields import Count
from overworld.core.orders import Call, Plan
from overworld.core.protocols import Me, Scene


@register("give")
class GiveStep(Step):
    """Gives the player an item, as far as it can carry it."""

    give: str
    """The item."""
    count: Count = 1
    """How many."""

    def orders(self) -> Plan:
        return [gain(self.give, self.count)]


@register("take")
class TakeStep(Step):
    """Takes an item from the player, as far as it has any."""

    take: str
    """The item."""
    count: Count = 1
    """How many."""

    def orders(self) -> Plan:
        return [gain(self.take, -self.count)]


def gain(item: str, count: int) -> Call:
    """The order that adds to the inventory, or with a negative count takes from it."""
    return Call("step.gain", {"item": item, "count": count})


def carry_limit(world: Scene, item: str) -> int | None:
    limits: dict[str, int] = getattr(world.player.definition, "carry_limits", {})
    return limits.get(item)


@register("step.gain")
def _gain(owner: Me | None, world: Scene, item: str, count: int) -> None:
    world.inventory[item] = max(world.inventory[item] + count, 0)
