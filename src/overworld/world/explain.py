"""An entity's account of itself: what it is doing, and why it does or does not notice."""

import math
from collections.abc import Iterator
from itertools import pairwise, starmap
from typing import Any

import msgspec

from overworld.characters.character import Character
from overworld.characters.schedule import Schedule
from overworld.characters.walker import Walker
from overworld.core.entity import BEHAVIORS, INTERACTIONS, Explainable, Gate, Wired
from overworld.core.errors import printable
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.schema.definition import Definition
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.calendar import time_text, weekday_at
from overworld.core.vocabulary.conditions import ALWAYS, facts_read, holds
from overworld.core.vocabulary.orders import Call, Order, Routine
from overworld.world import whereabouts
from overworld.world.entity import handle_of
from overworld.world.explain_mind import MindReport, number_text, point_text
from overworld.world.gameplay import interaction
from overworld.world.plans import routines
from overworld.world.plans.wording import value_text
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor, Control, Hindrance
from overworld.world.state.journeys import Journey, Spot
from overworld.world.state.time import TICKS_A_FRAME
from overworld.world.state.timers import RUNTIME_TIMER
from overworld.world.state.travellers import schedule_of
from overworld.world.state.wiring import condition_fields
from overworld.world.travel import courses

_MOST_ORDERS = 5
_ROUTES = {
    "cornered": "none leads farther from the threat, so it stands",
    "searching": "being searched for",
    "no_route": "there is none, so it heads straight there",
}
_HINDRANCES = {
    "body": "{name} is in the way",
    "turn": "it is waiting its turn at the passage at {at}",
    "ground": "the ground stops it at {at}",
    "leash": "its leash holds it back",
    "no_route": "no route leads there",
    "no_speed": "its speed is 0",
    "cut_short": "its time ran out, or its goal went away",
}
_CONTROLLERS = {
    Control.NOBODY: "nobody",
    Control.DEFAULT: "its usual behavior",
    Control.NEAR: "its near behavior",
    Control.MIND: "its mind",
    Control.FORCED: "a forced behavior",
    Control.STUNNED: "nobody, as it is stunned",
    Control.SCRIPT: "a script",
    Control.DYING: "its death",
}


def explain(sim: Simulation, actor: Actor) -> str:
    me = handle_of(sim, actor)
    if actor.row == GONE:
        return "\n".join(map(printable, [*_absence(sim, actor), *_wiring(sim, actor)]))
    lines = [f"{me.name} ({me.type}) at {point_text(me.pos)}, facing {me.direction}"]
    if not me.exists:
        lines.append("It is not in the world.")
    else:
        lines += _doings(sim, actor)
        if actor.journey is not None:
            lines += _journey(sim, actor, actor.journey)
    lines += _wiring(sim, actor)
    definition = actor.definition
    if me.exists and isinstance(definition, Character) and definition.mind:
        lines += MindReport(sim, actor, definition, definition.mind).lines()
    if me.exists and definition.usable:
        lines += _interaction(sim, actor)
        lines.append(f"interact: {interaction.verdict(sim, actor)}")
    return "\n".join(map(printable, lines))


def explain_absent(name: str, place: whereabouts.Place | None) -> str:
    """For an entity that stays on a map that is not running."""
    if place is None:
        return f"{printable(name)}\nIt is not in the world."
    where = printable(f"{name} at {point_text(place.pos)} on {place.map}")
    return f"{where}\nIt does nothing until the player comes to that map."


