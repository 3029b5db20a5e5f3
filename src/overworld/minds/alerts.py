"""Changes of alert state, and the giving up that keeps a mind out of one."""

from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import XY, frames_in
from overworld.core.vocabulary.events import Alert, AlertChanged
from overworld.minds.awareness import CALM, ENGAGED, AlertChange
from overworld.minds.leash import Leash
from overworld.minds.perception import Perception

_HISTORY = 5
_MOVED_ON_TILES = 1.0


class Alerts:
    """It lasts for one decision."""

    def __init__(self, perception: Perception, leash: Leash) -> None:
        self._perception, self._leash = perception, leash
        self._mind, self._state = perception.mind, perception.state
        self.must_replan = False
        self.has_found = False
        self.calls_to: XY | None = None
        """Where to call its friends to, once the decision is over."""

    def set(self, alert: Alert, cause: str) -> None:
        perception, state, old = self._perception, self._state, self._state.alert
        if old == alert:
            return
        frame, me = perception.world.frame, perception.me
        if state.slot != "none":
            perception.release_slot()
        state.alert, state.station, self.must_replan = alert, None, True
        if not (old in ENGAGED and alert in ENGAGED):
            state.since, state.thwarted_since = perception.now, None
        state.history = (*state.history[1 - _HISTORY :], AlertChange(frame, old, alert, cause))
        perception.world.emit(AlertChanged(me.name, frame, old, alert, cause))
        if alert == "found" and old != "battle":
            self.has_found, self.calls_to = True, state.spot
        if alert in CALM:
            perception.stand_down()
        elif alert == "found":
            self.wake()

    def wake(self) -> None:
        if "asleep" in self._perception.me.states:
            self._perception.me.set_state("asleep", False)

    def search(self, spot: XY, since: int, cause: str) -> None:
        """Look for someone who was at a spot at that time."""
        self.set("search", cause)
        self._state.spot, self.must_replan = spot, True
        if self._mind.search == "sweep":
            self._perception.sweep.begin(spot, since)

    def give_up(self, cause: str, seconds: float, notice_range: float = 0.0) -> None:
        perception, state = self._perception, self._state
        state.ignores_until = perception.now + frames_in(seconds)
        state.is_stalemate = not self._has_moved(state.spot or perception.me.pos, state.gave_up_at)
        state.gave_up_at = state.spot
        state.notice_range = (
            min(notice_range, self._mind.reengage_range) if state.is_stalemate else notice_range
        )
        self.set("home", cause)

    def try_again(self) -> None:
        """Forget having given up."""
        state = self._state
        state.out_of_reach_at, state.ignores_until = None, 0
        state.is_stalemate = state.is_cut_off = False

    def would_pursue(self, spot: XY) -> bool:
        """Whether to pursue something at `spot`, even if the mind gave up earlier."""
        state, me = self._state, self._perception.me
        if state.is_cut_off:
            return self._perception.has_way_to(spot)
        is_futile = state.is_stalemate and not self._has_moved(spot, state.gave_up_at)
        is_ignoring = is_futile or self._perception.now < state.ignores_until
        if is_ignoring and me.distance_to(spot) >= state.notice_range:
            return False
        if state.out_of_reach_at is None:
            return True
        return self._leash.slack(spot) > 0 and (
            self._has_moved(spot, state.out_of_reach_at) or me.can_walk_to(spot)
        )

    def _has_moved(self, spot: XY, was_at: XY | None) -> bool:
        return was_at is None or distance(spot, was_at) > _MOVED_ON_TILES * self._perception.tile
