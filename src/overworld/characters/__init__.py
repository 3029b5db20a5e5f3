"""The entity types that walk: the player, villagers and enemies. Importing this registers them."""

from overworld.characters import enemy, npc

__all__ = ["enemy", "npc"]
