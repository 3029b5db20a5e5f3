"""The ground of an arena: a hall of pillars, long enough for its guard. A tile is a metre."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

GUARD_AT = 34.5, 14.5
"""The same in every hall, so that a place or a save suits them all."""
_HEIGHT, _EAST_EDGE = 29, 49
_BAY, _PILLAR_SIZE = 10, 2
"""The hall grows west by bays, each with one column of pillars at its east end."""
_PILLAR_ROWS = (6, 11, 16, 21)
_LEAST_BAYS = 4
_USUAL_GAP, _MARGIN, _BY_THE_WALL = 32, 2, 2.5
_LONGEST = 1000.0
"""A longer distance is taken as no limit."""
_SENSES, _LEASHES = ("sight", "smell"), ("leash", "soft_leash")


class Hall(NamedTuple):
    added_bays: int = 0
    """How many lie west of x = 0."""
    gap: float = _USUAL_GAP
    """From the guard to the player."""
    hides_player: bool = False

    @property
    def first_column(self) -> int:
        return -self.added_bays * _BAY

    @property
    def player(self) -> dict[str, Any]:
        x, y = GUARD_AT[0] - self.gap, GUARD_AT[1]
        if self.hides_player:
            x, y = x // _BAY * _BAY + _BAY - _PILLAR_SIZE - 1, _PILLAR_ROWS[1] + _PILLAR_SIZE / 2
        return {"at": (x, y), "facing": "right"}

    def drawn(self) -> str:
        width = _EAST_EDGE - self.first_column
        bay = "." * (_BAY - _PILLAR_SIZE) + "#" * _PILLAR_SIZE
        pillars = (bay * (_LEAST_BAYS + self.added_bays)).ljust(width, ".")
        rows = {start + step for start in _PILLAR_ROWS for step in range(_PILLAR_SIZE)}
        inside = (pillars if y in rows else "." * width for y in range(1, _HEIGHT - 1))
        return "\n".join(["#" * width, *(f"#{row[1:-1]}#" for row in inside), "#" * width])


def hall_for(mind: Mapping[str, Any]) -> Hall:
    """The player starts beyond the guard's senses, and has room to retreat past its leash."""

    def beyond(keys: tuple[str, ...]) -> int:
        lengths = (mind.get(key) or 0.0 for key in keys)
        return math.ceil(max((it for it in lengths if it <= _LONGEST), default=0.0)) + _MARGIN

    gap = max(beyond(_SENSES), _USUAL_GAP)
    room = max(gap, beyond(_LEASHES)) + _BY_THE_WALL - GUARD_AT[0]
    return Hall(math.ceil(room / _BAY), gap, hides_player=(mind.get("sight") or 0.0) > _LONGEST)
