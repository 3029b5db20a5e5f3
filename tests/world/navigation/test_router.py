import json
import math
import os
import random
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from overworld.core.geometry.ground import COVERED, DOORWAY, FLOOR, WALL
from overworld.core.geometry.terrain import Terrain
from overworld.world.navigation.router import SMALLEST_BUDGET, Mover, Router

from support.route_scenes import (
    WALKER,
    dijkstra,
    drain,
    drawn,
    is_passable,
    requested,
    scattered,
    seeds,
    snake,
)


@given(
    seed=seeds,
    size=st.tuples(st.integers(1, 45), st.integers(1, 45)),
    walls=st.sampled_from([0.005, 0.05, 0.15, 0.35]),
    hills=st.booleans(),
    span=st.sampled_from([1, 1, 2, 3]),
    scale=st.sampled_from([1, 2, 8]),
)
def test_lengths_agree_with_dijkstra(seed, size, walls, hills, span, scale):
    tiles = size[0] / scale, size[1] / scale
    terrain = scattered(seed, tiles, walls / span, hills, cells_per_tile=scale, origin=(-3.25, 7))
    dice, router, mover = random.Random(seed), Router(terrain), Mover(span / 2 / scale, WALL)
    levels, source, distances = dijkstra(terrain, span, dice.choice)
    for node in dice.sample(list(levels), min(len(levels), 25)):
        start, goal = (
            ((x + span / 2) / scale - 3.25, (y + span / 2) / scale + 7) for x, y in (source, node)
        )
        route, taut = (router.find(start, goal, mover, smooth=smooth) for smooth in (False, True))
        if node not in distances:
            assert route == ("no_route", (), 0.0)
            continue
        assert route.length == pytest.approx(distances[node] / scale)
        assert taut.length <= route.length + 1e-9
        for each in (route, taut):
            assert (each.points[0], each.points[-1]) == (start, goal)
            assert is_passable(terrain, each, mover)


@given(seed=seeds, radius=st.floats(0.05, 1.2), scale=st.sampled_from([1, 3]))
def test_a_body_fits_along_its_route_from_anywhere(seed, radius, scale):
    terrain = scattered(seed, (20, 20), 0.08).copy(scale)
    dice, router, mover = random.Random(seed), Router(terrain), Mover(radius, WALL)
    for key in range(30):
        start, goal = ((dice.uniform(-1, 21), dice.uniform(-1, 21)) for _ in range(2))
        router.request(key, start, goal, mover)
    routes = [route for _, route in drain(router).values()]
    assert len(routes) == 30
    assert all(
        route.outcome == "no_route" or is_passable(terrain, route, mover) for route in routes
    )


def test_smoothing_keeps_only_the_corners_that_matter():
    router = Router(drawn(".......  ...#...  ...#...  ...#...  ...#..."))
    assert router.find((0.5, 0.5), (2.5, 4.5), WALKER, smooth=True).length == math.sqrt(20)
    route = router.find((0.5, 4.5), (6.5, 4.5), WALKER, smooth=True)
    assert route.points == ((0.5, 4.5), (2.5, 0.5), (4.5, 0.5), (6.5, 4.5))


def test_smoothing_does_not_cut_over_a_cliff():
    terrain = Terrain((7, 3))
    terrain.heights[1:, 3] = 2
    route = Router(terrain).find((2.5, 2.5), (4.5, 2.5), WALKER, smooth=True)
    assert route.points == ((2.5, 2.5), (2.5, 0.5), (4.5, 0.5), (4.5, 2.5))


def test_a_wide_body_takes_the_wide_gap():
    router = Router(drawn("........  ........  #.####..  ........  ........"))
    start, goal = (1.5, 1.0), (1.5, 4.0)
    assert router.find(start, goal, WALKER, smooth=True).length == 3
    assert (7.0, 1.0) in router.find(start, goal, Mover(0.9, WALL), smooth=True).points
    assert router.find(start, goal, Mover(1.1, WALL), smooth=True).outcome == "no_route"


def test_an_end_moves_only_where_the_body_does_not_fit():
    route = Router(drawn("#...#")).find((1.0, 0.5), (3.6, 0.4), WALKER, smooth=True)
    assert route.points == ((1.5, 0.5), (3.6, 0.4))


