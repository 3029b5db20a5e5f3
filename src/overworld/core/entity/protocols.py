"""The `me` and `world` that hooks are given. Every length is in the game's units.

They offer all that `Entity` and `World` do, but for the calls that cannot be made during a frame.
"""

from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Protocol

from overworld.core.entity.death import Death
from overworld.core.entity.options import EntityOptions, InteractionOptions
from overworld.core.entity.step import Script, Step
from overworld.core.geometry.ground import GroundKind
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Alert, Event
from overworld.core.vocabulary.orders import Order, Plan
from overworld.core.vocabulary.routes import Route
from overworld.core.vocabulary.states import Ability, Advantage, BattleResult, Hit, Skill, State

Outcome = Literal["done", "failed"]
Steps = Sequence[Order | Step | Mapping[str, Any] | str] | Mapping[str, Any]
"""A plan, or a script's steps, as objects or as a level writes them."""


class Vector(Protocol):
    """Numbers in a row: a tuple, a list, an array, or a game library's vector or rectangle."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> float: ...


class Me(Protocol):
    """An entity."""

    @property
    def name(self) -> str: ...
    @property
    def definition(self) -> "DeclaredEntity": ...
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

    @property
    def type(self) -> str: ...
    @property
    def props(self) -> dict[str, Any]:
        """The game's own data."""

    @property
    def active(self) -> bool: ...
    @property
    def visible(self) -> bool: ...
    @property
    def alert(self) -> Alert: ...
    @property
    def control(self) -> str: ...
    @property
    def direction(self) -> Literal["left", "right", "up", "down"]: ...
    @property
    def rect(self) -> tuple[float, float, float, float]: ...
    @property
    def wanted_velocity(self) -> XY: ...
    @property
    def moving(self) -> bool: ...
    @property
    def draw_pos(self) -> XY: ...
    @property
    def emote(self) -> str | None: ...
    @property
    def prompt(self) -> str | None: ...
    @property
    def bob(self) -> float: ...
    @property
    def pos(self) -> XY: ...
    @pos.setter
    def pos(self, value: Vector) -> None: ...
    @property
    def home(self) -> XY: ...
    @home.setter
    def home(self, value: Vector) -> None: ...
    @property
    def facing(self) -> XY: ...
    @facing.setter
    def facing(self, value: Vector | str | float) -> None: ...

    anim: str | None
    hover: float
    touch_cooldown: float
    home_z: float
    z: float
    yaw: float
    on: bool
    solid: bool

    def random(self, least: float = 0.0, most: float = 1.0) -> float:
        """The next number from the entity's own random stream, which saves keep."""

    def random_point(self, around: Vector, within: float) -> XY: ...
    def distance_to(self, other: "Me | str | Vector") -> float: ...
    def overlaps(self, other: "Me | str") -> bool:
        """Whether another body is inside this object's box, and not merely against it."""

    def can_walk_to(self, point: Vector) -> bool:
        """Whether the straight line to the point is clear for this body."""

    def tether(self, within: float | None) -> None:
        """Keep the entity within this distance of home, until something else takes control."""

    def sees(self, other: "Me | str") -> bool:
        """Whether the line of sight to `other` is clear. Range and facing are ignored."""

    def set_state(self, state: State, value: bool = True, *, seconds: float | None = None) -> None:
        """Set or clear a state. With `seconds`, the state ends by itself."""

    def show_emote(self, emote: str | None, seconds: float | None = None) -> None: ...
    def moved_to(self, pos: Vector) -> None: ...
    def force_behavior(self, behavior: Any) -> None: ...
    def jump(self, speed: float) -> None:
        """Leave the ground, without interrupting the current plan."""

    def nudge(self, by: Vector = (0.0, 0.0), *, up: float = 0.0) -> None:
        """Push the entity this far during the next frame. Walls still stop it."""

    def commit(self) -> None:
        """Finish the plan that is being made, even if the player goes in or out of range."""

    def run(self, plan: Plan | Order) -> None:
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
    def size(self) -> XY | None: ...
    @property
    def map_name(self) -> str: ...
    @property
    def camera(self) -> XY: ...
    @camera.setter
    def camera(self, value: Vector | None) -> None: ...
    @property
    def detected(self) -> Sequence[Me]: ...
    @property
    def interact_target(self) -> "Me | TileView | None": ...
    @property
    def dialogue(self) -> "DialogueView | None": ...
    @property
    def battle(self) -> "BattleView | None": ...

    paused: bool
    cutscene: bool
    inside: str
    water_level: float

    def __getitem__(self, name: str) -> Me: ...
    def __contains__(self, name: object) -> bool: ...
    def __iter__(self) -> Iterator[Me]: ...
    def holds(self, condition: Any) -> bool: ...
    def emit(self, event: Event) -> None: ...
    def spawn(self, name: str | EntityOptions = "", /, **options: Any) -> Me: ...
    def remove(self, entity: "Me | str") -> None: ...
    def run_script(self, script: str | Steps, owner: Me | str | None = None) -> None:
        """Start a script. `owner` speaks its lines and carries out its moves."""

    def change_map(
        self,
        to: str | PathLike[str],
        arrive: str | Vector | None = None,
        *,
        then: Plan | Order = (),
    ) -> None:
        """Go to another map as this frame ends. The player carries out `then` on arriving."""

    def hit(
        self,
        target: "Me | str",
        ability: Ability = "strike",
        *,
        by: "Me | str" = "player",
        origin: Vector | None = None,
    ) -> bool: ...
    def noise(self, at: Vector, loudness: float = 1.0, *, by: "Me | str | None" = None) -> None: ...
    def kill(self, entity: "Me | str") -> None: ...
    def revive(
        self, name: "Me | str", *, at: Vector | None = None, z: float | None = None
    ) -> Me: ...
    def start_battle(
        self, entity: "Me | str", enemies: Sequence[str], advantage: Advantage | None = None
    ) -> None: ...
    def end_battle(self, result: BattleResult, *, money: int = 0) -> None: ...
    def explain(self, entity: "Me | str") -> str: ...
    def tattle(self, entity: "Me | str") -> str | None: ...
    def choose(self, choice: int | str) -> None: ...
    def find_path(
        self, start: Vector, goal: Vector, *, smooth: bool = True, walker: "Me | str | None" = None
    ) -> Route: ...
    def respawn(self, entity: "Me | str" = "player") -> None: ...
    def interact(self, entity: "Me | str") -> None: ...
    def touch(self, entity: "Me | str", by: "Me | str" = "player") -> None: ...
    def nearby(self, point: Vector, within: float, *, z: float | None = None) -> "Sequence[Me]":
        """The entities whose bodies come within a distance of a point, the player included."""

    def has_room(self, point: Vector, radius: float) -> bool:
        """Whether a body fits wholly on free floor there."""

    def set_terrain(
        self,
        where: Vector,
        kind: GroundKind | None = None,
        *,
        height: float | None = None,
        cost: float | None = None,
    ) -> None: ...
    def raycast(self, start: Vector, end: Vector, z: float | None = None) -> XY:
        """Where a ray at height `z` stops: at `end`, or where it meets something solid."""

    def terrain_at(self, point: Vector) -> tuple[GroundKind, float]: ...


