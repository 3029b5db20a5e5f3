"""How an actor comes onto a map, into the world, and out of both.

An actor on a map has a row. It exists, runs and collides only between `appear` and `vanish`.
"""

from collections.abc import Iterable

from overworld.core.entity import PLAYER, MapObject
from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Removed, Spawned, Switched
from overworld.world.gameplay import contacts
from overworld.world.physics.contacts import Contact
from overworld.world.physics.shapes import shape
from overworld.world.plans import arbitration, orders, routines, scripts
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Lasts, reset
from overworld.world.state.journeys import Spot
from overworld.world.state.molds import Mold
from overworld.world.state.timers import RUNTIME_TIMER

DISTANCE_TIMER = f"{RUNTIME_TIMER}distance"
DISTANCE_FRAMES = 30
"""Between checks of `vanish_beyond`."""


def attach(
    sim: Simulation, actor: Actor, serial: int | None = None, mold: Mold | None = None
) -> Actor:
    """Put an actor on the map: a new one, or one that was detached from any map. A caller that
    has its mold at hand saves the search for it."""
    map_, definition = sim.map, actor.definition
    is_usual = actor.forced is None and actor.room is None and actor.name != PLAYER
    mold = (mold or map_.molds.find(definition)) if is_usual else None
    map_.add(actor, sim.game.seed, serial, mold)
    if mold is None:
        _configure(sim, actor)
        if is_usual:
            values, reads = map_.table.values_of(actor.row), map_.wiring.reads_of(actor)
            map_.molds.add(definition, Mold(values, reads))
    if actor.states:
        sim.bodies.apply_states(actor.row, actor.states)
        if "dead" in actor.states:
            sim.placement.set_solid(actor, False)
    if actor.timers or actor.engine_timers:
        map_.timers.requeue(actor, since=0)
    return actor


def detach(sim: Simulation, actor: Actor) -> list[Contact]:
    """Take an actor off the map with its life intact: states, timers, memory, stream, handle.

    No hook runs. Returns the contacts that this ends, for `contacts.report_ended`.
    """
    ended = _take_out(sim, actor) if sim.map.exists(actor) else []
    reset(actor, Lasts.VISIT)
    sim.map.timers.suspend(actor)
    actor.stream = sim.table.stream(actor.row)
    sim.map.remove(actor)
    return ended


def appear(sim: Simulation, actor: Actor, at: XY | None = None) -> bool:
    """Bring an entity into the world, by default at its start. Returns False if that was in a
    wall."""
    if at is None and (journey := actor.journey) is not None:
        # It begins anew, and on another's map does so where it ended.
        at = None if journey.origin == sim.map.key else journey.legs[0].points[0]
        journey.has_started, journey.remains = True, None
        sim.game.travellers.start_over(actor)
    fitted = sim.placement.appear(actor, at)
    sim.lighting.note_on(actor)
    if sim.lighting.has_lanterns:
        sim.lighting.find_carrier(actor)
    if sim.map.missing:
        sim.clues.note_back(actor)
    sim.table.wake(actor.row)
    sim.map.wiring.changed(("on", actor.name))
    return fitted


def objects_first(actors: Iterable[Actor]) -> list[Actor]:
    """The order in which to place entities, as others may stand on the objects."""
    return sorted(actors, key=lambda actor: actor.definition.body_class != "object")


def start(sim: Simulation, actor: Actor) -> bool:
    """Let the definition of an entity that has appeared set it up. Returns False if that raised."""
    definition = actor.definition
    if definition.vanish_beyond is not None:
        sim.map.timers.set(actor, DISTANCE_TIMER, DISTANCE_FRAMES)
    is_sound = sim.hooks.call(actor, definition.start)
    if actor.row != GONE and definition.interaction is not None:
        is_sound &= sim.hooks.call(actor, definition.interaction.start)
    if actor.row != GONE and isinstance(definition, MapObject):
        sim.map.wiring.pending[actor] = None
    return is_sound


def enter(sim: Simulation, actor: Actor) -> bool:
    """Appear and start during play. Returns False if a hook raised."""
    appear(sim, actor)
    sim.emit(Spawned(actor.name, sim.game.frame))
    return start(sim, actor)


def vanish(sim: Simulation, actor: Actor, *, for_good: bool = False) -> None:
    """End an entity's existence. For good, it also leaves the map."""
    stopping, ended = sim.hooks.stopping, []
    if actor in stopping:
        return
    if sim.map.exists(actor):
        stopping.append(actor)
        sim.hooks.call(actor, actor.definition.stop)
        stopping.pop()
    if sim.map.exists(actor):
        ended = _end_life(sim, actor)
        sim.emit(Removed(actor.name, sim.game.frame))
    if for_good:
        sim.map.streams |= sim.map.used_streams([actor], sim.game.seed)
        sim.map.remove(actor)
        if actor.journey is not None:
            sim.game.travellers.strike_off(actor)
    contacts.report_ended(sim, ended)
    if for_good:
        sim.handles.pass_on(actor, None)


def restart(sim: Simulation, actor: Actor) -> None:
    """Begin another life at the entity's start."""
    ended = _end_life(sim, actor)
    switch(sim, actor, False)
    appear(sim, actor)
    start(sim, actor)
    contacts.report_ended(sim, ended)


def switch(sim: Simulation, actor: Actor, on: bool) -> None:
    if on != actor.on:
        actor.on = on
        sim.lighting.note_on(actor)
        sim.map.wiring.changed(("on", actor.name))
        sim.emit(Switched(actor.name, sim.game.frame, on))


def reshape(sim: Simulation, actor: Actor, *, is_new: bool = False) -> None:
    """Work out anew all that follows from an actor's definition. A new one has no state to keep."""
    if is_new:
        sim.table.reset(actor.row)
        _configure(sim, actor)
        return
    with sim.placement.reshaping(actor):
        _configure(sim, actor)
    sim.lighting.note_on(actor)
    routines.reload(sim, actor)


def compact(sim: Simulation) -> None:
    """Close up the rows of removed entities."""
    sim.contacts.renumber(sim.map.compact())
    sim.placement.reindex()


def _configure(sim: Simulation, actor: Actor) -> None:
    if actor.name == PLAYER:
        sim.map.molds.clear()  # Whom others hunt, and from how far they touch, may change.
    shape(sim.map, actor)
    sim.senses.configure(actor)
    sim.lighting.configure(actor)
    sim.clues.configure(actor)


def _take_out(sim: Simulation, actor: Actor) -> list[Contact]:
    """Have every system let go of an entity. Returns the contacts that this ends."""
    sim.placement.disappear(actor)
    sim.attack_slots.release(actor)
    scripts.discharge(sim, actor)
    arbitration.interrupt(sim, actor)
    # The player is back at once, and those who chase it go on.
    if actor is not sim.game.player:
        orders.fail_orders_about(sim, actor)
        sim.senses.drop_target(actor.row)
    sim.map.wiring.changed(("on", actor.name))
    return sim.contacts.sever(actor)


def _end_life(sim: Simulation, actor: Actor) -> list[Contact]:
    """Reset an entity that may return, keeping `on`, `memory` and its random stream."""
    sim.clues.note_gone(actor)
    ended = _take_out(sim, actor)
    if actor.journey is not None:
        spot = Spot(sim.map.key, sim.bodies.position(actor.row))
        sim.game.travellers.start_over(actor, spot)
    sim.table.reset(actor.row)
    reset(actor, Lasts.LIFE)
    sim.map.wiring.connect(actor)
    _configure(sim, actor)
    return ended
