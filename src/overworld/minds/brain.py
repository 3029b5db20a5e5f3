"""The alert states: when a mind changes state, and what it does in each."""

from overworld.core.entity import PLAYER, Behavior, Me, notes_of
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.events import Alert
from overworld.core.vocabulary.orders import Attack, BuiltInCall, Face, Plan, Wait
from overworld.minds import actions
from overworld.minds.alerts import Alerts
from overworld.minds.awareness import CALM, ENGAGED, GRACE_FRAMES, HAS_TALKED, HEARD_A_NOISE
from overworld.minds.combat import Combat
from overworld.minds.leash import Leash
from overworld.minds.mind import Mind
from overworld.minds.perception import Perception, Stimulus
from overworld.minds.reactions import Reactions

_POLL_FRAMES = frames_in(actions.POLL_SECONDS)
# These three keep a mind from flickering at the edge of its battle range and soft leash.
_BATTLE_HYSTERESIS = 1.25
_COMMITMENT_FRAMES = FRAME_RATE
_SOFT_MARGIN_TILES = 0.5
_TAUT_TILES = 0.05
_DELEGATING = ("goal", "nothing")


def makes_all_plans(mind: Mind) -> bool:
    """Whether no behavior ever plans for an alerted mind."""
    is_delegating = mind.caution_action in _DELEGATING or mind.found_action in _DELEGATING
    return mind.battle_goal is None and not is_delegating


