"""The orders that a body carries out, each written into the columns that the kernels act on."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from overworld.characters.character import Character
from overworld.characters.walker import Walker
from overworld.core import limits, shapes
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import XY, frames_in
from overworld.core.vocabulary import orders
from overworld.core.vocabulary.events import Attacked
from overworld.kernels import columns as c
from overworld.kernels.steering import start_pause
from overworld.world.actor import Actor

_ARRIVAL = 0.1
_ORDER_STATUS = c.KEEPS_ON | c.STRAIGHT | c.EASED | c.LOOKS_AWAY | c.JUMPS | c.BLIND
_HEADING = shapes.Heading()


class Begun(Enum):
    DONE = auto()
    HOLDS = auto()
    FAILED = auto()


def halt(actor: Actor) -> None:
    """Undo whatever the current order set up. Every order ends here, however it ends."""
    space, row = actor.stage.space, actor.row
    whole = space.whole
    mode = whole[c.MODE][row]
    if actor.legs or whole[c.STATUS][row] & c.ASKED:
        actor.stage.routes.forget(actor)
    if type(actor.order) is orders.Attack:
        actor.stage.states.mark(actor, "attacking", False)
    actor.order = None
    whole[c.MODE][row] = c.DRIVEN if row == c.PLAYER_ROW else c.IDLE
    whole[c.TIMER][row], whole[c.COAST][row] = c.ENDLESS, 0
    whole[c.TARGET][row] = whole[c.LOOK][row] = c.NOBODY
    whole[c.STATUS][row] &= ~_ORDER_STATUS
    whole[c.WAKE][row] &= ~(c.DONE | c.FAILED | c.DOZED)
    if row == c.PLAYER_ROW and mode != c.DRIVEN:
        space.real[c.WAY_X][row] = space.real[c.WAY_Y][row] = 0.0
    if mode != c.IDLE and whole[c.TRAITS][row] & c.IS_OBJECT:
        actor.stage.resting[actor] = None


def enter(actor: Actor, mode: int, frames: int = c.ENDLESS, status: int = 0) -> Begun:
    space, row = actor.stage.space, actor.row
    whole = space.whole
    whole[c.MODE][row], whole[c.TIMER][row] = mode, frames
    whole[c.COUNT][row] = whole[c.STALL][row] = whole[c.COAST][row] = 0
    whole[c.ROUTE][row] = c.UNPLANNED
    whole[c.STATUS][row] |= status
    if whole[c.TRAITS][row] & c.IS_OBJECT:
        actor.stage.resting[actor] = None
        actor.stage.roster.is_stale |= not whole[c.STATUS][row] & c.ACTIVE
    return Begun.HOLDS


def _amount(value: Any, name: str, most: float = limits.MAGNITUDE) -> float:
    if not 0 <= value <= most:
        raise ValueError(f"an order's {name} must be from 0 to {most:g}, not {value!r}")
    return float(value)


def frames_for(seconds: float | None) -> int:
    return c.ENDLESS if seconds is None else max(frames_in(_amount(seconds, "time")), 1)


def _tiles(actor: Actor, value: float, name: str) -> float:
    return _amount(value, name) / actor.stage.units.tile_size


def _signed_tiles(actor: Actor, value: float, name: str, most: float = limits.MAGNITUDE) -> float:
    tiles = value / actor.stage.units.tile_size
    _amount(abs(tiles), name, most)
    return float(tiles)


def _point(actor: Actor, point: XY) -> XY:
    x, y = point
    if not (abs(x) <= limits.MAGNITUDE and abs(y) <= limits.MAGNITUDE):
        raise ValueError(f"an order's point must be two finite numbers, not {point!r}")
    return actor.stage.units.to_tiles((float(x), float(y)))


def _set_pace(actor: Actor, speed: float | None) -> None:
    if speed is None:
        speed = actor.definition.speed if isinstance(actor.definition, Walker) else 0.0
    pace = _amount(speed / actor.stage.units.tile_size, "speed in tiles", limits.SPEED)
    actor.stage.space.real[c.PACE][actor.row] = pace


def _aim(actor: Actor, goal: XY | str) -> bool:
    """Set the order's goal or target. False if it names nobody who is here."""
    space, row = actor.stage.space, actor.row
    if not isinstance(goal, str):
        space.real[c.GOAL_X][row], space.real[c.GOAL_Y][row] = _point(actor, goal)
        return True
    target = actor.stage.present(goal)
    if target is not None:
        space.whole[c.TARGET][row] = target.row
    return target is not None


