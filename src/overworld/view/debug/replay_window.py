"""The window of `overworld replay`."""

from collections.abc import Callable

from overworld.core.errors import OverworldError
from overworld.view.art.palette import GOLD
from overworld.view.debug.debug_window import DebugWindow
from overworld.view.debug.panels import Row
from overworld.world.replay import Difference, Recorder, Replay, Start


class ReplayWindow(DebugWindow):
    """Plays a replay's inputs, and reports the first state hash that differs."""

    def __init__(
        self, replay: Replay, start: Start, title: str, tell: Callable[[str], None]
    ) -> None:
        recorder = Recorder(start)
        recorder.turns = list(replay.turns())
        super().__init__(recorder, title, tell)
        self._replay = replay
        self.difference: Difference | None = None
        self._check()

    def step(self) -> None:
        if self.world.frame == self.timeline.last:
            self.is_paused = True
            return
        try:
            self.timeline.repeat()
        except OverworldError as error:
            self.is_paused = True
            self.show_error("This frame failed. Press P to go on.", error)
        self._check()

    def _status(self) -> Row:
        is_over = self.world.frame == self.timeline.last
        return Row(f"The end   Frame {self.world.frame}", GOLD) if is_over else super()._status()

    def _check(self) -> None:
        if self.difference is None and (found := self._replay.differs(self.world)):
            self.difference, self.error_text = found, self._replay.account_of(found)