class Brain:
    """Makes one decision for a mind. All lasting state is in the mind's `Awareness`."""

    def __init__(self, perception: Perception) -> None:
        self._perception, self._me = perception, perception.me
        self._mind, self._state = perception.mind, perception.state
        self._leash = Leash(perception)
        self._alerts = Alerts(perception, self._leash)
        self._combat: Combat | None = None

    def think(self, stimulus: Stimulus) -> bool:
        """Update the alert state after a wake. Returns whether a new plan is needed."""
        perception, state, alerts = self._perception, self._state, self._alerts
        if stimulus.is_calmed or stimulus.set_on or stimulus.sent_to:
            self._reactions().obey(stimulus)
            perception.wake_after(1)
            self._raise_alarm(stimulus)
            return True
        if state.cooldown is not None and "attacking" in self._me.states:
            # Finish the attack first. Otherwise dodging in and out of view would restart it
            # endlessly.
            perception.wake_outside(0.0, None)
            perception.wake_after(_POLL_FRAMES)
            return False
        target = perception.target if perception.sense else None
        if self._mind.found_action == "talk":
            if self._accosts(target):
                return False
            target = None
        if target is None and state.alert not in CALM and "asleep" in self._me.states:
            alerts.set("idle", "it fell asleep")
        self._track(target)
        if stimulus.leash_taut:
            self._check_leash(target)
        if state.alert == "home" and stimulus.finished and self._leash.is_back:
            alerts.set("idle", "it is back")
            state.forgets_at = perception.now + frames_in(self._mind.forget)
        if target is not None:
            self._react_to_target(target)
        if state.alert not in ENGAGED or target is None:
            self._react_to_the_rest(stimulus)
        if target is None:
            self._check_timeouts()
        elif state.alert in ENGAGED:
            self._check_way(target)
        if state.alert not in CALM:
            self._check_obstacles()
        if self._is_sweeping and not state.is_staring:
            has_arrived = stimulus.finished and not alerts.must_replan
            alerts.must_replan |= perception.sweep.look(has_arrived=has_arrived)
        self._set_wakes(target)
        if alerts.calls_to or stimulus.evidence:
            self._raise_alarm(stimulus)
        return alerts.must_replan

    @property
    def is_at_ease(self) -> bool:
        """Whether it is idle, with no target to think of."""
        state = self._state
        return state.alert == "idle" and state.target is None and not self._perception.sense

    def hear(self, spot: XY) -> bool:
        """All that `think` makes of a noise, for a mind that is at ease."""
        self._reactions().to_cue(Stimulus(False, False, spot))
        self._set_wakes(None)
        return self._alerts.must_replan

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
        if state.is_staring and (glimpsed := perception.target):
            return [Face(glimpsed.name, keep=True)]
        if state.alert == "caution":
            return actions.goal_plan(perception, leash, mind.caution_action, spot, None)
        action = "run" if mind.found_action == "talk" else mind.found_action
        if state.alert == "found" and (target or action not in actions.APPROACHES):
            return actions.goal_plan(perception, leash, action, spot, target)
        if state.alert == "battle" and target:
            return self._fight(target).plan()
        if mind.found_action == "face" and state.alert == "search":
            return [Face(spot), Wait()]
        if mind.found_action == "retreat" and state.alert == "search":
            return actions.goal_plan(perception, leash, "retreat", spot, None)
        if self._is_sweeping:
            return actions.sweep_plan(perception)
        return actions.search_plan(perception, spot)

    @property
    def _is_sweeping(self) -> bool:
        return self._state.alert == "search" and self._mind.search == "sweep"

    def _reactions(self) -> Reactions:
        return Reactions(self._perception, self._leash, self._alerts)

    def _fight(self, target: Me) -> Combat:
        if self._combat is None or self._combat.target is not target:
            self._combat = Combat(self._perception, self._leash, target)
        return self._combat

    def _accosts(self, target: Me | None) -> bool:
        """Whether a mind that finds in order to talk is about that. It wants no other target."""
        perception, state, alerts = self._perception, self._state, self._alerts
        if HAS_TALKED in notes_of(self._me):
            if state.alert in ENGAGED:
                alerts.set("idle", "it has talked")
            return False
        if target is None or target.name != PLAYER:
            return False
        # The player may be held by another just now.
        perception.wake_after(1)
        if perception.accost():
            state.target, state.spot = target.name, target.pos
            alerts.set("found", f"it {perception.sense} {target.name}")
            notes_of(self._me)[HAS_TALKED] = True
            self._raise_alarm(Stimulus())
        return True

    def _track(self, target: Me | None) -> None:
        """Note a target that is gained, changed or lost."""
        perception, state, alerts = self._perception, self._state, self._alerts
        is_engaged = state.alert in ENGAGED
        if target is not None:
            if target.name != state.target:
                perception.release_slot()
                state.target, state.out_of_reach_at, state.thwarted_since = target.name, None, None
                state.is_stalemate = state.is_cut_off = False
                alerts.must_replan |= is_engaged
            alerts.must_replan |= is_engaged and state.lost_at is not None
            state.lost_at, state.spot, state.is_staring = None, target.pos, False
        elif state.lost_at is None and state.target is not None:
            state.lost_at, state.spot = perception.now, perception.last_known
            if is_engaged or state.gave_up_at is not None:
                state.forgets_at = perception.now + frames_in(self._mind.forget)
            if is_engaged:
                perception.release_slot()
                alerts.must_replan = True
        if is_engaged and target is None and (gone := self._is_gone(state.target)):
            alerts.set("home", f"{state.target} is {gone}")
        elif is_engaged and target is not None and "dead" in target.states:
            alerts.set("home", f"{state.target} is dead")

    def _is_gone(self, name: str | None) -> str | None:
        world = self._perception.world
        if name is None or name not in world:
            return "gone"
        return "dead" if "dead" in world[name].states else None

    def _check_leash(self, target: Me | None) -> None:
        perception, leash, state = self._perception, self._leash, self._state
        leash.hold()
        taut = _TAUT_TILES * perception.tile + perception.stride
        if state.alert in CALM or leash.slack(self._me.pos) > taut:
            return
        if target and state.alert == "battle":
            if self._me.distance_to(target) <= self._fight(target).reach or state.slot == "waiting":
                return
            is_inside = leash.slack(target.pos) > perception.stride
            if is_inside and self._me.can_walk_to(target.pos):
                return
        self._alerts.give_up("it reached the end of its leash", self._mind.give_up_time)
        state.out_of_reach_at = state.spot

    def _react_to_target(self, target: Me) -> None:
        perception, state, alerts = self._perception, self._state, self._alerts
        gap, engaging_range = self._me.distance_to(target), self._leash.engaging_range()
        if state.alert not in ENGAGED:
            has_a_shot = state.is_cut_off and self._fight(target).can_strike()
            if gap >= engaging_range or not (has_a_shot or alerts.would_pursue(target.pos)):
                return
            alerts.try_again()
            alerts.set("found", f"it {perception.sense} {target.name}")
        elif (
            gap >= engaging_range + _SOFT_MARGIN_TILES * perception.tile
            and perception.now - state.since >= _COMMITMENT_FRAMES
        ):
            cause = f"{target.name} is too far off for it to go on"
            alerts.give_up(cause, self._mind.give_up_time, engaging_range)
            return
        battle_range = self._fight(target).battle_range
        gap = distance((gap, self._me.z), (0.0, target.z))
        if state.alert == "found" and battle_range and gap <= battle_range:
            alerts.set("battle", f"{target.name} is within battle range")
        elif state.alert == "battle" and gap > battle_range * _BATTLE_HYSTERESIS:
            alerts.set("found", f"{target.name} is out of battle range")

    def _react_to_the_rest(self, stimulus: Stimulus) -> None:
        if stimulus.heard or stimulus.called_to or stimulus.hit_by:
            self._reactions().to_cue(stimulus)
        for evidence in stimulus.evidence:
            self._reactions().to_evidence(evidence)
        if self._mind.notice_time and self._perception.is_glimpsing:
            self._reactions().to_glimpse()
        elif self._state.is_staring:
            self._reactions().to_lost_glimpse()

    def _check_timeouts(self) -> None:
        state, now, alerts = self._state, self._perception.now, self._alerts
        if state.alert in ENGAGED and now >= self._grace_ends():
            spot = state.spot or self._me.pos
            alerts.search(spot, state.lost_at or now, f"it lost {state.target}")
            alerts.calls_to = spot if self._is_sweeping else None
        if now < state.forgets_at:
            return
        if state.alert == "search":
            alerts.set("home", "it found nobody")
        elif state.alert == "caution":
            is_by_ear = state.history[-1].cause == HEARD_A_NOISE if state.history else True
            alerts.set("home", "it heard nothing more" if is_by_ear else "it found nothing")
        elif state.alert == "idle":
            state.out_of_reach_at = state.gave_up_at = None
            state.is_stalemate = state.is_cut_off = False

    def _grace_ends(self) -> int:
        return min((self._state.lost_at or 0) + GRACE_FRAMES, self._state.forgets_at)

    def _check_way(self, target: Me) -> None:
        """Turn from a target that there is no getting at, and in time give it up."""
        perception, state, mind = self._perception, self._state, self._mind
        if state.thwarted_since is None and not perception.is_stranded:
            return
        if self._fight(target).can_strike() or perception.has_way_to(target.pos):
            if state.thwarted_since is not None:
                perception.pass_over(None)
            state.thwarted_since = None
        elif state.thwarted_since is None:
            state.thwarted_since = perception.now
            perception.pass_over(target)
        elif mind.patience is not None:  # noqa: SIM102
            if perception.now - state.thwarted_since >= frames_in(mind.patience):
                self._alerts.give_up(f"it cannot get at {target.name}", mind.give_up_time)
                state.is_cut_off = True
                perception.pass_over(target)

    def _check_obstacles(self) -> None:
        mind, state = self._mind, self._state
        if state.spot is None or not (mind.enemy_wall_time or mind.break_attack):
            return
        if mind.enemy_wall_time and self._perception.obstacle(state.spot).is_enemy_wall:
            self._alerts.give_up("it ran into an enemy barrier", mind.enemy_wall_time)
        elif "attacking" not in self._me.states and self._attack_obstacle():
            self._alerts.must_replan = True

    def _attack_obstacle(self) -> Plan:
        attack, spot = self._mind.break_attack, self._state.spot
        thing = self._perception.obstacle(spot).entity if attack and spot else None
        if attack is None or thing is None or not thing.definition.breakable:
            return ()
        return [Attack(thing.name, name=attack), BuiltInCall("mind.break", {"thing": thing.name})]

    def _set_wakes(self, target: Me | None) -> None:
        perception, state, mind, now = (
            self._perception,
            self._state,
            self._mind,
            self._perception.now,
        )
        inner, outer, due = 0.0, None, []
        if target is not None and state.alert in ENGAGED:
            battle_range = self._fight(target).battle_range
            if state.alert == "found":
                inner = battle_range
            else:
                outer = battle_range * _BATTLE_HYSTERESIS
        elif target is not None:
            due.append(now + _POLL_FRAMES)
        elif state.alert in ENGAGED:
            due.append(self._grace_ends())
        elif state.alert in ("search", "caution") or (state.gave_up_at and state.alert == "idle"):
            due.append(state.forgets_at)
        keeps_looking = mind.soft_leash is not None or mind.enemy_wall_time or mind.break_attack
        is_waiting = state.thwarted_since is not None or self._is_sweeping
        if (keeps_looking or is_waiting) and state.alert not in CALM:
            due.append(now + _POLL_FRAMES)
        perception.wake_outside(inner, outer)
        perception.wake_after(max(min(due) - now, 1) if due else None)

    def _raise_alarm(self, stimulus: Stimulus) -> None:
        """Call allies and run scripts. Do this last: a script may even remove the finder."""
        mind, world, alerts = self._mind, self._perception.world, self._alerts
        if mind.call_range and alerts.calls_to is not None:
            self._perception.call_allies(alerts.calls_to)
        if alerts.has_found and mind.on_found is not None:
            world.run_script(mind.on_found, self._me)
        if stimulus.evidence and mind.on_noticed is not None and self._me.exists:
            world.run_script(mind.on_noticed, self._me)
