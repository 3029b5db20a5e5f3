"""What a mind knows, and the senses through which it learns."""

from typing import Literal, NamedTuple, Protocol

import msgspec

from overworld.core.entity import Behavior
from overworld.core.events import Alert
from overworld.core.protocols import Me, Scene
from overworld.core.units import XY
from overworld.minds.mind import Goal, Mind, Move


class Change(msgspec.Struct, frozen=True, array_like=True):
    frame: int
    old: Alert
    new: Alert
    cause: str


class Awareness(msgspec.Struct, omit_defaults=True):
    """A mind's saved state. Times are on the map's clock, in frames."""

    alert: Alert = "idle"
    since: int = 0
    history: tuple[Change, ...] = ()
    target: str | None = None
    spot: XY | None = None
    """The last place at which it knew its target, or a noise, to be."""
    lost_at: int | None = None
    """When it last sensed its target, if it does not now."""
    forgets_at: int = 0
    spurned_at: XY | None = None
    """Where the target was when its leash stopped it. That target is not chased again until it
    comes within the leash, or is forgotten."""
    resolved_until: int = 0
    """Having given up, it turns back before this only for a target within `waking_range`."""
    waking_range: float = 0.0
    abandoned_at: XY | None = None
    """Where its target was when it last gave up."""
    is_stalemate: bool = False
    """It has given up twice on that place, and will not try it a third time."""
    planned_in: Alert | None = None
    """The state in which its current plan was made."""
    turn: Literal["none", "waiting", "holding", "resting"] = "none"
    ticket: int = 0
    """When it began to wait for its turn, or got it."""
    rest: float | None = None
    """While it strikes: how long it will rest afterwards."""
    ready_at: int = 0
    """When the rest after its last blow ends, whatever happens meanwhile."""
    is_hemmed_in: bool = False
    """It could not get to its target on its last turn, and has not found room since."""
    station: int | None = None
    """Its place in the ring around its target."""


class Stimulus(NamedTuple):
    """What woke a mind, besides its senses and its alarm."""

    finished: bool = False
    strained: bool = False
    heard: XY | None = None
    called_to: XY | None = None
    hit_by: Me | None = None


class Obstacle(NamedTuple):
    is_clear: bool = False
    is_enemy_wall: bool = False
    thing: Me | None = None


class Wits(Protocol):
    """The engine's side of a mind. Lengths are in the game's units."""

    mind: Mind
    state: Awareness
    me: Me
    world: Scene

    @property
    def now(self) -> int: ...
    @property
    def target(self) -> Me | None: ...
    @property
    def sense(self) -> str | None:
        """`saw` or `smelled`, if it senses its target just now."""

    @property
    def last_known(self) -> XY: ...
    @property
    def attacks(self) -> tuple[Move, ...]: ...
    @property
    def usual_behavior(self) -> Behavior: ...
    @property
    def leader(self) -> Me | None:
        """The friend whom it follows when idle."""

    @property
    def usual_facing(self) -> float: ...
    def bound(self, goal: Goal | None) -> Behavior | None: ...
    def watch(self, inner: float, outer: float | None) -> None:
        """Wake when the sensed target is nearer or farther than this."""

    def alarm(self, frames: int | None) -> None: ...
    def leash(self, anchor: XY, length: float | None) -> None:
        """Go no farther from a point than this, and wake on being held back."""

    def obstacle(self, toward: XY, within: float | None = None) -> Obstacle:
        """What it is up against that way, or what is in the way within a distance."""

    def can_walk(self, start: XY, end: XY) -> bool:
        """Whether its body fits along a straight line."""

    def call_friends(self, to: XY) -> None: ...
    def ask_turn(self) -> bool:
        """Join the line for an attack on its target. Returns whether its turn has come."""

    def end_turn(self) -> None:
        """Hand its share back, or leave the line."""

    def rest(self, *, to_nearest: bool = False) -> None:
        """Hand its share on, but keep its place round its target."""

    def stations_taken(self) -> set[int]:
        """By the others of its team around its target."""
