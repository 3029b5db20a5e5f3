"""Tiled maps. `parse` gives all that a map holds; `read` makes a level of it."""

from overworld.formats.tiled.parser import parse
from overworld.formats.tiled.reader import passed_over, read
from overworld.formats.tilemap.rules import Rules

__all__ = ["Rules", "parse", "passed_over", "read"]