def _gap(actor: Actor, within: float | None) -> float:
    """How near counts as there. For an entity, that is up against it."""
    if within is not None:
        return _tiles(actor, within, "within")
    space = actor.stage.space
    target, radius = space.whole[c.TARGET][actor.row], space.real[c.RADIUS]
    return _ARRIVAL if target == c.NOBODY else float(radius[actor.row] + radius[target])


def _wait(order: orders.Wait, actor: Actor) -> Begun:
    return Begun.DONE if order.seconds == 0 else enter(actor, c.WAIT, frames_for(order.seconds))


def _face(order: orders.Face, actor: Actor) -> Begun:
    stage, row, toward = actor.stage, actor.row, order.toward
    target = stage.present(toward) if isinstance(toward, str) else None
    if target is not None:
        look_at(actor, stage.space.xy(target.row), away=order.away)
    elif isinstance(toward, str) and shapes.folded(toward) not in shapes.DIRECTIONS:
        return Begun.FAILED
    elif isinstance(toward, str | float | int):
        degrees = _HEADING.read(toward, stage.reading)
        if not stage.space.whole[c.TRAITS][row] & c.FIXED_FACING:
            stage.bodies.turn(actor, degrees + 180.0 * order.away)
    else:
        look_at(actor, _point(actor, toward), away=order.away)
    if not order.keep and not order.seconds:
        return Begun.DONE
    if target is not None:
        stage.space.whole[c.LOOK][row] = target.row
    frames = frames_for(None if order.keep else order.seconds)
    return enter(actor, c.WAIT, frames, c.LOOKS_AWAY * order.away)


def look_at(actor: Actor, point: XY, *, away: bool = False) -> None:
    """Turn a character to a point in tiles."""
    space, row = actor.stage.space, actor.row
    x, y = space.xy(row)
    dx, dy = (x - point[0], y - point[1]) if away else (point[0] - x, point[1] - y)
    span = length(dx, dy)
    if span and not space.whole[c.TRAITS][row] & (c.IS_OBJECT | c.FIXED_FACING):
        space.real[c.FACE_X][row], space.real[c.FACE_Y][row] = dx / span, dy / span


def _move_to(order: orders.MoveTo, actor: Actor) -> Begun:
    if not _aim(actor, order.to):
        return Begun.FAILED
    _set_pace(actor, order.speed)
    gap = _gap(actor, order.within)
    if order.within is None and isinstance(order.to, str):
        gap += _ARRIVAL
    actor.stage.space.real[c.WITHIN][actor.row] = gap
    actor.stage.space.whole[c.PATIENCE][actor.row] = frames_for(order.patience)
    timeout = order.timeout
    if timeout is not None and isinstance(actor.definition, Character):
        timeout *= actor.definition.timeout_scale
    status = c.STRAIGHT * order.straight | c.EASED * order.slows | c.JUMPS * order.jumps
    if watched := order.watch and actor.stage.present(order.watch):
        actor.stage.space.whole[c.LOOK][actor.row] = watched.row
    return enter(actor, c.TRAVEL, frames_for(timeout), status | c.BLIND * order.blind)


def _follow(order: orders.Follow, actor: Actor) -> Begun:
    if not _aim(actor, order.target):
        return Begun.FAILED
    _set_pace(actor, order.speed)
    actor.stage.space.real[c.WITHIN][actor.row] = _gap(actor, order.within)
    if order.watch:
        whole = actor.stage.space.whole
        whole[c.LOOK][actor.row] = whole[c.TARGET][actor.row]
    status = c.KEEPS_ON | c.STRAIGHT * order.straight
    return enter(actor, c.TRAVEL, frames_for(order.seconds), status)


