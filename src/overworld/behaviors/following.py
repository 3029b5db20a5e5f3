"""Companions, who keep with a leader."""

from collections.abc import Callable
from functools import partial
from typing import Any

from overworld.behaviors.base import BuiltInBehavior
from overworld.behaviors.points import along
from overworld.core.entity import (
    PLAYER,
    Companion,
    Escort,
    Me,
    Scene,
    holds_for,
    notes_of,
    register,
    set_timer,
)
from overworld.core.geometry.ground import STEP_HEIGHT
from overworld.core.geometry.trig import distance, length
from overworld.core.geometry.units import XY, Tiles
from overworld.core.schema.fields import Distance, EntityName, Speed
from overworld.core.vocabulary.conditions import Test
from overworld.core.vocabulary.orders import Follow, Plan, Wait

_CHECK = "follow"
"""Names the timer, and the notes of the last check."""
FOLLOWERS = "followers"
"""In a leader's notes, those who follow it, from first to last."""
_CHECK_SECONDS = 0.25
_CHECKS_TO_STRAND = 8
_SLACK_TILES = 1.5
"""A follower within this much over its gap has kept up."""
_HURRY = 1.75
_CRAWL_SHARE = 0.2


@register("follow")
class FollowLeader(BuiltInBehavior, Companion, Escort):
    """Keeps near a leader and out of its way, through exits, entrances and lifts. Several
    followers of one leader walk in file."""

    always_active: bool = True
    leader: EntityName = PLAYER
    """The entity to follow."""
    gap: Distance = Tiles(1.2)
    """The distance to keep from the one ahead, center to center."""
    speed: Speed | None = None
    """The speed. Left out, it is its own or the leader's, and more to make up ground."""
    catch_up: Distance | None = Tiles(12.0)
    """The character is put beside its leader when it is farther off than this, or has no way there.
    With `false`, it never is."""

    def leader_name(self) -> str | None:
        return self.leader

    def leaders(self) -> tuple[str, ...]:
        return (self.leader,)

    def leader_now(self, notes: dict[str, Any], holds: Callable[[Test], bool]) -> str | None:
        return self.leader

    def act(self, me: Me, world: Scene) -> Plan:
        set_timer(me, _CHECK_SECONDS, _CHECK)
        course = self._course(me, world)
        notes = notes_of(me).setdefault(_CHECK, {"at": list(me.pos), "stuck": 0})
        notes["course"] = course
        return [Wait()] if course is None else [Follow(course[0], course[1], self.gap)]

    def cancel(self, me: Me, world: Scene) -> None:
        set_timer(me, None, _CHECK)
        notes_of(me).pop(_CHECK, None)

    def timer_due(self, me: Me, world: Scene, name: str) -> None:
        if name != _CHECK or _CHECK not in notes_of(me):
            super().timer_due(me, world, name)
            return
        set_timer(me, _CHECK_SECONDS, _CHECK)
        if self.leader in world:
            self._keep_up(me, world, world[self.leader])
        if notes_of(me)[_CHECK]["course"] != self._course(me, world):
            me.replan()

    def _course(self, me: Me, world: Scene) -> tuple[str, float] | None:
        """Whom to walk behind, and how fast."""
        if self.leader not in world or self.leader == me.name:
            return None
        leader = world[self.leader]
        ahead = self._ahead(me, world, leader)
        if self.speed is not None:
            return ahead.name, self.speed
        is_behind = me.distance_to(ahead) > self.gap + _SLACK_TILES * world.tile_size
        return ahead.name, max(me.speed, leader.speed) * (_HURRY if is_behind else 1.0)

    def _ahead(self, me: Me, world: Scene, leader: Me) -> Me:
        known = notes_of(leader).get(FOLLOWERS, [])
        file = [name for name in known if name == me.name or _is_following(name, leader, world)]
        notes_of(leader)[FOLLOWERS] = file if me.name in file else [*file, me.name]
        place = notes_of(leader)[FOLLOWERS].index(me.name)
        return world[file[place - 1]] if place else leader

    def _keep_up(self, me: Me, world: Scene, leader: Me) -> None:
        notes, tile = notes_of(me)[_CHECK], world.tile_size
        ahead = self._ahead(me, world, leader)
        is_apart = (
            me.distance_to(ahead) > self.gap + _SLACK_TILES * tile
            or abs(me.z - ahead.z) > 2 * STEP_HEIGHT * tile
        )
        crawl = _CRAWL_SHARE * (self.speed or max(me.speed, leader.speed)) * _CHECK_SECONDS
        is_stuck = is_apart and distance(notes["at"], me.pos) < crawl
        notes.update(at=list(me.pos), stuck=notes["stuck"] + 1 if is_stuck else 0)
        lift = leader.standing_on
        if lift is not None and me.standing_on is not lift and _is_moving(lift):
            _put(me, leader, _spot_on(lift, me, leader))
        elif self.catch_up is not None and leader.grounded:
            is_far = me.distance_to(ahead) > self.catch_up
            if is_far or notes["stuck"] >= _CHECKS_TO_STRAND:
                notes["stuck"] = 0
                _put(me, leader, spot_behind(leader, me, world, self.gap))


def spot_behind(leader: Me, me: Me, world: Scene, gap: float) -> XY:
    """A free spot that is in reach of a leader, behind it if there is room. Else its own."""
    (x, y), (ahead_x, ahead_y) = leader.pos, leader.facing
    ground = world.terrain_at(leader.pos)[1]
    for dx, dy in ((-ahead_x, -ahead_y), (ahead_y, -ahead_x), (-ahead_y, ahead_x), leader.facing):
        spot = x + dx * gap, y + dy * gap
        is_level = abs(world.terrain_at(spot)[1] - ground) <= STEP_HEIGHT * world.tile_size
        if is_level and world.has_room(spot, me.radius) and leader.can_walk_to(spot):
            return spot
    return leader.pos


def _is_following(name: str, leader: Me, world: Scene) -> bool:
    behavior = world[name].behavior if name in world else None
    if not isinstance(behavior, Companion):
        return False
    follower = world[name]
    return behavior.leader_now(notes_of(follower), partial(holds_for, follower)) == leader.name


def _is_moving(lift: Me) -> bool:
    return bool(length(*lift.velocity) or lift.climb)


def _spot_on(lift: Me, me: Me, leader: Me) -> XY:
    """Beside the leader, toward the middle of the lift."""
    x, y, width, depth = lift.rect
    middle = x + width / 2, y + depth / 2
    return along(leader.pos, middle, min(me.radius + leader.radius, leader.distance_to(middle)))


def _put(me: Me, leader: Me, spot: XY) -> None:
    me.z = leader.z
    me.pos = spot
    me.z = leader.z
