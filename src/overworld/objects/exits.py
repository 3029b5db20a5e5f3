"""Ways out of a map, and into the rooms within one."""

from typing import Any, ClassVar

from overworld.core.entity import (
    EVERYWHERE,
    Me,
    Portal,
    Scene,
    Undoable,
    built_in_function,
    notes_of,
    register,
)
from overworld.core.geometry import trig
from overworld.core.geometry.units import XY
from overworld.core.schema.fields import Arrival, Distance, Height, MapName, Offset, Point
from overworld.core.vocabulary.orders import BuiltInCall, Plan
from overworld.objects.camera import CAMERA, CameraView, change_camera, settings_of
from overworld.objects.coordinates import Spot
from overworld.objects.leading import is_led, lead
from overworld.objects.music import request_music
from overworld.objects.triggered import Zone

_CLEARANCE_TILES = 0.1
_ROOM_MUSIC = ""
"""The requester of a room's music. No entity has this name."""
_OUTDOOR_CAMERA = "map:outdoor_camera"


@register("exit", "DoorOtherMap")
class Exit(Zone, Portal):
    """Takes the player to another map."""

    notices_arrival: ClassVar[bool] = False

    to: MapName
    """The other map's file, relative to this level's."""
    arrive: Arrival | None = None
    """An entity or a point on the other map, in that file's units. Left out, it is where that map's
    player starts."""
    arrive_z: Height | None = None
    """The height to arrive at. Left out, it is the ground's."""
    walk_out: Point | None = None
    """The player is walked to this point before leaving."""
    walk_in: Offset | None = None
    """The player is walked this far after arriving, and takes no exit on the way."""
    jump_in: Distance = 0.0
    """Turns `walk_in` into a jump of this height."""
    camera: CameraView | None = None
    """The camera on arriving."""

    def destination(self) -> tuple[str, XY | str | None]:
        return self.to, self.arrive

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if is_led(other):
            return
        # Copy all that the journey needs, since setting the flags may remove this exit.
        journey: dict[str, Any] = {
            "to": self.to,
            "arrive": _as_json(self.arrive),
            "z": self.arrive_z,
            "walk": _as_json(self.walk_in),
            "jump": self.jump_in,
            "camera": settings_of(self.camera),
        }
        if self.walk_out is None:
            _leave(other, world, **journey)
        else:
            walk: Plan = [*lead(world, self.walk_out), BuiltInCall("exit.leave", journey)]
            world.run_script(walk, other)
        self.set_flags(world)


@built_in_function("exit.leave")
def _leave(player: Me, world: Scene, to: str, arrive: Any, **entry: Any) -> None:
    staged = entry["z"] is not None or entry["walk"] is not None or entry["camera"]
    place = tuple(arrive) if isinstance(arrive, list) else arrive
    world.change_map(to, place, then=[BuiltInCall("exit.enter", entry)] if staged else ())


@built_in_function("exit.enter")
def _enter(
    player: Me,
    world: Scene,
    z: float | None,
    walk: list[float] | None,
    jump: float,
    camera: dict[str, Any],
) -> Plan:
    change_camera(player, world, camera)
    if z is not None:
        player.z = z
    if walk is None:
        return ()
    x, y = player.pos
    return lead(world, (x + walk[0], y + walk[1]), arc=jump)


def _as_json(value: XY | str | None) -> list[float] | str | None:
    return list(value) if isinstance(value, tuple) else value


@register("entrance", "DoorSameMap")
class Entrance(Zone, Undoable):
    """Leads into a room on the same map, and out of it again."""

    notices_arrival: ClassVar[bool] = False

    inside: str = EVERYWHERE
    """The room that the entrance belongs to. By default it is in all, to be used from both
    sides."""
    room: str = ""
    """The name of the room. Left out, it is the entrance's own name."""
    inner: Spot | None = None
    """Where the player is walked on entering. Left out, it is just past the entrance."""
    outer: Spot | None = None
    """Where the player is walked on leaving. Left out, it is just past the entrance."""
    music: str | None = None
    """The music in the room."""
    camera: CameraView | None = None
    """The camera in the room."""

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if is_led(other):
            return
        goal = self.inner if self.cross(me, world) else self.outer
        goal = goal or Spot(at=self._far_side(me, world))
        world.run_script(lead(world, goal.at, goal.z), other)

    def cross(self, me: Me, world: Scene) -> bool:
        """Switch the player's room without moving the player. Returns whether the player went
        in."""
        room = notes_of(me)["room"] = self.room or me.name
        goes_in = world.inside != room
        self.set_flags(world)
        if goes_in:
            _change_room(me, world, room, self.camera, self.music)
        else:
            _change_room(me, world)
        return goes_in

    @classmethod
    def undo(cls, world: Scene, name: str, notes: dict[str, Any]) -> None:
        """Let the player out of a room that has no door left."""
        rooms = [
            other.definition.room or other.name
            for other in world.entities
            if isinstance(other.definition, Entrance)
        ]
        if world.inside == notes.get("room") and world.inside not in rooms:
            _change_room(world.player, world)

    def _far_side(self, me: Me, world: Scene) -> XY:
        """The point straight across the box from the side that the player is at."""
        player = world.player
        cos, sin = trig.unit_vector(-me.yaw if world.y_up else me.yaw)
        (x, y), (my_x, my_y) = player.pos, me.pos
        ways = []
        for (dx, dy), side, offset in zip(
            ((cos, sin), (-sin, cos)), self.size, self.box_offset, strict=True
        ):
            along = (x - my_x) * dx + (y - my_y) * dy - offset
            clear = side / 2 + player.radius + _CLEARANCE_TILES * world.tile_size
            step = (-clear if along > 0 else clear) - along
            ways.append((abs(along) - clear, (x + dx * step, y + dy * step)))
        return max(ways)[1]


def _change_room(
    me: Me, world: Scene, room: str = "", camera: CameraView | None = None, music: str | None = None
) -> None:
    world.inside = room
    outdoors = notes_of(world).pop(_OUTDOOR_CAMERA, world.memory.get(CAMERA, {}))
    if room:
        notes_of(world)[_OUTDOOR_CAMERA] = outdoors
    change_camera(me, world, settings_of(camera), start_from=outdoors)
    request_music(me, world, music, requester=_ROOM_MUSIC)
