"""What the interact key does to an entity, as its `interaction` and the steps of its `talk`."""

from collections.abc import Callable

from overworld.formats.entitydata import shops
from overworld.formats.entitydata.source import (
    Source,
    Table,
    as_int,
    line_text,
    numbered,
    without_empty,
)

_LOCKED_DOOR_EVENT = "59"
_STORAGE_EXPLAINED, _STORAGE_USED = "180", "349"
_STORAGE_GREETING, _STORAGE_EXPLANATION, _HEALING_OFFER = 1, 97, 60
_PLACEHOLDER_QUEST = "[quest]"


def talk_table(source: Source) -> Table:
    """The keys that make an entity usable."""
    record = source.record
    if record.entity_type == "Enemy" or record.interaction == "None":
        return {}
    if record.interaction not in _READERS:
        source.note("interaction", f"there is no interaction {record.interaction}: it does nothing")
        return {}
    options = without_empty(_READERS[record.interaction](source))
    return {
        "talk": options.pop("talk", None),
        "interaction": {"type": record.interaction, **options},
        "use_range": record.near_range,
    }


def _dialogue(source: Source) -> Table:
    """The dialogue steps. The game speaks the last entry whose flag is set or negative."""
    lines = [
        without_empty({"when": numbered(as_int(entry.x)), "say": line_text(as_int(entry.y))})
        for entry in reversed(source.record.dialogues.used)
    ]
    return {"talk": [{"first": lines}] if lines else None}


def _quest_board(source: Source) -> Table:
    attendant, accept_line, flag = source.data(-1, -1, -1)
    return {
        "quests": [_PLACEHOLDER_QUEST],
        "accepted": [line_text(accept_line)] if accept_line >= 0 else None,
        "open_when": numbered(flag),
        "attendant": source.entity(attendant) if flag >= 0 else None,
    }


def _storage(source: Source) -> Table:
    greeting = {
        "if": _STORAGE_EXPLAINED,
        "then": _common_line(_STORAGE_GREETING),
        "else": _common_line(_STORAGE_EXPLANATION),
    }
    return {"talk": [greeting, {"set": [_STORAGE_EXPLAINED, _STORAGE_USED]}], "accepts": ["item:*"]}


def _locked_door(source: Source) -> Table:
    # Entities are reset on each visit, so only a flag can keep the lock open.
    flags = source.marks or [f"unlocked:{source.map.path.stem}:{source.name}"]
    return {"talk": [{"run": _LOCKED_DOOR_EVENT}], "sets": flags, "vanishes": True}


def _common_line(number: int) -> str:
    return f"[common line {number}]"


_READERS: dict[str, Callable[[Source], Table]] = {
    "Talk": _dialogue,
    "Check": _dialogue,
    "TalkReturnToOriginalFlip": _dialogue,
    "SavePoint": lambda source: {},
    "Event": lambda source: {"script": numbered(source.record.event_id)},
    "Shop": shops.shop,
    "ShopKeeper": shops.keeper,
    "CaravanBadge": shops.prize,
    "QuestBoard": _quest_board,
    "StorageAnt": _storage,
    "VenusHeal": lambda source: {"question": _common_line(_HEALING_OFFER)},
    "LockedDoor": _locked_door,
}
