"""Keeping watch, as the guards of a stealth section do."""

from overworld.core.entity import Me, Scene, notes_of, set_timer
from overworld.core.geometry.units import FRAME_RATE, Tiles
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Distance, ScriptName
from overworld.core.vocabulary.events import Event

LOOK_TIMER = "lookout"
_LOOK_EVERY = 3 / FRAME_RATE
_BLIND_FRAMES = 20


class Spotted(Event, frozen=True):
    """The entity, keeping a lookout, caught sight of the player."""


def is_spotting(me: Me) -> bool:
    """Whether the entity keeps a lookout, and had the player in sight when it last looked."""
    return "spotted" in notes_of(me) and getattr(me.behavior, "lookout", None) is not None


class Lookout(Definition):
    """Spots the player in a strip ahead, in a circle all round, or within `near_range`."""

    shorthand = "script"

    script: ScriptName | None = None
    """The script that runs each time the player comes into sight."""
    length: Distance = Tiles(5.0)
    """How far ahead the strip reaches in full light, to the edge of the player's body."""
    width: Distance = Tiles(2.5)
    """The width of the strip. Any part of the player's body counts, so the player's center is seen
    in a strip that is wider by twice the player's `radius`."""
    height: Distance = Tiles(2.0)
    """How far above or below the character sees."""
    around: Distance = Tiles(1.5)
    """The radius of the circle in full light, to the edge of the player's body."""
    when_hit: Distance = Tiles(5.477)
    """When a boomerang hits the character, it sees this far in all directions."""

    def keep_watch(self, me: Me) -> None:
        set_timer(me, _LOOK_EVERY, LOOK_TIMER)

    def look(self, me: Me, world: Scene) -> None:
        if not ((me.in_range or self._covers(me, world)) and self._spot(me, world)):
            notes_of(me).pop("spotted", None)

    def look_round(self, me: Me, world: Scene) -> None:
        if me.distance_to(world.player) < self.when_hit:
            self._spot(me, world)

    def _covers(self, me: Me, world: Scene) -> bool:
        other = world.player
        light = world.light_at(other.pos)
        if abs(other.z - me.z) > self.height:
            return False
        if me.distance_to(other) <= self.around * light + other.radius:
            return True
        (x, y), (to_x, to_y), (ahead_x, ahead_y) = me.pos, other.pos, me.facing
        ahead = (to_x - x) * ahead_x + (to_y - y) * ahead_y
        aside = abs((to_x - x) * ahead_y - (to_y - y) * ahead_x)
        return (
            0 <= ahead <= self.length * light + other.radius
            and aside <= self.width / 2 + other.radius
        )

    def _spot(self, me: Me, world: Scene) -> bool:
        is_able = me.age > _BLIND_FRAMES and not me.states & {"dead", "dizzy", "frozen"}
        if not is_able or not me.sees(world.player):
            return False
        if "spotted" not in notes_of(me):
            notes_of(me)["spotted"] = True
            world.emit(Spotted(me.name, world.frame))
            if self.script is not None:
                world.run_script(self.script, me)
        return True
