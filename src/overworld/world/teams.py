"""Teams, as bits for the kernels."""

from collections.abc import Iterable

import numpy as np

from overworld.core.errors import input_error
from overworld.kernels import columns as c
from overworld.kernels import hunting
from overworld.world.roster import Roster
from overworld.world.space import Space


class Teams:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._bits: dict[str, int] = {}
        self._hunted = 0
        self._manned = 0
        """The teams that have a member besides the player."""

    def enroll(self, row: int, team: str, hostile_to: Iterable[str]) -> None:
        whole, hostile = self._space.whole, 0
        for name in hostile_to:
            hostile |= self._bit(name)
        whole[c.TEAM][row], whole[c.HOSTILE][row] = self._bit(team), hostile
        self._hunted |= hostile
        if row != c.PLAYER_ROW:
            self._manned |= self._bit(team)
        whole[c.PREY][row] = self.default_prey(row)

    def default_prey(self, row: int) -> int:
        whole = self._space.whole
        return c.PLAYER_ROW if whole[c.HOSTILE][row] & whole[c.TEAM][c.PLAYER_ROW] else c.NOBODY

    def pick_prey(self, roster: Roster) -> None:
        """Where only the player is hunted, as in most games, there is nothing to choose."""
        if self._hunted & self._manned:
            first_of_team = np.empty(len(self._bits), np.int64)
            hunting.pick_prey(*self._space.arrays, roster.awake, roster.count, first_of_team)

    def _bit(self, name: str) -> int:
        if name not in self._bits and len(self._bits) == hunting.MOST_TEAMS:
            raise input_error(
                f"a map has at most {hunting.MOST_TEAMS} teams", "Merge some.", key="team"
            )
        return self._bits.setdefault(name, 1 << len(self._bits))
