"""The base class of the player and of every other character."""

from typing import Annotated, ClassVar, Literal

from overworld.core import shapes
from overworld.core.entity import EntityDef
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Direction, Duration, Factor, Radius, Speed
from overworld.core.shapes import folded

_SLOWEST_TURN = 1.0
_LEAST_HEALTH = 1e-3
USUAL_TEAMS = {"player": "player", "enemy": "enemies", "npc": "neutral"}


class Walker(EntityDef):
    """The options that the player shares with other characters."""

    mass: ClassVar[float] = 10.0
    """When two bodies overlap, the lighter one gives way more."""

    radius: Radius = Tiles(0.35)
    """Half its width."""
    speed: Speed = Tiles(3.0)
    """The character's usual speed."""
    facing: Direction = 90.0
    """The direction that the character faces at the start."""
    turn_speed: Annotated[float, shapes.Number(_SLOWEST_TURN)] | None = None
    """How fast the character turns, in degrees a second. Left out, it turns at once."""
    movement: Literal["free", "grid"] = "free"
    """With `grid`, it goes from tile to tile in four directions, one body to a tile."""
    swims: bool = False
    """Whether the character can enter water."""
    external: bool = False
    """The game moves the character with `moved_to`. The engine only offers `wanted_velocity`."""
    team: str | None = None
    """The character's team. Left out, it is `player`, `enemies` or `neutral`, by its type."""
    health: Annotated[float, shapes.Number(_LEAST_HEALTH)] | None = None
    """How much damage kills the character. Left out, the game keeps track of damage itself."""
    safe_time: Duration = 0.0
    """With `health`, how long the character is `invulnerable` after it is hurt."""
    hazard_damage: Factor = 1.0
    """With `health`, what stepping on a hazard takes."""

    @classmethod
    def fix_for_key(cls, key: str) -> str | None:
        if folded(key) in ("hp", "maxhp", "maxhealth", "hitpoints"):
            return "Write health."
        if folded(key) in ("size", "width", "hitbox", "rect"):
            return "A character is round. Write radius, which is half its width."
        return super().fix_for_key(key)

    @property
    def team_name(self) -> str:
        return self.team or USUAL_TEAMS[self.body_class]
