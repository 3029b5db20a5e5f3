"""Steps that change the world, and one that tells the game something."""

import copy
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from overworld.core import shapes
from overworld.core.entity import Me, Scene, Step, built_in_function, is_away, register
from overworld.core.geometry.units import FRAME_SECONDS
from overworld.core.schema.fields import Factor, MapName, Place
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import BuiltInCall, Plan, Wait
from overworld.core.vocabulary.states import State
from overworld.scripts.targets import (
    NameOrOwner,
    SavedPlace,
    resolve_entity,
    resolve_place,
    saved_place,
)


class Signaled(Event, frozen=True):
    """The entity's script has something for the game to perform, such as an ending."""

    signal: str
    details: dict[str, Any]


@register("turn_on")
class TurnOnStep(Step):
    """Switches objects on."""

    turn_on: tuple[NameOrOwner, ...]
    """An entity, or several."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.switch", {"who": who, "on": True}) for who in self.turn_on]


@register("turn_off")
class TurnOffStep(Step):
    """Switches objects off."""

    turn_off: tuple[NameOrOwner, ...]
    """An entity, or several."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.switch", {"who": who, "on": False}) for who in self.turn_off]


@built_in_function("step.switch")
def _switch(owner: Me | None, world: Scene, who: str | bool, on: bool) -> None:
    if entity := resolve_entity(who, owner, world):
        entity.on = on


@register("remove")
class RemoveStep(Step):
    """Takes entities out for good."""

    remove: tuple[NameOrOwner, ...]
    """An entity, or several."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.remove", {"who": who}) for who in self.remove]


@built_in_function("step.remove")
def _remove(owner: Me | None, world: Scene, who: str | bool) -> None:
    if entity := resolve_entity(who, owner, world):
        world.remove(entity)
    elif isinstance(who, str):
        with suppress(KeyError):
            if is_away(world[who]):
                world.remove(who)


@register("kill")
class KillStep(Step):
    """Plays the deaths of entities."""

    kill: tuple[NameOrOwner, ...]
    """An entity, or several."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.kill", {"who": who}) for who in self.kill]


@built_in_function("step.kill")
def _kill(owner: Me | None, world: Scene, who: str | bool) -> None:
    if entity := resolve_entity(who, owner, world):
        world.kill(entity)


@register("spawn")
class SpawnStep(Step):
    """Adds an entity."""

    spawn: Annotated[str, shapes.Name("kind")]
    """The kind of the new entity."""
    at: Place
    """A point, or the entity that stands there."""
    name: str | None = None
    """The new entity's name. Left out, it is named after its kind."""

    def orders(self) -> Plan:
        name = self.name or self.spawn
        return [
            BuiltInCall(
                "step.spawn", {"kind": self.spawn, "name": name, "at": saved_place(self.at)}
            )
        ]


@built_in_function("step.spawn")
def _spawn(owner: Me | None, world: Scene, kind: str, name: str, at: SavedPlace) -> None:
    if point := resolve_place(at, world):
        height = {"z": world[at].z} if isinstance(at, str) else {}
        world.spawn(name, kind=kind, at=point, **height)


@register("go")
class GoStep(Step):
    """Takes the player to another map, which ends the script unless it has `keep_running`."""

    go: MapName
    """The other map's file, relative to this level's."""
    arrive: str | None = None
    """The entity on that map to arrive at. Left out, it is where that map's player starts."""
    on_arrival: str | None = None
    """A script of that map to run."""

    def orders(self) -> Plan:
        # The first wait puts the change inside a frame, so that no save can fall between the step
        # and the journey. The second keeps later steps from running on the map that is left.
        journey = {"to": self.go, "arrive": self.arrive, "script": self.on_arrival}
        return [Wait(FRAME_SECONDS), BuiltInCall("step.go", journey), Wait(FRAME_SECONDS)]


@built_in_function("step.go")
def _go(owner: Me | None, world: Scene, to: str, arrive: str | None, script: str | None) -> None:
    world.change_map(
        to, arrive, then=[BuiltInCall("step.arrive", {"script": script})] if script else ()
    )


@built_in_function("step.arrive")
def _arrive(player: Me, world: Scene, script: str) -> None:
    world.run_script(script)


@register("noise")
class NoiseStep(Step):
    """Makes a noise, which minds can hear."""

    noise: Place
    """A point, or the entity that stands there."""
    loudness: Factor = 1.0
    """How loud the noise is, where 1 is an ordinary noise."""

    def orders(self) -> Plan:
        return [
            BuiltInCall("step.noise", {"at": saved_place(self.noise), "loudness": self.loudness})
        ]


@built_in_function("step.noise")
def _noise(owner: Me | None, world: Scene, at: SavedPlace, loudness: float) -> None:
    if point := resolve_place(at, world):
        world.noise(point, loudness)


@register("respawn_at")
class RespawnStep(Step):
    """Sets where the player comes back after a fall."""

    respawn_at: Place
    """A point, or the entity that stands there."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.respawn_at", {"at": saved_place(self.respawn_at)})]


@built_in_function("step.respawn_at")
def _respawn_at(owner: Me | None, world: Scene, at: SavedPlace) -> None:
    if point := resolve_place(at, world):
        world.player.home = point
        if isinstance(at, str):
            world.player.home_z = world[at].z


@register("signal")
class SignalStep(Step):
    """Sends the game a `signaled` event."""

    signal: str
    """The signal's name, such as `ending`."""
    with_: dict[str, Any] = msgspec.field(default_factory=dict)
    """The event's `details`."""

    def orders(self) -> Plan:
        return [BuiltInCall("step.signal", {"signal": self.signal, "details": self.with_})]


@built_in_function("step.signal")
def _signal(owner: Me | None, world: Scene, signal: str, details: dict[str, Any]) -> None:
    world.emit(Signaled(owner.name if owner else None, world.frame, signal, copy.deepcopy(details)))


@built_in_function("state.set")
def _set_state(me: Me, world: Scene, state: State, value: bool = True) -> None:
    """Lets a plan change a status effect part-way."""
    me.set_state(state, value)
