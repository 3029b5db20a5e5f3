"""The base class and the registry of interactions."""

from overworld.core import released
from overworld.core.entity.options import EntityOptions, InteractionOptions
from overworld.core.entity.protocols import Me, Scene
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Shape


class Interaction(InteractionOptions):
    """What the interact key does to an entity, such as opening a shop."""

    @classmethod
    def shape(cls) -> Shape:
        return INTERACTIONS

    def offered(self, owner: EntityOptions) -> bool:
        """Whether there is anything to do."""
        return True

    def available(self, me: Me, world: Scene) -> bool:
        """Whether there is just now."""
        return True

    def start(self, me: Me, world: Scene) -> None:
        """Its entity came into the world."""

    def use(self, me: Me, world: Scene) -> None:
        """The player used its entity. A script started here holds both until it ends."""
        raise NotImplementedError(f"{type(self).__name__} needs a use(self, me, world) method")


INTERACTIONS: Registry[Interaction] = Registry("interaction", released=released.INTERACTIONS)
