"""Routes over the terrain: at once, or on request under a budget of work for each frame.

A request is first given a glance, which settles the straight, the impossible and the short.
The rest wait in a backlog for one of a few jobs: a search each, or one flood for a crowd.
"""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import msgspec
import numpy as np

from overworld.core.geometry.ground import ANY_KIND
from overworld.core.geometry.terrain import Terrain, Window
from overworld.core.geometry.units import XY
from overworld.kernels.search.best_first import (
    ARRIVED,
    EXHAUSTED,
    MOST_WORK_AT_ONCE,
    NO_FENCE,
    Fence,
)
from overworld.kernels.search.nodes import NO_NODE, trail_is_open
from overworld.kernels.spatial.costs import Costs
from overworld.world.navigation.grid import NodeGrid
from overworld.world.navigation.ground import NO_ROUTE, Doorway, Ground, Mover, Route, route_through
from overworld.world.navigation.requests import Job, Leash, Request, Saved, Ticket, grid_of
from overworld.world.navigation.search import Flood, Scratch, Search

__all__ = ["Leash", "Mover", "Route", "Router"]

# Every step has a price in units of work, set so that this many take about a millisecond.
DEFAULT_BUDGET = 36_000
SMALLEST_BUDGET = 1_000
ROUTES_PER_FRAME = 32
MOST_JOBS = 4
CROWD = 8
"""So many waiting for one place are worth a flood."""

_JOIN_WORK = 600
_GLANCE_WORK = 1_500
_ROUTE_WORK = 500
_ROUTE_WORK_PER_NODE = 3
_CROWD_LOOKAHEAD = 32
_NEAR = 2.0
_NEAR_SHARE = 0.125
"""Goals count as one within _NEAR tiles, or this share of the distance still to go."""
_STALE_FRAMES = 30
"""A flood takes newcomers for this long after the terrain has changed under it."""
_UNLIMITED = 1 << 62


