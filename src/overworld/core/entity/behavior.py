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
        """The next orders. It is asked again when they end; none means stand still."""
        raise NotImplementedError(f"{type(self).__name__} needs a plan(self, me, world) method")

    def stop(self, me: Me, world: Scene) -> None:
        """Something else took control."""

    def start(self, me: Me, world: Scene) -> None:
        """Its entity came into the world. This is called whether or not it is in control."""

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        """Its entity was hit while it was in control."""

    def animated(self, me: Me, world: Scene) -> None:
        """Its entity's `anim` changed while it was in control."""

    def timer(self, me: Me, world: Scene, name: str) -> None:
        """A timer of its entity ran out while it was in control."""

    def grants(self) -> frozenset[Grant]:
        """What an entity gains by having this behavior in either slot."""
        return frozenset()

    def territory(self) -> tuple[XY, ...]:
        """The line that a leash is measured from, if not home."""
        return ()


BEHAVIORS: Registry[Behavior] = Registry(
    "behavior",
    fixes={"follow": 'To follow the player, write "chase".'},
    released=released.BEHAVIORS,
)
