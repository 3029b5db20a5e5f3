"""The Python side of running things: an entity's state, and a script's."""

from enum import IntEnum
from typing import TYPE_CHECKING, Any

import msgspec

from overworld.core.entity import Behavior, EntityDef, Outcome
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.orders import Order
from overworld.core.vocabulary.states import State
from overworld.minds.awareness import Awareness
from overworld.world.cover import Stamp

if TYPE_CHECKING:
    from overworld.world.entity import Entity
    from overworld.world.stage import Stage

NO_STATES: frozenset[State] = frozenset()
GONE = -1
"""The row of an entity that has been removed."""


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


class Cursor(msgspec.Struct, array_like=True):
    """A plan, and how many of its orders have been begun."""

    plan: tuple[Order, ...]
    position: int = 0


class Runner:
    """Whatever the executor runs plans for."""

    __slots__ = ("order", "stack")

    def __init__(self) -> None:
        self.stack: list[Cursor] = []
        self.order: Order | None = None
        """The order that it is waiting on."""


class Actor(Runner):
    """One entity. Its numbers are in the table, at `row`."""

    __slots__ = (
        "anim",
        "awareness",
        "control",
        "definition",
        "director",
        "emote",
        "forced",
        "handle",
        "home",
        "home_z",
        "in_range",
        "in_touch",
        "is_committed",
        "is_spawned",
        "legs",
        "memory",
        "name",
        "on",
        "outcome",
        "row",
        "stage",
        "stamp",
        "states",
        "timers",
    )

    def __init__(self, stage: "Stage", definition: EntityDef, row: int, is_spawned: bool) -> None:
        super().__init__()
        self.stage = stage
        self.definition = definition
        self.name = definition.name
        self.row = row
        self.is_spawned = is_spawned
        self.handle: Entity
        self.home: XY = definition.at
        self.home_z = 0.0
        self.on = False
        self.memory: dict[str, Any] = {}
        self.timers: dict[str, int] = {}
        self.control = Control.NOBODY
        self.outcome: Outcome | None = None
        self.director: Thread | None = None
        self.awareness: Awareness | None = None
        self.in_range = False
        self.in_touch = False
        self.is_committed = False
        self.states: frozenset[State] = NO_STATES
        self.forced: Behavior | None = None
        self.anim: str | None = None
        self.emote: str | None = None
        self.legs: tuple[XY, ...] = ()
        """The rest of its route, in tiles."""
        self.stamp: Stamp | None = None

    def __repr__(self) -> str:
        return f"<Actor {self.name!r}>"


class Thread(Runner):
    """A running script. It has no body, so it outlives its owner and can direct several actors."""

    __slots__ = ("awaited", "cast", "frames_left", "holds_player", "owner", "spoke")

    def __init__(self, owner: Actor | None, *, holds_player: bool = False) -> None:
        super().__init__()
        self.owner = owner
        self.holds_player = holds_player
        self.cast: list[Actor] = []
        """Those under its control, until it ends."""
        self.awaited: Actor | None = None
        self.frames_left = 0
        self.spoke = False
