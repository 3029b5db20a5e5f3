"""Options that are given more than once. Left alone, typer keeps only the last value."""

from collections.abc import Mapping
from copy import copy
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from overworld.core.errors import quoted

_ORDER = "overworld.order"


class Command(TyperCommand):
    """Refuses two values for an option that takes one, and records the order of the options."""

    # The context's class is click's in older versions of typer, and private in newer ones.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        rest = super().parse_args(ctx, list(args))
        single = [p for p in self.params if isinstance(p, TyperOption) and not p.multiple]
        # Parse again, with every option collecting its values.
        parser = self.make_parser(ctx)
        for option in single:
            collecting = copy(option)
            collecting.multiple = True
            collecting.add_to_parser(parser, ctx)
        values, _, order = parser.parse_args(list(args))
        for option in single:
            match list(dict.fromkeys(values.get(option.name or "", ()))):
                case [first, second, *_]:
                    both = f"{quoted(str(first))} and {quoted(str(second))}"
                    cause = f"it takes one value, but was given {both}. Give it once."
                    raise typer.BadParameter(cause, ctx, param_hint=option.opts[0])
        ctx.meta[_ORDER] = [param.opts[0] for param in order]
        return rest


def in_order(
    context: typer.Context, values: Mapping[str, list[str] | None]
) -> list[tuple[str, str]]:
    """Each use of these repeatable options with its value, in the order of the command line."""
    waiting = {option: iter(given or ()) for option, given in values.items()}
    return [(option, next(waiting[option])) for option in context.meta[_ORDER] if option in waiting]
