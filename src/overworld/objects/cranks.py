"""Cranks, which stay on for as long as they were wound."""

from typing import Literal

from overworld.core.entity import MapObject, Me, Scene, Timed, notes_of, register, set_timer
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS, Tiles
from overworld.core.schema.fields import Distance, Factor
from overworld.core.vocabulary.conditions import NEVER, Condition
from overworld.core.vocabulary.states import Ability, Hit
from overworld.objects.boomerangs import Windable, is_boomerang


@register("crank", "ScrewSwitch")
class Crank(MapObject, Timed, Windable):
    """Winds up while the boomerang hovers at it, and is on until it has run down."""

    reach: Distance = Tiles(1.75)
    """How near the boomerang must stay, once it has hit."""
    capacity: Factor = 300.0
    """The most charge that the crank holds."""
    wind_rate: Factor = 60.0
    """The charge gained in a second of winding."""
    unwind_rate: Factor = 30.0
    """The charge lost in a second otherwise."""
    strike_charge: Factor = 10.0
    """The charge gained from one hit by an ability in `struck_by`."""
    struck_by: tuple[Ability, ...] = ("strike", "dash")
    """The abilities that add `strike_charge`."""
    on_while: Literal["charged", "wound"] = "charged"
    """With `wound`, the crank is on only while a boomerang is within `reach`, whether or not it has
    hit, and for one frame after a strike."""
    starts_on_when: Condition = NEVER
    """The crank starts on if this holds at the start, and stays on until it next runs down."""

    def start(self, me: Me, world: Scene) -> None:
        me.memory["charge"] = 0.0
        notes_of(me).update(spun=False, turning=False)
        me.on = world.holds(self.starts_on_when)
        if me.on and self.on_while == "wound":
            self._turn(me)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability == "boomerang":
            notes_of(me)["spun"] = True
        elif hit.ability in self.struck_by:
            self._charge(me, self.strike_charge)
            if self.on_while == "wound":
                me.on = notes_of(me)["jolted"] = True
        else:
            return
        self._turn(me)

    def passed_by(self, me: Me, world: Scene) -> None:
        if self.on_while == "wound":
            self._turn(me)

    def _turn(self, me: Me) -> None:
        if not notes_of(me)["turning"]:
            notes_of(me)["turning"] = True
            set_timer(me, FRAME_SECONDS, "turn")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        # A boomerang that has hit the edge of a large crank may not be within reach yet.
        about = [*filter(is_boomerang, world.nearby(me.pos, self.reach + max(self.size)))]
        # With none about, the hit came from a game's own boomerang.
        is_spun = notes_of(me)["spun"] and not (about and self.on_while == "wound")
        is_wound = is_spun or any(me.distance_to(it) <= self.reach for it in about)
        self._charge(me, (self.wind_rate if is_wound else -self.unwind_rate) / FRAME_RATE)
        is_turning = bool(about or (me.memory["charge"] and self.unwind_rate))
        if self.on_while == "wound":
            me.on = notes_of(me).pop("jolted", False) or is_wound
            is_turning |= me.on
        notes_of(me).update(spun=False, turning=is_turning)
        set_timer(me, FRAME_SECONDS if is_turning else None, "turn")

    def _charge(self, me: Me, gain: float) -> None:
        me.memory["charge"] = min(max(me.memory.get("charge", 0.0) + gain, 0.0), self.capacity)
        if self.on_while == "charged":
            me.on = me.memory["charge"] > 0
