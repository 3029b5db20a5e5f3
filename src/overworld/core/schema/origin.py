"""Tells the engine's own classes and functions from a game's."""

from overworld.core.schema.definition import Definition


def is_built_in(thing: object) -> bool:
    """Whether a class or a function is the engine's. The examples count as games."""
    module = str(getattr(thing, "__module__", ""))
    # A class that a game makes with `type(...)` gets the module of its metaclass.
    if module == Definition.__module__:
        return False
    return module.startswith("overworld.") and not module.startswith("overworld.examples.")
