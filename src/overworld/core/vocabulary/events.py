"""Events: what a frame tells the game. A catalog declares its own beside the type that sends it."""

import re
from typing import Any, ClassVar, Literal

import msgspec

from overworld.core.origin import is_built_in
from overworld.core.vocabulary.states import Ability, Advantage, BattleResult, State

Alert = Literal["idle", "caution", "found", "battle", "search", "home"]

EVENT_TYPES: dict[str, type["Event"]] = {}
"""The engine's, by kind."""
OWN_EVENT_TYPES: list[type["Event"]] = []
"""Games' own, oldest first. Several may be of one kind."""


class Event(msgspec.Struct, frozen=True):
    """Something that happened. A subclass's `kind` is its name in snake case."""

    kind: ClassVar[str]
    entity: str | None
    """The name of the entity that the event is about."""
    frame: int

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.kind = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
        if is_built_in(cls):
            EVENT_TYPES[cls.kind] = cls
        else:
            OWN_EVENT_TYPES.append(cls)

    def as_dict(self) -> dict[str, Any]:
        """The event as JSON values, with its kind."""
        return {"kind": self.kind, **msgspec.to_builtins(self)}


class AlertChanged(Event, frozen=True):
    """A mind changed state."""

    old: Alert
    new: Alert
    cause: str


class Said(Event, frozen=True):
    """The entity spoke a line."""

    text: str
    choices: tuple[str, ...] = ()
    props: dict[str, Any] = {}
    """The line's own data."""
    tags: tuple[str, ...] = ()
    """The line's tags, if it is from an Ink story."""

    def __hash__(self) -> int:
        return hash((self.entity, self.frame, self.text, self.choices))

    def as_dict(self) -> dict[str, Any]:
        """`props` and `tags` are left out while they are empty."""
        values = super().as_dict()
        return {key: it for key, it in values.items() if it or key not in ("props", "tags")}


class DialogueEnded(Event, frozen=True):
    """The last line of a conversation with the entity closed."""


class Interacted(Event, frozen=True):
    """The player used the entity."""


class Attacked(Event, frozen=True):
    """The entity began an attack. Unless the target has `health`, the game decides what it does."""

    target: str
    attack: str


class Spawned(Event, frozen=True):
    """The entity came into the world during play."""


class Removed(Event, frozen=True):
    """The entity left the world, for good or until its `exists_when` holds again."""


class FlagChanged(Event, frozen=True):
    """A flag changed. It names no entity."""

    flag: str
    value: bool


class VarChanged(Event, frozen=True):
    """A variable changed. It names no entity."""

    var: str
    old: bool | int | float | str
    new: bool | int | float | str


class HourChanged(Event, frozen=True):
    """The clock reached another hour, from 0 to 23. It names no entity."""

    hour: int


class DayChanged(Event, frozen=True):
    """The clock passed midnight. It names no entity."""

    day: int
    weekday: str


class WayBlocked(Event, frozen=True):
    """The entity, on whichever map it is, has no way to its next stop. It waits for one."""

    map: str
    """The map of the stop."""
    cause: str


class Switched(Event, frozen=True):
    """The entity's `on` changed."""

    on: bool


class Fell(Event, frozen=True):
    """The entity fell out of the map, stepped on a hazard or was sent back, and is at its home."""

    cause: Literal["pit", "hazard", "sent"]


class MapChanged(Event, frozen=True):
    """The player went to another map."""

    old: str
    new: str


class ScriptStarted(Event, frozen=True):
    """A named script began. A numbered one is reported even if the level does not define it."""

    script: str


class StateChanged(Event, frozen=True):
    """The entity entered or left a state, such as `dizzy`."""

    state: State
    value: bool


class Emoted(Event, frozen=True):
    """A bubble appeared over the entity."""

    emote: str


class Struck(Event, frozen=True):
    """The entity was hit."""

    ability: Ability
    by: str


class Damaged(Event, frozen=True):
    """The entity lost health."""

    amount: float
    health: float
    """What is left."""
    by: str | None
    """None for a hazard."""


class Noticed(Event, frozen=True):
    """The entity's mind noticed evidence."""

    what: str
    """The name of the body, the door or the like."""
    clue: str
    """Its kind, as in `notices`."""
    at: tuple[float, float]


class Died(Event, frozen=True):
    """The entity began to die."""


class EffectStarted(Event, frozen=True):
    """An effect for the game to play at the entity, such as a puff of smoke."""

    effect: str
    seconds: float = 0.0


class BattleStarted(Event, frozen=True):
    """The entity began a turn-based battle. The world holds until `world.end_battle`."""

    enemies: tuple[str, ...]
    advantage: Advantage | None


class BattleEnded(Event, frozen=True):
    """The game reported how the entity's battle went."""

    result: BattleResult


class InsideChanged(Event, frozen=True):
    """The player went into or out of a room on this map. Outdoors is ""."""

    old: str
    new: str


class ItemChanged(Event, frozen=True):
    """The player's count of an item changed."""

    item: str
    old: int
    new: int


class Detected(Event, frozen=True):
    """The player's detector signals something hidden on the map just entered."""


class SaveRequested(Event, frozen=True):
    """The player asked, at the entity, for the game to be saved."""

    resume_at: tuple[float, float]
    """Where the player should be when the save is loaded."""
    resume_z: float = 0.0


class Healed(Event, frozen=True):
    """The entity healed the player, whose `health`, if it has any, is full again."""
