"""Where a search has yet to look, and which of those places is best to go to next."""

from overworld.kernels import layout as c
from overworld.kernels.arrays import FloatTable, MapArrays
from overworld.kernels.loader import kernel
from overworld.kernels.math import length
from overworld.kernels.perception.evidence import sees_place
from overworld.kernels.spatial.field import Field, distance_at

X, Y, Z, CHANCE, IS_SPOT = range(5)
"""The columns of a table of places. A hiding spot is cleared only by looking into it."""
_UNDERFOOT = 1.0
_TOGETHER = 3.0
"""Places this near to one another are likely to be seen together."""
_SETTING_OUT = 4.0
"""Added to each way's length, so that a large room beats a corner that is a little nearer."""
_APART = 6.0
_CLAIMED_SHARE = 0.05


@kernel(entry=True)
def clear_seen(m: MapArrays, row: int, places: FloatTable) -> None:
    """Strike out the places at which an entity would now see its target."""
    for place in range(places.shape[0]):
        if places[place, CHANCE] > 0.0 and places[place, IS_SPOT] == 0.0:
            x, y, z = places[place, X], places[place, Y], places[place, Z]
            is_seen = sees_place(m, row, x, y, z)
            if is_seen or length(x - m.floats[c.X, row], y - m.floats[c.Y, row]) < _UNDERFOOT:
                places[place, CHANCE] = 0.0


@kernel
def _chance_around(places: FloatTable, place: int) -> float:
    if places[place, IS_SPOT] != 0.0:
        return float(places[place, CHANCE])
    chance = 0.0
    for other in range(places.shape[0]):
        dx, dy = places[other, X] - places[place, X], places[other, Y] - places[place, Y]
        if dx * dx + dy * dy <= _TOGETHER * _TOGETHER and places[other, IS_SPOT] == 0.0:
            chance += places[other, CHANCE]
    return chance


@kernel(entry=True)
def best_place(m: MapArrays, field: Field, places: FloatTable, claims: FloatTable) -> int:
    """The most chance for the least walking, away from where others are going. Else NOBODY."""
    best, highest = c.NOBODY, 0.0
    for place in range(places.shape[0]):
        x, y = places[place, X], places[place, Y]
        way = distance_at(m, field, x, y)
        if places[place, CHANCE] == 0.0 or way == c.FAR:
            continue
        worth = _chance_around(places, place) / (way + _SETTING_OUT)
        for claim in range(claims.shape[0]):
            gap = length(claims[claim, X] - x, claims[claim, Y] - y)
            worth *= min(max(gap * gap / (_APART * _APART), _CLAIMED_SHARE), 1.0)
        if worth > highest:
            best, highest = place, worth
    return best
