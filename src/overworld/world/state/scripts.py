"""The scripts that are running, and the line of dialogue that is showing."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from overworld.core.shapes import Scalar
from overworld.core.vocabulary.events import Event
from overworld.core.vocabulary.orders import Order
from overworld.world.state.actor import Actor, Cursor


@dataclass(eq=False, slots=True)
class RunningScript:
    """It has no body, so it can outlive its owner and direct several actors."""

    owner: Actor | None
    holds_player: bool = False
    stack: list[Cursor] = field(default_factory=list)
    order: Order | None = None
    cast: list[Actor] = field(default_factory=list)
    """The actors under its control."""
    awaited: Actor | None = None
    frames_left: int = 0
    spoke: bool = False
    origin: str | None = None
    """The map whose file its names refer to, if that may not be the running one."""
    lasts: bool = False
    """A change of map does not end it."""


Runner = Actor | RunningScript
"""Whatever the executor runs plans for."""


def actor_of(runner: Runner) -> Actor | None:
    return runner if isinstance(runner, Actor) else runner.owner


class Dialogue(msgspec.Struct, frozen=True):
    """The line that is showing."""

    speaker: str | None
    text: str
    choices: tuple[str, ...] = ()
    props: dict[str, Any] = {}
    """The line's own data."""
    tags: tuple[str, ...] = ()
    """The line's tags, if it is from an Ink story."""

    def __hash__(self) -> int:
        return hash((self.speaker, self.text, self.choices))


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    """A line in no language: as it was written, with the values that its blanks had."""

    speaker: str | None
    text: str
    choices: tuple[str, ...] = ()
    props: dict[str, Any] = {}
    tags: tuple[str, ...] = ()
    is_verbatim: bool = False
    vars: dict[str, Scalar] = {}
    fills: tuple[dict[str, Scalar], ...] = ()
    """For the text and then for each choice, if any has values of its own."""


class PendingLine(Event, frozen=True):
    """Stands for a `said` event until a step returns it, so that no save holds a translation."""

    line: Line


class Talk(NamedTuple):
    line: Line
    runner: Runner
    offered: tuple[int, ...]
    """Which of the order's options the choices are."""
