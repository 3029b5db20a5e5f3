"""Switches, whose `on` other entities read."""

from typing import Literal

from msgspec.structs import force_setattr

from overworld.core.entity import MapObject, Me, Scene, Timed, notes_of, register, set_timer
from overworld.core.geometry.units import frames_in
from overworld.core.schema.fields import Duration, EntityName, Factor, FlagName, ScriptName
from overworld.core.vocabulary.conditions import NEVER, AnyOf, Condition, Is, facts_read
from overworld.core.vocabulary.states import ANY_ABILITY, Ability, Hit
from overworld.objects.boomerangs import is_boomerang
from overworld.objects.triggered import DeferredZone


class Lever(MapObject, Timed):
    """A switch that a hit toggles."""

    hit_by: tuple[Ability, ...] = ANY_ABILITY
    """The player's abilities that work the switch."""
    starts_on_when: Condition = NEVER
    """The switch starts on if this holds at the start."""
    sets: tuple[FlagName, ...] = ()
    """The flags that are set when a hit turns the switch on."""
    mirror: FlagName | None = None
    """A flag that is kept equal to the switch's `on`. Switches that share the flag move
    together."""
    lockout: Duration = 0.0
    """How long the switch ignores further hits after one."""
    noise: Factor = 0.0
    """How loud the switch is when a hit moves it, where 1 is an ordinary noise."""

    def __post_init__(self) -> None:
        # Only flags that a condition reads are watched, so add the mirror flag to a condition.
        if self.mirror is not None:
            flag = Is(("flag", self.mirror))
            if flag.fact not in facts_read(self.starts_on_when):
                force_setattr(self, "starts_on_when", AnyOf((self.starts_on_when, flag)))

    def start(self, me: Me, world: Scene) -> None:
        me.on = world.holds(self.starts_on_when) or (me.on and self.mirror is None)
        self._update_mirror(me, world)

    def rewire(self, me: Me, world: Scene) -> None:
        if self.mirror is not None:
            self.switch_to(me, world, world.flags[self.mirror])

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability not in self.hit_by or world.frame < notes_of(me).get("locked_until", 0):
            return
        if self.lockout:
            notes_of(me)["locked_until"] = world.frame + frames_in(self.lockout)
        self.activate(me, world)

    def activate(self, me: Me, world: Scene) -> None:
        """Respond to an accepted hit."""
        self.switch_to(me, world, not me.on)
        if self.noise:
            world.noise(me.pos, self.noise)
        if me.on:
            for flag in self.sets:
                world.flags[flag] = True

    def switch_to(self, me: Me, world: Scene, on: bool) -> None:
        """Turn the switch on or off, and update its mirror flag."""
        if on != me.on:
            me.on = on
            self._update_mirror(me, world)
            self.switched(me, world)

    def switched(self, me: Me, world: Scene) -> None:
        """Called when the switch's `on` has changed."""

    def _update_mirror(self, me: Me, world: Scene) -> None:
        if self.mirror is not None:
            world.flags[self.mirror] = me.on


@register("switch")
class Switch(Lever):
    """Turns on when it is hit."""

    mode: Literal["on", "toggle", "once"] = "on"
    """Whether a hit turns the switch on, flips it, or works only the first time."""
    off_after: Duration | None = None
    """The switch turns off after this long, unless it has no `mirror` and `starts_on_when`
    holds."""
    on_hit: ScriptName | None = None
    """The script that runs when a hit turns the switch on."""
    vanishes: bool = False
    """The switch is removed once a hit has turned it on."""

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        self.switched(me, world)

    def activate(self, me: Me, world: Scene) -> None:
        if self.mode == "once":
            if me.on or notes_of(me).get("spent"):
                return
            notes_of(me)["spent"] = True
        elif self.mode == "on" and me.on:
            self.switched(me, world)
            return
        super().activate(me, world)
        if not me.on:
            return
        if self.on_hit is not None:
            world.run_script(self.on_hit, me)
        if self.vanishes and me.exists:
            world.remove(me)

    def switched(self, me: Me, world: Scene) -> None:
        set_timer(me, self.off_after if me.on else None, "off")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if self.mirror is not None or not world.holds(self.starts_on_when):
            self.switch_to(me, world, False)


@register("switch_zone", "TriggerSwitch")
class SwitchZone(DeferredZone):
    """Turns an entity on or off when the player walks in."""

    target: EntityName | None = None
    """The entity to switch. Left out, the zone switches itself, and back as the player leaves."""
    turn: Literal["on", "off", "toggle"] = "on"
    """What the zone does to the target."""
    stops_boomerang: bool = False
    """The zone also removes a boomerang that is in the air."""

    def entered(self, me: Me, world: Scene) -> None:
        if self.stops_boomerang:
            for entity in filter(is_boomerang, world.entities):
                world.remove(entity)
        name = self.target or me.name
        if name not in world:
            return
        target = world[name]
        on = not target.on if self.turn == "toggle" else self.turn == "on"
        if isinstance(target.definition, Lever):
            target.definition.switch_to(target, world, on)
        else:
            target.on = on

    def left(self, me: Me, world: Scene, other: Me) -> None:
        super().left(me, world, other)
        if self.target is None:
            me.on = self.turn == "off"
