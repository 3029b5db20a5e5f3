"""An entity's Python state. Each field says how long it lasts, and that is its only declaration:
saving, resetting and leaving a map all follow from it."""

import typing
from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from overworld.characters.walker import Walker
from overworld.core.entity import ENTITY_TYPES, Behavior, EntityDef, Outcome
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.orders import Order
from overworld.core.vocabulary.states import State
from overworld.minds.awareness import Awareness
from overworld.world.state.journeys import Journey
from overworld.world.state.numbers import Natural, plain_number

GONE = -1
"""The row of an actor that is on no map."""


class Lasts(IntEnum):
    VISIT = 0
    """Until the actor leaves the map, or its life ends."""
    LIFE = 1
    """Until it is revived or stops existing. The field goes with it to another map."""
    GAME = 2
    """Also over those, and on a map that the player has left."""


class Control(IntEnum):
    """Who gives an entity its orders. The highest that has a claim wins."""

    NOBODY = 0
    DEFAULT = 1
    NEAR = 2
    MIND = 3
    FORCED = 4
    STUNNED = 5
    SCRIPT = 6
    DYING = 7


class Cursor(msgspec.Struct, array_like=True, gc=False):
    """A plan, and how many of its orders have been begun."""

    plan: tuple[Order, ...]
    position: int = 0


class Footprint(NamedTuple):
    """Where a solid thing stood when it was marked as an obstacle to routes."""

    x: float
    y: float
    yaw: float


class Deck(NamedTuple):
    """Where a fixed thing stood when it was marked as a surface that routes may use."""

    place: Footprint
    underside: float
    top: float


class Hindrance(NamedTuple):
    """What holds a walker up. Places are in tiles."""

    kind: Literal["body", "turn", "ground", "leash", "no_route", "no_speed", "cut_short"]
    name: str = ""
    at: XY = (0.0, 0.0)


class FailedWalk(NamedTuple):
    frame: int
    goal: XY
    hindrance: Hindrance


class Actor(msgspec.Struct, eq=False, kw_only=True):
    """One entity, on whichever map it is. Its numbers are in that map's table, at `row`.

    A field with a `Lasts` is saved, and goes back to its default when its time is over.
    """

    name: str
    definition: EntityDef
    row: int = GONE
    serial: int = 0
    """Its number on its map, which unlike its row never changes or comes again."""
    is_spawned: bool = False
    """It is in no level's file, so a save holds its definition."""
    doing: Behavior | None = None
    """What its journey has it do in place of its `behavior`. It follows from the journey."""

    home: Annotated[XY, Lasts.VISIT]
    home_z: Annotated[float, Lasts.VISIT]
    control: Annotated[Control, Lasts.VISIT] = Control.NOBODY
    stack: Annotated[list[Cursor], Lasts.VISIT] = []
    order: Annotated[Order | None, Lasts.VISIT] = None
    """The order that its plan is waiting on."""
    outcome: Annotated[Outcome | None, Lasts.VISIT] = None
    on: Annotated[bool, Lasts.GAME] = False
    memory: Annotated[dict[str, Any], Lasts.GAME] = {}
    notes: Annotated[dict[str, Any], Lasts.GAME] = {}
    """What built-in types remember. `memory` is the game's."""
    overrides: Annotated[dict[str, Any] | None, Lasts.GAME] = None
    """The options that the game has changed, as a save writes them."""
    wounds: Annotated[float, Lasts.LIFE] = 0.0
    """How much of its `health` it has lost."""
    timers: Annotated[dict[str, Natural], Lasts.LIFE] = {}
    """When each of the game's is due on the map's clock. On no map, how many frames are left."""
    engine_timers: Annotated[dict[str, Natural], Lasts.LIFE] = {}
    """Likewise, those of built-in types and of the runtime."""
    stream: Annotated[Natural | None, Lasts.LIFE] = None
    """On no map, the state of its random stream."""
    awareness: Annotated[Awareness | None, Lasts.VISIT] = None
    in_range: Annotated[bool, Lasts.VISIT] = False
    in_touch: Annotated[bool, Lasts.VISIT] = False
    is_committed: Annotated[bool, Lasts.VISIT] = False
    states: Annotated[frozenset[State], Lasts.LIFE] = frozenset()
    forced: Annotated[Behavior | None, Lasts.LIFE] = None
    anim: Annotated[str | None, Lasts.VISIT] = None
    emote: Annotated[str | None, Lasts.VISIT] = None
    waypoints: Annotated[tuple[XY, ...], Lasts.VISIT] = ()
    """The rest of its route, in tiles."""
    failed_walk: Annotated[FailedWalk | None, Lasts.VISIT] = None
    """The last one, for `explain`."""
    footprint: Annotated[Footprint | None, Lasts.VISIT] = None
    deck: Annotated[Deck | None, Lasts.VISIT] = None
    room: Annotated[str | None, Lasts.VISIT] = None
    """The room that it has gone into, in place of the one that it is `inside`."""
    journey: Annotated[Journey | None, Lasts.GAME] = None
    """With one, it is a traveller: it belongs to the game, and no map keeps a record of it."""

    @property
    def is_native(self) -> bool:
        """Whether it is one of its map's own entities, and has stayed so."""
        return not self.is_spawned and self.journey is None

    @property
    def type(self) -> str:
        definition = self.definition
        return "player" if definition.body_class == "player" else ENTITY_TYPES.name_of(definition)

    @property
    def inside(self) -> str:
        return self.definition.inside if self.room is None else self.room

    @property
    def health(self) -> float | None:
        """What is left. A whole number is an `int`, so that it shows as one."""
        if not isinstance(self.definition, Walker) or self.definition.health is None:
            return None
        left = 0.0 if "dead" in self.states else max(self.definition.health - self.wounds, 0.0)
        return plain_number(left)

    def __repr__(self) -> str:
        return f"<Actor {self.name!r}>"


def fields_lasting(*lifetimes: Lasts) -> list[msgspec.structs.FieldInfo]:
    return [
        field
        for field in msgspec.structs.fields(Actor)
        if any(mark is lasts for mark in typing.get_args(field.type) for lasts in lifetimes)
    ]


_ENDING_WITH = {
    lasts: [field for field in fields_lasting(*list(Lasts)[: lasts + 1]) if not field.required]
    for lasts in Lasts
}


def new_actor(definition: EntityDef, *, is_spawned: bool = False) -> Actor:
    name, home = definition.name, definition.at
    return Actor(name=name, definition=definition, is_spawned=is_spawned, home=home, home_z=0.0)


def removed_actor(name: str) -> Actor:
    """A stand-in for an entity of which only the name is left."""
    return new_actor(EntityDef(name=name, at=(0.0, 0.0)), is_spawned=True)


def reset(actor: Actor, ended: Lasts) -> None:
    """Put the fields that last no longer than this back to their defaults."""
    for field in _ENDING_WITH[ended]:
        has_factory = field.default_factory is not msgspec.NODEFAULT
        setattr(actor, field.name, field.default_factory() if has_factory else field.default)
