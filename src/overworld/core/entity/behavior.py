"""The base class and the registry of behaviors."""

from typing import Literal

from overworld.core import released
from overworld.core.entity.protocols import Me, Scene
from overworld.core.geometry.units import XY
from overworld.core.schema.definition import Definition
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Shape
from overworld.core.vocabulary.orders import Plan
from overworld.core.vocabulary.states import Hit

Grant = Literal["always_active", "active_in_pause", "floats", "unshakable"]


class Behavior(Definition):
    """What a character does when left to itself. Declare options as fields, and write `plan`."""

    @classmethod
    def shape(cls) -> Shape:
        return BEHAVIORS

    def plan(self, me: Me, world: Scene) -> Plan:
        """Return the next orders, or none to stand still. Called again when they end."""
        raise NotImplementedError(f"{type(self).__name__} needs a plan(self, me, world) method")

    def stop(self, me: Me, world: Scene) -> None:
        """Called when something else takes control of the entity."""

    def start(self, me: Me, world: Scene) -> None:
        """Called when the entity enters the world, whether or not this behavior is in control."""

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        """Called when the entity is hit while this behavior is in control."""

    def animated(self, me: Me, world: Scene) -> None:
        """Called when the entity's `anim` changes while this behavior is in control."""

    def timer(self, me: Me, world: Scene, name: str) -> None:
        """Called when one of the entity's timers runs out while this behavior is in control."""

    def grants(self) -> frozenset[Grant]:
        """The traits that an entity gains by having this as its `behavior` or its `near`."""
        return frozenset()

    def territory(self) -> tuple[XY, ...]:
        """The route from which a leash is measured. If empty, the leash is measured from home."""
        return ()


BEHAVIORS: Registry[Behavior] = Registry("behavior", released=released.BEHAVIORS)
