"""The base class of shapes, and the context in which values are read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from overworld.core import limits
from overworld.core.faults import Invalid
from overworld.core.geometry.units import XY, Tiles, Units


class Reading:
    """The units that values come in, and those that they are wanted in."""

    def __init__(self, source: Units, target: Units) -> None:
        self.source = source
        self.target = target
        self.shared: dict[int, tuple[Any, dict[Shape, Any]]] = {}
        """Caches the values that entities share through a kind: by `id`, what each was read as."""
        self._depth = 0

    def length(self, value: float) -> float:
        if isinstance(value, Tiles):
            return value * self.target.tile_size
        if self.source.tile_size == self.target.tile_size:
            return value
        return value / self.source.tile_size * self.target.tile_size

    def point(self, point: XY) -> XY:
        if self.source is self.target or self.source == self.target:
            return point
        return self.target.from_tiles(*self.source.to_tiles(point))

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Count one level of nesting, and raise `Invalid` past the limit."""
        if self._depth >= limits.NESTING:
            raise Invalid(f"nested deeper than the limit of {limits.NESTING}", "Flatten it.")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


class Shape:
    """One kind of value. The base class lets anything through."""

    def read(self, value: Any, reading: Reading) -> Any:
        """The checked value in the target's units. Raises `Invalid`."""
        return value

    def write(self, value: Any) -> Any:
        """The plain data that `read` turns back into this value."""
        return value
