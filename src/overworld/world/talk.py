"""The dialogue box: one line at a time, for whoever asked first."""

from typing import TYPE_CHECKING

import msgspec

from overworld.core.errors import input_error, quoted
from overworld.core.vocabulary import orders
from overworld.core.vocabulary.events import DialogueEnded, Said
from overworld.world.actor import Runner, Thread

if TYPE_CHECKING:
    from overworld.world.game import Game


class Dialogue(msgspec.Struct, frozen=True):
    """The line that is showing."""

    speaker: str | None
    text: str
    choices: tuple[str, ...] = ()


class Talk:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self.line: Dialogue | None = None
        self.runner: Runner | None = None
        self.offered: tuple[int, ...] = ()
        """Which of the order's options the choices are."""

    def open(self, runner: Runner, order: orders.Say | orders.Choice, speaker: str | None) -> None:
        game = self._game
        options = order.options if isinstance(order, orders.Choice) else ()
        self.offered = tuple(
            at
            for at, option in enumerate(options)
            if option.when is None or game.world.holds(option.when)
        )
        choices = tuple(options[at].text for at in self.offered)
        self.line, self.runner = Dialogue(speaker, str(order.text), choices), runner
        if isinstance(runner, Thread):
            runner.spoke = runner.holds_player = True
        game.emit(Said(speaker, game.frame, self.line.text, choices))

    def press(self) -> None:
        """The interact key ends a line, unless it waits for an answer."""
        if self.line is not None and not self.line.choices:
            self._close(())

    def choose(self, choice: int | str) -> None:
        choices = self.line.choices if self.line else ()
        order = self.runner and self.runner.order
        if not choices or not isinstance(order, orders.Choice):
            raise input_error("there is nothing to choose", "Look at world.dialogue.choices first.")
        index = choices.index(choice) if choice in choices else choice
        if isinstance(index, bool | str) or index not in range(len(choices)):
            fix = f"Give one of {quoted(choices)}, or its number from 0."
            raise input_error(f"{quoted(choice)} is not a choice", fix)
        self._close(order.options[self.offered[int(index)]].then)

    def abandon(self) -> None:
        """Whoever was speaking has been interrupted."""
        line, runner = self.line, self.runner
        self.line, self.runner, self.offered = None, None, ()
        if line and not isinstance(runner, Thread):
            self._game.emit(DialogueEnded(line.speaker, self._game.frame))

    def _close(self, answer: orders.Plan) -> None:
        game, line, runner = self._game, self.line, self.runner
        if line is None or runner is None:
            return
        self.line, self.runner, self.offered = None, None, ()
        game.executor.push(runner, answer)
        game.executor.resume(runner)
        if not isinstance(runner, Thread) and self.runner is not runner:
            game.emit(DialogueEnded(line.speaker, game.frame))
        game.stage.after_orders(runner)