def _doings(sim: Simulation, actor: Actor) -> Iterator[str]:
    me = handle_of(sim, actor)
    if not me.active:
        is_elsewhere = not sim.map.is_at_hand(actor)
        reason = "it is in another room" if is_elsewhere else "the camera is too far off"
        yield f"inactive: {reason}"
    if actor.definition.body_class == "object":
        yield f"state: {'on' if me.on else 'off'}, {'solid' if me.solid else 'not solid'}"
        if isinstance(gate := actor.definition, Gate) and gate.teams_admitted():
            yield f"opens for: {', '.join(gate.teams_admitted())}"
        if actor.deck:
            yield "routes: they can lead over it"
        if me.touching:
            yield f"touched by: {', '.join(other.name for other in me.touching)}"
    elif actor is sim.game.player and actor.control <= Control.DEFAULT:
        yield "controlled by: the input"
    else:
        yield f"controlled by: {_CONTROLLERS[actor.control]}{_behavior_name(sim, actor)}"
    if me.states:
        yield f"states: {', '.join(sorted(me.states))}"
    if isinstance(walker := actor.definition, Walker) and walker.health is not None:
        yield f"health: {me.health:g} of {walker.health:g}"
    if actor.overrides:
        yield f"configured in play: {', '.join(actor.overrides)}"
    if actor is sim.game.player and (light := sim.lighting.on(actor.row)) < 1:
        yield f"light on it: {light:.2g}"
    coming = [order for cursor in reversed(actor.stack) for order in cursor.plan[cursor.position :]]
    plan = [order, *coming] if (order := routines.order_in_hand(sim, actor)) else coming
    if isinstance(routine := actor.order, Routine):
        yield f"routine: {len(routine.orders)} steps{', over and over' * routine.repeat}"
    if plan:
        more = f", and {len(plan) - _MOST_ORDERS} more" if len(plan) > _MOST_ORDERS else ""
        yield f"plan: {', then '.join(map(_order, plan[:_MOST_ORDERS]))}{more}"
    elif actor.outcome == "failed":
        yield "plan: its last one failed, and it will try again"
    yield from _walk(sim, actor)
    yield from _on_grid(sim, actor)
    engines = sorted(actor.engine_timers.items())
    timers = [(name.removeprefix(RUNTIME_TIMER), due) for name, due in engines]
    for name, due in timers + sorted(actor.timers.items()):
        seconds = (due - sim.map.timers.clock) / FRAME_RATE
        yield f"timer: {name} in {number_text(seconds)} s"


def _absence(sim: Simulation, actor: Actor) -> Iterator[str]:
    me, journey = handle_of(sim, actor), whereabouts.journey_now(sim, actor)
    if (place := whereabouts.place_of(sim, actor)) is None:
        yield from (f"{me.name} ({me.type})", "It is not in the world.")
        return
    yield f"{me.name} ({me.type}) at {point_text(place.pos)} on {place.map}"
    if place.map == sim.world.map_name and actor.name in sim.map.by_name:
        yield "It is not shown, as another entity here has its name."
    if me.states:
        yield f"states: {', '.join(sorted(me.states))}"
    if journey.leader is not None:
        yield f"with: {journey.leader[-1]}"
    elif journey.is_pursuing:
        yield "It is coming after the player."
    elif courses.is_held(sim.game, actor):
        yield "It stays there, as it is dead, held or under a forced behavior."
    else:
        yield from _journey(sim, actor, journey)


def _journey(sim: Simulation, actor: Actor, journey: Journey) -> Iterator[str]:
    game, atlas, is_away = sim.game, sim.game.atlas, actor.row == GONE
    if (schedule := schedule_of(actor)) and game.time.minute:
        yield _entry(sim, schedule, journey)
    legs = [leg for leg in journey.legs if not is_away or leg.end > game.time.now]
    if journey.stage == "blocked":
        yield f"journey: it waits, as {journey.obstacle}"
    elif journey.stage == "going" and legs:
        goal = whereabouts.place_at(sim, Spot(legs[-1].map, legs[-1].points[-1]))
        exits = "".join(f", by {leg.exit} on {atlas.title(leg.map)}" for leg in legs if leg.exit)
        left = (legs[-1].end - game.time.now) / TICKS_A_FRAME / FRAME_RATE
        due = f"; {number_text(left)} s to go" if is_away else ""
        yield f"journey: to {point_text(goal.pos)} on {goal.map}{exits}{due}"
    elif journey.stage != "undecided" and schedule:
        yield "journey: it is there"


def _entry(sim: Simulation, schedule: Schedule, journey: Journey) -> str:
    now = f"at {time_text(sim.game.time.minutes or 0)}"
    if journey.entry is None:
        return f"schedule: {now} no entry is in force"
    planned = schedule[journey.entry]
    return f"schedule: {now} entry {journey.entry + 1} is in force, from {time_text(planned.from_)}"


def _on_grid(sim: Simulation, actor: Actor) -> Iterator[str]:
    tiles = [point_text(sim.units.from_tiles(*center)) for center in sim.grid.held_by(actor.row)]
    if not tiles:
        return
    line = f"on {tiles[0]}" if len(tiles) == 1 else f"stepping from {tiles[0]} to {tiles[1]}"
    if walker := sim.map.actor_at(sim.grid.yields_to(actor.row)):
        line += f", making way for {walker.name}"
    if post := sim.grid.post_of(actor.row):
        line += f", and will go back to {point_text(sim.units.from_tiles(*post))}"
    yield f"grid: {line}"


