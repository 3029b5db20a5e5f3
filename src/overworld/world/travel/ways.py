"""The ways through all of a game's maps. What it caches never changes an answer."""

import math
from functools import partial
from typing import NamedTuple

from overworld.characters.character import Character
from overworld.core.geometry.units import FRAME_RATE, Units
from overworld.world.navigation.router import Mover, Router
from overworld.world.physics.queries import Queries
from overworld.world.physics.shapes import stopping_bits
from overworld.world.state.actor import Actor
from overworld.world.state.game import Game, RecordedFacts
from overworld.world.state.journeys import Leg, Spot
from overworld.world.state.map import Map
from overworld.world.state.records import Record
from overworld.world.state.time import TICKS_A_FRAME
from overworld.world.state.wiring import Source
from overworld.world.travel.graph import Graph, Stretch
from overworld.world.travel.grounds import Landmark, MapGround, gateways_of, slow_doors_of
from overworld.world.travel.unseen import UnseenMap

_EXIT_REACH = 0.55
"""Past a body's radius. It then touches an exit that is a tile wide."""
_NEXT_TILE = 1.05
_MOST_GRAPHS = 32


class Gait(NamedTuple):
    """All that a journey depends on in the one who makes it."""

    mover: Mover
    speed: float
    is_on_grid: bool

    @classmethod
    def of(cls, actor: Actor, units: Units) -> "Gait":
        walker, scale = actor.definition, units.tile_size
        assert isinstance(walker, Character)
        team = walker.team_name if walker.opens_doors else ""
        mover = Mover(walker.radius / scale, stopping_bits(walker, walker.granted), team)
        return cls(mover, 0.0 if walker.pinned else walker.speed / scale, walker.movement == "grid")

    @property
    def exit_reach(self) -> float:
        """How near to its spot on an exit it must come. Someone may be standing on that."""
        return _NEXT_TILE if self.is_on_grid else self.mover.radius + _EXIT_REACH

    def timed(self, stretches: list[Stretch], start: int) -> tuple[Leg, ...] | None:
        """None if there is a way to go, and it cannot walk."""
        legs = []
        for key, path, exit_ in stretches:
            length = path.grid_length if self.is_on_grid else path.length
            length = max(length - (0.0 if exit_ is None else self.exit_reach), 0.0)
            if (length or exit_) and not self.speed:
                return None
            frames = math.ceil((length / self.speed + path.delay) * FRAME_RATE) if length else 1
            legs.append(
                Leg(key, path.points, start, start := start + frames * TICKS_A_FRAME, exit_)
            )
        return tuple(legs)


class Ways:
    def __init__(self, game: Game, map_: Map, router: Router, queries: Queries) -> None:
        self._game, self._map, self._router, self._queries = game, map_, router, queries
        self.seen_version = router.version
        """The running map's, when those who had no way last looked for one."""
        self.assumes_open = False
        """For finding the stops that can never be reached: whatever can open is open."""
        self._stand_in: Record | None = None
        self._unseen: dict[str, UnseenMap] = {}
        self._readers: dict[Source, list[str]] = {}
        self._grounds: dict[str, MapGround] = {}
        self._outdated: set[str] | None = None
        """None if all may be."""
        self._live_version = -1
        self._graphs: dict[Mover, Graph] = {}
        self._version = 0

    def inherit(self, other: "Ways") -> None:
        """Keep what was worked out for another running map, or before a restore."""
        self._unseen, self._graphs, self._version = other._unseen, other._graphs, other._version + 1

    def forget(self) -> None:
        """The game has other maps, or other records of them."""
        self._outdated = None

    def stand_in(self, record: Record | None) -> None:
        """Judge the running map by a record, as the others are, or with None as it is again."""
        self._stand_in = record
        self.forget()

    def notice(self, fact: Source) -> list[str]:
        """Something has changed. Returns the maps whose ground may have changed with it."""
        if not self._game.travellers.need_routes:
            self.forget()
            return []
        if self._outdated is None:
            self._refresh()
        keys = self._readers.get(fact, [])
        if self._outdated is not None:
            self._outdated.update(keys)
        return keys

    def ground(self, key: str) -> MapGround | None:
        """None for a map that is missing, or that no journey can reach."""
        self._refresh()
        return self._grounds.get(key)

    def prepare(self, gait: Gait, goal_map: str) -> None:
        self._graph(gait.mover).prepare(goal_map)

    def legs(self, gait: Gait, start: Spot, goal: Spot, time: int) -> tuple[Leg, ...] | None:
        """The cheapest journey that sets out at a time, if there is any."""
        graph = self._graph(gait.mover)
        if start.map not in self._grounds or goal.map not in self._grounds:
            return None
        goal = Spot(goal.map, self._grounds[goal.map].footing(goal.at, gait.mover))
        stretches = graph.way(start, goal)
        return gait.timed(stretches, time) if stretches else None

    def _graph(self, mover: Mover) -> Graph:
        self._refresh()
        if mover not in self._graphs:
            if len(self._graphs) >= _MOST_GRAPHS:
                self._graphs.clear()
            self._graphs[mover] = Graph(mover)
        graph = self._graphs[mover]
        if graph.version != self._version:
            graph.update(self._grounds, self._game.atlas.key_for)
            graph.version = self._version
        return graph

    def _refresh(self) -> None:
        game, here = self._game, self._map.key
        if self._outdated is None:
            keys = sorted(filter(game.atlas.has, {*game.travellers.maps, *game.records}))
            self._readers, self._outdated = {}, set()
            self._use({key: self._ground_of(key) for key in keys})
            for key in keys:
                for fact in () if self._is_live(key) else self._unseen[key].facts:
                    self._readers.setdefault(fact, []).append(key)
        if self._is_live(here) and self._live_version != self._router.version:
            self._outdated.add(here)
        if self._outdated:
            self._use(self._grounds | {key: self._ground_of(key) for key in self._outdated})
            self._outdated.clear()

    def _use(self, grounds: dict[str, MapGround]) -> None:
        if grounds != self._grounds:
            self._grounds, self._version = grounds, self._version + 1

    def _is_live(self, key: str) -> bool:
        return key == self._map.key and self._stand_in is None

    def _ground_of(self, key: str) -> MapGround:
        map_ = self._map
        if self._is_live(key):
            self._live_version = self._router.version
            gateways = gateways_of(filter(map_.exists, map_.residents), self._queries)
            doors = slow_doors_of(map_, self._queries)
            landmark = partial(_live_landmark, self._game, map_)
            return MapGround(map_.level, self._router, gateways, doors, landmark)
        return self.unseen_ground(key)

    def unseen_ground(self, key: str) -> MapGround:
        """That of a map which is not running, as its record and the game's flags have it."""
        game, map_ = self._game, self._map
        level, record = game.atlas.level(key), game.records.get(key)
        record = self._stand_in if key == map_.key else record
        unseen = self._unseen.get(key)
        if unseen is None or unseen.level is not level or unseen.record is not record:
            unseen = self._unseen[key] = UnseenMap(key, level, record)
        return unseen.ground(None if self.assumes_open else RecordedFacts(game, record))


def _live_landmark(game: Game, map_: Map, name: str) -> Landmark | None:
    """As on any other map, one that moves stands for the place where it starts."""
    actor = game.travellers.roll.get((map_.key, name)) or map_.by_name.get(name)
    if actor is None or game.origin_of(actor) != map_.key:
        return None
    return Landmark(map_.units.to_tiles(actor.definition.at), actor.definition.inside)
