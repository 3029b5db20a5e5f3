"""Going back and forth in a recorded run, by snapshots and the inputs between them."""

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
        """Run a new frame, in place of any that came after this one."""
        if (now := self.world.frame) < self.last:
            self._snapshots = {at: saved for at, saved in self._snapshots.items() if at <= now}
        self.recorder.step(turn)
        self._keep()

    def repeat(self) -> None:
        """Run the next frame as it was recorded."""
        self.recorder.turns[self.world.frame - self.first].play(self.world, self.recorder.rules)
        self._keep()

    def seek(self, frame: int) -> None:
        """Go to a frame, or as near as was recorded."""
        frame = min(max(frame, self.first), self.last)
        nearest = max(at for at in self._snapshots if at <= frame)
        if not nearest <= self.world.frame <= frame:
            self.world.restore(self._snapshots[nearest])
        for _ in range(frame - self.world.frame):
            # A frame that failed is finished all the same, and its error has been told.
            with suppress(OverworldError):
                self.repeat()

    def _keep(self) -> None:
        frame, snapshots = self.world.frame, self._snapshots
        # Halfway between two hashes, so that no frame pays for both.
        interval = self.recorder.interval
        if frame % interval != interval // 2 or frame in snapshots:
            return
        snapshots[frame] = self.world.snapshot()
        if sum(map(len, snapshots.values())) > _MOST_BYTES:
            # The distant past grows slower to reach, but is never lost.
            for old in sorted(snapshots)[1 : len(snapshots) // 2 + 1 : 2]:
                del snapshots[old]
