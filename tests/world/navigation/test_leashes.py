"""Routes that keep inside a leash."""

import json
import math

import pytest

import overworld as ow
from overworld.core.geometry.terrain import Terrain
from overworld.world.navigation.router import SMALLEST_BUDGET, Leash, Router

from support.route_scenes import WALKER, drain, is_passable, trail_of

HOME, START, GOAL = (10.5, 10.5), (8.5, 5.5), (12.5, 5.5)
WALL = (10, 3, 1, 12)
"""Its top end is near, but 8 from home. Its bottom end is far, and 5 from home."""


def walled(scale, wall=WALL):
    terrain = Terrain((21, 21), cells_per_tile=scale)
    terrain.fill(wall, "wall")
    return terrain


def route_on(terrain, leash, crowd=1):
    router = Router(terrain)
    for key in range(crowd):
        router.request(key, START, GOAL, WALKER, leash)
    (route,) = {route for _, route in drain(router).values()}
    assert is_passable(terrain, route)
    return route


@pytest.mark.parametrize("scale", [1, 8])
def test_a_longer_way_is_taken_only_if_it_stays_inside(scale):
    free = route_on(walled(scale), None)
    assert min(y for _, y in free.points) < 3
    inside = route_on(walled(scale), Leash(HOME, 6.5), crowd=20)
    assert max(y for _, y in inside.points) > 15
    assert all(math.dist(point, HOME) <= 6.5 for point in inside.points)
    for leash in (Leash(HOME, 9), Leash(HOME, 4)):
        assert route_on(walled(scale), leash) == free
    assert route_on(walled(scale, (10, 3, 1, 18)), Leash(HOME, 6.5)) == free


@pytest.mark.parametrize("wall", [WALL, (10, 3, 1, 18)])
def test_such_a_search_can_be_saved_on_any_frame(wall):
    terrain = walled(2, wall)
    whole, resumed = Router(terrain, SMALLEST_BUDGET), Router(terrain, SMALLEST_BUDGET)
    for router in (whole, resumed):
        router.request(1, START, GOAL, WALKER, Leash(HOME, 6.5))

    def reload(frame):
        resumed.load(json.loads(json.dumps(resumed.state())))

    answers = drain(whole)
    assert answers[1][0] > 2
    assert drain(resumed, reload) == answers


def test_a_leashed_guard_reaches_its_target_by_the_way_inside():
    mind = {"smell": 20, "leash": 6.5}
    guard = {"name": "guard", "type": "enemy", "at": (9.5, 10.5), "speed": 6, "mind": mind}
    world = ow.World(size=(21, 21), walls=[WALL], player={"at": GOAL}, entities=[guard])
    world["guard"].pos = START
    points = trail_of(world, world["guard"], 300)
    assert max(y for _, y in points) > 15
    assert min(math.dist(point, GOAL) for point in points) < 2
    assert "end of its leash" not in world.explain("guard")
