"""Keeps travellers on course: reviews it when something changes, and sees them on and off."""

import msgspec

from overworld.characters.character import Character
from overworld.core.entity import Companion
from overworld.core.vocabulary.events import WayBlocked
from overworld.minds.perception import Stimulus
from overworld.world.gameplay import crossing
from overworld.world.plans import arbitration, decisions
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.journeys import Leg, Spot, resting
from overworld.world.state.overrides import overridden
from overworld.world.state.travellers import journey_of, key_of, schedule_of
from overworld.world.travel import courses
from overworld.world.travel.company import leader_of
from overworld.world.travel.courses import Course
from overworld.world.travel.ways import Gait

_WORK_A_FRAME = 24
_WORK_OF_A_ROUTE = 12
"""A review that changes nothing counts 1. Those who wait lose no time: they set out earlier."""
_RETRY_FRAMES = 30
"""Doors on the running map may swing all day, so those with no way look no oftener than this."""


def update(sim: Simulation) -> None:
    """The travellers' part of a frame."""
    game, travellers = sim.game, sim.game.travellers
    if game.frame == 1:
        warm_up(sim)
    if travellers.blocked and game.frame % _RETRY_FRAMES == 0 and has_news(sim):
        sim.ways.seen_version = sim.router.version
        retry_blocked(sim)
    if not travellers.has_work:
        return
    while travellers.reached:
        _end_leg(sim, travellers.reached.pop(0))
    note_changed_maps(sim)
    if travellers.notices:
        travellers.pass_notice()
    work = 0
    while work < _WORK_A_FRAME and (actor := travellers.next_review()):
        work += _WORK_OF_A_ROUTE if review(sim, actor) else 1
    see_arrivals(sim, is_news=True)


def has_news(sim: Simulation) -> bool:
    """Whether the running map has changed since those with no way last looked for one."""
    return bool(sim.game.travellers.blocked) and sim.ways.seen_version != sim.router.version


def settle(sim: Simulation) -> None:
    """Do every review that waits, whatever it costs."""
    note_changed_maps(sim)
    sim.game.travellers.pass_all_notices()
    while actor := sim.game.travellers.next_review():
        review(sim, actor)


def warm_up(sim: Simulation) -> None:
    """Set everyone on course as the game begins, with the maps that it has added by then."""
    prepare(sim)
    settle(sim)


def prepare(sim: Simulation) -> None:
    """Work out the ways between maps as the game loads, and not on its first morning."""
    atlas, trips = sim.game.atlas, dict[tuple[Gait, str], None]()
    for (origin, _), actor in sim.game.travellers.roll.items():
        gait = Gait.of(actor, sim.units)._replace(speed=0.0)
        for entry in schedule_of(actor):
            trips[gait, origin if entry.map is None else atlas.key_for(entry.map, origin)] = None
    for trip in trips:
        sim.ways.prepare(*trip)


def renew(sim: Simulation, key: str) -> None:
    """A map has been replaced. Its absent travellers take their new options, or are no more."""
    travellers, now = sim.game.travellers, sim.game.time.now
    entities = {entity.name: entity for entity in sim.game.atlas.level(key).entities}
    for (origin, name), actor in list(travellers.roll.items()):
        if origin != key or actor.is_spawned or actor.row != GONE:
            continue
        if isinstance(entity := entities.get(name), Character):
            travellers.redefine(actor, overridden(entity, actor.overrides or {}, sim.map.reading))
            travellers.start_over(actor, crossing.spot_of(sim, actor, now))
        else:
            travellers.strike_off(actor)
            travellers.removed.pop((origin, name), None)
    for visitor in travellers.passing(key):
        travellers.ask_review(visitor, is_stale=True)


def see_arrivals(sim: Simulation, *, is_news: bool) -> None:
    for actor in sim.game.travellers.take_arrivals():
        if (journey := actor.journey) and journey.review_from is not None:
            review(sim, actor)
        if journey and actor.row == GONE and journey.leg_at(sim.game.time.now).map == sim.map.key:
            crossing.come(sim, actor, is_news=is_news)
            if actor.row != GONE and journey.is_pursuing:
                _take_up_pursuit(sim, actor)


def retry_blocked(sim: Simulation) -> None:
    travellers = sim.game.travellers
    for key in travellers.blocked:
        travellers.ask_review(travellers.roll[key], is_stale=True)


def note_changed_maps(sim: Simulation) -> None:
    """Have those who have yet to cross a map that has changed look for their way again."""
    travellers, now = sim.game.travellers, sim.game.time.now
    if not travellers.changed_maps:
        return
    for key in travellers.changed_maps:
        for actor in travellers.passing(key):
            journey, is_here = journey_of(actor), actor.row != GONE
            is_ahead = (leg.map == key and (is_here or leg.end > now) for leg in journey.legs)
            if journey.stage == "going" and any(is_ahead):
                travellers.ask_review(actor, is_stale=True)
    travellers.changed_maps.clear()
    retry_blocked(sim)


