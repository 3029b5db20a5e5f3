"""Springs and wind: the objects that throw and push the player."""

from typing import Annotated, Literal

from msgspec.structs import force_setattr

from overworld.core import shapes
from overworld.core.entity import (
    BodyClass,
    MapObject,
    Me,
    Scene,
    Timed,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry import trig
from overworld.core.geometry.units import FRAME_SECONDS, XY, Tiles
from overworld.core.schema.fields import Distance, Duration, EntityName, Factor, Speed
from overworld.core.vocabulary.conditions import ALWAYS, Condition
from overworld.core.vocabulary.events import EffectStarted
from overworld.objects.coordinates import Spot
from overworld.objects.exits import Entrance
from overworld.objects.leading import is_held, lead
from overworld.objects.pickups import Item

_LEAST_HASTE = 0.01


class _Force(MapObject, Timed):
    """An object that acts on every frame in which the player is in its box."""

    solid: bool = False

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        self.timer_due(me, world, "act")

    def left(self, me: Me, world: Scene, other: Me) -> None:
        set_timer(me, None, "act")


@register("spring", "JumpSpring")
class Spring(_Force):
    """Throws the player up, or in an arc to another place."""

    launch_speed: Speed | None = None
    """How fast the player leaves the ground. Left out, it is an ordinary jump."""
    to: Spot | None = None
    """Where the arc ends."""
    arc: Distance = Tiles(3.0)
    """How high the arc is."""
    flight_time: Duration = 1.0
    """How long the arc usually takes."""
    haste: Annotated[float, shapes.Number(_LEAST_HASTE)] = 1.0
    """Divides `flight_time`: at 2, the flight is twice as fast."""
    through: EntityName | None = None
    """An entrance that the player takes on the way."""
    falling_only: bool = False
    """The spring works only when the player drops onto it."""
    also_launches: tuple[Literal["npc", "enemy", "item"], ...] = ()
    """The others that the spring throws up. One with `to` carries only the player."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        others = self.also_launches if self.to is None else ()
        return ("player", *("object" if who == "item" else who for who in others))

    def start(self, me: Me, world: Scene) -> None:
        # A body that already stands on the spring is never reported as a touch.
        if self.also_launches:
            set_timer(me, FRAME_SECONDS, "others")

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if other is world.player:
            notes_of(me)["cocked"] = not self.falling_only or other.climb < 0
            super().touched(me, world, other)
        elif self._takes(other):
            if not self.falling_only or other.climb < 0:
                self._bounce(me, world, other)
            set_timer(me, FRAME_SECONDS, "others")

    def left(self, me: Me, world: Scene, other: Me) -> None:
        if other is world.player:
            super().left(me, world, other)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "others":
            for other in filter(self._takes, me.touching):
                set_timer(me, FRAME_SECONDS, "others")
                if other.grounded and (not self.falling_only or other.climb < 0):
                    self._bounce(me, world, other)
            return
        player = world.player
        set_timer(me, FRAME_SECONDS, "act")
        notes_of(me)["cocked"] |= player.grounded and player.climb < 0
        if notes_of(me)["cocked"] and not is_held(player) and "digging" not in player.states:
            notes_of(me)["cocked"] = False
            world.emit(EffectStarted(me.name, world.frame, "bounce"))
            self._throw(player, world)

    def _takes(self, other: Me) -> bool:
        definition = other.definition
        if isinstance(definition, Item):
            return definition.falls and "item" in self.also_launches
        is_pinned = getattr(definition, "pinned", False)
        return definition.body_class in self.also_launches and not is_pinned

    def _bounce(self, me: Me, world: Scene, other: Me) -> None:
        if not other.states & {"dead", "digging", "trapped"}:
            world.emit(EffectStarted(me.name, world.frame, "bounce"))
            other.jump(self._launch_speed(world))

    def _launch_speed(self, world: Scene) -> float:
        usual: float = getattr(world.player.definition, "jump_speed", 0.0)
        return usual if self.launch_speed is None else self.launch_speed

    def _throw(self, player: Me, world: Scene) -> None:
        if self.to is None:
            player.jump(self._launch_speed(world))
        else:
            seconds = self.flight_time / self.haste
            flight = lead(world, self.to.at, self.to.level(world), self.arc, seconds)
            world.run_script(flight, player)
        if self.through is not None and self.through in world:
            entrance = world[self.through]
            if isinstance(entrance.definition, Entrance):
                entrance.definition.cross(entrance, world)


@register("wind", "WindPusher")
class Wind(_Force):
    """Pushes the player along a corridor. The wind is on while it blows."""

    to: Spot | None = None
    """The far end of the corridor, which starts at `at`. The corridor is vertical if this point is
    more above or below than beside. Left out, the wind fills its own box and blows toward `yaw`."""
    width: Distance = Tiles(3.0)
    """How wide the corridor is."""
    depth: Distance | None = None
    """The other side of a vertical corridor, which `yaw` then turns. Left out, it is `width`."""
    speed: Speed = Tiles(6.0)
    """How fast the wind pushes."""
    ground_factor: Factor = 0.25
    """Multiplies the push on a player who is on the ground."""
    air_factor: Factor = 1.0
    """Multiplies the push on a player who is in the air."""
    powered_when: Condition = ALWAYS
    """The wind blows while this holds."""

    def __post_init__(self) -> None:
        # The box encloses the corridor, so that it costs nothing while the player is elsewhere.
        if self.to is None:
            return
        (dx, dy), rise = self._course
        span = trig.length(dx, dy)
        box: dict[str, object] = {"yaw": 0.0, "box_offset": (dx / 2, dy / 2)}
        if span:
            spread = self.width / span
            box["size"] = (abs(dx) + abs(dy) * spread, abs(dy) + abs(dx) * spread)
        else:
            box |= {"size": (self.width, self.width), "height": abs(rise), "box_z": min(rise, 0.0)}
            if self.depth is not None:
                box |= {"size": (self.width, self.depth), "yaw": self.yaw}
        for option, value in box.items():
            force_setattr(self, option, value)

    @property
    def _course(self) -> tuple[XY, float]:
        """The corridor's horizontal extent and its rise. One of the two is always zero."""
        if self.to is None:
            return (0.0, 0.0), 0.0
        dx, dy = self.to.at[0] - self.at[0], self.to.at[1] - self.at[1]
        rise = 0.0 if self.to.z is None else self.to.z - (self.z or 0.0)
        return ((0.0, 0.0), rise) if abs(rise) > trig.length(dx, dy) else ((dx, dy), 0.0)

    def rewire(self, me: Me, world: Scene) -> None:
        me.on = world.holds(self.powered_when)
        if me.on and me.touching:
            set_timer(me, FRAME_SECONDS, "act")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if not me.on:
            return
        set_timer(me, FRAME_SECONDS, "act")
        player = world.player
        factor = self.ground_factor if player.grounded else self.air_factor
        push = self.speed * factor * FRAME_SECONDS
        (dx, dy), rise = self._course
        if rise:
            player.nudge(up=push if rise > 0 else -push)
        elif span := trig.length(dx, dy):
            dx, dy = dx / span, dy / span
            x, y = player.pos[0] - me.pos[0], player.pos[1] - me.pos[1]
            is_alongside = -player.radius <= x * dx + y * dy <= span + player.radius
            if is_alongside and abs(x * dy - y * dx) <= self.width / 2 + player.radius:
                player.nudge((dx * push, dy * push))
        elif self.to is None:
            dx, dy = trig.unit_vector(-me.yaw if world.y_up else me.yaw)
            player.nudge((dx * push, dy * push))
