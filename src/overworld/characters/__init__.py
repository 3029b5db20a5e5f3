"""The entity types that walk: the player, villagers and enemies. Importing this registers them."""

from overworld.characters import cast, enemy

__all__ = ["cast", "enemy"]
