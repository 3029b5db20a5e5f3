"""Rewrites the orders of a plan, however deeply they are nested."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from overworld.core.vocabulary.orders import Choice, Direct, If, Order, Pick

NESTING: set[type] = {Choice, Direct, If, Pick}
Rewrite = Callable[[Order], Order]
"""It is given each order, after those that it holds."""


def has_any(runner: Any, kinds: set[type]) -> bool:
    """Whether an order of some kinds is at the top level of a runner's plans, or is in hand."""
    for cursor in runner.stack:
        for order in cursor.plan:
            if type(order) in kinds:
                return True
    return type(runner.order) in kinds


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
