"""Takes down a dead entity, and lays it out again when its map is built anew."""

from typing import Any

from overworld.core.entity import MapObject
from overworld.core.vocabulary.orders import Wait
from overworld.world.gameplay import combat, lifecycle
from overworld.world.plans import executor
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, Control
from overworld.world.state.remains import Remains


def remains_of(actor: Any, clock: int) -> Remains | None:
    """Of an actor or a saved actor, if it is dead."""
    if "dead" not in actor.states:
        return None
    is_dying = any(cursor.position < len(cursor.plan) for cursor in actor.stack)
    timers, engine_timers = (
        {name: max(due - clock, 0) for name, due in each.items()}
        for each in (actor.timers, actor.engine_timers)
    )
    return Remains(sorted(actor.states), timers, engine_timers, is_dying, actor.anim)


def posed_remains_of(sim: Simulation, actor: Actor) -> Remains | None:
    remains, bodies, row = remains_of(actor, sim.map.timers.clock), sim.bodies, actor.row
    if remains is not None:
        remains.facing, remains.yaw = bodies.facing(row), bodies.yaw(row)
        remains.solid = bodies.is_solid(row)
    return remains


def lay_out(sim: Simulation, actor: Actor, remains: Remains) -> None:
    """Make an entity that has just appeared dead again. No hook runs, and no event is sent."""
    row = actor.row
    actor.states, actor.anim = frozenset(remains.states), remains.anim
    sim.bodies.apply_states(row, actor.states)
    sim.bodies.set_hover(row, 0.0)
    sim.placement.set_solid(actor, remains.solid)
    if remains.facing is not None:
        if isinstance(actor.definition, MapObject):
            sim.placement.turn(actor, remains.yaw)
        sim.bodies.set_facing(row, remains.facing)
    for name, frames in remains.timers.items():
        sim.map.timers.set(actor, name, frames, is_games=True)
    for name, frames in remains.engine_timers.items():
        sim.map.timers.set(actor, name, frames)
    actor.control = Control.DYING
    if not remains.is_dying:
        executor.start(sim, actor, (Wait(),))


def start_or_finish(sim: Simulation, actor: Actor) -> None:
    """Run the hooks of an entity that was put on a new map. A death that was playing is over."""
    if "dead" not in actor.states:
        lifecycle.start(sim, actor)
    elif not actor.stack:
        sim.hooks.call(actor, lambda *_: combat.finish_death(sim, actor))
