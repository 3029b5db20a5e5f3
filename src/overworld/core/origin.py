"""Tells the engine's own classes and functions from a game's."""

_METACLASS_MODULE = "overworld.core.schema.definition"


def is_built_in(thing: object) -> bool:
    """Whether a class or a function is the engine's. The examples count as games."""
    module = str(getattr(thing, "__module__", ""))
    # A class that a game makes with `type(...)` gets the module of its metaclass.
    if module == _METACLASS_MODULE:
        return False
    return module.startswith("overworld.") and not module.startswith("overworld.examples.")


def full_name(thing: object) -> str:
    """The module and name of a class or a function, or of another callable's class."""
    named = thing if hasattr(thing, "__qualname__") else type(thing)
    return f"{named.__module__}.{named.__qualname__}"
