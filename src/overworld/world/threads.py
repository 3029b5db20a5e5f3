"""The scripts that are running, and the actors that they have taken over."""

from typing import TYPE_CHECKING

from overworld.core.vocabulary.events import DialogueEnded
from overworld.core.vocabulary.orders import Order
from overworld.kernels import columns as c
from overworld.world.actor import GONE, Actor, Control, Thread

if TYPE_CHECKING:
    from overworld.world.game import Game


class Threads:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self.running: list[Thread] = []

    @property
    def hold_player(self) -> bool:
        return any(thread.holds_player for thread in self.running)

    def start(
        self, plan: tuple[Order, ...], owner: Actor | None, *, face_to_face: bool = False
    ) -> None:
        """Run a script up to its first wait. Face to face, it holds the player and its owner."""
        thread = Thread(owner, holds_player=face_to_face)
        self.running.append(thread)
        if (
            face_to_face
            and owner
            and "dead" not in owner.states
            and owner.definition.body_class != "object"
        ):
            self.enlist(thread, owner)
        self._game.executor.start(thread, plan)

    def enlist(self, thread: Thread, actor: Actor) -> None:
        """Take an actor from whatever had it, another script included."""
        if actor.director is thread:
            return
        if actor.director is not None:
            actor.director.cast.remove(actor)
        actor.director = thread
        thread.cast.append(actor)
        actor.stage.space.set_status(actor.row, c.SCRIPTED)
        actor.stage.roster.is_stale = True
        actor.stage.control.hand_over(actor, Control.SCRIPT)

    def discharge(self, actor: Actor) -> None:
        if actor.director is not None:
            actor.director.cast.remove(actor)
            actor.director = None
            actor.stage.space.set_status(actor.row, c.SCRIPTED, False)
            actor.stage.control.wake(actor)

    def end(self, thread: Thread) -> None:
        if thread.spoke:
            owner = thread.owner.name if thread.owner else None
            self._game.emit(DialogueEnded(owner, self._game.frame))
        thread.spoke = thread.holds_player = False
        self._dismiss_idle(thread)

    def tick(self) -> None:
        game = self._game
        for thread in tuple(self.running):
            awaited = thread.awaited
            if not thread.stack:
                self._dismiss_idle(thread)
            elif awaited is not None:
                if awaited.row == GONE or awaited.director is not thread or not awaited.stack:
                    game.executor.resume(thread)
            elif thread.frames_left > 0 and not game.is_stopped:
                thread.frames_left -= 1
                if not thread.frames_left:
                    game.executor.resume(thread)

    def stop_all(self) -> None:
        for thread in tuple(self.running):
            for actor in tuple(thread.cast):
                self.discharge(actor)
            self._game.executor.fail(thread)

    def _dismiss_idle(self, thread: Thread) -> None:
        """A script that has ended stays until those it did not wait for have finished too."""
        for actor in tuple(thread.cast):
            if not actor.stack:
                self.discharge(actor)
        if not thread.cast and thread in self.running:
            self.running.remove(thread)
