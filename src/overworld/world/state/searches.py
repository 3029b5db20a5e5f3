"""A search that some minds share. Places are in tiles."""

import msgspec

from overworld.core.geometry.units import XY
from overworld.world.state.numbers import Natural


class Search(msgspec.Struct, eq=False):
    team: str
    origin: XY
    since: Natural
    """When the target was at the origin, on the map's clock."""
    places: list[tuple[float, float, float, float, float]]
    """Those that nobody has seen yet. See `kernels/perception/sweeping.py`."""
    members: dict[str, XY | None]
    """Each with the place that it is bound for."""
