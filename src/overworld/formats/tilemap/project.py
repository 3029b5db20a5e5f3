"""Several maps that one file names: an LDtk project's levels, or those of a Tiled world."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from overworld.core.errors import input_error, quoted, suggestion
from overworld.core.geometry.units import XY
from overworld.core.shapes import folded
from overworld.formats.tilemap.model import Layer, LayerObject, ObjectId, TileMap


class Placement(NamedTuple):
    """Where a level lies among the others, in pixels."""

    plane: object
    """Only levels of one plane can touch."""
    corner: XY
    size: XY


class Link(NamedTuple):
    """A reference from one level into another."""

    level: str
    layer: Layer
    obj: LayerObject
    property: str
    target: ObjectId


@dataclass(frozen=True)
class Project:
    path: Path
    places: Mapping[str, Placement | None]
    """Every level, by name and in order. One with no place touches no other."""
    load: Callable[[str], TileMap]
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Other names for levels."""
    members: Mapping[str, str] = field(default_factory=dict)
    """If each level is a map's file, its name by the real path of that."""
    links: Mapping[str, Sequence[Link]] = field(default_factory=dict)
    """For each level, the references into it from the others."""

    def find(self, name: str) -> str | None:
        if name in self.places:
            return name
        known = {**self.spellings, **{own: own for own in self.places}}
        return next((own for other, own in known.items() if folded(other) == folded(name)), None)

    def named(self, name: str) -> str:
        if (found := self.find(name)) is None:
            cause = f"no level is named {quoted(name)}"
            raise input_error(cause, suggestion(name, self.places), file=self.path)
        return found


class Site(NamedTuple):
    """The level that is being read, within its project."""

    project: Project
    name: str
    home: str
    """The level that is meant where no level is named."""
    file_name: str | None
    """The file by which the levels are known. A level that is built in code has none."""

    def address(self, level: str) -> str:
        """As an exit names a level."""
        return f"{self.file_name or self.project.path.as_posix()}#{level}"
