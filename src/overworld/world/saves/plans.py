"""Rewrites the orders of a plan, however deeply they are nested."""

from collections.abc import Callable

from msgspec.structs import replace

from overworld.core.vocabulary.orders import Choice, Direct, If, Order, Pick

Rewrite = Callable[[Order], Order]
"""It is given each order, after those that it holds."""


def rewritten_plan(plan: tuple[Order, ...], rewrite: Rewrite) -> tuple[Order, ...]:
    return tuple([rewritten(order, rewrite) for order in plan])


def rewritten(order: Order, rewrite: Rewrite) -> Order:
    match order:
        case If():
            then, otherwise = (rewritten_plan(p, rewrite) for p in (order.then, order.otherwise))
            order = replace(order, then=then, otherwise=otherwise)
        case Choice() | Pick():
            options = (replace(o, then=rewritten_plan(o.then, rewrite)) for o in order.options)
            order = replace(order, options=tuple(options))
        case Direct():
            order = replace(order, orders=rewritten_plan(order.orders, rewrite))
    return rewrite(order)
