"""The leash: how far from home a mind may chase."""

import math
from itertools import pairwise

from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY
from overworld.minds.perception import Perception

_HOME_TILES = 1.5
"""How near counts as home. Someone or something may stand on the exact spot."""


class Leash:
    def __init__(self, perception: Perception) -> None:
        self._perception, self._mind = perception, perception.mind
        self._line: tuple[XY, ...] = ()

    @property
    def line(self) -> tuple[XY, ...]:
        """The points that the leash is tied to: the leader's position, the route, or home."""
        if not self._line:
            perception = self._perception
            if leader := perception.leader:
                self._line = (leader.pos,)
            else:
                self._line = perception.default_behavior.territory() or (perception.me.home,)
        return self._line

    @property
    def is_back(self) -> bool:
        """Whether the character is home. A follower always is: its behavior goes to the leader."""
        perception = self._perception
        near_enough = perception.me.radius + _HOME_TILES * perception.tile
        return (
            perception.leader is not None
            or self.distance_to_anchor(perception.me.pos) <= near_enough
        )

    def anchor(self, point: XY) -> XY:
        """The point of `line` that is nearest to `point`."""
        best = self.line[0]
        for (x0, y0), (x1, y1) in pairwise(self.line):
            dx, dy = x1 - x0, y1 - y0
            along = ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy or 1.0)
            along = min(max(along, 0.0), 1.0)
            spot = x0 + dx * along, y0 + dy * along
            if distance(point, spot) < distance(point, best):
                best = spot
        return best

    def distance_to_anchor(self, point: XY) -> float:
        return distance(point, self.anchor(point))

    def slack(self, point: XY) -> float:
        """How much of the leash is left at a point. Negative beyond the leash."""
        return (
            math.inf
            if self._mind.leash is None
            else self._mind.leash - self.distance_to_anchor(point)
        )

    def hold(self) -> None:
        """Tether the character to the nearest point of `line`, which keeps it within the leash."""
        if self._mind.leash is not None:
            self._perception.tether(self.anchor(self._perception.me.pos), self._mind.leash)

    def engaging_range(self) -> float:
        """How near a target must be for the chase to go on, under the soft leash."""
        mind = self._mind
        if mind.soft_leash is None:
            return math.inf
        is_out = self.distance_to_anchor(self._perception.me.pos) > mind.soft_leash
        return mind.reengage_range if is_out else mind.soft_leash
