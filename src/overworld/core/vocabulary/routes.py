"""The answer to a search for a route."""

import msgspec

from overworld.core.geometry.units import XY


class Route(msgspec.Struct, frozen=True):
    """The answer of `find_path`."""

    found: bool
    points: tuple[XY, ...] = ()
    """From the start to the goal, both included."""
    length: float = 0.0
    cost: float = 0.0
    """The length, with each part weighed by the `cost` of its ground."""