@pytest.mark.parametrize("mark", "#~cd")
def test_a_request_ends_on_the_near_side_of_a_blocked_goal(mark):
    terrain = drawn(f"...{mark}...")
    assert requested(terrain, (0.5, 0.5), (3.6, 0.5)).points == ((0.5, 0.5), (2.5, 0.5))
    assert requested(terrain, (0.5, 0.5), (4.5, 0.5)).outcome == "no_route"


def test_find_refuses_to_begin_or_end_in_a_wall():
    router = Router(drawn("..#"))
    for ends in (((0.5, 0.5), (2.1, 0.5)), ((2.1, 0.5), (0.5, 0.5)), ((0.5, 0.5), (-0.1, 0.5))):
        assert router.find(*ends, WALKER, smooth=False).outcome == "no_route"


def test_a_covered_start_does_not_leave_through_a_wall():
    route = requested(drawn("...  ###  cc."), (1.1, 2.1), (2.5, 2.5))
    assert route.points == ((2.5, 2.5),)
    assert requested(drawn("...  ###  ccc"), (1.5, 2.01), (2.5, 0.5)).outcome == "no_route"


def test_beyond_an_unbounded_grid_is_open_floor():
    terrain = drawn(".....  ..#..  ..#..  ..#..  .....", bounded=False, origin=(10, 10))
    router = Router(terrain)
    assert router.find((-50, 0), (50, 0), WALKER, smooth=True).length == 100
    route = router.find((-50, 12.5), (50, 12.5), WALKER, smooth=True)
    assert (route.points[0], route.points[-1]) == ((-50, 12.5), (50, 12.5))
    assert is_passable(terrain, route)
    assert route.length < 101


def test_a_request_replaces_the_last_and_can_be_cancelled():
    router = Router(snake(64), SMALLEST_BUDGET)
    for key in (1, 2):
        router.request(key, (0.5, 0.5), (5.5, 61.5), WALKER)
    assert [router.work() for _ in range(3)] == [[], [], []]
    router.request(1, (0.5, 0.5), (9.5, 0.5), WALKER)
    router.cancel(2)
    assert drain(router) == {1: (0, ("found", ((0.5, 0.5), (9.5, 0.5)), 9.0))}


@pytest.mark.parametrize("ring", [FLOOR | COVERED, WALL])
def test_chasers_of_the_unreachable_are_told_at_once_and_hold_no_one_up(ring):
    terrain = Terrain((256, 256))
    terrain.cells[125:132, 125:132] = ring
    terrain.cells[126:131, 126:131] = FLOOR
    terrain.cells[125, 128] = FLOOR | DOORWAY
    router = Router(terrain)

    def chase():
        for key in range(30):
            router.request(key, (key * 8 + 0.5, 250.5), (128.5, 128.5), WALKER)
        router.request(30, (0.5, 128.5), (255.5, 128.5), WALKER)
        return drain(router)

    answers = chase()
    assert [answers[key][1].outcome for key in range(31)] == ["no_route"] * 30 + ["found"]
    assert max(frame for frame, _ in answers.values()) == 0
    terrain.cells[125, 128] = FLOOR
    router.changed()
    answers = chase()
    assert all(is_passable(terrain, answers[key][1]) for key in range(31))


def test_long_searches_do_not_hold_up_a_short_one():
    router = Router(snake(128), 2000)
    for key in range(6):
        router.request(key, (0.5, 0.5), (key * 24 + 0.5, 125.5), WALKER)
    router.request(6, (125.5, 2.5), (125.5, 4.5), WALKER)
    answers = drain(router)
    assert answers[6][0] < 10 < min(answers[key][0] for key in range(6))


def test_a_crowd_shares_one_flood():
    terrain = snake(64)
    ends = [((key % 60 + 0.5, key % 3 + 0.5), (5.5 + key % 2, 61.5)) for key in range(200)]
    alone, crowd = Router(terrain), Router(terrain)
    alone.request(0, *ends[0], WALKER)
    alone.work()
    for key, (start, goal) in enumerate(ends):
        crowd.request(key, start, goal, WALKER)
    answers = drain(crowd)
    assert len(answers) == 200
    assert (max(frame for frame, _ in answers.values()) + 1) * crowd.budget < 200 * alone.spent / 4
    for key, (_, route) in answers.items():
        assert (route.points[0], route.points[-1]) == ends[key]
        assert is_passable(terrain, route)
        assert route.length <= alone.find(*ends[key], WALKER, smooth=False).length + 2


