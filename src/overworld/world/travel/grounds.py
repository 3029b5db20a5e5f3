"""One map as journeys see it: its routes, its exits and its named places, all in tiles."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

import msgspec

from overworld.core.entity import Gate, Portal
from overworld.core.geometry.ground import ANY_KIND
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.core.shapes import Reading
from overworld.kernels.spatial.cells import segment_gap_squared
from overworld.level.level import Level
from overworld.world.navigation.router import Mover, Router
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map

_MOST_ROUTES = 4096
_MOST_SPOTS_A_SIDE = 32
_SPOTS_TRIED = 4
_OUTSIDE = 0.4
"""An exit that is set into a wall is used from this far outside its box."""
_AT_THE_EXIT = 0.75
"""A route that ends farther from an exit than this is cut off from it."""
_HALF_TILE, _SNUG = 0.5, 0.99
_RIM = (0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)
_HALF_TILES = [step / 2 for step in range(-8, 9)]
_NEARBY = sorted(product(_HALF_TILES, _HALF_TILES), key=lambda it: distance(it, (0, 0)))


class Path(msgspec.Struct, frozen=True, gc=False):
    """Thousands are made in a morning, and the garbage collector need not look at any."""

    points: tuple[XY, ...]
    length: float
    cost: float
    delay: float = 0.0
    """Seconds spent waiting for doors."""

    @property
    def grid_length(self) -> float:
        """For one who walks in four directions."""
        length = 0.0
        for (x0, y0), (x1, y1) in pairwise(self.points):
            length += abs(x1 - x0) + abs(y1 - y0)
        return length


class Gateway(NamedTuple):
    """An exit."""

    name: str
    to: str
    arrive: XY | str | None
    bounds: tuple[float, float, float, float]
    """The middle and the half sizes of its box."""
    seam: XY = (0.0, 0.0)

    def let_out(self, arrival: XY, left_at: XY) -> XY:
        """Where one who leaves at a point arrives. `arrival` is where its middle leads."""
        (x, y, _, _), (along_x, along_y) = self.bounds, self.seam
        return arrival[0] + (left_at[0] - x) * along_x, arrival[1] + (left_at[1] - y) * along_y

    def least_distance(self, point: XY) -> float:
        x, y, half_x, half_y = self.bounds
        beyond = abs(point[0] - x) - half_x, abs(point[1] - y) - half_y
        gap = distance((max(beyond[0], 0.0), max(beyond[1], 0.0)), (0.0, 0.0))
        return max(gap - _OUTSIDE, 0.0)


class Landmark(NamedTuple):
    at: XY
    room: str


def gateways_of(actors: Iterable[Actor], queries: Queries) -> list[Gateway]:
    found = [
        Gateway(actor.name, *portal.destination(), queries.bounds(actor.row), portal.seam())
        for actor in actors
        if isinstance(portal := actor.definition, Portal)
    ]
    return sorted(found, key=lambda gateway: gateway.name)


class SlowDoor(NamedTuple):
    bounds: tuple[float, float, float, float]
    seconds: float

    def is_on(self, points: tuple[XY, ...]) -> bool:
        x, y, half_x, half_y = self.bounds
        return any(
            segment_gap_squared(x0 - x, y0 - y, x1 - x, y1 - y, half_x, half_y) == 0.0
            for (x0, y0), (x1, y1) in pairwise(points)
        )


def slow_doors_of(map_: Map, queries: Queries) -> list[SlowDoor]:
    """Those that are shut, and take time to open for one who walks up."""
    return [
        SlowDoor(queries.bounds(actor.row), gate.seconds_to_open())
        for actor in map_.residents
        if isinstance(gate := actor.definition, Gate) and gate.seconds_to_open() and actor.footprint
    ]


class MapGround:
    """It stands for the map in one state, and remembers the routes that it has found."""

    def __init__(
        self,
        level: Level,
        router: Router,
        gateways: list[Gateway],
        doors: list[SlowDoor],
        landmark: Callable[[str], Landmark | None],
    ) -> None:
        self.level, self.gateways, self.landmark, self._router = level, gateways, landmark, router
        self.least_cost, self._doors = router.costs.least, doors
        self._paths: dict[Mover, dict[tuple[float | str, ...], Path | None]] = {}
        self._spots: dict[tuple[str, Mover], list[XY]] = {}

    def place(self, where: XY | str | None) -> Landmark | None:
        """Of a name, of a point in the file's units, or for None where the player starts."""
        level = self.level
        if isinstance(where, str):
            return self.landmark(where)
        if where is not None:
            return Landmark(
                level.units.to_tiles(Reading(level.written_in, level.units).point(where)), ""
            )
        if level.settings.player.at is not None:
            return Landmark(level.units.to_tiles(level.settings.player.at), "")
        (left, top), (width, height) = level.terrain.origin, level.terrain.size
        middle = (left + width / 2) // 1 + 0.5, (top + height / 2) // 1 + 0.5
        return Landmark(middle if level.terrain.bounded else (0.0, 0.0), "")

    def has_room(self, point: XY, mover: Mover) -> bool:
        """Whether nothing stops a body there. One wider than a tile is judged as a tile wide."""
        (x, y), reach = point, min(mover.radius, _HALF_TILE) * _SNUG
        spots = ((x + dx * reach, y + dy * reach) for dx, dy in _RIM)
        return not any(self._router.bits_stopping(spot, mover) for spot in spots)

    def footing(self, point: XY, mover: Mover) -> XY:
        """A point, or if that is in a wall or the like, the nearest that is not."""
        (x, y), bits, terrain = point, self._router.bits_stopping, self.level.terrain
        if not bits(point, mover) & ANY_KIND:
            return point
        if terrain.bounded:
            (left, top), (width, height) = terrain.origin, terrain.size
            x, y = min(max(x, left), left + width), min(max(y, top), top + height)
        spots = ((x + dx, y + dy) for dx, dy in _NEARBY)
        return next((spot for spot in spots if not bits(spot, mover) & ANY_KIND), point)

    def path(self, start: XY, goal: XY | Gateway, mover: Mover) -> Path | None:
        known = self._paths.setdefault(mover, {})
        key = (*start, goal.name) if isinstance(goal, Gateway) else (*start, *goal)
        if key not in known:
            if len(known) >= _MOST_ROUTES:
                known.clear()
            start = self.footing(start, mover)
            if isinstance(goal, Gateway):
                known[key] = self._path_out(start, goal, mover)
            else:
                known[key] = self._find(start, goal, mover)
        return known[key]

    def _find(self, start: XY, goal: XY, mover: Mover) -> Path | None:
        router = self._router
        route = router.find(start, goal, mover, smooth=True)
        if route.outcome != "found":
            return None
        cost = router.cost_of(route.points) if router.is_weighted else route.length
        delay = math.fsum(door.seconds for door in self._doors if door.is_on(route.points))
        return Path(route.points, route.length, cost, delay)

    def _path_out(self, start: XY, gateway: Gateway, mover: Mover) -> Path | None:
        """To the nearest part of an exit, or failing that to some other part."""
        if (gateway.name, mover) not in self._spots:
            self._spots[gateway.name, mover] = self._spots_of(gateway, mover)
        spots = sorted(self._spots[gateway.name, mover], key=lambda spot: distance(start, spot))
        for spot in spots[:: math.ceil(len(spots) / _SPOTS_TRIED) or 1]:
            path = self._find(start, spot, mover)
            if path and distance(path.points[-1], spot) <= _AT_THE_EXIT:
                return path
        return None

    def _spots_of(self, gateway: Gateway, mover: Mover) -> list[XY]:
        """Where a body can be to use an exit. A shut door on it leaves none."""
        (x, y, half_x, half_y), bits = gateway.bounds, self._router.bits_stopping
        xs, ys = list(_spread(x, half_x)), list(_spread(y, half_y))
        spots = list(product(xs, ys))
        if all(bits(spot, mover) & ANY_KIND for spot in spots):
            spots = list(product(xs, (y - half_y - _OUTSIDE, y + half_y + _OUTSIDE)))
            spots += product((x - half_x - _OUTSIDE, x + half_x + _OUTSIDE), ys)
        return [spot for spot in spots if not bits(spot, mover)]


def _spread(middle: float, half: float) -> Iterator[float]:
    """The middles of the pieces, each about a tile long, of one side of a box."""
    count = min(max(round(2 * half), 1), _MOST_SPOTS_A_SIDE)
    return (middle + half * ((2 * index + 1) / count - 1) for index in range(count))
