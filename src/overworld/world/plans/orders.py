"""The orders that a body carries out, each written into the columns that the kernels act on."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from overworld.characters.walker import Walker
from overworld.core import limits
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary import orders
from overworld.core.vocabulary.events import Attacked
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.movement.roaming import start_pause
from overworld.kernels.movement.routines import enter, leave
from overworld.world.physics.shapes import unit_vector
from overworld.world.plans import routines
from overworld.world.plans.routines import ABOUT_FACE, ARRIVAL, HEADING
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor

ENDLESS = c.ENDLESS


class Begun(Enum):
    DONE = auto()
    HOLDS = auto()
    FAILED = auto()


def halt(sim: Simulation, actor: Actor) -> None:
    """Undo whatever the current order set up. Every order ends here, however it ends."""
    ints, row = sim.table.ints, actor.row
    if actor.waypoints or ints[c.STATUS][row] & c.ASKED:
        sim.routes.cancel(actor)
    if type(actor.order) is orders.Attack:
        actor.states -= {"attacking"}
    elif type(actor.order) is orders.Routine:
        routines.note_place(sim, actor, actor.order)
        ints[c.STEP][row] = 0
    actor.order = None
    mode = leave(sim.map.arrays.ints, row)
    if row == c.PLAYER_ROW and mode != c.DRIVEN:
        drive(sim, (0.0, 0.0))
    if mode != c.IDLE and ints[c.TRAITS][row] & c.IS_OBJECT:
        sim.map.moved_objects[actor] = None


def stand(sim: Simulation, actor: Actor, frames: int) -> Begun:
    return _enter(sim, actor, c.WAIT, frames)


def is_standing(sim: Simulation, actor: Actor) -> bool:
    return bool(sim.table.ints[c.MODE][actor.row] == c.WAIT)


def is_idle(sim: Simulation, actor: Actor) -> bool:
    return bool(sim.table.ints[c.MODE][actor.row] == c.IDLE)


def is_driven(sim: Simulation) -> bool:
    """Whether the input moves the player, which it does while the player has no order."""
    return bool(sim.table.ints[c.MODE][c.PLAYER_ROW] == c.DRIVEN)


def drive(sim: Simulation, velocity: XY) -> None:
    floats = sim.table.floats
    floats[c.WAY_X][c.PLAYER_ROW], floats[c.WAY_Y][c.PLAYER_ROW] = velocity


def fail_orders_about(sim: Simulation, gone: Actor) -> None:
    table, ints = sim.table, sim.table.ints
    for column in (c.GOAL_BODY, c.LOOK):
        for row in table.rows_where(column, gone.row):
            ints[column][row], ints[c.MODE][row], ints[c.COAST][row] = c.NOBODY, c.WAIT, 0
            table.wake(row, wakes.FAILED)


def frames_for(seconds: float | None) -> int:
    return routines.frames_for(None if seconds is None else _amount(seconds, "time"))


def _enter(sim: Simulation, actor: Actor, mode: int, frames: int, status: int = 0) -> Begun:
    ints, row = sim.table.ints, actor.row
    enter(sim.map.arrays.floats, sim.map.arrays.ints, row, mode, frames, status)
    if ints[c.TRAITS][row] & c.IS_OBJECT:
        sim.map.moved_objects[actor] = None
        sim.table.rouse(row)
    return Begun.HOLDS


def _amount(value: Any, name: str, most: float = limits.MAGNITUDE) -> float:
    if not 0 <= value <= most:
        raise ValueError(f"an order's {name} must be from 0 to {most:g}, not {value!r}")
    return float(value)


def _tiles(sim: Simulation, value: float, name: str) -> float:
    return _amount(value, name) / sim.units.tile_size


def _signed_tiles(
    sim: Simulation, value: float, name: str, most: float = limits.MAGNITUDE
) -> float:
    tiles = value / sim.units.tile_size
    _amount(abs(tiles), name, most)
    return float(tiles)


def _point(sim: Simulation, point: XY) -> XY:
    x, y = point
    if not (abs(x) <= limits.MAGNITUDE and abs(y) <= limits.MAGNITUDE):
        raise ValueError(f"an order's point must be two finite numbers, not {point!r}")
    return sim.units.to_tiles((float(x), float(y)))


def _aim(sim: Simulation, actor: Actor, goal: XY | str, speed: float | None) -> bool:
    """Set the order's goal and speed. False if the goal names nobody who is here."""
    floats, row = sim.table.floats, actor.row
    if not isinstance(goal, str):
        floats[c.GOAL_X][row], floats[c.GOAL_Y][row] = _point(sim, goal)
    elif body := sim.map.present(goal):
        sim.table.ints[c.GOAL_BODY][row] = body.row
    else:
        return False
    if speed is None:
        speed = actor.definition.speed if isinstance(actor.definition, Walker) else 0.0
    floats[c.SPEED][row] = _amount(speed / sim.units.tile_size, "speed in tiles", limits.SPEED)
    return True


