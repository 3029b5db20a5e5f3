"""Orders and timers for building a plan."""

from overworld.core.entity import Me, set_timer
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS
from overworld.core.vocabulary.orders import BuiltInCall
from overworld.core.vocabulary.states import State

POLL_SECONDS = 3 / FRAME_RATE
"""How often a waiting character plans again, in seconds."""


def set_state(state: State, value: bool = True) -> BuiltInCall:
    return BuiltInCall("state.set", {"state": state, "value": value})


def start_timer(me: Me, seconds: float, timer: str) -> None:
    """Set a timer while planning, so that the frame that is about to run counts toward it."""
    set_timer(me, max(seconds - FRAME_SECONDS, 0.0), timer)
