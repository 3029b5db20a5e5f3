"""Plays the player's part through the same inputs as a person at the keys."""

from collections.abc import Generator
from typing import NamedTuple

from overworld.core.trig import distance
from overworld.core.units import FRAME_RATE, XY
from overworld.world.survey import Survey
from overworld.world.world import World

_ARRIVED = 0.05
_FRAMES_BETWEEN_SEARCHES = 30
_NEAR_ENOUGH_TO_HEAD_FOR = 3.0


class Keys(NamedTuple):
    """One frame's input, as `world.step(*keys)` takes it."""

    move: XY = (0.0, 0.0)
    interact: bool = False


class Chooser:
    """Takes each first choice. When a question comes round again before the player is free, as a
    shop's menu does, it takes the last, which is the way out."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._asked: set[tuple[str | None, str]] = set()

    def choice(self) -> int | None:
        """The answer to what is asked now, if anything is. Call it before every frame."""
        line = self._world.dialogue
        if line is None and "interacting" not in self._world.player.states:
            self._asked.clear()
        if line is None or not line.choices:
            return None
        is_repeated = (line.speaker, line.text) in self._asked
        self._asked.add((line.speaker, line.text))
        return len(line.choices) - 1 if is_repeated else 0


def walk_to(world: World, goal: XY | str) -> Generator[Keys, None, None]:
    """The keys, frame by frame, that take the player to a point, or to an entity to use it.

    It waits while there is no way, and ends on arriving or when the map changes.
    """
    player, survey, start_map = world.player, Survey(world), world.map_name
    slack = _ARRIVED * world.tile_size
    target = world[goal] if isinstance(goal, str) else None
    legs: list[XY] = []
    next_search = world.frame
    while world.map_name == start_map:
        if target is None:
            assert not isinstance(goal, str)
            point, near = goal, slack
        elif not target.exists:
            return
        elif target.definition.usable and survey.usable() is target:
            yield Keys(interact=True)
            yield Keys()
            return
        else:
            point, near = target.pos, slack
            if target.solid and not target.definition.usable:
                near += player.radius + target.radius
        if player.distance_to(point) <= near:
            return
        if world.frame >= next_search:
            legs, next_search = _legs_to(world, point), world.frame + _FRAMES_BETWEEN_SEARCHES
        while legs and player.distance_to(legs[0]) <= slack:
            del legs[0]
        is_close = player.distance_to(point) < _NEAR_ENOUGH_TO_HEAD_FOR * world.tile_size
        yield toward(world, legs[0] if legs else point) if legs or is_close else Keys()


def toward(world: World, point: XY) -> Keys:
    """Straight at a point, easing off so as not to overshoot it."""
    (x, y), player = world.player.pos, world.player
    span = max(distance((x, y), point), player.speed / FRAME_RATE) or 1.0
    return Keys(((point[0] - x) / span, (point[1] - y) / span))


def _legs_to(world: World, goal: XY) -> list[XY]:
    """A route to the goal. If something solid stands on it, one to a tile beside it."""
    (x, y), tile, start = goal, world.tile_size, world.player.pos
    route = world.find_path(start, goal)
    if not route.found:
        beside = [(x + tile, y), (x - tile, y), (x, y + tile), (x, y - tile)]
        routes = [world.find_path(start, spot) for spot in beside]
        route = min(routes, key=lambda route: (not route.found, route.length))
    return list(route.points[1:])
