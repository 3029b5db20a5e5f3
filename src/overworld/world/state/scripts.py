"""The scripts that are running, and the line of dialogue that is showing."""

from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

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


Runner = Actor | RunningScript
"""Whatever the executor runs plans for."""


def actor_of(runner: Runner) -> Actor | None:
    return runner if isinstance(runner, Actor) else runner.owner


class Dialogue(msgspec.Struct, frozen=True):
    """The line that is showing."""

    speaker: str | None
    text: str
    choices: tuple[str, ...] = ()


class Talk(NamedTuple):
    line: Dialogue
    runner: Runner
    offered: tuple[int, ...]
    """Which of the order's options the choices are."""
