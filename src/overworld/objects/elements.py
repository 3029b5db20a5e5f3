"""The switches that spread ice and move water."""

from overworld.core.entity import Me, Scene, notes_of, register, set_timer
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS, Tiles, frames_in
from overworld.core.schema.fields import Distance, Duration, EntityName, Fraction, Height
from overworld.core.vocabulary.events import Event
from overworld.objects.coordinates import Shift
from overworld.objects.switches import Lever

_LOOK_SECONDS = 0.1
"""How often a full-size field looks for new bodies, and a rider checks on a resting carrier."""
_CHILL_SECONDS = _LOOK_SECONDS + FRAME_SECONDS
"""`on_ice` wears off unless it is renewed, so fields may overlap, vanish or be left behind."""
_GROWN_TILES = 0.01


@register("ice_switch", "StencilSwitch")
class IceSwitch(Lever):
    """A hit toggles a field of ice around it, and turns off the map's other ice switches."""

    reach: Distance = Tiles(5.0)
    """The radius of the field."""
    growth: Fraction = 0.1
    """The share of the remaining change in radius that the field makes each frame."""
    rides: EntityName | None = None
    """The entity that carries the switch."""
    ride_offset: Shift = Shift()
    """Where the switch sits on that entity."""

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        me.memory["radius"] = self.reach if me.on else 0.0
        if me.on:
            set_timer(me, FRAME_SECONDS, "spread")
        if self.rides is not None:
            set_timer(me, FRAME_SECONDS, "ride")

    def switched(self, me: Me, world: Scene) -> None:
        set_timer(me, FRAME_SECONDS, "spread")
        if not me.on:
            return
        for other in world.entities:
            if other is not me and isinstance(other.definition, IceSwitch) and other.exists:
                other.definition.switch_to(other, world, False)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "spread":
            self._spread(me, world)
        elif self.rides is not None:
            is_moving = self.rides in world and self._ride(me, world[self.rides])
            set_timer(me, FRAME_SECONDS if is_moving else _LOOK_SECONDS, "ride")

    def _spread(self, me: Me, world: Scene) -> None:
        goal = self.reach if me.on else 0.0
        short = (goal - me.memory.get("radius", 0.0)) * (1.0 - self.growth)
        is_growing = abs(short) > _GROWN_TILES * world.tile_size
        radius = me.memory["radius"] = goal - short if is_growing else goal
        if radius:
            for other in world.nearby(me.pos, radius):
                if other is not me and other.exists:
                    other.set_state("on_ice", seconds=_CHILL_SECONDS)
            set_timer(me, FRAME_SECONDS if is_growing else _LOOK_SECONDS, "spread")

    def _ride(self, me: Me, carrier: Me) -> bool:
        """Move to the place on the carrier. Returns whether the carrier is moving."""
        (x, y), (dx, dy) = carrier.pos, self.ride_offset.by
        seat = [x + dx, y + dy, carrier.z + self.ride_offset.up]
        if seat == notes_of(me).get("seat") and me.age > 1:
            return carrier.is_busy
        notes_of(me)["seat"] = seat
        me.pos, me.z = (seat[0], seat[1]), seat[2]
        return True


class WaterChanged(Event, frozen=True):
    """The entity set water rising or sinking."""

    water: str
    """The game's name for the body of water."""
    level: float
    """The height that the water is heading for."""
    seconds: float
    """How long the water will take to get there."""


@register("water_switch")
class WaterSwitch(Lever):
    """A hit toggles the height of the water, which is `world.water_level`."""

    water: str = ""
    """The game's name for that water."""
    level_on: Height = Tiles(1.0)
    """The water's height while the switch is on."""
    level_off: Height = 0.0
    """The water's height while the switch is off."""
    change_time: Duration = 2.0
    """How long the water takes from one height to the other."""

    @property
    def _frames(self) -> int:
        return max(frames_in(self.change_time), 1)

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        self._fill(me, world, self._frames * me.on)

    def switched(self, me: Me, world: Scene) -> None:
        level = self.level_on if me.on else self.level_off
        frames = abs(self._frames * me.on - notes_of(me)["filled"])
        world.emit(WaterChanged(me.name, world.frame, self.water, level, frames / FRAME_RATE))
        set_timer(me, FRAME_SECONDS if frames else None, "flow")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        filled = min(max(notes_of(me)["filled"] + (1 if me.on else -1), 0), self._frames)
        self._fill(me, world, filled)
        if 0 < filled < self._frames:
            set_timer(me, FRAME_SECONDS, "flow")

    def _fill(self, me: Me, world: Scene, frames: int) -> None:
        """Set the water to its height `frames` frames after leaving `level_off`."""
        notes_of(me)["filled"] = frames
        done = frames / self._frames
        eased = done * done * (3.0 - 2.0 * done)
        world.water_level = self.level_off * (1.0 - eased) + self.level_on * eased
