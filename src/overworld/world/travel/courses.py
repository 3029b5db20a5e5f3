"""Decides a traveller's course: which stop it is bound for, and by which legs."""

from typing import NamedTuple

from overworld.characters.schedule import UNDER_WAY, entry_in_force
from overworld.core.entity import BEHAVIORS, Behavior
from overworld.core.errors import quoted
from overworld.core.geometry.units import XY
from overworld.core.shapes import Reading
from overworld.core.vocabulary.calendar import DAY
from overworld.core.vocabulary.conditions import holds
from overworld.core.vocabulary.states import StateRule, states_that
from overworld.level.level import Level
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.game import Game
from overworld.world.state.journeys import Leg, Spot, Stage, resting
from overworld.world.state.timers import RUNTIME_TIMER
from overworld.world.state.travellers import journey_of, schedule_of
from overworld.world.travel.ways import Gait, Ways

_HOLDING = states_that(StateRule.STUNS) | states_that(StateRule.TRAPS) | {"dead"}


class Course(NamedTuple):
    entry: int | None
    stage: Stage
    legs: tuple[Leg, ...]
    obstacle: str = ""


class Stop(NamedTuple):
    map: str
    at: XY | None = None
    """None if there is no such place."""
    room: str | None = None
    obstacle: str = ""


def exists(game: Game, actor: Actor) -> bool:
    """For a traveller that is off the running map."""
    return holds(actor.definition.exists_when, game.facts_on(journey_of(actor).origin))


def entry_now(game: Game, actor: Actor) -> int | None:
    if (minutes := game.time.minutes) is None:
        return None
    return entry_in_force(schedule_of(actor), minutes, game.facts_on(journey_of(actor).origin))


def entry_began(game: Game, actor: Actor) -> int:
    """When the entry in force last began, in ticks."""
    minutes = game.time.minutes
    if minutes is None or (entry := entry_now(game, actor)) is None:
        return 0
    return (minutes - (minutes - schedule_of(actor)[entry].from_) % DAY) * game.time.minute


def is_settled(game: Game, actor: Actor) -> bool:
    """Whether the course that a traveller has is still the one to take."""
    journey = journey_of(actor)
    if actor.row == GONE and is_held(game, actor):
        return False
    is_decided = journey.stage != "undecided" and not journey.is_stale
    return is_decided and entry_now(game, actor) == journey.entry


def course_from(game: Game, ways: Ways, actor: Actor, start: Spot, time: int) -> Course:
    entry = entry_now(game, actor)
    if actor.row == GONE and is_held(game, actor):
        return Course(None, "undecided", resting(start))
    if (stop := stop_of(game, ways, actor, entry)) is None:
        return Course(entry, "there", resting(start))
    if stop.at is None:
        return Course(entry, "blocked", resting(start), stop.obstacle)
    gait = Gait.of(actor, game.map.units)
    if legs := ways.legs(gait, start, Spot(stop.map, stop.at), time):
        return Course(entry, "going", legs)
    obstacle = "no open way leads there" if gait.speed else "it cannot walk"
    return Course(entry, "blocked", resting(start), obstacle)


def stop_of(game: Game, ways: Ways, actor: Actor, entry: int | None) -> Stop | None:
    """None if the traveller is to stay wherever it is."""
    journey, atlas = journey_of(actor), game.atlas
    if entry is None:
        if not journey.goes_home:
            return None
        return Stop(journey.origin, atlas.level(journey.origin).units.to_tiles(actor.definition.at))
    name, go = (planned := schedule_of(actor)[entry]).map, planned.go
    if go is None:
        return None
    key = journey.origin if name is None else atlas.key_for(name, journey.origin)
    if (ground := ways.ground(key)) is None:
        return Stop(key, obstacle=f"there is no map {quoted(atlas.title(key))}")
    if name is None and not isinstance(go, str):
        return Stop(key, ground.level.units.to_tiles(go), "")
    if place := ground.place(go):
        return Stop(key, *place)
    return Stop(key, obstacle=f"{quoted(atlas.title(key))} has no entity named {quoted(go)}")


def doing_of(game: Game, actor: Actor) -> Behavior | None:
    """What a traveller's journey has it do in place of its own behavior."""
    journey, atlas = journey_of(actor), game.atlas
    if journey.stage in ("going", "blocked"):
        return UNDER_WAY
    if journey.stage != "there" or journey.entry is None:
        return None
    planned = schedule_of(actor)[journey.entry]
    if planned.do is None or planned.map is None or actor.is_spawned:
        return planned.do
    own = atlas.level(journey.origin)
    target = atlas.level(atlas.key_for(planned.map, journey.origin))
    if own.written_in == own.units and target.written_in == target.units:
        return planned.do
    return BEHAVIORS.read(planned.do, _Abroad(own, target))


class _Abroad(Reading):
    """Takes the points of a behavior that was read in one level to be in another's units."""

    def __init__(self, own: Level, target: Level) -> None:
        super().__init__(own.units, own.units)
        self._as_written = Reading(own.units, own.written_in)
        self._as_meant = Reading(target.written_in, target.units)

    def point(self, point: XY) -> XY:
        return self._as_meant.point(self._as_written.point(point))


def is_held(game: Game, actor: Actor) -> bool:
    """Whether something keeps an absent traveller where it is, with no end in sight."""
    states = actor.states & _HOLDING
    is_stuck = any(f"{RUNTIME_TIMER}{state}" not in actor.engine_timers for state in states)
    return is_stuck or actor.forced is not None or not exists(game, actor)
