"""What follows from a definition, worked out once for all the entities that have its options."""

from collections import deque
from collections.abc import Callable
from functools import cache
from operator import is_, itemgetter
from typing import Any, NamedTuple

from msgspec.structs import astuple

from overworld.core.entity import EntityDef
from overworld.core.origin import is_built_in
from overworld.world.state.table import RowValues
from overworld.world.state.wiring import Source

_MOST_TO_A_TYPE = 12
_PERSONAL = ("name", "at", "props", "kept")
"""No built-in type's row or wiring follows from these, but for its position."""
_Options = tuple[Any, ...]


class Mold(NamedTuple):
    values: RowValues
    reads: tuple[Source, ...]


class Molds:
    """A cache, which never changes an answer."""

    def __init__(self) -> None:
        self._by_type: dict[type, deque[tuple[_Options, Mold]]] = {}

    def find(self, definition: EntityDef) -> Mold | None:
        """Entities that were read from the same options hold the very same values."""
        if molds := self._by_type.get(type(definition)):
            options = _options_getter(type(definition))(astuple(definition))
            for known, mold in molds:
                if all(map(is_, known, options)):
                    return mold
        return None

    def add(self, definition: EntityDef, mold: Mold) -> None:
        """A game's own type gets none, as its properties may read anything."""
        if is_built_in(cls := type(definition)):
            molds = self._by_type.setdefault(cls, deque(maxlen=_MOST_TO_A_TYPE))
            molds.appendleft((_options_getter(cls)(astuple(definition)), mold))

    def clear(self) -> None:
        """Call this on a change to anything else that a new row follows from."""
        self._by_type.clear()


@cache
def _options_getter(cls: type[EntityDef]) -> Callable[[_Options], Any]:
    """A subclass's own fields go first, as they differ most often."""
    places = [at for at, name in enumerate(cls.__struct_fields__) if name not in _PERSONAL]
    return itemgetter(*reversed(places))
