"""Which actors read which facts, and which of them have yet to hear of a change."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping
from functools import cache
from typing import Literal

from overworld.characters.character import Character
from overworld.core import shapes
from overworld.core.entity import Wired
from overworld.core.schema.definition import table_of
from overworld.core.vocabulary.conditions import CONDITION, Fact, facts_read
from overworld.world.state.actor import Actor

Source = Fact | tuple[Literal["water"], str]
"""What an actor can be wired to."""
WATER_LEVEL: Source = ("water", "level")


class Wiring:
    def __init__(self, by_name: Mapping[str, Actor]) -> None:
        self.pending: dict[Actor, None] = {}
        self._by_name = by_name
        self._readers: dict[Source, dict[Actor, None]] = {}
        self._reads: dict[Actor, tuple[Source, ...]] = {}
        self._depths: dict[Actor, int] | None = None
        self.relay: Callable[[Source], None] | None = None
        """Tells those who are not on this map."""

    def connect(self, actor: Actor, reads: tuple[Source, ...] | None = None) -> None:
        """Also for an actor that is connected, and has had a behavior forced on it or lifted."""
        if reads is None or reads or self._readers:
            self._set_reads(actor, tuple(wired_to(actor)) if reads is None else reads)

    def reads_of(self, actor: Actor) -> tuple[Source, ...]:
        return self._reads.get(actor, ())

    def disconnect(self, actor: Actor) -> None:
        self.pending.pop(actor, None)
        self._set_reads(actor, ())

    def changed(self, fact: Source) -> None:
        if fact in self._readers:
            self.pending.update(self._readers[fact])
        if self.relay is not None:
            self.relay(fact)

    def _set_reads(self, actor: Actor, facts: tuple[Source, ...]) -> None:
        old = self._reads.pop(actor, ())
        for fact in old:
            self._readers[fact].pop(actor, None)
        for fact in facts:
            self._readers.setdefault(fact, {})[actor] = None
        if facts:
            self._reads[actor] = facts
        if old or facts or ("on", actor.name) in self._readers:
            self._depths = None

    def waiting_readers(self) -> set[Actor]:
        """Those that have yet to hear of a change to what they read."""
        return self._reads.keys() & self.pending.keys()

    def retract(self, fact: Fact, waiting: Container[Actor]) -> None:
        """A change was undone, so only the readers that were `waiting` before it still are."""
        for actor in self._readers.get(fact, ()):
            if actor not in waiting:
                self.pending.pop(actor, None)

    def depths(self) -> dict[Actor, int]:
        """How far downstream each reader is, so that no gate fires on half of a change."""
        if self._depths is not None:
            return self._depths
        named = self._by_name
        feeds = {
            named[name]: readers
            for (source, name), readers in self._readers.items()
            if source == "on" and name in named
        }
        unmet = Counter(reader for readers in feeds.values() for reader in readers)
        # A reader in a loop, or after one, keeps this depth.
        self._depths = depths = dict.fromkeys(unmet, len(named))
        layer, depth = [actor for actor in feeds if actor not in unmet], 0
        while layer:
            depth += 1
            following = []
            for reader in (reader for actor in layer for reader in feeds.get(actor, ())):
                unmet[reader] -= 1
                if not unmet[reader]:
                    depths[reader] = depth
                    following.append(reader)
            layer = following
        return depths


def wired_to(actor: Actor) -> Iterator[Source]:
    definition = actor.definition
    for name in definition.watches:
        yield "on", name
    if definition.follows_water:
        yield WATER_LEVEL
    for name in condition_fields(type(definition)):
        if (test := getattr(definition, name)) is not None:
            yield from facts_read(test)
    if isinstance(definition, Character):
        for behavior in (*definition.wired_behaviors(), actor.forced):
            for test in behavior.conditions() if isinstance(behavior, Wired) else ():
                yield from facts_read(test)


@cache
def condition_fields(cls: type) -> tuple[str, ...]:
    return tuple(
        field.name
        for field in table_of(cls).fields
        if (field.shape.item if isinstance(field.shape, shapes.Nullable) else field.shape)
        is CONDITION
    )
