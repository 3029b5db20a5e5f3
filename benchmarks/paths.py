"""Routes on Moving AI maps: lengths, speed beside tcod and w9-pathfinding, and a crowd's cost.

Times are this thread's CPU time. Exits with 1 if any length is not the published one.
"""

import argparse
import math
import random
import sys
import time
from itertools import pairwise, product
from pathlib import Path

import numpy as np
import tcod.path
from w9_pathfinding import envs, pf

from overworld.core.geometry.ground import FLOOR, WALL, WATER
from overworld.formats import movingai
from overworld.world.navigation.router import Mover, Router

WALKER = Mover(0.35, WALL | WATER)
TOLERANCE = 0.01
CHASERS, FRAMES = 1000, 1200
CHASER_STEP, TARGET_STEP = 3 / 60, 5 / 60


def read_scenarios(path):
    rows = [line.split()[-5:] for line in path.read_text().strip().splitlines()[1:]]
    return [((int(a), int(b)), (int(c), int(d)), float(length)) for a, b, c, d, length in rows]


def center(cell):
    return cell[0] + 0.5, cell[1] + 0.5


def with_overworld(terrain):
    router = Router(terrain)
    return lambda start, goal: router.find(center(start), center(goal), WALKER, smooth=False).points


def with_tcod(terrain):
    free = (terrain.cells == FLOOR).astype(np.int8)
    graph, straight, diagonal = tcod.path.CustomGraph(free.shape), 408, 577
    for dy, dx in product((-1, 0, 1), repeat=2):
        if dx and dy:
            both_sides = np.roll(free, -dy, 0) & np.roll(free, -dx, 1)
            graph.add_edge((dy, dx), diagonal, cost=free, condition=both_sides)
        elif dx or dy:
            graph.add_edge((dy, dx), straight, cost=free)
    graph.set_heuristic(cardinal=straight, diagonal=diagonal)
    finder = tcod.path.Pathfinder(graph)

    def find(start, goal):
        finder.clear()
        finder.add_root(start[::-1])
        return finder.path_to(goal[::-1])

    return find


def with_w9(terrain):
    grid = envs.Grid(
        np.where(terrain.cells == FLOOR, 1, -1).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    return pf.AStar(grid).find_path


def measure(find, scenarios):
    """Milliseconds for a route, and how many have a wrong length."""
    find(*max(scenarios, key=lambda scenario: scenario[2])[:2])
    began = time.thread_time()
    routes = [find(start, goal) for start, goal, _ in scenarios]
    each = (time.thread_time() - began) * 1000 / len(scenarios)
    lengths = (sum(math.dist(*step) for step in pairwise(route)) for route in routes)
    wrong = sum(abs(a - b) > TOLERANCE for a, (*_, b) in zip(lengths, scenarios, strict=True))
    return each, wrong


def walk(place, ahead, step):
    """Go toward the last of `ahead`, and drop it on arriving."""
    if not ahead:
        return place
    gap = math.dist(place, ahead[-1])
    if gap <= step:
        return ahead.pop()
    return tuple(a + (b - a) * step / gap for a, b in zip(place, ahead[-1], strict=True))


def chase(terrain, scenarios, edit_every):
    """The router's milliseconds on each frame, and the frame by which everyone has a route."""
    terrain, dice = terrain.copy(), random.Random(1)
    router = Router(terrain)
    target, end = map(center, max(scenarios, key=lambda scenario: scenario[2])[:2])
    flight = list(reversed(router.find(target, end, WALKER, smooth=True).points))
    places = [center(dice.choice(scenarios)[0]) for _ in range(CHASERS)]
    door = tuple(dice.choice(np.argwhere(terrain.cells == WALL)))
    aims, routes, times, all_served = {}, {}, [], None
    for frame in range(FRAMES):
        target, asking = walk(target, flight, TARGET_STEP), []
        for key, place in enumerate(places):
            places[key] = place = walk(place, routes.get(key), CHASER_STEP)
            if key not in aims or math.dist(aims[key], target) > math.dist(place, target) / 4:
                aims[key] = target
                asking.append(key)
        began = time.thread_time()
        if edit_every and frame % edit_every == 0:
            terrain.cells[door] ^= WALL | FLOOR
            router.changed()
        for key in asking:
            router.request(key, places[key], target, WALKER)
        ready = router.work() if router.busy else []
        times.append((time.thread_time() - began) * 1000)
        routes.update((key, list(reversed(route.points))) for key, route in ready)
        if all_served is None and len(routes) == CHASERS:
            all_served = frame
    return times, all_served


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.map and NAME.map.scen files")
    parser.add_argument("--sample", type=int, default=100, help="scenarios timed beside the peers")
    options = parser.parse_args()
    maps = sorted(options.folder.glob("*.map"))
    if not maps or options.sample < 1:
        parser.error("needs a folder with .map files, and a sample of at least 1")
    failures = 0
    for path in maps:
        terrain, scenarios = movingai.read(path).terrain, read_scenarios(Path(f"{path}.scen"))
        _, wrong = measure(with_overworld(terrain), scenarios)
        failures += wrong
        print(f"{path.stem} {terrain.size}: {wrong} of {len(scenarios)} lengths are wrong")
        sample = scenarios[:: max(len(scenarios) // options.sample, 1)]
        ours, _ = measure(with_overworld(terrain), sample)
        print(f"  overworld: {ours:.3f} ms a route, on an even sample of {len(sample)}")
        for name, peer in (("tcod", with_tcod), ("w9-pathfinding", with_w9)):
            each, wrong = measure(peer(terrain), sample)
            print(f"  {name}: {each:.3f} ms, {each / ours:.0f} times as long, {wrong} wrong")
        for label, edit_every in (("still terrain", 0), ("an edit a second", 60)):
            times, all_served = chase(terrain, scenarios, edit_every)
            print(
                f"  {CHASERS} chasers, {label}: {np.mean(times):.2f} ms a frame, "
                f"{np.percentile(times, 99):.2f} at the 99th percentile, {max(times):.1f} at most; "
                f"all routed by frame {all_served}"
            )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