def _walk(sim: Simulation, actor: Actor) -> Iterator[str]:
    row = actor.row
    if route := sim.routes.status(row):
        yield f"route: {_ROUTES[route]}"
    elif sim.router.is_weighted and (ahead := sim.routes.ahead_of(actor)):
        points, scale = [sim.bodies.position(row), *ahead], sim.units.tile_size
        length, cost = sum(starmap(math.dist, pairwise(points))), sim.router.cost_of(points)
        left, price = number_text(length * scale), number_text(cost * scale)
        yield f"route: {left} to go, at a cost of {price}"
    if sim.hindrances.is_making_way(row):
        yield "It is making way for a walker."
    elif hindrance := sim.hindrances.of(row):
        yield f"held up: {_hindrance(sim, row, hindrance, sim.routes.goal_of(row))}"
    if actor.failed_walk:
        frame, goal, hindrance = actor.failed_walk
        place, cause = (
            point_text(sim.units.from_tiles(*goal)),
            _hindrance(sim, row, hindrance, goal),
        )
        yield f"frame {frame}: its walk to {place} failed, as {cause}"


def _hindrance(sim: Simulation, row: int, hindrance: Hindrance, goal: XY) -> str:
    kind, name, at = hindrance
    if kind == "no_route" and (thing := sim.hindrances.closing(row, at, goal)):
        return f"{thing.name} closes the only way"
    return _HINDRANCES[kind].format(name=name, at=point_text(sim.units.from_tiles(*at)))


def _behavior_name(sim: Simulation, actor: Actor) -> str:
    behavior = handle_of(sim, actor).behavior
    return f" ({_name_in(BEHAVIORS, behavior)})" if behavior else ""


def _name_in(family: Registry[Any], definition: Definition) -> str:
    try:
        return family.name_of(definition)
    except Invalid:
        return type(definition).__name__


def _interaction(sim: Simulation, actor: Actor) -> Iterator[str]:
    offer = actor.definition.interaction
    if offer is None:
        return
    line = f"interaction: {_name_in(INTERACTIONS, offer)}"
    if isinstance(offer, Explainable):
        line += f", {offer.explain(handle_of(sim, actor), sim.world)}"
    yield line


def _order(order: Order) -> str:
    shown = []
    for field in msgspec.structs.fields(order):
        value = getattr(order, field.name)
        is_point = isinstance(value, tuple) and [type(part) for part in value] == [float, float]
        text = (
            point_text(value)
            if is_point
            else number_text(value)
            if type(value) is float
            else repr(value)
        )
        if field.required:
            shown.append(text[:60])
        elif field.name in ("seconds", "within", "speed") and value not in (None, field.default):
            shown.append(f"{field.name}={text}")
    kind = Call if isinstance(order, Call) else type(order)
    return f"{kind.__name__}({', '.join(shown)})"


def _wiring(sim: Simulation, actor: Actor) -> Iterator[str]:
    known, definition = sim.game.facts_on(sim.game.origin_of(actor)), actor.definition
    tests = {name: getattr(definition, name) for name in condition_fields(type(definition))}
    tests |= {f"entry {n}": entry.when for n, entry in enumerate(schedule_of(actor), 1)}
    if isinstance(behavior := sim.map.exists(actor) and handle_of(sim, actor).behavior, Wired):
        tests |= {f"option {n}": test for n, test in enumerate(behavior.conditions(), 1)}
    for name, test in tests.items():
        parts = dict.fromkeys(_fact(*fact, known.fact(fact)) for fact in facts_read(test or ALWAYS))
        if parts:
            verdict = "holds" if holds(test, known) else "does not hold"
            yield f"{name}: {verdict} ({', '.join(parts)})"


def _fact(source: str, name: str, value: Any) -> str:
    if source == "time":
        return (
            "there is no clock"
            if value is None
            else f"it is {weekday_at(value)} {time_text(value)}"
        )
    if source == "var":
        return f"{name} is {'not declared' if value is None else value_text(value)}"
    if source == "has":
        return f"the player has {value} {name}"
    if source == "on":
        return f"{name} is {'on' if value else 'off'}"
    return f"flag {name} is {'set' if value else 'clear'}"
