"""Strolling about near home."""

import math
from typing import Any

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.planning import POLL_SECONDS
from overworld.behaviors.points import along
from overworld.behaviors.walks import forced_walk
from overworld.core.entity import Me, Scene, notes_of, register, set_timer
from overworld.core.geometry.trig import length
from overworld.core.geometry.units import FRAME_RATE, FRAME_SECONDS, XY, Tiles, frames_in
from overworld.core.schema.fields import Distance, Duration, DurationRange, Speed
from overworld.core.vocabulary.events import EffectStarted
from overworld.core.vocabulary.orders import MoveTo, Plan, Roam, Wait

_MEANDER = "meander"
"""The behavior's key in the notes, and the name of its timer."""
_REJECTIONS_PER_FAILURE = 50
_FAILURES_TO_WALK_HOME, _FAILURES_TO_WARP = 10, 20
_HOMEWARD_SHARE = 0.3
_FRAMES_AFTER_WARP = 100
_FRAMES_OF_GRACE = 60
_PROBE_TILES = 0.1
"""In tiles: how far ahead a wall or a ledge ends a walk."""


@register("wander")
class Wander(BuiltInBehavior):
    """Walks to random spots near home, with a pause before each."""

    within: Distance = Tiles(3.0)
    """How far from home the spots lie."""
    pause: DurationRange = (0.5, 2.0)
    """The least and the most time between walks."""
    speed: Speed | None = None
    """The walking speed. Left out, it is the character's own."""

    def act(self, me: Me, world: Scene) -> Plan:
        roam = Roam(self.within, self.pause, self.speed)
        if me.distance_to(me.home) > self.within:
            return [MoveTo(me.home, self.speed), roam]
        return [roam]


@register("meander")
class Meander(BuiltInBehavior):
    """Wanders with no route: walks until something is in the way, and teleports home if lost."""

    within: Distance = Tiles(1.0)
    """How far from home the spots lie, along each axis."""
    pause: DurationRange = (200 / 3 / FRAME_RATE, 200 / FRAME_RATE)
    """The least and the most time between walks."""
    first_pause: Duration = 0.0
    """The time before the first walk."""
    speed: Speed | None = None
    """The walking speed. Left out, it is the character's own."""
    longest_walk: Distance = Tiles(6.0)
    """A spot this far away is rejected. One spot is tried each frame, and 50 rejections are a
    failure. After 10 failures, the character walks slowly toward home."""
    warp_beyond: Distance = Tiles(9.0)
    """The character teleports home from farther away than this, and after 20 failures."""
    warps: bool = True
    """Whether the character ever teleports home."""
    restless: bool = False
    """The character never pauses or goes home, and picks a new spot on every frame."""

    def start(self, me: Me, world: Scene) -> None:
        super().start(me, world)
        notes_of(me).pop(_MEANDER, None)

    def act(self, me: Me, world: Scene) -> Plan:
        fresh = {"wait": frames_in(self.first_pause), "refusals": 0, "failures": 0, "goal": None}
        progress = notes_of(me).setdefault(_MEANDER, fresh)
        if self.restless:
            return self._restless_plan(me, world, progress)
        self.cancel(me, world)
        if progress["wait"] <= 0:
            goal = self._pick_spot(me, progress)
            return [Wait(FRAME_SECONDS)] if goal is None else self._walk(me, world, goal, 1.0)
        if progress["failures"] == _FAILURES_TO_WALK_HOME:
            progress["failures"] += 1
            return self._walk(me, world, me.home, _HOMEWARD_SHARE)
        if self._is_lost(me, progress):
            world.emit(EffectStarted(me.name, world.frame, "warp"))
            me.pos, me.z = me.home, me.home_z
            progress.update(failures=0, wait=_FRAMES_AFTER_WARP)
        frames = min(progress["wait"], frames_in(POLL_SECONDS))
        progress.update(refusals=0, wait=progress["wait"] - frames)
        return [Wait(frames / FRAME_RATE)]

    def cancel(self, me: Me, world: Scene) -> None:
        set_timer(me, None, _MEANDER)
        if progress := notes_of(me).get(_MEANDER):
            progress["goal"] = None

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name != _MEANDER:
            return super().timer_due(me, world, name)
        progress = notes_of(me)[_MEANDER]
        progress["walked"] += 1
        is_slow = (
            progress["walked"] > _FRAMES_OF_GRACE and length(*me.velocity) < self._pace(me) / 2
        )
        if is_slow or _is_blocked(me, world, progress["goal"]) or self._is_lost(me, progress):
            return me.replan()
        return set_timer(me, FRAME_SECONDS, _MEANDER)

    def _pace(self, me: Me) -> float:
        return me.speed if self.speed is None else self.speed

    def _is_lost(self, me: Me, progress: dict[str, Any]) -> bool:
        has_strayed = me.distance_to(me.home) > self.warp_beyond
        return self.warps and (has_strayed or progress["failures"] >= _FAILURES_TO_WARP)

    def _pick_spot(self, me: Me, progress: dict[str, Any]) -> XY | None:
        """Pick a random spot to go to. Returns None if the spot is rejected."""
        goal = _random_in_square(me, self.within)
        if me.distance_to(goal) < self.longest_walk:
            progress.update(refusals=0, failures=0, wait=frames_in(me.random(*self.pause)))
            return goal
        progress["refusals"] += 1
        if progress["refusals"] >= _REJECTIONS_PER_FAILURE:
            wait = max(frames_in(me.random(*self.pause)), 1)
            progress.update(refusals=0, failures=progress["failures"] + 1, wait=wait)
        return None

    def _walk(self, me: Me, world: Scene, goal: XY, share: float) -> Plan:
        notes_of(me)[_MEANDER].update(goal=list(goal), walked=1)
        set_timer(me, FRAME_SECONDS, _MEANDER)
        # In a pause no timer runs, so the walk itself must give up at a wall.
        pace = self._pace(me) * share
        return [forced_walk(world, goal, pace, stops_at_walls=self.active_in_pause)]

    def _restless_plan(self, me: Me, world: Scene, progress: dict[str, Any]) -> Plan:
        old, progress["goal"] = progress["goal"], None
        is_held = world.paused or "tattling" in world.player.states
        if is_held or (old and _is_blocked(me, world, old)):
            return [Wait(FRAME_SECONDS)]
        goal = self._pick_spot(me, progress) or (old and (old[0], old[1]))
        if not goal:
            return [Wait(FRAME_SECONDS)]
        progress["goal"] = list(goal)
        # A timeout of 0 lasts one frame, whatever the entity's `timeout_scale`.
        return [MoveTo(goal, self.speed, straight=True, timeout=0, or_else="go_on", slows=True)]


def _random_in_square(me: Me, reach: float) -> XY:
    """A point in the square round home. Sampling a disc gives the same point with y up or down."""
    while True:
        dx, dy = me.random_point((0.0, 0.0), reach * math.sqrt(2))
        if max(abs(dx), abs(dy)) <= reach:
            return me.home[0] + dx, me.home[1] + dy


def _is_blocked(me: Me, world: Scene, goal: list[float]) -> bool:
    ahead = along(me.pos, (goal[0], goal[1]), _PROBE_TILES * world.tile_size)
    return not me.grounded or not me.can_walk_to(ahead)
