"""A game's days worked out ahead, with no frame run: for `show --day` and for `check`."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

from overworld.characters.schedule import Schedule
from overworld.core.errors import OverworldWarning, Problem, input_error, quoted
from overworld.core.shapes import Fault
from overworld.core.vocabulary.calendar import DAY, time_text
from overworld.core.vocabulary.conditions import ALWAYS
from overworld.describe.notation import inline
from overworld.level.level import Level
from overworld.level.report import problems_in
from overworld.world.gameplay import journeys, records
from overworld.world.gameplay.clock import Skip
from overworld.world.simulation import Simulation
from overworld.world.state.actor import Actor
from overworld.world.state.journeys import Journey, Spot
from overworld.world.state.travellers import journey_of, key_of, schedule_of
from overworld.world.travel import courses
from overworld.world.travel.ways import Gait
from overworld.world.world import world_of


class Span(NamedTuple):
    """A stretch of one traveller's day, in minutes since its midnight."""

    start: float
    end: float
    map: str
    state: str
    """`walking`, `there` or `blocked`."""
    stop: str
    """Its entry's `go`, as written."""


def day_of(level: Level, day: int) -> dict[str, list[Span]]:
    """Who is where, if the player does nothing and nobody is in the way."""
    sim = _begun(level)
    time, roll = sim.game.time, sim.game.travellers.roll
    if (first := time.minutes) is None:
        fix = "Show the game's first map, which has the clock."
        raise input_error("the level has no clock", fix, file=level.draft.file)
    actors = [actor for _, actor in sorted(roll.items()) if schedule_of(actor)]
    spans: dict[Actor, list[Span]] = {actor: [] for actor in actors}
    seen: dict[Actor, object] = {}
    with Skip(sim) as skip:
        for minute in range(first, day * DAY):
            skip.reach(minute)
            for actor in actors:
                if seen.get(actor) is not (journey := journey_of(actor)).legs:
                    seen[actor] = journey.legs
                    spans[actor] = [
                        *_clipped(spans[actor], 0, minute),
                        *_spans(sim, actor, journey),
                    ]
    midnight = (day - 1) * DAY
    return {
        actor.name: [
            span._replace(start=span.start - midnight, end=span.end - midnight)
            for span in _clipped(spans[actor], midnight, midnight + DAY)
        ]
        for actor in actors
    }


def problems_of(level: Level) -> list[Problem]:
    """Stops that cannot be reached, or not in time, even with every door open that can open."""
    sim, problems = _begun(level), []
    sim.ways.assumes_open = True
    sim.ways.stand_in(records.record_of(sim))
    for (origin, name), actor in sorted(sim.game.travellers.roll.items()):
        own = sim.game.atlas.level(origin)
        if schedule_of(actor) and not actor.is_spawned:
            index = next(at for at, entity in enumerate(own.entities) if entity.name == name)
            faults = (
                Fault(("entity", index, *path), cause, fix)
                for path, cause, fix in _faults(sim, actor)
            )
            problems += problems_in(own.draft, faults)
    return problems


def _begun(level: Level) -> Simulation:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", OverworldWarning)  # The commands list the level's notes.
        sim = world_of(level, seed=0)._sim
    journeys.settle(sim)
    return sim


def _spans(sim: Simulation, actor: Actor, journey: Journey) -> Iterator[Span]:
    time, title = sim.game.time, sim.game.atlas.title
    go = None if journey.entry is None else schedule_of(actor)[journey.entry].go
    stop, now = go if isinstance(go, str) else inline(go) if go else "", time.now / time.minute
    if not courses.exists(sim.game, actor):
        return
    for leg in journey.legs if journey.stage == "going" else ():
        if leg.end > time.now and len(leg.points) > 1:
            start, now = max(leg.start / time.minute, now), leg.end / time.minute
            yield Span(start, now, title(leg.map), "walking", stop)
    state = "blocked" if journey.stage == "blocked" else "there"
    yield Span(now, float("inf"), title(journey.legs[-1].map), state, stop)


def _clipped(spans: list[Span], start: float, end: float) -> list[Span]:
    inside = (span for span in spans if span.start < end and span.end > start)
    return [it._replace(start=max(it.start, start), end=min(it.end, end)) for it in inside]


def _faults(sim: Simulation, actor: Actor) -> Iterator[Fault]:
    game, schedule, gait = sim.game, schedule_of(actor), Gait.of(actor, sim.units)
    stops = {at: courses.stop_of(game, sim.ways, actor, at) for at in (None, *range(len(schedule)))}
    spots = {at: Spot(stop.map, stop.at) for at, stop in stops.items() if stop and stop.at}
    crossed: dict[str, None] = {}
    reachable = {at for at, spot in spots.items() if sim.ways.legs(gait, spots[None], spot, 0)}
    for index, entry in enumerate(schedule):
        stop, path = stops[index], ("schedule", index, "go")
        if stop is None or sim.ways.ground(stop.map) is None:
            continue  # A missing map is reported with the level.
        if stop.at is None:
            yield Fault(path, stop.obstacle, "Name one that it has, such as a marker.")
            continue
        starts = [spots[at] for at in _entries_before(schedule, index) if at in reachable]
        ways = [sim.ways.legs(gait, start, spots[index], 0) for start in starts or [spots[None]]]
        crossed |= {leg.map: None for legs in ways for leg in legs or ()}
        if None in ways:
            cause = f"no way leads to this stop on {quoted(game.atlas.title(stop.map))}"
            yield Fault(path, cause, "Move it, or add an exit or open a way to it.")
            continue
        needs = max(legs[-1].end for legs in ways if legs) // game.time.minute
        if needs > (has := _minutes_allowed(schedule, index)):
            cause = (
                f"the walk from {time_text(entry.from_)} takes {needs} minutes of the clock, "
                f"and the next entry begins after {has}"
            )
            yield Fault(path, cause, "Set out earlier, walk faster, or make the day longer.")
    for key in crossed:
        others = game.atlas.level(key).entities if key != journey_of(actor).origin else ()
        if any(
            other.name == actor.name and (key, actor.name) not in game.travellers.roll
            for other in others
        ):
            cause = f"it visits {quoted(game.atlas.title(key))}, which has an entity of its name"
            yield Fault(("name",), cause, "Rename one of the two.")
    for other in sorted(game.travellers.names[actor.name]):
        if other < key_of(actor):
            cause = f"a traveller of {quoted(game.atlas.title(other[0]))} has this name too"
            yield Fault(("name",), cause, "Give each traveller a name of its own.")


def _entries_before(schedule: Schedule, index: int) -> Iterator[int]:
    """Those that may be in force as an entry begins: back to one that has no condition."""
    start = schedule[index].from_
    earlier = [at for at, entry in enumerate(schedule) if entry.from_ != start and entry.go]
    for at in sorted(earlier, key=lambda at: (start - schedule[at].from_) % DAY):
        if schedule[at].when in (ALWAYS, schedule[index].when):
            yield at
            return
        if schedule[index].when == ALWAYS:
            yield at


def _minutes_allowed(schedule: Schedule, index: int) -> int:
    """Until the next entry that is sure to take over."""
    entry = schedule[index]
    sure = (other for other in schedule if other.when in (ALWAYS, entry.when))
    return min((other.from_ - entry.from_) % DAY or DAY for other in sure)
