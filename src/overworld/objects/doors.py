"""Doors, which block the way until they open."""

from typing import Any

from overworld.core.entity import (
    BodyClass,
    Clue,
    Gate,
    MapObject,
    Me,
    Muffler,
    Passable,
    Scene,
    Timed,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.units import FRAME_RATE, Tiles, frames_in
from overworld.core.schema.fields import Distance, Duration, Factor
from overworld.core.vocabulary.conditions import NEVER, AnyOf, Condition, Test

_RECHECK_SECONDS = 0.1


@register("door")
class Door(MapObject, Gate, Passable, Timed, Muffler, Clue):
    """Solid until it is open. It is on only while wide open, and never shuts on a body.

    A door that is opening or closing counts as shut, for movement, sight and routes alike.
    """

    height: Distance = Tiles(2.0)
    open_when: Condition = NEVER
    """The door is open while this holds, and for good once its `lock` interaction is opened."""
    open_time: Duration = 0.0
    """How long the door takes to open."""
    close_time: Duration = 0.0
    """How long the door takes to close. If opened meanwhile, it swings back from where it is."""
    automatic: bool = False
    """Any character opens the door by walking into it, and routes lead through it."""
    close_after: Duration = 0.5
    """How long the door stays open behind the last character who can open it."""
    noise: Factor = 0.0
    """How loud the door is as it begins to open or close, where 1 is an ordinary noise."""
    muffles: Distance = Tiles(5.0)
    """Where sound goes `around_walls`, how much of a noise's reach the shut door takes."""
    opens_for: tuple[str, ...] = ()
    """The teams that open the door by walking up, locked or not. Their routes lead through it."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return ("player", "npc", "enemy", "object")

    @property
    def openable(self) -> bool:
        return self.automatic

    def teams_admitted(self) -> tuple[str, ...]:
        return self.opens_for

    def damping(self) -> float:
        return self.muffles

    def clue_kind(self) -> str | None:
        return "doors"

    def is_amiss(self, me: Me) -> bool:
        """One that only swings for whoever walks through is as it should be."""
        return me.on and not notes_of(me).get("pushed")

    def seconds_to_open(self) -> float:
        return self.open_time

    def passable_when(self, notes: dict[str, Any]) -> Test:
        if not isinstance(self.interaction, Passable):
            return self.open_when
        return AnyOf((self.open_when, self.interaction.passable_when(notes)))

    def openness(self, me: Me, world: Scene) -> float:
        """From 0 for shut to 1 for wide open, for a renderer."""
        opening, began_at, began_on = notes_of(me)["swing"]
        frames = frames_in(self.open_time if opening else self.close_time)
        swung = (world.frame - began_on) / frames if frames else 1.0
        return float(min(1.0, began_at + swung) if opening else max(0.0, began_at - swung))

    def start(self, me: Me, world: Scene) -> None:
        is_open = self._is_kept_open(me, world)
        notes_of(me).update(swing=[is_open, float(is_open), world.frame], pushed=False)
        self._set_open(me, is_open)

    def rewire(self, me: Me, world: Scene) -> None:
        wanted = notes_of(me)["pushed"] or self._is_kept_open(me, world)
        if wanted == notes_of(me)["swing"][0]:
            return
        if not wanted and me.on and _obstructed(me, world):
            # A body can stop overlapping while its contact lasts, which no hook reports.
            set_timer(me, _RECHECK_SECONDS, "recheck")
            return
        if self.noise and me.age:
            world.noise(me.pos, self.noise)
        openness = 1.0 if me.on else self.openness(me, world)
        notes_of(me)["swing"] = [wanted, openness, world.frame]
        frames_to_open = frames_in(self.open_time * (1.0 - openness)) if wanted else 0
        set_timer(me, frames_to_open / FRAME_RATE if frames_to_open else None, "opened")
        self._set_open(me, wanted and not frames_to_open)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if self._admits(other):
            notes_of(me)["pushed"] = True
            set_timer(me, None, "let_go")
            self.rewire(me, world)

    def left(self, me: Me, world: Scene, other: Me) -> None:
        if notes_of(me)["pushed"] and not any(map(self._admits, me.touching)):
            set_timer(me, self.close_after, "let_go")
        self.rewire(me, world)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name == "opened":
            self._set_open(me, True)
        elif name == "let_go":
            notes_of(me)["pushed"] = False
        self.rewire(me, world)

    def _admits(self, body: Me) -> bool:
        if isinstance(body.definition, MapObject):
            return False
        # Objects cannot import the characters, which are above them.
        return self.automatic or getattr(body.definition, "team_name", None) in self.opens_for

    def _is_kept_open(self, me: Me, world: Scene) -> bool:
        return bool(notes_of(me).get("unlocked")) or world.holds(self.open_when)

    def _set_open(self, me: Me, is_open: bool) -> None:
        me.solid = self.solid and not is_open
        me.on = is_open


def _obstructed(door: Me, world: Scene) -> bool:
    # The game may have put its player here since contacts were last found.
    return any(
        door.overlaps(body)
        for body in (world.player, *door.touching)
        if not isinstance(body.definition, MapObject) or body.definition.loose
    )
