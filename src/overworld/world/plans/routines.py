"""Turns a `Routine` into steps for the kernels, and keeps track of how far it has got."""

from overworld.characters.character import Character
from overworld.core import shapes
from overworld.core.geometry.units import frames_in
from overworld.core.vocabulary.orders import BEHIND, LEG, Face, MoveTo, Order, Routine, Wait
from overworld.kernels import layout as c
from overworld.kernels.movement import routines as k
from overworld.world.physics.shapes import unit_vector
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor

ARRIVAL = 0.1
"""How near to a point counts as there, in tiles."""
ABOUT_FACE = 180.0
HEADING = shapes.Heading()
_USUAL_SPEED = -1.0


def frames_for(seconds: float | None) -> int:
    return c.ENDLESS if seconds is None else max(frames_in(seconds), 1)


def walk_status(order: MoveTo) -> int:
    return (
        c.STRAIGHT * order.straight
        | c.EASED * order.slows
        | c.JUMPS * order.jumps
        | c.BLIND * order.blind
    )


def timeout_of(actor: Actor, order: MoveTo) -> float | None:
    if order.timeout is not None and isinstance(actor.definition, Character):
        return order.timeout * actor.definition.timeout_scale
    return order.timeout


def is_direction(name: str) -> bool:
    return name == BEHIND or shapes.folded(name) in shapes.DIRECTIONS


def misfit_in(routine: Routine) -> Order | None:
    """The first of its orders that the kernels cannot begin by themselves."""
    for order in routine.orders:
        is_walk = type(order) is MoveTo and not (isinstance(order.to, str) or order.watch)
        is_turn = type(order) is Face and not (
            isinstance(order.toward, str) and not is_direction(order.toward)
        )
        if not (is_walk or is_turn or type(order) is Wait):
            return order
    return None


def begin(sim: Simulation, actor: Actor, routine: Routine) -> bool:
    """Returns False if it is over at once."""
    load(sim, actor, routine)
    walks = _walks_in(routine)
    walk = actor.notes.get(f"{LEG} {routine.name}", 0) if routine.name else 0
    sim.table.ints[c.STEP][actor.row] = walks[walk] if 0 < walk < len(walks) else 0
    if go_on(sim, actor):
        return True
    finish(sim, actor, routine)
    return False


def load(sim: Simulation, actor: Actor, routine: Routine) -> None:
    programs, table = sim.map.programs, sim.table
    key = routine.orders, routine.repeat, getattr(actor.definition, "timeout_scale", None)
    if (start := programs.start_of(key)) is None:
        steps = [_step(sim, actor, order) for order in routine.orders]
        steps.append(_line(k.LOOPS if routine.repeat else k.ENDS))
        if not programs.has_room(steps):
            starts, rows = table.ints[c.PROGRAM], table.rows_with(c.STEP, -1)
            rows = [row for row in rows if starts[row] != c.NOBODY]
            moved = programs.make_room(
                steps, {starts[row] for row in rows}.__contains__, table.rows
            )
            for row in rows:
                starts[row] = moved[starts[row]]
        start = programs.add(key, steps)
    table.ints[c.PROGRAM][actor.row] = start


def reload(sim: Simulation, actor: Actor) -> None:
    """After a restore, or a change of options. A save that is damaged may have any step."""
    steps, routine = sim.table.ints[c.STEP], actor.order
    if not isinstance(routine, Routine):
        steps[actor.row] = 0
        return
    if misfit_in(routine) is not None:
        raise ValueError("a routine holds an order that it cannot")
    steps[actor.row] = min(max(steps[actor.row], 0), len(routine.orders))
    load(sim, actor, routine)


def go_on(sim: Simulation, actor: Actor) -> bool:
    """Begin its next step. Returns False if there is none."""
    sim.routes.cancel(actor)
    m = sim.map.arrays
    return k.go_on(m.floats, m.ints, sim.map.programs.steps, actor.row)


def finish(sim: Simulation, actor: Actor, routine: Routine) -> None:
    sim.table.ints[c.STEP][actor.row] = 0
    actor.notes.pop(f"{LEG} {routine.name}", None)


def note_place(sim: Simulation, actor: Actor, routine: Routine) -> None:
    """So that a routine with a name can go on with the walk that it is on."""
    if routine.name and (step := sim.table.ints[c.STEP][actor.row]):
        begun = sum(walk < step for walk in _walks_in(routine))
        actor.notes[f"{LEG} {routine.name}"] = max(begun - 1, 0)


def order_in_hand(sim: Simulation, actor: Actor) -> Order | None:
    """The order that an entity is on, which for a routine is one of its own."""
    routine, step = actor.order, sim.table.ints[c.STEP][actor.row]
    return routine.orders[step - 1] if isinstance(routine, Routine) and step else routine


def _walks_in(routine: Routine) -> list[int]:
    return [index for index, order in enumerate(routine.orders) if type(order) is MoveTo]


def _line(kind: int, values: dict[int, float] | None = None) -> list[float]:
    line = [0.0] * k.COLUMNS
    for column, value in {k.KIND: kind, **(values or {})}.items():
        line[column] = value
    return line


def _step(sim: Simulation, actor: Actor, order: Order) -> list[float]:
    units = sim.units
    if isinstance(order, Wait):
        return _line(k.WAITS, {k.FRAMES: 0 if order.seconds == 0 else frames_for(order.seconds)})
    if isinstance(order, MoveTo):
        assert not isinstance(order.to, str)
        x, y = units.to_tiles(order.to)
        values = {
            k.X: x,
            k.Y: y,
            k.SPEED: _USUAL_SPEED if order.speed is None else order.speed / units.tile_size,
            k.WITHIN: ARRIVAL if order.within is None else order.within / units.tile_size,
            k.FRAMES: frames_for(timeout_of(actor, order)),
            k.PATIENCE: frames_for(order.patience),
            k.STATUS: walk_status(order),
        }
        return _line(k.WALKS, values)
    assert isinstance(order, Face)
    frames = c.ENDLESS if order.keep else frames_for(order.seconds) if order.seconds else 0
    if isinstance(order.toward, tuple):
        kind, (x, y) = k.FACES_AWAY if order.away else k.FACES_POINT, units.to_tiles(order.toward)
    elif order.toward == BEHIND:
        kind, x, y = k.FACES_OWN_WAY, 1.0 if order.away else -1.0, 0.0
    else:
        degrees = HEADING.read(order.toward, sim.map.reading) + ABOUT_FACE * order.away
        kind, (x, y) = k.FACES_WAY, unit_vector(degrees)
    return _line(kind, {k.X: x, k.Y: y, k.FRAMES: frames})
