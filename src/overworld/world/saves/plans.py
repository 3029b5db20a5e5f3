"""Rewrites the orders of a plan, however deeply they are nested."""

from collections.abc import Callable

from msgspec.structs import replace

from overworld.core.vocabulary.orders import Choice, Direct, If, Order

Rewrite = Callable[[Order], Order]
"""It is given each order that holds no others."""


def rewritten_plan(plan: tuple[Order, ...], rewrite: Rewrite) -> tuple[Order, ...]:
    return tuple([rewritten(order, rewrite) for order in plan])


def rewritten(order: Order, rewrite: Rewrite) -> Order:
    match order:
        case If():
            then, otherwise = (rewritten_plan(p, rewrite) for p in (order.then, order.otherwise))
            return replace(order, then=then, otherwise=otherwise)
        case Choice():
            options = (replace(o, then=rewritten_plan(o.then, rewrite)) for o in order.options)
            return replace(order, options=tuple(options))
        case Direct():
            return replace(order, orders=rewritten_plan(order.orders, rewrite))
    return rewrite(order)
