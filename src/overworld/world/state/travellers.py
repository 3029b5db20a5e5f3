"""The entities that belong to the game and to no one map, with the indexes that let them rest.

A traveller off the running map costs nothing until its course is due for a review, or its journey
brings it onto that map.
"""

import bisect
import heapq
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from overworld.characters.character import Character
from overworld.characters.schedule import Schedule, facts_deciding
from overworld.core.entity import PLAYER, Companion, EntityDef
from overworld.core.vocabulary.conditions import facts_read
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.journeys import Journey, Leg, Spot, Ticks, TravellerKey, resting
from overworld.world.state.time import Time
from overworld.world.state.wiring import Source

WITH_THE_PLAYER: TravellerKey = ("", PLAYER)
_Group = dict[TravellerKey, None]
_TOLD_AT_ONCE = 100


class Notice(NamedTuple):
    """A change that so many read that they are told of it over several frames."""

    fact: tuple[str, str]
    time: Ticks
    last_told: TravellerKey | None = None


def journey_of(actor: Actor) -> Journey:
    assert actor.journey is not None
    return actor.journey


def key_of(actor: Actor) -> TravellerKey:
    return journey_of(actor).origin, actor.name


def schedule_of(actor: Actor) -> Schedule:
    return actor.definition.schedule if isinstance(actor.definition, Character) else ()


