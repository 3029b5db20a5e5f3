"""The methods that the engine calls on an entity's type, grouped by concern."""

from overworld.core.entity.protocols import Me, Scene
from overworld.core.vocabulary.orders import Plan
from overworld.core.vocabulary.states import BattleResult, Hit


class LifecycleHooks:
    """Entering and leaving the world, planning, and timers."""

    __slots__ = ()

    def start(self, me: Me, world: Scene) -> None:
        """Called when the entity enters the world, but not when a save is restored."""

    def stop(self, me: Me, world: Scene) -> None:
        """Called just before the entity leaves the world."""

    def plan(self, me: Me, world: Scene) -> Plan:
        """Return the entity's next orders. Called when nothing else controls it."""
        return ()

    def timer(self, me: Me, world: Scene, name: str) -> None:
        """Called when a timer set with `me.after` runs out."""


class ContactHooks:
    """Contacts with other bodies."""

    __slots__ = ()

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        """Called when contact with another body begins."""

    def left(self, me: Me, world: Scene, other: Me) -> None:
        """Called when the contact ends. `other` may no longer exist."""


class SignalHooks:
    """Changes in flags, items, other entities and the water level."""

    __slots__ = ()

    @property
    def watches(self) -> tuple[str, ...]:
        """Other entities to watch. `rewire` is called when one switches, appears or goes."""
        return ()

    @property
    def follows_water(self) -> bool:
        """Whether `rewire` is also called when the water level changes."""
        return False

    def rewire(self, me: Me, world: Scene) -> None:
        """Called after `start`, and when something that the entity's conditions read changes."""


class CombatHooks:
    """Hits and battles."""

    __slots__ = ()

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        """Called when the entity is hit."""

    def battle_ended(self, me: Me, world: Scene, result: BattleResult, money: int) -> None:
        """Called when the battle that the entity started is over."""
