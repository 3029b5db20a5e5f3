"""The game's own time, which runs on every map and stops while the world is held."""

import msgspec

from overworld.core.geometry.units import frames_in
from overworld.core.vocabulary.calendar import DAY
from overworld.level.settings import ClockSettings
from overworld.world.state.journeys import Ticks

TICKS_A_FRAME = DAY
"""So that a frame and a minute are both a whole number of ticks, however long a day is."""


class Time(msgspec.Struct, omit_defaults=True):
    now: Ticks = 0
    """Since day 1 began. With no clock, it runs only while there are travellers."""
    minute: Ticks = 0
    """How long a minute of the clock is. 0 if the game has none."""
    skipped: Ticks = 0

    @property
    def minutes(self) -> int | None:
        """Since day 1 began."""
        return self.now // self.minute if self.minute else None

    @property
    def played(self) -> int:
        return self.now - self.skipped


def start_time(clock: ClockSettings | None) -> Time:
    if clock is None:
        return Time()
    minute = frames_in(clock.day) * TICKS_A_FRAME // DAY
    return Time(clock.start * minute, minute)
