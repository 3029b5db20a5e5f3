"""Spawners."""

from collections.abc import Iterator

from overworld.core.entity import (
    EntityDef,
    MapObject,
    Me,
    Scene,
    Timed,
    is_away,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY
from overworld.core.schema.fields import Duration, EntityName, Size
from overworld.core.vocabulary.events import Event
from overworld.objects.coordinates import Spot

_RANDOM_TRIES = 16
_MOST_STEPS_ASIDE = 16
_RETRY_SECONDS = 1.0
_UNKNOWN_RADIUS_TILES = 0.5


class SpawnFailed(Event, frozen=True):
    """The entity, a spawner, found no room for its enemy."""

    enemy: str
    """The name of that enemy."""


@register("spawner", "EnemySpawner")
class Spawner(MapObject, Timed):
    """Brings an enemy back some time after each death, on free floor."""

    solid: bool = False
    enemy: EntityName | None = None
    """The enemy to bring back: one of the level's own."""
    delay: Duration = 5.0
    """How long the enemy stays dead. Its death always plays to the end."""
    skip_first_delay: bool = False
    """The enemy comes back at once the first time."""
    around: Spot | None = None
    """Where the enemy comes back. Left out, it is at the spawner."""
    spread: Size = (0.0, 0.0)
    """How far from there the enemy may appear, along each axis."""

    @property
    def watches(self) -> tuple[str, ...]:
        return () if self.enemy is None else (self.enemy,)

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me)["phase"] = "idle"

    def rewire(self, me: Me, world: Scene) -> None:
        if self.enemy is None:
            return
        notes, enemy = notes_of(me), _looked_up(self.enemy, world)
        if enemy is not None and not is_away(enemy):
            notes["radius"] = enemy.radius
        if enemy is not None and (is_away(enemy) or "dead" not in enemy.states):
            notes["phase"] = "idle"
            set_timer(me, None, "due")
        elif notes["phase"] == "idle":
            is_prompt = self.skip_first_delay and "has_waited" not in notes
            notes.update(phase="waiting", has_waited=True)
            set_timer(me, 0.0 if is_prompt else self.delay, "due")
        elif notes["phase"] == "due":
            self._bring_back(me, world, self.enemy)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if notes_of(me)["phase"] == "waiting":
            notes_of(me)["phase"] = "due"
        if self.enemy is not None:
            self._bring_back(me, world, self.enemy)

    def _bring_back(self, me: Me, world: Scene, name: str) -> None:
        body = _looked_up(name, world)
        if body and (is_away(body) or not ("dead" in body.states and _leaves_body(body))):
            return
        around = self.around or Spot(at=me.pos)
        radius = notes_of(me).get("radius", _UNKNOWN_RADIUS_TILES * world.tile_size)
        for spot in self._spots(me, world, around.at, radius):
            if world.has_room(spot, radius):
                notes_of(me)["phase"] = "idle"
                world.revive(name, at=spot, z=around.z)
                return
        if notes_of(me)["phase"] != "blocked":
            notes_of(me)["phase"] = "blocked"
            world.emit(SpawnFailed(me.name, world.frame, name))
        # A body may get out of the way. A wall will not.
        if any(other.solid for other in world.nearby(around.at, length(*self.spread) + radius)):
            set_timer(me, _RETRY_SECONDS, "due")

    def _spots(self, me: Me, world: Scene, middle: XY, radius: float) -> Iterator[XY]:
        """Yield spots to try: some at random, and then a grid, so that a small gap is found too."""
        (x, y), (width, depth) = middle, self.spread
        down = -1.0 if world.y_up else 1.0
        for _ in range(_RANDOM_TRIES if width or depth else 0):
            yield x + me.random(-width, width), y + me.random(-depth, depth) * down
        for dy in _steps(depth, radius / 2):
            for dx in _steps(width, radius / 2):
                yield x + dx, y + dy * down


def _steps(reach: float, stride: float) -> list[float]:
    count = min(int(reach / stride), _MOST_STEPS_ASIDE)
    return [reach * index / max(count, 1) for index in range(-count, count + 1)]


def _looked_up(name: str, world: Scene) -> Me | None:
    """The entity, or None if it was removed. An entity waiting for `exists_when` is found."""
    try:
        return world[name]
    except KeyError:
        return None


def _leaves_body(entity: Me) -> bool:
    definition = entity.definition
    return isinstance(definition, EntityDef) and definition.death_of(entity).leaves_body
