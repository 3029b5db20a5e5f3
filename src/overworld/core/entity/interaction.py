"""The base class and the registry of interactions."""

from overworld.core import released
from overworld.core.entity.options import EntityOptions
from overworld.core.entity.protocols import DeclaredInteraction, Me, Scene
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Shape


class Interaction(DeclaredInteraction):
    """What the interact key does to an entity, such as opening a shop."""

    @classmethod
    def shape(cls) -> Shape:
        return INTERACTIONS

    def offered(self, owner: EntityOptions) -> bool:
        """Whether the interaction ever does anything on this entity."""
        return True

    def available(self, me: Me, world: Scene) -> bool:
        """Whether the interaction can be used just now."""
        return True

    def start(self, me: Me, world: Scene) -> None:
        """Called when the entity enters the world."""

    def use(self, me: Me, world: Scene) -> None:
        """Called when the player uses the entity. A script started here holds both until it
        ends."""
        raise NotImplementedError(f"{type(self).__name__} needs a use(self, me, world) method")


INTERACTIONS: Registry[Interaction] = Registry("interaction", released=released.INTERACTIONS)
