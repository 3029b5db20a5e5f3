"""A map's own light, which may change with the time of day."""

from collections.abc import Mapping
from typing import Annotated, Any

from overworld.core import shapes
from overworld.core.shapes import Invalid, Reading
from overworld.core.vocabulary.calendar import DAY, TIME, time_text

_SHARE = shapes.Number(0, 1)
_Hours = tuple[tuple[int, float], ...]
"""Each time of day with the light from then on, in order."""


class _LightShape(shapes.Shape):
    def read(self, value: Any, reading: Reading) -> float | _Hours:
        if not isinstance(value, Mapping):
            return float(_SHARE.read(value, reading))
        hours: dict[int, float] = {}
        for key, share in value.items():
            try:
                if (time := TIME.read(key, reading)) in hours:
                    raise Invalid(f"{time_text(time)} is given twice", "Remove one.")
                hours[time] = _SHARE.read(share, reading)
            except Invalid as error:
                raise Invalid.of(error.under(str(key))) from None
        if not hours:
            raise Invalid("there are no times", 'Write it like { "06:00" = 1, "20:00" = 0.2 }.')
        return tuple(sorted(hours.items()))

    def write(self, value: Any) -> Any:
        return {time_text(time): it for time, it in value} if isinstance(value, tuple) else value


MapLight = Annotated[float | _Hours, _LightShape()]


def light_at_time(light: float | _Hours, minutes: int | None) -> float:
    """With no clock, the first time's light holds for ever."""
    if not isinstance(light, tuple):
        return light
    if minutes is None:
        return light[0][1]
    return next((share for time, share in light[::-1] if time <= minutes % DAY), light[-1][1])
