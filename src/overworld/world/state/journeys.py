"""Where a traveller is, and where it is going. Places are in tiles, and times in ticks."""

from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import msgspec

from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.world.state.numbers import Natural
from overworld.world.state.remains import Remains

Ticks = Natural
TravellerKey = tuple[str, str]
"""The key of its own map, and its name."""
Stage = Literal["undecided", "going", "there", "blocked"]


class Spot(NamedTuple):
    map: str
    at: XY


class Leg(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The part of a journey that is on one map."""

    map: str
    points: Annotated[tuple[XY, ...], msgspec.Meta(min_length=1)]
    start: Ticks = 0
    end: Ticks = 0
    exit: str | None = None
    """The exit that it ends at. The last leg has none."""

    def pose_at(self, time: int) -> tuple[XY, XY | None]:
        """The place, and the way that the traveller faces if it has walked."""
        pieces = [(a, b, span) for a, b in pairwise(self.points) if (span := distance(a, b))]
        left = 0.0
        for _, _, span in pieces:
            left += span
        if time < self.end:
            left *= max(time - self.start, 0) / max(self.end - self.start, 1)
        heading = None
        for (x0, y0), (x1, y1), span in pieces:
            heading = (x1 - x0) / span, (y1 - y0) / span
            if time < self.end and left < span:
                return (x0 + heading[0] * left, y0 + heading[1] * left), heading
            left -= span
        return self.points[-1], heading


class Journey(msgspec.Struct, omit_defaults=True):
    """What makes an entity a traveller. Off the running map, nothing else of it changes."""

    origin: str
    """Its own map, whose file has its definition and its scripts."""
    legs: Annotated[tuple[Leg, ...], msgspec.Meta(min_length=1)]
    """On the running map the first is the one that it is on, and times mean nothing."""
    stage: Stage = "undecided"
    """Off the running map, one that is `going` is there once its last leg has ended."""
    entry: Natural | None = None
    """The entry of its schedule that it has taken up."""
    goes_home: bool = False
    """With no entry in force it goes to its start, and does not stay where it is."""
    obstacle: str = ""
    """Why it is `blocked`."""
    review_from: Ticks | None = None
    """Since when it has waited to have its course looked at."""
    is_stale: bool = False
    """Its way is to be found again, even if its entry is the same."""
    leader: TravellerKey | None = None
    """Off the running map, the one whom it is with. Its own legs then mean nothing."""
    is_pursuing: bool = False
    broke_off_at: XY | None = None
    """Where it was, at its stop, when something else took control."""
    has_started: bool = False
    """Whether its `start` hook has run."""
    left_at: Ticks = 0
    """How much had been played when it left the running map. Its timers run on from then."""
    facing: XY | None = None
    remains: Remains | None = None

    def leg_at(self, time: int) -> Leg:
        for leg in self.legs:
            if time < leg.end:
                return leg
        return self.legs[-1]

    def spot_at(self, time: int) -> Spot:
        leg = self.leg_at(time)
        return Spot(leg.map, leg.points[-1] if time >= leg.end else leg.pose_at(time)[0])


def resting(spot: Spot) -> tuple[Leg, ...]:
    return (Leg(spot.map, (spot.at,)),)
