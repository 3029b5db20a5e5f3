"""`me` and `world` as a catalog sees them. Every length is in the game's units."""

from collections.abc import MutableMapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol

from overworld.core.conditions import Test
from overworld.core.events import Event
from overworld.core.orders import Plan
from overworld.core.terrain import GroundKind
from overworld.core.units import XY

if TYPE_CHECKING:
    from overworld.core.entity import EntityDef, Step

Outcome = Literal["done", "failed"]
BodyClass = Literal["player", "npc", "enemy", "object"]


class Me(Protocol):
    """An entity."""

    @property
    def name(self) -> str: ...
    @property
    def definition(self) -> "EntityDef": ...
    @property
    def memory(self) -> dict[str, Any]:
        """What it must remember, as JSON values. Saves keep it."""

    @property
    def outcome(self) -> Outcome | None:
        """How the last plan of whatever is now planning ended. None if it has just taken over."""

    @property
    def exists(self) -> bool: ...
    @property
    def home(self) -> XY: ...
    @property
    def home_z(self) -> float: ...
    @property
    def radius(self) -> float: ...
    @property
    def speed(self) -> float: ...
    @property
    def velocity(self) -> XY: ...
    @property
    def facing(self) -> XY: ...
    @property
    def grounded(self) -> bool: ...
    @property
    def standing_on(self) -> "Me | None": ...
    @property
    def touching(self) -> "Sequence[Me]":
        """The bodies in contact with this object, of the classes that it `feels`."""

    pos: XY
    z: float
    yaw: float
    on: bool
    solid: bool

    def random(self, least: float = 0.0, most: float = 1.0) -> float:
        """The next number of this entity's own saved stream."""

    def random_point(self, around: XY, within: float) -> XY: ...
    def distance_to(self, other: "Me | XY") -> float: ...
    def overlaps(self, other: "Me") -> bool:
        """Whether another body is inside this object's box, and not merely against it."""

    def can_walk_to(self, point: XY) -> bool:
        """Whether the straight way there is clear for this body."""

    def tether(self, within: float | None) -> None:
        """Go no farther than this from home, until something else takes control."""

    def replan(self) -> None:
        """Drop the current plan, and ask for a new one."""

    def after(self, seconds: float | None, timer: str) -> None:
        """Call the definition's `timer` hook later. This replaces a timer of the same name, and
        no time cancels it."""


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
    def __getitem__(self, name: str) -> Me: ...
    def __contains__(self, name: object) -> bool: ...
    def holds(self, condition: Test) -> bool: ...
    def emit(self, event: Event) -> None: ...
    def spawn(self, name: str, /, **options: Any) -> Me: ...
    def remove(self, entity: "Me | str") -> None: ...
    def run_script(self, script: "str | Sequence[Step] | Plan", owner: Me | None = None) -> None:
        """Start a script. `owner` speaks its lines and carries out its moves."""

    def change_map(self, to: str, arrive: str | XY | None = None, *, then: Plan = ()) -> None:
        """Go to another map as this frame ends. The player carries out `then` on arriving."""

    def terrain_at(self, point: XY) -> tuple[GroundKind, float]: ...
