"""What a mind remembers between wakes. Saves keep it."""

from typing import Literal

import msgspec

from overworld.core.geometry.units import XY
from overworld.core.vocabulary.events import Alert

_SAVED_NAMES = {
    "slot": "turn",
    "slot_since": "ticket",
    "out_of_reach_at": "spurned_at",
    "ignores_until": "resolved_until",
    "notice_range": "waking_range",
    "gave_up_at": "abandoned_at",
    "is_blocked": "is_hemmed_in",
    "cooldown": "rest",
}
"""The fields of `Awareness` that saves spell differently."""


class AlertChange(msgspec.Struct, frozen=True, array_like=True):
    frame: int
    old: Alert
    new: Alert
    cause: str


class Awareness(msgspec.Struct, omit_defaults=True, rename=_SAVED_NAMES):
    """A mind's saved state. Times are on the map's clock, in frames."""

    alert: Alert = "idle"
    since: int = 0
    history: tuple[AlertChange, ...] = ()
    target: str | None = None
    spot: XY | None = None
    """The last place at which it knew its target, or a noise, to be."""
    lost_at: int | None = None
    """When it last sensed its target, if it does not now."""
    forgets_at: int = 0
    out_of_reach_at: XY | None = None
    """Where the target was when its leash stopped it. That target is not chased again until it
    comes within the leash, or is forgotten."""
    ignores_until: int = 0
    """Having given up, it turns back before this only for a target within `notice_range`."""
    notice_range: float = 0.0
    gave_up_at: XY | None = None
    """Where its target was when it last gave up."""
    is_stalemate: bool = False
    """It has given up twice on that place, and will not try it a third time."""
    planned_in: Alert | None = None
    """The state in which its current plan was made."""
    slot: Literal["none", "waiting", "holding", "resting"] = "none"
    slot_since: int = 0
    """When it began to wait for its turn, or got it."""
    cooldown: float | None = None
    """While it strikes: how long it will rest afterwards."""
    ready_at: int = 0
    """When the rest after its last blow ends, whatever happens meanwhile."""
    is_blocked: bool = False
    """It could not get to its target on its last turn, and has not found room since."""
    station: int | None = None
    """Its place in the ring around its target."""
