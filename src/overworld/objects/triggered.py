"""The base classes of objects that the player sets off."""

from overworld.core.entity import Adjustable, BodyClass, MapObject, Me, Scene, Timed, set_timer
from overworld.core.geometry.units import FRAME_SECONDS
from overworld.core.schema.fields import Duration, FlagName
from overworld.objects.leading import is_held


class Transient(MapObject, Timed, Adjustable):
    """An object that may have a limited lifetime."""

    lifetime: Duration | None = None
    """The object is removed this long after it appears."""

    def start(self, me: Me, world: Scene) -> None:
        if self.lifetime is not None:
            set_timer(me, self.lifetime, "lifetime")

    def adjusted(self, me: Me, world: Scene, old: "Transient") -> None:
        if self.lifetime != old.lifetime:
            set_timer(me, self.lifetime, "lifetime")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "lifetime":
            world.remove(me)


class Triggered(Transient):
    """An object that the player sets off."""

    sets: tuple[FlagName, ...] = ()
    """The flags that are set when the object is set off."""

    def set_flags(self, world: Scene) -> None:
        for flag in self.sets:
            world.flags[flag] = True


class Zone(Triggered):
    """A box that the player sets off by walking into it."""

    solid: bool = False

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player",)


class DeferredZone(Zone):
    """A zone that fires only once no dialogue or script holds the player."""

    def entered(self, me: Me, world: Scene) -> None:
        """Called when the player is in the zone and free to move."""
        raise NotImplementedError(f"{type(self).__name__} needs an entered(self, me, world) method")

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        self.enter_when_free(me, world)

    def left(self, me: Me, world: Scene, other: Me) -> None:
        set_timer(me, None, "enter")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "enter":
            self.enter_when_free(me, world)
        else:
            super().timer_due(me, world, name)

    def enter_when_free(self, me: Me, world: Scene) -> None:
        if is_held(world.player):
            set_timer(me, FRAME_SECONDS, "enter")
        else:
            self.set_flags(world)
            self.entered(me, world)
