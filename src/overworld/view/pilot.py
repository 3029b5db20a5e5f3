"""Plays the player's part through the same inputs as a person at the keys."""

from collections.abc import Callable, Iterator
from itertools import pairwise, repeat

from overworld.core.entity import MapObject
from overworld.core.geometry.ground import BARRIER, WALL, WATER
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.states import Skill
from overworld.world.entity import Entity
from overworld.world.replay import Turn
from overworld.world.routing.router import Mover, Router
from overworld.world.survey import Survey
from overworld.world.world import World

Answerer = Callable[[tuple[str, ...]], int | None]
"""Picks one of some choices, or leaves it to the usual rule."""

_ARRIVED = 0.05
_FRAMES_BETWEEN_SEARCHES = 30
_NEAR_ENOUGH_TO_HEAD_FOR = 3.0
_PRESS_FRAMES = frames_in(0.2)


def with_dialogue(
    world: World, turns: Iterator[Turn], answer: Answerer | None = None
) -> Iterator[Turn]:
    """The turns, held up while it reads each line at once.

    It takes the first choice. When a question comes round again before the player is free, as a
    shop's menu does, it takes the last, which is the way out.
    """
    asked: set[tuple[str | None, str]] = set()
    while True:
        line = world.dialogue
        if line is None:
            if "interacting" not in world.player.states:
                asked.clear()
            if (turn := next(turns, None)) is None:
                return
            yield turn
        elif line.choices:
            usual = len(line.choices) - 1 if (line.speaker, line.text) in asked else 0
            asked.add((line.speaker, line.text))
            choice = answer(line.choices) if answer else None
            yield Turn(choose=usual if choice is None else choice)
        else:
            yield from (Turn(), Turn(interact=True))


def use_ability(ability: Skill) -> Iterator[Turn]:
    """A short press, and as long a pause for it to take effect."""
    yield from repeat(Turn(ability=ability), _PRESS_FRAMES)
    yield from repeat(Turn(), _PRESS_FRAMES)


def walk_to(world: World, goal: XY | str) -> Iterator[Turn]:
    """The input, frame by frame, that take the player to a point, or to an entity to use it.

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
            yield Turn(interact=True)
            yield Turn()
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
        yield toward(world, legs[0] if legs else point) if legs or is_close else Turn()


def toward(world: World, point: XY) -> Turn:
    """Straight at a point, easing off so as not to overshoot it."""
    (x, y), player = world.player.pos, world.player
    span = max(distance((x, y), point), player.speed / FRAME_RATE) or 1.0
    return Turn(((point[0] - x) / span, (point[1] - y) / span))


def obstacle(world: World, goal: XY | str) -> Entity | None:
    """The first solid object on the way to a goal. With no way, on the one the ground allows."""
    survey, target = Survey(world), world[goal] if isinstance(goal, str) else None
    point = world[goal].pos if isinstance(goal, str) else goal
    legs = _legs_to(world, point) or _legs_over_bare_ground(survey, point)
    for start, end in pairwise([world.player.pos, *legs]):
        if (stop := world.raycast(start, end)) != end:
            x, y = survey.in_tiles(stop)
            near = survey.entities_in((x - _ARRIVED, y - _ARRIVED, x + _ARRIVED, y + _ARRIVED))
            solid = (it for it in near if it.solid and isinstance(it.definition, MapObject))
            met = min(solid, key=lambda it: it.distance_to(stop), default=None)
            return None if met is target else met
    return None


def _legs_over_bare_ground(survey: Survey, goal: XY) -> list[XY]:
    player, units = survey.world.player, survey.level.units
    mover = Mover(player.radius / units.tile_size, WALL | BARRIER | WATER)
    ends = units.to_tiles(player.pos), units.to_tiles(goal)
    route = Router(survey.level.terrain).find(*ends, mover, smooth=True)
    return [units.from_tiles(x, y) for x, y in route.points[1:]]


def _legs_to(world: World, goal: XY) -> list[XY]:
    """A route to the goal. If something solid stands on it, one to a tile beside it."""
    (x, y), tile, start = goal, world.tile_size, world.player.pos
    route = world.find_path(start, goal)
    if not route.found:
        beside = [(x + tile, y), (x - tile, y), (x, y + tile), (x, y - tile)]
        routes = [world.find_path(start, spot) for spot in beside]
        route = min(routes, key=lambda route: (not route.found, route.length))
    return list(route.points[1:])
