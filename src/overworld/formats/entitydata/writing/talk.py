"""What the interact key does, as an interaction and the slots that it reads."""

from collections.abc import Callable

from overworld.core.entity import INTERACTIONS
from overworld.formats.entitydata import vocabulary
from overworld.formats.entitydata.codecs import Vector
from overworld.formats.entitydata.shops import (
    BERRY_CURRENCY,
    CURRENCY,
    MEDAL_POOL,
    MEDAL_SHOP,
    OFFER,
    PRICE_FACTOR,
    RANGE,
    SELLS_MEDALS,
    SHELF_RANGE,
)
from overworld.formats.entitydata.source import TENTHS, Table
from overworld.formats.entitydata.writing.line import Line
from overworld.formats.entitydata.writing.places import item_number
from overworld.formats.entitydata.writing.values import flag, line_number, number, vector

_HINTS = {
    "talk": 'Its text is not in these files. Write "[line 4]", or [{ first = [...] }] of such '
    'lines. For an event, write interaction = { type = "event", script = "31" }.',
    "interaction": "Its text and prices are not in these files.",
}


def put_talk(line: Line, entity: Table) -> None:
    line.hints |= _HINTS
    name = _interaction(line, entity)
    line.put("interaction", name)
    if _WRITERS.get(name) is not _dialogue and (anims := entity["appearance"]["anims"]):
        entries = [Vector(flag(cue["when"]), 0, number(cue["show"])) for cue in anims]
        line.fill("dialogues", entries, "appearance")
    if name in _WRITERS:
        _WRITERS[name](line, entity)
    if name != "None" and "near_range" not in entity:
        line.put("near_range", entity["use_range"])


def _interaction(line: Line, entity: Table) -> str:
    if entity["interaction"] is None:
        return "Talk" if entity["talk"] else "None"
    wanted = INTERACTIONS.find(entity["interaction"]["type"])
    family = [name for name in vocabulary.INTERACTIONS if INTERACTIONS.find(name) is wanted]
    return line.spelled("interaction", family) or next(iter(family), "None")


def _dialogue(line: Line, entity: Table) -> None:
    """The dialogue slots, reversed: the game speaks the last entry that holds, a script the
    first."""
    steps, anims = entity["talk"], entity["appearance"]["anims"]
    lines = list(reversed(steps[0].get("first", steps) if steps else ()))
    poses = [number(cue["show"]) for cue in anims]
    if len(anims) != len(lines):
        by_flag = {flag(cue["when"]): pose for cue, pose in zip(anims, poses, strict=True)}
        poses = [by_flag.get(flag(step["when"]), 0) for step in lines]
    entries = [
        Vector(flag(step["when"]), _said([step]) or 0, pose)
        for step, pose in zip(lines, poses, strict=True)
    ]
    line.fill("dialogues", entries, "talk")
    line.derived_keys["appearance", "anims"] = "talk"


def _said(steps: list[Table]) -> int | None:
    return line_number(steps[0].get("say")) if steps else None


def _or_none(line_id: int | None) -> int:
    return -1 if line_id is None else line_id


def _event(line: Line, entity: Table) -> None:
    line.put("event_id", number(entity["interaction"]["script"]))


def _keeper(line: Line, entity: Table) -> None:
    if (greeting := _said(entity["talk"])) is not None:
        line.fill("dialogues", [Vector(0, greeting, 0)])


def _shop(line: Line, entity: Table) -> None:
    shop = entity["interaction"]
    goods, reach = shop["goods"], shop["shelf_range"] or SHELF_RANGE
    _keeper(line, entity)
    line.fill("data", [item_number(ware) for ware in goods], "interaction")
    line.fill("vectors", [vector(ware["at"] or entity["at"], ware["z"]) for ware in goods])
    line.put(f"dialogues[{CURRENCY}].y", shop["currency"] == BERRY_CURRENCY)
    line.put(
        f"dialogues[{PRICE_FACTOR}].y",
        0 if shop["price_factor"] == 1 else shop["price_factor"] * TENTHS,
    )
    line.put(f"dialogues[{OFFER}].y", line_number(shop["offer"]))
    line.put(f"dialogues[{RANGE}].x", 0 if reach == SHELF_RANGE else reach * TENTHS)
    if goods and goods[0]["item"].startswith(MEDAL_SHOP):
        line.put(f"dialogues[{SELLS_MEDALS}].x", 1)
        line.put(
            f"dialogues[{MEDAL_POOL}].x", number(goods[0]["item"].rpartition(":")[0], MEDAL_SHOP)
        )


def _prize(line: Line, entity: Table) -> None:
    shelf = entity["interaction"]
    line.data(line.entity(shelf["seller"]), _or_none(line_number(shelf["offer"])))


def _quest_board(line: Line, entity: Table) -> None:
    board = entity["interaction"]
    attendant = line.entity(board["attendant"])
    line.data(attendant, _or_none(_said(board["accepted"])), flag(board["open_when"]))


def _locked_door(line: Line, entity: Table) -> None:
    line.put("activation_flag", max(map(number, entity["interaction"]["sets"]), default=-1))
    line.derived_keys["interaction", "sets"] = "its name and flags"


_WRITERS: dict[str, Callable[[Line, Table], None]] = {
    "Talk": _dialogue,
    "Check": _dialogue,
    "TalkReturnToOriginalFlip": _dialogue,
    "Event": _event,
    "Shop": _shop,
    "ShopKeeper": _keeper,
    "CaravanBadge": _prize,
    "QuestBoard": _quest_board,
    "LockedDoor": _locked_door,
}
