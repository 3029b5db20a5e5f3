"""The cheapest ways between maps, for one class of body."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.world.navigation.router import Mover
from overworld.world.state.journeys import Spot
from overworld.world.travel.grounds import Gateway, MapGround, Path

_CROSSING_COST = 0.01
"""Of two ways that are equally long, the one through fewer exits wins."""
_DIRECT = -1


class Crossing(NamedTuple):
    """An exit, and where it lets out."""

    map: str
    gateway: Gateway
    arrival: Spot


class Stretch(NamedTuple):
    """A way across one map."""

    map: str
    path: Path
    exit: str | None


_Tree = dict[int, tuple[float, int]]
"""Toward one crossing. For each, the cost on from where it lets out, and the next to take."""


class Graph:
    def __init__(self, mover: Mover) -> None:
        self.version = -1
        self._mover = mover
        self._grounds: Mapping[str, MapGround] = {}
        self._crossings: list[Crossing] = []
        self._out_of: dict[str, list[int]] = {}
        self._into: dict[str, list[int]] = {}
        self._before: list[list[tuple[int, float]]] = []
        """For each crossing, those from which it can be walked to, and at what cost."""
        self._trees: dict[int, _Tree] = {}

    def update(self, grounds: Mapping[str, MapGround], key_for: Callable[[str, str], str]) -> None:
        """Only maps that have changed are searched again, and trees last unless a cost has."""
        known, self._grounds = self._grounds, grounds
        crossings = list(self._find_crossings(key_for))
        if crossings != self._crossings:
            known, self._crossings, self._trees = {}, crossings, {}
            self._out_of, self._into, self._before = {}, {}, [[] for _ in crossings]
            for index, crossing in enumerate(crossings):
                self._out_of.setdefault(crossing.map, []).append(index)
                self._into.setdefault(crossing.arrival.map, []).append(index)
        for index, (key, gateway, _) in enumerate(crossings):
            if known.get(key) is not grounds[key]:
                before = [
                    (other, path.cost + _CROSSING_COST)
                    for other in self._into.get(key, ())
                    if (path := self._path(crossings[other].arrival, gateway))
                ]
                if before != self._before[index]:
                    self._before[index], self._trees = before, {}

    def prepare(self, goal_map: str) -> None:
        """Do ahead of time the work that all ways to a map share."""
        for last in self._into.get(goal_map, ()):
            self._tree(last)

    def way(self, start: Spot, goal: Spot) -> list[Stretch] | None:
        """Ways are tried in the order of the least that they could cost, so few are searched."""
        best: tuple[float, int, int] | None = None
        for least, middle, first, last in sorted(self._candidates(start, goal)):
            if best is not None and least >= best[0]:
                break
            if first == _DIRECT:
                paths = [self._path(start, goal.at)]
            else:
                paths = [self._path(start, self._crossings[first].gateway)]
                paths.append(paths[0] and self._path(self._crossings[last].arrival, goal.at))
            if None not in paths:
                for path in filter(None, paths):
                    middle += path.cost
                if best is None or middle < best[0]:
                    best = middle, first, last
        return best and list(self._stretches(start, goal, *best[1:]))

    def _find_crossings(self, key_for: Callable[[str, str], str]) -> Iterator[Crossing]:
        for key, ground in self._grounds.items():
            for gateway in ground.gateways:
                beyond = self._grounds.get(to := key_for(gateway.to, key))
                if not (beyond and (place := beyond.place(gateway.arrive))):
                    continue
                # An exit moves its arrival onto free ground. An edge has only the same place.
                if not any(gateway.seam) or beyond.has_room(place.at, self._mover):
                    yield Crossing(key, gateway, Spot(to, place.at))

    def _candidates(self, start: Spot, goal: Spot) -> Iterator[tuple[float, float, int, int]]:
        """The least cost of each, its cost between its first and last crossings, and those."""
        here, there = (self._grounds[spot.map].least_cost for spot in (start, goal))
        if start.map == goal.map:
            yield distance(start.at, goal.at) * here, 0.0, _DIRECT, _DIRECT
        firsts = [
            (first, self._crossings[first].gateway.least_distance(start.at) * here)
            for first in self._out_of.get(start.map, ())
        ]
        for last in self._into.get(goal.map, ()):
            tree, after = self._tree(last), distance(self._crossings[last].arrival.at, goal.at)
            for first, ahead in firsts:
                if first in tree:
                    middle = tree[first][0] + _CROSSING_COST
                    yield ahead + middle + after * there, middle, first, last

    def _stretches(self, start: Spot, goal: Spot, first: int, last: int) -> Iterator[Stretch]:
        while first != _DIRECT:
            _, gateway, arrival = self._crossings[first]
            if path := self._path(start, gateway):
                yield Stretch(start.map, path, gateway.name)
                beside = gateway.let_out(arrival.at, path.points[-1])
                if self._grounds[arrival.map].has_room(beside, self._mover):
                    arrival = Spot(arrival.map, beside)
            start, first = arrival, self._trees[last][first][1]
        if path := self._path(start, goal.at):
            yield Stretch(start.map, path, None)

    def _tree(self, last: int) -> _Tree:
        if last not in self._trees:
            tree = self._trees[last] = {}
            queue = [(0.0, last, _DIRECT)]
            while queue:
                cost, crossing, onward = heapq.heappop(queue)
                if crossing not in tree:
                    tree[crossing] = cost, onward
                    for other, more in self._before[crossing]:
                        if other not in tree:
                            heapq.heappush(queue, (cost + more, other, crossing))
        return self._trees[last]

    def _path(self, start: Spot, goal: XY | Gateway) -> Path | None:
        return self._grounds[start.map].path(start.at, goal, self._mover)
