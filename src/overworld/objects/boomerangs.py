"""The player's boomerang, in flight."""

import math

from overworld.core.entity import PLAYER, MapObject, Me, Scene, Timed, notes_of, register, set_timer
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_SECONDS, XY, Tiles
from overworld.core.schema.fields import Fraction, Size
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.conditions import NEVER, Condition
from overworld.objects.coordinates import Spot
from overworld.objects.pickups import Item

_TURN_TILES = 0.2
_CATCH_TILES = 0.45
_WALL_GAP_TILES = 0.05
_CONTACT_TILES = 0.001
_MOST_SAMPLES = 64
_DRAFT_TILES = 4.0


class Windable:
    """An object that a boomerang can work without hitting it."""

    __slots__ = ()

    def passed_by(self, me: Me, world: Scene) -> None:
        """Called on each frame in which a boomerang is within four tiles."""
        raise NotImplementedError


def bodies_along(me: Me, world: Scene, start: XY, end: XY) -> list[Me]:
    """The entities that a body would touch along a line and can see, nearest first."""
    steps = min(max(math.ceil(distance(start, end) / me.radius), 1), _MOST_SAMPLES)
    found = {
        other.name: other
        for step in range(1, steps + 1)
        for other in world.nearby(_between(start, end, step / steps), me.radius, z=me.z)
    }
    # The middle of a box that is set into a wall is hidden, but the line may end on its face.
    met = world.nearby(end, _CONTACT_TILES * world.tile_size, z=me.z)
    faces = [other for other in met if isinstance(other.definition, MapObject)]
    return [it for it in found.values() if it is not me and (it in faces or me.sees(it))]


@register("boomerang", "Beemerang")
class Boomerang(MapObject, Timed):
    """Flies to a point or a wall, turns `on` there, and comes back to the player.

    The boomerang hits each entity in its way once, and brings items back.
    """

    solid: bool = False
    size: Size = (Tiles(0.75), Tiles(0.75))
    to: Spot | None = None
    """The point where the boomerang turns back. Left out, it only comes back."""
    out_rate: Fraction = 0.1
    """The share of the remaining way out that the boomerang covers each frame."""
    back_rate: Fraction = 0.3
    """The share of the remaining way back that the boomerang covers each frame."""
    stalls_when: Condition = NEVER
    """While this holds and its key is down, the boomerang hovers at its far point."""

    def check(self) -> None:
        if not self.back_rate:
            raise Invalid("at a rate of 0 it never comes back", "Make it more.", "back_rate")

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me).update(met=[PLAYER], cargo=[])
        set_timer(me, FRAME_SECONDS, "fly")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        set_timer(me, FRAME_SECONDS, "fly")
        start, player = me.pos, world.player
        if me.on:
            self._move(me, _between(start, player.pos, self.back_rate), player.z, self.back_rate)
        elif self._fly_out(me, world):
            me.on = world.held_ability != "boomerang" or not world.holds(self.stalls_when)
        self._hit_on_the_way(me, world, start)
        if not me.exists:
            return
        for other in world.nearby(me.pos, _DRAFT_TILES * world.tile_size):
            if isinstance(other.definition, Windable):
                other.definition.passed_by(other, world)
        is_caught = me.on and me.distance_to(player) <= _CATCH_TILES * world.tile_size
        for item in [world[name] for name in notes_of(me)["cargo"] if name in world]:
            item.pos, item.z = me.pos, me.z
            if is_caught:
                world.touch(item)
        if is_caught:
            world.remove(me)

    def _fly_out(self, me: Me, world: Scene) -> bool:
        """Move one frame outward. Returns whether the boomerang has got as far as it can."""
        if self.to is None or not self.out_rate:
            return True
        if me.distance_to(self.to.at) <= _TURN_TILES * world.tile_size:
            return True
        step = _between(me.pos, self.to.at, self.out_rate)
        # Cast a little past the step, so that the boomerang never rests on the face of a wall.
        gap, span = _WALL_GAP_TILES * world.tile_size, me.distance_to(step)
        probe = _between(me.pos, step, (span + gap) / span)
        stop = world.raycast(me.pos, probe, me.z + self.height / 2)
        if stop != probe:
            step = _between(me.pos, step, max(me.distance_to(stop) - gap, 0.0) / span)
        self._move(me, step, me.z if self.to.z is None else self.to.z, self.out_rate)
        return stop != probe

    def _move(self, me: Me, to: XY, goal_z: float, rate: float) -> None:
        me.pos, me.z = to, me.z + (goal_z - me.z) * rate

    def _hit_on_the_way(self, me: Me, world: Scene, start: XY) -> None:
        met, cargo = notes_of(me)["met"], notes_of(me)["cargo"]
        for other in bodies_along(me, world, start, me.pos):
            if other.name in met or not other.exists:
                continue
            kind = other.definition
            if isinstance(kind, Item) and kind.fetchable:
                # Skip an item that cannot be taken yet, as in a snare. It may be free on the way
                # back.
                if not kind.is_free(other):
                    continue
                cargo.append(other.name)
            met.append(other.name)
            world.hit(other, "boomerang", origin=start)


def _between(start: XY, end: XY, share: float) -> XY:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def is_boomerang(entity: Me) -> bool:
    return isinstance(entity.definition, Boomerang)
