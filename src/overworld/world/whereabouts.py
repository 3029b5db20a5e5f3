"""`world.clock` and `world.where`."""

from typing import NamedTuple

import msgspec

from overworld.core.geometry.units import XY
from overworld.core.vocabulary.calendar import DAY, HOUR, TIME, time_text, weekday_at
from overworld.core.vocabulary.conditions import holds
from overworld.world.arguments import argument
from overworld.world.gameplay import clock, crossing, journeys
from overworld.world.simulation import Simulation
from overworld.world.state.actor import GONE, Actor
from overworld.world.state.journeys import Journey, Spot
from overworld.world.state.records import Record
from overworld.world.state.travellers import WITH_THE_PLAYER, journey_of
from overworld.world.travel import courses


class Clock:
    """The game's time. It stops while the world is held."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim

    def __repr__(self) -> str:
        return f"<Clock day {self.day} ({self.weekday}), {self.time}>"

    @property
    def day(self) -> int:
        """From 1, which is a Monday. Days turn at midnight."""
        return self._minutes // DAY + 1

    @property
    def weekday(self) -> str:
        """`mon` to `sun`."""
        return weekday_at(self._minutes)

    @property
    def time(self) -> str:
        """As in `08:30`."""
        return time_text(self._minutes)

    @property
    def hour(self) -> int:
        return self._minutes % DAY // HOUR

    @property
    def minute(self) -> int:
        return self._minutes % HOUR

    def skip_to(self, time: str) -> None:
        """Go to the next such time of day, with everyone where they would be by then. No frame
        runs, and timers and scripts are left alone."""
        clock.skip_to(self._sim, argument("time", TIME, time))
        self._sim.hooks.raise_between_frames()

    @property
    def _minutes(self) -> int:
        return self._sim.game.time.minutes or 0


class Place(NamedTuple):
    """Where something is, on whichever map."""

    map: str
    """As `world.map_name` gives it."""
    pos: XY


def place_of(sim: Simulation, actor: Actor) -> Place | None:
    """None while the entity does not exist."""
    if not (courses.exists(sim.game, actor) if actor.row == GONE else sim.map.exists(actor)):
        return None
    return place_at(sim, _spot_now(sim, actor))


def place_at(sim: Simulation, spot: Spot) -> Place:
    atlas = sim.game.atlas
    return Place(atlas.title(spot.map), atlas.level(spot.map).units.from_tiles(*spot.at))


def spots_elsewhere(sim: Simulation) -> dict[str, Spot | None]:
    """Where those who stay on the other maps that the game knows will be found, if they exist."""
    game, spots = sim.game, dict[str, Spot | None]()
    for key in dict.fromkeys([*game.records, *game.travellers.maps, *game.atlas.added]):
        if key == sim.map.key or not game.atlas.has(key):
            continue
        level, record = game.atlas.level(key), game.records.get(key) or Record()
        for entity in (*level.entities, *record.spawned):
            name, kept = entity.name, record.kept.get(entity.name)
            if not (name in spots or name in record.removed or game.travellers.has((key, name))):
                at = kept.place[:2] if kept and kept.place else level.units.to_tiles(entity.at)
                exists = holds(entity.exists_when, game.facts_on(key))
                spots[name] = Spot(key, at) if exists else None
    return spots


def journey_now(sim: Simulation, actor: Actor) -> Journey:
    """An absent traveller's journey, as it will be once a review that it waits for is done."""
    journey = journey_of(actor)
    if (course := journeys.course_due(sim, actor)) is None:
        return journey
    return msgspec.structs.replace(journey, leader=None, **course._asdict())


def _spot_now(sim: Simulation, actor: Actor) -> Spot:
    game = sim.game
    if actor.row != GONE:
        return crossing.spot_of(sim, actor, game.time.now)
    journey = journey_now(sim, actor)
    if journey.leader is None:
        return journey.spot_at(game.time.now)
    is_with_player = journey.leader == WITH_THE_PLAYER
    return _spot_now(sim, game.player if is_with_player else game.travellers.roll[journey.leader])
