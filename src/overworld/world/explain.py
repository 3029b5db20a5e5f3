"""An entity's account of itself: what it is doing, and why it does or does not notice."""

import math
from collections.abc import Iterator
from itertools import pairwise, starmap
from typing import Any

import msgspec

from overworld.characters.character import Character
from overworld.characters.schedule import Schedule
from overworld.core.entity import BEHAVIORS, INTERACTIONS, Explainable, Gate, Wired
from overworld.core.errors import printable
from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.schema.definition import Definition
from overworld.core.schema.registry import Registry
from overworld.core.shapes import Invalid
from overworld.core.vocabulary.calendar import time_text, weekday_at
from overworld.core.vocabulary.conditions import ALWAYS, facts_read, holds
from overworld.core.vocabulary.orders import Call, Order
from overworld.kernels.perception import hearing, senses
from overworld.minds.mind import Mind
from overworld.world import whereabouts
from overworld.world.ai.attack_slots import BUDGET
from overworld.world.entity import handle_of
from overworld.world.gameplay import interaction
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
    lines = [f"{me.name} ({me.type}) at {_point(me.pos)}, facing {me.direction}"]
    if not me.exists:
        lines.append("It is not in the world.")
    else:
        lines += _doings(sim, actor)
        if actor.journey is not None:
            lines += _journey(sim, actor, actor.journey)
    lines += _wiring(sim, actor)
    definition = actor.definition
    if me.exists and isinstance(definition, Character) and definition.mind:
        lines += _Perception(sim, actor, definition, definition.mind).lines()
    if me.exists and definition.usable:
        lines += _interaction(sim, actor)
        lines.append(f"interact: {interaction.verdict(sim, actor)}")
    return "\n".join(map(printable, lines))


def explain_absent(name: str, place: whereabouts.Place | None) -> str:
    """For an entity that stays on a map that is not running."""
    if place is None:
        return f"{printable(name)}\nIt is not in the world."
    where = printable(f"{name} at {_point(place.pos)} on {place.map}")
    return f"{where}\nIt does nothing until the player comes to that map."


def _point(point: tuple[float, float]) -> str:
    return f"({_number(point[0])}, {_number(point[1])})"


def _number(value: float) -> str:
    return f"{round(value, 1) + 0.0:g}"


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
    coming = [order for cursor in reversed(actor.stack) for order in cursor.plan[cursor.position :]]
    plan = [actor.order, *coming] if actor.order else coming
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
        yield f"timer: {name} in {_number(seconds)} s"


def _absence(sim: Simulation, actor: Actor) -> Iterator[str]:
    me, journey = handle_of(sim, actor), whereabouts.journey_now(sim, actor)
    if (place := whereabouts.place_of(sim, actor)) is None:
        yield from (f"{me.name} ({me.type})", "It is not in the world.")
        return
    yield f"{me.name} ({me.type}) at {_point(place.pos)} on {place.map}"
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
        due = f"; {_number(left)} s to go" if is_away else ""
        yield f"journey: to {_point(goal.pos)} on {goal.map}{exits}{due}"
    elif journey.stage != "undecided" and schedule:
        yield "journey: it is there"


def _entry(sim: Simulation, schedule: Schedule, journey: Journey) -> str:
    now = f"at {time_text(sim.game.time.minutes or 0)}"
    if journey.entry is None:
        return f"schedule: {now} no entry is in force"
    planned = schedule[journey.entry]
    return f"schedule: {now} entry {journey.entry + 1} is in force, from {time_text(planned.from_)}"


def _on_grid(sim: Simulation, actor: Actor) -> Iterator[str]:
    tiles = [_point(sim.units.from_tiles(*center)) for center in sim.grid.held_by(actor.row)]
    if not tiles:
        return
    line = f"on {tiles[0]}" if len(tiles) == 1 else f"stepping from {tiles[0]} to {tiles[1]}"
    if walker := sim.map.actor_at(sim.grid.yields_to(actor.row)):
        line += f", making way for {walker.name}"
    if post := sim.grid.post_of(actor.row):
        line += f", and will go back to {_point(sim.units.from_tiles(*post))}"
    yield f"grid: {line}"


