"""What a mind makes of all that is short of sensing its target, and of the game's commands."""

from overworld.core.entity import Me, notes_of
from overworld.core.geometry.units import XY, frames_in
from overworld.minds.alerts import Alerts
from overworld.minds.awareness import CALM, ENGAGED, HAS_TALKED, HEARD_A_NOISE
from overworld.minds.leash import Leash
from overworld.minds.perception import Evidence, Perception, Stimulus


class Reactions:
    def __init__(self, perception: Perception, leash: Leash, alerts: Alerts) -> None:
        self._perception, self._leash, self._alerts = perception, leash, alerts
        self._mind, self._state, self._me = perception.mind, perception.state, perception.me

    def obey(self, stimulus: Stimulus) -> None:
        perception, state, alerts = self._perception, self._state, self._alerts
        alerts.try_again()
        if stimulus.is_calmed:
            perception.clear_senses()
            alerts.set("idle" if self._leash.is_back else "home", "it was calmed")
            state.target = state.lost_at = state.gave_up_at = None
        elif (target := stimulus.set_on) is not None:
            self._hunt(target)
        elif (spot := stimulus.sent_to) is not None:
            alerts.wake()
            self._look_into(spot, "it was sent to look")

    def to_cue(self, stimulus: Stimulus) -> None:
        """React to noises, calls from allies and hits, each of which gives a spot to look at."""
        perception, state, alerts = self._perception, self._state, self._alerts
        hit_by = stimulus.hit_by
        spot = hit_by.pos if hit_by else stimulus.called_to or stimulus.heard
        if spot is None:
            return
        alerts.wake()
        if hit_by and self._leash.slack(spot) > 0:
            state.ignores_until, state.is_stalemate = 0, False
        is_noise = not hit_by and stimulus.called_to is None
        until = perception.now + frames_in(self._caution_time if is_noise else self._mind.forget)
        perception.startle(is_alarm=hit_by is not None)
        if not self._is_worth_a_look(spot):
            state.forgets_at = max(state.forgets_at, until)
            return
        was_calm = state.alert in CALM
        state.forgets_at = until if was_calm else max(state.forgets_at, until)
        state.spot, state.out_of_reach_at, alerts.must_replan = spot, None, True
        if hit_by:
            perception.turn_to(spot)
        if is_noise and was_calm:
            alerts.set("caution", HEARD_A_NOISE)
        elif state.alert == "search" or not (is_noise or state.alert in ENGAGED):
            cause = f"{hit_by.name} hit it" if hit_by else "a friend called it"
            alerts.search(spot, perception.now, cause)

    def to_glimpse(self) -> None:
        """Something is in view that it has not yet made out."""
        perception, state, spot = self._perception, self._state, self._perception.last_known
        if state.alert in ENGAGED or not self._is_worth_a_look(spot):
            return
        until = perception.now + frames_in(self._caution_time)
        state.forgets_at = until if state.alert in CALM else max(state.forgets_at, until)
        state.spot = spot
        if state.alert in CALM:
            self._alerts.set("caution", "it glimpsed something")
        if not state.is_staring:
            state.is_staring = self._alerts.must_replan = True

    def to_lost_glimpse(self) -> None:
        perception, state = self._perception, self._state
        state.is_staring = False
        if state.alert == "search":
            self._alerts.search(perception.last_known, perception.now, "")
        elif state.alert == "caution":
            self._look_into(perception.last_known, "")

    def to_evidence(self, evidence: Evidence) -> None:
        """A body is an alarm. Anything else is worth a look, unless it has more on its mind."""
        perception, state, (name, kind, spot) = self._perception, self._state, evidence
        if state.alert in ENGAGED:
            return
        if kind == "bodies":
            perception.startle(is_alarm=True)
            state.forgets_at = self._time_to(spot, self._me.speed, self._mind.forget)
            self._alerts.search(spot, perception.now, f"it found the body of {name}")
            self._alerts.calls_to = spot
        elif state.alert != "search":
            self._look_into(spot, f"it noticed {name}")

    @property
    def _caution_time(self) -> float:
        return self._mind.forget if self._mind.forget_sound is None else self._mind.forget_sound

    def _is_worth_a_look(self, spot: XY) -> bool:
        is_near = self._mind.soft_leash is None or (
            self._me.distance_to(spot) < self._leash.engaging_range()
        )
        return is_near and self._alerts.would_pursue(spot)

    def _look_into(self, spot: XY, cause: str) -> None:
        state, speed = self._state, self._me.speed * self._mind.walk_share
        self._perception.startle(is_alarm=False)
        state.forgets_at = self._time_to(spot, speed, self._caution_time)
        state.spot, self._alerts.must_replan = spot, True
        self._alerts.set("caution", cause)

    def _hunt(self, target: Me) -> None:
        perception, state = self._perception, self._state
        notes_of(self._me).pop(HAS_TALKED, None)
        perception.take_target(target)
        perception.startle(is_alarm=True)
        perception.release_slot()
        perception.turn_to(target.pos)
        state.target, state.spot, state.lost_at = target.name, target.pos, perception.now
        state.forgets_at = self._time_to(target.pos, self._me.speed, self._mind.forget)
        self._alerts.must_replan = True
        self._alerts.set("found", f"it was set on {target.name}")

    def _time_to(self, spot: XY, speed: float, seconds: float) -> int:
        """When it will have walked to a spot, and spent some time there."""
        perception = self._perception
        walk = perception.walking_distance(spot) / speed if speed else 0.0
        return perception.now + frames_in(walk + seconds)
