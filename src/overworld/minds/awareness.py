"""What a mind remembers between wakes. Saves keep it."""

from typing import Literal

import msgspec

from overworld.core.geometry.units import FRAME_RATE, XY
from overworld.core.vocabulary.events import Alert

ENGAGED: tuple[Alert, ...] = ("found", "battle")
CALM: tuple[Alert, ...] = ("idle", "home")
HAS_TALKED = "has_talked"
"""In the notes of a character whose `found_action` is `talk`, since it outlasts a visit."""
HEARD_A_NOISE = "it heard a noise"
"""The cause of an alert that came by ear."""
GRACE_FRAMES = FRAME_RATE // 2
"""A mind stays engaged this long with a target that it has lost, so that it does not flicker."""


class AlertChange(msgspec.Struct, frozen=True, array_like=True, gc=False):
    frame: int
    old: Alert
    new: Alert
    cause: str


class Awareness(msgspec.Struct, omit_defaults=True, gc=False):
    """A mind's saved state. Times are on the map's clock, in frames."""

    alert: Alert = "idle"
    since: int = 0
    history: tuple[AlertChange, ...] = ()
    target: str | None = None
    spot: XY | None = None
    """The last known position of the target, or of a noise."""
    is_staring: bool = False
    """It stands and looks at something that it has glimpsed."""
    lost_at: int | None = None
    """When the target was last sensed. None while it is sensed."""
    forgets_at: int = 0
    out_of_reach_at: XY | None = None
    """Where the target was when the leash stopped the chase. That target is not chased again until
    it comes within the leash, or is forgotten."""
    thwarted_since: int | None = None
    """Since when it has had no way to get at its target."""
    is_cut_off: bool = False
    """It gave up for that reason, and waits for a way."""
    ignores_until: int = 0
    """After giving up, the mind ignores targets beyond `notice_range` until this time."""
    notice_range: float = 0.0
    gave_up_at: XY | None = None
    """Where the target was when the mind last gave up."""
    is_stalemate: bool = False
    """The mind has given up twice at that place, and will not try it a third time."""
    planned_in: Alert | None = None
    """The alert state in which the current plan was made."""
    slot: Literal["none", "waiting", "holding", "resting"] = "none"
    slot_since: int = 0
    """When the mind began to wait for an attack slot, or got one."""
    slot_cost: int | None = None
    """What the slot costs, if it is a behavior's and not the mind's."""
    cooldown: float | None = None
    """During an attack, the seconds of rest that will follow it. Otherwise None."""
    ready_at: int = 0
    """When the rest after the last attack ends, whatever happens meanwhile."""
    is_blocked: bool = False
    """The character could not reach its target with its last slot, and has found no room since."""
    station: int | None = None
    """The character's place in the ring around its target."""

    @property
    def quarry(self) -> str | None:
        """The target that it is after, and not one from an earlier time."""
        if self.alert in ENGAGED:
            return self.target
        is_fresh = self.lost_at is not None and self.since - self.lost_at <= GRACE_FRAMES
        return self.target if self.alert == "search" and is_fresh else None
