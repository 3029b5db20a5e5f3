"""Optional interfaces through which the runtime learns more about a built-in type.

A type opts in by deriving from one. They are not protocols, so a game's own method of the same
name is never called by accident.
"""

from collections.abc import Callable
from typing import Any

from overworld.core.entity.protocols import Me, Scene
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.conditions import Test


class Escort:
    """A behavior that keeps its entity with a leader. A mind's leash is tied to that leader."""

    __slots__ = ()

    def leader_name(self) -> str | None:
        """The leader's name, or None if the entity stays near its home."""
        raise NotImplementedError


class Companion:
    """A behavior that may take its entity to other maps and rooms with a leader."""

    __slots__ = ()

    def leaders(self) -> tuple[str, ...]:
        """The names of all whom the entity may ever go with."""
        raise NotImplementedError

    def leader_now(self, notes: dict[str, Any], holds: Callable[[Test], bool]) -> str | None:
        """The one whom it goes with just now. It may be on any map, so it is given no handle."""
        raise NotImplementedError


class Wired:
    """A behavior with conditions of its own, which is told when what they read changes."""

    __slots__ = ()

    def conditions(self) -> tuple[Test, ...]:
        raise NotImplementedError

    def rewire(self, me: Me, world: Scene) -> None:
        """Called while the behavior is in control."""
        raise NotImplementedError


class Passable:
    """A solid object, or its interaction, that does not always block the way. On a map that is
    not running, this is all that routes know of it."""

    __slots__ = ()

    def passable_when(self, notes: dict[str, Any]) -> Test:
        """`notes` are those that the entity had when its map was left."""
        raise NotImplementedError


class Waymark:
    """An object that journeys lead to or by. When one comes or goes, they are looked at again."""

    __slots__ = ()


class Portal(Waymark):
    """An object that leads to another map, and that travellers can use."""

    __slots__ = ()

    def destination(self) -> tuple[str, XY | str | None]:
        """The map, as this level names it, and the place on it, as `change_map` takes one."""
        raise NotImplementedError

    def seam(self) -> XY:
        """For one that is as wide on the other map, the direction in which it runs on the screen.
        A traveller then arrives as far along it as it left."""
        return 0.0, 0.0


class Explainable:
    """A type that adds its own state to `world.explain`."""

    __slots__ = ()

    def explain(self, me: Me, world: Scene) -> str:
        """A short phrase, such as "unlocked"."""
        raise NotImplementedError


class Gate:
    """An object that opens as members of some teams walk up, so that their routes cross it."""

    __slots__ = ()

    def teams_admitted(self) -> tuple[str, ...]:
        raise NotImplementedError

    def seconds_to_open(self) -> float:
        raise NotImplementedError


class Timed:
    """A type that sets timers with `set_timer`. A game's `timer` hook never hears of them."""

    __slots__ = ()

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        """Called when such a timer runs out."""


class Pressable:
    """An object that bodies hold down by standing on it. They do not leave it to make way."""

    __slots__ = ()


class LightSource:
    """An object that shines while it is on."""

    __slots__ = ()

    def glow(self) -> tuple[float, float, str | None]:
        """Its brightness, its reach, and the entity that carries it."""
        raise NotImplementedError

    def is_fragile(self) -> bool:
        """Whether any hit puts it out. If not, hits pass through it."""
        raise NotImplementedError


class Hideout:
    """An object inside which characters are unseen."""

    __slots__ = ()


class Veil:
    """An object that blocks sight without being solid."""

    __slots__ = ()


class Muffler:
    """An object that damps sound while it is solid."""

    __slots__ = ()

    def damping(self) -> float:
        """How much of a noise's reach it takes."""
        raise NotImplementedError


CLUE_KINDS = ("bodies", "doors", "lights", "loot")


class Clue:
    """An object that a mind with `notices` may find amiss."""

    __slots__ = ()

    def clue_kind(self) -> str | None:
        """One of `CLUE_KINDS`, or a game's own word."""
        raise NotImplementedError

    def is_amiss(self, me: Me) -> bool:
        raise NotImplementedError


class Adjustable:
    """A type with options that its `start` acts on, and that is told when a game changes them."""

    __slots__ = ()

    def adjusted(self, me: Me, world: Scene, old: Any) -> None:
        """`old` is of the same type."""
        raise NotImplementedError


class Undoable:
    """An entity type whose effects on the world must be undone if a level edit removes it."""

    __slots__ = ()

    @classmethod
    def undo(cls, world: Scene, name: str, notes: dict[str, Any]) -> None:
        """Called on loading a save, if the saved entity is gone from the level or starts over."""
        raise NotImplementedError
