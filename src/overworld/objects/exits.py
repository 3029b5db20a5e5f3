"""Ways out of a map, and into the rooms within one."""

from typing import Annotated, Any, ClassVar

from overworld.core import shapes
from overworld.core.entity import register
from overworld.core.fields import Distance, Height, MapName, Offset, Point
from overworld.core.orders import Call, Glide, Plan
from overworld.core.protocols import BodyClass, Me, Scene
from overworld.core.units import XY, frames_in
from overworld.objects.parts import CameraView, Spot, Zone


class _UnconvertedPoint(shapes.Shape):
    def read(self, value: Any, reading: shapes.Reading) -> XY:
        x, y = shapes.read_numbers(value, 2, "[3.5, 2.5]")
        return float(x), float(y)


Arrival = Annotated[XY | str, shapes.NameOr(shapes.Text(), _UnconvertedPoint())]
"""A name or a point on another map, in the units of that map's file."""

_LED_UNTIL = "led_by_exit_until"


@register("exit", "DoorOtherMap")
class Exit(Zone):
    """Takes the player to another map."""

    notices_arrival: ClassVar[bool] = False

    to: MapName
    """The other map's file, relative to this level's."""
    arrive: Arrival | None = None
    """An entity or a point there, in that file's units. Left out, it is that map's player spot."""
    arrive_z: Height | None = None
    """The height to arrive at. Left out, it is the ground's."""
    walk_out: Point | None = None
    """The player is walked to this point before leaving."""
    walk_in: Offset | None = None
    """The player is walked this far after arriving, and takes no exit on the way."""
    jump_in: Distance = 0.0
    """Makes that walk a jump of this height."""
    camera: CameraView | None = None
    """The camera on arriving."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if world.frame < other.memory.get(_LED_UNTIL, 0):
            return
        # The journey holds all that it needs, since the flags may take this exit out of the world.
        journey: dict[str, Any] = {
            "to": self.to,
            "arrive": _as_json(self.arrive),
            "z": self.arrive_z,
            "walk": _as_json(self.walk_in),
            "jump": self.jump_in,
        }
        if self.walk_out is None:
            _leave(other, world, **journey)
        else:
            walk: Plan = [_lead(other, world, self.walk_out), Call("exit.leave", journey)]
            world.run_script(walk, other)
        self.set_flags(world)


@register("exit.leave")
def _leave(player: Me, world: Scene, to: str, arrive: Any, **entry: Any) -> None:
    staged = entry["z"] is not None or entry["walk"] is not None
    place = tuple(arrive) if isinstance(arrive, list) else arrive
    player.memory.pop(_LED_UNTIL, None)
    world.change_map(to, place, then=[Call("exit.enter", entry)] if staged else ())


@register("exit.enter")
def _enter(
    player: Me, world: Scene, z: float | None, walk: list[float] | None, jump: float
) -> Plan:
    if z is not None:
        player.z = z
    if walk is None:
        return ()
    x, y = player.pos
    return [_lead(player, world, (x + walk[0], y + walk[1]), jump)]


def _lead(player: Me, world: Scene, to: XY, jump: float = 0.0) -> Glide:
    """A walk that cannot fail, during which exits ignore the player."""
    seconds = player.distance_to(to) / player.speed if player.speed else 0.0
    player.memory[_LED_UNTIL] = world.frame + frames_in(seconds) + 1
    return Glide(seconds, to, arc=jump)


def _as_json(value: XY | str | None) -> list[float] | str | None:
    return list(value) if isinstance(value, tuple) else value


@register("entrance", "DoorSameMap")
class Entrance(Zone):
    """Leads into a room on the same map, and out of it again."""

    simulated: ClassVar[bool] = False
    notices_arrival: ClassVar[bool] = False

    room: str = ""
    """The name of the room."""
    inside: Spot | None = None
    """Where the player is walked on entering."""
    outside: Spot | None = None
    """Where the player is walked on leaving."""
    music: str | None = None
    """The music in the room."""
    camera: CameraView | None = None
    """The camera in the room."""