def _walk(sim: Simulation, actor: Actor) -> Iterator[str]:
    row = actor.row
    if route := sim.routes.status(row):
        yield f"route: {_ROUTES[route]}"
    elif sim.router.is_weighted and (ahead := sim.routes.ahead_of(actor)):
        points, scale = [sim.bodies.position(row), *ahead], sim.units.tile_size
        length, cost = sum(starmap(math.dist, pairwise(points))), sim.router.cost_of(points)
        yield f"route: {_number(length * scale)} to go, at a cost of {_number(cost * scale)}"
    if sim.hindrances.is_making_way(row):
        yield "It is making way for a walker."
    elif hindrance := sim.hindrances.of(row):
        yield f"held up: {_hindrance(sim, row, hindrance, sim.routes.goal_of(row))}"
    if actor.failed_walk:
        frame, goal, hindrance = actor.failed_walk
        place, cause = _point(sim.units.from_tiles(*goal)), _hindrance(sim, row, hindrance, goal)
        yield f"frame {frame}: its walk to {place} failed, as {cause}"


def _hindrance(sim: Simulation, row: int, hindrance: Hindrance, goal: XY) -> str:
    kind, name, at = hindrance
    if kind == "no_route" and (thing := sim.hindrances.closing(row, at, goal)):
        return f"{thing.name} closes the only way"
    return _HINDRANCES[kind].format(name=name, at=_point(sim.units.from_tiles(*at)))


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
            _point(value) if is_point else _number(value) if type(value) is float else repr(value)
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


