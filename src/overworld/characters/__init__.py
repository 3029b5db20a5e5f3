"""The entity types that walk: the player, villagers and enemies. Importing this registers them."""

# Types are numbered in the order of registration when they are exported to Tiled.
from overworld.characters import npc, enemy  # noqa: I001

__all__ = ["enemy", "npc"]
