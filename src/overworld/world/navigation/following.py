"""Asks the router on behalf of walkers, and hands each its route one waypoint at a time."""

from typing import Literal

from overworld.characters.walker import Walker
from overworld.core.geometry.ground import ENEMY_BARRIER, STANDER
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.kernels import layout as c
from overworld.kernels import wakes
from overworld.kernels.arrays import Ints
from overworld.kernels.movement import travel
from overworld.kernels.movement.progress import note_route, stands_firm
from overworld.world.navigation.obstacles import Obstacles
from overworld.world.navigation.router import Leash, Mover, Route, Router
from overworld.world.physics.queries import Queries
from overworld.world.state.actor import Actor
from overworld.world.state.map import Map

_RETRY_FRAMES = 30
_WAYPOINTS_TO_SKIP = 3
_LEASH_MARGIN = 0.1
"""A mind gives up as its leash goes taut, so a route keeps this far inside."""


class Routes:
    def __init__(self, map_: Map, queries: Queries, router: Router, obstacles: Obstacles) -> None:
        self._map, self._table, self._queries, self._router = map_, map_.table, queries, router
        self._floats, self._ints = map_.table.floats, map_.table.ints
        self._obstacles = obstacles

    def update(self, awake: Ints, count: int, scratch: Ints) -> None:
        if self._obstacles.standers:
            self._obstacles.drop_moved_standers()
        needy = travel.check_routes(self._map.arrays, self._router.costs, awake, count, scratch)
        for entry in scratch[:needy].tolist() if needy else ():
            row, need = divmod(entry, travel.NEEDS)
            if need == travel.NEEDS_ROUTE:
                self._request(row)
            elif need == travel.NEEDS_DETOUR:
                self._request_detour(row)
            elif actor := self._map.actor_at(row):
                self._next_waypoint(actor)
        if self._router.busy:
            for serial, route in self._router.work():
                if actor := self._map.by_serial.get(serial):
                    self._deliver(actor, route)

    def mover(self, row: int, shunned: int = 0) -> Mover:
        walker, opens = self._map.actors[row].definition, self._ints[c.TRAITS][row] & c.OPENS_DOORS
        team = walker.team_name if opens and isinstance(walker, Walker) else ""
        return Mover(self._floats[c.RADIUS][row], self._ints[c.STOPPED_BY][row] | shunned, team)

    def goal_of(self, row: int) -> XY:
        if (body := self._ints[c.GOAL_BODY][row]) != c.NOBODY:
            return self._queries.position(body)
        return self._floats[c.GOAL_X][row], self._floats[c.GOAL_Y][row]

    def status(self, row: int) -> Literal["searching", "no_route", "cornered"] | None:
        """Why a walker is not on a route, if it is not."""
        if self._ints[c.MODE][row] == c.FLEE and not self._ints[c.TRAITS][row] & c.ON_GRID:
            way = self._floats[c.WAY_X][row], self._floats[c.WAY_Y][row]
            return "cornered" if self._ints[c.COUNT][row] > 0 and way == (0, 0) else None
        if self._ints[c.MODE][row] != c.TRAVEL:
            return None
        if self._table.has(row, c.ASKED):
            return "searching"
        return "no_route" if self._ints[c.ROUTE][row] == c.PRESSING else None

    def connects(self, row: int, goal: XY) -> bool:
        """Whether a route leads there. An enemy barrier is no obstacle: enemies wait at those."""
        mover = self.mover(row)
        mover = mover._replace(mask=mover.mask & ~ENEMY_BARRIER)
        return self._router.connects(self._queries.position(row), goal, mover)

    def walking_distance(self, row: int, goal: XY) -> float:
        """With no route, that of the straight way. It is a search."""
        start = self._queries.position(row)
        route = self._router.find(start, goal, self.mover(row), smooth=True)
        return route.length if route.outcome == "found" else distance(start, goal)

    def ahead_of(self, actor: Actor) -> list[XY]:
        """The points that a walker has yet to pass."""
        row, route = actor.row, self._ints[c.ROUTE][actor.row]
        if self._ints[c.MODE][row] != c.TRAVEL or route not in (c.DIRECT, c.WAYPOINTS):
            return []
        if route == c.DIRECT:
            return [self.goal_of(row)]
        return [(self._floats[c.WAY_X][row], self._floats[c.WAY_Y][row]), *actor.waypoints]

    def cancel(self, actor: Actor) -> None:
        actor.waypoints = ()
        self._ints[c.COUNT][actor.row] = 0
        if self._table.has(actor.row, c.ASKED):
            self._router.cancel(actor.serial)
            self._table.set(actor.row, c.ASKED, False)

    def restart(self, actor: Actor) -> None:
        """The body was teleported, so the way that it was on is no use."""
        mode = self._ints[c.MODE][actor.row]
        self._ints[c.ROUTE][actor.row] = c.HALTED if mode == c.ROAM else c.UNPLANNED
        if mode == c.TRAVEL:
            self.cancel(actor)

    def _request_detour(self, row: int) -> None:
        blocker, m = self._map.actor_at(self._ints[c.BLOCKER][row]), self._map.arrays
        is_stander = blocker and blocker.row != self._ints[c.GOAL_BODY][row]
        if blocker and is_stander and stands_firm(m.floats, m.ints, blocker.row):
            self._obstacles.add_stander(blocker)
        self._table.set(row, c.DETOURS)
        self._request(row)

    def _shuns_standers(self, row: int) -> bool:
        return bool(self._obstacles.standers) and self._table.has(row, c.DETOURS)

    def _request(self, row: int) -> None:
        goal = self._floats[c.FROM_X][row], self._floats[c.FROM_Y][row]
        serial = self._ints[c.SERIAL][row]
        start, leash = self._queries.position(row), self._leash_of(row)
        mover = self.mover(row, STANDER * self._shuns_standers(row))
        self._router.request(serial, start, goal, mover, leash)
        self._table.set(row, c.ASKED)

    def _leash_of(self, row: int) -> Leash | None:
        if not self._table.has(row, c.TETHERED):
            return None
        x, y, length = (self._floats[it][row] for it in (c.TETHER_X, c.TETHER_Y, c.TETHER))
        return Leash((x, y), length - _LEASH_MARGIN)

    def _deliver(self, actor: Actor, route: Route) -> None:
        table, ints, row = self._table, self._ints, actor.row
        table.disturb(row, c.ASKED)
        if ints[c.MODE][row] != c.TRAVEL:
            return
        if route.outcome == "no_route" and self._shuns_standers(row):
            # There is no way round, so it waits on the way that there is.
            table.set(row, c.DETOURS, False)
            self._request(row)
            return
        if route.outcome == "no_route":
            if ints[c.ROUTE][row] == c.DIRECT:
                return
            ints[c.ROUTE][row], ints[c.COUNT][row] = c.HALTED, _RETRY_FRAMES
            if table.has(row, c.KEEPS_ON):
                ints[c.ROUTE][row] = c.PRESSING
                if ints[c.GOAL_BODY][row] == ints[c.TARGET][row] and not ints[c.ALARM][row]:
                    table.wake(row, wakes.ALARMED)  # Its mind is to know that there is no way.
            else:
                table.wake(row, wakes.FAILED)
            return
        note_route(self._map.arrays.floats, self._map.arrays.ints, row, float(route.length))
        here, waypoints = self._queries.position(row), route.points[1:] or route.points
        if distance(here, route.points[0]) > 0:
            # The walker went on while it waited. It joins the route as far along as it can.
            ahead = range(min(_WAYPOINTS_TO_SKIP, len(waypoints)))
            if table.has(row, c.DETOURS):
                ahead = range(1)  # A shortcut may lead back to what it was stuck on.
            reachable = [at for at in ahead if self._queries.can_walk(row, here, waypoints[at])]
            if self._router.is_weighted:
                reachable.sort(key=lambda at: -self._router.cost_of((here, *waypoints[at:])))
            waypoints = waypoints[reachable[-1] :] if reachable else route.points
        actor.waypoints = waypoints
        self._next_waypoint(actor)

    def _has_straight_finish(self, row: int) -> bool:
        """Whether a last leg should track its moving goal: only costs made the route needed."""
        return (
            self._router.is_weighted
            and self._ints[c.GOAL_BODY][row] != c.NOBODY
            and self._ints[c.STALL][row] == 0
            and self._queries.can_walk(row, self._queries.position(row), self.goal_of(row))
        )

    def _next_waypoint(self, actor: Actor) -> None:
        floats, ints, row = self._floats, self._ints, actor.row
        if len(actor.waypoints) == 1 and self._has_straight_finish(row):
            ints[c.ROUTE][row], actor.waypoints = c.DIRECT, ()
            return
        if actor.waypoints:
            floats[c.WAY_X][row], floats[c.WAY_Y][row] = actor.waypoints[0]
            floats[c.AFTER_X][row], floats[c.AFTER_Y][row] = actor.waypoints[:2][-1]
            ints[c.ROUTE][row], actor.waypoints = c.WAYPOINTS, actor.waypoints[1:]
            return
        ints[c.ROUTE][row] = c.HALTED
        # The route ends as near to the goal as this body can get, unless the goal has moved.
        is_current = self.goal_of(row) == (floats[c.FROM_X][row], floats[c.FROM_Y][row])
        if ints[c.GOAL_BODY][row] == c.NOBODY or (
            is_current and not self._table.has(row, c.KEEPS_ON)
        ):
            self._table.wake(row, wakes.DONE)
