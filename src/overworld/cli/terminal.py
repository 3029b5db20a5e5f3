"""All output of the commands goes through here, so that users' text is never read as markup."""

import io
import json
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from overworld.core.errors import OverworldWarning, printable


def say(line: str) -> None:
    """Print a line of the result."""
    print(printable(line))


def say_json(value: Any) -> None:
    print(json.dumps(value))


def tell(line: str) -> None:
    """Print a line about the work, kept out of the result."""
    print(printable(line), file=sys.stderr)


def note(text: str) -> None:
    tell(f"note: {text}")


@contextmanager
def attached() -> Iterator[None]:
    """Show the library's warnings as notes, and survive a terminal that lacks a letter."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings():
        show_others = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if issubclass(category, OverworldWarning):
                note(str(message))
            else:
                show_others(message, category, *place, **more)

        warnings.simplefilter("default", OverworldWarning)
        warnings.showwarning = show
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
