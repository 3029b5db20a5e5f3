"""What a save holds. Everything is by name, so that a save outlives edits to its level."""

import typing
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from overworld.core.entity import BEHAVIORS, Behavior
from overworld.core.geometry.units import XY
from overworld.core.shapes import Reading, Scalar
from overworld.core.vocabulary.orders import Order
from overworld.core.vocabulary.states import State as EntityState
from overworld.world.saves import spellings
from overworld.world.saves.events import SavedEvent
from overworld.world.state.actor import Cursor, Lasts, fields_lasting
from overworld.world.state.game import Battle, Trip
from overworld.world.state.ground import Edit
from overworld.world.state.journeys import TravellerKey
from overworld.world.state.map import Noise
from overworld.world.state.numbers import Natural
from overworld.world.state.player import Keys
from overworld.world.state.records import XYZ, Record, struct_fields
from overworld.world.state.scripts import Line
from overworld.world.state.searches import Search
from overworld.world.state.time import Time
from overworld.world.state.travellers import Notice

VERSION = 2


class Codec(NamedTuple):
    """For a type of actor field that is not saved as it is."""

    saved_type: Any
    default: Any
    write: Callable[[Any], Any]
    read: Callable[[Any, Reading], Any]


_CODECS_BY_TYPE = {
    frozenset[EntityState]: Codec(list[EntityState], [], sorted, lambda names, _: frozenset(names)),
    Behavior | None: Codec(dict[str, Any] | None, None, BEHAVIORS.write, BEHAVIORS.read),
}
_ACTOR_FIELDS = fields_lasting(*Lasts)
ACTOR_FIELDS = ("name", *(field.name for field in _ACTOR_FIELDS))
CODECS = {
    field.name: codec
    for field in _ACTOR_FIELDS
    if (codec := _CODECS_BY_TYPE.get(typing.get_args(field.type)[0]))
}

_SAVED_FIELDS = [
    (name, CODECS[name].saved_type, CODECS[name].default)
    if name in CODECS
    else (name, type_, field)
    for name, type_, field in struct_fields(_ACTOR_FIELDS)
]
SavedActor: Any = msgspec.defstruct(
    "SavedActor",
    [("name", str), *_SAVED_FIELDS],
    omit_defaults=True,
    gc=False,
    rename=spellings.ACTOR_FIELDS,
)


class Header(msgspec.Struct):
    overworld_save: int


class SavedScript(msgspec.Struct, omit_defaults=True):
    owner: str | None
    stack: list[Cursor]
    order: Order | None = None
    cast: list[str] = []
    awaited: str | None = None
    frames_left: int = 0
    holds_player: bool = False
    spoke: bool = False
    owner_is_gone: bool = False
    owners_map: str | None = None
    """If its owner is a traveller that is away, the map that it is from."""
    origin: str | None = None
    lasts: bool = False


class SavedTalk(msgspec.Struct):
    line: Line
    runner: str | Natural
    """An entity's name, or a script's place among those running."""
    offered: tuple[Natural, ...]


class SavedMap(msgspec.Struct, omit_defaults=True, rename=spellings.MAP_FIELDS):
    actors: list[SavedActor]
    floats: dict[str, list[float]]
    """A column by name, with a value for each actor. A column that is all blank is left out."""
    ints: dict[str, list[int]]
    """Likewise. A link holds an actor's place in the list."""
    removed: list[str]
    edits: list[Edit]
    contacts: list[tuple[str, str]]
    unsettled: list[str]
    moved_objects: list[str]
    router: Any
    clock: Natural
    next_serial: Natural
    next_decision: Natural
    suffixes: dict[str, Natural]
    inside: str
    water_level: float
    noises: list[Noise]
    stride: float
    streams: dict[str, Natural] = {}
    searches: list[Search] = []
    missing: dict[str, XYZ] = {}
    lap_end: Natural = 0


class SavedTravellers(msgspec.Struct, omit_defaults=True):
    away: list[SavedActor] = []
    """The others are among the map's actors."""
    removed: list[TravellerKey] = []
    maps: list[str] = []
    changed_maps: list[str] = []
    has_news: bool = False
    notices: list[Notice] = []


class State(msgspec.Struct, omit_defaults=True, rename=spellings.STATE_FIELDS):
    """The part of a save that the state hash covers."""

    seed: int
    frame: Natural
    flags: list[str]
    map: SavedMap
    current: Natural
    """The current map's place among `records`."""
    records: list[Record]
    scripts: list[SavedScript]
    talk: SavedTalk | None
    camera: XY | None
    paused: bool
    keys: Keys
    inventory: dict[str, Natural]
    memory: dict[str, Any]
    notes: dict[str, Any]
    cutscene: bool
    battle: Battle | None
    vars: dict[str, Scalar] = {}
    stories: dict[str, str] = {}
    time: Time | None = None
    travellers: SavedTravellers | None = None


class Save(msgspec.Struct):
    overworld_save: int
    tile_size: float
    y_up: bool
    maps: list[str]
    """The file of each record, from the folder of the first."""
    spawned: list[dict[str, Any]]
    """The definitions of the current map's spawned entities."""
    editions: dict[str, tuple[int, int]]
    """Checksums of each level entity's start and of its options, which show an author's edits."""
    trip: Trip | None
    events: list[SavedEvent]
    """Those that no step has returned yet."""
    state: State
    added_maps: dict[str, dict[str, Any]] = {}
    spawned_travellers: list[tuple[str, dict[str, Any]]] = []
    """The map that each is from, and its definition."""
    map_editions: dict[str, int] = {}
    """A checksum of each map that a traveller is from or on its way across."""