def test_a_flapping_door_does_not_starve_a_long_search():
    terrain = snake(64)
    router = Router(terrain, SMALLEST_BUDGET)
    router.request(1, (0.5, 0.5), (5.5, 61.5), WALKER)

    def flap(frame):
        terrain.cells[7, 63] = WALL if frame % 2 == 0 else FLOOR
        router.changed()

    frame, route = drain(router, flap)[1]
    assert frame > 10
    assert route.outcome == "found"


def test_no_route_is_delivered_through_a_door_that_has_since_shut():
    terrain = snake(64)
    router = Router(terrain, SMALLEST_BUDGET)
    router.request(1, (0.5, 0.5), (5.5, 61.5), WALKER)
    assert [router.work() for _ in range(5)] == [[]] * 5
    terrain.cells[3, -2:] |= DOORWAY
    router.changed()
    assert drain(router)[1][1].outcome == "no_route"


def history(seed, hills, interrupt=False):
    """Everything that a router says through 60 busy frames of requests and edits."""
    terrain, dice = scattered(seed, (40, 40), 0.2, hills), random.Random(seed)
    router, told = Router(terrain, dice.choice([SMALLEST_BUDGET, 2500])), []

    def place():
        return dice.uniform(0, 40), dice.uniform(0, 40)

    rally = place()
    for frame in range(60):
        for _ in range(40 if frame == 0 else dice.randrange(3)):
            goal = rally if dice.random() < 0.8 else place()
            router.request(dice.randrange(60), place(), goal, WALKER)
        router.cancel(dice.randrange(200))
        if dice.random() < 0.2:
            kind, height = dice.choice(["wall", "floor"]), dice.choice([0, 0, 0, 1])
            terrain.fill((*place(), 2, 2), kind, height)
            router.changed()
        if interrupt:
            router.find((20.5, 20.5), rally, Mover(0.2 * (frame % 20 + 1), WALL), smooth=True)
        if interrupt and frame % 3 == seed % 3:
            state, terrain = json.dumps(router.state()), terrain.copy()
            router = Router(terrain, router.budget)
            router.load(json.loads(state))
        ready = router.work()
        assert router.spent <= router.budget
        assert all(route.outcome == "no_route" or is_passable(terrain, route) for _, route in ready)
        told.append(json.dumps([ready, router.spent, router.busy, router.state()]))
    return told


@given(seed=seeds, hills=st.booleans())
def test_saving_loading_and_finding_change_nothing_that_follows(seed, hills):
    assert history(seed, hills, interrupt=True) == history(seed, hills)


def test_plain_python_gives_the_same_answers():
    script = f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
    script += "from test_router import *; print(json.dumps([history(1, False), history(2, True)]))"
    environment = {**os.environ, "OVERWORLD_JIT": "0"}
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", script]
    output = subprocess.check_output(command, env=environment, cwd=Path(__file__).parent)
    assert json.loads(output) == [history(1, False), history(2, True)]


@pytest.mark.parametrize(
    "damage",
    [
        {"source": 10**9},
        {"source": 0},
        {"target": -1},
        {"work": -1},
        {"work": "much"},
        {"mover": [math.nan, WALL]},
        {"mover": [0.35, 1 << 70]},
        {"patch": {"flipped": [0], "stepped": False, "levels": []}},
        {"patch": {"flipped": [], "stepped": True, "levels": [[1 << 70, 0.0]]}},
        {"tickets": []},
        {"stranger": 1},
    ],
)
def test_a_damaged_state_is_refused_and_changes_nothing(damage):
    router = Router(snake(64), SMALLEST_BUDGET)
    router.request(1, (0.5, 0.5), (5.5, 61.5), WALKER)
    router.work()
    state = router.state()
    with pytest.raises(msgspec.ValidationError):
        router.load({**state, "jobs": [{**state["jobs"][0], **damage}]})
    assert router.state() == state
