"""Shops: a keeper's menu, and goods on shelves."""

import math
from typing import Annotated, Any

from msgspec.structs import replace

from overworld.core import shapes
from overworld.core.entity import Me, Scene, Script, compile_script, register
from overworld.core.entity.loot import Loot, is_collected
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import (
    Count,
    Distance,
    EntityName,
    Factor,
    Height,
    ItemName,
    Point,
    Shown,
)
from overworld.core.vocabulary.conditions import ALWAYS, NEVER, AllOf, Condition, Is, Not, Test
from overworld.core.vocabulary.orders import (
    BuiltInCall,
    Choice,
    If,
    Option,
    Order,
    Plan,
    Say,
    SetFlag,
)
from overworld.scripts.interactions.service import MONEY, Offer, go_to_page, has_item, line
from overworld.scripts.inventory import carry_limit, gain_order, give_order

_PRICE_DIGITS = 6
"""10 times 1.1 is a hair over 11 in floating point, and must not round up to 12."""


class Ware(Definition):
    """Something for sale."""

    item: ItemName
    """The item's name in the inventory."""
    price: Count
    """The price, before the seller's `price_factor`."""
    count: Count = 1
    """How many the player gets for the price."""
    unique: bool = False
    """The item is sold only once, which sets the flag `sold:ITEM`. It is never sold to a player who
    has had it."""
    when: Condition = ALWAYS
    """The item is for sale only while this holds."""
    then: Script = ()
    """The steps to run after the item is bought."""
    at: Point | None = None
    """Where a `shop` puts the item on a shelf."""
    z: Height | None = None
    """The height of that shelf."""

    @property
    def sold_flag(self) -> str:
        return f"sold:{self.item}"

    def _flag_set(self) -> str | None:
        return self.sold_flag if self.unique else None

    def unsold(self, world: Scene) -> Test:
        if not self.unique:
            return ALWAYS
        if is_collected(Loot(item=self.item, unique=True), world):
            return NEVER
        return AllOf((Not(has_item(self.item)), Not(Is(("flag", self.sold_flag)))))

    def in_stock(self, world: Scene) -> Test:
        return AllOf((self.when, self.unsold(world)))


class Bid(Definition):
    """Something that a keeper buys."""

    item: ItemName
    """The item's name in the inventory."""
    price: Count
    """What the keeper pays."""
    count: Annotated[int, shapes.Int(1)] = 1
    """How many the keeper takes for the price."""
    when: Condition = ALWAYS
    """The keeper buys the item only while this holds."""
    then: Script = ()
    """The steps to run after the item is sold."""

    @property
    def is_possible(self) -> Test:
        return AllOf((self.when, has_item(self.item, self.count)))


class Seller(Offer):
    """The options of every seller. Texts fill in {item}, {count}, {price} and {currency}."""

    goods: tuple[Ware, ...] = ()
    """The goods for sale."""
    currency: ItemName = MONEY
    """The item to pay with."""
    price_factor: Factor = 1.0
    """Multiplies every price, which is then rounded up."""
    offer: Shown = "Buy {item} for {price} {currency}?"
    """The question that a shelf asks."""
    thanks: Script = line("Thank you!")
    """The steps after a sale."""
    cannot_afford: Script = line("You cannot afford that.")
    """The steps for a player who has too little."""
    no_room: Script = line("You cannot carry any more.")
    """The steps for a player who is at the item's carry limit."""

    def price_of(self, ware: Ware) -> int:
        return math.ceil(round(ware.price * self.price_factor, _PRICE_DIGITS))

    def terms(self, goods: Ware | Bid) -> dict[str, object]:
        """What a text about some goods has filled in."""
        price = self.price_of(goods) if isinstance(goods, Ware) else goods.price
        return {"item": goods.item, "count": goods.count, "price": price, "currency": self.currency}

    def speech_orders(self, script: Script) -> tuple[Order, ...]:
        return compile_script(script)

    def sale(self, ware: Ware, world: Scene, after_sale: Plan = ()) -> Order:
        """The order that sells a ware. It tests money, room and stock only when the player answers,
        since the game may change them while the offer shows."""
        price, is_full = self.price_of(ware), _lacks_room(world, ware.item, ware.count)
        deal = (
            gain_order(self.currency, -price),
            give_order(ware.item, ware.count, unique=ware.unique),
            *([SetFlag(ware.sold_flag), *after_sale] if ware.unique else ()),
            *self.speech_orders(self.thanks),
            *self.speech_orders(ware.then),
        )
        carrying = If(is_full, self.speech_orders(self.no_room), deal)
        paying = If(
            has_item(self.currency, price), (carrying,), self.speech_orders(self.cannot_afford)
        )
        return If(ware.in_stock(world), (paying,))