def course_due(sim: Simulation, actor: Actor) -> Course | None:
    """The course that a review would give a traveller, if it is to have another."""
    game, journey = sim.game, journey_of(actor)
    if journey.review_from is None or journey.is_pursuing:
        return None
    if actor.row != GONE and (not sim.map.exists(actor) or "dead" in actor.states):
        return None
    if journey.leader is not None:
        # Only another entry of its own takes a follower from its leader.
        if courses.entry_now(game, actor) == journey.entry:
            return None
    elif courses.is_settled(game, actor):
        return None
    time = game.time.now
    if actor.row == GONE:
        time = max(journey.review_from, courses.entry_began(game, actor))
    return courses.course_from(game, sim.ways, actor, crossing.spot_of(sim, actor, time), time)


def review(sim: Simulation, actor: Actor) -> bool:
    """Returns whether the traveller was given a course."""
    _part_company(sim, actor)
    journey, course = journey_of(actor), course_due(sim, actor)
    journey.review_from, journey.is_stale = None, False
    was = journey.stage, journey.entry, journey.legs[0].points[-1]
    if course is not None:
        adopt(sim, actor, course)
    if actor.row == GONE:
        _join_leader(sim, actor)
    elif was != (journey.stage, journey.entry, journey.legs[0].points[-1]):
        # One that is only told the same again walks on without a pause.
        crossing.take_up(sim, actor)
    return course is not None


def _part_company(sim: Simulation, actor: Actor) -> None:
    """One who no longer follows stays where that left it, or else goes back to its stop."""
    game, journey, definition = sim.game, journey_of(actor), actor.definition
    if journey.leader is not None:
        if leader_of(game, actor) != journey.leader[-1]:
            spot = crossing.spot_of(sim, actor, game.time.now)
            game.travellers.set_leader(actor, None)
            game.travellers.start_over(actor, spot)
    elif actor.row != GONE and journey.stage == "there" and isinstance(definition, Character):
        may_follow = isinstance(it := definition.behavior, Companion) and it.leaders()
        journey.is_stale |= bool(may_follow) and leader_of(game, actor) is None


def _join_leader(sim: Simulation, actor: Actor) -> None:
    """Off the running map, a follower is with its leader from when both are on one map."""
    game, journey, now = sim.game, journey_of(actor), sim.game.time.now
    if journey.leader is not None or journey.stage != "there" or courses.is_held(game, actor):
        return
    leader = ahead = game.travellers.named(leader_of(game, actor) or "")
    while ahead is not None and ahead is not actor and (key := journey_of(ahead).leader):
        ahead = game.travellers.roll.get(key)
    if leader is None or leader.row != GONE or ahead is actor:
        return
    if crossing.spot_of(sim, leader, now).map == journey.spot_at(now).map:
        game.travellers.set_leader(actor, key_of(leader))


def adopt(sim: Simulation, actor: Actor, course: Course) -> None:
    game, journey, travellers = sim.game, journey_of(actor), sim.game.travellers
    if course.stage != "blocked":
        travellers.blocked.pop(key_of(actor), None)
    elif (journey.stage, journey.entry) != ("blocked", course.entry):
        if not travellers.blocked:
            sim.ways.seen_version = sim.router.version
        travellers.blocked[key_of(actor)] = None
        stop = courses.stop_of(game, sim.ways, actor, course.entry)
        goal = game.atlas.title(stop.map if stop else journey.origin)
        sim.emit(WayBlocked(actor.name, game.frame, goal, course.obstacle))
    journey.entry, journey.stage, legs, journey.obstacle = course
    travellers.set_leader(actor, None)
    travellers.set_legs(actor, legs)


def _end_leg(sim: Simulation, actor: Actor) -> None:
    if not sim.map.exists(actor) or actor in sim.game.directors or "dead" in actor.states:
        return
    journey, travellers = journey_of(actor), sim.game.travellers
    leg, *onward = journey.legs
    if leg.exit is None:
        journey.stage = "there"
        travellers.set_legs(actor, resting(Spot(leg.map, leg.points[-1])))
        crossing.take_up(sim, actor)
    elif any(it in sim.game.directors for it, _ in crossing.followers_of(sim, actor)):
        arbitration.replan(sim, actor)  # It waits for a follower whom a script has.
    elif sim.map.present(leg.exit):
        if journey.review_from is not None:
            journey.review_from = sim.game.time.now
        crossing.leave(sim, actor, _delayed(onward, sim.game.time.now - leg.end))
    else:
        travellers.ask_review(actor, is_stale=True)
        arbitration.replan(sim, actor)


def _delayed(legs: list[Leg], ticks: int) -> tuple[Leg, ...]:
    replace = msgspec.structs.replace
    return tuple(replace(leg, start=leg.start + ticks, end=leg.end + ticks) for leg in legs)


def _take_up_pursuit(sim: Simulation, actor: Actor) -> None:
    """It comes out of the exit, and looks where the player went. Afterwards it goes home."""
    journey = journey_of(actor)
    journey.is_pursuing = False
    sim.game.travellers.ask_review(actor, is_stale=True)
    if sim.map.exists(actor):
        player = sim.handles[sim.game.player]
        sim.hooks.call(actor, lambda *_: decisions.stir(sim, actor, Stimulus(called_to=player.pos)))
