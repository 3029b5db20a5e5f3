"""The alert states: when a mind changes state, and what it does in each."""

from overworld.core.entity import Behavior, Me
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.events import Alert, AlertChanged
from overworld.core.vocabulary.orders import Attack, BuiltInCall, Face, Plan, Wait
from overworld.minds import actions
from overworld.minds.awareness import AlertChange
from overworld.minds.combat import Combat
from overworld.minds.leash import Leash
from overworld.minds.perception import Perception, Stimulus

ENGAGED: tuple[Alert, ...] = ("found", "battle")
_HISTORY = 5
_POLL_FRAMES = frames_in(actions.POLL_SECONDS)
# These four keep a mind from flickering at the edge of its sight, battle range and soft leash.
_GRACE_FRAMES = FRAME_RATE // 2
_BATTLE_HYSTERESIS = 1.25
_COMMITMENT_FRAMES = FRAME_RATE
_SOFT_MARGIN_TILES = 0.5
_TAUT_TILES = 0.05
_MOVED_ON_TILES = 1.0


class Brain:
    """Makes one decision for a mind. All lasting state is in the mind's `Awareness`."""

    def __init__(self, perception: Perception) -> None:
        self._perception, self._mind, self._state, self._me = (
            perception,
            perception.mind,
            perception.state,
            perception.me,
        )
        self._leash = Leash(perception)
        self._tile = perception.world.tile_size
        self._must_replan = False
        self._found = False

    def think(self, stimulus: Stimulus) -> bool:
        """Update the alert state after a wake. Returns whether a new plan is needed."""
        perception, state = self._perception, self._state
        if state.cooldown is not None and "attacking" in self._me.states:
            # Finish the attack first. Otherwise dodging in and out of view would restart it
            # endlessly.
            perception.wake_outside(0.0, None)
            perception.wake_after(_POLL_FRAMES)
            return False
        target = perception.target if perception.sense else None
        self._track(target)
        if stimulus.leash_taut:
            self._check_leash(target)
        if state.alert == "home" and stimulus.finished and self._leash.is_back:
            self._set_alert("idle", "it is back")
            state.forgets_at = perception.now + frames_in(self._mind.forget)
        if target is not None:
            self._react_to_target(target)
        if state.alert not in ENGAGED or target is None:
            self._react_to_stimulus(stimulus)
        if target is None:
            self._check_timeouts()
        if state.alert not in ("idle", "home"):
            self._check_obstacles()
        self._set_wakes(target)
        if self._found:
            self._raise_alarm()
        return self._must_replan

    def behavior(self, alert: Alert | None) -> Behavior | None:
        """The behavior that makes the plans in an alert state, or None if the mind makes them."""
        mind, perception = self._mind, self._perception
        if alert == "battle":
            return perception.goal_behavior(mind.battle_goal)
        if alert == "search" and mind.found_action == "nothing":
            return perception.default_behavior
        if alert not in ("caution", "found"):
            return None
        action = mind.caution_action if alert == "caution" else mind.found_action
        if action == "goal":
            goal = mind.caution_goal if alert == "caution" else mind.found_goal
            return perception.goal_behavior(goal) or perception.default_behavior
        return perception.default_behavior if action == "nothing" else None

    def plan(self) -> Plan:
        perception, state, mind, leash = self._perception, self._state, self._mind, self._leash
        target, spot = perception.target if perception.sense else None, state.spot or self._me.pos
        leash.hold()
        state.planned_in = state.alert
        if behavior := self.behavior(state.alert):
            plan = behavior.plan(self._me, perception.world)
            if mind.leash is not None:
                leash.hold()
            return plan or [Wait()]
        if state.alert == "home":
            return actions.home_plan(perception, leash)
        if attack_plan := self._attack_obstacle():
            return attack_plan
        if state.alert == "caution":
            return actions.goal_plan(perception, leash, mind.caution_action, spot, None)
        if state.alert == "found" and (target or mind.found_action not in actions.APPROACHES):
            return actions.goal_plan(perception, leash, mind.found_action, spot, target)
        if state.alert == "battle" and target:
            return Combat(perception, leash, target).plan()
        if mind.found_action == "face" and state.alert == "search":
            return [Face(spot), Wait()]
        if mind.found_action == "retreat" and state.alert == "search":
            return actions.goal_plan(perception, leash, "retreat", spot, None)
        return actions.search_plan(perception, spot)

    def _track(self, target: Me | None) -> None:
        """Note a target that is gained, changed or lost."""
        perception, state = self._perception, self._state
        is_engaged = state.alert in ENGAGED
        if target is not None:
            if target.name != state.target:
                perception.release_slot()
                state.target, state.out_of_reach_at, state.is_stalemate = target.name, None, False
                self._must_replan |= is_engaged
            self._must_replan |= is_engaged and state.lost_at is not None
            state.lost_at, state.spot = None, target.pos
        elif state.lost_at is None and state.target is not None:
            state.lost_at, state.spot = perception.now, perception.last_known
            if is_engaged or state.gave_up_at is not None:
                state.forgets_at = perception.now + frames_in(self._mind.forget)
            if is_engaged:
                perception.release_slot()
                self._must_replan = True
        if is_engaged and (gone := self._is_gone(state.target)):
            self._set_alert("home", f"{state.target} is {gone}")

    def _is_gone(self, name: str | None) -> str | None:
        world = self._perception.world
        if name is None or name not in world:
            return "gone"
        return "dead" if "dead" in world[name].states else None

    def _check_leash(self, target: Me | None) -> None:
        leash, state = self._leash, self._state
        leash.hold()
        taut = _TAUT_TILES * self._tile + self._perception.stride
        if state.alert in ("idle", "home") or leash.slack(self._me.pos) > taut:
            return
        if target and state.alert == "battle":
            reach = Combat(self._perception, leash, target).reach
            if self._me.distance_to(target) <= reach or state.slot == "waiting":
                return
            is_inside = leash.slack(target.pos) > self._perception.stride
            if is_inside and self._me.can_walk_to(target.pos):
                return
        self._give_up("it reached the end of its leash", self._mind.give_up_time)
        state.out_of_reach_at = state.spot

    def _react_to_target(self, target: Me) -> None:
        perception, state, gap = self._perception, self._state, self._me.distance_to(target)
        engaging_range = self._leash.engaging_range()
        if state.alert not in ENGAGED:
            if not self._would_pursue(target.pos):
                return
            if gap >= engaging_range:
                return
            state.out_of_reach_at, state.ignores_until, state.is_stalemate = None, 0, False
            self._set_alert("found", f"it {perception.sense} {target.name}")
        elif (
            gap >= engaging_range + _SOFT_MARGIN_TILES * self._tile
            and perception.now - state.since >= _COMMITMENT_FRAMES
        ):
            cause = f"{target.name} is too far off for it to go on"
            self._give_up(cause, self._mind.give_up_time, engaging_range)
            return
        battle_range = Combat(perception, self._leash, target).battle_range
        gap = distance((gap, self._me.z), (0.0, target.z))
        if state.alert == "found" and battle_range and gap <= battle_range:
            self._set_alert("battle", f"{target.name} is within battle range")
        elif state.alert == "battle" and gap > battle_range * _BATTLE_HYSTERESIS:
            self._set_alert("found", f"{target.name} is out of battle range")

    def _would_pursue(self, spot: XY) -> bool:
        """Whether to pursue something at `spot`, even if the mind gave up earlier."""
        state, me = self._state, self._me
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
        return was_at is None or distance(spot, was_at) > _MOVED_ON_TILES * self._tile

    def _react_to_stimulus(self, stimulus: Stimulus) -> None:
        """React to noises, calls from allies and hits, each of which gives a spot to look at."""
        perception, state, mind = self._perception, self._state, self._mind
        hit_by = stimulus.hit_by
        spot = hit_by.pos if hit_by else stimulus.called_to or stimulus.heard
        if spot is None:
            return
        if hit_by and self._leash.slack(spot) > 0:
            state.ignores_until, state.is_stalemate = 0, False
        is_noise = not hit_by and stimulus.called_to is None
        remembered = (
            mind.forget_sound if is_noise and mind.forget_sound is not None else mind.forget
        )
        until = perception.now + frames_in(remembered)
        if (
            not self._would_pursue(spot)
            or self._me.distance_to(spot) >= self._leash.engaging_range()
        ):
            state.forgets_at = max(state.forgets_at, until)
            return
        was_calm = state.alert in ("idle", "home")
        state.forgets_at = until if was_calm else max(state.forgets_at, until)
        state.spot, state.out_of_reach_at, self._must_replan = spot, None, True
        if hit_by:
            perception.turn_to(spot)
        if is_noise and was_calm:
            self._set_alert("caution", "it heard a noise")
        elif not is_noise and state.alert not in ENGAGED:
            self._set_alert("search", f"{hit_by.name} hit it" if hit_by else "a friend called it")

    def _check_timeouts(self) -> None:
        state, now = self._state, self._perception.now
        if state.alert in ENGAGED and now >= self._grace_ends():
            self._set_alert("search", f"it lost {state.target}")
        if now < state.forgets_at:
            return
        if state.alert == "search":
            self._set_alert("home", "it found nobody")
        elif state.alert == "caution":
            self._set_alert("home", "it heard nothing more")
        elif state.alert == "idle":
            state.out_of_reach_at, state.gave_up_at, state.is_stalemate = None, None, False

    def _grace_ends(self) -> int:
        return min((self._state.lost_at or 0) + _GRACE_FRAMES, self._state.forgets_at)

    def _check_obstacles(self) -> None:
        mind, state = self._mind, self._state
        if state.spot is None or not (mind.enemy_wall_time or mind.break_attack):
            return
        if mind.enemy_wall_time and self._perception.obstacle(state.spot).is_enemy_wall:
            self._give_up("it ran into an enemy barrier", mind.enemy_wall_time)
        elif "attacking" not in self._me.states and self._attack_obstacle():
            self._must_replan = True

    def _attack_obstacle(self) -> Plan:
        attack, spot = self._mind.break_attack, self._state.spot
        thing = self._perception.obstacle(spot).entity if attack and spot else None
        if attack is None or thing is None or not thing.definition.breakable:
            return ()
        return [Attack(thing.name, name=attack), BuiltInCall("mind.break", {"thing": thing.name})]

    def _give_up(self, cause: str, seconds: float, notice_range: float = 0.0) -> None:
        state = self._state
        state.ignores_until = self._perception.now + frames_in(seconds)
        state.is_stalemate = not self._has_moved(state.spot or self._me.pos, state.gave_up_at)
        state.gave_up_at = state.spot
        state.notice_range = (
            min(notice_range, self._mind.reengage_range) if state.is_stalemate else notice_range
        )
        self._set_alert("home", cause)

    def _set_wakes(self, target: Me | None) -> None:
        perception, state, mind = self._perception, self._state, self._mind
        inner, outer, due = 0.0, None, []
        if target is not None and state.alert in ENGAGED:
            battle_range = Combat(perception, self._leash, target).battle_range
            if state.alert == "found":
                inner = battle_range
            else:
                outer = battle_range * _BATTLE_HYSTERESIS
        elif target is not None:
            due.append(perception.now + _POLL_FRAMES)
        elif state.alert in ENGAGED:
            due.append(self._grace_ends())
        elif state.alert in ("search", "caution") or (state.gave_up_at and state.alert == "idle"):
            due.append(state.forgets_at)
        keeps_looking = mind.soft_leash is not None or mind.enemy_wall_time or mind.break_attack
        if keeps_looking and state.alert not in ("idle", "home"):
            due.append(perception.now + _POLL_FRAMES)
        perception.wake_outside(inner, outer)
        perception.wake_after(max(min(due) - perception.now, 1) if due else None)

    def _set_alert(self, alert: Alert, cause: str) -> None:
        perception, state, old = self._perception, self._state, self._state.alert
        if old == alert:
            return
        frame = perception.world.frame
        perception.release_slot()
        state.alert, state.station, self._must_replan = alert, None, True
        if not (old in ENGAGED and alert in ENGAGED):
            state.since = perception.now
        state.history = (*state.history[1 - _HISTORY :], AlertChange(frame, old, alert, cause))
        perception.world.emit(AlertChanged(self._me.name, frame, old, alert, cause))
        self._found |= alert == "found" and old != "battle"

    def _raise_alarm(self) -> None:
        """Call allies and run `on_found`. Do this last: the script may even remove the finder."""
        mind, perception = self._mind, self._perception
        if mind.call_range and self._state.spot is not None:
            perception.call_allies(self._state.spot)
        if mind.on_found is not None:
            perception.world.run_script(mind.on_found, self._me)
