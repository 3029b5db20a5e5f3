"""An Ink story, run by bink. It is handed its state with each call, so games can share it."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from overworld.core.errors import OverworldError, input_error, quoted
from overworld.core.shapes import Scalar
from overworld.formats.ink import InkFile

_SEEDS = 1 << 20
"""Ink adds counts to its seed, in 32 bits."""
_LARGEST_WHOLE = (1 << 31) - 1
_ENDLESS_MS = 5000
"""A line that takes this long is an endless loop. No result depends on it."""
_MOST_BLANK_LINES = 1000


class Beat(NamedTuple):
    """A line and the choices that follow it. With neither, the story has stopped."""

    text: str
    tags: tuple[str, ...]
    choices: tuple[str, ...]
    state: str
    changes: dict[str, Scalar]
    """The new values of the shared variables that the story has set."""


class Story:
    def __init__(self, file: InkFile) -> None:
        self.file = file
        try:
            from bink.story import Story as Runtime
        except (ImportError, OSError):
            fix = 'Install it with pip install "overworld[ink]".'
            raise input_error("Ink stories need the ink extra", fix, file=file.path) from None
        try:
            self._ink = Runtime(file.text)
            self._ink.set_allow_external_function_fallbacks(True)
            self._fresh = json.loads(self._ink.save_state())
        except (RuntimeError, ValueError) as error:
            raise self._failure(error) from None

    def first_state(self, seed: int) -> str:
        """bink would pick a seed at random."""
        return _canonical({**self._fresh, "storySeed": seed % _SEEDS})

    def advance(
        self, state: str, shared: Mapping[str, Scalar], knot: str | None, answer: int | None
    ) -> Beat:
        """Go to a knot, give an answer or do neither, and then read on to the next line."""
        ink, names = self._ink, [name for name in self.file.variables if name in shared]
        try:
            ink.load_state(state)
            for name in names:
                value = shared[name]
                is_too_large = type(value) is int and abs(value) > _LARGEST_WHOLE
                ink.set_variable(name, float(value) if is_too_large else value)
            # As Ink holds them, which for a fraction is less exactly.
            before = {name: ink.get_variable(name) for name in names}
            if knot is not None:
                ink.choose_path_string(knot)
            elif answer is not None:
                ink.choose_choice_index(answer)
            text, tags = self._next_line()
            if ink.can_continue():
                # Blank lines may stand between a line and the choices that it carries.
                state = ink.save_state()
                following, more_tags = self._next_line()
                if following:
                    ink.load_state(state)
                else:
                    tags += more_tags
            choices = () if ink.can_continue() else tuple(map(str.strip, ink.choices))
            after = {name: ink.get_variable(name) for name in names}
            state = _canonical(json.loads(ink.save_state()))
        except (RuntimeError, TypeError, ValueError) as error:
            raise self._failure(error) from None
        changes = {name: value for name, value in after.items() if value != before[name]}
        for name, value in changes.items():
            if not isinstance(value, Scalar):
                cause = f"the shared variable {quoted(name)} is a list in the story"
                raise input_error(cause, "Take it out of vars.", file=self.file.path)
        return Beat(text, tags, choices, state, changes)

    def _next_line(self) -> tuple[str, tuple[str, ...]]:
        """The next that is not blank, with its tags and those of the blank ones before it."""
        ink, tags = self._ink, list[str]()
        for _ in range(_MOST_BLANK_LINES):
            if not ink.can_continue():
                return "", tuple(tags)
            if not ink.continue_async(_ENDLESS_MS):
                break
            tags += ink.tags
            if text := ink.get_current_text().strip():
                return text, tuple(tags)
        # It may be stuck in the middle of a line, where it takes no other state.
        self._ink = type(ink)(self.file.text)
        self._ink.set_allow_external_function_fallbacks(True)
        raise RuntimeError("it loops without saying anything")

    def _failure(self, error: Exception) -> OverworldError:
        fix = "Try it in Inky, and export it again."
        return input_error(f"the story fails: {error}", fix, file=self.file.path)


def _canonical(state: Any) -> str:
    """bink writes a table's keys in any order."""
    return json.dumps(state, sort_keys=True, separators=(",", ":"))