def _flee(order: orders.Flee, actor: Actor) -> Begun:
    if not _aim(actor, order.threat):
        return Begun.FAILED
    _set_pace(actor, order.speed)
    safe = c.FAR if order.distance is None else _tiles(actor, order.distance, "distance")
    actor.stage.space.real[c.WITHIN][actor.row] = safe
    return enter(actor, c.FLEE, frames_for(order.seconds), c.KEEPS_ON * order.keep)


def _roam(order: orders.Roam, actor: Actor) -> Begun:
    space, row = actor.stage.space, actor.row
    _aim(actor, actor.home if order.around is None else order.around)
    _set_pace(actor, order.speed)
    space.real[c.WITHIN][row] = _tiles(actor, order.within, "within")
    least, most = sorted(frames_in(_amount(seconds, "pause")) for seconds in order.pause)
    space.whole[c.PAUSE_LEAST][row], space.whole[c.PAUSE_MOST][row] = least, most
    enter(actor, c.ROAM, frames_for(order.seconds))
    start_pause(space.table.wholes, row)
    return Begun.HOLDS


def _glide(order: orders.Glide, actor: Actor) -> Begun:
    space, row = actor.stage.space, actor.row
    real = space.real
    x, y = space.xy(row) if order.to is None else _point(actor, order.to)
    z = real[c.Z][row] if order.z is None else _signed_tiles(actor, order.z, "z")
    yaw = real[c.YAW][row] if order.yaw is None else _HEADING.read(order.yaw, actor.stage.reading)
    frames = frames_for(order.seconds)
    if isinstance(actor.definition, Walker):
        span = length(x - real[c.X][row], y - real[c.Y][row])
        _amount(span / frames * frames_in(1), "speed in tiles", limits.SPEED)
    real[c.GOAL_X][row], real[c.GOAL_Y][row] = x, y
    real[c.GOAL_Z][row], real[c.GOAL_YAW][row] = z, yaw
    real[c.FROM_X][row], real[c.FROM_Y][row] = space.xy(row)
    real[c.FROM_Z][row], real[c.FROM_YAW][row] = real[c.Z][row], real[c.YAW][row]
    real[c.ARC][row] = _signed_tiles(actor, order.arc, "arc")
    enter(actor, c.GLIDE, frames, c.EASED * (order.ease == "smooth"))
    space.whole[c.COUNT][row] = frames
    return Begun.HOLDS


def _launch(order: orders.Launch, actor: Actor) -> Begun:
    space, row = actor.stage.space, actor.row
    velocity = (
        _signed_tiles(actor, part, "speed in tiles", limits.SPEED) for part in order.velocity
    )
    space.real[c.WAY_X][row], space.real[c.WAY_Y][row] = actor.stage.units.mirrored(*velocity)
    space.real[c.RISE][row] = _signed_tiles(actor, order.up, "speed in tiles", limits.SPEED)
    space.set_status(row, c.GROUNDED, False)
    return enter(actor, c.LAUNCH)


def _attack(order: orders.Attack, actor: Actor) -> Begun:
    target = actor.stage.present(order.target)
    if target is None:
        return Begun.FAILED
    game = actor.stage.game
    look_at(actor, actor.stage.space.xy(target.row))
    actor.stage.space.whole[c.LOOK][actor.row] = target.row
    actor.stage.states.mark(actor, "attacking", True)
    game.emit(Attacked(actor.name, game.frame, target.name, order.name))
    return enter(actor, c.WAIT, frames_for(order.seconds))


MOVES: dict[type, Callable[[Any, Actor], Begun]] = {
    orders.Wait: _wait,
    orders.Face: _face,
    orders.MoveTo: _move_to,
    orders.Follow: _follow,
    orders.Flee: _flee,
    orders.Roam: _roam,
    orders.Glide: _glide,
    orders.Launch: _launch,
    orders.Attack: _attack,
}
