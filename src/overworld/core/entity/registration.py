"""`register`, which names a game's own types and functions for use in levels."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from overworld.core.entity.behavior import BEHAVIORS, Behavior
from overworld.core.entity.entity_def import ENTITY_TYPES, EntityDef
from overworld.core.entity.functions import add_function
from overworld.core.entity.interaction import INTERACTIONS, Interaction
from overworld.core.entity.step import STEPS, Step
from overworld.core.errors import input_error, quoted
from overworld.core.schema.definition import Definition
from overworld.core.schema.registry import Registry

T = TypeVar("T")

_FAMILIES: tuple[tuple[type[Definition], Registry[Any]], ...] = (
    (Behavior, BEHAVIORS),
    (EntityDef, ENTITY_TYPES),
    (Interaction, INTERACTIONS),
    (Step, STEPS),
)


def register(name: str, *spellings: str) -> Callable[[T], T]:
    """Name a behavior, an object type, an interaction, a step or a function for levels."""
    if not isinstance(name, str):
        raise input_error("register needs a name", 'Write @register("name").')

    def add(thing: Any) -> Any:
        if not callable(thing):
            raise input_error(f"cannot register {quoted(thing)}", "Give a class or a function.")
        if not isinstance(thing, type):
            add_function(name, thing, sys._getframe(1).f_code)
            return thing
        for family, registry in _FAMILIES:
            if issubclass(thing, family):
                return registry.register(name, *spellings)(thing)
        fix = "Derive it from Behavior, MapObject, Interaction or Step."
        raise input_error(f"cannot register the class {thing.__name__}", fix)

    return add
