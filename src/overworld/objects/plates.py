"""Pressure plates."""

from typing import Literal

from overworld.core.entity import (
    BodyClass,
    MapObject,
    Me,
    Pressable,
    Scene,
    Timed,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.units import FRAME_SECONDS, Tiles
from overworld.core.schema.fields import Distance, Duration, ScriptName
from overworld.core.vocabulary.conditions import NEVER, Condition

Presser = Literal["player", "npc", "enemy", "object", "frozen_enemy"]


@register("pressure_plate", "PressurePlate")
class PressurePlate(MapObject, Timed, Pressable):
    """A plate that is on while something stands on it."""

    solid: bool = False
    height: Distance = Tiles(0.1)
    pressed_by: tuple[Presser, ...] = ("player", "npc", "enemy", "object")
    """The bodies that press the plate. Only loose and solid objects count, such as a rock."""
    held_when: Condition = NEVER
    """The plate stays down while this holds, even with nothing on it."""
    release_after: Duration = 0.0
    """How long the plate stays on after the last body has left."""
    on_press: ScriptName | None = None
    """The script that runs when a body presses the plate."""
    once: bool = False
    """`on_press` runs for the first press only."""
    sink: Distance = 0.0
    """How much lower a renderer should draw the plate while it is on."""

    @property
    def feels(self) -> tuple[BodyClass, ...]:
        return tuple("enemy" if who == "frozen_enemy" else who for who in self.pressed_by)

    def start(self, me: Me, world: Scene) -> None:
        notes_of(me).update(pressed=False, lingers=False)
        # A body that already stands on the plate is never reported as a touch.
        set_timer(me, FRAME_SECONDS, "weigh")

    def rewire(self, me: Me, world: Scene) -> None:
        me.on = notes_of(me).get("pressed", False) or world.holds(self.held_when)

    def touched(self, me: Me, world: Scene, other: Me) -> None:
        if self._is_pressed_by(other):
            set_timer(me, None, "release")
            self._press(me, world)

    def left(self, me: Me, world: Scene, other: Me) -> None:
        self._lighten(me, world)

    def occupant_changed(self, me: Me, world: Scene, other: Me) -> None:
        if "frozen_enemy" not in self.pressed_by:
            return
        if self._is_pressed_by(other):
            self.touched(me, world, other)
        else:
            self._lighten(me, world)

    def _lighten(self, me: Me, world: Scene) -> None:
        if not notes_of(me).get("pressed") or notes_of(me).get("lingers") or self._is_loaded(me):
            return
        if self.release_after:
            notes_of(me)["lingers"] = True
            set_timer(me, self.release_after, "release")
        else:
            self._release(me, world)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if self._is_loaded(me):
            self._press(me, world)
        elif name == "release":
            self._release(me, world)

    def _press(self, me: Me, world: Scene) -> None:
        was_on, notes_of(me)["lingers"] = me.on, False
        notes_of(me)["pressed"] = me.on = True
        if self.on_press is not None and not was_on and not notes_of(me).get("spent"):
            notes_of(me)["spent"] = self.once
            world.run_script(self.on_press, me)

    def _release(self, me: Me, world: Scene) -> None:
        notes_of(me)["pressed"] = False
        self.rewire(me, world)

    def _is_pressed_by(self, body: Me) -> bool:
        definition = body.definition
        if isinstance(definition, MapObject) and not (definition.loose and body.solid):
            return False
        is_ice = definition.body_class == "enemy" and "frozen" in body.states
        return definition.body_class in self.pressed_by or (
            is_ice and "frozen_enemy" in self.pressed_by
        )

    def _is_loaded(self, me: Me) -> bool:
        return any(map(self._is_pressed_by, me.touching))
