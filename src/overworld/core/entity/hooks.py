"""The methods that the engine calls on an entity's type, grouped by concern."""

from overworld.core.entity.protocols import Me, Scene
from overworld.core.vocabulary.orders import Plan
from overworld.core.vocabulary.states import BattleResult, Hit


class LifecycleHooks:
    """Entering and leaving the world, planning, and timers."""

    __slots__ = ()

    def start(self, me: Me, world: Scene) -> None:
        """It came into the world. Restoring a save does not call this."""

    def stop(self, me: Me, world: Scene) -> None:
        """It is about to leave the world."""

    def plan(self, me: Me, world: Scene) -> Plan:
        """Its next orders, when nothing else controls it."""
        return ()

    def timer(self, me: Me, world: Scene, name: str) -> None:
        """A timer set with `me.after` ran out."""


class ContactHooks:
    """Contacts with other bodies."""

    __slots__ = ()

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        """Contact with another body began."""

    def left(self, me: Me, world: Scene, other: Me) -> None:
        """Contact ended. `other` may no longer exist."""


class SignalHooks:
    """Changes in flags, items, other entities and the water level."""

    __slots__ = ()

    @property
    def watches(self) -> tuple[str, ...]:
        """The entities whose `on`, coming or going also leads to `rewire`."""
        return ()

    @property
    def follows_water(self) -> bool:
        """Whether a change of the water level does."""
        return False

    def rewire(self, me: Me, world: Scene) -> None:
        """Something that one of its conditions reads has changed. Also follows `start`."""


class CombatHooks:
    """Hits and battles."""

    __slots__ = ()

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        """It was hit."""

    def battle_ended(self, me: Me, world: Scene, result: BattleResult, money: int) -> None:
        """The battle that it started is over."""
