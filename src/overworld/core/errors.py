"""Errors and warnings about bad input, and helpers for wording them."""

import difflib
import re
import reprlib
from collections.abc import Iterable
from itertools import islice

import msgspec

_MOST_LISTED = 12
_MOST_COMPARED = 1000
_TYPO = 0.8
"""The similarity above which a name counts as misspelled, and not as shortened."""


class Problem(msgspec.Struct, frozen=True):
    """One problem in the input: its cause, its fix, and as much of its place as is known."""

    cause: str
    fix: str = ""
    file: str | None = None
    line: int | None = None
    entity: str | None = None
    key: str | None = None

    def __str__(self) -> str:
        parts = []
        if self.file:
            parts.append(f"{self.file}:{self.line}" if self.line else self.file)
        if self.entity is not None:
            parts.append(f"entity {quoted(self.entity)}")
        if self.key:
            parts.append(self.key)
        text = ": ".join([*parts, self.cause])
        return printable(f"{text}. {self.fix}" if self.fix else text)


class OverworldError(Exception):
    """Bad input. The message shows the first problem; `problems` holds all that were found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        more = len(self.problems) - 1
        return f"{self.problems[0]} (and {more} more)" if more else str(self.problems[0])


class OverworldWarning(UserWarning):
    """Input that loads, but may not do what its author meant."""


def input_error(
    cause: str,
    fix: str = "",
    *,
    file: object = None,
    line: int | None = None,
    entity: str | None = None,
    key: str | None = None,
) -> OverworldError:
    """An `OverworldError` with one problem, ready to raise."""
    name = None if file is None else str(file)
    return OverworldError(Problem(cause, fix, name, line, entity, key))


def printable(text: str) -> str:
    """Escape control characters, so that a file's text cannot drive a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: quoted, and cut short when it is long."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    return shortener.repr(value)


def suggestion(wrong: object, known: Iterable[str]) -> str:
    """The fix for an unknown name: the nearest known one, or else a list of them."""
    names = list(islice(known, _MOST_COMPARED))
    by_case = {name.lower(): name for name in names}
    if (close := _nearest(str(wrong)[:100].lower(), list(by_case))) is not None:
        return f"Did you mean {quoted(by_case[close])}?"
    if not names:
        return "None is defined."
    ending = ", ..." if len(names) > _MOST_LISTED else "."
    return f"Use one of: {', '.join(names[:_MOST_LISTED])}{ending}"


def _nearest(wrong: str, names: list[str]) -> str | None:
    def likeness(name: str) -> tuple[float, bool]:
        return difflib.SequenceMatcher(None, name, wrong).ratio(), name[:1] == wrong[:1]

    close = max(difflib.get_close_matches(wrong, names), key=likeness, default=None)
    if close is not None and likeness(close)[0] >= _TYPO:
        return close
    # "plate" is nearer to "platform" by its letters, but it means "pressure_plate".
    return next((name for name in names if wrong and wrong in re.split("[ _]", name)), close)
