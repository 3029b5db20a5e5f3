"""Calls into definitions, a game's own among them. An error in one waits for the frame's end."""

from collections.abc import Callable
from typing import Any

import msgspec

from overworld.core.entity import Scene
from overworld.core.errors import OverworldError, Problem
from overworld.core.shapes import Invalid
from overworld.world.state.actor import GONE, Actor


class Handles(dict[Actor, Any]):
    """The one handle of each actor, which is made when it is first wanted."""

    def __init__(self, make: Callable[[Actor], Any]) -> None:
        self._make = make

    def __missing__(self, actor: Actor) -> Any:
        handle = self._make(actor)
        if actor.row != GONE or actor.journey is not None:
            self[actor] = handle
        return handle

    def pass_on(self, actor: Actor, successor: Actor | None) -> None:
        """Let an actor's handle stand for its restored self, or else go stale."""
        handle = self.pop(actor, None)
        if handle is not None and successor is not None:
            self[successor], handle._actor = handle, successor


class Hooks:
    def __init__(self, world: Scene, handles: Handles) -> None:
        self.world, self.handles = world, handles
        self.is_in_frame = False
        self.error: OverworldError | None = None
        self.stopping: list[Actor] = []
        """The entities whose `stop` is running, which may try to remove them again."""
        self.is_interacting = False
        """An `interact` is running, so a script that it starts is face to face."""
        self.origin: str | None = None
        """While a script's step runs, the map whose file its maps and kinds are named from."""
        self.translate: Callable[[str], str] = str

    def call(self, actor: Actor, hook: Callable[..., Any], *arguments: Any) -> bool:
        """Returns False if the hook raised."""
        try:
            hook(self.handles[actor], self.world, *arguments)
        except Exception as error:
            self.blame(actor, error)
            return False
        return True

    def blame(self, actor: Actor | None, error: Exception) -> None:
        """Keep the first error of the frame, with the name of the entity that it came from."""
        if self.error is not None:
            return
        name = actor.name if actor else None
        if isinstance(error, OverworldError):
            problem = error.problems[0]
            problem = msgspec.structs.replace(problem, entity=problem.entity or name)
        elif isinstance(error, Invalid):
            problem = Problem(error.faults[0].cause, error.faults[0].fix, entity=name)
        else:
            problem = Problem(f"its code raised {type(error).__name__}: {error}", entity=name)
        self.error = OverworldError(problem)
        self.error.__cause__ = error

    def raise_error(self) -> None:
        error, self.error = self.error, None
        if error is not None:
            raise error

    def raise_between_frames(self) -> None:
        if self.error is not None and not self.is_in_frame:
            self.raise_error()
