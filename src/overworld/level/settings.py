"""The top-level keys of a level."""

from typing import Annotated, Any, ClassVar, Literal

import msgspec

from overworld.characters.player import Player
from overworld.core import limits, shapes
from overworld.core.entity import BodyClass, Script
from overworld.core.errors import quoted
from overworld.core.geometry.units import Tiles
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import (
    Distance,
    Factor,
    FlagName,
    Height,
    Rect,
    Shown,
    Size,
    Value,
)
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.calendar import HOUR, TimeOfDay
from overworld.level.ground import Area, Tile
from overworld.level.light import MapLight
from overworld.level.tiles import TileScript

FORMAT = 1
OPEN_FORMAT = 2
"""In this format, a map's names have the engine's meaning even if format 1 passes them over."""
_TIMER_NAMES = ("emote", "distance")
"""A state's timer is named after it, and the runtime has these of its own."""


class Lens(Definition):
    """The camera's view, for `activation = "camera"`."""

    size: Size = (Tiles(48.0), Tiles(32.0))
    """The width and the height of the view."""
    depth: Distance = Tiles(8.0)
    """The camera's distance from the middle of the view."""
    tilt: Factor = 0.0
    """How much deeper each step up the screen is: 0 looks straight down, 1 along the ground."""
    strict: bool = False
    """Wake only what is near and in the middle half of the view."""

    # The rest of the gate has no keys. Depths are in tiles.
    thinking_depth: ClassVar[float] = 20.0
    """From this depth on, an entity finishes its order but makes no decision."""
    thinks_afar: ClassVar[tuple[BodyClass, ...]] = ("enemy", "object")
    """The exceptions."""
    newborn_frames: ClassVar[int] = 50
    """For this long after it appears, an entity runs anywhere in view."""

    @property
    def active_depth(self) -> float:
        return 15.0 if self.strict else 25.0

    @property
    def idle_half_width(self) -> float:
        """How far from the middle an idle entity runs, as a share of the view's width."""
        return 0.25 if self.strict else 1.0


class ClockSettings(Definition):
    """The game's clock. It stops while the world is held."""

    start: TimeOfDay = 6 * HOUR
    """The time at which the game begins, on day 1, a Monday."""
    day: Annotated[float, shapes.Seconds(1, limits.DAY_SECONDS)] = 24 * 60.0
    """How much play a day lasts."""


class Ground(Definition):
    """The keys that set the units and the terrain. All other keys depend on them."""

    format: int = FORMAT
    """The version of the level format. In 2, a Tiled map's `health` or `light` is the engine's."""
    tile_size: Annotated[float, shapes.Number(1e-3, 1e6)] = 1.0
    """How many of this file's units make a tile."""
    y_up: bool = False
    """Whether this file's y counts up from the bottom of the map."""
    map: str | None = None
    """The terrain, drawn with one character to a tile."""
    first_column: Annotated[int, shapes.Int(-limits.MAP_CELLS, limits.MAP_CELLS)] = 0
    """Where the drawn map's left edge is, in tiles. A map can so grow west, and nothing moves."""
    legend: dict[str, Tile] = msgspec.field(default_factory=dict)
    """More characters for the map, or other meanings for the usual ones."""
    size: Size | None = None
    """The width and the height of a map that is all floor."""
    cells_per_tile: Annotated[int, shapes.Int(1, limits.CELLS_PER_TILE)] | None = None
    """How finely tiles are split. Left out, as finely as `walls` and `terrain` need."""

    def check(self) -> None:
        if not FORMAT <= self.format <= OPEN_FORMAT:
            known = f"formats {FORMAT} and {OPEN_FORMAT}"
            fix = f"This version reads {known}. Upgrade overworld, or correct the number."
            raise Invalid(f"the level is in format {self.format}", fix, "format")
        if self.map is not None and self.size is not None:
            raise Invalid("a drawn map has its own size", "Remove map or size.", "size")
        if self.first_column and self.map is None:
            raise Invalid("only a drawn map has a first column", "Remove it.", "first_column")
        for mark in self.legend:
            if len(mark) != 1 or mark.isspace():
                raise Invalid(
                    "a legend key is one visible character", "Shorten it.", "legend", mark
                )


class Settings(Ground):
    """A level's top-level keys."""

    include: tuple[str, ...] = ()
    """Files with `kinds`, `scripts`, `vars`, `states`, `hits`, a `clock` or the like to share."""
    clock: ClockSettings | None = None
    """The clock, when a game begins on this map."""
    vars: dict[str, Value] = msgspec.field(default_factory=dict)
    """The game's variables, with the values that they begin with."""
    item_names: dict[str, Shown] = msgspec.field(default_factory=dict)
    """The names to show for items."""
    elsewhere: tuple[str, ...] = ()
    """Entities of other maps that this level names, such as a villager who visits it."""
    states: tuple[str, ...] = ()
    """The game's own status effects, such as `poisoned`, for `set_state`."""
    hits: tuple[str, ...] = ()
    """The game's own kinds of hit, such as `fire`, for `world.hit` and keys such as `hit_by`."""
    light: MapLight = 1.0
    """The map's own light, from 0 to 1. A table gives it from each of some times of day."""
    sound: Literal["through_walls", "around_walls"] = "through_walls"
    """Whether a noise or a call carries in a straight line, or along the way through the air."""
    tiled: Any = None
    """A Tiled map or `.world` to take the terrain and more entities from."""
    ldtk: Any = None
    """An LDtk project to take the terrain and more entities from."""
    levels: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    """For each named level of that project or world, keys that hold on it alone."""
    walls: tuple[Rect, ...] = ()
    """Rectangles of wall, each [x, y, width, height]."""
    terrain: tuple[Area, ...] = ()
    """Rectangles of any kind and height, laid on in order."""
    tile: tuple[TileScript, ...] = ()
    """Scripts for the interact key at tiles."""
    activation: Literal["always", "camera"] = "always"
    """Whether all entities run, or only those in the camera's view."""
    camera: Lens = Lens()
    """The camera's view."""
    interact: Literal["overlap", "nearest"] = "overlap"
    """What the interact key picks: what the player faces and overlaps most, or the nearest."""
    dialogue_pauses: bool = True
    """Whether the world stands still during dialogue, and scripts that hold the player."""
    existence: Literal["live", "on_entry"] = "live"
    """Whether `exists_when` is checked all the time, or only when the map is entered."""
    area: str = ""
    """Flags named `regional:...` are cleared on entering a map of another area."""
    water_level: Height = 0.0
    """The height at which entities float, on open ground."""
    flags: tuple[FlagName, ...] = ()
    """Flags that are set when a game begins on this map."""
    player: Player = Player()
    """The player, when a game begins on this map."""
    kinds: dict[str, dict[str, Any]] = msgspec.field(default_factory=dict)
    """Shared options, by name. An entity's own are merged over them key by key."""
    entity: tuple[Annotated[Any, shapes.Shape()], ...] = ()
    """The entities."""
    scripts: dict[str, Script] = msgspec.field(default_factory=dict)
    """Scripts, by name."""
    kept: dict[str, Any] = msgspec.field(default_factory=dict)
    """Extra data from the file that was converted, kept for converting back. It has no effect."""

    def check(self) -> None:
        super().check()
        for index, state in enumerate(self.states):
            if state in _TIMER_NAMES:
                raise Invalid(f"{quoted(state)} is taken", "Choose another name.", "states", index)
