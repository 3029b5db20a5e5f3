"""The entity types that walk: the player, villagers and enemies. Importing this registers them."""

from overworld.characters import cast

__all__ = ["cast"]