@register("shelf", "CaravanBadge")
class Shelf(Seller):
    """Offers the first of its goods that is in stock. The entity is removed when all are sold."""

    prompt: str | None = "check"
    seller: EntityName | None = None
    """Who speaks. Left out, it is the entity itself."""

    def available(self, me: Me, world: Scene) -> bool:
        return self._on_show(world) is not None

    def start(self, me: Me, world: Scene) -> None:
        if self.goods and not any(world.holds(ware.unsold(world)) for ware in self.goods):
            world.remove(me)

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        if name == "tidy":
            self.start(me, world)
        elif ware := self._on_show(world):
            sale = self.sale(ware, world, [go_to_page("tidy")])
            return [self.ask(self.offer, [sale], self.seller, self.terms(ware))]
        return ()

    def speech_orders(self, script: Script) -> tuple[Order, ...]:
        return tuple(
            replace(order, speaker=order.speaker or self.seller)
            if isinstance(order, Say)
            else order
            for order in compile_script(script)
        )

    def _on_show(self, world: Scene) -> Ware | None:
        return next((ware for ware in self.goods if world.holds(ware.in_stock(world))), None)


@register("shop_keeper")
class ShopKeeper(Seller):
    """Sells from a menu, and buys from another, until the player leaves."""

    question: Shown = "What would you like?"
    """The line over the menu."""
    label: Shown = "{item} ({price})"
    """The text of each entry in the menu."""
    leave: Shown = "Leave"
    """The last answer in the menu."""
    sold_out: Script = line("I have nothing to sell.")
    """The steps for when nothing is in stock."""
    buys: tuple[Bid, ...] = ()
    """What the keeper buys from the player."""
    sell: Shown = "Sell"
    """The answer that lists what the player can sell."""
    sell_question: Shown = "What will you sell?"
    """The line over that list."""
    nothing_to_sell: Script = line("You have nothing that I want.")
    """The steps for when that list is empty."""

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        if name in ("sell", "sell again"):
            return self._selling(world, is_first=name == "sell")
        menu = [
            Option(
                self.label,
                (self.sale(ware, world, self.after_sale(me, index)), go_to_page("again")),
                fill=self.terms(ware),
            )
            for index, ware in enumerate(self.goods)
            if world.holds(ware.in_stock(world))
        ]
        if self.buys:
            menu.append(Option(self.sell, (go_to_page("sell"),)))
        if not menu:
            return () if name else compile_script(self.sold_out)
        return [Choice(self.question, (*menu, Option(self.leave)))]

    def after_sale(self, me: Me, index: int) -> Plan:
        """The orders that follow the sale of a unique ware."""
        return ()

    def _selling(self, world: Scene, *, is_first: bool) -> Plan:
        menu = [
            Option(
                self.label,
                (self._purchase(bid, world), go_to_page("sell again")),
                fill=self.terms(bid),
            )
            for bid in self.buys
            if world.holds(bid.is_possible)
        ]
        back = go_to_page("again")
        if not menu:
            return [*compile_script(self.nothing_to_sell if is_first else ()), back]
        return [Choice(self.sell_question, (*menu, Option(self.leave, (back,))))]

    def _purchase(self, bid: Bid, world: Scene) -> Order:
        deal = (
            gain_order(bid.item, -bid.count),
            gain_order(self.currency, bid.price),
            *compile_script((*self.thanks, *bid.then)),
        )
        is_full = _lacks_room(world, self.currency, bid.price)
        return If(bid.is_possible, (If(is_full, compile_script(self.no_room), deal),))


@register("shop")
class Shop(ShopKeeper):
    """A keeper whose goods also stand on shelves, as semi_npcs named `KEEPER shelf N`."""

    shelf_range: Distance | None = None
    """The `use_range` of the shelves."""

    def start(self, me: Me, world: Scene) -> None:
        for index, ware in enumerate(self.goods):
            name = _shelf_name(me, index)
            if (
                ware.at is not None
                and world.holds(ware.unsold(world))
                and not _is_known(name, world)
            ):
                world.spawn(name, **self._shelf(me, ware))

    def after_sale(self, me: Me, index: int) -> Plan:
        return [BuiltInCall("step.remove", {"who": _shelf_name(me, index)})]

    def _shelf(self, me: Me, ware: Ware) -> dict[str, Any]:
        terms = {field: getattr(self, field) for field in Seller.__struct_fields__}
        terms |= {"goods": (ware,), "prompt": Shelf().prompt, "seller": me.name}
        return {
            "type": "semi_npc",
            "at": ware.at,
            "z": ware.z,
            "pinned": True,
            "persistent": False,
            "inside": me.definition.inside,
            "exists_when": [me.definition.exists_when, ware.when],
            "use_range": self.shelf_range,
            "appearance": {"shows_item": ware.item},
            "interaction": Shelf(**terms),
        }


def _lacks_room(world: Scene, item: str, count: int) -> Test:
    limit = carry_limit(world, item)
    return NEVER if limit is None else has_item(item, limit - count + 1)


def _shelf_name(keeper: Me, index: int) -> str:
    return f"{keeper.name} shelf {index + 1}"


def _is_known(name: str, world: Scene) -> bool:
    """Whether the entity is on the map. Unlike `in`, this counts one waiting for `exists_when`."""
    try:
        world[name]
    except KeyError:
        return False
    return True
