"""Sweeps: minds that have lost a target share out the places where it could have gone.

All that a sweep knows is where the target was last sensed, the map, and what its members have seen.
"""

import math

import numpy as np

from overworld.characters.character import Character
from overworld.core.entity import Hideout
from overworld.core.geometry.ground import GATED
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.kernels.arrays import FloatTable
from overworld.kernels.perception import sweeping
from overworld.kernels.spatial.field import Field, distance_at, distance_grid
from overworld.world.ai.fields import Fields
from overworld.world.ai.lighting import Lighting
from overworld.world.ai.senses import Senses
from overworld.world.physics.bodies import Bodies
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor
from overworld.world.state.map import NOBODY, Map
from overworld.world.state.searches import Search

_RADIUS = 18.0
"""How far a target is taken to go, by the way that it would walk."""
_LIKELY = 7.0
"""A place this far along is half as likely as the last known one."""
_SPOT_WORTH = 30.0
"""A hiding spot counts as so many tiles of floor."""
_SAME_HUNT = 10.0
_SAME_PLACE = 1.0
_WITHIN_REACH = 1.5
_COLUMNS = sweeping.IS_SPOT + 1


class Searches:
    def __init__(
        self,
        map_: Map,
        bodies: Bodies,
        queries: Queries,
        senses: Senses,
        lighting: Lighting,
        fields: Fields,
    ) -> None:
        self._map, self._bodies, self._queries = map_, bodies, queries
        self._senses, self._lighting, self._fields = senses, lighting, fields

    def of(self, actor: Actor) -> Search | None:
        if not _is_searching(actor):
            return None
        return next((it for it in self._map.searches if actor.name in it.members), None)

    def begin(self, actor: Actor, origin: XY, since: int) -> Search:
        """Join the team's search near there. Later news of the target starts it afresh."""
        assert isinstance(actor.definition, Character)
        team, searches = actor.definition.team_name, self._map.searches
        for search in searches:
            search.members.pop(actor.name, None)
            self._drop_leavers(search)
        searches[:] = [search for search in searches if search.members]
        near = (
            it for it in searches if it.team == team and distance(it.origin, origin) <= _SAME_HUNT
        )
        if (joined := next(near, None)) is None:
            searches.append(joined := Search(team, origin, since, self._places(actor, origin), {}))
        elif since > joined.since and distance(joined.origin, origin) > _SAME_PLACE:
            joined.origin, joined.since, joined.places = origin, since, self._places(actor, origin)
        joined.members[actor.name] = None
        return joined

    def look(self, actor: Actor, search: Search, *, has_arrived: bool) -> bool:
        """Strike out what a member sees. Returns whether its own place is done with."""
        self._lighting.look_anew()
        places, goal = _table_of(search), search.members[actor.name]
        sweeping.clear_seen(self._map.arrays, actor.row, places)
        chances = places[:, sweeping.CHANCE].tolist()
        search.places = [it for it, chance in zip(search.places, chances, strict=True) if chance]
        if goal is not None and has_arrived:
            # Also one that it could not get to, or it would try again and again.
            search.places = [place for place in search.places if place[:2] != goal]
            self._search_spots(actor, goal)
        return goal is not None and all(place[:2] != goal for place in search.places)

    def next_place(self, actor: Actor, search: Search) -> XY | None:
        self.look(actor, search, has_arrived=False)
        self._drop_leavers(search)
        taken = [it for name, it in search.members.items() if it and name != actor.name]
        claims = np.array(taken, float).reshape(-1, len("xy"))
        here = self._bodies.position(actor.row)
        field = self._field(actor, here, 2 * _RADIUS + distance(here, search.origin))
        best = sweeping.best_place(self._map.arrays, field, _table_of(search), claims)
        goal = search.members[actor.name] = None if best == NOBODY else search.places[best][:2]
        return goal

    def _drop_leavers(self, search: Search) -> None:
        present = self._map.present
        search.members = {n: it for n, it in search.members.items() if _is_searching(present(n))}

    def _field(self, actor: Actor, point: XY, limit: float) -> Field:
        return self._fields.around(point, limit, self._bodies.stopped_by(actor.row) & ~GATED)

    def _places(self, actor: Actor, origin: XY) -> list[tuple[float, float, float, float, float]]:
        m, field, reach = self._map.arrays, self._field(actor, origin, _RADIUS), int(_RADIUS)
        steps = np.arange(-reach, reach + 1) + 0.5
        xs, ys = (it.ravel() for it in np.meshgrid(*(steps + math.floor(at) for at in origin)))
        ways = np.zeros(len(xs))
        distance_grid(m, field, xs, ys, ways)
        near = zip(*(it[ways <= _RADIUS].tolist() for it in (xs, ys, ways)), strict=True)
        places = [(x, y, self._map.surface.at(x, y)[1], _chance(way), 0.0) for x, y, way in near]
        for row in self._spots_near(origin, _RADIUS):
            x, y = self._bodies.position(row)
            if (way := distance_at(m, field, x, y)) <= _RADIUS:
                places = [place for place in places if place[:2] != (x, y)]
                places.append((x, y, self._bodies.z(row), _chance(way) * _SPOT_WORTH, 1.0))
        return places

    def _spots_near(self, point: XY, reach: float) -> list[int]:
        actors, rows = self._map.actors, self._queries.boxes_near(point, reach)
        return [row for row in rows if isinstance(actors[row].definition, Hideout)]

    def _search_spots(self, actor: Actor, goal: XY) -> None:
        if distance(self._bodies.position(actor.row), goal) > _WITHIN_REACH:
            return
        for spot in self._spots_near(goal, 0.0):
            if self._bodies.position(spot) == goal:
                rows = self._queries.rows_near(goal, self._senses.extent_of(spot))
                inside = [row for row in rows if self._queries.hiding_spot_of(row) == spot]
                self._senses.uncover(actor.row, spot, inside)


def _is_searching(actor: Actor | None) -> bool:
    return actor is not None and actor.awareness is not None and actor.awareness.alert == "search"


def _chance(way: float) -> float:
    return 1.0 / (1.0 + way * way / (_LIKELY * _LIKELY))


def _table_of(search: Search) -> FloatTable:
    return np.array(search.places, float).reshape(-1, _COLUMNS)


class ActorSweep:
    """The `Sweep` protocol of one actor, in the game's units."""

    def __init__(self, searches: Searches, map_: Map, actor: Actor, spot: XY) -> None:
        self._searches, self._map, self._actor, self._spot = searches, map_, actor, spot

    def begin(self, origin: XY, since: int) -> None:
        self._searches.begin(self._actor, self._map.units.to_tiles(origin), since)

    def look(self, *, has_arrived: bool) -> bool:
        return self._searches.look(self._actor, self._search, has_arrived=has_arrived)

    def next_place(self) -> XY | None:
        place = self._searches.next_place(self._actor, self._search)
        return place and self._map.units.from_tiles(*place)

    @property
    def _search(self) -> Search:
        """A mind that was told to sweep in mid-search has none yet."""
        origin, now = self._map.units.to_tiles(self._spot), self._map.timers.clock
        return self._searches.of(self._actor) or self._searches.begin(self._actor, origin, now)
