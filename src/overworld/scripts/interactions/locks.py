"""Locks, which take a key."""

from typing import Any

from overworld.core.entity import (
    EntityDef,
    Explainable,
    Me,
    Passable,
    Scene,
    Script,
    compile_script,
    notes_of,
    register,
)
from overworld.core.schema.fields import Count, FlagName
from overworld.core.vocabulary.conditions import ALWAYS, NEVER, Test, as_test
from overworld.core.vocabulary.orders import Plan
from overworld.scripts.interactions.service import Service, line
from overworld.scripts.inventory import gain_order


@register("lock", "LockedDoor")
class Lock(Service, Explainable, Passable):
    """Opens once, for a key. A `door` that has one opens with it."""

    prompt: str | None = "check"
    key: str = "key"
    """The item that opens the lock."""
    count: Count = 1
    """How many of that item the lock needs."""
    keeps_key: bool = False
    """The player keeps the key."""
    sets: tuple[FlagName, ...] = ()
    """The flags that opening the lock sets. The lock starts open if they are all set."""
    vanishes: bool = False
    """The entity is removed once the lock is open."""
    locked: Script = line("It is locked.")
    """The steps for a player without the key."""
    then: Script = ()
    """The steps to run after the lock opens."""

    def is_open(self, me: Me) -> bool:
        return bool(notes_of(me).get("unlocked"))

    def passable_when(self, notes: dict[str, Any]) -> Test:
        if notes.get("unlocked"):
            return ALWAYS
        return as_test(self.sets) if self.sets else NEVER

    def available(self, me: Me, world: Scene) -> bool:
        return not self.is_open(me)

    def explain(self, me: Me, world: Scene) -> str:
        if not self.available(me, world):
            return "unlocked"
        needs = f"{self.count} {self.key!r}"
        return f"locked; it needs {needs}, and the player has {world.inventory[self.key]}"

    def start(self, me: Me, world: Scene) -> None:
        if self.sets and world.holds(self.sets):
            self._open(me, world)

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        if not self.available(me, world):
            return ()
        if world.inventory[self.key] < self.count:
            return compile_script(self.locked)
        for flag in self.sets:
            world.flags[flag] = True
        self._open(me, world)
        return [
            gain_order(self.key, 0 if self.keeps_key else -self.count),
            *compile_script(self.then),
        ]

    def _open(self, me: Me, world: Scene) -> None:
        notes_of(me)["unlocked"] = True
        if self.vanishes:
            world.remove(me)
        elif isinstance(me.definition, EntityDef):
            me.definition.rewire(me, world)
