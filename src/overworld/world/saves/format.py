"""What a save holds. Everything is by name, so that a save outlives edits to its level."""

from typing import Annotated, Any

import msgspec

from overworld.core.entity import Outcome
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.orders import Order
from overworld.core.vocabulary.states import State as EntityState
from overworld.minds.awareness import Awareness
from overworld.world.actor import Control, Cursor
from overworld.world.cover import Stamp
from overworld.world.game import Trip
from overworld.world.keys import Keys
from overworld.world.maps import Record
from overworld.world.noises import Noise
from overworld.world.space import Edit
from overworld.world.talk import Dialogue
from overworld.world.violence import Battle

VERSION = 2
Natural = Annotated[int, msgspec.Meta(ge=0, le=1 << 53)]


class Header(msgspec.Struct):
    overworld_save: int


class SavedActor(msgspec.Struct, omit_defaults=True):
    name: str
    home: XY
    home_z: float = 0.0
    control: Control = Control.NOBODY
    stack: list[Cursor] = []
    order: Order | None = None
    outcome: Outcome | None = None
    on: bool = False
    memory: dict[str, Any] = {}
    timers: dict[str, Natural] = {}
    awareness: Awareness | None = None
    in_range: bool = False
    in_touch: bool = False
    is_committed: bool = False
    states: list[EntityState] = []
    forced: Any = None
    anim: str | None = None
    emote: str | None = None
    legs: tuple[XY, ...] = ()
    stamp: Stamp | None = None


class SavedThread(msgspec.Struct, omit_defaults=True):
    owner: str | None
    stack: list[Cursor]
    order: Order | None = None
    cast: list[str] = []
    awaited: str | None = None
    frames_left: int = 0
    holds_player: bool = False
    spoke: bool = False
    owner_is_gone: bool = False


class SavedTalk(msgspec.Struct):
    line: Dialogue
    runner: str | Natural
    """An entity's name, or a script's place among those running."""
    offered: tuple[Natural, ...]


class SavedStage(msgspec.Struct):
    actors: list[SavedActor]
    reals: dict[str, list[float]]
    """A column by name, with a value for each actor. One that is blank for all is left out."""
    wholes: dict[str, list[int]]
    """Likewise. A link holds an actor's place in the list."""
    removed: list[str]
    edits: list[Edit]
    contacts: list[tuple[str, str]]
    unsettled: list[str]
    resting: list[str]
    router: Any
    clock: Natural
    next_serial: Natural
    next_turn: Natural
    suffixes: dict[str, Natural]
    inside: str
    water_level: float
    noises: list[Noise]
    stride: float


class State(msgspec.Struct):
    """The part of a save that the state hash covers."""

    seed: int
    frame: Natural
    flags: list[str]
    stage: SavedStage
    current: Natural
    """The current map's place among `records`."""
    records: list[Record]
    threads: list[SavedThread]
    talk: SavedTalk | None
    camera: XY | None
    paused: bool
    keys: Keys
    inventory: dict[str, Natural]
    memory: dict[str, Any]
    cutscene: bool
    battle: Battle | None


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
    events: list[dict[str, Any]]
    """Those that no step has returned yet."""
    state: State
