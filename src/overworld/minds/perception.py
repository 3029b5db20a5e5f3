"""What a mind needs from the engine: its senses, its wakes and its attack slot."""

from typing import NamedTuple, Protocol

from overworld.core.entity import Behavior, Me, Scene
from overworld.core.geometry.units import XY
from overworld.minds.awareness import Awareness
from overworld.minds.mind import Goal, Mind, Move


class Evidence(NamedTuple):
    name: str
    kind: str
    at: XY


class Stimulus(NamedTuple):
    """What woke a mind, other than its senses and `wake_after`."""

    finished: bool = False
    leash_taut: bool = False
    heard: XY | None = None
    called_to: XY | None = None
    hit_by: Me | None = None
    evidence: tuple[Evidence, ...] = ()
    """What it has just noticed."""
    sent_to: XY | None = None
    set_on: Me | None = None
    is_calmed: bool = False
    """The last three are the game's commands."""


class Obstacle(NamedTuple):
    is_clear: bool = False
    is_enemy_wall: bool = False
    entity: Me | None = None


class Sweep(Protocol):
    """One mind's part in a search, which it shares with the teammates who are on the same."""

    def begin(self, origin: XY, since: int) -> None:
        """The target was at `origin` at that time."""

    def look(self, *, has_arrived: bool) -> bool:
        """Strike out what it sees. Returns whether the place that it was bound for is done with."""

    def next_place(self) -> XY | None: ...


class Perception(Protocol):
    """The engine's side of a mind. Lengths are in the game's units."""

    mind: Mind
    state: Awareness
    me: Me
    world: Scene
    tile: float

    @property
    def now(self) -> int: ...
    @property
    def target(self) -> Me | None: ...
    @property
    def sense(self) -> str | None:
        """`saw` or `smelled` if the target is sensed just now, and otherwise None."""

    @property
    def is_glimpsing(self) -> bool:
        """Whether the target is in view, with suspicion at a half or more, but not yet seen."""

    @property
    def sweep(self) -> Sweep: ...
    @property
    def last_known(self) -> XY: ...
    @property
    def attacks(self) -> tuple[Move, ...]: ...
    @property
    def default_behavior(self) -> Behavior: ...
    @property
    def leader(self) -> Me | None:
        """The ally whom the character follows when idle."""

    @property
    def home_facing(self) -> float: ...
    @property
    def stride(self) -> float:
        """The shortest move that the character can make: a tile on the grid, and else nothing."""

    def goal_behavior(self, goal: Goal | None) -> Behavior | None: ...
    def wake_outside(self, inner: float, outer: float | None) -> None:
        """Wake the mind when the sensed target is nearer than `inner` or farther than `outer`."""

    def wake_after(self, frames: int | None) -> None: ...
    def tether(self, anchor: XY, length: float | None) -> None:
        """Keep the character within `length` of a point, and wake the mind if that holds it
        back."""

    def obstacle(self, toward: XY, within: float | None = None) -> Obstacle:
        """What blocks the way toward a point: within a distance, or else within arm's length."""

    def can_walk(self, start: XY, end: XY) -> bool:
        """Whether the character's body fits along a straight line."""

    @property
    def is_stranded(self) -> bool:
        """Whether its walk has no route, or its last one has just failed."""

    def has_way_to(self, spot: XY) -> bool: ...
    def walking_distance(self, spot: XY) -> float: ...
    def startle(self, *, is_alarm: bool) -> None:
        """Raise suspicion to a half, or for an alarm to the full."""

    def take_target(self, target: Me) -> None: ...
    def pass_over(self, target: Me | None) -> None:
        """Prefer any other foe to this one."""

    def stand_down(self) -> None:
        """Forget what only a hunt needs, such as the hiding spot that it could see into."""

    def clear_senses(self) -> None:
        """Lose all suspicion and wariness, and notice anew whatever is in view."""

    def accost(self) -> bool:
        """Hold the player, walk up and talk. Returns False if the player is not free."""

    def turn_to(self, spot: XY) -> None: ...
    def call_allies(self, to: XY) -> None: ...
    def request_slot(self) -> bool:
        """Queue for an attack slot on the target. Returns whether the mind now holds one."""

    def release_slot(self) -> None:
        """Give up the attack slot, or leave the queue."""

    def start_cooldown(self, *, to_nearest: bool = False) -> None:
        """Give up the attack slot, but keep the station around the target."""

    def stations_taken(self) -> set[int]:
        """The stations that teammates hold around the target."""