def _gap(sim: Simulation, actor: Actor, within: float | None) -> float:
    """How near counts as there. For an entity, that is up against it."""
    if within is not None:
        return _tiles(sim, within, "within")
    body, radius = sim.table.ints[c.GOAL_BODY][actor.row], sim.table.floats[c.RADIUS]
    return ARRIVAL if body == c.NOBODY else float(radius[actor.row] + radius[body])


def _wait(sim: Simulation, actor: Actor, order: orders.Wait) -> Begun:
    if order.seconds == 0:
        return Begun.DONE
    return _enter(sim, actor, c.WAIT, frames_for(order.seconds))


def _face(sim: Simulation, actor: Actor, order: orders.Face) -> Begun:
    ints, row, toward = sim.table.ints, actor.row, order.toward
    body = sim.map.present(toward) if isinstance(toward, str) else None
    if body is not None:
        sim.bodies.look_at(row, sim.bodies.position(body.row), away=order.away)
    elif isinstance(toward, str) and not routines.is_direction(toward):
        return Begun.FAILED
    elif toward == orders.BEHIND:
        (x, y), sign = sim.bodies.facing(row), 1.0 if order.away else -1.0
        if ints[c.TRAITS][row] & c.IS_OBJECT:
            sim.placement.turn(actor, sim.bodies.yaw(row) + ABOUT_FACE * (not order.away))
        elif not ints[c.TRAITS][row] & c.FIXED_FACING:
            sim.bodies.turn_to(row, (sign * x + 0.0, sign * y + 0.0))
    elif isinstance(toward, str | float | int):
        degrees = HEADING.read(toward, sim.map.reading) + ABOUT_FACE * order.away
        if ints[c.TRAITS][row] & c.IS_OBJECT:
            sim.placement.turn(actor, degrees)
        elif not ints[c.TRAITS][row] & c.FIXED_FACING:
            sim.bodies.turn_to(row, unit_vector(degrees))
    else:
        sim.bodies.look_at(row, _point(sim, toward), away=order.away)
    turning = sim.bodies.frames_to_turn(row)
    if not (order.keep or order.seconds or turning):
        return Begun.DONE
    if body is not None:
        ints[c.LOOK][row] = body.row
    frames = c.ENDLESS if order.keep else max(frames_for(order.seconds), turning)
    return _enter(sim, actor, c.WAIT, frames, c.LOOKS_AWAY * order.away)


def _move_to(sim: Simulation, actor: Actor, order: orders.MoveTo) -> Begun:
    if not _aim(sim, actor, order.to, order.speed):
        return Begun.FAILED
    table, row, gap = sim.table, actor.row, _gap(sim, actor, order.within)
    if order.within is None and isinstance(order.to, str):
        gap += ARRIVAL
    table.floats[c.WITHIN][row], table.ints[c.PATIENCE][row] = gap, frames_for(order.patience)
    if watched := order.watch and sim.map.present(order.watch):
        table.ints[c.LOOK][row] = watched.row
    frames = frames_for(routines.timeout_of(actor, order))
    return _enter(sim, actor, c.TRAVEL, frames, routines.walk_status(order))


def _follow(sim: Simulation, actor: Actor, order: orders.Follow) -> Begun:
    if not _aim(sim, actor, order.target, order.speed):
        return Begun.FAILED
    table, row = sim.table, actor.row
    table.floats[c.WITHIN][row] = _gap(sim, actor, order.within)
    if order.watch:
        table.ints[c.LOOK][row] = table.ints[c.GOAL_BODY][row]
    status = c.KEEPS_ON | c.STRAIGHT * order.straight
    return _enter(sim, actor, c.TRAVEL, frames_for(order.seconds), status)