class _Perception:
    """The verdicts are the kernels' own. Only the wording is worked out here."""

    def __init__(self, sim: Simulation, actor: Actor, character: Character, mind: Mind) -> None:
        self._sim, self._actor, self._row = sim, actor, actor.row
        self._character, self._mind = character, mind

    def lines(self) -> Iterator[str]:
        yield from self._alertness()
        target = self._sim.senses.target_of(self._row)
        if target is None:
            yield f"target: none; it hunts {', '.join(self._character.hostile_to) or 'nobody'}"
        else:
            yield f"sight of {target.name}: {self._sight(target)}"
            yield f"smell of {target.name}: {self._smell(target)}"
        yield f"hearing: {self._hearing()}"

    def _alertness(self) -> Iterator[str]:
        sim, actor, mind = self._sim, self._actor, self._mind
        me, state, now = handle_of(sim, actor), actor.awareness, sim.map.timers.clock
        yield f"alert: {me.alert}"
        leash = sim.minds.leash_of(actor, self._character, mind)
        if mind.leash is not None:
            used = leash.distance_to_anchor(me.pos)
            yield f"leash: {_number(used)} of {_number(mind.leash)} used"
        if mind.soft_leash is not None:
            yield f"soft leash: it goes only for a target within {_number(leash.engaging_range())}"
        if state is None:
            return
        if state.alert in ("caution", "search") and state.spot:
            left = _number(max(state.forgets_at - now, 0) / FRAME_RATE)
            yield f"last known position: {_point(state.spot)}, forgotten in {left} s"
        if state.out_of_reach_at is not None:
            yield f"It will not chase {state.target} again until they come within its leash."
        elif state.is_stalemate:
            yield f"It has given up twice, and will not chase {state.target} until they move."
        elif now < state.ignores_until:
            left = _number((state.ignores_until - now) / FRAME_RATE)
            yield f"It has given up for {left} s more."
        if state.slot != "none":
            yield f"attack slot: {state.slot}; {sim.attack_slots.spent(actor)} of {BUDGET} taken"
        for change in state.history:
            yield f"frame {change.frame}: {change.old} -> {change.new}, as {change.cause}"

    def _offset(self, x: float, y: float, z: float) -> tuple[float, float, float]:
        """A place's distance in the game's units, and its degrees to the side and up or down."""
        bodies, row = self._sim.bodies, self._row
        (own_x, own_y), (face_x, face_y) = bodies.position(row), bodies.facing(row)
        dx, dy, dz = x - own_x, y - own_y, z - bodies.z(row)
        aside = math.degrees(math.atan2(abs(dx * face_y - dy * face_x), dx * face_x + dy * face_y))
        steep = math.degrees(math.atan2(abs(dz), math.hypot(dx, dy)))
        return math.hypot(dx, dy, dz) * self._sim.units.tile_size, aside, steep

    def _offset_of(self, other: Actor) -> tuple[float, float, float]:
        return self._offset(*self._sim.bodies.position(other.row), self._sim.bodies.z(other.row))

    def _sight(self, target: Actor) -> str:
        mind = self._mind
        if not mind.sight:
            return "no, it has no sight"
        gap, aside, steep = self._offset_of(target)
        away = f"{_number(gap)} away"
        too_steep = _off(steep, mind.sight_angle_vertical)
        verdict = self._sim.senses.sight_test(self._row, target.row)
        if verdict == senses.HIDDEN:
            return f"no, {away}, but behind {self._blocker(target)}"
        return {
            senses.IN_VIEW: f"yes, {away}",
            senses.TOO_FAR: f"no, {away}, and it sees {_number(mind.sight)}",
            senses.OFF_TO_THE_SIDE: f"no, {away}, but {_off(aside, mind.sight_angle)}",
            senses.TOO_STEEP: f"no, {away}, but {too_steep} vertically",
            senses.CONCEALED: f"no, {away}, but underground, hidden or dead",
        }[verdict]

    def _blocker(self, target: Actor) -> str:
        ray = self._sim.queries.line_of_sight(self._row, target.row)
        if box := self._sim.map.actor_at(ray.box):
            return f"the {handle_of(self._sim, box).type} {box.name!r}"
        kind, (x, y) = self._sim.queries.blocker_of(ray)
        corner = self._sim.units.from_tiles(x // 1, y // 1 + self._sim.units.y_up)
        return f"{'the wall' if kind == 'wall' else 'high ground'} at {_point(corner)}"

    def _smell(self, target: Actor) -> str:
        if not self._mind.smell:
            return "no, it has no sense of smell"
        away = f"{_number(self._offset_of(target)[0])} away"
        if self._sim.senses.can_smell(self._row, target.row):
            return f"yes, {away}"
        if "dead" in target.states:
            return f"no, {away}, but dead"
        return f"no, {away}, and it smells {_number(self._mind.smell)}"

    def _hearing(self) -> str:
        mind, recent = self._mind, self._sim.noises.recent
        if not mind.hearing and not mind.hearing_bonus:
            return "no, it has no hearing"
        if not recent:
            return f"nothing to hear; an ordinary noise would carry {_number(mind.earshot())}"
        frame, noise = recent[-1]
        gap, aside, steep = self._offset(noise.x, noise.y, noise.z)
        verdict = self._sim.noises.hearing_test(self._row, noise)
        carries = _number(mind.earshot(noise.loudness))
        is_aside = aside > mind.hearing_angle / 2
        off = (
            _off(aside, mind.hearing_angle)
            if is_aside
            else _off(steep, mind.hearing_angle_vertical)
        )
        what = f"the noise of frame {frame} (loudness {noise.loudness:.2g}) is {_number(gap)} away"
        maker = self._sim.map.by_name.get(noise.by or "")
        is_character = maker and maker.definition.body_class != "object"
        if maker and is_character and not self._sim.senses.hunts(self._row, maker.row):
            return f"no, {what}, but it does not hunt {noise.by}, who made it"
        return {
            hearing.HEARD: f"yes, {what}",
            hearing.TOO_QUIET: f"no, {what}, but under its sound cut of {_number(mind.sound_cut)}",
            hearing.TOO_FAR_TO_HEAR: f"no, {what}, and carries {carries}",
            hearing.OUTSIDE_HEARING: f"no, {what}, but {off}",
        }[verdict]


def _off(degrees: float, cone: float) -> str:
    return f"{degrees:.0f}° off a {cone / 2:g}° half-cone"
