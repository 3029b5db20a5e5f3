"""Projectiles."""

from typing import Literal

from overworld.core.entity import (
    PLAYER,
    MapObject,
    Me,
    Scene,
    Timed,
    notes_of,
    register,
    set_timer,
)
from overworld.core.entity.attacks import OUT_OF_REACH, land
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_SECONDS, XY, Tiles, frames_in
from overworld.core.schema.fields import Distance, Duration, EntityName, Factor, Height, Point, Size
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import Glide, Plan, Wait

Ending = Literal["hit", "shield", "wall", "spent"]


class ProjectileEnded(Event, frozen=True):
    """The entity, a projectile, is about to be removed."""

    cause: Ending
    """What ended the flight."""
    at: XY
    """Where the flight ended."""
    owner: str | None
    """Who fired the projectile."""


@register("projectile")
class Projectile(MapObject, Timed):
    """Flies to a point. The target's body or shield stops it sooner, and so does anything solid."""

    solid: bool = False
    opaque: bool = False
    persistent: bool = False
    always_active: bool = True
    size: Size = (Tiles(0.5), Tiles(0.5))
    height: Distance = Tiles(0.5)
    to: Point
    """Where the projectile lands."""
    to_z: Height | None = None
    """The height at which the projectile lands. Left out, it is the starting height."""
    seconds: Duration = 1.0
    """How long the flight takes."""
    arc: Distance = Tiles(0.0)
    """How much the projectile rises on the way."""
    burst: Distance = Tiles(0.0)
    """On landing, the projectile also hits a target whose body is within this distance."""
    target: EntityName = PLAYER
    """The entity that the projectile can hit."""
    damage: Factor = 1.0
    """What it takes from a target that has `health`."""
    owner: EntityName | None = None
    """The entity that the hit counts as coming from."""

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me).update(last=list(me.pos), frames=None)
        set_timer(me, FRAME_SECONDS, "fly")

    def plan(self, me: Me, world: Scene) -> Plan:
        notes_of(me)["frames"] = max(frames_in(self.seconds), 1)
        return [Glide(self.seconds, self.to, self.to_z, arc=self.arc), Wait()]

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        notes = notes_of(me)
        if notes["frames"] is not None:
            notes["frames"] -= 1
        start, notes["last"] = (notes["last"][0], notes["last"][1]), list(me.pos)
        end = world.raycast(start, me.pos, me.z + self.height / 2)
        if self._meets_target(me, world, start, end, self.size[0] / 2):
            self._strike(me, world, end)
        elif end != me.pos:
            self._end(me, world, "wall", end)
        elif notes["frames"] != 0:
            set_timer(me, FRAME_SECONDS, "fly")
        elif self._meets_target(me, world, end, end, self.burst):
            self._strike(me, world, end)
        else:
            self._end(me, world, "spent", end)

    def _meets_target(self, me: Me, world: Scene, start: XY, end: XY, reach: float) -> bool:
        if self.target not in world or (target := world[self.target]).states & OUT_OF_REACH:
            return False
        if not target.z - self.height <= me.z <= target.z + target.definition.height:
            return False
        nearest = _nearest_on_line(start, end, target.pos)
        if distance(nearest, target.pos) > reach + target.radius:
            return False
        stopped_at = world.raycast(nearest, target.pos, me.z + self.height / 2)
        return distance(stopped_at, target.pos) <= target.radius

    def _strike(self, me: Me, world: Scene, at: XY) -> None:
        is_shielded = "shielded" in world[self.target].states
        has_owner = self.owner is not None and self.owner in world
        land(world[str(self.owner)] if has_owner else me, world, self.target, self.damage)
        self._end(me, world, "shield" if is_shielded else "hit", at)

    def _end(self, me: Me, world: Scene, cause: Ending, at: XY) -> None:
        world.emit(ProjectileEnded(me.name, world.frame, cause, at, self.owner))
        world.remove(me)


def _nearest_on_line(start: XY, end: XY, point: XY) -> XY:
    dx, dy = end[0] - start[0], end[1] - start[1]
    square = dx * dx + dy * dy
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / square if square else 0.0
    share = min(max(share, 0.0), 1.0)
    return start[0] + dx * share, start[1] + dy * share
