"""The window of `overworld play`."""

from collections.abc import Callable
from pathlib import Path

import msgspec
import pygame

from overworld.core.errors import OverworldError
from overworld.view.debug.debug_window import DebugWindow
from overworld.view.debug.file_watcher import FileWatcher
from overworld.world.replay import Recorder, Start

_POLL_SECONDS = 0.15


class LevelWindow(DebugWindow):
    """Plays a level, and reloads it when one of its files is saved."""

    def __init__(
        self,
        start: Start,
        tell: Callable[[str], None],
        translate: Callable[[str], str] | None = None,
    ) -> None:
        self._start, self._watcher, self._since_poll = start, FileWatcher(), 0.0
        super().__init__(Recorder(start), Path(start.level).name, tell)
        self._watcher.add(self.timeline.recorder.files)
        self.world.translate = translate

    def step(self) -> None:
        try:
            self.timeline.step(self.next_turn())
        except OverworldError as error:
            self.is_paused = True
            self.show_error("This frame failed. Save a mended level, or press P to go on.", error)
            self._watch_files_in(error)

    def update(self, dt: float) -> None:
        self._since_poll += dt
        if self._since_poll >= _POLL_SECONDS:
            self._since_poll = 0.0
            self._watcher.add(self.timeline.recorder.files)
            if self._watcher.poll():
                save = self.world.snapshot()
                start = msgspec.structs.replace(self._start, flags=(), player=None, save=save)
                self._load(start, "Reloaded")
        super().update(dt)

    def _press(self, key: int) -> None:
        if key == pygame.K_BACKSPACE:
            self._load(self._start, "Restarted")
        elif key == pygame.K_q:
            self.show_notice(f"Ability: {self.controls.skill}")
        super()._press(key)

    def _load(self, start: Start, notice: str) -> None:
        try:
            recorder = Recorder(start)
        except OverworldError as error:
            self.show_error("The edit does not load, so the level from before it runs on.", error)
            self._watch_files_in(error)
            return
        self.error_text, recorder.world.translate = "", self.world.translate
        self._use_recorder(recorder)
        self.show_notice(notice)

    def _watch_files_in(self, error: OverworldError) -> None:
        self._watcher.add(Path(problem.file) for problem in error.problems if problem.file)

    def _keys(self) -> list[tuple[str, str]]:
        return [
            ("Arrows", "Walk (or W A S D)"),
            ("Shift", "Run"),
            ("E, Enter", "Talk, use, answer"),
            ("Space", "Jump"),
            ("F", f"Use the ability: {self.controls.skill}"),
            ("Q", "Next ability (or 1 to 7)"),
            ("Backspace", "Restart the level"),
            *super()._keys(),
            ("Save a file", "Reload the level in place"),
        ]
