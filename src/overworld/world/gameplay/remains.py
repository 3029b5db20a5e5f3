"""Takes down a dead entity, and lays it out again when its map is built anew."""

from typing import Any

from overworld.core.entity import MapObject
from overworld.kernels import wakes
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor, Control, Cursor
from overworld.world.state.records import Remains


def remains_of(actor: Any, clock: int) -> Remains | None:
    """Of an actor or a saved actor, if it is dead. An effect that was playing will start again."""
    if "dead" not in actor.states:
        return None
    plan = [actor.order] if actor.order else []
    for cursor in reversed(actor.stack):
        plan += cursor.plan[cursor.position :]
    timers = {name: max(due - clock, 0) for name, due in actor.timers.items()}
    return Remains(sorted(actor.states), timers, tuple(plan), actor.anim)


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
        sim.map.timers.set(actor, name, frames)
    actor.control, actor.stack = Control.DYING, [Cursor(remains.plan)]
    sim.table.wake(row, wakes.DONE)
