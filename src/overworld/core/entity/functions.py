"""The functions that orders call by name. A game's and the engine's are in separate tables."""

import warnings
from collections.abc import Callable
from types import CodeType
from typing import TypeAlias, TypeVar

from overworld.core import released
from overworld.core.errors import OverworldWarning, Problem, quoted
from overworld.core.origin import full_name
from overworld.core.shapes import folded
from overworld.core.vocabulary.orders import Plan

Function: TypeAlias = Callable[..., Plan | None]
F = TypeVar("F", bound=Function)

FUNCTIONS: dict[str, Function] = {}
"""A game's, for `Call`."""
BUILT_IN_FUNCTIONS: dict[str, Function] = {}
"""The engine's, for `BuiltInCall`."""
_REGISTERED_BY: dict[str, CodeType] = {}
_GAMES_LINE = 3
"""The depth of the game's `@register` in the stack."""


def built_in_function(name: str) -> Callable[[F], F]:
    """Name one of the engine's functions. Saves hold the name."""

    def add(function: F) -> F:
        BUILT_IN_FUNCTIONS[name] = function
        return function

    return add


def find_function(name: str) -> Function | None:
    """What a `Call` runs. In the first release it could also name the engine's functions."""
    if name in FUNCTIONS:
        return FUNCTIONS[name]
    return BUILT_IN_FUNCTIONS.get(name) if folded(name) in released.FUNCTIONS else None


def add_function(name: str, function: Function, caller: CodeType) -> None:
    """Add a game's function. `caller` is the code that registers it."""
    held = FUNCTIONS.get(name)
    if held is not None and not _is_renewal(held, function, _REGISTERED_BY.get(name) is caller):
        cause = f"the function {quoted(name)} is registered twice"
        fix = f"{full_name(function)} replaces {full_name(held)}. Give one of them another name."
        warnings.warn(str(Problem(cause, fix)), OverworldWarning, stacklevel=_GAMES_LINE)
    FUNCTIONS[name], _REGISTERED_BY[name] = function, caller


def _is_renewal(old: Function, new: Function, is_same_caller: bool) -> bool:
    """A module that runs again, as in a notebook or a reload, may replace its own function."""
    is_same_code = getattr(old, "__code__", old) is getattr(new, "__code__", new)
    return is_same_code or (full_name(old) == full_name(new) and not is_same_caller)
