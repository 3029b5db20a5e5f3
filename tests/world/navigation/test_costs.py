"""Ground costs: in searches, in floods, in smoothing, and in the walks of entities."""

import heapq
import json
import math
import random
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import overworld as ow
from overworld.core.geometry.ground import STEP_HEIGHT, WALL
from overworld.core.geometry.terrain import Terrain
from overworld.kernels.spatial.costs import line_cost
from overworld.world.inspect import Inspector
from overworld.world.navigation.ground import Ground
from overworld.world.navigation.router import SMALLEST_BUDGET, Mover, Router
from overworld.world.navigation.search import Flood, Scratch

from support import run
from support.route_scenes import WALKER, dijkstra, drain, is_passable, scattered, seeds, trail_of

LEGEND = {"r": {"kind": "floor", "cost": 0.5}, "m": {"kind": "floor", "cost": 4}}
SWAMP = """
    ...........
    ...mmmmm...
    ...mmmmm...
    ...mmmmm...
    ...mmmmm...
    ...mmmmm...
"""


def patchy(seed, terrain, patches):
    """Lay patches of cost and of height, from single cells to whole districts."""
    dice, (rows, columns) = random.Random(seed), terrain.cells.shape
    terrain.full_costs()[:] = dice.choice([1, 1, 3])
    for _ in range(patches):
        top, left = dice.randrange(rows), dice.randrange(columns)
        window = np.s_[top : top + dice.choice([1, 2, 20]), left : left + dice.choice([1, 2, 20])]
        if dice.random() < 0.8:
            terrain.costs[window] = dice.choice([0.1, 0.5, 0.9, 1.25, 4, 100])
        else:
            terrain.heights[window] = dice.choice([0.5, 1])
    return terrain


def sampled_cost(costs, start, end, samples=2):
    """The mean cost at evenly spaced points, times the length. An edge has that of both sides."""
    total = 0.0
    for sample in range(samples):
        x, y = (a + (b - a) * (sample + 0.5) / samples for a, b in zip(start, end, strict=True))
        around = product((y - 1e-7, y + 1e-7), (x - 1e-7, x + 1e-7))
        total += sum(costs[int(row), int(column)] for row, column in around) / 4
    return total / samples * math.dist(start, end)


def cheapest_costs(terrain, levels, source, span):
    known, heap = {}, [(0.0, source)] if levels else []
    while heap:
        cost, (x, y) = heapq.heappop(heap)
        if (x, y) in known:
            continue
        known[x, y] = cost
        for dx, dy in product((-1, 0, 1), repeat=2):
            there = x + dx, y + dy
            pairs = product([(x, y), there], [there, (x + dx, y), (x, y + dy)])
            if there not in known and all(
                a in levels and b in levels and abs(levels[a] - levels[b]) <= STEP_HEIGHT
                for a, b in pairs
            ):
                ends = [(a + span / 2, b + span / 2) for a, b in ((x, y), there)]
                heapq.heappush(heap, (cost + sampled_cost(terrain.costs, *ends), there))
    return known


@given(
    seed=seeds,
    size=st.tuples(st.integers(1, 36), st.integers(1, 36)),
    walls=st.sampled_from([0, 0.05, 0.2]),
    patches=st.sampled_from([1, 3, 12, 150]),
    span=st.sampled_from([1, 1, 2, 3, 4]),
    scale=st.sampled_from([1, 2, 3]),
)
def test_searches_and_floods_agree_with_dijkstra(seed, size, walls, patches, span, scale):
    tiles = size[0] / scale, size[1] / scale
    terrain = patchy(seed, scattered(seed, tiles, walls / span, cells_per_tile=scale), patches)
    dice, router, mover = random.Random(seed), Router(terrain), Mover(span / 2 / scale, WALL)
    levels, source, _ = dijkstra(terrain, span, dice.choice)
    known = cheapest_costs(terrain, levels, source, span)
    if not known:
        return
    ground = Ground(terrain)
    grid = ground.grid(mover)
    numbers = {(x, y): (y + 1) * grid.width + x + 1 for x, y in known}
    flood = Flood(grid, Scratch(len(grid.free)), numbers[source], -1)
    flood.run(1 << 62)
    for node in dice.sample(list(known), min(len(known), 25)):
        start, goal = (ground.center(grid, numbers[each]) for each in (node, source))
        route, taut = (router.find(start, goal, mover, smooth=smooth) for smooth in (False, True))
        flooded = [ground.center(grid, each) for each in flood.trail_from(numbers[node])]
        for points in (route.points, flooded):
            assert (points[0], points[-1]) == (start, goal)
            assert router.cost_of(points) == pytest.approx(known[node] / scale, rel=1e-4)
        assert router.cost_of(taut.points) <= router.cost_of(route.points) * (1 + 1e-4)
        assert is_passable(terrain, route, mover)
        assert is_passable(terrain, taut, mover)


