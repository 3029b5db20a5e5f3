"""The `me` and `world` that hooks are given. Every length is in the game's units."""

from collections.abc import MutableMapping, Sequence
from typing import Any, Literal, Protocol

from overworld.core.entity.options import EntityOptions
from overworld.core.entity.step import Step
from overworld.core.geometry.ground import GroundKind
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import Plan
from overworld.core.vocabulary.states import Ability, Advantage, Hit, Skill, State

Outcome = Literal["done", "failed"]


class Me(Protocol):
    """An entity."""

    @property
    def name(self) -> str: ...
    @property
    def definition(self) -> EntityOptions: ...
    @property
    def memory(self) -> dict[str, Any]:
        """The entity's own notes, as JSON values. Saves keep them."""

    @property
    def outcome(self) -> Outcome | None:
        """How the planner's last plan ended, or None if the planner has just taken control."""

    @property
    def exists(self) -> bool: ...
    @property
    def is_busy(self) -> bool:
        """Whether the entity is carrying out a plan."""

    @property
    def radius(self) -> float: ...
    @property
    def speed(self) -> float: ...
    @property
    def velocity(self) -> XY: ...
    @property
    def climb(self) -> float:
        """The entity's vertical speed in the last frame. Up is positive."""

    @property
    def grounded(self) -> bool: ...
    @property
    def standing_on(self) -> "Me | None": ...
    @property
    def touching(self) -> "Sequence[Me]":
        """The bodies in contact with this object, of the classes that it `feels`."""

    @property
    def age(self) -> int:
        """The number of frames since the entity appeared."""

    @property
    def in_range(self) -> bool:
        """Whether the player is within the entity's `near_range`."""

    @property
    def states(self) -> frozenset[State]: ...
    @property
    def behavior(self) -> "ActiveBehavior | None":
        """The behavior that is in control, if one is."""

    anim: str | None
    hover: float
    touch_cooldown: float
    facing: XY
    home: XY
    home_z: float
    pos: XY
    z: float
    yaw: float
    on: bool
    solid: bool

    def random(self, least: float = 0.0, most: float = 1.0) -> float:
        """The next number from the entity's own random stream, which saves keep."""

    def random_point(self, around: XY, within: float) -> XY: ...
    def distance_to(self, other: "Me | str | XY") -> float: ...
    def overlaps(self, other: "Me | str") -> bool:
        """Whether another body is inside this object's box, and not merely against it."""

    def can_walk_to(self, point: XY) -> bool:
        """Whether the straight line to the point is clear for this body."""

    def tether(self, within: float | None) -> None:
        """Keep the entity within this distance of home, until something else takes control."""

    def sees(self, other: "Me | str") -> bool:
        """Whether the line of sight to `other` is clear. Range and facing are ignored."""

    def set_state(self, state: State, value: bool = True, *, seconds: float | None = None) -> None:
        """Set or clear a state. With `seconds`, the state ends by itself."""

    def show_emote(self, emote: str | None, seconds: float | None = None) -> None: ...
    def jump(self, speed: float) -> None:
        """Leave the ground, without interrupting the current plan."""

    def nudge(self, by: XY = (0.0, 0.0), *, up: float = 0.0) -> None:
        """Push the entity this far during the next frame. Walls still stop it."""

    def commit(self) -> None:
        """Finish the plan that is being made, even if the player goes in or out of range."""

    def run(self, plan: Plan) -> None:
        """Carry out these orders now, in place of the current plan."""

    def replan(self) -> None:
        """Drop the current plan, and ask for a new one."""

    def after(self, seconds: float | None, timer: str) -> None:
        """Call the `timer` hook after a delay. This replaces a timer of the same name, and None
        cancels it."""


class Scene(Protocol):
    """The world."""

    @property
    def frame(self) -> int: ...
    @property
    def tile_size(self) -> float: ...
    @property
    def player(self) -> Me: ...
    @property
    def flags(self) -> MutableMapping[str, bool]: ...
    @property
    def entities(self) -> Sequence[Me]: ...
    @property
    def inventory(self) -> MutableMapping[str, int]: ...
    @property
    def memory(self) -> dict[str, Any]:
        """Notes that belong to the whole game, as JSON values. Saves keep them."""

    @property
    def held_ability(self) -> Skill | None:
        """The ability whose key is down."""

    @property
    def y_up(self) -> bool: ...
    @property
    def paused(self) -> bool: ...
    @property
    def dialogue(self) -> object | None: ...
    @property
    def battle(self) -> object | None: ...

    inside: str
    water_level: float

    def __getitem__(self, name: str) -> Me: ...
    def __contains__(self, name: object) -> bool: ...
    def holds(self, condition: Any) -> bool: ...
    def emit(self, event: Event) -> None: ...
    def spawn(self, name: str, /, **options: Any) -> Me: ...
    def remove(self, entity: "Me | str") -> None: ...
    def run_script(
        self, script: str | Sequence[Step] | Plan, owner: Me | str | None = None
    ) -> None:
        """Start a script. `owner` speaks its lines and carries out its moves."""

    def change_map(self, to: str, arrive: str | XY | None = None, *, then: Plan = ()) -> None:
        """Go to another map as this frame ends. The player carries out `then` on arriving."""

    def hit(
        self,
        target: "Me | str",
        ability: Ability = "strike",
        *,
        by: "Me | str" = "player",
        origin: XY | None = None,
    ) -> bool: ...
    def noise(self, at: XY, loudness: float = 1.0, *, by: "Me | str | None" = None) -> None: ...
    def kill(self, entity: "Me | str") -> None: ...
    def revive(self, name: "Me | str", *, at: XY | None = None, z: float | None = None) -> Me: ...
    def start_battle(
        self, entity: "Me | str", enemies: Sequence[str], advantage: Advantage | None = None
    ) -> None: ...
    def respawn(self, entity: "Me | str" = "player") -> None: ...
    def interact(self, entity: "Me | str") -> None: ...
    def touch(self, entity: "Me | str", by: "Me | str" = "player") -> None: ...
    def nearby(self, point: XY, within: float, *, z: float | None = None) -> "Sequence[Me]":
        """The entities whose bodies come within a distance of a point, the player included."""

    def has_room(self, point: XY, radius: float) -> bool:
        """Whether a body fits wholly on free floor there."""

    def set_terrain(
        self, where: Sequence[float], kind: GroundKind | None = None, *, height: float | None = None
    ) -> None: ...
    def raycast(self, start: XY, end: XY, z: float | None = None) -> XY:
        """Where a ray at height `z` stops: at `end`, or where it meets something solid."""

    def terrain_at(self, point: XY) -> tuple[GroundKind, float]: ...


class ActiveBehavior(Protocol):
    """The `Behavior` that is in control, as `me.behavior` gives it."""

    def plan(self, me: Me, world: Scene) -> Plan: ...
    def start(self, me: Me, world: Scene) -> None: ...
    def stop(self, me: Me, world: Scene) -> None: ...
    def struck(self, me: Me, world: Scene, hit: Hit) -> None: ...
    def animated(self, me: Me, world: Scene) -> None: ...
    def timer(self, me: Me, world: Scene, name: str) -> None: ...
    def grants(self) -> frozenset[str]: ...
    def territory(self) -> tuple[XY, ...]: ...
