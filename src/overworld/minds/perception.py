"""What a mind needs from the engine: its senses, its wakes and its attack slot."""

from typing import NamedTuple, Protocol

from overworld.core.entity import Behavior, Me, Scene
from overworld.core.geometry.units import XY
from overworld.minds.awareness import Awareness
from overworld.minds.mind import Goal, Mind, Move


class Stimulus(NamedTuple):
    """What woke a mind, besides its senses and its alarm."""

    finished: bool = False
    leash_taut: bool = False
    heard: XY | None = None
    called_to: XY | None = None
    hit_by: Me | None = None


class Obstacle(NamedTuple):
    is_clear: bool = False
    is_enemy_wall: bool = False
    entity: Me | None = None


class Perception(Protocol):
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
    def default_behavior(self) -> Behavior: ...
    @property
    def leader(self) -> Me | None:
        """The friend whom it follows when idle."""

    @property
    def home_facing(self) -> float: ...
    def goal_behavior(self, goal: Goal | None) -> Behavior | None: ...
    def wake_outside(self, inner: float, outer: float | None) -> None:
        """Wake when the sensed target is nearer or farther than this."""

    def wake_after(self, frames: int | None) -> None: ...
    def tether(self, anchor: XY, length: float | None) -> None:
        """Go no farther from a point than this, and wake on being held back."""

    def obstacle(self, toward: XY, within: float | None = None) -> Obstacle:
        """What it is up against that way, or what is in the way within a distance."""

    def can_walk(self, start: XY, end: XY) -> bool:
        """Whether its body fits along a straight line."""

    def call_allies(self, to: XY) -> None: ...
    def request_slot(self) -> bool:
        """Join the line for an attack on its target. Returns whether its turn has come."""

    def release_slot(self) -> None:
        """Hand its share back, or leave the line."""

    def start_cooldown(self, *, to_nearest: bool = False) -> None:
        """Hand its share on, but keep its place round its target."""

    def stations_taken(self) -> set[int]:
        """By the others of its team around its target."""
