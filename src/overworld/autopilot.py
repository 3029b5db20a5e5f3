"""A scripted player, which produces the same inputs as a person at the keys."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, repeat

from overworld import Entity, World
from overworld.core.entity import MapObject
from overworld.core.geometry.ground import SOLID_GROUND, WATER
from overworld.core.geometry.trig import distance
from overworld.core.geometry.units import FRAME_RATE, XY, frames_in
from overworld.core.vocabulary.states import Skill
from overworld.world.inspect import Inspector
from overworld.world.navigation.router import Mover, Router
from overworld.world.replay import Turn

Answerer = Callable[[tuple[str, ...]], int | None]
"""Returns the index of a dialogue choice, or None for the default rule."""

_STUCK, _SIDESTEP = 0.1, 0.1
_ARRIVED = 0.05
_FRAMES_BETWEEN_SEARCHES = 30
_NEAR_ENOUGH_TO_HEAD_FOR = 3.0
_PRESS_FRAMES = frames_in(0.2)


def with_dialogue(
    world: World, turns: Iterator[Turn], answer: Answerer | None = None
) -> Iterator[Turn]:
    """Yield `turns`, pausing them to step through any dialogue.

    The default is the first choice. If a question repeats within one conversation, as a shop's
    menu does, the default is the last choice, which leaves the menu.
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
    """Press an ability's key briefly, then wait as long for the ability to take effect."""
    yield from repeat(Turn(ability=ability), _PRESS_FRAMES)
    yield from repeat(Turn(), _PRESS_FRAMES)


def walk_to(world: World, goal: XY | str) -> Iterator[Turn]:
    """The inputs that walk the player to a point, or to an entity to use it.

    The player waits while there is no route. The inputs end on arrival or when the map changes.
    """
    player, inspector, start_map = world.player, Inspector(world), world.map_name
    slack = _ARRIVED * world.tile_size
    target = world[goal] if isinstance(goal, str) else None
    waypoints: list[XY] = []
    next_search, before = world.frame, (math.inf, math.inf)
    while world.map_name == start_map:
        if target is None:
            assert not isinstance(goal, str)
            point, near = goal, slack
        elif not target.exists:
            return
        elif target.definition.usable and inspector.usable() is target:
            yield Turn(interact=True)
            yield Turn()
            return
        else:
            point, near = target.pos, slack
            if target.solid and not target.definition.usable:
                near += player.radius + target.radius
        if player.distance_to(point) <= near:
            return
        if tiles := inspector.held_tiles(player):
            is_at_rest = inspector.in_tiles(player.pos) == tiles[-1]
            turn = _next_step(inspector, point, target) if is_at_rest else Turn()
            if turn is None:
                return
            yield turn
            continue
        if world.frame >= next_search:
            waypoints, next_search = (
                _waypoints_to(world, point),
                world.frame + _FRAMES_BETWEEN_SEARCHES,
            )
        is_stuck = distance(player.pos, before) < _STUCK * player.speed / FRAME_RATE
        is_stuck = is_stuck and len(world.nearby(player.pos, player.radius + slack)) > 1
        # Someone may be standing on the next waypoint.
        reach = world.tile_size if is_stuck and len(waypoints) > 1 else slack
        while waypoints and player.distance_to(waypoints[0]) <= reach:
            reach = slack
            del waypoints[0]
        is_close = player.distance_to(point) < _NEAR_ENOUGH_TO_HEAD_FOR * world.tile_size
        turn = toward(world, waypoints[0] if waypoints else point)
        if is_stuck:
            # A body met dead on leaves no side to slide to.
            x, y = turn.move
            turn = Turn((x - y * _SIDESTEP, y + x * _SIDESTEP))
        before = player.pos
        yield turn if waypoints or is_close else Turn()


def _next_step(inspector: Inspector, point: XY, target: Entity | None) -> Turn | None:
    """The input of a player who is at rest on the grid, or None if it has arrived."""
    world, units = inspector.world, inspector.level.units
    here, goal = _center(inspector, world.player.pos), _center(inspector, point)
    is_in_the_way = target is not None and target.solid and not target.definition.usable
    if distance(here, goal) <= is_in_the_way:
        return None
    way = _waypoints_to(world, units.from_tiles(*goal), smooth=False)
    ahead = next((tile for spot in way if (tile := _center(inspector, spot)) != here), None)
    if ahead is None and distance(here, goal) >= _NEAR_ENOUGH_TO_HEAD_FOR:
        return Turn()
    x, y = ahead or goal
    span = distance(here, (x, y))
    return Turn(units.mirrored((x - here[0]) / span, (y - here[1]) / span))


def _center(inspector: Inspector, point: XY) -> XY:
    x, y = inspector.in_tiles(point)
    return x // 1 + 0.5, y // 1 + 0.5


def toward(world: World, point: XY) -> Turn:
    """The input that heads straight for a point, slowing down so as not to overshoot."""
    (x, y), player = world.player.pos, world.player
    span = max(distance((x, y), point), player.speed / FRAME_RATE) or 1.0
    return Turn(((point[0] - x) / span, (point[1] - y) / span))


def obstacle(world: World, goal: XY | str) -> Entity | None:
    """The first solid object on the route to a goal, or on the route that ignores objects."""
    inspector, target = Inspector(world), world[goal] if isinstance(goal, str) else None
    point = world[goal].pos if isinstance(goal, str) else goal
    waypoints = _waypoints_to(world, point) or _waypoints_ignoring_objects(inspector, point)
    for start, end in pairwise([world.player.pos, *waypoints]):
        if (stop := world.raycast(start, end)) != end:
            x, y = inspector.in_tiles(stop)
            near = inspector.entities_in((x - _ARRIVED, y - _ARRIVED, x + _ARRIVED, y + _ARRIVED))
            solid = (it for it in near if it.solid and isinstance(it.definition, MapObject))
            met = min(solid, key=lambda it: it.distance_to(stop), default=None)
            return None if met is target else met
    return None


def _waypoints_ignoring_objects(inspector: Inspector, goal: XY) -> list[XY]:
    player, units = inspector.world.player, inspector.level.units
    mover = Mover(player.radius / units.tile_size, SOLID_GROUND | WATER)
    ends = units.to_tiles(player.pos), units.to_tiles(goal)
    route = Router(inspector.level.terrain).find(*ends, mover, smooth=True)
    return [units.from_tiles(x, y) for x, y in route.points[1:]]


def _waypoints_to(world: World, goal: XY, *, smooth: bool = True) -> list[XY]:
    """A route to the goal, or to a tile beside the goal if the goal is blocked."""
    (x, y), tile, start = goal, world.tile_size, world.player.pos
    route = world.find_path(start, goal, smooth=smooth)
    if not route.found:
        beside = [(x + tile, y), (x - tile, y), (x, y + tile), (x, y - tile)]
        routes = [world.find_path(start, spot, smooth=smooth) for spot in beside]
        route = min(routes, key=lambda route: (not route.found, route.length))
    return list(route.points[1:])
