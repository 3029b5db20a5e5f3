"""Shops: a keeper's menu, and goods on shelves."""

import math
from typing import Any

from overworld.core.entity import Me, Scene, Script, compile_script, register
from overworld.core.entity.loot import Loot, is_collected
from overworld.core.schema.definition import Definition
from overworld.core.schema.fields import Count, Distance, EntityName, Factor, Height, Point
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
from overworld.scripts.interactions.service import MONEY, Offer, filled, go_to_page, has_item, line
from overworld.scripts.inventory import carry_limit, gain_order, give_order

_PRICE_DIGITS = 6
"""10 times 1.1 is a hair over 11 in floating point, and must not round up to 12."""


class Ware(Definition):
    """Something for sale."""

    item: str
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

    def unsold(self, world: Scene) -> Test:
        if not self.unique:
            return ALWAYS
        if is_collected(Loot(item=self.item, unique=True), world):
            return NEVER
        return AllOf((Not(has_item(self.item)), Not(Is(("flag", self.sold_flag)))))

    def in_stock(self, world: Scene) -> Test:
        return AllOf((self.when, self.unsold(world)))


class Seller(Offer):
    """The options of every seller. Texts fill in {item}, {count}, {price} and {currency}."""

    goods: tuple[Ware, ...] = ()
    """The goods for sale."""
    currency: str = MONEY
    """The item to pay with."""
    price_factor: Factor = 1.0
    """Multiplies every price, which is then rounded up."""
    offer: str = "Buy {item} for {price} {currency}?"
    """The question that a shelf asks."""
    thanks: Script = line("Thank you!")
    """The steps after a sale."""
    cannot_afford: Script = line("You cannot afford that.")
    """The steps for a player who has too little."""
    no_room: Script = line("You cannot carry any more.")
    """The steps for a player who is at the item's carry limit."""

    def price_of(self, ware: Ware) -> int:
        return math.ceil(round(ware.price * self.price_factor, _PRICE_DIGITS))

    def fill_in(self, text: str, ware: Ware) -> str:
        price = self.price_of(ware)
        return filled(text, item=ware.item, count=ware.count, price=price, currency=self.currency)

    def speech_orders(self, script: Script) -> tuple[Order, ...]:
        return compile_script(script)

    def sale(self, ware: Ware, world: Scene, after_sale: Plan = ()) -> Order:
        """The order that sells a ware. It tests money, room and stock only when the player answers,
        since the game may change them while the offer shows."""
        price, limit = self.price_of(ware), carry_limit(world, ware.item)
        is_full = NEVER if limit is None else has_item(ware.item, limit - ware.count + 1)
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
            return [self.ask(self.fill_in(self.offer, ware), [sale], self.seller)]
        return ()

    def speech_orders(self, script: Script) -> tuple[Order, ...]:
        return tuple(
            Say(order.text, order.speaker or self.seller) if isinstance(order, Say) else order
            for order in compile_script(script)
        )

    def _on_show(self, world: Scene) -> Ware | None:
        return next((ware for ware in self.goods if world.holds(ware.in_stock(world))), None)


@register("shop_keeper")
class ShopKeeper(Seller):
    """Sells from a menu, until the player leaves it."""

    question: str = "What would you like?"
    """The line over the menu."""
    label: str = "{item} ({price})"
    """The text of each entry in the menu."""
    leave: str = "Leave"
    """The last answer in the menu."""
    sold_out: Script = line("I have nothing to sell.")
    """The steps for when nothing is in stock."""

    def page(self, me: Me, world: Scene, name: str) -> Plan:
        menu = [
            Option(
                self.fill_in(self.label, ware),
                (self.sale(ware, world, self.after_sale(me, index)), go_to_page("again")),
            )
            for index, ware in enumerate(self.goods)
            if world.holds(ware.in_stock(world))
        ]
        if not menu:
            return () if name else compile_script(self.sold_out)
        return [Choice(self.question, (*menu, Option(self.leave)))]

    def after_sale(self, me: Me, index: int) -> Plan:
        """The orders that follow the sale of a unique ware."""
        return ()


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


def _shelf_name(keeper: Me, index: int) -> str:
    return f"{keeper.name} shelf {index + 1}"


def _is_known(name: str, world: Scene) -> bool:
    """Whether the entity is on the map. Unlike `in`, this counts one waiting for `exists_when`."""
    try:
        world[name]
    except KeyError:
        return False
    return True
