"""What keeps a walker from its goal."""

from itertools import pairwise

from overworld.core.geometry.ground import ANY_KIND
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.kernels import layout as c
from overworld.kernels.movement.intent import aim_gap
from overworld.kernels.movement.progress import has_given_up
from overworld.world.navigation.following import Routes
from overworld.world.navigation.router import Mover, Router
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor, FailedWalk, Hindrance
from overworld.world.state.map import Map

_NOTICED_AFTER = 10
"""Frames without progress."""
_FEELER = 0.1
_AT_HAND = 1.0
_STRIDE = 0.25


class Hindrances:
    def __init__(self, map_: Map, queries: Queries, routes: Routes, router: Router) -> None:
        self._map, self._queries, self._routes, self._router = map_, queries, routes, router
        self._floats, self._ints = map_.table.floats, map_.table.ints

    def of(self, row: int) -> Hindrance | None:
        """What is holding a walker up just now."""
        if self._ints[c.MODE][row] != c.TRAVEL or self._ints[c.STALL][row] < _NOTICED_AFTER:
            return None
        return self._found(row)

    def is_making_way(self, row: int) -> bool:
        return self._map.table.has(row, c.MAKING_WAY)

    def note_failure(self, actor: Actor) -> None:
        """Call this as a walk fails, before its order is undone."""
        row, here = actor.row, self._queries.position(actor.row)
        if has_given_up(self._map.arrays.ints, row):
            hindrance = self._found(row)
        elif self._ints[c.MODE][row] == c.TRAVEL:
            hindrance = Hindrance("no_route", at=here)
        elif self._ints[c.STALL][row] >= _NOTICED_AFTER:
            hindrance = self._found(row)
        else:
            hindrance = Hindrance("cut_short")
        frame = int(self._map.params[c.FRAME])
        actor.failed_walk = FailedWalk(frame, self._routes.goal_of(row), hindrance)

    def closing(self, row: int, start: XY, goal: XY) -> Actor | None:
        """The first solid thing on the way that the terrain alone would allow. It is a search."""
        radius, mask, _ = self._routes.mover(row)
        route = self._router.find(start, goal, Mover(radius, mask & ANY_KIND), smooth=True)
        for (x, y), end in pairwise(route.points):
            strides = int(distance((x, y), end) / _STRIDE) + 1
            for stride in range(strides):
                share = stride / strides
                point = x + (end[0] - x) * share, y + (end[1] - y) * share
                if thing := self._thing_at(row, point, is_marked=True):
                    return thing
        return None

    def _found(self, row: int) -> Hindrance:
        floats, (x, y) = self._floats, self._queries.position(row)
        if not floats[c.SPEED][row]:
            return Hindrance("no_speed")
        if self._map.table.has(row, c.WAITS):
            return Hindrance("turn", at=(floats[c.ENTRY_X][row], floats[c.ENTRY_Y][row]))
        blocker = self._map.actor_at(self._ints[c.BLOCKER][row])
        if blocker and self._map.exists(blocker):
            return Hindrance("body", blocker.name)
        m, ahead = self._map.arrays, (x, y)
        dx, dy = aim_gap(m.floats, m.ints, row)
        if self._ints[c.MODE][row] != c.TRAVEL and self._ints[c.ROUTE][row] != c.WAYPOINTS:
            dx, dy = (to - at for to, at in zip(self._routes.goal_of(row), (x, y), strict=True))
        if span := distance((0.0, 0.0), (dx, dy)):
            ahead = x + dx / span * _FEELER, y + dy / span * _FEELER
        if thing := self._thing_at(row, ahead, is_marked=False):
            return Hindrance("body", thing.name)
        # It may be stepping back to try again, with the one that stopped it at its side.
        for other in self._queries.rows_near((x, y), floats[c.RADIUS][row] + _AT_HAND):
            is_character = not self._ints[c.TRAITS][other] & c.IS_OBJECT
            if other != row and is_character and self._map.actors[other].footprint:
                return Hindrance("body", self._map.actors[other].name)
        anchor = floats[c.TETHER_X][row], floats[c.TETHER_Y][row]
        if distance(ahead, anchor) > floats[c.TETHER][row]:
            return Hindrance("leash")
        return Hindrance("ground", at=ahead)

    def _thing_at(self, row: int, point: XY, *, is_marked: bool) -> Actor | None:
        """A solid body that a walker would overlap there. Routes avoid those that are marked."""
        opens_doors, traits = self._ints[c.TRAITS][row] & c.OPENS_DOORS, self._ints[c.TRAITS]
        for other in self._queries.rows_near(point, self._floats[c.RADIUS][row]):
            thing = self._map.actors[other]
            opens = is_marked and opens_doors and traits[other] & c.OPENABLE
            is_underfoot = other == self._ints[c.SUPPORT][row]
            if other == row or opens or is_underfoot or not self._map.table.has(other, c.SOLID):
                continue
            if not is_marked or (thing.footprint and traits[other] & (c.IS_OBJECT | c.PINNED)):
                return thing
        return None
