"""Lying in wait as a bush or a rock."""

from overworld.behaviors.combining import Composite
from overworld.behaviors.planning import set_state
from overworld.behaviors.points import behind
from overworld.behaviors.walks import BUMP
from overworld.core.entity import Behavior, Me, Scene, notes_of, register
from overworld.core.geometry.units import Tiles
from overworld.core.schema.fields import Distance, Duration
from overworld.core.vocabulary.orders import Face, MoveTo, Order, Plan, Wait


@register("disguise")
class Disguise(Composite):
    """Stands `disguised` until something else takes control. Afterwards the character looks about,
    goes home and hides again."""

    hide_after: Duration = 2.0
    """The time to hide again, not counting the walk. The character turns about after each third."""
    within: Distance = Tiles(2.0)
    """How near home the character must be to hide. If a wall is in the way, it teleports."""
    then: Behavior | None = None
    """The behavior that replaces the disguise for good, once the player has been in range."""

    @property
    def parts(self) -> tuple[Behavior, ...]:
        return () if self.then is None else (self.then,)

    def running(self, me: Me) -> Behavior | None:
        return self.then if notes_of(me).get("disguise") == "given up" else None

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        notes_of(me).pop("disguise", None)
        if self.is_default(me):
            me.set_state("disguised")

    def act(self, me: Me, world: Scene) -> Plan:
        if part := self.running(me):
            return self.plan_part(part, me, world)
        hide: Plan = [set_state("disguised"), Wait()]
        if "disguise" not in notes_of(me):
            return hide
        third, sixth = Wait(self.hide_after / 3), Wait(self.hide_after / 6)
        (x, y), (ahead_x, ahead_y) = me.pos, me.facing
        plan: list[Order] = [
            third,
            Face(behind(me)),
            third,
            Face((x + ahead_x, y + ahead_y)),
            sixth,
        ]
        if me.distance_to(me.home) > self.within:
            plan.append(
                MoveTo(me.home, within=self.within, straight=True, patience=BUMP, or_else="warp")
            )
        return [*plan, sixth, *hide]

    def cancel(self, me: Me, world: Scene) -> None:
        if self.running(me):
            super().cancel(me, world)
        else:
            notes_of(me)["disguise"] = "given up" if self.then and me.in_range else "off"
            me.set_state("disguised", False)
