"""What follows from a definition, worked out once for all the entities that have its options."""

from collections import deque
from typing import Any, NamedTuple

from overworld.core.entity import EntityDef
from overworld.core.origin import is_built_in
from overworld.level.copies import options_of
from overworld.world.state.table import RowValues
from overworld.world.state.wiring import Source

_MOST_TO_A_TYPE = 12


class Mold(NamedTuple):
    values: RowValues
    reads: tuple[Source, ...]


class Molds:
    """A cache, which never changes an answer."""

    def __init__(self) -> None:
        self._by_type: dict[type, deque[tuple[tuple[Any, ...], Mold]]] = {}

    def find(self, definition: EntityDef) -> Mold | None:
        if molds := self._by_type.get(type(definition)):
            options = options_of(definition)
            try:
                for known, mold in molds:
                    if known == options:
                        return mold
            except (TypeError, ValueError):
                pass  # A game's own data, such as an array, need not have an `==`.
        return None

    def add(self, definition: EntityDef, mold: Mold) -> None:
        """A game's own type gets none, as its properties may read its name, place or props."""
        if is_built_in(cls := type(definition)):
            molds = self._by_type.setdefault(cls, deque(maxlen=_MOST_TO_A_TYPE))
            molds.appendleft((options_of(definition), mold))

    def clear(self) -> None:
        """Call this on a change to anything else that a new row follows from."""
        self._by_type.clear()
