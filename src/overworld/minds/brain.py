"""The alert states, and what a mind does in each."""

from itertools import pairwise

from overworld.core.events import Alert, AlertChanged
from overworld.core.orders import Attack, Face, Follow, MoveTo, Plan, Wait
from overworld.core.protocols import Me, Scene
from overworld.core.trig import distance
from overworld.core.units import XY
from overworld.minds.awareness import Awareness, Wits
from overworld.minds.mind import Mind

_MELEE_GAP = 0.5
_GLANCE = 0.25
_LEASH_SLACK = 0.05


class Brain:
    """One moment of a mind's thought. All that lasts is in `state`."""

    def __init__(
        self, mind: Mind, state: Awareness, wits: Wits, me: Me, world: Scene, route: tuple[XY, ...]
    ) -> None:
        self.mind, self.state, self.wits, self.me, self.world = mind, state, wits, me, world
        self.route = route or (me.home,)

    def think(self, *, alarmed: bool, strained: bool, finished: bool) -> bool:
        """Take in what woke it. Returns whether its state changed."""
        state, mind, target = self.state, self.mind, self.wits.target
        before = state.alert
        sensed = target is not None and self.wits.senses_target
        if state.spurned and target and (not sensed or self._slack(target.pos) > 0):
            state.spurned = False
        if (
            strained
            and state.alert != "home"
            and self._slack(self.me.pos) < self._tiles(_LEASH_SLACK)
        ):
            state.spurned = True
            self._become("home", "it reached the end of its leash")
        elif sensed and target and not state.spurned:
            if self.me.distance_to(target) <= self._reach(target):
                if state.alert not in ("found", "battle"):
                    self._become("found", f"it noticed {target.name}")
                self._become("battle", f"{target.name} is within reach")
            elif state.alert != "battle":
                self._become("found", f"it noticed {target.name}")
        elif state.alert in ("found", "battle"):
            self._become("search", "it lost its target")
            self.wits.alarm(mind.forget)
        elif state.alert == "search" and alarmed:
            self._become("home", "it forgot its target")
        elif state.alert == "home" and finished:
            self._become("idle", "it is back")
        if state.spurned:
            self.wits.alarm(_GLANCE)
        self.wits.watch(self._reach(target) if target and state.alert == "found" else 0.0)
        if strained:
            self._hold_leash()
        return state.alert != before

    def plan(self) -> Plan:
        alert, target = self.state.alert, self.wits.target
        self._hold_leash()
        if alert == "home" or target is None:
            return [MoveTo(self._anchor(self.me.pos))]
        if alert == "search":
            return [MoveTo(self.wits.last_known), Wait()]
        if alert == "found" or self.me.definition.body_class != "enemy":
            return [Follow(target.name)]
        if self.me.distance_to(target) > self._reach(target):
            return [MoveTo(target.name, within=self._reach(target))]
        return [Attack(target.name), Face(target.name, seconds=0.5)]

    def _become(self, alert: Alert, cause: str) -> None:
        old, self.state.alert = self.state.alert, alert
        if old == alert:
            return
        self.world.emit(AlertChanged(self.me.name, self.world.frame, old, alert, cause))
        if alert == "found" and self.mind.on_found:
            self.world.run_script(self.mind.on_found, self.me)

    def _tiles(self, count: float) -> float:
        return count * self.world.tile_size

    def _reach(self, target: Me) -> float:
        return self.me.radius + target.radius + self._tiles(_MELEE_GAP)

    def _hold_leash(self) -> None:
        self.wits.leash(self._anchor(self.me.pos), self.mind.leash)

    def _slack(self, point: XY) -> float:
        if self.mind.leash is None:
            return float("inf")
        return self.mind.leash - distance(point, self._anchor(point))

    def _anchor(self, point: XY) -> XY:
        """The nearest point of its route."""
        best = self.route[0]
        for (x0, y0), (x1, y1) in pairwise(self.route):
            dx, dy = x1 - x0, y1 - y0
            along = ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy or 1.0)
            along = min(max(along, 0.0), 1.0)
            spot = x0 + dx * along, y0 + dy * along
            if distance(point, spot) < distance(point, best):
                best = spot
        return best
