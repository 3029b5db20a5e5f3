"""The built-in behaviors, one family to a file. Importing this registers them."""

from overworld.behaviors import patrolling, pursuit, standing, wandering

__all__ = ["patrolling", "pursuit", "standing", "wandering"]
