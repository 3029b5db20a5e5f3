"""Characters that do not fight."""

from typing import ClassVar

from overworld.characters.character import Character
from overworld.core.entity import BodyClass, register


@register("npc")
class Npc(Character):
    """A villager, a shopkeeper, a sentry: anyone who is not out to fight."""

    body_class: ClassVar[BodyClass] = "npc"


@register("semi_npc")
class SemiNpc(Character):
    """Something to talk to that blocks nobody, such as a sign or goods on a shelf."""

    body_class: ClassVar[BodyClass] = "npc"

    solid: bool = False
    """Whether the entity stops other bodies."""
