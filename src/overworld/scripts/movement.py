"""Steps that move and pose entities, as in a cutscene."""

from typing import Annotated, Any

from overworld.core import shapes
from overworld.core.entity import PLAYER, Me, Scene, Step, built_in_function, displace, register
from overworld.core.geometry.units import XY
from overworld.core.schema.fields import Duration, Height, Place, Speed
from overworld.core.vocabulary.orders import BuiltInCall, Direct, Face, Glide, MoveTo, Order, Plan
from overworld.scripts.targets import (
    NameOrOwner,
    SavedPlace,
    resolve_entity,
    resolve_place,
    saved_place,
)

_OBJECT_TILES_A_SECOND = 3.0


class _Bearing(shapes.NameOr):
    """A direction, an entity or a point."""

    def read(self, value: Any, reading: shapes.Reading) -> Any:
        is_named = isinstance(value, str) and shapes.folded(value) in shapes.DIRECTIONS
        if is_named or isinstance(value, int | float):
            return shapes.Heading().read(value, reading)
        return super().read(value, reading)


@register("move")
class MoveStep(Step):
    """Walks a character or slides an object to a place. If there is no route, the script goes
    on."""

    move: Place
    """A point, or an entity to go up to."""
    who: NameOrOwner = True
    """Who moves."""
    speed: Speed | None = None
    """The speed. Left out, it is a character's own, or 3 tiles a second for an object."""
    meanwhile: bool = False
    """The script goes on at once, and does not wait for the arrival."""

    def check(self) -> None:
        if self.speed == 0:
            raise shapes.Invalid("at a speed of 0 it never arrives", "Give more.", "speed")

    def orders(self) -> Plan:
        trip = {"to": saved_place(self.move), "speed": self.speed, "wait": not self.meanwhile}
        return [BuiltInCall("step.move", {"who": self.who, **trip})]


@built_in_function("step.move")
def _move(
    owner: Me | None, world: Scene, who: str | bool, to: SavedPlace, speed: float | None, wait: bool
) -> Plan:
    mover, goal = resolve_entity(who, owner, world), resolve_place(to, world)
    if mover is None or goal is None:
        return ()
    order: Order = MoveTo(to if isinstance(to, str) else goal, speed)
    if mover.definition.body_class == "object":
        pace = speed or _OBJECT_TILES_A_SECOND * world.tile_size
        order = Glide(mover.distance_to(goal) / pace, goal)
    return [Direct(mover.name, (order,), wait)]


@register("face")
class FaceStep(Step):
    """Turns a character."""

    face: Annotated[XY | str | float, _Bearing(shapes.Name("entity"), shapes.Position())]
    """A direction, an entity or a point."""
    who: NameOrOwner = True
    """Who turns."""

    def orders(self) -> Plan:
        toward = self.face if isinstance(self.face, float) else saved_place(self.face)
        return [BuiltInCall("step.face", {"who": self.who, "toward": toward})]


@built_in_function("step.face")
def _face(owner: Me | None, world: Scene, who: str | bool, toward: SavedPlace | float) -> Plan:
    turner = resolve_entity(who, owner, world)
    aim = toward if isinstance(toward, float | int) else resolve_place(toward, world)
    return () if turner is None or aim is None else [Direct(turner.name, (Face(aim),))]


@register("emote")
class EmoteStep(Step):
    """Puts a bubble over an entity. The script goes on at once."""

    emote: str | None
    """The bubble, or `false` to take it away."""
    who: NameOrOwner = True
    """The entity to put the bubble over."""
    seconds: Duration | None = 1.0
    """How long the bubble shows, or `false` to keep it until it is changed."""

    def orders(self) -> Plan:
        return [
            BuiltInCall(
                "step.emote", {"who": self.who, "emote": self.emote, "seconds": self.seconds}
            )
        ]


@built_in_function("step.emote")
def _emote(
    owner: Me | None, world: Scene, who: str | bool, emote: str | None, seconds: float | None
) -> None:
    if entity := resolve_entity(who, owner, world):
        entity.show_emote(emote, seconds)


@register("teleport")
class TeleportStep(Step):
    """Puts an entity somewhere else on this map."""

    teleport: Place
    """A point, or the entity that stands there."""
    who: NameOrOwner = PLAYER
    """Who goes."""
    z: Height | None = None
    """The height to arrive at. Left out, it is that entity's, or the ground's."""

    def orders(self) -> Plan:
        return [
            BuiltInCall(
                "step.teleport", {"who": self.who, "to": saved_place(self.teleport), "z": self.z}
            )
        ]


@built_in_function("step.teleport")
def _teleport(
    owner: Me | None, world: Scene, who: str | bool, to: SavedPlace, z: float | None
) -> None:
    entity, goal = resolve_entity(who, owner, world), resolve_place(to, world)
    if entity is None or goal is None:
        return
    z = world[to].z if z is None and isinstance(to, str) else z
    displace(entity)
    entity.pos = goal
    if z is not None:
        entity.z = z
