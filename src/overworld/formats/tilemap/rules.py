"""What a level may say about its Tiled or LDtk map, where the conventions do not fit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, ClassVar

import msgspec

from overworld.core import limits, shapes
from overworld.core.geometry.ground import GroundKind
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Cost
from overworld.core.shapes import folded

PIXELS = "pixels"
EVERY = "*"
Scale = Annotated[float | str, shapes.NameOr(shapes.OneOf((PIXELS,)), shapes.Number())]


class Rules(Definition):
    """A map, and how to read it. A label is a name or class, in which `*` is any text."""

    shorthand: ClassVar[str | None] = "file"

    file: str
    """The map or project, from the level's folder. `#` and a name picks one of its levels."""
    solid: tuple[str, ...] = ()
    """Labels of layers, objects and tiles that block."""
    not_solid: tuple[str, ...] = ()
    """Labels of layers, objects and tiles that never block, however they are marked."""
    ground: dict[str, GroundKind] = msgspec.field(default_factory=dict)
    """Labels, each with the kind of ground that it stands for."""
    cost: dict[str, Cost] = msgspec.field(default_factory=dict)
    """Labels, each with what its ground weighs in a route."""
    cost_property: str | None = None
    """The custom property of tiles, objects and layers that holds the ground's cost."""
    kinds: dict[str, str] = msgspec.field(default_factory=dict)
    """Labels of objects or their layers, each with a kind, an entity type or "player"."""
    ignore: tuple[str, ...] = ()
    """Labels of layers and objects to pass over."""
    name_property: str | None = None
    """The custom property that holds an entity's name."""
    properties: tuple[str, ...] = ()
    """Custom properties that set options which the first release lacked, such as `opens_for`.
    In format 1, those that are not named here are the game's own."""
    rename: dict[str, str] = msgspec.field(default_factory=dict)
    """Properties, each with the option that it sets. `Label:property` is for some objects only."""
    scale: dict[str, Scale] = msgspec.field(default_factory=dict)
    """Properties, each with a number to multiply it by, or "pixels" for a length in the map's."""
    set_aside: tuple[str, ...] = ()
    """Properties that are the game's own, and go to `props` whatever they are called."""
    reverse: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    """Properties that point at entities, each with the option of theirs that is to point back."""
    automatic_doors: bool = False
    """A door that no lock or condition opens is `automatic`."""
    project: str | None = None
    """The `.tiled-project` with the classes' defaults. Format 2 looks beside and above the map."""
    above: tuple[str, ...] = ()
    """Labels of layers that the window draws over characters."""
    below: tuple[str, ...] = ()
    """Labels of layers that the window draws under characters."""
    cells_per_tile: Annotated[int, shapes.Int(1, limits.CELLS_PER_TILE)] | None = None
    """How finely walls are drawn. Left out, it is as fine as they need."""

    @property
    def heeds_all(self) -> bool:
        """Whether names that the first release passed over have the engine's meaning."""
        return EVERY in self.properties

    def names(self, name: str) -> bool:
        """Whether `properties` names a property."""
        return folded(name) in map(folded, self.properties)

    def heeds(self, name: str) -> bool:
        return self.heeds_all or self.names(name)


@dataclass(frozen=True)
class Terms:
    """All that the reading of a map takes from the level that names it."""

    rules: Rules
    folder: Path
    """The level's, from which its options name files."""
    kinds: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Each with all that it takes from other kinds."""
    format: int = 1
    tile_size: float = 1.0
    y_up: bool = False
    key: str = "tiled"
    """The level's key for the rules."""
