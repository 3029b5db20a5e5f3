"""Cranks, which stay on for as long as they were wound."""

from overworld.core.entity import MapObject, Me, Scene, Timed, notes_of, register, set_timer
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS, Tiles
from overworld.core.schema.fields import Distance, Factor
from overworld.core.vocabulary.conditions import NEVER, Condition
from overworld.core.vocabulary.states import Hit
from overworld.objects.boomerangs import is_boomerang


@register("crank", "ScrewSwitch")
class Crank(MapObject, Timed):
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
    """The charge gained from one strike or dash."""
    starts_on_when: Condition = NEVER
    """The crank starts on if this holds at the start, and stays on until it next runs down."""

    def start(self, me: Me, world: Scene) -> None:
        me.memory["charge"] = 0.0
        notes_of(me).update(spun=False, turning=False)
        me.on = world.holds(self.starts_on_when)

    def struck(self, me: Me, world: Scene, hit: Hit) -> None:
        if hit.ability == "boomerang":
            notes_of(me)["spun"] = True
        elif hit.ability in ("strike", "dash"):
            self._charge(me, self.strike_charge)
        else:
            return
        if not notes_of(me)["turning"]:
            notes_of(me)["turning"] = True
            set_timer(me, FRAME_SECONDS, "turn")

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        # A boomerang that has hit the edge of a large crank may not be within reach yet.
        about = [*filter(is_boomerang, world.nearby(me.pos, self.reach + max(self.size)))]
        is_wound = notes_of(me)["spun"] or any(me.distance_to(it) <= self.reach for it in about)
        self._charge(me, (self.wind_rate if is_wound else -self.unwind_rate) / FRAME_RATE)
        is_turning = bool(about or (me.on and self.unwind_rate))
        notes_of(me).update(spun=False, turning=is_turning)
        set_timer(me, FRAME_SECONDS if is_turning else None, "turn")

    def _charge(self, me: Me, gain: float) -> None:
        me.memory["charge"] = min(max(me.memory.get("charge", 0.0) + gain, 0.0), self.capacity)
        me.on = me.memory["charge"] > 0
