"""Differences and three-way merges of records: things that have a key and named fields."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Fields = Mapping[str, Any]
Side = Literal["a", "b"]


class Difference(NamedTuple, Generic[K]):
    """None stands for a value or a record that is not there."""

    key: K
    field: str | None
    """None if the whole record was added or removed."""
    before: Any
    after: Any


class Conflict(NamedTuple, Generic[K]):
    key: K
    field: str | None
    """None if one side removed the record and the other changed it."""
    base: Any
    a: Any
    b: Any


def is_same(one: Any, other: Any) -> bool:
    """Equality in which a NaN equals a NaN."""
    return bool(one == other or (one != one and other != other))


def differences(before: Mapping[K, Fields], after: Mapping[K, Fields]) -> Iterator[Difference[K]]:
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old is None or new is None:
            yield Difference(key, None, old, new)
        elif old != new:
            for field in {**old, **new}:
                if not is_same(old.get(field), new.get(field)):
                    yield Difference(key, field, old.get(field), new.get(field))


def merged(
    base: Mapping[K, Fields], a: Mapping[K, Fields], b: Mapping[K, Fields], prefer: Side | None
) -> tuple[dict[K, Fields], list[Conflict[K]]]:
    """Each field from the side that changed it. In a conflict, from `prefer`, or else from `a`."""
    records: dict[K, Fields] = {}
    conflicts: list[Conflict[K]] = []

    def chosen(conflict: Conflict[K], same: Callable[[Any, Any], bool]) -> Any:
        if same(conflict.a, conflict.base):
            return conflict.base if same(conflict.b, conflict.base) else conflict.b
        if same(conflict.b, conflict.base) or same(conflict.a, conflict.b):
            return conflict.a
        conflicts.append(conflict)
        return conflict.b if prefer == "b" else conflict.a

    for key in {**base, **a, **b}:
        old, left, right = base.get(key), a.get(key), b.get(key)
        if left is None or right is None:
            record = chosen(Conflict(key, None, old, left, right), _is_same_record)
        else:
            sides = old or {}, left, right
            record = {}
            for field in {**sides[0], **left, **right}:
                value = chosen(Conflict(key, field, *(side.get(field) for side in sides)), is_same)
                if value is not None:
                    record[field] = value
        if record is not None:
            records[key] = record
    return records, conflicts


def paired(
    old: Sequence[T], new: Sequence[T], *marks: Callable[[int, T], Hashable | None]
) -> dict[int, int]:
    """For things without a key: the place in `old` of each in `new` that has one.

    Each mark in turn pairs off, in order, the things left over for which it is equal and not None.
    """
    pairs: dict[int, int] = {}
    for mark in marks:
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, thing in enumerate(old):
            if place not in taken and (found := mark(place, thing)) is not None:
                waiting[found].append(place)
        for place, thing in enumerate(new):
            if place not in pairs and (twins := waiting.get(mark(place, thing))):
                pairs[place] = twins.popleft()
    return pairs


def _is_same_record(one: Fields | None, other: Fields | None) -> bool:
    if one is None or other is None:
        return one is other
    return not any(differences({0: one}, {0: other}))
