"""Seeks in a recorded run, by restoring a snapshot and replaying the inputs after it."""

from contextlib import suppress

from overworld.core.errors import OverworldError
from overworld.world.replay import Recorder, Turn

_MOST_BYTES = 64 * 1024 * 1024


class Timeline:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder, self.world = recorder, recorder.world
        self.first = recorder.first_frame
        self._snapshots = {self.first: self.world.snapshot()}

    @property
    def last(self) -> int:
        return self.first + len(self.recorder.turns)

    def step(self, turn: Turn) -> None:
        """Run a new frame, and discard any recorded frames after the current one."""
        if (now := self.world.frame) < self.last:
            self._snapshots = {at: saved for at, saved in self._snapshots.items() if at <= now}
        self.recorder.step(turn)
        self._snapshot_if_due()

    def repeat(self) -> None:
        """Run the next frame as it was recorded."""
        self.recorder.turns[self.world.frame - self.first].play(self.world, self.recorder.rules)
        self._snapshot_if_due()

    def seek(self, frame: int) -> None:
        """Go to a frame, clamped to the recorded range."""
        frame = min(max(frame, self.first), self.last)
        nearest = max(at for at in self._snapshots if at <= frame)
        if not nearest <= self.world.frame <= frame:
            self.world.restore(self._snapshots[nearest])
        for _ in range(frame - self.world.frame):
            # A failed frame still completes, and its error was reported the first time.
            with suppress(OverworldError):
                self.repeat()

    def _snapshot_if_due(self) -> None:
        frame, snapshots = self.world.frame, self._snapshots
        # Halfway between two hashes, so that no frame pays for both.
        interval = self.recorder.interval
        if frame % interval != interval // 2 or frame in snapshots:
            return
        snapshots[frame] = self.world.snapshot()
        if sum(map(len, snapshots.values())) > _MOST_BYTES:
            # Thin out the older snapshots. Their frames only become slower to reach.
            for old in sorted(snapshots)[1 : len(snapshots) // 2 + 1 : 2]:
                del snapshots[old]
