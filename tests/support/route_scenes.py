"""Terrain for the router's tests, and plain ways to check its answers."""

import heapq
import math
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import strategies as st

from overworld.core.geometry.ground import COVERED, DOORWAY, FLOOR, STEP_HEIGHT, WALL, WATER
from overworld.core.geometry.terrain import Terrain
from overworld.kernels.spatial.cells import sweep_is_clear
from overworld.world.navigation.router import ROUTES_PER_FRAME, Mover, Router

WALKER = Mover(0.35, WALL | WATER | COVERED | DOORWAY)
MARKS = {".": FLOOR, "#": WALL, "~": WATER, "c": FLOOR | COVERED, "d": FLOOR | DOORWAY}
seeds = st.integers(0, 2**32 - 1)


def drawn(picture, **options):
    rows = picture.split()
    terrain = Terrain((len(rows[0]), len(rows)), **options)
    terrain.cells[:] = [[MARKS[mark] for mark in row] for row in rows]
    return terrain


def scattered(seed, size, walls, hills=False, **options):
    terrain, dice = Terrain(size, **options), np.random.default_rng(seed)
    terrain.cells[dice.random(terrain.cells.shape) < walls] = WALL
    if hills:
        terrain.heights[:] = dice.choice([0, 0.5, 1], terrain.cells.shape, p=[0.5, 0.4, 0.1])
    return terrain


def snake(side):
    """One corridor that winds through the whole map, on ground too mixed for jumping."""
    terrain = Terrain((side, side))
    terrain.cells[3::8, :-2] = terrain.cells[7::8, 2:] = WALL
    terrain.full_costs()[::2, ::2] = 1.001
    return terrain


def dijkstra(terrain, span, pick):
    """The levels of all free blocks, a source among them, and the distance from it to each."""
    rows, columns = terrain.cells.shape
    levels = {
        (x, y): terrain.heights[y : y + span, x : x + span].max()
        for x, y in product(range(columns - span + 1), range(rows - span + 1))
        if (terrain.cells[y : y + span, x : x + span] == FLOOR).all()
    }
    source = pick(list(levels)) if levels else None
    distances, heap = {}, [(0.0, source)] if levels else []
    while heap:
        distance, (x, y) = heapq.heappop(heap)
        if (x, y) in distances:
            continue
        distances[x, y] = distance
        for dx, dy in product((-1, 0, 1), repeat=2):
            there = x + dx, y + dy
            pairs = product([(x, y), there], [there, (x + dx, y), (x, y + dy)])
            if all(
                a in levels and b in levels and abs(levels[a] - levels[b]) <= STEP_HEIGHT
                for a, b in pairs
            ):
                heapq.heappush(heap, (distance + math.hypot(dx, dy), there))
    return levels, source, distances


def is_passable(terrain, route, mover=WALKER):
    scale, outside = terrain.cells_per_tile, WALL if terrain.bounded else FLOOR
    points = ((np.array(route.points) - terrain.origin) * scale).tolist()
    return route.outcome == "found" and all(
        sweep_is_clear(terrain.cells, outside, mover.mask, *a, *b, mover.radius * scale)
        for a, b in pairwise(points)
    )


def drain(router, each_frame=lambda frame: None):
    """The frame and the route of every answer."""
    answers = {}
    for frame in range(3000):
        if not router.busy:
            return answers
        each_frame(frame)
        ready = router.work()
        assert router.spent <= router.budget
        assert len(ready) <= ROUTES_PER_FRAME
        assert not answers.keys() & dict(ready).keys()
        answers.update((key, (frame, route)) for key, route in ready)
    pytest.fail("the router never finished")


def requested(terrain, start, goal, mover=WALKER):
    router = Router(terrain)
    router.request(1, start, goal, mover)
    return drain(router)[1][1]


def trail_of(world, entity, frames, **keys):
    """Where an entity is now, and after each of the next frames."""
    points = [entity.pos]
    for _ in range(frames):
        world.step(**keys)
        points.append(entity.pos)
    return points
