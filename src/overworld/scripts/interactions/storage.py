"""Storage, which keeps items for the player."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from overworld.core.entity import Me, Scene, Script, built_in_function, compile_script, register
from overworld.core.entity.loot import Loot, give
from overworld.core.schema.fields import Count, Shown
from overworld.core.vocabulary.orders import BuiltInCall, Choice, Option, Plan
from overworld.scripts.interactions.service import MONEY, Service, go_to_page, line
from overworld.scripts.inventory import carry_limit


@register("storage", "StorageAnt")
class Storage(Service):
    """Takes items in and hands them back, one at a time."""

    vault: str = "main"
    """The key in `world.memory["storage"]`. Storages with the same vault share their contents."""
    capacity: Count | None = None
    """How many items the vault holds in all."""
    accepts: tuple[str, ...] = ("*",)
    """The items that can be stored, where `*` stands for any text."""
    refuses: tuple[str, ...] = (MONEY,)
    """The exceptions to `accepts`."""
    question: Shown = "What would you like to do?"
    """The line over the first menu."""
    deposit: Shown = "Store"
    """The answer that lists what the player has, and the line over that list."""
    withdraw: Shown = "Take"
    """The answer that lists what is stored, and the line over that list."""
    leave: Shown = "Leave"
    """The last answer in each menu."""
    label: Shown = "{item} ({count})"
    """The text of each entry in a list."""
    full: Script = line("There is no room for that.")
    """The steps for when the vault or the player can hold no more."""

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        if name == "deposit":
            owned = {item: count for item, count in world.inventory.items() if self._takes(item)}
            return [self._listing(self.deposit, owned, name)]
        if name == "withdraw":
            return [self._listing(self.withdraw, self._contents(world), name)]
        ways = (
            Option(self.deposit, (go_to_page("deposit"),)),
            Option(self.withdraw, (go_to_page("withdraw"),)),
        )
        return [Choice(self.question, (*ways, Option(self.leave)))]

    def transfer(self, world: Scene, item: str, way: str) -> Plan:
        stored = self._contents(world)
        owned, kept = world.inventory[item], stored.get(item, 0)
        if way == "deposit":
            change, held, most = 1, sum(stored.values()), self.capacity
        else:
            change, held, most = -1, owned, carry_limit(world, item)
        if most is not None and held >= most:
            return compile_script(self.full)
        # The game may have changed either count while the list was showing.
        if owned - change >= 0 and kept + change >= 0:
            world.inventory[item] = owned - change
            # A stored item is still the player's, so a unique one must not appear again.
            give(Loot(item=item, count=0, unique=True), world)
            counts = sorted({**stored, item: kept + change}.items())
            world.memory.setdefault("storage", {})[self.vault] = {i: n for i, n in counts if n}
        return ()

    def _contents(self, world: Scene) -> Mapping[str, int]:
        contents: Mapping[str, int] = world.memory.get("storage", {}).get(self.vault, {})
        return contents

    def _takes(self, item: str) -> bool:
        return _matches(item, self.accepts) and not _matches(item, self.refuses)

    def _listing(self, title: str, counts: Mapping[str, int], way: str) -> Choice:
        entries = (
            Option(
                self.label,
                (BuiltInCall("storage.transfer", {"item": item, "way": way}), go_to_page(way)),
                fill={"item": item, "count": count},
            )
            for item, count in sorted(counts.items())
        )
        return Choice(title, (*entries, Option(self.leave, (go_to_page(),))))


@built_in_function("storage.transfer")
def _transfer(me: Me, world: Scene, item: str, way: str) -> Plan:
    storage = me.definition.interaction if me.exists else None
    return storage.transfer(world, item, way) if isinstance(storage, Storage) else ()


def _matches(item: str, patterns: tuple[str, ...]) -> bool:
    return any(item == pattern or fnmatchcase(item, pattern) for pattern in patterns)
