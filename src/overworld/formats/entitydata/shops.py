"""The options of the interactions that sell. A shop keeps its settings in its dialogue slots."""

from overworld.formats.entitydata.places import ITEM, loot
from overworld.formats.entitydata.source import TENTHS, ZERO, Source, Table, as_int, line_text, spot

_PLACEHOLDER_PRICE = 10
SHELF_RANGE = 1.5625
MEDAL_SHOP = "medal_shop:"
BERRY_CURRENCY = "crystal_berries"
CURRENCY, PRICE_FACTOR, OFFER, RANGE, MEDAL_POOL, SELLS_MEDALS = 1, 2, 6, 8, 9, 10


def keeper(source: Source) -> Table:
    greetings = source.record.dialogues.used[:1]
    return {"talk": [line_text(as_int(entry.y)) for entry in greetings], "sold_out": ()}


def shop(source: Source) -> Table:
    dialogues = source.record.dialogues
    slots = dialogues.slots if dialogues.used else (ZERO,) * len(dialogues.slots)
    items = source.record.data.used
    if as_int(slots[SELLS_MEDALS].x) == 1:
        pool = f"{MEDAL_SHOP}{as_int(slots[MEDAL_POOL].x)}"
        wares = [{"item": f"{pool}:{index}", "unique": True} for index in range(len(items))]
    else:
        wares = [loot(ITEM, number) for number in items]
    return {
        **keeper(source),
        "goods": [
            {**ware, "price": _PLACEHOLDER_PRICE, **spot(place)}
            for ware, place in zip(wares, source.vectors(len(wares)), strict=True)
            if ware
        ],
        "currency": BERRY_CURRENCY if as_int(slots[CURRENCY].y) == 1 else None,
        "price_factor": _tenths(slots[PRICE_FACTOR].y),
        "offer": line_text(as_int(slots[OFFER].y)),
        "shelf_range": _tenths(slots[RANGE].x) or SHELF_RANGE,
    }


def prize(source: Source) -> Table:
    seller, offer = source.data(-1, -1)
    return {
        "goods": [{"item": "prize_medal", "price": _PLACEHOLDER_PRICE, "unique": True}],
        "seller": source.entity(seller) if seller >= 0 else None,
        "offer": line_text(offer) if offer >= 0 else None,
    }


def _tenths(number: float) -> float | None:
    return number / TENTHS if number > 0 else None
