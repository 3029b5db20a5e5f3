"""The passing of the game's time, by frames or by a skip."""

from overworld.core.errors import input_error
from overworld.core.vocabulary.calendar import DAY, HOUR, weekday_at
from overworld.core.vocabulary.conditions import time_fact
from overworld.core.vocabulary.events import DayChanged, HourChanged
from overworld.world.gameplay import crossing, journeys, records
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.journeys import Leg, Spot, resting
from overworld.world.state.time import TICKS_A_FRAME
from overworld.world.state.travellers import journey_of
from overworld.world.travel import courses

_TIME_FACTS = [time_fact(minute) for minute in range(DAY)]


def tick(sim: Simulation) -> None:
    time = sim.game.time
    was, time.now = time.now, time.now + TICKS_A_FRAME
    if time.minute and (before := was // time.minute) != (after := time.now // time.minute):
        for minute in range(before + 1, after + 1):
            sim.map.wiring.changed(_TIME_FACTS[minute % DAY])
        _announce(sim, before, after)


def skip_to(sim: Simulation, time_of_day: int) -> None:
    """Go to the next such time. The work is in the entries passed, and not in the frames."""
    time = sim.game.time
    if (before := time.minutes) is None:
        raise input_error("the game has no clock any more", "Test world.clock first.")
    after = before + ((time_of_day - before) % DAY or DAY)
    with Skip(sim) as skip:
        for minute in range(before + 1, after + 1):
            skip.reach(minute)
    _announce(sim, before, after)


class Skip:
    """While time is skipped no frame runs, so travellers on the running map move as others do."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._travellers = sim, sim.game.travellers
        self._lifted: dict[Actor, tuple[object, ...]] = {}
        """Each with the course that it had."""
        self._held: list[Actor] = []

    def __enter__(self) -> "Skip":
        sim, travellers = self._sim, self._travellers
        if not travellers.roll:
            return self
        journeys.settle(sim)
        sim.ways.stand_in(records.record_of(sim))
        for actor in filter(sim.map.exists, sim.map.residents):
            if (journey := actor.journey) is not None and _is_free(sim, actor):
                journey.is_stale |= journey.stage == "going"
                travellers.set_legs(actor, resting(crossing.spot_of(sim, actor, sim.game.time.now)))
                travellers.ask_review(actor)
                self._lifted[actor] = journey.stage, journey.entry, journey.legs
        self._settle()
        return self

    def reach(self, minute: int) -> None:
        time = self._sim.game.time
        time.skipped += minute * time.minute - time.now
        time.now = minute * time.minute
        self._sim.map.wiring.changed(_TIME_FACTS[minute % DAY])
        if self._travellers.has_reviews:
            self._settle()

    def __exit__(self, *_: object) -> None:
        sim = self._sim
        sim.ways.stand_in(None)
        # Those who stay come first, as they may follow one who leaves.
        for actor in sorted(self._lifted, key=self._is_elsewhere):
            journey = actor.journey if actor.row != GONE else None
            if journey and self._lifted[actor] != (journey.stage, journey.entry, journey.legs):
                self._set_down(actor)
        for actor in self._held:
            if actor.journey is not None:
                self._travellers.ask_review(actor)
        journeys.see_arrivals(sim, is_news=True)

    def _is_elsewhere(self, actor: Actor) -> bool:
        sim, journey = self._sim, actor.journey
        return journey is not None and journey.leg_at(sim.game.time.now).map != sim.map.key

    def _settle(self) -> None:
        sim, game = self._sim, self._sim.game
        journeys.note_changed_maps(sim)
        self._travellers.pass_all_notices()
        while actor := self._travellers.next_review():
            journey = journey_of(actor)
            if actor.row == GONE:
                journey.is_stale |= journey.is_pursuing
                journey.is_pursuing = False
                journeys.review(sim, actor)
                continue
            journey.review_from = None
            if actor not in self._lifted:
                self._held.append(actor)
            elif not courses.is_settled(game, actor):
                journey.is_stale, now = False, game.time.now
                course = courses.course_from(game, sim.ways, actor, journey.spot_at(now), now)
                journeys.adopt(sim, actor, course)

    def _set_down(self, actor: Actor) -> None:
        sim, journey, now = self._sim, journey_of(actor), self._sim.game.time.now
        leg: Leg = journey.leg_at(now)
        ahead = journey.legs[journey.legs.index(leg) :]
        if leg.map != sim.map.key:
            crossing.leave(sim, actor, ahead)
            return
        at, heading = leg.pose_at(now)
        if now >= journey.legs[-1].end:
            journey.stage = "there" if journey.stage == "going" else journey.stage
            ahead = resting(Spot(leg.map, at))
        self._travellers.set_legs(actor, ahead)
        sim.placement.teleport(actor, at)
        if heading is not None:
            sim.bodies.set_facing(actor.row, heading)
        crossing.take_up(sim, actor, at_once=True)
        if actor.row != GONE:
            crossing.gather(sim, actor)


def _is_free(sim: Simulation, actor: Actor) -> bool:
    """A skip leaves scripts alone, and so those whom they direct."""
    return actor not in sim.game.directors and not courses.is_held(sim.game, actor)


def _announce(sim: Simulation, before: int, after: int) -> None:
    frame = sim.game.frame
    if before // DAY != after // DAY:
        sim.emit(DayChanged(None, frame, after // DAY + 1, weekday_at(after)))
    if before // HOUR != after // HOUR:
        sim.emit(HourChanged(None, frame, after % DAY // HOUR))
