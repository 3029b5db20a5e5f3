"""Times of day and weekdays. A time is a number of minutes since midnight."""

import datetime
import re
from typing import Annotated, Any

from overworld.core import shapes
from overworld.core.errors import quoted, suggestion
from overworld.core.shapes import Invalid, Reading, folded

HOUR = 60
DAY = 24 * HOUR
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_FULL_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HALF_DAY_HOURS = 12
_TIME = re.compile(r"(\d\d?)(?:[:.h](\d\d)(?::00)?)?\s*(?:([ap])\.?m\.?)?", re.ASCII)


def time_text(minutes: int) -> str:
    """The time of day, as in `08:30`."""
    return "{:02}:{:02}".format(*divmod(minutes % DAY, HOUR))


def weekday_at(minutes: int) -> str:
    """For minutes since day 1 began, which is a Monday."""
    return WEEKDAYS[minutes // DAY % len(WEEKDAYS)]


class TimeShape(shapes.Shape):
    """Reads "08:30", "8:30 pm" or one of TOML's own times. "24:00" is midnight."""

    def read(self, value: Any, reading: Reading) -> int:
        text = value.isoformat() if isinstance(value, datetime.time) else value
        match = _TIME.fullmatch(text.strip().lower()) if isinstance(text, str) else None
        if match is None or not (match[2] or match[3]):
            raise shapes.expected("a time of day", value, '"08:30"')
        hours, minutes, half = int(match[1]), int(match[2] or 0), match[3]
        is_valid = 1 <= hours <= _HALF_DAY_HOURS if half else hours * HOUR + minutes <= DAY
        if minutes >= HOUR or not is_valid:
            raise Invalid(f"{quoted(text)} is no time of day", 'Use "00:00" to "23:59".')
        if half:
            hours = hours % _HALF_DAY_HOURS + _HALF_DAY_HOURS * (half == "p")
        return (hours * HOUR + minutes) % DAY

    def write(self, value: Any) -> Any:
        return time_text(value) if type(value) is int else value


class WeekdayShape(shapes.Shape):
    def read(self, value: Any, reading: Reading) -> str:
        for short, full in zip(WEEKDAYS, _FULL_NAMES, strict=True):
            if isinstance(value, str) and folded(value) in (short, full):
                return short
        raise Invalid(f"unknown weekday {quoted(value)}", suggestion(value, WEEKDAYS))


TIME = TimeShape()
TimeOfDay = Annotated[int, TIME]
