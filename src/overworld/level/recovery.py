"""Error recovery: keeps reading after a mistake, so that one pass reports all of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from overworld.core import limits
from overworld.core.entity import EntityDef
from overworld.core.schema.merging import key_like
from overworld.core.shapes import Fault, Invalid, KeyPath, Reading, Shape
from overworld.level.kinds import EntityShape

_MOST_TRIES = 6


class InvalidEntity(EntityDef):
    """A placeholder that keeps the name and the index of an entity that could not be read."""


class Recovery:
    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.dropped: list[Any] = []
        """The invalid values that were left out."""

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            self.faults += error.faults

    def read(self, shape: Shape, table: Any, reading: Reading) -> Any:
        """Read a table, leaving out its invalid keys. Raises `Invalid` if that is not enough."""
        try:
            return shape.read(table, reading)
        except Invalid as error:
            if len(error.faults) >= limits.PROBLEMS:
                raise
            self.faults += error.faults
            return self._read_rest(shape, table, reading, error)

    def read_entity(
        self, shape: EntityShape, table: Any, reading: Reading, index: int
    ) -> EntityDef:
        try:
            return shape.read(table, reading)
        except Invalid as error:
            if len(self.faults) + len(error.faults) >= limits.PROBLEMS:
                raise Invalid.of(error.under("entity", index)) from None
            self.faults += error.under("entity", index)
            with suppress(Invalid):
                entity: EntityDef = self._read_rest(shape, shape.expanded(table), reading, error)
                return entity
        self.dropped.append(table)
        name = table.get(key_like("name", table)) if isinstance(table, Mapping) else None
        return InvalidEntity(name=str(name) if isinstance(name, str | int) else "", at=(0.0, 0.0))

    def _read_rest(self, shape: Shape, table: Any, reading: Reading, error: Invalid) -> Any:
        # Dropping a required key makes its table invalid, so the next try drops that table.
        for _ in range(_MOST_TRIES):
            paths = [fault.path for fault in error.faults]
            if not all(paths) or not isinstance(table, Mapping):
                break
            table = self._without(table, paths)
            try:
                return shape.read(table, reading)
            except Invalid as again:
                error = again
        raise error

    def _without(self, table: Mapping[Any, Any], paths: list[KeyPath]) -> dict[Any, Any]:
        inner: dict[str, list[KeyPath]] = {}
        for key, *rest in paths:
            inner.setdefault(key_like(str(key), table) or "", []).append(tuple(rest))
        kept = dict(table)
        for key, rests in inner.items():
            if isinstance(table.get(key), Mapping) and all(rests):
                kept[key] = self._without(table[key], rests)
            else:
                self.dropped.append(kept.pop(key, None))
        return kept