@given(seed=seeds)
def test_a_line_weighs_what_lies_under_it(seed):
    dice, costs = random.Random(seed), np.random.default_rng(seed).uniform(0.5, 4, (7, 9))
    start, end = ((dice.uniform(0.1, 8.9), dice.uniform(0.1, 6.9)) for _ in range(2))
    expected = sampled_cost(costs, start, end, 2000)
    assert line_cost(costs, *start, *end) == pytest.approx(expected, rel=0.01)


def test_ground_beyond_the_grid_costs_one():
    assert line_cost(np.full((2, 3), 4.0), -100.0, 0.5, 100.0, 0.5) == pytest.approx(197 + 3 * 4)


def maze(side):
    """Corridors three wide, with one way between any two places."""
    terrain, dice, rooms = Terrain((side, side)), random.Random(1), side // 4
    terrain.cells[3::4] = terrain.cells[:, 3::4] = WALL
    seen, stack = {(0, 0)}, [(0, 0)]
    while stack:
        x, y = stack[-1]
        beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if fresh := [r for r in beside if r not in seen and min(r) >= 0 and max(r) < rooms]:
            to = dice.choice(fresh)
            seen.add(to)
            stack.append(to)
            terrain.fill((2 * (x + to[0]), 2 * (y + to[1]), 3, 3), "floor")
        else:
            stack.pop()
    return terrain


@pytest.mark.parametrize("odd", [{"height": 3}, {"cost": 0.1}, {"cost": 9}])
@pytest.mark.parametrize("scene", ["maze", "maze with one goal", "scattered"])
def test_one_odd_tile_does_not_slow_the_whole_map(odd, scene):
    def frames_to_serve(terrain):
        dice, router = random.Random(2), Router(terrain)
        spots = (np.argwhere(terrain.cells != WALL)[:, ::-1] + 0.5).tolist()
        for key in range(100):
            goal = spots[-1] if scene == "maze with one goal" else dice.choice(spots)
            router.request(key, dice.choice(spots), goal, WALKER)
        return max(frame for frame, _ in drain(router).values()) + 1

    terrain = scattered(1, (256, 256), 0.1) if scene == "scattered" else maze(256)
    terrain.fill((0, 0, 2, 2), "floor")
    plain = frames_to_serve(terrain)
    terrain.fill((0, 0, 1, 1), None, **odd)
    assert frames_to_serve(terrain) <= plain * 1.2 + 1


@given(seed=seeds)
def test_a_saved_search_goes_on_with_the_costs_on_which_it_began(seed):
    def history(interrupt):
        terrain, dice, told = scattered(seed, (30, 30), 0.15), random.Random(seed), []
        router = Router(terrain, SMALLEST_BUDGET)
        for key in range(20):
            goal = (25.5, 25.5) if key % 4 else (dice.uniform(0, 30), dice.uniform(0, 30))
            router.request(key, (dice.uniform(0, 30), dice.uniform(0, 30)), goal, WALKER)
        for frame in range(50):
            if frame % 7 == 6:
                rect = dice.choice([(0, 0, 30, 30), (dice.randrange(25), 9, 5, 9)])
                terrain.fill(rect, None, cost=dice.choice([0.5, 1, 1, 5]))
                router.changed()
            if interrupt:
                state, terrain = json.dumps(router.state()), terrain.copy()
                router = Router(terrain, SMALLEST_BUDGET)
                router.load(json.loads(state))
            told.append(json.dumps([router.work(), router.spent, router.state()]))
        return told

    assert history(True) == history(False)


def test_find_path_weighs_each_tile_in_the_games_units():
    world = ow.World(map=".rrm.", legend=LEGEND, tile_size=16)
    route = world.find_path((8, 8), (72, 8))
    assert (route.length, route.cost) == pytest.approx((64, 16 * (0.5 + 0.5 + 0.5 + 4 + 0.5)))
    assert ow.World(map=".....").find_path((0.5, 0.5), (4.5, 0.5)).cost == 4


