"""What the interact key can do to an entity. Importing this registers it all."""

from overworld.scripts.interactions import locks, plain, quests, rest, shops, storage

__all__ = ["locks", "plain", "quests", "rest", "shops", "storage"]