class DialogueView(Protocol):
    """A `Dialogue`, as `world.dialogue` gives it."""

    @property
    def speaker(self) -> str | None: ...
    @property
    def text(self) -> str: ...
    @property
    def choices(self) -> tuple[str, ...]: ...


class BattleView(Protocol):
    """A `Battle`, as `world.battle` gives it."""

    @property
    def entity(self) -> str: ...
    @property
    def enemies(self) -> tuple[str, ...]: ...
    @property
    def advantage(self) -> Advantage | None: ...


class TileView(Protocol):
    """A `Tile`, as `world.interact_target` gives it."""

    @property
    def name(self) -> str: ...
    @property
    def pos(self) -> XY: ...
    @property
    def talk(self) -> Script: ...
    @property
    def type(self) -> str: ...
    @property
    def prompt(self) -> str: ...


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


# Hooks take a `Me`, whose definition has hooks. So that no import forms a cycle, `EntityDef` and
# `Interaction` derive from these, which declare for type checkers what those two define.
if TYPE_CHECKING:

    class DeclaredInteraction(InteractionOptions):
        def offered(self, owner: EntityOptions) -> bool: ...
        def available(self, me: Me, world: Scene) -> bool: ...
        def start(self, me: Me, world: Scene) -> None: ...
        def use(self, me: Me, world: Scene) -> None: ...

    class DeclaredEntity(EntityOptions):
        interaction: DeclaredInteraction | None = None

        @property
        def usable(self) -> bool: ...
        @property
        def turns_to_player(self) -> bool: ...
        @property
        def watches(self) -> tuple[str, ...]: ...
        @property
        def follows_water(self) -> bool: ...
        def start(self, me: Me, world: Scene) -> None: ...
        def stop(self, me: Me, world: Scene) -> None: ...
        def plan(self, me: Me, world: Scene) -> Plan: ...
        def timer(self, me: Me, world: Scene, name: str) -> None: ...
        def touched(self, me: Me, world: Scene, other: Me) -> None: ...
        def left(self, me: Me, world: Scene, other: Me) -> None: ...
        def rewire(self, me: Me, world: Scene) -> None: ...
        def struck(self, me: Me, world: Scene, hit: Hit) -> None: ...
        def battle_ended(self, me: Me, world: Scene, result: BattleResult, money: int) -> None: ...
        def hides_something(self, me: Me, world: Scene) -> bool: ...
        def death_of(self, me: Me) -> Death: ...
        def dying(self, me: Me, world: Scene) -> None: ...
        def dead(self, me: Me, world: Scene) -> None: ...
        def interact(self, me: Me, world: Scene) -> None: ...

else:
    DeclaredInteraction, DeclaredEntity = InteractionOptions, EntityOptions