class Travellers:
    """No result depends on the order within an index, which a restore does not keep."""

    def __init__(self, time: Time) -> None:
        self.roll: dict[TravellerKey, Actor] = {}
        self.names: dict[str, _Group] = {}
        self.removed: _Group = {}
        """Those of the levels' own that were removed for good."""
        self.maps: list[str] = []
        """In a game with a clock, all that it can reach."""
        self.changed_maps: set[str] = set()
        """Those whose doors or exits may be otherwise than when journeys were planned."""
        self.notices: list[Notice] = []
        self.blocked: _Group = {}
        self.reached: list[Actor] = []
        """Those that came to the end of a leg in this frame."""
        self._time, self._here = time, ""
        self._hops: Mapping[str, int] = {}
        self._homing: _Group = {}
        self._readers: dict[tuple[str, str], list[TravellerKey]] = {}
        """In order."""
        self._passing: dict[str, _Group] = {}
        self._led: dict[TravellerKey, _Group] = {}
        self._reviews: list[tuple[int, TravellerKey]] = []
        self._arrivals: list[tuple[int, TravellerKey]] = []

    def add(self, actor: Actor) -> None:
        """Put an actor that has a journey on the roll."""
        key, journey = key_of(actor), journey_of(actor)
        self.roll[key] = actor
        self.names.setdefault(actor.name, {})[key] = None
        self._subscribe(actor)
        if journey.leader is not None:
            self._led.setdefault(journey.leader, {})[key] = None
        if journey.stage == "blocked":
            self.blocked[key] = None
        if journey.goes_home:
            self._homing[key] = None
        self.set_legs(actor, journey.legs)

    def strike_off(self, actor: Actor) -> None:
        key, journey = key_of(actor), journey_of(actor)
        if not actor.is_spawned and (actor.definition.persistent or schedule_of(actor)):
            self.removed[key] = None
        for follower in self.led_by(key):
            # It is left where its leader was.
            self.set_leader(follower, journey.leader)
            self.start_over(follower, journey.spot_at(self._time.now))
        self.set_leader(actor, None)
        groups = [self.names[actor.name], self.blocked, self._homing]
        self._unsubscribe(actor)
        groups += (self._passing[leg.map] for leg in journey_of(actor).legs)
        for group in groups:
            group.pop(key, None)
        if not self.names[actor.name]:
            del self.names[actor.name]
        del self.roll[key]
        actor.journey = actor.doing = None

    def start_over(self, actor: Actor, spot: Spot | None = None) -> None:
        """Have a traveller's course decided anew, from where it is or from a spot."""
        journey = journey_of(actor)
        journey.stage, journey.entry, journey.obstacle, actor.doing = "undecided", None, "", None
        self.blocked.pop(key_of(actor), None)
        if spot is not None:
            self.set_legs(actor, resting(spot))
        self.ask_review(actor)

    def redefine(self, actor: Actor, definition: EntityDef) -> None:
        self._unsubscribe(actor)
        actor.definition = definition
        self._subscribe(actor)

    def send_home(self, actor: Actor) -> None:
        """From now on, with no entry in force it goes to its start."""
        journey_of(actor).goes_home, self._homing[key_of(actor)] = True, None

    @property
    def need_routes(self) -> bool:
        """Followers alone need none, so a game with only those reads no other map."""
        return bool(self._time.minute or self._homing)

    def has(self, key: TravellerKey) -> bool:
        """Whether a level's entity has become a traveller, and so is not its map's any more."""
        return key in self.roll or key in self.removed

    def named(self, name: str) -> Actor | None:
        keys = self.names.get(name)
        return self.roll[min(keys)] if keys else None

    def passing(self, map_key: str) -> list[Actor]:
        """Those with a leg on a map, be it past."""
        return self._actors(self._passing.get(map_key, ()))

    def led_by(self, leader: TravellerKey) -> list[Actor]:
        return self._actors(self._led.get(leader, ()))

    def set_leader(self, actor: Actor, leader: TravellerKey | None) -> None:
        key, journey = key_of(actor), journey_of(actor)
        if journey.leader is not None:
            del self._led[journey.leader][key]
        journey.leader = leader
        if leader is not None:
            self._led.setdefault(leader, {})[key] = None

    def set_legs(self, actor: Actor, legs: tuple[Leg, ...]) -> None:
        key, journey = key_of(actor), journey_of(actor)
        for leg in journey.legs:
            self._passing.get(leg.map, {}).pop(key, None)
        journey.legs = legs
        for leg in legs:
            self._passing.setdefault(leg.map, {})[key] = None
        self.expect(actor)
        if journey.review_from is not None:
            self._queue(key, journey)

    def look_from(self, here: str, hops: Mapping[str, int]) -> None:
        """The running map is another. `hops` says how many maps away from it each is."""
        self._here, self._hops, self._reviews, self._arrivals = here, hops, [], []
        for key, actor in self.roll.items():
            if (journey := journey_of(actor)).review_from is not None:
                self._queue(key, journey)
        for actor in self.passing(here):
            self.expect(actor)

    # --- Reviews ---

    def notice(self, fact: Source) -> None:
        """Something has changed that a schedule may read."""
        readers = self._readers.get(fact, ())
        if len(readers) <= _TOLD_AT_ONCE:
            for key in readers:
                self._ask(key, self._time.now)
        elif not any(each.fact == fact and each.last_told is None for each in self.notices):
            self.notices.append(Notice(fact, self._time.now))

    def pass_notice(self) -> None:
        """Tell some more of the many who read what has changed."""
        fact, time, last_told = self.notices[0]
        readers = self._readers.get(fact, [])
        first = 0 if last_told is None else bisect.bisect_right(readers, last_told)
        for key in readers[first : first + _TOLD_AT_ONCE]:
            self._ask(key, time)
        if first + _TOLD_AT_ONCE < len(readers):
            self.notices[0] = Notice(fact, time, readers[first + _TOLD_AT_ONCE - 1])
        else:
            del self.notices[0]

    def pass_all_notices(self) -> None:
        while self.notices:
            self.pass_notice()

    def ask_review(self, actor: Actor, *, is_stale: bool = False) -> None:
        journey_of(actor).is_stale |= is_stale
        self._ask(key_of(actor), self._time.now)

    def next_review(self) -> Actor | None:
        """The nearest to the player come first, as the others can be late unseen."""
        while self._reviews:
            hops, key = heapq.heappop(self._reviews)
            journey = actor.journey if (actor := self.roll.get(key)) else None
            # One whose legs have changed since is in the queue again.
            if journey and journey.review_from is not None and hops == self._hops_to(journey):
                return actor
        return None

    @property
    def has_reviews(self) -> bool:
        return bool(self._reviews or self.notices or self.changed_maps)

    @property
    def has_work(self) -> bool:
        is_due = bool(self._arrivals) and self._arrivals[0][0] <= self._time.now
        return is_due or bool(self._reviews or self.notices or self.reached or self.changed_maps)

    # --- Arrivals ---

    def expect(self, actor: Actor) -> None:
        """Note when an absent traveller's journey next has it on the running map."""
        journey, now = journey_of(actor), self._time.now
        if actor.row == GONE and journey.leader is None:
            for leg in journey.legs:
                if leg.map == self._here and (leg.end > now or leg is journey.legs[-1]):
                    heapq.heappush(self._arrivals, (leg.start, key_of(actor)))
                    return

    def take_arrivals(self) -> list[Actor]:
        """The absent travellers that are on the running map by now."""
        due, now = set[TravellerKey](), self._time.now
        while self._arrivals and self._arrivals[0][0] <= now:
            due.add(heapq.heappop(self._arrivals)[1])
        arrived = []
        for actor in self._actors(due & self.roll.keys()):
            journey = journey_of(actor)
            if journey.leg_at(now).map != self._here:
                self.expect(actor)
            elif actor.row == GONE and journey.leader is None:
                arrived.append(actor)
        return arrived

    def _subscribe(self, actor: Actor) -> None:
        for fact in set(_facts_of(actor)):
            bisect.insort(self._readers.setdefault(fact, []), key_of(actor))

    def _unsubscribe(self, actor: Actor) -> None:
        for fact in set(_facts_of(actor)):
            self._readers[fact].remove(key_of(actor))

    def _ask(self, key: TravellerKey, time: int) -> None:
        journey = journey_of(self.roll[key])
        if journey.review_from is None:
            journey.review_from = time
            self._queue(key, journey)

    def _queue(self, key: TravellerKey, journey: Journey) -> None:
        heapq.heappush(self._reviews, (self._hops_to(journey), key))

    def _hops_to(self, journey: Journey) -> int:
        return self._hops.get(journey.legs[-1].map, 0)

    def _actors(self, keys: Iterable[TravellerKey]) -> list[Actor]:
        return [self.roll[key] for key in sorted(keys)]


def _facts_of(actor: Actor) -> Iterator[Source]:
    yield from facts_deciding(schedule_of(actor))
    yield from facts_read(actor.definition.exists_when)
    if isinstance(actor.definition, Character):
        for behavior in actor.definition.wired_behaviors():
            if isinstance(behavior, Companion) and behavior.leaders():
                for test in behavior.conditions():
                    yield from facts_read(test)
