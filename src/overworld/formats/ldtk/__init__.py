"""LDtk projects. `parse` gives all their levels, in the model that Tiled maps have too."""

from overworld.formats.ldtk.parser import parse

__all__ = ["parse"]