def test_rectangles_and_edits_set_a_cost_and_leave_the_rest():
    world = ow.World(size=(6, 1), terrain=[{"rect": [1, 0, 2.5, 1], "cost": 3}])

    def cost():
        return world.find_path((0.5, 0.5), (5.5, 0.5)).cost

    assert cost() == pytest.approx(2.5 + 2.5 * 3)
    before = world.snapshot()
    world.set_terrain((4.5, 0.5), cost=0.5)
    world.set_terrain((4.5, 0.5), "floor", height=0.5)
    assert cost() == pytest.approx(1.5 + 2.5 * 3 + 0.5)
    after = world.snapshot()
    world.restore(before)
    assert cost() == pytest.approx(10)
    world.restore(after)
    assert cost() == pytest.approx(9.5)


def test_a_map_that_was_left_keeps_its_costs(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.toml").write_text("size = [5, 1]")
    world = ow.load(tmp_path / "a.toml")
    world.set_terrain((2.5, 0.5), cost=7)
    for name, cost in (("b", 4), ("a", 10)):
        world.change_map(f"{name}.toml")
        world.step()
        world.restore(world.snapshot())
        assert world.find_path((0.5, 0.5), (4.5, 0.5)).cost == pytest.approx(cost)


@pytest.mark.parametrize("cost", [0, -1, math.inf, math.nan, 1e6, "dear"])
def test_a_bad_cost_is_refused(cost):
    with pytest.raises(ow.OverworldError, match="cost"):
        ow.World(map="m", legend={"m": {"cost": cost}})
    world = ow.World(size=(3, 3))
    before = world.state_hash()
    with pytest.raises(ow.OverworldError, match="cost"):
        world.set_terrain((1, 1), "water", cost=cost)
    assert world.state_hash() == before


@pytest.mark.parametrize("behavior", ["chase", {"type": "patrol", "route": [[9.5, 3.5]]}])
def test_a_walker_goes_round_a_swamp(behavior):
    walker = {"name": "a", "type": "npc", "at": [1.5, 3.5], "speed": 4, "behavior": behavior}
    world = ow.World(map=SWAMP, legend=LEGEND, player={"at": [10.3, 3.5]}, entities=[walker])
    points = trail_of(world, world["a"], 240)
    assert math.dist(points[-1], (10, 3.5)) < 0.6
    assert all(y < 1.2 for x, y in points if 3.5 < x < 7.5)


@pytest.mark.parametrize(("length", "takes_road"), [(20, True), (2, False)])
def test_a_walker_takes_a_road_if_it_pays(length, takes_road):
    rows = "\n".join(["r" * 24, *["." * 24] * 4])
    walker = {"name": "a", "type": "npc", "at": [1.5, 2.5], "speed": 6}
    world = ow.World(map=rows, legend=LEGEND, player={"at": [23.5, 4.5]}, entities=[walker])
    world["a"].run([ow.MoveTo((1.5 + length, 2.5))])
    points = trail_of(world, world["a"], 300)
    assert points[-1] == pytest.approx((1.5 + length, 2.5), abs=0.1)
    assert any(y < 1 for _, y in points) == takes_road


def test_a_follower_beside_a_road_keeps_its_pace_and_its_gap():
    rows = "\n".join(["r" * 60, *["." * 60] * 3])
    dog = {
        "name": "dog",
        "type": "npc",
        "at": [1.5, 1.5],
        "speed": 3,
        "behavior": {"type": "chase", "gap": 2},
    }
    player = {"at": [6.5, 1.5], "speed": 2.8}
    world = ow.World(map=rows, legend=LEGEND, player=player, entities=[dog])
    run(world, 2)
    points = trail_of(world, world["dog"], 300, move=(1, 0))
    assert all(a != b for a, b in pairwise(points))
    run(world, 240)
    assert world["dog"].distance_to(world.player) == pytest.approx(2, abs=0.05)


def test_explain_and_the_inspector_show_costs():
    walker = {"name": "a", "type": "npc", "at": [0.5, 0.5], "speed": 0.001}
    world = ow.World(map=".mmr..", legend=LEGEND, player={"at": [5.5, 0.5]}, entities=[walker])
    world["a"].run([ow.MoveTo((4.5, 0.5))])
    run(world, 2)
    assert "route: 4 to go, at a cost of 9.5" in world.explain("a")
    areas = list(Inspector(world).costs_in((2.2, -5, 50, 5)))
    assert areas == [((2, 0, 3, 1), 4), ((3, 0, 4, 1), 0.5)]
