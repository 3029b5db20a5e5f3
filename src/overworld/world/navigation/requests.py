"""Requests in progress, and the form in which they are saved."""

from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import msgspec

from overworld.core import limits
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.kernels.search.best_first import NO_FENCE, Fence
from overworld.world.navigation.grid import NodeGrid, Patch
from overworld.world.navigation.ground import End, Mover
from overworld.world.navigation.search import Flood, Search

_Count = Annotated[int, msgspec.Meta(ge=0, le=1 << 62)]
_FARTHEST = 1e15
"""In tiles. Any farther, and a cell's number would not fit a kernel's integers."""
_ALL_BITS = 0xFFFF


class Leash(NamedTuple):
    anchor: XY
    length: float

    def holds(self, point: XY) -> bool:
        return distance(self.anchor, point) <= self.length


class Request(NamedTuple):
    key: int
    start: XY
    goal: XY
    mover: Mover
    leash: Leash | None = None
    is_confined: bool = False
    """The cheapest route left the leash, so the search is now for one inside it."""

    def retried(self) -> "Request":
        """What to ask after a search has found nothing."""
        return self._replace(leash=None, is_confined=False) if self.is_confined else self


class Ticket(NamedTuple):
    """A request that is known to have a route."""

    request: Request
    first: End
    last: End


class SavedJob(msgspec.Struct, forbid_unknown_fields=True):
    """A search is saved as where it began and how much it has done, and is run again."""

    mover: Mover
    source: int
    target: int | None
    work: _Count
    stale: _Count
    patch: Patch
    tickets: list[Ticket]
    fence: Fence = NO_FENCE


class Saved(msgspec.Struct, forbid_unknown_fields=True):
    queue: list[Request]
    backlog: list[Request]
    jobs: list[SavedJob]

    def check(self, most_jobs: int) -> None:
        tickets = [ticket for job in self.jobs for ticket in job.tickets]
        requests = [*self.queue, *self.backlog, *(ticket.request for ticket in tickets)]
        points = [point for request in requests for point in (request.start, request.goal)]
        points += [end.point for ticket in tickets for end in (ticket.first, ticket.last)]
        points += [request.leash.anchor for request in requests if request.leash]
        movers = [*(request.mover for request in requests), *(job.mover for job in self.jobs)]
        if len(self.jobs) > most_jobs or len({request.key for request in requests}) < len(requests):
            raise msgspec.ValidationError("there are more route searches than there can be")
        if not all(abs(value) <= _FARTHEST for point in points for value in point):
            raise msgspec.ValidationError("a route's end is out of range")
        for radius, mask, _ in movers:
            if not (0 < radius <= limits.LARGEST_RADIUS and 0 <= mask <= _ALL_BITS):
                raise msgspec.ValidationError("a route's mover is out of range")


@dataclass(eq=False)
class Job:
    """A search that spans frames, and those who wait for it."""

    search: Search
    mover: Mover
    tickets: dict[int, Ticket] = field(default_factory=dict)
    stale: int = 0
    """On how many frames its grid may have been out of date."""

    def saved(self, present: NodeGrid) -> SavedJob:
        search = self.search
        target = None if isinstance(search, Flood) else search.target
        patch, tickets = search.grid.patch_from(present), list(self.tickets.values())
        progress = search.source, target, search.work, self.stale
        return SavedJob(self.mover, *progress, patch, tickets, search.fence)


def grid_of(job: SavedJob, present: NodeGrid) -> NodeGrid:
    """The grid on which a saved job began. Kernels trust node numbers, so they are checked."""
    grid = present.patched(job.patch)
    starts = [ticket.first.node for ticket in job.tickets]
    goals = [ticket.last.node for ticket in job.tickets]
    if not (
        all(map(grid.holds, [job.source, *starts, *goals]))
        and grid.free[job.source]
        and (job.target is None or starts == [job.target])
    ):
        raise msgspec.ValidationError("a route search does not fit this map")
    return grid