def _flee(sim: Simulation, actor: Actor, order: orders.Flee) -> Begun:
    if not _aim(sim, actor, order.threat, order.speed):
        return Begun.FAILED
    safe = c.FAR if order.distance is None else _tiles(sim, order.distance, "distance")
    sim.table.floats[c.WITHIN][actor.row] = safe
    sim.table.floats[c.FLEE_AIM][actor.row] = 0.0
    status = c.KEEPS_ON * order.keep | c.STRAIGHT * order.straight
    return _enter(sim, actor, c.FLEE, frames_for(order.seconds), status)


def _roam(sim: Simulation, actor: Actor, order: orders.Roam) -> Begun:
    table, row = sim.table, actor.row
    _aim(sim, actor, actor.home if order.around is None else order.around, order.speed)
    table.floats[c.WITHIN][row] = _tiles(sim, order.within, "within")
    one, other = (
        frames_in(_amount(order.pause[0], "pause")),
        frames_in(_amount(order.pause[1], "pause")),
    )
    least, most = min(one, other), max(one, other)
    table.ints[c.PAUSE_LEAST][row], table.ints[c.PAUSE_MOST][row] = least, most
    _enter(sim, actor, c.ROAM, frames_for(order.seconds))
    start_pause(sim.map.arrays.ints, row)
    return Begun.HOLDS


def _glide(sim: Simulation, actor: Actor, order: orders.Glide) -> Begun:
    floats, row = sim.table.floats, actor.row
    here = sim.bodies.position(row)
    x, y = here if order.to is None else _point(sim, order.to)
    z = floats[c.Z][row] if order.z is None else _signed_tiles(sim, order.z, "z")
    yaw = floats[c.YAW][row] if order.yaw is None else HEADING.read(order.yaw, sim.map.reading)
    frames = frames_for(order.seconds)
    if isinstance(actor.definition, Walker):
        speed = length(x - here[0], y - here[1]) / frames * FRAME_RATE
        _amount(speed, "speed in tiles", limits.SPEED)
    floats[c.GOAL_X][row], floats[c.GOAL_Y][row] = x, y
    floats[c.GOAL_Z][row], floats[c.GOAL_YAW][row] = z, yaw
    floats[c.FROM_X][row], floats[c.FROM_Y][row] = here
    floats[c.FROM_Z][row], floats[c.FROM_YAW][row] = floats[c.Z][row], floats[c.YAW][row]
    floats[c.ARC][row] = _signed_tiles(sim, order.arc, "arc")
    _enter(sim, actor, c.GLIDE, frames, c.EASED * (order.ease == "smooth"))
    sim.table.ints[c.COUNT][row] = frames
    return Begun.HOLDS


def _launch(sim: Simulation, actor: Actor, order: orders.Launch) -> Begun:
    floats, row = sim.table.floats, actor.row
    x, y, up = (
        _signed_tiles(sim, part, "speed in tiles", limits.SPEED)
        for part in (*order.velocity, order.up)
    )
    floats[c.WAY_X][row], floats[c.WAY_Y][row] = sim.units.mirrored(x, y)
    floats[c.RISE][row] = up
    sim.table.set(row, c.GROUNDED, False)
    return _enter(sim, actor, c.LAUNCH, c.ENDLESS)


def _attack(sim: Simulation, actor: Actor, order: orders.Attack) -> Begun:
    target = sim.map.present(order.target)
    if target is None:
        return Begun.FAILED
    sim.bodies.look_at(actor.row, sim.bodies.position(target.row))
    sim.table.ints[c.LOOK][actor.row] = target.row
    # The event tells of this state, so it sends no state_changed.
    actor.states |= {"attacking"}
    sim.emit(Attacked(actor.name, sim.game.frame, target.name, order.name))
    return _enter(sim, actor, c.WAIT, frames_for(order.seconds), c.STRIKES)


def _routine(sim: Simulation, actor: Actor, order: orders.Routine) -> Begun:
    if not isinstance(actor.definition, Walker):
        return Begun.FAILED
    return Begun.HOLDS if routines.begin(sim, actor, order) else Begun.DONE


BODY_ORDERS: dict[type, Callable[[Simulation, Actor, Any], Begun]] = {
    orders.Wait: _wait,
    orders.Face: _face,
    orders.MoveTo: _move_to,
    orders.Follow: _follow,
    orders.Flee: _flee,
    orders.Roam: _roam,
    orders.Glide: _glide,
    orders.Launch: _launch,
    orders.Attack: _attack,
    orders.Routine: _routine,
}