class Router:
    """Lengths are tiles, and y is down."""

    def __init__(self, terrain: Terrain, budget: int = DEFAULT_BUDGET) -> None:
        if budget < SMALLEST_BUDGET:
            raise ValueError(f"a budget of {budget} is below the least, {SMALLEST_BUDGET}")
        self.budget = budget
        self.spent = 0
        """The work done in the last `work()`."""
        self.version = 0
        """It grows with each change to the ground."""
        self._scale = terrain.cells_per_tile
        self._queue: OrderedDict[int, Request] = OrderedDict()
        self._backlog: OrderedDict[int, Request] = OrderedDict()
        self._jobs: list[Job] = []
        self._ground = Ground(terrain, partial(_is_searched, self._jobs))
        self._spare: list[Scratch] = []
        self._ready: list[tuple[int, Route]] = []

    @property
    def busy(self) -> bool:
        """Whether `work()` has anything to do."""
        return bool(self._queue or self._backlog or self._jobs)

    @property
    def costs(self) -> Costs:
        return self._ground.costs

    @property
    def is_weighted(self) -> bool:
        """Whether any ground has a cost other than 1."""
        return len(self._ground.costs.table) > 0

    def cost_of(self, points: Sequence[XY]) -> float:
        """The length of a line through points, with each part weighed by its ground."""
        return self._ground.cost_of(points)

    def changed(self) -> None:
        """Take note of an edit to the terrain. Jobs go on, and their routes will be checked."""
        self._ground.changed()
        self._note_change()

    def bits_changed(self, window: Window, bits: int) -> None:
        """Likewise, of one that only set or cleared some bits of some cells."""
        self._ground.bits_changed(window, bits)
        self._note_change()

    def use_surface(self, surface: Terrain, has_overpass: Callable[[], bool]) -> None:
        """Search the terrain with bridges laid over it, and take note that it has changed."""
        self._ground.use_surface(surface, has_overpass)
        self.changed()

    def set_doorway(self, key: int, doorway: Doorway | None) -> None:
        """Say for whom some GATED cells open, or with None that their door is gone or open.
        Then call `bits_changed` for those cells."""
        self._ground.set_doorway(key, doorway)

    def bits_stopping(self, point: XY, mover: Mover) -> int:
        """Those of the cell at a point that keep a body out of it."""
        return self._ground.bits_at(point, mover) & mover.mask

    def find(self, start: XY, goal: XY, mover: Mover, *, smooth: bool) -> Route:
        """A cheapest route, at once and outside the budget."""
        ground = self._ground
        if (self.bits_stopping(start, mover) | self.bits_stopping(goal, mover)) & ANY_KIND:
            return NO_ROUTE
        if (smooth or start == goal) and ground.is_direct(start, goal, mover):
            return route_through(start, goal)
        grid = ground.grid(mover)
        ends = ground.ends(grid, start, goal, mover)
        if ends is None:
            return NO_ROUTE
        first, last = ends
        search = Search(grid, self._scratch(grid), last.node, first.node)
        self._spare.append(search.scratch)
        search.run(_UNLIMITED)
        trail = search.trail_from(first.node)
        return ground.route(grid, first.point, trail, last.point, mover, smooth=smooth)

    def connects(self, start: XY, goal: XY, mover: Mover) -> bool:
        """Whether `find` would find a route. It makes no search."""
        ground = self._ground
        if (self.bits_stopping(start, mover) | self.bits_stopping(goal, mover)) & ANY_KIND:
            return False
        is_direct = ground.is_direct(start, goal, mover)
        return is_direct or ground.ends(ground.grid(mover), start, goal, mover) is not None

    def request(
        self, key: int, start: XY, goal: XY, mover: Mover, leash: Leash | None = None
    ) -> None:
        """Ask for a route from a later `work()`, in place of any earlier one with this key.

        If the goal is inside a leash, so is the route, unless every route leaves it.
        """
        # Floats throughout, so that a state reads the same after loading.
        start, goal = (float(start[0]), float(start[1])), (float(goal[0]), float(goal[1]))
        mover = Mover(float(mover.radius), int(mover.mask), mover.team)
        leash = leash if leash and leash.holds(goal) else None
        request = Request(int(key), start, goal, mover, leash)
        # One who asks again keeps its place in line.
        line = self._backlog if key in self._backlog else self._queue
        if key not in line:
            self.cancel(key)
        line[request.key] = request

    def cancel(self, key: int) -> None:
        self._queue.pop(key, None)
        self._backlog.pop(key, None)
        for job in self._jobs:
            if job.tickets.pop(key, None):
                self._retire_if_done(job)
                break

    def work(self) -> list[tuple[int, Route]]:
        """Do one frame's searching, and return the smoothed routes that became ready."""
        self.spent, self._ready = 0, []
        self._serve_queue(self.budget // 2, ROUTES_PER_FRAME // 2)
        self._serve_backlog(self.budget * 5 // 8)
        self._serve_jobs()
        while self._serve_backlog(self.budget):
            self._serve_jobs()
        self._serve_queue(self.budget, ROUTES_PER_FRAME)
        for job in list(self._jobs):
            job.stale += bool(job.stale)
            self._retire_if_done(job)
        self._jobs[:] = self._jobs[1:] + self._jobs[:1]
        return self._ready

    def state(self) -> Any:
        """The pending requests, as JSON values."""
        jobs = [job.saved(self._ground.grid(job.mover)) for job in self._jobs]
        saved = Saved(list(self._queue.values()), list(self._backlog.values()), jobs)
        return msgspec.to_builtins(saved)

    def load(self, state: Any) -> None:
        """Take up a `state()`. The terrain must already be as it was then."""
        saved = msgspec.convert(state, Saved)
        saved.check(MOST_JOBS)
        self._ground.changed()
        grids = [grid_of(job, self._ground.grid(job.mover)) for job in saved.jobs]
        self._queue = OrderedDict((request.key, request) for request in saved.queue)
        self._backlog = OrderedDict((request.key, request) for request in saved.backlog)
        self._spare += [job.search.scratch for job in self._jobs]
        self._jobs.clear()
        for job, grid in zip(saved.jobs, grids, strict=True):
            search = self._search(grid, job.source, job.target, job.fence)
            search.run(job.work)
            tickets = {ticket.request.key: ticket for ticket in job.tickets}
            self._jobs.append(Job(search, job.mover, tickets, job.stale))

    def _serve_queue(self, limit: int, most_routes: int) -> None:
        glance = min(_GLANCE_WORK, self.budget // 8)
        while self._queue and len(self._ready) < most_routes:
            request = next(iter(self._queue.values()))
            price = self._route_price(int(_distance(request.start, request.goal) * self._scale))
            if self.spent + self._join_price + glance + price > limit:
                return
            del self._queue[request.key]
            ticket = self._admit(request)
            if ticket is None:
                continue
            grid = self._ground.grid(request.mover)
            search = self._search(grid, ticket.last.node, ticket.first.node, self._fence(ticket))
            self._spare.append(search.scratch)
            search.run(glance - MOST_WORK_AT_ONCE)
            self.spent += search.work
            if search.outcome == ARRIVED:
                self.spent += price
                self._deliver(Job(search, request.mover), ticket)
            elif search.outcome == EXHAUSTED and request.is_confined:
                self._queue[request.key] = request.retried()
            else:
                self._backlog[request.key] = request

    def _serve_backlog(self, limit: int) -> bool:
        """Start jobs while there is room for them. Returns whether anyone was served."""
        before = len(self._backlog)
        while self._backlog and self._can_afford(self._join_price, limit):
            idle = [job for job in self._jobs if not job.tickets]
            if len(self._jobs) - len(idle) == MOST_JOBS:
                break
            _, request = self._backlog.popitem(last=False)
            ticket = self._admit(request)
            if ticket is None:
                continue
            if len(self._jobs) == MOST_JOBS:
                self._retire(idle[0])
            target = None if self._has_company(request) else ticket.first.node
            grid = self._ground.grid(request.mover)
            search = self._search(grid, ticket.last.node, target, self._fence(ticket))
            search.run(0)  # As `load` does: one that begins at its target has then arrived.
            self._jobs.append(Job(search, request.mover, {request.key: ticket}))
        return len(self._backlog) < before

    def _serve_jobs(self) -> None:
        """The first job has all that it can use. They take turns at being first."""
        for job in list(self._jobs):
            search = job.search
            while job.tickets and self._deliver_reached(job):
                allowance = min(self.budget - self.spent, self.budget // 2) - MOST_WORK_AT_ONCE
                if not job.tickets or allowance <= 0:
                    break
                before = search.work
                search.run(before + allowance)
                self.spent += search.work - before
                if search.outcome == EXHAUSTED and search.work == before:
                    self._backlog.update(
                        (key, t.request.retried()) for key, t in job.tickets.items()
                    )
                    job.tickets.clear()
                    job.stale = _STALE_FRAMES
            self._retire_if_done(job)

    def _admit(self, request: Request) -> Ticket | None:
        """Answer a request or hand it to a flood. If it needs a search, return its ticket."""
        self.spent += self._join_price
        ground, (key, start, goal, mover, *_) = self._ground, request
        if ground.is_direct(start, goal, mover):
            self._ready.append((key, route_through(start, goal)))
            return None
        ends = ground.ends(ground.grid(mover), start, goal, mover)
        if ends is None:
            self._ready.append((key, NO_ROUTE))
            return None
        ticket = Ticket(request, *ends)
        for job in self._jobs:
            if self._can_share(job, ticket):
                job.tickets[key] = ticket
                return None
        return ticket

    def _has_company(self, request: Request) -> bool:
        class_of, company = self._ground.class_of, 1
        for other in islice(self._backlog.values(), _CROWD_LOOKAHEAD):
            if _is_near(other, request.goal):
                company += class_of(other.mover) == class_of(request.mover)
        return company >= CROWD and not request.is_confined

    def _can_share(self, job: Job, ticket: Ticket) -> bool:
        ground, search, start = self._ground, job.search, ticket.first.node
        grid = search.grid
        return (
            isinstance(search, Flood)
            and not ticket.request.is_confined
            and job.stale < _STALE_FRAMES
            and ground.class_of(job.mover) == ground.class_of(ticket.request.mover)
            and _is_near(ticket.request, ground.center(grid, search.source))
            and bool(grid.free[start])
            and grid.region(start) == grid.region(search.source)
            and self._leads_on(search, ticket)
        )

    def _leads_on(self, search: Search, ticket: Ticket) -> bool:
        """Whether the body can go straight from where a search began to its own goal's node."""
        if search.source == ticket.last.node:
            return True
        source, last = (
            self._ground.center(search.grid, node) for node in (search.source, ticket.last.node)
        )
        return self._ground.is_direct(source, last, ticket.request.mover)

    def _deliver_reached(self, job: Job) -> bool:
        """Returns whether all who could be served were."""
        tickets = list(job.tickets.values())
        for index in job.search.reached([ticket.first.node for ticket in tickets]):
            ticket = tickets[index]
            price = self._route_price(job.search.steps_from(ticket.first.node))
            price += self._join_price if job.stale else 0
            if not self._can_afford(price, self.budget):
                return False
            self.spent += price
            del job.tickets[ticket.request.key]
            self._deliver(job, ticket)
        return True

    def _deliver(self, job: Job, ticket: Ticket) -> None:
        ground, (request, first, last) = self._ground, ticket
        key, start, goal, mover, leash, is_confined = request
        trail, grid = job.search.trail_from(first.node), ground.grid(mover)
        if job.stale and not (
            trail_is_open(grid.free, grid.levels, grid.width, trail)
            and ground.ends(grid, start, goal, mover) == (first, last)
            and self._leads_on(job.search, ticket)
        ):
            job.stale = max(job.stale, _STALE_FRAMES)
            self._queue[key] = request
            return
        if last.node != job.search.source:
            trail = np.append(trail, np.int32(last.node))
        route = ground.route(grid, first.point, trail, last.point, mover, smooth=True)
        if leash and not is_confined and not all(map(leash.holds, route.points[1:-1])):
            self._queue[key] = request._replace(is_confined=True)
        else:
            self._ready.append((key, route))

    def _note_change(self) -> None:
        self.version += 1
        for job in self._jobs:
            job.stale = job.stale or 1

    def _fence(self, ticket: Ticket) -> Fence:
        request, first, last = ticket
        if not (request.is_confined and request.leash):
            return NO_FENCE
        grid = self._ground.grid(request.mover)
        return self._ground.fence(grid, *request.leash, first.node, last.node)

    @property
    def _join_price(self) -> int:
        return min(_JOIN_WORK, self.budget // 8)

    def _route_price(self, nodes: int) -> int:
        """Paid in advance, and never so much that a frame could not afford it."""
        return min(_ROUTE_WORK + _ROUTE_WORK_PER_NODE * nodes, self.budget // 4)

    def _can_afford(self, price: int, limit: int) -> bool:
        return self.spent + price <= limit and len(self._ready) < ROUTES_PER_FRAME

    def _search(self, grid: NodeGrid, source: int, target: int | None, fence: Fence) -> Search:
        if target is None:
            return Flood(grid, self._scratch(grid), source, NO_NODE)
        return Search(grid, self._scratch(grid), source, target, fence)

    def _scratch(self, grid: NodeGrid) -> Scratch:
        return self._spare.pop() if self._spare else Scratch(len(grid.free))

    def _retire_if_done(self, job: Job) -> None:
        """A flood is kept while others stand in line, as they may be going its way."""
        useful = isinstance(job.search, Flood) and job.stale < _STALE_FRAMES
        if not job.tickets and not (useful and (self._queue or self._backlog)):
            self._retire(job)

    def _retire(self, job: Job) -> None:
        self._jobs.remove(job)
        self._spare.append(job.search.scratch)


def _distance(one: XY, other: XY) -> float:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _is_near(request: Request, place: XY) -> bool:
    tolerance = max(_NEAR, _NEAR_SHARE * _distance(request.start, request.goal))
    return _distance(request.goal, place) <= tolerance


def _is_searched(jobs: list[Job], grid: NodeGrid) -> bool:
    return any(job.search.grid is grid for job in jobs)
